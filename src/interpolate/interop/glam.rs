//! glam's vectors, quaternions and affine transforms.

use super::affine::blend;
use super::quaternion::slerp;
use super::with_exact_ends;
use crate::interpolate::Interpolate;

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

macro_rules! transforms {
    ($($type:ty),+; $float:ty) => {$(
        with_exact_ends!($type, |from, to, alpha| {
            let columns = blend([from, to].map(Self::to_cols_array_2d), alpha);
            Self::from_cols_array_2d(&columns.map(|column| column.map(|part| part as $float)))
        });
    )+};
}

macro_rules! version {
    ($glam:ident $(, $newer_transform:ident)*) => {
        vectors!($glam::Vec2, $glam::Vec3, $glam::Vec3A, $glam::Vec4);
        vectors!($glam::DVec2, $glam::DVec3, $glam::DVec4);
        quaternion!($glam::Quat, f32);
        quaternion!($glam::DQuat, f64);
        transforms!($glam::Affine2, $glam::Affine3A $(, $glam::$newer_transform)*; f32);
        transforms!($glam::DAffine2, $glam::DAffine3; f64);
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
