//! A pinball machine. Units are metres and seconds, and y points up the slope.

use std::time::Duration;

use steadystep::{Error, Hits, Mover, Tick};

use super::geometry::{Capsule, left_of};
use super::parts::{
    BALL_RADIUS, FLIPPER_LENGTH, FLIPPER_RADIUS, FLIPPER_SPIN_UP, FLIPPER_SWING, PIVOT, Part,
};
use crate::vector::{Vector, plus};

pub const WALLS: [Capsule; 8] = [
    wall([0.14, 0.085], [0.0, 0.18]),
    wall([0.0, 0.18], [0.0, 0.52]),
    wall([0.0, 0.52], [0.09, 0.62]),
    wall([0.09, 0.62], [0.31, 0.62]),
    wall([0.31, 0.62], [0.4, 0.52]),
    wall([0.4, 0.52], [0.4, 0.18]),
    wall([0.4, 0.18], [0.33, 0.11]),
    wall([0.33, 0.11], [0.27, 0.06]),
];
pub const BUMPERS: [Capsule; 3] = [bumper([0.12, 0.46]), bumper([0.28, 0.46]), bumper([0.2, 0.36])];

/// A ball that is pressed against a part sinks 1% of its radius between hits, unless a new `play` strikes
/// it sooner. A flipper presses so hard that the ball would lag it by 0.5 m/s, and be aimed badly.
const PART_OF_A_STROKE: Duration = Duration::from_micros(40);

// Places in the list of parts.
const BALL: usize = 0;
const FLIPPER: usize = 1;
const STOP: usize = 2;

#[derive(Clone)]
pub struct Machine {
    parts: Vec<Part>,
    hits: Hits,
}

/// The ball, just after it has hit a part.
pub struct Bounce {
    pub at: Duration,
    pub ball: Vector,
    pub off: Part,
}

impl Machine {
    pub fn new(position: Vector, velocity: Vector) -> Self {
        let mut parts =
            vec![Part::Ball { position, velocity }, Part::flipper_at(-FLIPPER_SWING), Part::Stop];
        parts.extend(WALLS.map(Part::Wall).into_iter().chain(BUMPERS.map(Part::Bumper)));
        Self { parts, hits: Hits::new() }
    }

    /// The flipper has just been fired. The ball is `along` it, from 0 at the pivot to 1 at the tip,
    /// and `above` it.
    pub fn flipping(along: f64, above: f64, velocity: Vector) -> Self {
        let flipper = Part::Flipper { angle: -FLIPPER_SWING, spin: 0.0, spin_up: FLIPPER_SPIN_UP };
        let arm = plus(flipper.shape().to, PIVOT, -1.0);
        let height = (FLIPPER_RADIUS + BALL_RADIUS + above) / FLIPPER_LENGTH;
        let mut machine = Self::new(plus(plus(PIVOT, arm, along), left_of(arm), height), velocity);
        machine.parts[FLIPPER] = flipper;
        machine
    }

    pub fn ball(&self) -> Vector {
        self.parts[BALL].shape().from
    }

    pub fn flipper(&self) -> Capsule {
        self.parts[FLIPPER].shape()
    }

    /// Plays a tick, in short parts for as long as the flipper swings.
    pub fn play(&mut self, tick: Tick, mut on_bounce: impl FnMut(Bounce)) -> Result<(), Error> {
        let mut start = tick.start();
        while start < tick.end() {
            let is_swinging =
                matches!(self.parts[FLIPPER], Part::Flipper { spin_up, .. } if spin_up > 0.0);
            let end =
                if is_swinging { tick.end().min(start + PART_OF_A_STROKE) } else { tick.end() };
            if let Some(part) = tick.part(start..end) {
                self.play_in_one_go(part, &mut on_bounce)?;
            }
            start = end;
        }
        Ok(())
    }

    /// This alone never loses the ball, but a flip's aim is less true.
    pub fn play_in_one_go(
        &mut self,
        tick: Tick,
        mut on_bounce: impl FnMut(Bounce),
    ) -> Result<(), Error> {
        self.hits.play(tick, &mut self.parts, |hit| {
            let off = if hit.indices() == [FLIPPER, STOP] {
                // A ball that the flipper is carrying leaves at the flipper's last speed.
                std::mem::replace(hit.pair()[0], Part::flipper_at(FLIPPER_SWING))
            } else {
                *hit.pair()[1]
            };
            let (at, ball) = (hit.at(), hit.body(BALL));
            ball.bounce_off(&off);
            on_bounce(Bounce { at, ball: ball.shape().from, off });
        })
    }

    /// To compare with: this moves everything to the tick's end, and then tests for overlaps.
    pub fn play_whole_tick(&mut self, tick: Tick, mut on_bounce: impl FnMut(Bounce)) {
        self.parts.iter_mut().for_each(|part| *part = part.after(tick.dt()));
        if self.parts[FLIPPER].gap(&self.parts[STOP]) < 0.0 {
            self.parts[FLIPPER] = Part::flipper_at(FLIPPER_SWING);
        }
        for index in FLIPPER..self.parts.len() {
            let off = self.parts[index];
            if self.parts[BALL].gap(&off) < 0.0 {
                self.parts[BALL].bounce_off(&off);
                on_bounce(Bounce { at: tick.end(), ball: self.ball(), off });
            }
        }
    }
}

/// A millimetre thick.
const fn wall(from: Vector, to: Vector) -> Capsule {
    Capsule { from, to, radius: 0.000_5 }
}

const fn bumper(centre: Vector) -> Capsule {
    Capsule::disc(centre, 0.025)
}
