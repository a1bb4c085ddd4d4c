//! A freeze lasts exactly its length at any frame rate, whatever other stops are set.

use std::time::Duration;

use super::check::check;
use super::game::Subject;
use super::program::{Call, Program};
use super::stops_model::agrees_with_the_model;
use crate::common::{fixed, hz, ms, us};

fn with_stops(program: &mut Program, is_wanted: impl Fn(Call) -> bool) {
    program.settings.remove_limits();
    program.settings.smoothing = false;
    program.settings.rate.get_or_insert(hz(100));
    program.never_break();
    program.keep(is_wanted);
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

/// Plays `millis` at 100 Hz in frames of `delta`. Tick 0 freezes on `hit` for 40 ms.
fn play_a_hit(hit: Duration, millis: u64, delta: u64, set_up: fn(&mut Subject)) -> Subject {
    let mut stepper = fixed(100).build().unwrap();
    set_up(&mut stepper);
    for _ in 0..millis / delta {
        stepper.begin_frame_with(ms(delta));
        while let Some(tick) = stepper.next_tick() {
            if tick.number() == 0 {
                stepper.freeze(hit, ms(40));
            }
        }
    }
    stepper
}

#[test]
fn a_freeze_before_a_hold_is_as_long_at_any_frame_rate() {
    // The picture is a tick behind, so it gets to the first hit after 14 ms. The hold stops it just
    // short of the second.
    for (hit, expected) in [(ms(4), ms(32)), (ms(10), ms(40))] {
        for delta in [1, 2, 11, 22] {
            let left = play_a_hit(hit, 22, delta, |stepper| stepper.hold_at(1)).frozen_for();
            assert!(left.abs_diff(expected) < us(10), "{left:?} left of {hit:?}, at {delta} ms");
        }
    }
}

#[test]
fn a_freeze_further_on_keeps_its_turn_at_any_frame_rate() {
    for delta in [1, 20, 50, 100] {
        let stepper = play_a_hit(ms(4), 100, delta, |stepper| stepper.freeze(ms(60), ms(20)));
        assert_eq!((stepper.drawn_time(), stepper.frozen_for()), (ms(50), ms(20)), "at {delta} ms");
    }
}
