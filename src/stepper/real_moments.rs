//! Converting between real moments, such as those of input and sounds, and game time.

use core::time::Duration;

use super::Stepper;
use super::stages::Stages;
use super::timeline::{Line, Timeline};
use crate::time::exact::{femtos, offset};

/// The real time and the game time that a stepper had reached in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub(crate) real: Duration,
    pub(crate) game: Duration,
    /// The frame's time scale, which is zero if it began in a pause.
    pub(crate) millionths: u64,
    /// This changes whenever game time stands still while real time passes.
    pub(crate) standstills: u64,
}

/// A copy of the mapping from real time to game time, taken when a tick began. It places input
/// events in that tick.
#[derive(Clone, Debug)]
pub(crate) struct EventPlaces {
    timeline: Timeline,
    present: Line,
    /// The frame's timestamp, if the tick is a single tick.
    paused_at: Option<Duration>,
}

impl EventPlaces {
    pub(crate) const fn new() -> Self {
        Self { timeline: Timeline::new(), present: Line::ZERO, paused_at: None }
    }

    /// Copies the stepper's mapping, for a tick that begins at the game time `start`.
    pub(crate) fn begin_tick<C>(&mut self, start: Duration, stepper: &Stepper<C>) {
        self.timeline.copy_from(&stepper.stages.timeline, femtos(start));
        self.present = stepper.present_line();
        self.paused_at = stepper.is_paused().then(|| stepper.frame_timer.timestamp());
    }

    /// The game time at which a tick should apply an event. A single tick applies all the input so
    /// far at its start, and an event from after the frame's beginning gives `None`.
    pub(crate) fn due_at(&self, timestamp: Duration) -> Option<Duration> {
        match self.paused_at {
            Some(began) => (timestamp <= began).then_some(Duration::ZERO),
            None => Some(self.timeline.game_time_at(timestamp, self.present)),
        }
    }
}

/// # Real moments
///
/// These methods convert between game time and real time, for input and sound. A real moment is
/// measured in the same way as your frames: by the clock's readings, by your timestamps, or by the
/// sum of your deltas.
///
/// The stepper remembers the last 32 times that game time changed its speed or stood still, and
/// allows for them when it converts. A seek, a restore or a jump by [`follow`](Self::follow) clears
/// that record.
impl<C> Stepper<C> {
    /// The game time of a real moment, such as the timestamp of a tap or of the next refresh.
    ///
    /// The moment at which the frame began gives [`game_time`](Self::game_time), plus any time that
    /// smoothing has [`held_back`](Self::held_back). Later moments are converted at this frame's
    /// time scale. Earlier moments allow for the changes of scale, pauses and freezes since then,
    /// and never give a time before zero. While game time stands still, every moment gives
    /// `game_time`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.set_time_scale(0.5)?;
    /// stepper.begin_frame_at(ms(1_000));
    /// stepper.begin_frame_at(ms(1_100));
    /// assert_eq!(stepper.game_time(), ms(50));
    /// assert_eq!(stepper.game_time_at(ms(1_080)), ms(40));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// It changes nothing, so a render thread can ask a copy of the stepper. Answers from different
    /// frames can disagree, as after a stall. To keep input events in order, give their timestamps
    /// to an [`EventQueue`](crate::EventQueue) as they are.
    #[must_use]
    pub fn game_time_at(&self, timestamp: Duration) -> Duration {
        if self.is_stopped() || self.stages.running_millionths == 0 {
            return self.game_time();
        }
        let present = Line { game: femtos(self.game_time()), ..self.present_line() };
        self.stages.timeline.game_time_at(timestamp, present)
    }

    /// The real moment at which a game time happened, or will happen. Schedule each sound a steady
    /// delay after this moment, and the sounds are as evenly spaced as their causes, at any frame
    /// rate.
    ///
    /// If you schedule a sound from its tick, the delay must cover a tick and a frame, because a
    /// tick runs only after its time has passed. A hit-stop also holds the next tick back, so that
    /// tick's sounds would be late. In a game with hit-stop, use [the recipe for sound
    /// effects](crate::manual::audio#sound-effects-at-their-exact-moments).
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let ms = Duration::from_millis;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.begin_frame_at(ms(1_000));
    /// stepper.begin_frame_at(ms(1_010));
    /// stepper.set_time_scale(0.5)?;
    /// stepper.begin_frame_at(ms(1_030));
    ///
    /// assert_eq!(stepper.real_time_at(ms(4)), Some(ms(1_004))); // at full speed
    /// assert_eq!(stepper.real_time_at(ms(14)), Some(ms(1_018))); // in slow motion
    /// assert_eq!(stepper.real_time_at(ms(50)), Some(ms(1_090))); // still to come
    /// stepper.pause();
    /// assert_eq!(stepper.real_time_at(ms(50)), None);
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// - A past moment allows for smoothing, and for the changes of scale, pauses, freezes and
    ///   dropped time since then. If game time stood still at that very moment and has moved on,
    ///   the answer is when it moved on. So a shot that was triggered in a pause is heard after it.
    /// - A future moment is a forecast from the time scale and the freezes that are set. It is
    ///   `None` while game time stands still: in a pause or a freeze, at a hold, or at scale 0.
    #[must_use]
    pub fn real_time_at(&self, game_time: Duration) -> Option<Duration> {
        let Stages { scale, stops, accumulator, timeline, .. } = &self.stages;
        let present = self.present_line();
        if game_time <= self.game_time() {
            return Some(timeline.real_time_at(femtos(game_time), present));
        }
        if self.is_stopped() || scale.millionths() == 0 {
            return None;
        }
        // A freeze is set on a moment of the picture, which is a fixed tick behind game time.
        let tick = accumulator.units().duration(accumulator.fixed_tick().unwrap_or(0));
        let frozen = (game_time.checked_sub(tick))
            .map_or(Duration::ZERO, |drawn| stops.freezes.time_left_until(drawn.as_nanos()));
        let ahead = Line { millionths: scale.millionths(), ..present };
        Some(ahead.real_at(femtos(game_time)).saturating_add(frozen))
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            real: self.smoothed_timestamp(),
            game: self.game_time(),
            millionths: self.stages.running_millionths,
            standstills: self.stages.standstills,
        }
    }

    /// The real moment that corresponds to the present game time.
    pub(super) fn smoothed_timestamp(&self) -> Duration {
        self.smoothed(self.frame_timer.timestamp())
    }

    /// A real moment, less the time that smoothing has held back.
    pub(super) fn smoothed(&self, moment: Duration) -> Duration {
        offset(moment, self.smoothing.debt_nanos().saturating_neg()).0
    }

    pub(super) fn present_line(&self) -> Line {
        self.stages.line_at(self.smoothed_timestamp())
    }

    fn is_stopped(&self) -> bool {
        self.is_paused() || self.stages.stops.is_standing(&self.stages.accumulator)
    }
}
