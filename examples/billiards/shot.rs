//! The break, previewed and played by each kind of loop.

use steadystep::{Error, Rate, Stepper};

use crate::table::{LONGEST_SHOT, Table, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    Plain,
    Fixed,
    Adaptive,
}

impl Loop {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Fixed, Self::Adaptive];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "pos += vel * dt",
            Self::Fixed => "plain 60 Hz ticks",
            Self::Adaptive => "steadystep",
        }
    }
}

pub struct Shot {
    pub kind: Loop,
    pub table: Table,
    pub steps: u32,
    /// Every ball's position, after each step.
    pub trail: Vec<[Vector; 16]>,
}

impl Shot {
    pub fn preview(kind: Loop) -> Result<Self, Error> {
        let mut shot = Self::new(kind);
        shot.take_ticks(&mut Stepper::fixed(Rate::HZ_60).preview(LONGEST_SHOT))?;
        Ok(shot)
    }

    pub fn play(kind: Loop, frames: &[f64]) -> Result<Self, Error> {
        let mut shot = Self::new(kind);
        let mut stepper = Stepper::fixed(Rate::HZ_60);
        for &delta in frames.iter().cycle() {
            if shot.table.is_at_rest() {
                break;
            } else if kind == Loop::Plain {
                shot.advance(delta);
            } else {
                stepper.begin_frame_with_secs(delta)?;
                shot.take_ticks(&mut stepper)?;
            }
        }
        Ok(shot)
    }

    pub fn distance_from(&self, preview: &Self) -> String {
        if self.table.checksum() == preview.table.checksum() {
            return "exact".to_owned();
        }
        format!("{:.3} m", self.table.distance_from(&preview.table))
    }

    fn new(kind: Loop) -> Self {
        let table = Table::breaking();
        Self { kind, steps: 0, trail: vec![table.balls.map(|ball| ball.position)], table }
    }

    fn take_ticks<C>(&mut self, stepper: &mut Stepper<C>) -> Result<(), Error> {
        while let Some(tick) = stepper.next_tick().filter(|_| !self.table.is_at_rest()) {
            if self.kind == Loop::Adaptive {
                let mut steps = tick.steps();
                while let Some(step) = steps.next_for(self.table.balls.iter())? {
                    self.advance(step.dt());
                }
            } else {
                self.advance(tick.dt());
            }
        }
        Ok(())
    }

    fn advance(&mut self, dt: f64) {
        self.table.advance(dt);
        self.steps += 1;
        self.trail.push(self.table.balls.map(|ball| ball.position));
    }
}
