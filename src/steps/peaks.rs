//! The greatest speed and acceleration among some bodies, which together decide a step's length.

use super::sample::BodySample;
use super::travel::time_to_move;

/// The greatest squared speed and the greatest acceleration seen so far. Each body's values are
/// measured in that body's own radii.
#[derive(Clone, Copy)]
pub(super) struct Peaks {
    speed_squared: Peak,
    acceleration: Peak,
    last_included: BodySample,
}

#[derive(Clone, Copy)]
struct Peak {
    in_radii: f64,
    /// The index of the body that set the peak.
    body: usize,
    /// Whether the last body that was included equalled the peak, as all do in a world at rest.
    is_tied: bool,
}

impl Peaks {
    pub(super) const AT_REST: Self = Self {
        speed_squared: Peak::ZERO,
        acceleration: Peak::ZERO,
        last_included: BodySample::AT_REST,
    };

    /// True if a body is valid and would raise neither peak, so that the scan can skip it. That is so
    /// of nearly every body, and this test needs no division.
    ///
    /// The test multiplies instead, and a rounded product can only prove that a body is strictly
    /// below a peak. So while bodies equal the peak, each body is compared with the last one that
    /// was included. Making both tests for every body would take about 50% longer, in whichever
    /// kind of world needs the test that the compiler puts second.
    #[inline]
    pub(super) fn already_cover(&self, body: BodySample) -> bool {
        let BodySample { speed_squared, radius, acceleration, .. } = body;
        let last = self.last_included;
        let covers = |peak: Peak, value: f64, unit: f64, of_last: f64| {
            let is_negative = value < 0.0;
            if peak.is_tied {
                value <= of_last && radius >= last.radius && !is_negative
            } else {
                value < peak.in_radii * unit && !is_negative
            }
        };
        covers(self.speed_squared, speed_squared, radius * radius.abs(), last.speed_squared)
            && (acceleration == 0.0
                || covers(self.acceleration, acceleration, radius, last.acceleration))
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
        self.speed_squared.include(in_radii, index);
        if acceleration > 0.0 {
            self.acceleration.include(acceleration / radius, index);
        }
        self.last_included = body;
    }

    #[inline]
    pub(super) fn time_to_move(self, radii: f64) -> f64 {
        time_to_move(radii, self.speed_squared.in_radii, self.acceleration.in_radii)
    }

    /// The index of the body whose peak would alone give the shorter step.
    #[inline]
    pub(super) fn neediest(self, radii: f64) -> usize {
        let Self { speed_squared, acceleration, .. } = self;
        if acceleration.in_radii * radii > speed_squared.in_radii {
            acceleration.body
        } else {
            speed_squared.body
        }
    }
}

impl Peak {
    const ZERO: Self = Self { in_radii: 0.0, body: 0, is_tied: false };

    /// `f64::max` won't do, as it may replace 0.0 with -0.0, which would make a limit negative.
    #[inline]
    fn include(&mut self, in_radii: f64, body: usize) {
        self.is_tied = in_radii == self.in_radii;
        if in_radii > self.in_radii {
            (self.in_radii, self.body) = (in_radii, body);
        }
    }
}
