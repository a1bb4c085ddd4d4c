//! "A window", and the advice on caps, with a model of a display that queues frames.

use std::time::Duration;

use steadystep::{Error, Rate, Tick};

use super::common::displays::Random;
use super::common::{hz, secs, us};
use super::machine::*;

type Recipe = fn(&mut Game) -> Result<(), Error>;

/// Shows each presented frame for at least `swap_interval` refreshes, in order. Of its three
/// images, one is on screen, so a game must wait while two frames are queued.
struct Display {
    hz: f64,
    swap_interval: u64,
    random: Random,
    /// For each frame, when it read its input and the refresh at which it was shown.
    frames: Vec<(Duration, u64)>,
}

impl Display {
    fn new(hz: f64, swap_interval: u64) -> Self {
        Self { hz, swap_interval, random: Random(7), frames: Vec::new() }
    }

    fn time_of(&self, refresh: u64) -> Duration {
        Duration::from_secs_f64(refresh as f64 / self.hz)
    }

    fn draw_and_present(&mut self, input_read: Duration) {
        work(us(self.random.between(1_000.0, 3_000.0) as u64));
        let next_refresh = (now().as_secs_f64() * self.hz).ceil() as u64;
        let free_from = self.frames.last().map_or(0, |&(_, shown)| shown + self.swap_interval);
        self.frames.push((input_read, next_refresh.max(free_from)));
        if let Some(&(_, shown)) = self.frames.iter().nth_back(1) {
            // The oldest image is free once the frame before this one is on screen.
            thread::sleep(self.time_of(shown).saturating_sub(now()));
        }
    }

    /// From input to the middle of the screen, in refreshes.
    fn mean_lag(&self) -> f64 {
        let lags = self.frames.iter().map(|&(read, shown)| self.time_of(shown) - read);
        lags.sum::<Duration>().as_secs_f64() * self.hz / self.frames.len() as f64 + 0.5
    }

    /// The frames in each second that were not shown for this many refreshes.
    fn uneven_by_second(&self, refreshes: u64) -> Vec<usize> {
        let gaps: Vec<u64> = self.frames.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
        let seconds = gaps.chunks_exact((self.hz / refreshes as f64).round() as usize);
        seconds.map(|second| second.iter().filter(|&&gap| gap != refreshes).count()).collect()
    }
}

pub struct Game {
    run: Run,
    display: Display,
    input_read: Duration,
    ticks: u64,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Game {
    pub fn refresh_hz(&self) -> f64 {
        self.display.hz
    }

    pub fn is_running(&mut self) -> bool {
        self.run.goes_on()
    }

    pub fn read_input(&mut self) {
        self.input_read = now();
    }

    pub fn simulate(&mut self, tick: Tick) {
        assert!(tick.end() < now() + 2 * Rate::HZ_60.period());
        self.ticks += 1;
    }

    pub fn draw_and_present(&mut self, _alpha: f64) {
        self.display.draw_and_present(self.input_read);
    }
}

fn play(recipe: Recipe, refresh_hz: f64) -> Display {
    let (run, display) = (Run::lasting(secs(60)), Display::new(refresh_hz, 1));
    let mut game = Game { run, display, input_read: Duration::ZERO, ticks: 0 };
    recipe(&mut game).unwrap();
    assert!(game.ticks.abs_diff(3_600) <= 2);
    game.display
}

fn play_with_cap(mut display: Display, cap: Option<Rate>) -> Display {
    let mut run = Run::lasting(secs(60));
    let mut pacer = cap.map(|cap| Pacer::new(cap).without_spinning());
    while run.goes_on() {
        pacer.iter_mut().for_each(|pacer| pacer.wait());
        display.draw_and_present(now());
    }
    display
}

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    a_cap_just_under_the_refresh_rate_halves_the_lag_and_repeats_a_frame_every_two_seconds(recipe);
}

fn a_cap_just_under_the_refresh_rate_halves_the_lag_and_repeats_a_frame_every_two_seconds(
    recipe: Recipe,
) {
    for refresh_hz in [59.94, 60.0, 144.0] {
        let uncapped = play_with_cap(Display::new(refresh_hz, 1), None);
        assert_eq!(uncapped.uneven_by_second(1).iter().sum::<usize>(), 0);
        assert!(uncapped.mean_lag() > 2.4);

        let capped = play(recipe, refresh_hz);
        let share = capped.mean_lag() / uncapped.mean_lag();
        assert!((0.4..0.65).contains(&share), "{share} at {refresh_hz} Hz");
        assert!(capped.uneven_by_second(1).iter().sum::<usize>().abs_diff(30) <= 1);
    }
}

#[test]
fn a_swap_interval_gives_an_even_30_fps_where_a_cap_does_not() {
    for refresh_hz in [59.94, 59.99, 60.02] {
        let worst_second = |display: Display| display.uneven_by_second(2).into_iter().max();
        assert_eq!(worst_second(play_with_cap(Display::new(refresh_hz, 2), None)), Some(0));
        assert!(worst_second(play_with_cap(Display::new(refresh_hz, 1), Some(hz(30)))) >= Some(8));
    }
}
