//! The wiring: real time → smoothing → catch-up limits → pause and scale → ticks.

mod builder;

use core::time::Duration;

pub use builder::Builder;

use crate::accumulator::Accumulator;
use crate::allowance::Allowance;
use crate::catch_up::{CatchUp, Exchange};
use crate::clock::{Clock, ManualClock, MonotonicClock};
use crate::error::Error;
use crate::exact::{NANOS_PER_SEC, duration, offset};
use crate::frame::Frame;
use crate::rate::Rate;
use crate::real_time::RealTime;
use crate::smoothing::Smoothing;
use crate::steps::StepRules;
use crate::tick::Tick;
use crate::time_scale::{MILLION, TimeScale};

const JUST_BELOW_ONE_F32: f32 = 1.0 - f32::EPSILON / 2.0;

/// Turns real time into ticks.
///
/// Once a frame, begin the frame, take its ticks, and draw at [`alpha`](Self::alpha):
///
/// ```
/// use steadystep::{Interpolated, Rate, Stepper};
///
/// let mut stepper = Stepper::fixed(Rate::HZ_60);
/// let mut x = Interpolated::new(0.0);
/// # fn draw(_: f64) {}
///
/// stepper.begin_frame();
/// while let Some(tick) = stepper.next_tick() {
///     x.push(x.current() + 3.0 * tick.dt());
/// }
/// draw(x.at(stepper.alpha()));
/// ```
#[derive(Clone, Debug)]
pub struct Stepper<C = MonotonicClock> {
    clock: C,
    real_time: RealTime,
    smoothing: Smoothing,
    catch_up: CatchUp,
    scale: TimeScale,
    accumulator: Accumulator,
    allowance: Option<Allowance<C>>,
    keep_backlog: bool,
    rules: StepRules,
}

/// # Making one
impl Stepper {
    /// A stepper whose ticks are exactly `1/rate` seconds long, with the [`Builder`]'s defaults. A
    /// frame has zero or more of them, and the remainder is carried.
    #[must_use]
    pub fn fixed(rate: Rate) -> Self {
        Self::builder().rate(rate).assemble()
    }

    /// A stepper whose tick is all the game time that is owed, with the [`Builder`]'s defaults. A
    /// frame has one, or none when nothing is owed. Results depend on the frame rate.
    #[must_use]
    pub fn variable() -> Self {
        Self::builder().assemble()
    }

    /// Settings for a stepper, which is variable until given a [`rate`](Builder::rate).
    pub fn builder() -> Builder {
        Builder::default()
    }
}

/// # Beginning a frame
///
/// Call one of these four once a frame. To change from one to another, [`resync`](Self::resync).
impl<C> Stepper<C> {
    /// Begins a frame by reading the clock.
    ///
    /// The first reading gives a zero delta. So does one that goes backwards, and play goes on
    /// from there.
    #[inline]
    pub fn begin_frame(&mut self) -> Frame
    where
        C: Clock,
    {
        let reading = self.clock.now();
        let delta = self.real_time.delta_to(reading);
        self.begin(delta, Some(reading))
    }

    /// Begins a frame at `timestamp`, from `requestAnimationFrame` or vsync, say. It is treated
    /// as a clock reading, so any fixed origin will do.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::variable();
    /// let deltas = [1_000, 995, 1_011]
    ///     .map(|ms| stepper.begin_frame_at(Duration::from_millis(ms)).real_delta().as_millis());
    /// assert_eq!(deltas, [0, 0, 16]);
    /// ```
    #[inline]
    pub fn begin_frame_at(&mut self, timestamp: Duration) -> Frame {
        let delta = self.real_time.delta_to(timestamp);
        self.begin(delta, None)
    }

    /// Begins a frame that came `delta` after the last, as measured by an engine.
    #[inline]
    pub fn begin_frame_with(&mut self, delta: Duration) -> Frame {
        let delta = self.real_time.delta_of(delta);
        self.begin(delta, None)
    }

    /// Begins a frame that came `delta` seconds after the last. A negative delta counts as zero.
    /// The error of rounding to nanoseconds is carried to the next frame, so it never adds up.
    ///
    /// ```
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// for _ in 0..144 {
    ///     stepper.begin_frame_with_secs(1.0 / 144.0)?;
    ///     while stepper.next_tick().is_some() {}
    /// }
    /// assert_eq!(stepper.ticks(), 60);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Delta`] if `delta` is NaN or infinite. No frame begins.
    #[inline]
    pub fn begin_frame_with_secs(&mut self, delta: f64) -> Result<Frame, Error> {
        let delta = self.real_time.round_secs(delta)?;
        Ok(self.begin_frame_with(delta))
    }

