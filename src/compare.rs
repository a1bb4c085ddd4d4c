//! The greater and the lesser of two floats, for code that runs for every body.

/// The greater number, or `known` if `other` is NaN. It is one instruction, where `max` is several.
#[inline]
pub(crate) fn greater<T: PartialOrd>(known: T, other: T) -> T {
    if other > known { other } else { known }
}

/// The lesser number, or `known` if `other` is NaN.
#[inline]
pub(crate) fn lesser<T: PartialOrd>(known: T, other: T) -> T {
    if other < known { other } else { known }
}
