//! The fastest motion among some bodies, and how long it takes to go too far.

use super::{Body, Motion};
use crate::error::Error;

#[cfg(not(feature = "std"))]
use libm::sqrt;

#[cfg(feature = "std")]
#[inline]
fn sqrt(value: f64) -> f64 {
    value.sqrt()
}

/// Bodies are tested this many at a time where their number is known, which vectorises.
const BATCH: usize = 4;

/// The greatest motion among some bodies, each measured in its own radius.
#[derive(Clone, Copy, Default)]
pub(super) struct Peaks {
    speed_squared: f64,
    acceleration: f64,
}

impl Peaks {
    pub(super) fn of_speed_squared(speed_squared: f64) -> Self {
        Self { speed_squared, acceleration: 0.0 }
    }

    #[inline]
    pub(super) fn of(mut bodies: impl Iterator<Item = Motion>) -> Result<Self, Error> {
        let (mut peaks, mut seen) = (Self::default(), 0);
        while bodies.size_hint().0 >= BATCH {
            let batch: [Motion; BATCH] =
                core::array::from_fn(|_| bodies.next().unwrap_or(Motion::new(0.0, 1.0)));
            if !batch.iter().fold(true, |covered, &body| covered & peaks.cover(body)) {
                rarely();
                for (place, body) in batch.into_iter().enumerate() {
                    peaks = peaks.including(body, seen + place)?;
                }
            }
            seen += BATCH;
        }

        // Behind a `filter`, a fold that never stops early is twice as fast as a loop that can.
        let mut first_error = None;
        let (peaks, _) = bodies.fold((peaks, seen), |(mut peaks, index), body| {
            if !peaks.cover(body) {
                rarely();
                match peaks.including(body, index) {
                    Ok(raised) => peaks = raised,
                    Err(error) => _ = first_error.get_or_insert(error),
                }
            }
            (peaks, index + 1)
        });
        first_error.map_or(Ok(peaks), Err)
    }

    /// Whether a body is sound and below the peaks, as nearly all are. It takes no division, and
    /// any NaN or bad radius makes it false. Being strict, it is never true by rounding alone.
    #[inline]
    fn cover(self, body: Motion) -> bool {
        let (radius, acceleration) = (body.radius(), body.acceleration());
        is_below(body.speed_squared(), self.speed_squared * (radius * radius.abs()))
            & ((acceleration == 0.0) | is_below(acceleration, self.acceleration * radius))
    }

    #[inline(always)] // though it is called rarely, as bodies that tie all come here
    fn including(self, body: Motion, index: usize) -> Result<Self, Error> {
        let (radius, acceleration) = (body.radius(), body.acceleration());
        let area = radius * radius.abs();
        let is_ordinary = (f64::MIN_POSITIVE..f64::INFINITY).contains(&area)
            && is_below(body.speed_squared(), f64::INFINITY)
            && is_below(acceleration, f64::INFINITY);
        let speed_squared = if is_ordinary {
            body.speed_squared() / area
        } else {
            unusual_speed_squared(body, index)?
        };
        Ok(Self {
            speed_squared: larger(self.speed_squared, speed_squared),
            acceleration: if acceleration == 0.0 {
                self.acceleration
            } else {
                larger(self.acceleration, acceleration / radius)
            },
        })
    }

    /// Solves `(speed + acceleration * t) * t = distance` for `t`.
    #[inline]
    pub(super) fn time_to_move(self, distance: f64) -> f64 {
        let speed = sqrt(self.speed_squared);
        if self.acceleration == 0.0 {
            return distance / speed;
        }
        let discriminant = self.speed_squared + 4.0 * self.acceleration * distance;
        if discriminant.is_normal() {
            return distance / (0.5 * (speed + sqrt(discriminant)));
        }
        // Out of an f64's range. This bound is not, and is at least 0.8 of the solution.
        distance / (speed + sqrt(self.acceleration) * sqrt(distance))
    }
}

/// Unlike `f64::max`, never swaps 0.0 for -0.0, which would make a limit negative.
#[inline]
fn larger(peak: f64, value: f64) -> f64 {
    if value > peak { value } else { peak }
}

/// Names what is wrong with a body, or copes with a radius whose square would overflow or vanish.
#[cold]
fn unusual_speed_squared(body: Motion, index: usize) -> Result<f64, Error> {
    let (speed_squared, radius, acceleration) =
        (body.speed_squared(), body.radius(), body.acceleration());
    if !is_below(speed_squared, f64::INFINITY) {
        Err(Error::Speed { index, value: speed_squared })
    } else if radius.is_nan() || radius <= 0.0 {
        Err(Error::Radius { index, value: radius })
    } else if !is_below(acceleration, f64::INFINITY) {
        Err(Error::Acceleration { index, value: acceleration })
    } else {
        Ok(speed_squared / radius / radius)
    }
}

/// `(0.0..bound).contains(value)`, put so that the sign test vanishes for a sum of squares.
#[inline]
fn is_below(value: f64, bound: f64) -> bool {
    let is_negative = value < 0.0;
    (value < bound) & !is_negative
}

/// Tells the compiler to lay the calling branch out of the way.
#[cold]
#[inline]
fn rarely() {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_passes_exactly_the_bodies_below_the_peaks() {
        let peaks = Peaks { speed_squared: 5.0, acceleration: 7.0 };
        let covered = |speed_squared, push| {
            peaks.cover(Motion::new(speed_squared, 3.0).with_acceleration(push))
        };
        assert!(covered(0.0, 0.0) && covered(44.9, 0.0) && covered(44.9, 20.9));
        assert!(!covered(45.0, 0.0) && !covered(1.0, 21.0));
        assert!(Peaks::of_speed_squared(5.0).cover(Motion::new(1.0, 3.0)));
    }
}
