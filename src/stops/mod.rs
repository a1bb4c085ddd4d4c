//! Places where game time stops: a hold at a tick, and freezes of the picture.
//!
//! A stop lets time into the accumulator as far as its place, and takes back what goes beyond.

mod freezes;

use core::time::Duration;

pub(crate) use freezes::{Freeze, Freezes};

use crate::ticks::Accumulator;
use crate::time::exact::{femtos, signed};

/// A hold stops this part of a tick short of the held one, which is a microsecond at 60 Hz. Then
/// the rounding of the first frame after it can't bring two ticks.
const HOLD_SHORT_BY: u128 = 16_384;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stops {
    pub(crate) hold: Option<u64>,
    pub(crate) freezes: Freezes,
}

/// What the stops hold back.
impl Stops {
    pub(crate) fn is_empty(&self) -> bool {
        self.hold.is_none() && self.freezes.as_slice().is_empty()
    }

    pub(crate) fn is_held(&self, accumulator: &Accumulator) -> bool {
        self.hold.is_some_and(|hold| accumulator.ticks() >= hold)
    }

    /// The real femtoseconds that the picture has yet to stand before the next tick.
    pub(crate) fn frozen_femtos(&self, accumulator: &Accumulator) -> u128 {
        let next_start = accumulator.simulated_nanos();
        let before_it =
            self.freezes.as_slice().iter().filter(|freeze| freeze.at_nanos <= next_start);
        before_it.map(Freeze::left).fold(0, u128::saturating_add)
    }

    pub(crate) fn withhold_next_tick(&self, accumulator: &Accumulator) -> bool {
        self.is_held(accumulator) || self.frozen_femtos(accumulator) > 0
    }

    /// Whether the tick that is due may be handed out.
    pub(crate) fn let_tick_pass(&mut self, accumulator: &Accumulator) -> bool {
        self.freezes.forget_finished(accumulator.simulated_nanos());
        !self.withhold_next_tick(accumulator)
    }

    /// The same stops, with every freeze timed from now.
    pub(crate) fn timed_from_now(&self) -> Self {
        let mut stops = self.clone();
        stops.freezes.forget_served();
        stops
    }
}

/// Stopping time.
impl Stops {
    /// Adds a freeze. While the game is `in_tick`, no frame has shown any of the last tick, so the
    /// picture can still stop anywhere in it.
    pub(crate) fn freeze(
        &mut self,
        at: Duration,
        real: Duration,
        in_tick: bool,
        accumulator: &mut Accumulator,
    ) {
        let (mut at, speed) = (at.as_nanos(), accumulator.speed());
        let mut shown = 0;
        if !in_tick || at < accumulator.last_start_nanos() {
            at = at.max(accumulator.drawn_nanos());
            shown = speed.tick.unwrap_or(0);
            self.freezes.forget_served();
        }
        self.freezes.insert_joining(Freeze::new(at, femtos(real)), |nanos| {
            let passes = nanos == 0 || speed.millionths > 0;
            passes.then(|| speed.real_femtos(accumulator.units().of_nanos(nanos)))
        });
        self.take_back(accumulator.balance().min(signed(shown)), 0, accumulator);
    }

    /// Stands through a frame of `real` time that began with `floor` owed. See `take_back`.
    pub(crate) fn stand(
        &mut self,
        real: Duration,
        floor: i128,
        refused: u128,
        accumulator: &mut Accumulator,
    ) -> u128 {
        // No game time comes at scale 0, but a freeze is timed in real time.
        if accumulator.speed().millionths == 0 {
            self.reached_freeze(accumulator)
                .into_iter()
                .for_each(|freeze| freeze.serve_real_time(femtos(real)));
        }
        self.take_back(floor, refused, accumulator)
    }

    /// Takes back what is owed beyond a stop, though no freeze takes the balance under `floor`.
    /// Returns how much of the time that the limits `refused` was not spent at a stop.
    pub(crate) fn take_back(
        &mut self,
        floor: i128,
        mut refused: u128,
        accumulator: &mut Accumulator,
    ) -> u128 {
        let speed = accumulator.speed();
        while let Some(freeze) = self.reached_freeze(accumulator) {
            let place = accumulator.balance_to_draw(freeze.at_nanos).max(floor);
            refused -= freeze.serve(refused, speed);
            let beyond = accumulator.balance().saturating_sub(place).max(0).unsigned_abs();
            accumulator.take_back(freeze.serve(beyond, speed));
            if freeze.left() > 0 {
                break;
            }
        }
        if let Some(hold) =
            self.hold_place(accumulator).filter(|hold| accumulator.balance() >= hold.due)
        {
            // What was owed before stays, unless it was a backlog.
            let kept = if floor < hold.whole { hold.short.max(floor) } else { hold.short };
            accumulator.take_back(accumulator.balance().max(kept).abs_diff(kept));
            return 0;
        }
        if self.is_held(accumulator) { 0 } else { refused }
    }

    /// The first unfinished freeze, if what is owed reaches it and no hold comes first.
    fn reached_freeze(&mut self, accumulator: &Accumulator) -> Option<&mut Freeze> {
        let before_hold = self.hold_place(accumulator).map_or(i128::MAX, |hold| hold.due - 1);
        let reach = accumulator.balance().max(0).min(before_hold);
        let first = self.freezes.unfinished().next()?;
        (accumulator.balance_to_draw(first.at_nanos) <= reach).then_some(first)
    }

    fn hold_place(&self, accumulator: &Accumulator) -> Option<HoldPlace> {
        let ticks_before = self.hold?.saturating_sub(accumulator.ticks());
        // A variable tick takes all that is owed, however much that is.
        let tick = accumulator.fixed_tick().or((ticks_before == 0).then_some(0))?;
        let due = accumulator.due_after(ticks_before);
        let whole = signed(tick.saturating_mul(u128::from(ticks_before) + 1));
        Some(HoldPlace { short: due - 1 - signed(tick / HOLD_SHORT_BY), due, whole })
    }
}

/// The balances at which time stops for a hold, the held tick is due, and all of it is owed.
struct HoldPlace {
    short: i128,
    due: i128,
    whole: i128,
}
