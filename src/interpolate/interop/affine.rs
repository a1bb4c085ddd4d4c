//! One interpolation for every affine transform, in two dimensions or three.
//!
//! Blending entry by entry is right for movement, scale, shear and a mirror flip, but it shrinks
//! whatever turns. So both ends are first turned to the heading that alpha has reached.

use core::array::from_fn;

use libm::{atan2, sincos, sqrt};

use crate::interpolate::Interpolate;

type Vector = [f64; 3];
type Axes = [Vector; 3];

const IDENTITY: Axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Blends two transforms, each given as its `N` axes and then its translation.
pub(super) fn blend<T: Into<f64>, const N: usize, const COLUMNS: usize>(
    ends: [[[T; N]; COLUMNS]; 2],
    alpha: f64,
) -> [[f64; N]; COLUMNS] {
    let [mut from, mut to] = ends.map(|end| end.map(|column| column.map(T::into)));
    if let Some(turn) = Turn::between(in_space(&from), in_space(&to)) {
        turn.apply(alpha, &mut from[..N]);
        turn.apply(alpha - 1.0, &mut to[..N]);
    }
    from.interpolate(&to, alpha)
}

/// A rotation of up to half a turn, about a unit vector.
struct Turn {
    pivot: Vector,
    radians: f64,
}

impl Turn {
    /// The turn from one set of axes to another, if they make one.
    fn between(from: Axes, to: Axes) -> Option<Self> {
        // No turn leads to a mirror image.
        let (before, after) = (volume(from), volume(to));
        let flips = before.min(after) < 0.0 && before.max(after) > 0.0;
        if from == to || flips || !(before + after).is_finite() {
            return None;
        }
        // Any two axes show the turn. A change of shear makes the pairs disagree, and leaves one
        // of them in place, so the least turn is the one to believe.
        let (mut least, mut highest) = (IDENTITY, f64::NEG_INFINITY);
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            let (Some(from), Some(to)) = (heading(from[a], from[b]), heading(to[a], to[b])) else {
                continue;
            };
            let rotation: Axes = from_fn(|i| mix(to, [from[0][i], from[1][i], from[2][i]]));
            // The trace of a rotation falls as its angle grows.
            let trace = rotation[0][0] + rotation[1][1] + rotation[2][2];
            if trace > highest {
                (least, highest) = (rotation, trace);
            }
        }
        Self::of(least)
    }

    /// The turn that a rotation matrix makes, unless it is the identity.
    fn of([x, y, z]: Axes) -> Option<Self> {
        // Each row is the quaternion times one of its own parts. The largest has lost the least.
        let rows = [
            [1.0 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
            [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
            [z[0] + x[2], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
            [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
        ];
        let largest = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b]))?;
        let [along @ .., cos] = rows[largest];
        let pivot = unit(along)?;
        Some(Self { pivot, radians: 2.0 * atan2(dot(pivot, along), cos.abs()).copysign(cos) })
    }

    /// Takes each axis through `part` of the turn.
    fn apply<const N: usize>(&self, part: f64, axes: &mut [[f64; N]]) {
        let (sin, cos) = sincos(part * self.radians);
        for axis in axes {
            let old = padded(axis);
            let weights = [cos, sin, (1.0 - cos) * dot(self.pivot, old)];
            axis.copy_from_slice(&mix([old, cross(self.pivot, old), self.pivot], weights)[..N]);
        }
    }
}

/// A transform's axes, with a z axis added to a flat one.
fn in_space<const N: usize>(columns: &[[f64; N]]) -> Axes {
    from_fn(|i| if i < N { padded(&columns[i]) } else { IDENTITY[i] })
}

#[inline]
fn padded(axis: &[f64]) -> Vector {
    from_fn(|i| axis.get(i).copied().unwrap_or(0.0))
}

/// Unit axes at right angles: the first along `a`, and the second in its plane with `b`.
#[inline]
fn heading(a: Vector, b: Vector) -> Option<Axes> {
    let along = unit(a)?;
    let normal = unit(cross(along, b))?;
    Some([along, cross(normal, along), normal])
}

/// Negative for a mirror image.
fn volume([x, y, z]: Axes) -> f64 {
    dot(cross(x, y), z)
}

#[inline]
fn unit(vector: Vector) -> Option<Vector> {
    let length = sqrt(dot(vector, vector));
    length.is_normal().then(|| from_fn(|i| vector[i] / length))
}

#[inline]
fn mix([a, b, c]: Axes, weights: Vector) -> Vector {
    from_fn(|i| dot([a[i], b[i], c[i]], weights))
}

#[inline]
fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
