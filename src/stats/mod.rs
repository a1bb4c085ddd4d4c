//! How the last few seconds went.

mod slowdown;

use core::fmt;
use core::time::Duration;

use slowdown::Slowdown;

use crate::error::Error;
use crate::flow::{Frame, Tally};
use crate::stepper::Stepper;

const WINDOW: Duration = Duration::from_secs(2);
const MOST_FRAMES: usize = 512;

#[derive(Clone, Copy, Default)]
struct Sample {
    nanos: u64,
    ticks: u64,
    dropped_nanos: u64,
}

/// Frame rate, tick rate and frame times, for an overlay or a log.
///
/// The figures cover a window of the last 2 seconds, or the last 512 frames if that is less. Every
/// figure is zero until a frame is recorded. A skipped frame counts like any other; to forget it,
/// start a new `Stats`. A `Stats` takes 12 KB and never allocates.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Rate, Stats, Stepper};
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60);
/// let mut stats = Stats::new();
/// for _ in 0..500 {
///     let frame = stepper.begin_frame_with(Duration::from_millis(10));
///     while stepper.next_tick().is_some() {}
///     stats.record(frame, &stepper);
/// }
/// assert_eq!(stats.to_string(), "100 fps, 60 ticks/s, p99 10.0 ms, 1% low 100 fps");
/// ```
#[derive(Clone)]
pub struct Stats {
    /// A ring with `count` entries. The next is written at `next`.
    samples: [Sample; MOST_FRAMES],
    next: usize,
    count: usize,
    /// The stepper's totals when the last frame was recorded.
    tally: Option<Tally>,
    slowdown: Slowdown,
}

impl Stats {
    /// Statistics with no frames yet.
    #[must_use]
    pub fn new() -> Self {
        Self {
            samples: [Sample::default(); MOST_FRAMES],
            next: 0,
            count: 0,
            tally: None,
            slowdown: Slowdown::default(),
        }
    }

    /// Records a frame. Call it once a frame, after taking the ticks.
    pub fn record<C>(&mut self, frame: Frame, stepper: &Stepper<C>) {
        let now = stepper.tally();
        let last = self.tally.replace(now);
        let before = last.unwrap_or(frame.tally_before);
        if last.is_none() && frame.real_delta().is_zero() {
            // The first frame has no length, as there is no earlier reading to measure from.
            return;
        }
        self.samples[self.next] = Sample {
            nanos: nanos(frame.real_delta()),
            ticks: now.ticks.saturating_sub(before.ticks),
            dropped_nanos: nanos(now.dropped.saturating_sub(before.dropped)),
        };
        self.next = (self.next + 1) % MOST_FRAMES;
        self.count = (self.count + 1).min(MOST_FRAMES);
        self.slowdown.record(frame.real_delta(), now.times_behind > before.times_behind);
    }

    /// Frames per real second.
    #[must_use]
    pub fn frames_per_second(&self) -> f64 {
        per_second(self.window().map(|sample| (1, sample.nanos)))
    }

    /// Ticks per real second.
    #[must_use]
    pub fn ticks_per_second(&self) -> f64 {
        per_second(self.window().map(|sample| (sample.ticks, sample.nanos)))
    }

    /// The frame time that `percent` of the frames didn't exceed. 50 gives the median, and 100 the
    /// slowest frame.
    ///
    /// # Errors
    ///
    /// [`Error::Percentile`] unless `percent` is from 0 to 100.
    pub fn frame_time_percentile(&self, percent: f64) -> Result<Duration, Error> {
        if !(0.0..=100.0).contains(&percent) {
            return Err(Error::Percentile { value: percent });
        }
        Ok(self.with_slowest_first(|times| {
            let slower = (times.len() as f64 * (100.0 - percent) / 100.0) as usize;
            Duration::from_nanos(times.get(slower).or(times.last()).copied().unwrap_or(0))
        }))
    }

    /// The frames per second over the slowest 1% of frames, which is at least one frame.
    #[must_use]
    pub fn one_percent_low(&self) -> f64 {
        self.with_slowest_first(|times| {
            per_second(times.iter().take(times.len().div_ceil(100)).map(|&nanos| (1, nanos)))
        })
    }

    /// The game time dropped in the window. [`Stepper::dropped`] has the total.
    #[must_use]
    pub fn dropped(&self) -> Duration {
        self.window().map(|sample| Duration::from_nanos(sample.dropped_nanos)).sum()
    }

    /// Whether the game can't keep up, as opposed to having had one hitch.
    ///
    /// This becomes true once at least three frames have dropped time, over at least half a second,
    /// with less than a second between them. It becomes false after two seconds in which no frame
    /// drops time. Time that a change of rate drops doesn't count.
    #[must_use]
    pub fn is_running_slowly(&self) -> bool {
        self.slowdown.is_on()
    }

    /// The newest frames that cover the window, newest first.
    fn window(&self) -> impl Iterator<Item = &Sample> {
        let (newer, older) = self.samples.split_at(self.next);
        let newest_first = newer.iter().rev().chain(older.iter().rev()).take(self.count);
        newest_first.scan(nanos(WINDOW), |left, sample| {
            let within = *left > 0;
            *left = left.saturating_sub(sample.nanos);
            within.then_some(sample)
        })
    }

    fn with_slowest_first<T>(&self, read: impl FnOnce(&[u64]) -> T) -> T {
        let mut buffer = [0; MOST_FRAMES];
        let count =
            buffer.iter_mut().zip(self.window()).map(|(slot, sample)| *slot = sample.nanos).count();
        buffer[..count].sort_unstable_by(|a, b| b.cmp(a));
        read(&buffer[..count])
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self::new()
    }
}

/// One line for a title bar. Dropped time and running slowly appear only when they apply.
impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = |time: Duration| time.as_secs_f64() * 1e3;
        write!(f, "{:.0} fps, {:.0} ticks/s", self.frames_per_second(), self.ticks_per_second())?;
        write!(f, ", p99 {:.1} ms", self.frame_time_percentile(99.0).map_or(0.0, millis))?;
        write!(f, ", 1% low {:.0} fps", self.one_percent_low())?;
        if !self.dropped().is_zero() {
            write!(f, ", {:.0} ms dropped", millis(self.dropped()))?;
        }
        if self.is_running_slowly() {
            f.write_str(", running slowly")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stats({self})")
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

/// The total count per second of some `(count, nanoseconds)` pairs, or 0 if no time passed.
fn per_second(parts: impl Iterator<Item = (u64, u64)>) -> f64 {
    let (count, nanos) =
        parts.fold((0.0, 0.0), |sum, part| (sum.0 + part.0 as f64, sum.1 + part.1 as f64));
    if nanos > 0.0 { count * 1e9 / nanos } else { 0.0 }
}
