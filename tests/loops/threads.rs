//! "Two threads". The simulation runs first, and the render loop then sees each copy at its time.

use std::sync::Mutex;
use std::time::Duration;

use approx::assert_abs_diff_eq;
use steadystep::{Clock, History, Rate, Tick};

use super::machine::Event::{Pause, Resume, Scale, Stall};
use super::machine::*;
use crate::common::displays::Random;
use crate::common::{ms, secs};

type State = (steadystep::Stepper<SharedClock>, History<f64, 8>);

/// What the simulation shared, and when. Its body's position is the game time in seconds.
fn simulation_thread(longest_tick: Duration, mut script: Script) -> Vec<(Duration, State)> {
    let (mut is_running, mut random) = (run_for(secs(5)), Random(1));
    let mut simulate = |tick: Tick| {
        work(longest_tick.mul_f64(random.between(0.0, 1.0)));
        tick.end().as_secs_f64()
    };
    let mut copies = Vec::new();

    let (mut stepper, mut past) = (Stepper::fixed(Rate::HZ_60), History::<f64, 8>::new());
    let shared = Mutex::new((stepper.clone(), past.clone()));
    while is_running() {
        stepper.begin_frame();
        script.apply(&mut stepper);
        while let Some(tick) = stepper.next_tick() {
            past.insert(tick.end(), simulate(tick));
        }
        *shared.lock().unwrap() = (stepper.clone(), past.clone());
        copies.push((now(), shared.lock().unwrap().clone()));
        thread::sleep(stepper.time_to_sleep());
    }
    copies
}

/// The time of each frame after the first 100 ms, and the position drawn in it.
fn render_thread(fps: f64, copies: Vec<(Duration, State)>) -> Vec<(Duration, f64)> {
    let (mut is_running, mut frames) = (run_for(secs(5)), Vec::new());
    let shared = Mutex::new(copies[0].1.clone());
    let mut copies = copies.into_iter().peekable();

    let mut shown = Duration::ZERO;
    while is_running() {
        while let Some((_, state)) = copies.next_if(|&(at, _)| at <= now()) {
            *shared.lock().unwrap() = state;
        }
        let (mut copy, past) = shared.lock().unwrap().clone();
        let moment = copy.clock_mut().now().saturating_sub(Duration::from_millis(8));
        let wanted = copy.game_time_at(moment).saturating_sub(Rate::HZ_60.period());
        shown = wanted.min(copy.simulated()).max(shown);
        frames.extend(past.at(shown).filter(|_| now() > ms(100)).map(|x| (now(), x)));
        vsync(fps);
    }
    frames
}

/// How far the body moved in each frame from `start` on.
fn moves_from(start: Duration, frames: &[(Duration, f64)]) -> Vec<f64> {
    frames.windows(2).filter(|pair| pair[0].0 >= start).map(|pair| pair[1].1 - pair[0].1).collect()
}

#[test]
fn every_frame_moves_evenly_and_is_under_25_ms_behind() {
    for fps in [30.0, 59.94, 60.0, 144.0, 360.0] {
        for longest_tick in [ms(0), ms(7)] {
            let frames = render_thread(fps, simulation_thread(longest_tick, Script(&[])));
            assert!(frames.len() as f64 > 4.8 * fps);
            assert!(frames.iter().all(|(at, x)| at.as_secs_f64() - x < 0.025));
            for moved in moves_from(ms(0), &frames) {
                assert_abs_diff_eq!(moved, 1.0 / fps, epsilon = 1e-7);
            }
        }
    }
}

#[test]
fn the_picture_never_goes_back_and_is_soon_even_again() {
    for (first, second, scale) in [
        (Pause, Resume, 1.0),
        (Stall(ms(40)), Stall(ms(900)), 1.0),
        (Stall(ms(0)), Stall(ms(2_500)), 1.0),
        (Scale(0.0), Scale(4.0), 4.0),
        (Scale(4.0), Scale(0.25), 0.25),
    ] {
        let script = [(secs(1), first), (secs(2), second)];
        let frames = render_thread(144.0, simulation_thread(ms(2), Script(&script)));
        assert!(moves_from(ms(0), &frames).iter().all(|&moved| moved >= 0.0), "{script:?}");

        let stall = if let Stall(length) = second { length } else { ms(0) };
        for moved in moves_from(ms(2_200) + stall, &frames) {
            assert_abs_diff_eq!(moved, scale / 144.0, epsilon = 1e-7);
        }
    }
}
