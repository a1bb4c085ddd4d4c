//! Closing a gap at a rate that doesn't depend on the frames.

use core::f64::consts::LN_2;

/// After this many half-lives, the result rounds to exactly 1.
const MOST_HALVINGS: f64 = 54.0;
/// This many terms of the exponential's series give `f64` precision for up to one half-life.
const TERMS: u32 = 17;

/// Eases a value towards a target, such as a camera towards the player, at the same pace at any
/// frame rate.
///
/// It returns the fraction of the gap to close in `dt` seconds, so that the gap halves every
/// `half_life` seconds. The result is from 0 to 1. Pass it to
/// [`interpolate`](crate::Interpolate::interpolate) as the alpha. If the target moves, ease in each
/// tick and draw the result through an [`Interpolated`](crate::Interpolated). Easing once a frame
/// would trail the target by a gap that depends on the frame rate.
///
/// ```
/// use steadystep::{Interpolate, damping};
///
/// for fps in [30, 240] {
///     let mut camera = 0.0_f64;
///     for _ in 0..fps {
///         camera = camera.interpolate(&100.0, damping(0.5, 1.0 / f64::from(fps)));
///     }
///     assert!((camera - 75.0).abs() < 1e-9);
/// }
/// ```
///
/// The formula is `1 - 2^(-dt / half_life)`. It is worked out with `+ - * /` alone, so it gives the
/// same bits on every platform. A half-life that is 0, negative or NaN gives 1, which closes the
/// whole gap. Otherwise an infinite half-life gives 0, as does a `dt` that is negative or NaN.
#[must_use]
pub fn damping(half_life: f64, dt: f64) -> f64 {
    let halvings = dt / half_life;
    if half_life.is_nan() || half_life <= 0.0 || halvings >= MOST_HALVINGS {
        return 1.0;
    }
    if halvings.is_nan() || halvings <= 0.0 {
        return 0.0;
    }
    // Whole half-lives are exact powers of two, so the series only has to cover the remainder.
    let whole = halvings as u32;
    let left = 1.0 / (1_u64 << whole) as f64;
    let exponent = (halvings - f64::from(whole)) * LN_2;
    // This is the series of `1 - e^-x`, which stays accurate for the shortest `dt`.
    let closed =
        (1..=TERMS).rev().fold(0.0, |rest, term| exponent / f64::from(term) * (1.0 - rest));
    (1.0 - left) + left * closed
}
