//! Freezes and a hold together, against a model in exact time that is written from their docs.
//!
//! A freeze lasts the same at any frame rate, so it can't matter when in a frame a stop is set.
//! The model therefore takes nothing back. It plays the whole frame again from its start, with
//! every stop that is known by now.

use std::collections::BTreeMap;
use std::time::Duration;

use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::check::{Verdict, check};
use crate::common::hz;
use crate::game::{Event, Outcome, Phase, play};
use crate::program::{Call, Program};

type Nanos = Ratio<i128>;

fn nanos(time: Duration) -> Nanos {
    Nanos::from(time.as_nanos() as i128)
}

/// A hold stops "just before" a tick, and the docs don't say by how much. The model stops right on
/// the tick, and takes two times this close for the same.
const SLACK: Nanos = Nanos::new_raw(500, 1);

#[derive(Clone, Default)]
struct State {
    game_time: Nanos,
    /// The real time left of each freeze, by the game time at which it stops the game.
    freezes: BTreeMap<Nanos, Nanos>,
}

#[derive(Default)]
struct Model {
    period: Nanos,
    /// The state that the game last drew, and the freezes that have been set since.
    drawn: State,
    /// The real time that has come since then, and its scale.
    real: Nanos,
    scale: Nanos,
    /// The game time at which the hold stops this frame.
    held_at: Option<Nanos>,
}

impl Model {
    fn present(&self) -> State {
        let (mut state, mut real) = (self.drawn.clone(), self.real);
        loop {
            let mut reach = state.game_time + real * self.scale;
            reach = self.held_at.map_or(reach, |held_at| reach.min(held_at)).max(state.game_time);
            let is_reached = |at: &Nanos| *at <= reach + SLACK;
            let Some(mut freeze) = state.freezes.first_entry().filter(|it| is_reached(it.key()))
            else {
                return State { game_time: reach, ..state };
            };
            if *freeze.key() > state.game_time && !self.scale.is_zero() {
                real -= (*freeze.key() - state.game_time) / self.scale;
                state.game_time = *freeze.key();
            }
            if *freeze.get() > real + SLACK {
                *freeze.get_mut() -= real;
                return state;
            }
            real -= freeze.remove();
        }
    }

    fn apply(&mut self, event: &Event) {
        let ticks = event.after.ticks();
        match (event.call, event.outcome) {
            (_, Outcome::Began(frame)) => {
                self.draw();
                self.real =
                    if event.after.is_paused() { Nanos::zero() } else { nanos(frame.real_delta()) };
                self.scale =
                    Nanos::new((event.after.time_scale() * 1e6).round() as i128, 1_000_000);
            }
            (Call::Freeze(_, real), Outcome::FrozeAt(at)) => {
                // The picture is a tick behind game time. It can't go back to before what has been
                // drawn, nor to before the last tick.
                let earliest = self.drawn.game_time.max(self.period * i128::from(ticks));
                let at = (nanos(at) + self.period).max(earliest);
                let same = self.drawn.freezes.keys().find(|other| (*other - at).abs() <= SLACK);
                let left = self.drawn.freezes.entry(same.copied().unwrap_or(at)).or_default();
                *left = nanos(real).max(*left);
            }
            _ => {}
        }
        // A hold that moves on during a frame gives none of that frame's time back.
        let held_at = event.hold.map(|hold| self.period * i128::from(hold.max(ticks) + 1));
        self.held_at = self.held_at.into_iter().chain(held_at).min();
        if event.phase == Phase::AfterTicks {
            self.draw();
        }
    }

    fn draw(&mut self) {
        (self.drawn, self.real, self.held_at) = (self.present(), Nanos::zero(), None);
    }
}

fn with_stops(program: &mut Program, is_wanted: impl Fn(Call) -> bool) {
    program.settings.remove_limits();
    program.settings.smoothing = false;
    program.settings.rate.get_or_insert(hz(100));
    program.never_break();
    program.keep(is_wanted);
}

fn agrees_with_the_model(program: &Program) -> Verdict {
    let (ticks, seconds) = program.settings.rate.unwrap().as_ratio();
    let period = Nanos::new(i128::from(seconds) * 1_000_000_000, ticks.into());
    let mut model = Model { period, ..Model::default() };
    for event in play(program) {
        model.apply(&event);
        if model.drawn.freezes.len() > 4 {
            // Past four, freezes are merged.
            break;
        }
        if event.phase == Phase::AfterTicks {
            let State { game_time, freezes } = &model.drawn;
            for (name, actual, expected) in [
                ("game_time", event.after.game_time(), *game_time),
                ("drawn_time", event.after.drawn_time(), (game_time - period).max(Nanos::zero())),
                ("frozen_for", event.after.frozen_for(), freezes.values().sum()),
            ] {
                let rounded = Duration::from_nanos(expected.round().to_u64().unwrap());
                ensure!(
                    (nanos(actual) - expected).abs() <= SLACK,
                    "{name} is {actual:?}, not {rounded:?}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn freezes_last_exactly_their_length() {
    let is_wanted = |call| matches!(call, Call::Freeze(..));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}

#[test]
fn freezes_last_exactly_their_length_with_a_hold() {
    let is_wanted = |call| matches!(call, Call::Freeze(..) | Call::Hold(_));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}

#[test]
fn stops_keep_their_rules_through_pauses_and_at_any_scale() {
    use Call::{Freeze, Hold, Pause, Resume, SetScale};
    let is_wanted = |call| matches!(call, Freeze(..) | Hold(_) | Pause | Resume | SetScale(_));
    check(|program| with_stops(program, is_wanted), agrees_with_the_model);
}
