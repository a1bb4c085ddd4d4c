//! Limiting the frame rate.

mod margin;
mod schedule;
mod sleep;

use core::time::Duration;

use margin::Margin;
use schedule::Schedule;
pub use sleep::Sleep;

use crate::clock::{Clock, MonotonicClock};
use crate::time::Rate;

/// A clock that gives one reading this often in a row is too coarse to spin on, or has stopped.
const MOST_EQUAL_READINGS: u32 = 1_000;
/// Ends the spin on a clock that only crawls. A real one covers any margin long before.
const MOST_READINGS: u32 = 4_000_000;

/// A frame limiter. Frames keep to an absolute schedule, so the rate doesn't drift, and a stall
/// restarts the schedule, so no burst follows it.
///
/// On top of blocking vsync, choose a rate that divides the display's. Any other gives uneven
/// frames: at 60 on 144 Hz, they are shown for two and three refreshes by turns.
///
/// ```
/// use steadystep::{Pacer, Rate};
///
/// let mut pacer = Pacer::new(Rate::HZ_120);
/// for _ in 0..3 {
///     pacer.wait();
///     // update and draw
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Pacer<C = MonotonicClock> {
    clock: C,
    schedule: Schedule,
    /// `None` when it never spins.
    margin: Option<Margin>,
}

impl Pacer {
    /// A pacer for `rate` frames a second. The first frame is due at once.
    #[must_use]
    pub fn new(rate: Rate) -> Self {
        Self {
            clock: MonotonicClock::new(),
            schedule: Schedule::new(rate),
            margin: Some(Margin::new()),
        }
    }

    /// Replaces the clock, and with it the way to [`Sleep`]. The schedule starts afresh.
    ///
    /// ```
    /// use steadystep::{Clock, ManualClock, Pacer, Rate};
    ///
    /// let mut pacer = Pacer::new(Rate::HZ_60).with_clock(ManualClock::new());
    /// for _ in 0..=600 {
    ///     pacer.wait(); // takes no real time
    /// }
    /// assert_eq!(pacer.clock_mut().now().as_secs_f64(), 10.0);
    /// ```
    #[must_use]
    pub fn with_clock<C: Clock>(self, clock: C) -> Pacer<C> {
        Pacer { clock, schedule: self.schedule.unstarted(), margin: self.margin }
    }
}

impl<C> Pacer<C> {
    /// Only ever sleeps, for servers and batteries. The rate is as exact, but each frame is as
    /// late as the system's sleep. That is a fraction of a millisecond on Linux. macOS adds a share
    /// of the sleep's length, from an eighth (up to 1 ms) to far more for background work.
    #[must_use]
    pub fn without_spinning(self) -> Self {
        Self { margin: None, ..self }
    }

    /// Changes the rate: the next frame is due one new period after the last, or at once if that
    /// has passed. What was learnt about sleep is kept, and the same rate again changes nothing,
    /// so a settings slider may call this on every frame.
    ///
    /// ```
    /// use steadystep::{Clock, ManualClock, Pacer, Rate};
    ///
    /// let mut pacer = Pacer::new(Rate::hz(1)?).with_clock(ManualClock::new());
    /// pacer.wait();
    /// pacer.set_rate(Rate::hz(100)?);
    /// pacer.wait();
    /// assert_eq!(pacer.clock_mut().now().as_millis(), 10);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn set_rate(&mut self, rate: Rate) {
        self.schedule.set_rate(rate);
    }

    /// Blocks until the next frame is due.
    ///
    /// It learns how much the system oversleeps, wakes that much early, and spins for the rest.
    /// Where sleep is too coarse for the wait, it spins throughout, and only rarely tries again.
    ///
    /// After a stall it returns at once, and spaces frames evenly from there. A smaller delay is
    /// made up by shorter frames: one of up to a frame, or an oversleep of up to 16 ms.
    pub fn wait(&mut self)
    where
        C: Sleep,
    {
        let mut now = self.clock.now();
        let mut unslept = self.schedule.arrive(now);
        let deadline = now.saturating_add(unslept);
        if let Some(margin) = self.margin.as_mut().filter(|_| !unslept.is_zero()) {
            if let Some(nap) = margin.nap_within(unslept) {
                let alarm = now.saturating_add(nap);
                self.clock.sleep(nap);
                now = self.clock.now();
                margin.learn(now.saturating_sub(alarm), now > deadline);
                unslept -= nap;
            }
            now = spin_until(deadline, now, &mut self.clock);
        }
        // Whatever the clock does, the sleeps add up to no more than the wait that was due.
        let rest = deadline.saturating_sub(now).min(unslept);
        if !rest.is_zero() {
            self.clock.sleep(rest);
            now = self.clock.now();
        }
        self.schedule.release(now);
    }

    /// Whether a frame is due, for a callback that comes too often. It never blocks, and `true`
    /// uses the frame up.
    pub fn poll(&mut self) -> bool
    where
        C: Clock,
    {
        let now = self.clock.now();
        self.poll_at(now)
    }

    /// [`poll`](Self::poll) for a callback that brings its own timestamp. Each frame goes to the
    /// callback nearest to it, so a cap at the display's own rate passes every one. Where two are
    /// nearly as near, it takes the one that keeps the gaps even, so rounded timestamps do no harm.
    ///
    /// ```
    /// use std::time::Duration;
    /// use steadystep::{Pacer, Rate};
    ///
    /// let mut pacer = Pacer::new(Rate::HZ_30);
    /// let one_second_at_144_hz = (0..144).map(|n| Duration::from_secs(n) / 144);
    /// assert_eq!(one_second_at_144_hz.filter(|&at| pacer.poll_at(at)).count(), 30);
    /// ```
    pub fn poll_at(&mut self, timestamp: Duration) -> bool {
        self.schedule.arrive(timestamp);
        let due = self.schedule.suits(timestamp);
        if due {
            self.schedule.release(timestamp);
        }
        due
    }

    /// The clock.
    #[must_use]
    pub fn clock(&self) -> &C {
        &self.clock
    }

    /// The clock, to read it or to move a [`ManualClock`](crate::ManualClock).
    #[must_use]
    pub fn clock_mut(&mut self) -> &mut C {
        &mut self.clock
    }
}

/// Returns the last reading. It never yields: on a busy machine that costs a whole time slice.
fn spin_until(deadline: Duration, mut now: Duration, clock: &mut impl Clock) -> Duration {
    let mut equal_readings = 0;
    for _ in 0..MOST_READINGS {
        if now >= deadline || equal_readings == MOST_EQUAL_READINGS {
            break;
        }
        let before = core::mem::replace(&mut now, clock.now());
        if now < before {
            break;
        }
        equal_readings = if now == before { equal_readings + 1 } else { 0 };
    }
    now
}
