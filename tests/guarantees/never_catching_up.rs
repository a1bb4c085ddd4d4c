//! With a `max_lag` of zero, a frame runs at most one tick, and no tick follows another within half
//! of its length, unless a resync or a restore comes between.
//! The other properties try this setting too.

use std::time::Duration;

use super::check::{Verdict, check, check_those, give_up};
use super::game::{Outcome, Phase, period, play};
use super::program::{Call, Program};
use crate::common::{hz, ns};

fn never_catching_up(program: &mut Program) {
    program.settings.rate.get_or_insert(hz(20));
    program.fix_max_lag(Some(Duration::ZERO));
}

fn has_one_tick_at_most(program: &Program) -> Verdict {
    let mut has_ticked = false;
    for event in play(program) {
        match event.outcome {
            _ if matches!(event.call, Call::Resync | Call::Restore) => has_ticked = false,
            Outcome::Began(_) => has_ticked = false,
            Outcome::Ticked(tick) if !event.after.is_paused() => {
                ensure!(!has_ticked, "{tick:?} is the frame's second");
                has_ticked = true;
            }
            _ => {}
        }
    }
    Ok(())
}

fn keeps_ticks_apart(program: &Program) -> Verdict {
    // When the last tick ran, and the highest scale of any frame since.
    let (mut last_tick, mut highest, mut scale) = (None, 0.0_f64, 1.0);
    for event in play(program) {
        let stepper = &event.after;
        match event.outcome {
            _ if matches!(event.call, Call::Resync | Call::Restore) => last_tick = None,
            Outcome::Began(_) => {
                scale = stepper.time_scale();
                highest = highest.max(scale);
            }
            Outcome::Ticked(tick) if !stepper.is_paused() => {
                if let Some(last_tick) = last_tick.replace(event.now) {
                    let gap = (event.now - last_tick).mul_f64(highest);
                    ensure!(
                        gap + event.tolerance() >= period(stepper) / 2,
                        "{tick:?} came after {gap:?}"
                    );
                }
                highest = scale;
            }
            _ => {}
        }
    }
    Ok(())
}

fn keeps_its_rate(program: &Program) -> Verdict {
    let mut has_ticked = true;
    for event in play(program) {
        if !has_ticked && matches!(event.call, Call::Begin(_)) {
            return give_up(); // Only a shortened program leaves its ticks untaken.
        }
        has_ticked = event.phase == Phase::AfterTicks;
        ensure!(event.after.dropped().is_zero(), "{:?} was dropped", event.after.dropped());
    }
    Ok(())
}

#[test]
fn a_frame_runs_at_most_one_tick() {
    check(never_catching_up, has_one_tick_at_most);
}

#[test]
fn no_tick_follows_another_within_half_of_its_length() {
    let has_two_ticks = |program: &Program| {
        play(program).iter().filter(|event| matches!(event.outcome, Outcome::Ticked(_))).count() > 1
    };
    check_those(has_two_ticks, never_catching_up, keeps_ticks_apart);
}

/// `delta` gives each frame's length, from a random one and a tick's.
fn with_frames(program: &mut Program, delta: fn(Duration, Duration) -> Duration) {
    never_catching_up(program);
    program.never_smooth();
    program.never_break();
    program.keep(|call| call.is_stop() || matches!(call, Call::BeginBy(_)));
    let tick = program.settings.rate.unwrap().period() - ns(1);
    for call in &mut program.calls {
        if let Call::Begin(length) = call {
            *length = delta(*length, tick);
        }
    }
}

#[test]
fn nothing_is_dropped_while_steady_frames_come_as_often_as_ticks() {
    check(|program| with_frames(program, |_, tick| tick), keeps_its_rate);
    check(|program| with_frames(program, |_, tick| tick * 5 / 7), keeps_its_rate);
}

#[test]
fn nothing_is_dropped_while_uneven_frames_come_twice_as_often_as_ticks() {
    check(|program| with_frames(program, |any, tick| any.min(tick / 2)), keeps_its_rate);
}