    #[inline]
    fn begin(&mut self, real_delta: Duration, reading: Option<Duration>) -> Frame {
        if let Some(allowance) = &mut self.allowance {
            allowance.renew(&mut self.clock, reading);
        }
        let totals_before = (self.ticks(), self.dropped());
        let exchange = self.exchange();
        let delta = if self.scale.is_paused() || self.smoothing.is_idle() {
            real_delta
        } else {
            self.smoothing.apply(real_delta, exchange.real_tick_nanos())
        };
        let admission = self.catch_up.admit(delta, exchange, self.accumulator.backlog());
        let mut game_units = 0;
        if !self.scale.is_paused() {
            game_units = admission.admitted;
            self.accumulator.add(admission.admitted);
            self.accumulator.give_up(admission.refused);
        }
        let units_per_nano = self.accumulator.per_real_nano(MILLION);
        Frame { real_delta, game_units, units_per_nano, skipped: admission.skipped, totals_before }
    }

    fn exchange(&self) -> Exchange {
        Exchange {
            per_real_nano: self.accumulator.per_real_nano(self.scale.millionths()),
            tick: self.accumulator.fixed_tick(),
        }
    }
}

/// # Taking ticks and drawing
impl<C> Stepper<C> {
    /// The next tick that is due, or `None` when the frame has had them all.
    ///
    /// A fixed tick is due once less than 1 ns of it is missing. Ticks that you don't take stay
    /// owed, up to [`max_lag`](Builder::max_lag).
    #[inline]
    pub fn next_tick(&mut self) -> Option<Tick> {
        let (number, dt) = if self.scale.is_paused() {
            self.scale.take_single_tick().then(|| self.accumulator.take_extra_tick())?
        } else if self.accumulator.is_tick_due() && self.is_tick_allowed() {
            self.accumulator.take_due_tick()
        } else {
            return None;
        };
        Some(Tick::new(number, dt, self.rules))
    }

    #[inline]
    fn is_tick_allowed(&mut self) -> bool {
        let Some(allowance) = &mut self.allowance else { return true };
        let allowed = self.accumulator.rate().is_none() || allowance.take_tick(&mut self.clock);
        if !allowed && !self.keep_backlog {
            self.accumulator.give_up_backlog();
        }
        allowed
    }

    /// How far to draw from the previous tick's state towards the current one: the fraction of a
    /// tick that is owed.
    ///
    /// It is below 1 once the ticks are taken, 1 while a whole tick is owed, and always 1 when
    /// variable.
    #[inline]
    #[must_use]
    pub fn alpha(&self) -> f64 {
        self.accumulator.alpha()
    }

    /// [`alpha`](Self::alpha) as an `f32`. It never rounds up to 1.
    #[inline]
    #[must_use]
    pub fn alpha_f32(&self) -> f32 {
        let alpha = self.alpha();
        if alpha < 1.0 { (alpha as f32).min(JUST_BELOW_ONE_F32) } else { 1.0 }
    }

    /// The real time from the beginning of this frame until the next tick is due, for an event
    /// loop or async server to sleep until. It reads no clock, so add it to that moment.
    ///
    /// It is zero when a tick is due already or the stepper is variable, and `None` while no tick
    /// will come: in a pause, or at scale 0.
    ///
    /// ```
    /// # use std::time::{Duration, Instant};
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::hz(20)?);
    /// let began = Instant::now();
    /// stepper.begin_frame_with(Duration::from_millis(70)); // at 20 Hz
    /// while stepper.next_tick().is_some() {}
    /// let deadline = stepper.until_next_tick().map(|wait| began + wait);
    /// assert_eq!(deadline, Some(began + Duration::from_millis(30)));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    #[must_use]
    pub fn until_next_tick(&self) -> Option<Duration> {
        if self.scale.is_paused() {
            return (self.scale.single_ticks() > 0).then_some(Duration::ZERO);
        }
        match self.exchange().per_real_nano {
            0 => self.accumulator.is_tick_due().then_some(Duration::ZERO),
            per_real_nano => Some(duration(self.accumulator.missing().div_ceil(per_real_nano))),
        }
    }

    /// The real moment at which the last tick handed out ends: input up to it belongs to that
    /// tick. Give it to [`EventQueue::pop_until`](crate::EventQueue::pop_until).
    ///
    /// It is on the frames' own timeline: the clock's readings, the timestamps, or the sum of the
    /// deltas. While game time stands still, it is the beginning of the frame.
    #[must_use]
    pub fn ticked_until(&self) -> Duration {
        let began = self.real_time.timestamp();
        match self.accumulator.owed_units().checked_div(self.exchange().per_real_nano) {
            Some(owed_nanos) if !self.scale.is_paused() => {
                let held_nanos = self.smoothing.held_nanos();
                offset(began, held_nanos.saturating_neg()).0.saturating_sub(duration(owed_nanos))
            }
            _ => began,
        }
    }

    /// A detached stepper with exactly `span` of game time owed, for looking ahead.
    ///
    /// It has this one's rate and step settings, and goes on from its [`ticks`](Self::ticks) and
    /// [`simulated`](Self::simulated). It is unpaused, at scale 1, with no catch-up limits. When
    /// fixed, its ticks and steps are bit for bit those that play will bring. When variable, it
    /// gives one tick of `span`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// let mut ahead = stepper.preview(Duration::from_secs(10));
    /// assert_eq!(std::iter::from_fn(|| ahead.next_tick()).count(), 600);
    /// assert_eq!(stepper.ticks(), 0);
    /// ```
    #[must_use]
    pub fn preview(&self, span: Duration) -> Stepper<ManualClock> {
        Stepper {
            clock: ManualClock::new(),
            real_time: RealTime::default(),
            smoothing: Smoothing::new(false),
            catch_up: CatchUp::new(None, None),
            scale: TimeScale::REAL_TIME,
            accumulator: self.accumulator.continued_with(span),
            allowance: None,
            keep_backlog: false,
            rules: self.rules,
        }
    }
}

