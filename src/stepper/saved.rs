//! The part of a stepper's state that belongs in a save file.

use super::Stepper;
use super::changes::Phase;
use crate::flow::{Steering, TimeScale};
use crate::stops::Stops;
use crate::ticks::Ledger;

/// The state of game time, for a save file. It holds a [`Stepper`]'s rate, tick number, totals,
/// owed time, time scale, pause, freezes and hold. The clock and the builder's other settings are
/// not in it.
///
/// With the `serde` feature it can be stored, and every later release will open it. Reading checks
/// every value. Damaged or newer data gives an error that names the cause.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{Rate, Stepper};
///
/// let mut playing = Stepper::fixed(Rate::HZ_60);
/// playing.begin_frame_with(Duration::from_millis(125));
/// while playing.next_tick().is_some() {}
/// let saved = playing.save();
///
/// let mut loaded = Stepper::fixed(Rate::HZ_60);
/// loaded.restore(&saved);
/// assert_eq!((loaded.ticks(), loaded.alpha()), (7, 0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub(crate) ledger: Ledger,
    pub(crate) scale: TimeScale,
    pub(crate) stops: Stops,
}

/// # Saving
impl<C> Stepper<C> {
    /// The state of game time, for a save file or a checkpoint.
    #[must_use]
    pub fn save(&self) -> Saved {
        let mut stops = self.stages.stops.clone();
        stops.time_from_now();
        Saved { ledger: self.stages.accumulator.ledger(), scale: self.stages.scale.clone(), stops }
    }

    /// Continues from the state in `saved`. The next frame counts for no time, as after
    /// [`resync`](Self::resync). Like any frame, it reduces the owed time to this stepper's
    /// [`max_lag`](crate::Builder::max_lag). If you take ticks before that frame, you get only as
    /// many as fit in `max_lag`, and the others stay owed.
    ///
    /// The stepper takes the saved rate, and becomes variable if the saved game was. A variable
    /// stepper can't have a `max_lag` of zero, so it then uses the default limit instead.
    ///
    /// A save doesn't hold your input queues or latches. [Input after
    /// loading](crate::manual::game_time#input-after-loading) shows what to do with them.
    pub fn restore(&mut self, saved: &Saved) {
        self.prepare_for_change();
        let stages = &mut self.stages;
        stages.accumulator.restore(saved.ledger, saved.scale.millionths());
        (stages.scale, stages.stops) = (saved.scale.clone(), saved.stops.clone());
        stages.timeline.clear();
        // A file can say that any amount is owed, and a game may take ticks before its next frame.
        self.quota.allow_at_most(stages.most_ticks());
        self.phase =
            if stages.accumulator.is_tick_due() { Phase::BeforeTicks } else { Phase::AfterTicks };
        self.steering = Steering::default();
        self.resync();
    }
}
