//! A model of freezes and a hold in exact time, written from their docs.
//!
//! A freeze lasts the same at any frame rate, so it can't matter how far a frame reaches past it.
//! The model therefore takes nothing back. It spends a frame's time only as far as each tick, and
//! spends the rest once the ticks are over and every stop is known.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included};
use std::time::Duration;

use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};

use super::check::{Verdict, give_up};
use super::game::{Event, Outcome, Phase, play};
use super::program::{Call, Program, Settings};

type Nanos = Ratio<i128>;

fn nanos(time: Duration) -> Nanos {
    Nanos::from(time.as_nanos() as i128)
}

/// A hold stops "just before" a tick is due, so a freeze on the last tick's end waits for the hold.
const JUST_BEFORE: Nanos = Nanos::new_raw(10, 1);

#[derive(Default)]
struct Model {
    period: Nanos,
    tolerance: Nanos,
    /// How many times the tolerance the crate may be out by, after joined freezes and holds.
    roundings: i128,
    /// Whether a freeze came so near to another, or to a hold, that a rounding decided.
    is_undecided: bool,
    game_time: Nanos,
    /// The real time left of each freeze, by the game time at which it stops the game.
    freezes: BTreeMap<Nanos, Nanos>,
    /// The real time of this frame that is still to be spent.
    real: Nanos,
    scale: Nanos,
    /// The game time at which the hold stops this frame.
    held_at: Option<Nanos>,
    has_ticked: bool,
}

impl Model {
    fn new(settings: Settings) -> Self {
        let (ticks, seconds) = settings.rate.unwrap().as_ratio();
        let period = Nanos::new(i128::from(seconds) * 1_000_000_000, ticks.into());
        Self { period, scale: Nanos::from(1), has_ticked: true, roundings: 1, ..Self::default() }
    }

    fn slack(&self) -> Nanos {
        self.tolerance * self.roundings
    }

    /// The game time at which the tick with this number is due.
    fn due(&self, tick: u64) -> Nanos {
        self.period * i128::from(tick + 1)
    }

    /// Spends the frame's time until game time gets to `limit`, or until none is left.
    fn spend(&mut self, limit: Option<Nanos>) {
        loop {
            let unstopped = self.game_time + self.real * self.scale;
            let reach = self.held_at.into_iter().chain(limit).fold(unstopped, Nanos::min);
            let reach = reach.max(self.game_time);
            let freeze = self.freezes.keys().next().copied().filter(|at| *at <= reach + 1);
            let freeze = freeze.filter(|at| self.held_at.is_none_or(|held_at| *at <= held_at));
            let next = freeze.map_or(reach, |at| at.min(reach));
            if !self.scale.is_zero() {
                self.real -= ((next - self.game_time) / self.scale).min(self.real);
            }
            self.game_time = next;
            let Some((at, left)) = freeze.and_then(|at| self.freezes.remove_entry(&at)) else {
                if limit.is_none_or(|limit| next + 1 < limit) {
                    self.real = Nanos::zero();
                }
                return;
            };
            let spent = left.min(self.real);
            self.real -= spent;
            if left > spent {
                self.freezes.insert(at, left - spent);
                return;
            }
        }
    }

    /// Whether a tick is freezing on a moment of its own, or on a later one.
    fn is_hit(&self, at: Duration, event: &Event) -> bool {
        event.phase == Phase::InTick && nanos(at) + self.period + 1 >= self.game_time
    }

    /// Whether the docs say what this call does, so that the model can follow it.
    fn covers(&self, event: &Event) -> bool {
        let reach = self.game_time + self.real * self.scale;
        let is_at_a_stop = self.scale.is_zero()
            || self.freezes.keys().chain(&self.held_at).any(|at| *at <= reach + self.slack());
        match (event.call, event.outcome) {
            // Until the first tick, the picture is on zero for a whole tick of game time.
            (Call::SetScale(0.0), _) if event.after.ticks() == 0 => false,
            // A freeze that is running on a tick's end may go on in a hold there, or wait for it.
            (Call::Hold(Some(..=0)), _)
                if self.game_time + self.tolerance >= self.due(event.after.ticks()) =>
            {
                false
            }
            // The model is of a game that takes its ticks before it pauses or begins a frame.
            _ if self.has_ticked => true,
            (Call::Begin(_) | Call::Pause, _) => false,
            // Only a hit is promised the time that this frame has already spent at another stop.
            (_, Outcome::FrozeAt(at)) => self.is_hit(at, event) || !is_at_a_stop,
            // Before the ticks, a picture that has reached a tick's end may stay there or not.
            (Call::Hold(Some(..=0)), _) if event.phase == Phase::BeforeTicks => false,
            (Call::Hold(_), _) => !is_at_a_stop,
            _ => true,
        }
    }

