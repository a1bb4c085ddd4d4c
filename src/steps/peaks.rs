//! The fastest motion among some bodies.

use super::sample::BodySample;
use super::travel::time_to_move;

/// The greatest motion among some bodies, each measured in its own radius.
#[derive(Clone, Copy)]
pub(super) struct Peaks {
    speed_squared: f64,
    acceleration: f64,
    last_included: BodySample,
}

impl Peaks {
    pub(super) const AT_REST: Self =
        Self { speed_squared: 0.0, acceleration: 0.0, last_included: BodySample::HARMLESS };

    pub(super) fn of_speed_squared(speed_squared: f64) -> Self {
        Self { speed_squared, ..Self::AT_REST }
    }

    /// Whether a body is sound and can't raise the peaks, as nearly all are. It takes no division.
    ///
    /// A product is rounded, so it only shows what is strictly below a peak. Bodies that tie, such
    /// as those at rest, are compared with the last one included instead.
    #[inline]
    pub(super) fn cover(&self, body: BodySample) -> bool {
        let BodySample { speed_squared, radius, acceleration, .. } = body;
        let last = self.last_included;
        let covers = |value: f64, at_peak: f64, of_last: f64| {
            let is_negative = value < 0.0;
            // With no branch in it, this costs the same for every kind of body.
            ((value < at_peak) | ((value <= of_last) & (radius >= last.radius))) && !is_negative
        };
        covers(speed_squared, self.speed_squared * (radius * radius.abs()), last.speed_squared)
            && (acceleration == 0.0
                || covers(acceleration, self.acceleration * radius, last.acceleration))
    }

    /// The body must be sound.
    #[inline]
    pub(super) fn include(&mut self, body: BodySample) {
        let BodySample { speed_squared, radius, acceleration, .. } = body;
        let area = radius * radius;
        let in_radii =
            if area.is_normal() { speed_squared / area } else { speed_squared / radius / radius };
        raise(&mut self.speed_squared, in_radii);
        if acceleration > 0.0 {
            raise(&mut self.acceleration, acceleration / radius);
        }
        self.last_included = body;
    }

    #[inline]
    pub(super) fn time_to_move(self, radii: f64) -> f64 {
        time_to_move(radii, self.speed_squared, self.acceleration)
    }
}

/// Unlike `f64::max`, never swaps 0.0 for -0.0, which would make a limit negative.
#[inline]
fn raise(peak: &mut f64, value: f64) {
    if value > *peak {
        *peak = value;
    }
}
