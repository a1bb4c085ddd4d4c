//! nalgebra's fixed-size vectors, points, translations, unit rotations and isometries.

// Rotations are interpolated from their components. nalgebra's own trigonometry needs its `std` or
// `libm` feature, and that choice belongs to the game.
macro_rules! rotations {
    ($float:ty) => {
        impl Interpolate for UnitComplex<$float> {
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                Self::new_unchecked(exact_end(self.as_ref(), next.as_ref(), alpha).unwrap_or_else(
                    || {
                        let [from, to] = [self, next].map(|end| {
                            Angle::from_radians(libm::atan2(end.im.into(), end.re.into()))
                        });
                        let (sin, cos) = libm::sincos(from.interpolate(&to, alpha).radians());
                        Complex::new(cos as $float, sin as $float)
                    },
                ))
            }
        }

        with_exact_ends!(UnitQuaternion<$float>, |from, to, alpha| {
            let parts = slerp::<$float>(from.coords.into(), to.coords.into(), alpha);
            Self::new_unchecked(Quaternion::from(parts.map(|part| part as $float)))
        });
    };
}

macro_rules! every_type {
    ($version:ident) => {
        use $version::{
            Complex, Isometry, Point, Quaternion, SVector, Scalar, Translation, UnitComplex,
            UnitQuaternion,
        };

        use $crate::interpolate::interop::quaternion::slerp;
        use $crate::interpolate::interop::with_exact_ends;
        use $crate::interpolate::{Angle, Interpolate, exact_end};

        impl<T: Scalar + Interpolate, const D: usize> Interpolate for SVector<T, D> {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                self.zip_map(next, |from, to| from.interpolate(&to, alpha))
            }
        }

        impl<T: Scalar + Interpolate, const D: usize> Interpolate for Point<T, D> {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                self.coords.interpolate(&next.coords, alpha).into()
            }
        }

        impl<T: Scalar + Interpolate, const D: usize> Interpolate for Translation<T, D> {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                self.vector.interpolate(&next.vector, alpha).into()
            }
        }

        impl<T: Scalar + Interpolate, R: Interpolate, const D: usize> Interpolate
            for Isometry<T, R, D>
        {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                Self {
                    rotation: self.rotation.interpolate(&next.rotation, alpha),
                    translation: self.translation.interpolate(&next.translation, alpha),
                }
            }
        }

        rotations!(f32);
        rotations!(f64);
    };
}

#[cfg(feature = "nalgebra034")]
mod version_034 {
    every_type!(nalgebra034);
}

#[cfg(feature = "nalgebra035")]
mod version_035 {
    every_type!(nalgebra035);
}
