//! Where moments of real time, such as the timestamps of input, lie in game time.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;
use super::timeline::{Line, Timeline};
use crate::time::exact::{duration, femtos, offset};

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
        if self.is_paused() || self.stages.stops.is_standing(&self.stages.accumulator) {
            return self.game_time();
        }
        Line { game_femtos: femtos(self.game_time()), ..self.present_line() }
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
    pub(crate) fn timeline(&self) -> Timeline {
        Timeline {
            present: self.present_line(),
            before_break: self.line_before_break(self.stages.accumulator.last_start_nanos()),
            is_paused: self.is_paused(),
        }
    }

    /// It starts from the exact game time, so an event is on the same nanosecond at any frame rate.
    pub(super) fn present_line(&self) -> Line {
        let accumulator = &self.stages.accumulator;
        let units_since_zero = accumulator.gap_to(0).min(0).unsigned_abs();
        Line {
            began: self.frame_timer.timestamp(),
            game_femtos: units_since_zero / u128::from(accumulator.units().per_femto),
            millionths: accumulator.speed().millionths,
        }
    }

    /// Notes that game time has left `line`, unless an earlier break still has ticks to come.
    pub(super) fn note_break(&mut self, line: Line) {
        let earlier = self.line_before_break(self.stages.accumulator.simulated_nanos());
        self.before_break = earlier.or(Some(line));
    }

    /// The line that game time has left, if it did so between the game time `nanos` and now.
    fn line_before_break(&self, nanos: u128) -> Option<Line> {
        self.before_break
            .filter(|line| line.end().as_nanos() > nanos && line.end() <= self.game_time())
    }
}
