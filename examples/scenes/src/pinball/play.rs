//! The game loop: it plays a scene, and notes where the ball was and where it was drawn.

use std::time::Duration;

use steadystep::{Error, History, Interpolated, Rate, Stepper, Tick};

use super::geometry::{Capsule, crosses};
use super::machine::{Machine, WALLS};
use super::parts::{BALL_RADIUS, Part};
use crate::vector::{Vector, distance};

/// How long the picture stands still when the ball hits a bumper.
pub const HIT_STOP: Duration = Duration::from_millis(40);

/// Frames come far faster than ticks, as in slow motion, so that a drawn path is a line.
const FRAME: Duration = Duration::from_micros(500);

pub struct Scene {
    pub name: &'static str,
    pub machine: Machine,
    pub ticks: u64,
}

/// When the machine finds its hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// It tests for overlaps at the end of each tick.
    WholeTicks,
    /// It plays on `Hits`, and doesn't cut a flipper's stroke into parts.
    HitsInOneGo,
    Hits,
}

pub struct Play {
    pub way: Way,
    pub machine: Machine,
    /// The ball at each bounce, and at the end of each tick.
    pub true_path: Vec<Vector>,
    pub frames: Vec<Drawn>,
    last_two_ticks: Interpolated<Vector>,
    last_turns: History<Vector, 1_024>,
}

/// Where one frame draws the ball, in each of two ways.
#[derive(Clone, Copy, PartialEq)]
pub struct Drawn {
    pub by_interpolated: Vector,
    pub by_history: Vector,
}

impl Play {
    pub fn of(scene: &Scene, way: Way) -> Result<Self, Error> {
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        let mut play = Self::new(scene.machine.clone(), way);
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

    fn new(machine: Machine, way: Way) -> Self {
        let (ball, mut last_turns) = (machine.ball(), History::new());
        last_turns.insert(Duration::ZERO, ball);
        let (true_path, last_two_ticks) = (vec![ball], Interpolated::new(ball));
        Self { way, machine, true_path, frames: Vec::new(), last_two_ticks, last_turns }
    }

    /// Returns the game time at which the ball first hit a bumper, if it did.
    fn take_tick(&mut self, tick: Tick) -> Result<Option<Duration>, Error> {
        let mut bounces = Vec::new();
        let on_bounce = |bounce| bounces.push(bounce);
        match self.way {
            Way::WholeTicks => self.machine.play_whole_tick(tick, on_bounce),
            Way::HitsInOneGo => self.machine.play_in_one_go(tick, on_bounce)?,
            Way::Hits => self.machine.play(tick, on_bounce)?,
        }
        let turns = bounces.iter().map(|bounce| (bounce.at, bounce.ball));
        for (at, next) in turns.chain([(tick.end(), self.machine.ball())]) {
            self.last_turns.insert(at, next);
            self.true_path.push(next);
        }
        self.last_two_ticks.push(self.machine.ball());
        Ok(bounces
            .iter()
            .find(|bounce| matches!(bounce.off, Part::Bumper(_)))
            .map(|bounce| bounce.at))
    }

    fn draw(&mut self, stepper: &Stepper) {
        let by_interpolated = self.last_two_ticks.at(stepper.alpha());
        let by_history = self.last_turns.at(stepper.drawn_time()).unwrap_or(self.machine.ball());
        self.frames.push(Drawn { by_interpolated, by_history });
    }

    /// Whether the ball has gone through a wall, or has been left under the flipper.
    pub fn has_lost_the_ball(&self) -> bool {
        let goes_through = |shape: Capsule| {
            self.true_path
                .windows(2)
                .any(|pair| crosses(shape.locate(pair[0]), shape.locate(pair[1])))
        };
        let [along, above] = self.machine.flipper().locate(self.machine.ball());
        WALLS.into_iter().any(goes_through) || (along < 1.0 && above < 0.0)
    }

    /// The farthest that the two ways of drawing put the ball from each other, in radii.
    pub fn corner_cut(&self) -> f64 {
        let apart = |drawn: &Drawn| distance(drawn.by_interpolated, drawn.by_history);
        self.frames.iter().map(apart).fold(0.0, f64::max) / BALL_RADIUS
    }

    /// Where the ball was seen to stand still, once it had started, and for how long.
    pub fn stops(&self) -> impl Iterator<Item = (Vector, Duration)> {
        let runs = self.frames.chunk_by(|a, b| a == b).skip(1).filter(|run| run.len() > 1);
        runs.map(|run| (run[0].by_history, FRAME * run.len() as u32))
    }
}
