//! A simulation thread at 60 Hz, and a render thread at 144 fps that moves on every frame.
//!
//! It prints how smooth and how late the picture was, beside one drawn from a shared `alpha`.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use steadystep::{Clock, History, Pacer, Rate, Stepper};

const RATE: Rate = Rate::HZ_60;
/// The time allowed for the simulation thread to wake and run a tick.
const MARGIN: Duration = Duration::from_millis(8);
/// In pixels a second.
const SPEED: f64 = 600.0;

/// What the simulation thread shares with the render thread.
#[derive(Clone)]
struct State {
    stepper: Stepper,
    past: History<f64, 8>,
}

struct Picture {
    x: f64,
    /// Where the body would be drawn from the simulation thread's own `alpha`.
    x_by_alpha: f64,
    /// The game time that the picture shows, and how far that is behind the present.
    shown: Duration,
    lag: Duration,
}

fn simulate(shared: &Mutex<State>, ticks: u64) {
    let State { mut stepper, mut past } = shared.lock().unwrap().clone();
    let mut x = 0.0;
    while stepper.ticks() < ticks {
        stepper.begin_frame();
        while let Some(tick) = stepper.next_tick() {
            x += SPEED * tick.dt();
            past.insert(tick.end(), x);
        }
        *shared.lock().unwrap() = State { stepper: stepper.clone(), past: past.clone() };
        thread::sleep(stepper.time_to_sleep());
    }
}

fn render(shared: &Mutex<State>, is_running: impl Fn() -> bool) -> Vec<Picture> {
    let mut display = Pacer::new(Rate::hz(144).expect("144 Hz is a valid rate"));
    let (mut shown, mut pictures) = (Duration::ZERO, Vec::new());
    while is_running() {
        display.wait();
        let State { mut stepper, past } = shared.lock().unwrap().clone();
        let now = stepper.clock_mut().now();
        let wanted = stepper.game_time_at(now.saturating_sub(MARGIN)).saturating_sub(RATE.period());
        shown = wanted.min(stepper.simulated()).max(shown);

        // Until the first tick's result is due on screen, there is nothing to draw.
        if past.oldest().is_some_and(|(first, _)| first <= shown)
            && let Some((x, x_by_alpha)) = past.at(shown).zip(past.at(stepper.drawn_time()))
        {
            let lag = stepper.game_time_at(now).saturating_sub(shown);
            pictures.push(Picture { x, x_by_alpha, shown, lag });
        }
    }
    pictures
}

fn play(ticks: u64) -> Vec<Picture> {
    let shared = Mutex::new(State { stepper: Stepper::fixed(RATE), past: History::new() });
    thread::scope(|scope| {
        let simulation = scope.spawn(|| simulate(&shared, ticks));
        render(&shared, || !simulation.is_finished())
    })
}

fn main() {
    let pictures = play(300);
    let percent_standing = |x: fn(&Picture) -> f64| {
        let standing = pictures.windows(2).filter(|pair| x(&pair[0]) == x(&pair[1]));
        100.0 * standing.count() as f64 / pictures.len() as f64
    };
    let mut lags: Vec<Duration> = pictures.iter().map(|picture| picture.lag).collect();
    lags.sort();
    let Some(last) = pictures.last() else { return println!("no frame was drawn") };

    println!("{} frames showed {:.2?} of play", pictures.len(), last.shown);
    println!("lag: median {:.1?}, worst {:.1?}", lags[lags.len() / 2], lags[lags.len() - 1]);
    println!("frames that didn't move: {:.1}%", percent_standing(|picture| picture.x));
    println!("with a shared alpha: {:.1}%", percent_standing(|picture| picture.x_by_alpha));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only what holds however the threads are scheduled. `main` prints the rest.
    #[test]
    fn pictures_lie_on_the_bodys_path_between_ticks_and_never_go_back() {
        let pictures = play(120);
        assert!(pictures.is_sorted_by_key(|picture| picture.shown));
        for picture in &pictures {
            assert!((picture.x - SPEED * picture.shown.as_secs_f64()).abs() < 1e-3);
        }
        let ticks_shown = |picture: &Picture| picture.x / SPEED / RATE.period().as_secs_f64();
        assert!(pictures.iter().any(|picture| (0.1..0.9).contains(&ticks_shown(picture).fract())));
    }
}
