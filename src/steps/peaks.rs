//! The greatest speed and acceleration among some bodies, which together decide a step's length.

use super::sample::BodySample;
use super::travel::time_to_move;

/// The greatest squared speed and the greatest acceleration seen so far. Each body's values are
/// measured in that body's own radii.
#[derive(Clone, Copy)]
pub(super) struct Peaks {
    speed_squared: f64,
    acceleration: f64,
    /// The indices of the bodies that set the two peaks.
    fastest: usize,
    most_accelerated: usize,
    last_included: BodySample,
}

impl Peaks {
    pub(super) const AT_REST: Self = Self {
        speed_squared: 0.0,
        acceleration: 0.0,
        fastest: 0,
        most_accelerated: 0,
        last_included: BodySample::AT_REST,
    };

    pub(super) fn of_speed_squared(speed_squared: f64) -> Self {
        Self { speed_squared, ..Self::AT_REST }
    }

    /// True if a body is valid and would raise neither peak, so that the scan can skip it. That is so
    /// of nearly every body, and this test needs no division.
    ///
    /// It multiplies instead, and a rounded product can only prove that a body is strictly below a
    /// peak. A body that equals a peak, as all do in a world at rest, is compared with the last body
    /// that was included.
    #[inline]
    pub(super) fn already_cover(&self, body: BodySample) -> bool {
        let BodySample { speed_squared, radius, acceleration, .. } = body;
        let last = self.last_included;
        let covers = |value: f64, at_peak: f64, of_last: f64| {
            let is_negative = value < 0.0;
            // `|` and `&` don't branch, so a mix of bodies causes no mispredictions.
            ((value < at_peak) | ((value <= of_last) & (radius >= last.radius))) && !is_negative
        };
        covers(speed_squared, self.speed_squared * (radius * radius.abs()), last.speed_squared)
            && (acceleration == 0.0
                || covers(acceleration, self.acceleration * radius, last.acceleration))
    }

    /// Raises the peaks to cover a body, which must have passed `BodySample::check`.
    #[inline]
    pub(super) fn include(&mut self, body: BodySample, index: usize) {
        let BodySample { speed_squared, radius, acceleration, .. } = body;
        let radius_squared = radius * radius;
        let in_radii = if radius_squared.is_normal() {
            speed_squared / radius_squared
        } else {
            speed_squared / radius / radius
        };
        // `f64::max` won't do, as it may replace 0.0 with -0.0, which would make a limit negative.
        if in_radii > self.speed_squared {
            (self.speed_squared, self.fastest) = (in_radii, index);
        }
        if acceleration > 0.0 && acceleration / radius > self.acceleration {
            (self.acceleration, self.most_accelerated) = (acceleration / radius, index);
        }
        self.last_included = body;
    }

    #[inline]
    pub(super) fn time_to_move(self, radii: f64) -> f64 {
        time_to_move(radii, self.speed_squared, self.acceleration)
    }

    /// The index of the body whose peak would alone give the shorter step.
    #[inline]
    pub(super) fn neediest(self, radii: f64) -> usize {
        if self.acceleration * radii > self.speed_squared {
            self.most_accelerated
        } else {
            self.fastest
        }
    }
}
