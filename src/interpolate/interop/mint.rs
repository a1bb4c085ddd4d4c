//! mint's vectors, points and quaternions.

use mint05::{Point2, Point3, Quaternion, Vector2, Vector3, Vector4};

use super::quaternion::slerp;
use super::with_exact_ends;
use crate::impl_interpolate;

macro_rules! float {
    ($float:ty) => {
        impl_interpolate!(Vector2<$float> { x, y });
        impl_interpolate!(Vector3<$float> { x, y, z });
        impl_interpolate!(Vector4<$float> { x, y, z, w });
        impl_interpolate!(Point2<$float> { x, y });
        impl_interpolate!(Point3<$float> { x, y, z });
        with_exact_ends!(Quaternion<$float>, |from, to, alpha| {
            slerp::<$float>((*from).into(), (*to).into(), alpha).map(|part| part as $float).into()
        });
    };
}

float!(f32);
float!(f64);
