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

/// A clock that gives the same reading this many times in a row is too coarse to spin on, or has
/// stopped.
const MOST_EQUAL_READINGS: u32 = 1_000;
/// Ends the spin on a clock that hardly advances. A working clock reaches the deadline far sooner.
const MOST_READINGS: u32 = 4_000_000;

/// A frame limiter: it keeps a loop to a number of frames a second.
///
/// Frames follow a fixed schedule, so the rate doesn't drift. A stall restarts the schedule, so no
/// burst of frames follows it.
///
/// If the loop also blocks on vsync, choose a rate that divides the display's. Any other rate gives
/// uneven frames: at 60 fps on 144 Hz, some frames are shown for two refreshes and some for three.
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
    /// How early to wake before spinning. `None` for a pacer that never spins.
    margin: Option<Margin>,
}

impl Pacer {
    /// Makes a pacer for `rate` frames a second. The first frame is due at once.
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
        Pacer { clock, schedule: self.schedule.restarted(), margin: self.margin }
    }
}

impl<C> Pacer<C> {
    /// Makes the pacer sleep for the whole of each wait, which saves CPU time on a server or a
    /// battery.
    ///
    /// The rate is still exact, but each frame starts as late as the system's sleep ends. On Linux
    /// that is a fraction of a millisecond. macOS adds a share of the sleep's length, from an
    /// eighth (up to 1 ms) to far more for background work.
    #[must_use]
    pub fn without_spinning(self) -> Self {
        Self { margin: None, ..self }
    }

    /// Changes the rate. The next frame is due one new period after the last frame, or at once if
    /// that moment has passed.
    ///
    /// Setting the same rate again changes nothing, so a settings slider may call this on every
    /// frame. The pacer keeps what it has learnt about the system's sleep.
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

    /// Sets the shortest time allowed between two frames. The default is zero.
    ///
    /// Use it to keep a cap inside the range of a variable-refresh display. The pacer makes up for
    /// a late frame by starting the next one sooner, which may be too soon for the display. With a
    /// minimum gap, it makes up the delay over as many frames as it takes, and still keeps the rate.
    ///
    /// ```
    /// use std::time::Duration;
    /// use steadystep::{Clock, ManualClock, Pacer, Rate};
    ///
    /// let refresh = Rate::hz(144)?.period();
    /// let mut pacer = Pacer::new(Rate::hz(138)?).with_clock(ManualClock::new());
    /// pacer.set_min_gap(refresh);
    ///
    /// pacer.wait();
    /// pacer.clock_mut().advance(Duration::from_millis(10)); // a slow frame
    /// pacer.wait();
    /// pacer.wait();
    /// assert_eq!(pacer.clock_mut().now(), Duration::from_millis(10) + refresh);
    ///
    /// (3..=138).for_each(|_| pacer.wait());
    /// assert_eq!(pacer.clock_mut().now(), Duration::from_secs(1));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// The gap applies from the next frame on, to [`wait`](Self::wait), [`poll`](Self::poll) and
    /// [`poll_at`](Self::poll_at). A delay of up to a frame plus 16 gaps is made up, which is about
    /// 120 ms at 144 Hz. A longer delay is a stall, as `wait` describes.
    ///
    /// The gap counts from when the last frame really started, and it takes priority over the rate.
    /// So the rate falls if the gap is longer than the period. The rate also falls if the period
    /// less the gap is shorter than the time between two polls, or than the oversleep of a pacer
    /// that doesn't spin.
    pub fn set_min_gap(&mut self, gap: Duration) {
        self.schedule.min_gap = gap;
    }

    /// Blocks until the next frame is due.
    ///
    /// The pacer learns how much the system oversleeps, wakes that much early, and spins for the
    /// rest of the wait. If the system's timer is too coarse for any sleep, the pacer spins for the
    /// whole wait, and only rarely tries a sleep again.
    ///
    /// A delay of up to one frame, or an oversleep of up to 16 ms, is made up by shorter frames. A
    /// longer delay is a stall: the call returns at once, and frames are evenly spaced from there.
    pub fn wait(&mut self)
    where
        C: Sleep,
    {
        let mut now = self.clock.now();
        let mut sleep_left = self.schedule.arrive(now);
        let deadline = now.saturating_add(sleep_left);
        if let Some(margin) = self.margin.as_mut().filter(|_| !sleep_left.is_zero()) {
            if let Some(nap) = margin.nap_within(sleep_left) {
                let wake_at = now.saturating_add(nap);
                self.clock.sleep(nap);
                now = self.clock.now();
                margin.learn(now.saturating_sub(wake_at), now > deadline);
                sleep_left -= nap;
            }
            now = spin_until(deadline, now, &mut self.clock);
        }
        // Whatever the clock does, the sleeps add up to no more than the wait that was due.
        let rest = deadline.saturating_sub(now).min(sleep_left);
        if !rest.is_zero() {
            self.clock.sleep(rest);
            now = self.clock.now();
        }
        self.schedule.release(now);
    }

    /// Returns whether a frame is due, without blocking. Use it in a callback that comes more often
    /// than the cap. It returns `true` once for each frame.
    pub fn poll(&mut self) -> bool
    where
        C: Clock,
    {
        let now = self.clock.now();
        self.poll_at(now)
    }

    /// Like [`poll`](Self::poll), for a callback that brings its own timestamp.
    ///
    /// Each frame goes to the callback nearest to it, so a cap at the display's own rate passes
    /// every callback. If two callbacks are almost equally near, the frame goes to the one that
    /// keeps the gaps even, so rounded timestamps do no harm.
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
        let due = self.schedule.is_best_callback(timestamp);
        if due {
            self.schedule.release(timestamp);
        }
        due
    }

    /// The clock that the pacer reads and sleeps on.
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

/// Reads the clock until `deadline`, and returns the last reading. The thread never yields, because
/// on a busy machine a yield costs a whole time slice.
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
