//! Finding the longest safe step from columns of velocities and radii, with no branch per body.

use core::ops::{Add, AddAssign, Div, Mul};

use super::Motion;
use super::scan::Need;
use super::travel::time_to_move;
use crate::error::Error;
use crate::ticks::Movement;

/// How many `f64` bodies are compared at a time with the peak, which is the greatest
/// `speed² / radius²` so far.
const BLOCK: usize = 128;

impl Movement {
    /// Like [`limit`](Self::limit), for a particle system that keeps its bodies in columns: one slice
    /// of `f32` or `f64` for each axis of velocity, and one for the radii. It is several times faster
    /// than `limit`. The `simd` feature makes it faster still, and changes no result. Needs the `std`
    /// or the `libm` feature.
    ///
    /// Columns have no acceleration, spin or clearance, so each of those counts as 0. If you need
    /// them, map the columns to [`Motion`]s and call `limit`. Under strong forces it may be enough to
    /// set [`max_step`](crate::Builder::max_step).
    ///
    /// [`Distance`](Self::Distance) ignores `radii`. Speeds are compared in the columns' own precision.
    ///
    /// ```
    /// use steadystep::Movement;
    ///
    /// let (x, y, radii) = ([3.0_f32, 1.0], [4.0, 0.0], [2.5, 1.0]);
    /// assert_eq!(Movement::Radii(0.25).limit_columns([&x, &y], &radii)?, 0.125);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It gives the errors of [`limit`](Self::limit), and [`Error::ColumnLength`] if the lengths differ.
    pub fn limit_columns<T: Float, const AXES: usize>(
        self,
        velocities: [&[T]; AXES],
        radii: &[T],
    ) -> Result<f64, Error> {
        let allowed = self.allowed()?;
        let all_radii = radii;
        let radii = matches!(self, Self::Radii(_)).then_some(radii);
        let mut lengths = velocities.into_iter().chain(radii).map(<[T]>::len);
        let count = lengths.next().unwrap_or(0);
        if let Some((before, length)) = lengths.enumerate().find(|&(_, length)| length != count) {
            return Err(Error::ColumnLength { column: before + 1, length, expected: count });
        }

        match peak_speed_squared(velocities, radii, count) {
            Some(peak) => Ok(time_to_move(allowed, peak.into(), 0.0)),
            // Going body by body names a broken body, and handles numbers too extreme for columns.
            None => self.need_of_rows(velocities, all_radii).map(|need| need.secs),
        }
    }

    /// Reads the columns one body at a time. Those that are in use must have the same length.
    pub(super) fn need_of_rows<T: Float, const AXES: usize>(
        self,
        velocities: [&[T]; AXES],
        radii: &[T],
    ) -> Result<Need, Error> {
        let count = velocities.first().map_or(radii.len(), |axis| axis.len());
        self.need((0..count).map(|index| {
            let speed_squared = velocities.iter().map(|axis| square(axis[index].into())).sum();
            Motion::from_speed_squared(
                speed_squared,
                radii.get(index).map_or(1.0, |&radius| radius.into()),
            )
        }))
    }
}

/// The greatest `speed² / radius²`, or `None` if a body is broken or its squares are out of range.
#[cfg_attr(feature = "simd", multiversion::multiversion(targets("x86_64+avx2", "x86+avx2")))]
fn peak_speed_squared<T: Float, const AXES: usize>(
    velocities: [&[T]; AXES],
    radii: Option<&[T]>,
    count: usize,
) -> Option<T> {
    let mut peak = T::default();
    // Most blocks are wholly below the peak so far, and multiplying is enough to show that. Dividing
    // `f32`s is so cheap that it is quicker to skip that test and treat them as one block.
    let block_length = if size_of::<T>() > size_of::<f32>() { BLOCK } else { usize::MAX };
    for start in (0..count).step_by(block_length) {
        let block = Block { velocities, radii, start };
        let length = block_length.min(count - start);
        if length < block_length || peak == T::default() || !block.is_below(peak) {
            peak = block.raise_peak(peak, length)?;
        }
    }
    Some(peak)
}

