//! The stops, which are the places where game time stands still. A hold stops game time before a
//! tick, and a freeze stops the picture at a moment.
//!
//! A frame's time is first added to the accumulator. A stop then takes back the part that went past
//! it. That part is said to be *spent* at the stop. The docs of the `stepper` module define the
//! other terms.

mod freezes;

use core::time::Duration;

pub(crate) use freezes::{Freeze, Freezes};

use crate::ticks::Accumulator;
use crate::time::exact::{excess, femtos, signed};

/// A hold stops time one part in this many short of the held tick, which is a microsecond at 60 Hz.
/// Otherwise the first frame after the hold could be rounded up to two ticks.
const HOLD_SHORT_BY: u128 = 16_384;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stops {
    pub(crate) hold: Option<u64>,
    pub(crate) freezes: Freezes,
    /// The real femtoseconds of this frame that were spent at the hold or at scale 0. If one of the
    /// frame's ticks then sets a freeze, game time would have reached that freeze first, so this
    /// time counts towards the freeze.
    pub(crate) held_femtos: u128,
}

/// How much is owed at three points near a held tick.
struct HoldBounds {
    /// Where time stops.
    stop: i128,
    /// Where the held tick would be due. That is just short of `whole`, to allow for rounding.
    due: i128,
    /// Where all of the held tick would be owed.
    whole: i128,
}

/// Asking whether time is stopped.
impl Stops {
    pub(crate) fn is_empty(&self) -> bool {
        self.hold.is_none() && self.freezes.as_slice().is_empty()
    }

    pub(crate) fn is_next_tick_held(&self, accumulator: &Accumulator) -> bool {
        self.hold.is_some_and(|hold| accumulator.ticks() >= hold)
    }

    /// The real time that must be spent in freezes before the next tick.
    pub(crate) fn frozen_before_next_tick(&self, accumulator: &Accumulator) -> Duration {
        self.freezes.time_left_until(accumulator.simulated_nanos())
    }

    pub(crate) fn withhold_next_tick(&self, accumulator: &Accumulator) -> bool {
        self.is_next_tick_held(accumulator) || !self.frozen_before_next_tick(accumulator).is_zero()
    }

    /// For each freeze before the next tick, how much more must be owed to reach it.
    pub(crate) fn distances_to_freezes(
        &self,
        accumulator: &Accumulator,
    ) -> impl Iterator<Item = u128> {
        self.freezes.unfinished_until(accumulator.simulated_nanos()).map(|freeze| {
            // What is owed is just below zero after a tick that came early.
            let stop = accumulator.owed_to_draw(freeze.at_nanos);
            if stop > 0 { excess(stop, accumulator.owed()) } else { 0 }
        })
    }

    /// True if time has reached a stop that comes before the next tick.
    pub(crate) fn is_standing(&self, accumulator: &Accumulator) -> bool {
        let is_at_hold = |hold: HoldBounds| accumulator.owed() >= hold.stop;
        (self.is_next_tick_held(accumulator)
            && self.hold_bounds(accumulator).is_some_and(is_at_hold))
            || self.distances_to_freezes(accumulator).next() == Some(0)
    }

    fn hold_bounds(&self, accumulator: &Accumulator) -> Option<HoldBounds> {
        let ticks_before = self.hold?.saturating_sub(accumulator.ticks());
        // A variable tick takes all that is owed, so only a hold on the very next one limits time.
        let tick = accumulator.fixed_tick().or((ticks_before == 0).then_some(0))?;
        let due = accumulator.due_after(ticks_before);
        let whole = signed(tick.saturating_mul(u128::from(ticks_before) + 1));
        Some(HoldBounds { stop: due - 1 - signed(tick / HOLD_SHORT_BY), due, whole })
    }
}

/// Stopping time. `kept` is the time that was owed before the latest time was added. A stop doesn't
/// take that part back.
///
/// `record` is called for each stop at which time is spent, before that time is taken back. It gets
/// two amounts: what is owed at the stop, and what would be owed if no stop or limit took any more
/// time.
impl Stops {
    /// Adds a freeze, and returns how much of the owed time the freeze may not take back.
    ///
    /// While the game is `in_tick`, no frame has drawn any of that tick, so the picture can still
    /// stop anywhere in it.
    pub(crate) fn add_freeze(
        &mut self,
        at: Duration,
        real: Duration,
        in_tick: bool,
        accumulator: &mut Accumulator,
    ) -> i128 {
        let (mut at, speed) = (at.as_nanos(), accumulator.speed());
        let mut kept = 0;
        if !in_tick || at < accumulator.last_start_nanos() {
            at = at.max(accumulator.drawn_nanos());
            kept = signed(speed.tick.unwrap_or(0));
            self.time_from_now();
        }
        // If frames were shorter, the freezes in this tick and later would not have begun yet. So
        // the time that this frame spent on them is owed again. The new freeze may come before
        // them, or be joined to them.
        let unspent = self.freezes.restart_after(accumulator.last_start_nanos());
        accumulator.add(speed.game_time_of_femtos(unspent));
        self.freezes.insert_joining(Freeze::new(at, femtos(real)), |nanos| {
            let passes = nanos == 0 || speed.millionths > 0;
            passes.then(|| speed.real_femtos(accumulator.units().of_nanos(nanos)))
        });
        self.stand_for(0, accumulator);
        accumulator.owed().min(kept)
    }

