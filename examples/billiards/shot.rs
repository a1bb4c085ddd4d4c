//! The break, previewed and played by each kind of loop.

use steadystep::{Error, Movement, Rate, Stepper, Tick};

use scenes::table::{FINE_MOVEMENT, LONGEST_SHOT, MeasuredTable, Table, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    Plain,
    Fixed,
    Adaptive,
    Clearance,
}

impl Loop {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "pos += vel * dt",
            Self::Fixed => "plain 60 Hz ticks",
            Self::Adaptive => "steadystep",
            Self::Clearance => "steadystep with clearance",
        }
    }

    fn stepper(self) -> Result<Stepper, Error> {
        let movement = if self == Self::Clearance { FINE_MOVEMENT } else { Movement::default() };
        Stepper::builder().rate(Rate::HZ_60).max_movement(movement).build()
    }
}

pub struct Shot {
    pub kind: Loop,
    measured: MeasuredTable,
    pub steps: u32,
    /// Every ball's position, after each step.
    pub trail: Vec<[Vector; 16]>,
}

impl Shot {
    pub fn preview(kind: Loop) -> Result<Self, Error> {
        let mut shot = Self::new(kind);
        shot.take_ticks(&mut kind.stepper()?.preview(LONGEST_SHOT))?;
        Ok(shot)
    }

    pub fn play(kind: Loop, frames: &[f64]) -> Result<Self, Error> {
        let mut shot = Self::new(kind);
        let mut stepper = kind.stepper()?;
        for &delta in frames.iter().cycle() {
            if shot.table().is_at_rest() {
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

    pub fn table(&self) -> &Table {
        self.measured.table()
    }

    pub fn distance_from(&self, preview: &Self) -> String {
        if self.table().checksum() == preview.table().checksum() {
            return "exact".to_owned();
        }
        format!("{:.3} m", self.table().distance_from(preview.table()))
    }

    fn new(kind: Loop) -> Self {
        let table = Table::breaking();
        let trail = vec![table.balls.map(|ball| ball.position)];
        Self { kind, measured: MeasuredTable::new(table), steps: 0, trail }
    }

    fn take_ticks<C>(&mut self, stepper: &mut Stepper<C>) -> Result<(), Error> {
        while let Some(tick) = stepper.next_tick().filter(|_| !self.table().is_at_rest()) {
            self.take_tick(tick)?;
        }
        Ok(())
    }

    fn take_tick(&mut self, tick: Tick) -> Result<(), Error> {
        let mut steps = tick.steps();
        match self.kind {
            Loop::Plain | Loop::Fixed => self.advance(tick.dt()),
            Loop::Adaptive => {
                while let Some(step) = steps.next_for(self.table().balls.iter())? {
                    self.advance(step.dt());
                }
            }
            Loop::Clearance => {
                while let Some(step) = steps.next_for(self.measured.bodies())? {
                    self.advance(step.dt());
                }
            }
        }
        Ok(())
    }

    fn advance(&mut self, dt: f64) {
        self.measured.advance(dt);
        self.steps += 1;
        self.trail.push(self.table().balls.map(|ball| ball.position));
    }
}