/// The bodies from `start` on. The methods are always inlined, so that they are compiled for the
/// instruction set that `multiversion` chooses.
struct Block<'a, T, const AXES: usize> {
    velocities: [&'a [T]; AXES],
    radii: Option<&'a [T]>,
    start: usize,
}

impl<T: Float, const AXES: usize> Block<'_, T, AXES> {
    /// True if the next [`BLOCK`] bodies are all valid and slower than `peak`.
    #[inline(always)]
    fn is_below(&self, peak: T) -> bool {
        let mut not_below = T::Bits::from(false);
        self.for_each(BLOCK, |speed_squared, radius_squared| {
            not_below += T::Bits::from(
                !((speed_squared < peak * radius_squared) & (radius_squared <= T::MAX)),
            );
        });
        not_below == T::Bits::from(false)
    }

    /// Raises `peak` to cover the next `length` bodies, or returns `None` as `peak_speed_squared` does.
    ///
    /// Read as unsigned integers, positive floats keep their order, and NaNs and negative floats come
    /// above them all. So taking the greatest integer both finds the peak and shows up a bad value.
    #[inline(always)]
    fn raise_peak(&self, peak: T, length: usize) -> Option<T> {
        let (mut peak, mut worst_radius) = (peak.bits(), T::default().bits());
        self.for_each(length, |speed_squared, radius_squared| {
            peak = peak.max((speed_squared / radius_squared).bits());
            worst_radius = worst_radius.max(radius_squared.bits_above_least_normal());
        });
        (peak <= T::MAX.bits() && worst_radius <= T::MAX.bits_above_least_normal())
            .then(|| T::from_bits(peak))
    }

    /// Visits each body's squared speed, and its squared radius with the radius's sign.
    #[inline(always)]
    fn for_each(&self, length: usize, mut visit: impl FnMut(T, T)) {
        let mut velocities = self.velocities;
        for axis in &mut velocities {
            *axis = &axis[self.start..][..length];
        }
        let radii = self.radii.map(|radii| &radii[self.start..][..length]);
        for index in 0..length {
            let speed_squared = velocities.iter().map(|axis| square(axis[index])).reduce(T::add);
            let radius_squared =
                radii.map_or(T::from(1), |radii| radii[index] * radii[index].abs());
            visit(speed_squared.unwrap_or_default(), radius_squared);
        }
    }
}

#[inline]
fn square<T: Copy + Mul<Output = T>>(value: T) -> T {
    value * value
}

/// `f32` or `f64`. Other crates can't name this trait, so they can't implement it.
pub trait Float:
    Copy
    + Default
    + PartialOrd
    + From<u8>
    + Into<f64>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    type Bits: Copy + Ord + From<bool> + AddAssign;
    const MAX: Self;
    fn abs(self) -> Self;
    fn bits(self) -> Self::Bits;
    fn from_bits(bits: Self::Bits) -> Self;
    /// The bits, minus those of the least normal number. The subtraction wraps for zero and for
    /// subnormal numbers, so they come out greater than any valid number.
    fn bits_above_least_normal(self) -> Self::Bits;
}

macro_rules! float {
    ($float:ty, $bits:ty) => {
        impl Float for $float {
            type Bits = $bits;
            const MAX: Self = <$float>::MAX;
            #[inline]
            fn abs(self) -> Self {
                <$float>::abs(self)
            }
            #[inline]
            fn bits(self) -> $bits {
                self.to_bits()
            }
            #[inline]
            fn from_bits(bits: $bits) -> Self {
                <$float>::from_bits(bits)
            }
            #[inline]
            fn bits_above_least_normal(self) -> $bits {
                self.to_bits().wrapping_sub(Self::MIN_POSITIVE.to_bits())
            }
        }
    };
}

float!(f32, u32);
float!(f64, u64);
