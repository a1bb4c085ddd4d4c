//! "Two threads". The simulation runs first, and the render loop then sees each copy at its time.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use approx::assert_abs_diff_eq;
use steadystep::{History, Tick};

use super::common::displays::Random;
use super::common::{ms, secs};
use super::machine::Event::{Pause, Resume, Scale, Stall};
use super::machine::*;

type Recipe = fn(&mut Game);
type State = (steadystep::Stepper<SharedClock>, History<f64, 8>);

pub struct Game<'a> {
    run: Run,
    script: Script<'a>,
    random: Random,
    longest_tick: Duration,
    fps: f64,
    /// What the simulation shared, and when.
    copies: VecDeque<(Duration, State)>,
    /// The time of each frame after the first 100 ms, and the position drawn in it.
    frames: Vec<(Duration, f64)>,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Game<'_> {
    /// The clock starts again when a loop ends, so that both loops cover the same five seconds.
    pub fn is_running(&mut self) -> bool {
        let goes_on = self.run.goes_on();
        if !goes_on {
            self.run = Run::lasting(secs(5));
        }
        goes_on
    }

    pub fn read_commands(&mut self, stepper: &mut steadystep::Stepper<SharedClock>) {
        self.script.apply(stepper);
    }

    /// The body's position is the game time in seconds.
    pub fn simulate(&mut self, tick: Tick) -> f64 {
        work(self.longest_tick.mul_f64(self.random.between(0.0, 1.0)));
        tick.end().as_secs_f64()
    }

    pub fn record(&mut self, shared: &Mutex<State>) {
        self.copies.push_back((now(), shared.lock().unwrap().clone()));
    }

    /// Puts back what the simulation had shared by now.
    pub fn replay(&mut self, shared: &Mutex<State>) {
        while self.copies.get(1).is_some_and(|&(at, _)| at <= now()) {
            self.copies.pop_front();
        }
        *shared.lock().unwrap() = self.copies[0].1.clone();
    }

    pub fn draw(&mut self, x: Option<f64>) {
        self.frames.extend(x.filter(|_| now() > ms(100)).map(|x| (now(), x)));
        vsync(self.fps);
    }
}

fn play(recipe: Recipe, fps: f64, longest_tick: Duration, script: Script) -> Vec<(Duration, f64)> {
    let (run, random) = (Run::lasting(secs(5)), Random(1));
    let mut game =
        Game { run, script, random, longest_tick, fps, copies: [].into(), frames: vec![] };
    recipe(&mut game);
    game.frames
}

/// How far the body moved in each frame from `start` on.
fn moves_from(start: Duration, frames: &[(Duration, f64)]) -> Vec<f64> {
    frames.windows(2).filter(|pair| pair[0].0 >= start).map(|pair| pair[1].1 - pair[0].1).collect()
}

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    every_frame_moves_evenly_and_is_under_25_ms_behind(recipe);
    the_picture_never_goes_back_and_is_soon_even_again(recipe);
}

fn every_frame_moves_evenly_and_is_under_25_ms_behind(recipe: Recipe) {
    for fps in [30.0, 59.94, 60.0, 144.0, 360.0] {
        for longest_tick in [ms(0), ms(7)] {
            let frames = play(recipe, fps, longest_tick, Script(&[]));
            assert!(frames.len() as f64 > 4.8 * fps);
            assert!(frames.iter().all(|(at, x)| at.as_secs_f64() - x < 0.025));
            for moved in moves_from(ms(0), &frames) {
                assert_abs_diff_eq!(moved, 1.0 / fps, epsilon = 1e-7);
            }
        }
    }
}

fn the_picture_never_goes_back_and_is_soon_even_again(recipe: Recipe) {
    for (first, second, scale) in [
        (Pause, Resume, 1.0),
        (Stall(ms(40)), Stall(ms(900)), 1.0),
        (Stall(ms(0)), Stall(ms(2_500)), 1.0),
        (Scale(0.0), Scale(4.0), 4.0),
        (Scale(4.0), Scale(0.25), 0.25),
    ] {
        let script = [(secs(1), first), (secs(2), second)];
        let frames = play(recipe, 144.0, ms(2), Script(&script));
        assert!(moves_from(ms(0), &frames).iter().all(|&moved| moved >= 0.0), "{script:?}");

        let stall = if let Stall(length) = second { length } else { ms(0) };
        for moved in moves_from(ms(2_200) + stall, &frames) {
            assert_abs_diff_eq!(moved, scale / 144.0, epsilon = 1e-7);
        }
    }
}
