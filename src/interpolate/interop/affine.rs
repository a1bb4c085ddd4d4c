//! One interpolation for every affine transform, in two dimensions or three.
//!
//! Blending two matrices entry by entry is right for movement, scale, shear and a mirror flip, but
//! it shrinks a body that rotates. So both transforms are first rotated to the orientation that
//! the body has at alpha, and are then blended entry by entry.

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
    if let Some(turn) = Turn::between(axes_in_3d(&from), axes_in_3d(&to)) {
        turn.apply(alpha, &mut from[..N]);
        turn.apply(alpha - 1.0, &mut to[..N]);
    }
    from.interpolate(&to, alpha)
}

/// A rotation of up to 180°, about the unit vector `pivot`.
struct Turn {
    pivot: Vector,
    radians: f64,
}

impl Turn {
    /// The rotation from one set of axes to another, or `None` if there is no rotation.
    fn between(from: Axes, to: Axes) -> Option<Self> {
        // No rotation can make a mirror image, so a flip is only blended entry by entry.
        let (before, after) = (determinant(from), determinant(to));
        let flips = before.min(after) < 0.0 && before.max(after) > 0.0;
        if from == to || flips || !(before + after).is_finite() {
            return None;
        }
        // Any pair of axes gives the rotation. If the shear changes, the three pairs disagree, but
        // the shear leaves one pair's orientation alone. So the smallest rotation is used.
        let (mut smallest, mut highest_trace) = (IDENTITY, f64::NEG_INFINITY);
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            let (Some(from), Some(to)) = (orientation(from[a], from[b]), orientation(to[a], to[b]))
            else {
                continue;
            };
            let rotation: Axes =
                from_fn(|i| weighted_sum(to, [from[0][i], from[1][i], from[2][i]]));
            // The trace of a rotation falls as its angle grows.
            let trace = rotation[0][0] + rotation[1][1] + rotation[2][2];
            if trace > highest_trace {
                (smallest, highest_trace) = (rotation, trace);
            }
        }
        Self::of(smallest)
    }

    /// Converts a rotation matrix. The identity gives `None`.
    fn of([x, y, z]: Axes) -> Option<Self> {
        // Each row is the rotation's quaternion multiplied by one of its own components. The row
        // for the largest component has the least rounding error.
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

    /// Rotates each axis by the fraction `part` of this rotation.
    fn apply<const N: usize>(&self, part: f64, axes: &mut [[f64; N]]) {
        let (sin, cos) = sincos(part * self.radians);
        for axis in axes {
            let old = padded(axis);
            let weights = [cos, sin, (1.0 - cos) * dot(self.pivot, old)];
            axis.copy_from_slice(
                &weighted_sum([old, cross(self.pivot, old), self.pivot], weights)[..N],
            );
        }
    }
}

/// A transform's axes, with a z axis added if the transform is 2D.
fn axes_in_3d<const N: usize>(columns: &[[f64; N]]) -> Axes {
    from_fn(|i| if i < N { padded(&columns[i]) } else { IDENTITY[i] })
}

#[inline]
fn padded(axis: &[f64]) -> Vector {
    from_fn(|i| axis.get(i).copied().unwrap_or(0.0))
}

/// Unit axes at right angles: the first along `a`, and the second in its plane with `b`.
#[inline]
fn orientation(a: Vector, b: Vector) -> Option<Axes> {
    let along = unit(a)?;
    let normal = unit(cross(along, b))?;
    Some([along, cross(normal, along), normal])
}

/// The result is negative for a mirror image.
fn determinant([x, y, z]: Axes) -> f64 {
    dot(cross(x, y), z)
}

#[inline]
fn unit(vector: Vector) -> Option<Vector> {
    let length = sqrt(dot(vector, vector));
    length.is_normal().then(|| from_fn(|i| vector[i] / length))
}

#[inline]
fn weighted_sum([a, b, c]: Axes, weights: Vector) -> Vector {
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
