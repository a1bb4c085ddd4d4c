//! Implementing `Interpolate` for a struct, field by field.

/// Implements [`Interpolate`](crate::Interpolate) for a struct by interpolating its fields.
///
/// List every field. The fields of a tuple struct are `0`, `1` and so on.
///
/// If the struct is `Clone` and has named fields, you can list only some fields and end the list
/// with `..`. The other fields are copied from the newer state, or from the older state at alpha 0.
/// For those fields an alpha of up to 0.001 counts as 0, because a frame that ends on a tick may
/// be a nanosecond past it.
///
/// ```
/// use steadystep::{Angle, Interpolate, impl_interpolate};
///
/// #[derive(Clone)]
/// struct Ship { position: [f32; 2], heading: Angle, lives: u8 }
/// impl_interpolate!(Ship { position, heading, .. });
///
/// let before = Ship { position: [0.0, 0.0], heading: Angle::default(), lives: 3 };
/// let after = Ship { position: [4.0, 2.0], lives: 2, ..before };
/// let drawn = before.interpolate(&after, 0.5);
/// assert_eq!((drawn.position, drawn.lives), ([2.0, 1.0], 2));
/// ```
#[macro_export]
macro_rules! impl_interpolate {
    ($type:ty { $($field:ident,)+ .. }) => {
        impl $crate::Interpolate for $type {
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                let mut drawn = ::core::clone::Clone::clone(if alpha > 0.001 { next } else { self });
                $(drawn.$field = $crate::Interpolate::interpolate(&self.$field, &next.$field, alpha);)+
                drawn
            }
        }
    };
    ($type:ty { $($field:tt),+ $(,)? }) => {
        impl $crate::Interpolate for $type {
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                Self { $($field: $crate::Interpolate::interpolate(&self.$field, &next.$field, alpha)),+ }
            }
        }
    };
}
