//! The one tolerance, as `docs/guarantees.md` states it.

use std::time::Duration;

use super::game::Subject;
use crate::common::ns;

pub const TOLERANCE: Duration = ns(2);

/// The tolerance, as stretched by the scales and the rates that a game has used so far.
#[derive(Clone, Copy)]
pub struct Rounding {
    pub in_game_time: Duration,
    pub in_real_time: Duration,
    /// The least and the most of each.
    scales: [f64; 2],
    rates: Option<[f64; 2]>,
}

impl Rounding {
    pub fn new(stepper: &Subject) -> Self {
        let rates = stepper.rate().map(|rate| [rate.as_hz(); 2]);
        Self { in_game_time: TOLERANCE, in_real_time: TOLERANCE, scales: [1.0; 2], rates }
    }

    pub fn stretch(&mut self, stepper: &Subject) {
        let widened = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
        if let Some(hz) = stepper.rate().map(|rate| rate.as_hz()) {
            self.rates = Some(widened(self.rates.unwrap_or([hz; 2]), hz));
        }
        let scale = stepper.time_scale();
        if scale > 0.0 {
            self.scales = widened(self.scales, scale);
        }
        let ranges = [self.scales, self.rates.unwrap_or([1.0; 2])];
        let factor: f64 = ranges.iter().map(|[least, most]| most / least).product();
        self.in_game_time = TOLERANCE.mul_f64(factor);
        if scale > 0.0 {
            self.in_real_time = self.in_real_time.max(self.in_game_time.div_f64(scale));
        }
    }
}