    /// Forgets the time that has been spent at the stops, so that it can't count for a new freeze.
    pub(crate) fn time_from_now(&mut self) {
        self.freezes.time_from_now();
        self.held_femtos = 0;
    }

    /// Adds `femtos` of real time in which no game time passed. Then spends all such time in this
    /// frame on the freezes that have been reached.
    pub(crate) fn stand_for(&mut self, femtos: u128, accumulator: &Accumulator) {
        let mut left = self.held_femtos.saturating_add(femtos);
        while let Some(freeze) = self.reached_freeze(accumulator).filter(|_| left > 0) {
            left -= freeze.spend_real_time(left);
        }
        self.held_femtos = left;
    }

    /// Spends time on each freeze that has been reached: first the time that the limits `refused`,
    /// then what is owed past the freeze. Returns what is left of `refused`.
    pub(crate) fn stop_at_freezes(
        &mut self,
        kept: i128,
        mut refused: u128,
        accumulator: &mut Accumulator,
        mut record: impl FnMut(&Accumulator, i128, i128),
    ) -> u128 {
        let speed = accumulator.speed();
        while let Some(freeze) = self.reached_freeze(accumulator) {
            let stop = accumulator.owed_to_draw(freeze.at_nanos).max(kept);
            // The two are spent as one sum, so that they are rounded once.
            let spent =
                freeze.spend(refused.saturating_add(excess(accumulator.owed(), stop)), speed);
            if spent > 0 {
                let owed = accumulator.owed();
                record(accumulator, stop.min(owed), owed.saturating_add_unsigned(refused));
            }
            accumulator.take_back(spent.saturating_sub(refused));
            refused = refused.saturating_sub(spent);
            if freeze.left() > 0 {
                break;
            }
        }
        refused
    }

    /// Takes back what is owed past the hold. If time has stopped there, the time that the limits
    /// `refused` was spent there too. Returns what is left of `refused`.
    pub(crate) fn stop_at_hold(
        &mut self,
        kept: i128,
        refused: u128,
        accumulator: &mut Accumulator,
        mut record: impl FnMut(&Accumulator, i128, i128),
    ) -> u128 {
        let past = match self.hold_bounds(accumulator) {
            Some(hold) if accumulator.owed() >= hold.due => {
                // A backlog isn't kept, because moving the hold would then bring a burst of ticks.
                let stop = if kept < hold.whole { hold.stop.max(kept) } else { hold.stop };
                excess(accumulator.owed(), stop)
            }
            _ if self.is_next_tick_held(accumulator) => 0,
            _ => return refused,
        };
        if past > 0 || refused > 0 {
            let owed = accumulator.owed();
            // The frame counts as having waited first and played last. Otherwise a game that ends
            // every frame at a hold would get its input a tick later.
            let stop = owed.saturating_sub_unsigned(past).min(kept);
            record(accumulator, stop, owed.saturating_add_unsigned(refused));
        }
        accumulator.take_back(past);
        let held = accumulator.speed().real_femtos(past.saturating_add(refused));
        self.held_femtos = self.held_femtos.saturating_add(held);
        0
    }

    /// The first unfinished freeze, if what is owed reaches it and no hold comes first.
    fn reached_freeze(&mut self, accumulator: &Accumulator) -> Option<&mut Freeze> {
        let hold = self.hold_bounds(accumulator);
        let first = self.freezes.unfinished().next()?;
        let stop = accumulator.owed_to_draw(first.at_nanos);
        // A freeze that starts at once is rounded to the nearest nanosecond, which can be just
        // ahead of the owed time. So a freeze is also reached when the picture is on it. Time 0 is
        // left out, because the picture is at 0 before the first tick is due.
        let is_drawn = first.at_nanos > 0 && first.at_nanos == accumulator.drawn_nanos();
        let is_reached = is_drawn || stop <= accumulator.owed().max(0);
        (is_reached && hold.is_none_or(|hold| stop < hold.due)).then_some(first)
    }
}