    fn freeze(&mut self, at: Duration, real: Duration, event: &Event) {
        let is_hit = self.is_hit(at, event);
        // The picture is a tick behind game time.
        let mut at = nanos(at) + self.period;
        if !is_hit {
            // Any other moment that the picture has passed means at once.
            self.spend(Some(self.due(event.after.ticks())));
            at = at.max(self.game_time);
        }
        let left = self.freezes.entry(at).or_default();
        *left = nanos(real).max(*left);

        // A freeze that would have started during an earlier one only makes that one longer.
        let mut merged = BTreeMap::<Nanos, Nanos>::new();
        for (&at, &left) in &self.freezes {
            self.is_undecided |= merged.last_key_value().is_some_and(|(earlier, length)| {
                (at - earlier - length * self.scale).abs() <= self.slack()
            });
            match merged.last_entry() {
                Some(mut earlier) if at - earlier.key() < earlier.get() * self.scale => {
                    let end = (at - earlier.key()) / self.scale + left;
                    earlier.insert(end.max(*earlier.get()));
                    self.roundings = (2 * self.roundings).min(1 << 20);
                }
                _ => _ = merged.insert(at, left),
            }
        }
        // With more than four, the last two become one that is as long as both.
        if merged.len() > 4 {
            let (_, last) = merged.pop_last().unwrap();
            *merged.last_entry().unwrap().get_mut() += last;
        }
        self.freezes = merged;
    }

    fn apply(&mut self, event: &Event) {
        let next_tick = event.after.ticks();
        self.tolerance = nanos(event.tolerance());
        match (event.call, event.outcome) {
            (_, Outcome::Began(frame)) => {
                if !event.after.is_paused() {
                    self.real = nanos(frame.real_delta());
                }
                let millionths = (event.after.time_scale() * 1e6).round() as i128;
                self.scale = Nanos::new(millionths, 1_000_000);
            }
            (_, Outcome::Ticked(tick)) => self.spend(Some(self.due(tick.number()))),
            (Call::Freeze(_, real), Outcome::FrozeAt(at)) if !real.is_zero() => {
                self.freeze(at, real, event)
            }
            _ => {}
        }
        if let Some(hold) = event.hold {
            let held_at = (self.due(hold.max(next_tick)) - JUST_BEFORE).max(self.game_time);
            // A hold that moves on during a frame gives none of that frame's time back.
            self.held_at = Some(self.held_at.map_or(held_at, |earlier| earlier.min(held_at)));
        }
        self.is_undecided |= self.has_freeze_just_before_hold();
        self.has_ticked = event.phase == Phase::AfterTicks;
        if self.has_ticked {
            self.end_frame(event);
        }
    }

    /// Time stops a little before a hold, and a real nanosecond sooner still, because a tick is due
    /// that early. Only some frames reach a freeze in between.
    fn has_freeze_just_before_hold(&self) -> bool {
        let Some(held_at) = self.held_at else { return false };
        let stop = (held_at - self.period / 16_384 - self.scale).max(self.game_time + 1);
        let mut between = self.freezes.keys().filter(|&&at| at <= held_at);
        between.any(|&at| at >= stop.min(held_at - self.scale))
    }

    fn end_frame(&mut self, event: &Event) {
        // At scale 0, a rounding decides for good whether a freeze has been reached.
        let just_ahead = (Excluded(self.game_time), Included(self.game_time + self.slack()));
        self.is_undecided |=
            self.scale.is_zero() && self.freezes.range(just_ahead).next().is_some();
        self.spend(None);
        // Time stops up to 1/16,384 of a tick before a hold, and the model goes on from there.
        let stopped_at = nanos(event.after.game_time());
        let early = self.period / 16_384 + self.slack();
        if self.held_at.is_some_and(|held_at| self.game_time + early >= held_at) {
            self.game_time = stopped_at.clamp(self.game_time - early, self.game_time + JUST_BEFORE);
            self.roundings += 1;
        }
        (self.real, self.held_at) = (Nanos::zero(), None);
    }
}

/// Moves each call whose result the docs leave open to the end of a frame where they don't.
/// With no such frame left, the call is never made.
pub fn defer_open_calls(program: &mut Program) {
    loop {
        let mut model = Model::new(program.settings);
        let is_open = |event: &Event| !model.covers(event) || (model.apply(event), false).1;
        let Some(Event { index, .. }) = play(program).into_iter().find(is_open) else { return };
        let rest = &mut program.calls[index..];
        match rest.iter().position(|&call| call == Call::Drain) {
            Some(drain) => rest[..=drain].rotate_left(1),
            None => _ = program.calls.remove(index),
        }
    }
}

pub fn agrees_with_the_model(program: &Program) -> Verdict {
    let mut model = Model::new(program.settings);
    for event in play(program) {
        let is_covered = model.covers(&event);
        model.apply(&event);
        if !is_covered || model.is_undecided {
            return give_up();
        }
        if model.has_ticked {
            let picture = (model.game_time - model.period).max(Nanos::zero());
            let (slack, frozen) = (model.slack(), model.freezes.values().sum());
            let real_slack = nanos(event.real_tolerance()) * model.roundings;
            for (name, actual, expected, slack) in [
                ("game_time", event.after.game_time(), model.game_time, slack),
                ("drawn_time", event.after.drawn_time(), picture, slack),
                ("frozen_for", event.after.frozen_for(), frozen, real_slack),
            ] {
                let is_same = (nanos(actual) - expected).abs() <= slack;
                let expected = Duration::from_nanos(expected.round().to_u64().unwrap());
                ensure!(is_same, "{name} is {actual:?}, not {expected:?}");
            }
            // Later freezes would stretch any error, so go on from the time that was just checked.
            // Just after an early tick, that time reads as the tick's end.
            if model.freezes.is_empty() && !event.after.owed().is_zero() {
                let checked = nanos(event.after.game_time());
                model.game_time = model.game_time.clamp(checked - 1, checked + 1);
                model.roundings = model.roundings.min(2);
            }
        }
    }
    Ok(())
}
