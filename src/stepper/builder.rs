//! A stepper's settings, checked once so that frames can't fail.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;
use crate::clock::{Clock, FrameTimer, MonotonicClock};
use crate::error::Error;
use crate::flow::{CatchUp, DEFAULT_MAX_LAG, Steering};
use crate::smoothing::Smoothing;
use crate::ticks::{Accumulator, Budget, MOST_STEPS, Movement, StepRules, TickQuota};
use crate::time::Rate;

/// Settings for a [`Stepper`], from [`Stepper::builder`]. Give `None` to switch a limit off.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Movement, Rate, Stepper};
///
/// let stepper = Stepper::builder()
///     .rate(Rate::HZ_120)
///     .budget(Duration::from_millis(12))
///     .skip_frames_over(None)
///     .max_movement(Movement::Distance(4.0))
///     .build()?;
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `build` to get the stepper"]
pub struct Builder<C = MonotonicClock> {
    clock: C,
    budget: Option<Budget<C>>,
    settings: Settings,
}

/// The settings that don't depend on the clock's type.
#[derive(Clone, Debug)]
struct Settings {
    rate: Option<Rate>,
    smoothing: bool,
    skip_frames_over: Option<Duration>,
    max_lag: Option<Duration>,
    max_ticks_per_frame: Option<u32>,
    keep_backlog: bool,
    max_movement: Movement,
    min_step: Option<Duration>,
    max_step: Option<Duration>,
    even_steps: bool,
    min_steps_per_tick: u32,
}

impl Builder {
    pub(super) fn new() -> Self {
        let settings = Settings {
            rate: None,
            smoothing: false,
            skip_frames_over: Some(Duration::from_secs(2)),
            max_lag: Some(DEFAULT_MAX_LAG),
            max_ticks_per_frame: None,
            keep_backlog: false,
            max_movement: Movement::default(),
            min_step: None,
            max_step: Some(Duration::from_secs(1)),
            even_steps: false,
            min_steps_per_tick: 1,
        };
        Self { clock: MonotonicClock::new(), budget: None, settings }
    }
}

impl<C> Builder<C> {
    /// Makes every tick exactly `1/rate` seconds long. By default the stepper is variable: it gives
    /// one tick in each frame, as long as the frame was.
    pub fn rate(mut self, rate: Rate) -> Self {
        self.settings.rate = Some(rate);
        self
    }

    /// Sets the clock that the stepper reads. Only [`begin_frame`](Stepper::begin_frame),
    /// [`time_to_sleep`](Stepper::time_to_sleep) and a [`budget`](Self::budget) read it. The
    /// default is [`MonotonicClock`].
    pub fn clock<D: Clock>(self, clock: D) -> Builder<D> {
        Builder { clock, budget: None, settings: self.settings }
            .budget(self.budget.map(|budget| budget.length))
    }

    /// Whether to take the timer's noise out of frame deltas, with a [`Smoother`](crate::Smoother).
    /// A 60 Hz game on a 60 Hz display then runs one tick in every frame. Without smoothing, some
    /// of its frames may run no tick, and others two.
    ///
    /// Turn it on for a loop that a display paces, and begin a frame on every callback. Leave it
    /// off for a loop that sleeps for [`time_to_sleep`](Stepper::time_to_sleep). Smoothing
    /// would take those sleeps for noise, and ticks would miss their deadlines.
    ///
    /// It is off by default, because it lets game time stray up to a frame from real time: see
    /// [`Stepper::held_back`].
    pub fn smoothing(mut self, smooth: bool) -> Self {
        self.settings.smoothing = smooth;
        self
    }

    /// A frame that is longer than this limit adds no game time. Such a frame usually means a
    /// breakpoint, a suspend or a hidden tab, so the player saw none of it. The default is 2 s.
    ///
    /// A second long frame in a row isn't skipped, so that a very slow machine still moves. Time
    /// spent in a freeze before the next tick doesn't make a frame too long. For a fixed stepper,
    /// the limit is at least two ticks at the present time scale.
    #[doc(alias = "MAX_DT")]
    pub fn skip_frames_over(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.settings.skip_frames_over = limit.into();
        self
    }

