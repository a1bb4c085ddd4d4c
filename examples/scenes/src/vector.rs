//! Points and velocities in a plane.

pub type Vector = [f64; 2];

#[inline]
pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// `a + b * times`.
#[inline]
pub fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

#[inline]
pub fn distance(a: Vector, b: Vector) -> f64 {
    let offset = plus(a, b, -1.0);
    dot(offset, offset).sqrt()
}
