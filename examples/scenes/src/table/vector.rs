//! Points and velocities on the cloth.

pub type Vector = [f64; 2];

pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    let offset = plus(a, b, -1.0);
    dot(offset, offset).sqrt()
}
