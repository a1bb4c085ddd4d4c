//! Big numbers are stored as decimal text, because JavaScript rounds any number over 2⁵³.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::time::exact::signed;

const PLACES: usize = 19;
/// The number of stored fractions in a nanosecond. The crate never splits a nanosecond into more
/// parts than this, so rounding up to write and down to read gives back the same time.
const FRACTIONS_PER_NANO: u128 = 10_u128.pow(PLACES as u32);

/// A number that is stored as text.
#[derive(Clone, Copy)]
pub(super) struct Text<T>(pub(super) T);

/// A type that [`Text`] can hold. `EXPECTED` describes it in error messages.
pub(super) trait Number: Display + FromStr {
    const EXPECTED: &str;
}

impl Number for u64 {
    const EXPECTED: &str = "a whole number below 2^64, as text";
}

impl Number for Nanos {
    const EXPECTED: &str = "nanoseconds with up to 19 decimal places, as text";
}

impl<T: Number> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: Number> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parser(PhantomData))
    }
}

struct Parser<T>(PhantomData<T>);

impl<T: Number> Visitor<'_> for Parser<T> {
    type Value = Text<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text<T>, E> {
        text.parse().map(Text).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// A time in nanoseconds, with decimal places.
#[derive(Clone, Copy)]
pub(super) struct Nanos {
    negative: bool,
    whole: u128,
    fraction: u128,
}

impl Nanos {
    /// `whole` nanoseconds, and `parts / per_nano` of another.
    pub(super) fn new(whole: u128, parts: u64, per_nano: u64) -> Text<Self> {
        let fraction = (u128::from(parts) * FRACTIONS_PER_NANO).div_ceil(per_nano.into());
        Text(Self { negative: false, whole, fraction })
    }

    pub(super) fn of_whole(nanos: u128) -> Text<Self> {
        Self::new(nanos, 0, 1)
    }

    /// `count / per_nano` nanoseconds.
    pub(super) fn of_count(count: i128, per_nano: u64) -> Text<Self> {
        let (size, divisor) = (count.unsigned_abs(), u128::from(per_nano));
        Text(Self {
            negative: count < 0,
            ..Self::new(size / divisor, (size % divisor) as u64, per_nano).0
        })
    }

    /// The whole nanoseconds. Unless they are from 0 to `most`, the error names the field `name`.
    pub(super) fn whole<E: de::Error>(self, name: &str, most: u128) -> Result<u128, E> {
        if self.negative || self.whole > most {
            return Err(E::custom(format_args!(
                "{name} is {self} ns; it must be from 0 to {most}"
            )));
        }
        Ok(self.whole)
    }

    /// The fraction of a nanosecond, in parts of which `per_nano` make a nanosecond.
    pub(super) fn parts(self, per_nano: u64) -> u64 {
        (self.fraction * u128::from(per_nano) / FRACTIONS_PER_NANO) as u64
    }

    /// The whole time, in parts of which `per_nano` make a nanosecond. If the time is under `least`
    /// nanoseconds or the count overflows, the error names the field `name`.
    pub(super) fn count<E: de::Error>(
        self,
        name: &str,
        least: i64,
        per_nano: u64,
    ) -> Result<i128, E> {
        let size = signed(self.whole).checked_mul(per_nano.into());
        size.and_then(|size| size.checked_add(self.parts(per_nano).into()))
            .map(|size| if self.negative { -size } else { size })
            .filter(|&count| count >= i128::from(least) * i128::from(per_nano))
            .ok_or_else(|| {
                let most = i128::MAX / i128::from(per_nano);
                E::custom(format_args!("{name} is {self} ns; it must be from {least} to {most}"))
            })
    }
}

impl Display for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negative { "-" } else { "" }, self.whole)?;
        match self.fraction {
            0 => Ok(()),
            fraction => write!(f, ".{fraction:0PLACES$}"),
        }
    }
}

impl FromStr for Nanos {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (negative, size) = text.strip_prefix('-').map_or((false, text), |size| (true, size));
        let (whole, fraction) = size.split_once('.').unwrap_or((size, "0"));
        let digits =
            |text: &str| text.parse::<u128>().ok().filter(|_| !text.starts_with('+')).ok_or(());
        let unwritten_places = PLACES.checked_sub(fraction.len()).ok_or(())?;
        let fraction = digits(fraction)? * 10_u128.pow(unwritten_places as u32);
        Ok(Self { negative, whole: digits(whole)?, fraction })
    }
}