/// # Changing the flow of time
impl<C> Stepper<C> {
    /// Stops game time at once, and holds back the ticks already owed. [`alpha`](Self::alpha)
    /// stands still, and the pause's time is neither owed nor dropped.
    ///
    /// Keep beginning frames during the pause, or else [`resync`](Self::resync) as you resume.
    pub fn pause(&mut self) {
        self.scale.pause();
    }

    /// Ends a pause. Does nothing otherwise.
    pub fn resume(&mut self) {
        self.accumulator.add_ticks(self.scale.resume());
    }

    /// Whether the stepper is paused.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.scale.is_paused()
    }

    /// Adds one tick to a pause (1/60 s when variable), and does nothing otherwise.
    ///
    /// ```
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.pause();
    /// stepper.tick_once();
    /// assert!(stepper.next_tick().is_some());
    /// assert!(stepper.next_tick().is_none());
    /// ```
    pub fn tick_once(&mut self) {
        self.scale.add_single_tick();
    }

    /// Gives the next frame a zero delta, however it begins. Call it after a loading screen. Time
    /// already owed stays owed.
    pub fn resync(&mut self) {
        self.real_time.resync();
    }

    /// Sets how many game seconds a real second brings, from the next frame on. The default is 1.
    ///
    /// It is rounded to a millionth. It changes how often fixed ticks come, never their length,
    /// so slow motion gives the same results as full speed.
    ///
    /// # Errors
    ///
    /// [`Error::TimeScale`] unless `scale` is from 0 to 10,000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), Error> {
        self.scale.set(scale)
    }

    /// The time scale, as rounded.
    #[must_use]
    pub fn time_scale(&self) -> f64 {
        self.scale.get()
    }

    /// Changes the rate at once, and makes a variable stepper fixed.
    ///
    /// [`alpha`](Self::alpha) is kept, so nothing jumps on screen. Whole ticks owed keep their
    /// duration, rounded down to new ticks. If that leaves less owed, the difference counts as
    /// [`dropped`](Self::dropped). What a variable stepper owed is all kept.
    pub fn set_rate(&mut self, rate: Rate) {
        self.accumulator.set_rate(rate);
    }

    /// Switches [`smoothing`](Builder::smoothing) on or off, for a settings menu. What it held
    /// back is settled by the next frames.
    pub fn set_smoothing(&mut self, smooth: bool) {
        self.smoothing.switch(smooth);
    }

    /// The rate, or `None` when variable.
    #[must_use]
    pub fn rate(&self) -> Option<Rate> {
        self.accumulator.rate()
    }
}

/// # Totals and the clock
///
/// At scale 1 and one rate, the unpaused time fed in equals `simulated + owed + dropped` to 2 ns,
/// plus what smoothing has `held_back`. Totals are exact for far more than a century, and then saturate.
impl<C> Stepper<C> {
    /// How many ticks have been handed out.
    #[inline]
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.accumulator.ticks()
    }

    /// The game time handed out as ticks.
    #[must_use]
    pub fn simulated(&self) -> Duration {
        self.accumulator.simulated()
    }

    /// The game time still to come as ticks, including the fraction of one.
    #[must_use]
    pub fn owed(&self) -> Duration {
        self.accumulator.owed(self.scale.single_ticks())
    }

    /// The game time given up, which will never be simulated.
    #[must_use]
    pub fn dropped(&self) -> Duration {
        self.accumulator.dropped()
    }

    /// The real seconds that [`smoothing`](Builder::smoothing) has taken in but not passed on:
    /// negative when it is ahead, within one recent frame of zero, and zero when it is off.
    #[must_use]
    pub fn held_back(&self) -> f64 {
        self.smoothing.held_nanos() as f64 / NANOS_PER_SEC as f64
    }

    /// The clock.
    #[must_use]
    pub fn clock(&self) -> &C {
        &self.clock
    }

    /// The clock, to read it or to move a [`ManualClock`].
    #[must_use]
    pub fn clock_mut(&mut self) -> &mut C {
        &mut self.clock
    }
}
