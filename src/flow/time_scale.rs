//! How fast game time runs against real time, and whether it runs at all.

use crate::error::Error;
use crate::time::exact::{MILLION, round};

const MOST_SCALE: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TimeScale {
    millionths: u64,
    /// While paused, how many single ticks have been asked for and not yet taken.
    pause: Option<u32>,
}

impl TimeScale {
    pub(crate) const REAL_TIME: Self = Self { millionths: MILLION, pause: None };

    #[cfg(feature = "serde")]
    pub(crate) fn restored(millionths: u64, pause: Option<u32>) -> Result<Self, Error> {
        Ok(Self { millionths: Self::checked(millionths as f64 / MILLION as f64)?, pause })
    }

    /// Checks a scale, and rounds it to millionths.
    pub(crate) fn checked(scale: f64) -> Result<u64, Error> {
        if !(0.0..=MOST_SCALE).contains(&scale) {
            return Err(Error::TimeScale { value: scale });
        }
        Ok(round(scale * MILLION as f64))
    }

    pub(crate) fn get(&self) -> f64 {
        self.millionths as f64 / MILLION as f64
    }

    #[inline]
    pub(crate) fn millionths(&self) -> u64 {
        self.millionths
    }

    pub(crate) fn set(&mut self, millionths: u64) {
        self.millionths = millionths;
    }

    #[inline]
    pub(crate) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub(crate) fn pause(&mut self) {
        self.pause.get_or_insert(0);
    }

    /// Ends the pause, and returns the single ticks that were never taken.
    pub(crate) fn resume(&mut self) -> u32 {
        self.pause.take().unwrap_or(0)
    }

    pub(crate) fn single_ticks(&self) -> u32 {
        self.pause.unwrap_or(0)
    }

    pub(crate) fn add_single_tick(&mut self) {
        self.pause = self.pause.map(|ticks| ticks.saturating_add(1));
    }

    pub(crate) fn take_single_tick(&mut self) {
        self.pause = self.pause.map(|ticks| ticks.saturating_sub(1));
    }
}