    /// Limits how much missed time the game makes up after a slow frame. Each frame reduces the
    /// game time that is [`owed`](Stepper::owed) to this limit, apart from a fraction of a tick,
    /// and the rest is [`dropped`](Stepper::dropped). So on a machine that can't keep up, the game
    /// runs slowly instead of falling further and further behind. The default of 250 ms keeps the
    /// game at full speed down to 4 frames a second.
    ///
    /// These are the ticks in each frame of a 20 Hz game, when one frame stalls for 500 ms:
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::{Rate, Stepper};
    /// # let ms = Duration::from_millis;
    /// let ticks_with = |max_lag: Option<Duration>| {
    ///     let builder = Stepper::builder().rate(Rate::hz(20).unwrap());
    ///     let mut stepper = builder.max_lag(max_lag).build().unwrap();
    ///     [50, 500, 50].map(|delta| {
    ///         stepper.begin_frame_with(ms(delta));
    ///         std::iter::from_fn(|| stepper.next_tick()).count()
    ///     })
    /// };
    /// assert_eq!(ticks_with(Some(Duration::ZERO)), [1, 1, 1]);
    /// assert_eq!(ticks_with(Some(ms(250))), [1, 5, 1]);
    /// assert_eq!(ticks_with(None), [1, 10, 1]);
    /// ```
    ///
    /// - With `Duration::ZERO` the game never catches up, which suits a game on a grid. A frame
    ///   runs at most one tick, and two ticks are always at least half a tick's length apart. The
    ///   game keeps its rate as long as frames come steadily and at least as often as ticks. After
    ///   a [`resync`](Stepper::resync) or a [`restore`](Stepper::restore), the time since the last
    ///   tick is unknown, so the next tick runs as soon as it is due. A variable stepper can't have
    ///   a limit of zero.
    /// - With `None`, only [skipped frames](Self::skip_frames_over) are dropped. Ticks that
    ///   [`max_ticks_per_frame`](Self::max_ticks_per_frame) or a [`budget`](Self::budget) leaves
    ///   over run in later frames.
    /// - Any other limit is raised to two ticks if it is shorter. A time scale above 1 multiplies
    ///   the limit, so that fast-forward runs at its full speed. At a scale of 1,000, a frame may
    ///   have 250 s of ticks to run. To limit how long a frame takes, set a
    ///   [`budget`](Self::budget).
    pub fn max_lag(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.settings.max_lag = limit.into();
        self
    }

    /// Caps the number of fixed ticks in one frame. There is no cap by default, because a cap would
    /// also limit fast-forward. [`keep_backlog`](Self::keep_backlog) decides what happens to the
    /// ticks that are left over.
    pub fn max_ticks_per_frame(mut self, cap: impl Into<Option<u32>>) -> Self {
        self.settings.max_ticks_per_frame = cap.into();
        self
    }

    /// Limits the clock time that one frame spends on fixed ticks. Once this much time has passed
    /// since the frame began, the frame gets no more ticks. Its first tick always runs.
    ///
    /// There is no budget by default, because a budget has to read the clock between ticks.
    /// [`keep_backlog`](Self::keep_backlog) decides what happens to the ticks that are left over.
    pub fn budget(mut self, budget: impl Into<Option<Duration>>) -> Self
    where
        C: Clock,
    {
        self.budget = budget.into().map(|length| Budget { length, read: C::now });
        self
    }

    /// Runs leftover ticks in later frames, instead of dropping them. Ticks are left over when
    /// [`max_ticks_per_frame`](Self::max_ticks_per_frame) or a [`budget`](Self::budget) ends a
    /// frame early. They are kept up to the limit of [`max_lag`](Self::max_lag).
    ///
    /// By default they are dropped, so that the game doesn't speed up afterwards. With
    /// `max_lag(None)` they are always kept. A leftover fraction of a tick is kept in every case.
    pub fn keep_backlog(mut self, keep: bool) -> Self {
        self.settings.keep_backlog = keep;
        self
    }

    /// How far a body may move in one step, on top of its [clearance](crate::Body::clearance). The
    /// default is a quarter of its radius. Two equal balls then get closer by at most an eighth of
    /// their combined width in a step, so an overlap test misses only the barest graze.
    ///
    /// [`end_at_contact`](crate::Steps::end_at_contact) finds those grazes too. If you use it, this
    /// limit only has to keep each body's path nearly straight within a step.
    pub fn max_movement(mut self, movement: Movement) -> Self {
        self.settings.max_movement = movement;
        self
    }

    /// The shortest step that a body can ask for, in game time. Set it if you would rather let a very
    /// fast body tunnel than pay for its steps. A step that had to be longer than a body needed says
    /// that it is [`too_coarse`](crate::Step::too_coarse).
    ///
    /// There is none by default, so every body gets the steps that it needs. A body that needs steps
    /// under 100 ns is then [an error](Error::TooFast), so that one runaway body can't stall the game.
    pub fn min_step(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.settings.min_step = limit.into();
        self
    }

