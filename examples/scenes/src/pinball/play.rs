//! The game loop: it plays a scene, and notes where the ball was and where it was drawn.

use std::time::Duration;

use steadystep::{Error, History, Interpolated, Rate, Stepper, Tick};

use super::geometry::{Vector, length, plus};
use super::machine::{BALL_RADIUS, Cut, Machine};

/// How long the picture stands still when the ball hits a bumper.
pub const HIT_STOP: Duration = Duration::from_millis(40);

/// Frames come far faster than ticks, as in slow motion, so that a drawn path is a line.
const FRAME: Duration = Duration::from_micros(500);

pub struct Scene {
    pub name: &'static str,
    pub machine: Machine,
    pub ticks: u64,
}

pub struct Play {
    pub cut: Cut,
    pub machine: Machine,
    pub steps: u32,
    /// The ball after each step.
    pub true_path: Vec<Vector>,
    pub frames: Vec<Drawn>,
    last_two_ticks: Interpolated<Vector>,
    last_steps: History<Vector, 128>,
}

/// Where one frame draws the ball, in each of two ways.
#[derive(Clone, Copy, PartialEq)]
pub struct Drawn {
    pub by_interpolated: Vector,
    pub by_history: Vector,
}

impl Play {
    pub fn of(scene: &Scene, cut: Cut) -> Result<Self, Error> {
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        let mut play = Self::new(scene.machine.clone(), cut);
        while stepper.ticks() < scene.ticks {
            play.draw(&stepper);
            stepper.begin_frame_with(FRAME);
            while let Some(tick) = stepper.next_tick() {
                if let Some(hit) = play.take_tick(tick)? {
                    stepper.freeze(hit, HIT_STOP);
                }
            }
        }
        Ok(play)
    }

    fn new(machine: Machine, cut: Cut) -> Self {
        let mut last_steps = History::new();
        last_steps.insert(Duration::ZERO, machine.ball);
        let (true_path, last_two_ticks) = (vec![machine.ball], Interpolated::new(machine.ball));
        Self { cut, machine, steps: 0, true_path, frames: Vec::new(), last_two_ticks, last_steps }
    }

    /// Returns the game time at which the ball first hit a bumper, if it did.
    fn take_tick(&mut self, tick: Tick) -> Result<Option<Duration>, Error> {
        let (mut steps, mut first_hit) = (tick.steps(), None);
        while let Some(step) = self.machine.next_step(&mut steps, self.cut)? {
            if self.machine.advance(step.dt()) {
                first_hit.get_or_insert(step.end());
            }
            self.last_steps.insert(step.end(), self.machine.ball);
            self.true_path.push(self.machine.ball);
            self.steps += 1;
        }
        self.last_two_ticks.push(self.machine.ball);
        Ok(first_hit)
    }

    fn draw(&mut self, stepper: &Stepper) {
        let by_interpolated = self.last_two_ticks.at(stepper.alpha());
        let by_history = self.last_steps.at(stepper.drawn_time()).unwrap_or(self.machine.ball);
        self.frames.push(Drawn { by_interpolated, by_history });
    }

    /// The farthest that the two ways of drawing put the ball from each other, in radii.
    pub fn corner_cut(&self) -> f64 {
        let apart = |drawn: &Drawn| length(plus(drawn.by_interpolated, drawn.by_history, -1.0));
        self.frames.iter().map(apart).fold(0.0, f64::max) / BALL_RADIUS
    }

    /// Where the ball was seen to stand still, once it had started, and for how long.
    pub fn stops(&self) -> impl Iterator<Item = (Vector, Duration)> {
        let runs = self.frames.chunk_by(|a, b| a == b).skip(1).filter(|run| run.len() > 1);
        runs.map(|run| (run[0].by_history, FRAME * run.len() as u32))
    }
}
