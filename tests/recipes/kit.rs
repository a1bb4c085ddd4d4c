// What the checks of every recipe include. `mod.rs` explains how they are run.

#[path = "../common/displays.rs"]
mod displays;
pub mod glam;

use displays::Random;

const RATES: [u32; 4] = [10, 30, 60, 144];

/// The ticks of a game's first seconds.
fn ticks(hz: u32, secs: f64) -> impl Iterator<Item = steadystep::Tick> {
    let stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(hz).unwrap());
    (0..(secs * f64::from(hz)).round() as u64).map(move |number| stepper.tick_at(number).unwrap())
}

impl Random {
    fn f32(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.into(), high.into()) as f32
    }

    /// A point in the square that reaches this far from the origin.
    fn point(&mut self, reach: f32) -> glam::Vec2 {
        glam::Vec2::new(self.f32(-reach, reach), self.f32(-reach, reach))
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.between(0.0, times.into()) < 1.0
    }
}
