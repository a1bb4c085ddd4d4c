//! The one shape that the ball, walls, bumpers and flippers are made of.

use steadystep::Bounds;

use crate::vector::{Vector, dot, plus};

pub fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

/// The vector, turned a quarter anticlockwise.
pub fn left_of([x, y]: Vector) -> Vector {
    [-y, x]
}

/// Everything within `radius` of a line. A disc is one whose ends are the same.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub from: Vector,
    pub to: Vector,
    pub radius: f64,
}

impl Capsule {
    pub const fn disc(centre: Vector, radius: f64) -> Self {
        Self { from: centre, to: centre, radius }
    }

    pub fn bounds(self) -> Bounds {
        let low = [0, 1].map(|axis| self.from[axis].min(self.to[axis]) - self.radius);
        let high = [0, 1].map(|axis| self.from[axis].max(self.to[axis]) + self.radius);
        Bounds::between(low, high)
    }

    /// From the surface to the point.
    pub fn distance_to(self, point: Vector) -> f64 {
        length(self.offset_to(point)) - self.radius
    }

    /// To the point, from the nearest on the line.
    pub fn offset_to(self, point: Vector) -> Vector {
        let [along, _] = self.locate(point);
        let nearest = plus(self.from, plus(self.to, self.from, -1.0), along.clamp(0.0, 1.0));
        plus(point, nearest, -1.0)
    }

    /// How far along the line the point is, and how far to its left, both in lengths of the line.
    pub fn locate(self, point: Vector) -> Vector {
        let (line, offset) = (plus(self.to, self.from, -1.0), plus(point, self.from, -1.0));
        if line == [0.0; 2] {
            return [0.0; 2];
        }
        [line, left_of(line)].map(|axis| dot(offset, axis) / dot(line, line))
    }
}

/// Whether a point crossed a capsule's line, going between two results of [`Capsule::locate`].
pub fn crosses(before: Vector, after: Vector) -> bool {
    let along = before[0] + (after[0] - before[0]) * before[1] / (before[1] - after[1]);
    before[1] * after[1] < 0.0 && (0.0..=1.0).contains(&along)
}
