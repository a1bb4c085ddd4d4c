//! A pause gives only the single ticks that were asked for, within each frame's limits, and the
//! picture shows the end of each.

use std::time::Duration;

use super::check::{Verdict, check_those};
use super::game::{Event, Outcome, period, play};
use super::program::{Call, Program};
use super::tolerance::TOLERANCE;
use crate::common::{FRAME, ms};

/// Makes the game ask for several at once, so that the limits matter.
fn stepping(program: &mut Program) {
    let repeats = |call| if call == Call::TickOnce { 7 } else { 1 };
    program.calls = program.calls.iter().flat_map(|&call| vec![call; repeats(call)]).collect();
}

fn steps_a_pause(program: &Program) -> bool {
    play(program).iter().any(|event| event.call == Call::TickOnce && event.after.is_paused())
}

/// Whether the frame may run another single tick, after it has taken these.
fn has_room(event: &Event, taken: u32, scale: f64) -> bool {
    let (settings, tick) = (event.settings, event.before.rate().map_or(FRAME, |it| it.period()));
    let fits = |lag: Duration| match lag {
        Duration::ZERO => taken == 0,
        _ => taken < 2 || taken * (tick - TOLERANCE) < lag.mul_f64(scale.max(1.0)),
    };
    settings.cap.is_none_or(|cap| taken < cap)
        && settings.budget.is_none_or(|budget| taken * ms(1) < budget)
        && settings.max_lag.is_none_or(fits)
}

fn gives_each_one_asked_for(program: &Program) -> Verdict {
    let (mut waiting, mut taken, mut scale) = (0, 0, 1.0);
    for event in play(program) {
        let stepper = &event.after;
        match (event.call, event.outcome) {
            (Call::Begin(_), _) => (taken, scale) = (0, stepper.time_scale()),
            (Call::Resume, _) => waiting = 0,
            // A paused game may begin no frames, so asking renews the limits as a frame does.
            (Call::TickOnce, _) if stepper.is_paused() => (waiting, taken) = (waiting + 1, 0),
            (_, Outcome::Ticked(tick)) => {
                if stepper.is_paused() {
                    ensure!(waiting > 0, "{tick:?} was not asked for");
                    ensure!(has_room(&event, taken, scale), "{tick:?} ran after {taken} others");
                    waiting -= 1;
                }
                taken += 1;
            }
            (Call::NextTick, _) if waiting > 0 && taken == 0 => {
                let is_held = event.hold.is_some_and(|hold| hold <= stepper.ticks());
                ensure!(is_held, "{waiting} single ticks were kept back");
            }
            _ => {}
        }
    }
    Ok(())
}

fn shows_each_ones_end(program: &Program) -> Verdict {
    let mut end = None;
    for event in play(program) {
        let stepper = &event.after;
        match event.outcome {
            _ if !stepper.is_paused() || event.is_jump() => end = None,
            _ if matches!(event.call, Call::SetOwed(_)) => end = None,
            Outcome::Ticked(tick) => {
                let (length, expected) = (tick.end() - tick.start(), period(stepper));
                let expected = if expected.is_zero() { FRAME } else { expected };
                ensure!(event.is_near(length, expected), "{tick:?} is {length:?} long");
                end = Some(tick.end());
            }
            _ => {}
        }
        let drawn = stepper.drawn_time();
        ensure!(end.is_none_or(|end| drawn == end), "{drawn:?} is drawn, not {end:?}");
    }
    Ok(())
}

#[test]
fn a_pause_gives_the_single_ticks_asked_for_and_keeps_to_a_frames_limits() {
    let unrestored = |program: &mut Program| {
        stepping(program);
        program.keep(|call| call != Call::Restore);
    };
    check_those(steps_a_pause, unrestored, gives_each_one_asked_for);
}

#[test]
fn the_picture_shows_a_single_ticks_end_for_the_rest_of_the_pause() {
    check_those(steps_a_pause, stepping, shows_each_ones_end);
}
