//! Where moments of real time, such as the timestamps of input, lie in game time.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;
use crate::time::exact::{MILLION, duration, femtos, nearest_duration, offset};

/// # Real moments
impl<C> Stepper<C> {
    /// The game time of a real moment, such as the timestamp of a tap or of the next refresh.
    ///
    /// `timestamp` is on the same timeline as the frames: the clock's readings, your timestamps,
    /// or the sum of your deltas. The frame's beginning is [`game_time`](Self::game_time), and
    /// other moments lie before or after it at this frame's time scale, though never before zero.
    /// While game time stands still, every moment is `game_time`.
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
        if self.stages.stops.is_standing(&self.stages.accumulator) {
            return self.game_time();
        }
        Timeline { game_femtos: femtos(self.game_time()), ..self.timeline() }
            .game_time_at(timestamp)
    }

    /// The real moment at which the last tick ends. Input from before that moment belongs to that
    /// tick, so give it to [`EventQueue::pop_until`](crate::EventQueue::pop_until).
    ///
    /// It is on the same timeline as the frames, and never goes back unless that timeline does. It
    /// is never after the beginning of the frame. While game time stands still, it is that beginning.
    #[must_use]
    pub fn ticked_until(&self) -> Duration {
        let began = self.frame_timer.timestamp();
        let Stages { scale, stops, accumulator, .. } = &self.stages;
        let is_standing =
            scale.is_paused() || (self.phase != Phase::InTick && stops.is_standing(accumulator));
        let per_real_nano = accumulator.speed().per_real_nano();
        let moment = match accumulator.owed_or_zero().checked_div(per_real_nano) {
            Some(owed_nanos) if !is_standing => {
                let (smoothed, _) = offset(began, self.smoothing.debt_nanos().saturating_neg());
                smoothed.saturating_sub(duration(owed_nanos))
            }
            _ => began,
        };
        moment.max(self.frame_timer.ticked_until()).min(began)
    }

    /// The timeline on which this frame's ticks lie.
    ///
    /// It takes no notice of a freeze or a hold, because the ticks that still run came before it.
    /// It starts from the exact game time, so an event is on the same nanosecond at any frame rate.
    pub(crate) fn timeline(&self) -> Timeline {
        let accumulator = &self.stages.accumulator;
        let units_since_zero = accumulator.gap_to(0).min(0).unsigned_abs();
        Timeline {
            began: self.frame_timer.timestamp(),
            game_femtos: units_since_zero / u128::from(accumulator.units().per_femto),
            millionths: if self.is_paused() { 0 } else { accumulator.speed().millionths },
        }
    }
}

/// How real time lines up with game time in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    /// The frame's beginning, in real time and in game time.
    began: Duration,
    game_femtos: u128,
    /// The time scale, which is also the femtoseconds of game time in a real nanosecond.
    millionths: u64,
}

impl Timeline {
    /// The game time at which a tick should apply an event. A tick that runs while time stands
    /// still takes all the input so far, and has no place for later input.
    pub(crate) fn due_at(self, timestamp: Duration) -> Option<Duration> {
        match self.millionths {
            0 => (timestamp <= self.began).then_some(Duration::ZERO),
            _ => Some(self.game_time_at(timestamp)),
        }
    }

    fn game_time_at(self, timestamp: Duration) -> Duration {
        let apart =
            timestamp.abs_diff(self.began).as_nanos().saturating_mul(self.millionths.into());
        let femtos = if timestamp < self.began {
            self.game_femtos.saturating_sub(apart)
        } else {
            self.game_femtos.saturating_add(apart)
        };
        nearest_duration(femtos, MILLION.into())
    }
}
