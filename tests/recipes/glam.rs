//! The part of glam that the recipes use. glam itself would slow the first build of every example.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub};

macro_rules! operator {
    ($Vector:ident, $Float:ty, $Trait:ident, $method:ident) => {
        impl $Trait for $Vector {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }

        impl $Trait<$Float> for $Vector {
            type Output = Self;
            fn $method(self, other: $Float) -> Self {
                Self { x: self.x.$method(other), y: self.y.$method(other) }
            }
        }
    };
}

macro_rules! vector {
    ($Vector:ident, $Float:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $Vector {
            pub x: $Float,
            pub y: $Float,
        }

        impl $Vector {
            pub const ZERO: Self = Self::new(0.0, 0.0);
            pub const X: Self = Self::new(1.0, 0.0);
            pub const Y: Self = Self::new(0.0, 1.0);

            pub const fn new(x: $Float, y: $Float) -> Self {
                Self { x, y }
            }
            pub fn from_angle(radians: $Float) -> Self {
                Self::new(radians.cos(), radians.sin())
            }
            pub fn abs(self) -> Self {
                Self::new(self.x.abs(), self.y.abs())
            }
            pub fn signum(self) -> Self {
                Self::new(self.x.signum(), self.y.signum())
            }
            pub fn perp(self) -> Self {
                Self::new(-self.y, self.x)
            }
            pub fn max(self, other: Self) -> Self {
                Self::new(self.x.max(other.x), self.y.max(other.y))
            }
            pub fn max_element(self) -> $Float {
                self.x.max(self.y)
            }
            pub fn dot(self, other: Self) -> $Float {
                self.x * other.x + self.y * other.y
            }
            pub fn length_squared(self) -> $Float {
                self.dot(self)
            }
            pub fn length(self) -> $Float {
                self.dot(self).sqrt()
            }
            pub fn distance(self, other: Self) -> $Float {
                (self - other).length()
            }
            pub fn try_normalize(self) -> Option<Self> {
                let scale = self.length().recip();
                (scale.is_finite() && scale > 0.0).then(|| self * scale)
            }
            pub fn normalize_or_zero(self) -> Self {
                self.try_normalize().unwrap_or(Self::ZERO)
            }
        }

        operator!($Vector, $Float, Add, add);
        operator!($Vector, $Float, Sub, sub);
        operator!($Vector, $Float, Mul, mul);

        impl AddAssign for $Vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Neg for $Vector {
            type Output = Self;
            fn neg(self) -> Self {
                Self::new(-self.x, -self.y)
            }
        }

        impl Index<usize> for $Vector {
            type Output = $Float;
            fn index(&self, axis: usize) -> &$Float {
                [&self.x, &self.y][axis]
            }
        }

        impl IndexMut<usize> for $Vector {
            fn index_mut(&mut self, axis: usize) -> &mut $Float {
                [&mut self.x, &mut self.y].into_iter().nth(axis).unwrap()
            }
        }

        impl From<$Vector> for [$Float; 2] {
            fn from(vector: $Vector) -> Self {
                [vector.x, vector.y]
            }
        }
    };
}

vector!(Vec2, f32);
vector!(DVec2, f64);