    /// The longest step, in game time, even when nothing moves. The default is 1 s; springs and
    /// other stiff forces need less.
    pub fn max_step(mut self, limit: impl Into<Option<Duration>>) -> Self {
        self.settings.max_step = limit.into();
        self
    }

    /// Whether to divide the rest of a tick equally among the steps that it needs. If steps may be
    /// 0.3 s long, a tick of 1 s is then cut into four steps of 0.25 s. By default each step is as
    /// long as allowed, which gives 0.3, 0.3, 0.3 and 0.1 s.
    ///
    /// To get the same step length in every tick, use
    /// [`min_steps_per_tick`](Self::min_steps_per_tick). `max_step` can't do that, because a
    /// `Duration` is rounded to a nanosecond.
    ///
    /// If steps must be uneven, move a Verlet body by
    /// `(x - last_x) * dt / last_dt + a * dt * (dt + last_dt) / 2`, and scale warm-started impulses
    /// by `dt / last_dt`.
    pub fn even_steps(mut self, even: bool) -> Self {
        self.settings.even_steps = even;
        self
    }

    /// Cuts every tick into this many steps of exactly the same length, and into more only while a
    /// body needs them. Springs and position-based solvers need equal steps, so choose a number
    /// high enough that no body needs more.
    ///
    /// The default is 1. A higher number turns on [`even_steps`](Self::even_steps), and overrides
    /// [`min_step`](Self::min_step).
    ///
    /// ```
    /// # use steadystep::{Rate, Stepper};
    /// let stepper = Stepper::builder().rate(Rate::HZ_60).min_steps_per_tick(4).build()?;
    /// let mut steps = stepper.tick_at(0).unwrap().steps();
    /// let mut lengths = Vec::new();
    /// while let Some(step) = steps.next_within(f64::INFINITY)? {
    ///     lengths.push(step.dt());
    /// }
    /// assert_eq!(lengths, [1.0 / 240.0; 4]);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    pub fn min_steps_per_tick(mut self, steps: u32) -> Self {
        self.settings.min_steps_per_tick = steps;
        self
    }

    /// Checks the settings and makes the stepper.
    ///
    /// # Errors
    ///
    /// - [`Error::ZeroLimit`] if a limit is zero. Only a fixed stepper's `max_lag` may be zero.
    /// - [`Error::Movement`] if `max_movement` isn't finite and positive.
    /// - [`Error::StepRange`] if `min_step` is over `max_step`.
    /// - [`Error::MinSteps`] unless `min_steps_per_tick` is from 1 to 2²⁴.
    pub fn build(self) -> Result<Stepper<C>, Error> {
        let settings = &self.settings;
        let zero = Some(Duration::ZERO);
        let limits = [
            ("skip_frames_over", settings.skip_frames_over == zero),
            ("max_lag", settings.max_lag == zero && settings.rate.is_none()),
            ("max_ticks_per_frame", settings.max_ticks_per_frame == Some(0)),
            ("budget", self.budget.as_ref().map(|budget| budget.length) == zero),
            ("min_step", settings.min_step == zero),
            ("max_step", settings.max_step == zero),
        ];
        if let Some((setting, _)) = limits.into_iter().find(|&(_, is_zero)| is_zero) {
            return Err(Error::ZeroLimit { setting });
        }
        settings.max_movement.allowed()?;
        if !(1..=MOST_STEPS).contains(&settings.min_steps_per_tick) {
            return Err(Error::MinSteps { value: settings.min_steps_per_tick });
        }
        match (settings.min_step, settings.max_step) {
            (Some(min), Some(max)) if min > max => Err(Error::StepRange { min, max }),
            _ => Ok(self.assemble()),
        }
    }

    pub(super) fn assemble(self) -> Stepper<C> {
        let Self { clock, budget, settings } = self;
        Stepper {
            clock,
            frame_timer: FrameTimer::default(),
            smoothing: Smoothing::new(settings.smoothing),
            stages: Stages::new(
                CatchUp::new(settings.skip_frames_over, settings.max_lag),
                Accumulator::new(settings.rate),
            ),
            fast_under_nanos: 0,
            steering: Steering::default(),
            quota: TickQuota::new(settings.max_ticks_per_frame, budget),
            keep_backlog: settings.keep_backlog,
            phase: Phase::BeforeTicks,
            rules: StepRules {
                movement: settings.max_movement,
                min_step: settings.min_step.map_or(0.0, |step| step.as_secs_f64()),
                max_step: settings.max_step.map_or(f64::INFINITY, |step| step.as_secs_f64()),
                even: settings.even_steps || settings.min_steps_per_tick > 1,
                min_steps: settings.min_steps_per_tick,
            },
        }
    }
}
