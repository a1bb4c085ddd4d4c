//! `Interpolate` for other crates' types, each behind a feature that names its version.
//!
//! Each of those features turns `libm` on, and with it this module.

#![cfg_attr(
    not(feature = "glam034"),
    allow(dead_code, unused_imports, unused_macros, reason = "the features decide what is used")
)]

mod affine;
mod glam;
#[cfg(feature = "mint05")]
mod mint;
#[cfg(any(feature = "nalgebra034", feature = "nalgebra035"))]
mod nalgebra;
mod quaternion;

/// Implements `Interpolate` for a type with the expression `between`, except in the cases where
/// `exact_end` gives the answer.
macro_rules! with_exact_ends {
    ($type:ty, |$from:ident, $to:ident, $alpha:ident| $between:expr) => {
        impl $crate::Interpolate for $type {
            #[inline]
            fn interpolate(&self, $to: &Self, $alpha: f64) -> Self {
                let $from = self;
                $crate::interpolate::exact_end($from, $to, $alpha).unwrap_or_else(|| $between)
            }
        }
    };
}
use with_exact_ends;
