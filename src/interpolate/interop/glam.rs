//! glam's vectors, quaternions and affine transforms.
//!
//! A transform is taken apart into scale, rotation and translation, so a shear is not drawn. One
//! of zero size has no rotation, and goes entry by entry.

use super::quaternion::slerp;
use super::with_exact_ends;
use crate::interpolate::{Angle, Interpolate};

macro_rules! vectors {
    ($($type:ty),+) => {$(
        impl Interpolate for $type {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f64) -> Self {
                Self::from_array(self.to_array().interpolate(&next.to_array(), alpha))
            }
        }
    )+};
}

macro_rules! quaternion {
    ($type:ty, $float:ty) => {
        with_exact_ends!($type, |from, to, alpha| {
            Self::from_array(
                slerp(from.to_array(), to.to_array(), alpha).map(|part| part as $float),
            )
        });
    };
}

macro_rules! transform_2d {
    ($type:ty, $float:ty) => {
        with_exact_ends!($type, |from, to, alpha| {
            if ![from, to].iter().all(|end| end.matrix2.determinant().is_normal()) {
                return Self::from_cols_array(
                    &from.to_cols_array().interpolate(&to.to_cols_array(), alpha),
                );
            }
            let [from, to] = [from, to].map(|end| {
                let (scale, angle, translation) = end.to_scale_angle_translation();
                (scale, Angle::from_radians(angle.into()), translation)
            });
            let (scale, angle, translation) = from.interpolate(&to, alpha);
            Self::from_scale_angle_translation(scale, angle.radians() as $float, translation)
        });
    };
}

macro_rules! transforms_3d {
    ($($type:ty),+) => {$(
        with_exact_ends!($type, |from, to, alpha| {
            if ![from, to].iter().all(|end| end.matrix3.determinant().is_normal()) {
                return Self::from_cols_array(&from.to_cols_array().interpolate(&to.to_cols_array(), alpha));
            }
            let [from, to] = [from, to].map(|end| end.to_scale_rotation_translation());
            let (scale, rotation, translation) = from.interpolate(&to, alpha);
            Self::from_scale_rotation_translation(scale, rotation, translation)
        });
    )+};
}

macro_rules! version {
    ($glam:ident $(, $newer_transform:ident)*) => {
        vectors!($glam::Vec2, $glam::Vec3, $glam::Vec3A, $glam::Vec4);
        vectors!($glam::DVec2, $glam::DVec3, $glam::DVec4);
        quaternion!($glam::Quat, f32);
        quaternion!($glam::DQuat, f64);
        transform_2d!($glam::Affine2, f32);
        transform_2d!($glam::DAffine2, f64);
        transforms_3d!($glam::Affine3A, $glam::DAffine3 $(, $glam::$newer_transform)*);
    };
}

#[cfg(feature = "glam027")]
version!(glam027);
#[cfg(feature = "glam032")]
version!(glam032, Affine3);
#[cfg(feature = "glam033")]
version!(glam033, Affine3);
#[cfg(feature = "glam034")]
version!(glam034, Affine3);
