//! Drawing between two ticks.

mod angle;
mod fields;
mod history;
#[cfg(feature = "libm")]
mod interop;
mod interpolated;

pub use angle::Angle;
pub use history::History;
pub use interpolated::Interpolated;

/// A value that can be drawn part of the way between two of its states.
///
/// An alpha of 0 gives exactly the first state, and an alpha of 1 gives exactly the second. Two
/// equal states give exactly that value at any alpha, so things at rest don't shimmer. An alpha
/// below 0 or above 1 continues the motion. To implement the trait for your own struct, use
/// [`impl_interpolate!`](crate::impl_interpolate).
///
/// ```
/// use steadystep::Interpolate;
///
/// assert_eq!([0.0, 10.0].interpolate(&[4.0, 10.0], 0.25), [1.0, 10.0]);
/// ```
///
/// # Transforms
///
/// With a `glam` feature, an affine transform moves in a straight line, turns rigidly the short
/// way, and changes its scale and shear steadily.
///
/// - A mirror flip flattens the body and opens it out on the other side, with no spin. To flip at
///   once, use [`Interpolated::teleport`].
/// - In the tick of a flip, each point goes straight to its new position, even if the body also
///   turns in that tick.
/// - A scale of -1 on two axes is the same matrix as a half turn, so it is drawn as a half turn.
///   If that matters, interpolate a tuple of scale, rotation and translation, and build the
///   transform from the result.
pub trait Interpolate {
    /// The value `alpha` of the way from `self` to `next`.
    #[must_use]
    fn interpolate(&self, next: &Self, alpha: f64) -> Self;
}

impl Interpolate for f64 {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f64) -> Self {
        exact_end(self, next, alpha).unwrap_or_else(|| {
            let change = next - self;
            // The difference overflows if the two values are huge and have opposite signs.
            if change.is_finite() {
                self + change * alpha
            } else {
                self * (1.0 - alpha) + next * alpha
            }
        })
    }
}

impl Interpolate for f32 {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f64) -> Self {
        f64::from(*self).interpolate(&f64::from(*next), alpha) as f32
    }
}

impl<T: Interpolate, const N: usize> Interpolate for [T; N] {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f64) -> Self {
        core::array::from_fn(|index| self[index].interpolate(&next[index], alpha))
    }
}

macro_rules! tuples {
    ($(($($item:ident $index:tt),+))+) => {$(
        impl<$($item: Interpolate),+> Interpolate for ($($item,)+) {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                ($(self.$index.interpolate(&next.$index, alpha),)+)
            }
        }
    )+};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// Returns `from` or `to` unchanged where the result must have no rounding error: at alpha 0 or 1,
/// or when the two are equal. Otherwise it returns `None`.
#[inline]
pub(crate) fn exact_end<T: Copy + PartialEq>(from: &T, to: &T, alpha: f64) -> Option<T> {
    if alpha == 1.0 { Some(*to) } else { (alpha == 0.0 || from == to).then_some(*from) }
}
