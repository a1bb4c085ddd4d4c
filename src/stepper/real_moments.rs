//! Where moments of real time, such as the timestamps of input, lie in game time.

use core::time::Duration;

use super::Stepper;
use super::changes::Phase;
use super::stages::Stages;
use crate::time::exact::{duration, offset};

/// # Real moments
impl<C> Stepper<C> {
    /// The real moment at which the last tick ends. Input from before that moment belongs to that
    /// tick, so give it to [`EventQueue::pop_until`](crate::EventQueue::pop_until).
    ///
    /// It is on the same timeline as the frames: the clock's readings, your timestamps, or the sum
    /// of your deltas. While game time stands still, it is the beginning of the frame. It never
    /// goes back, unless that timeline does.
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
        moment.max(self.frame_timer.ticked_until())
    }
}
