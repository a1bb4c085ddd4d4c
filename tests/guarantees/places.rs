//! Ticks meet end to end, each on the nanosecond nearest its exact place, and a fixed tick is the
//! same whatever the game has called.

use super::check::{Verdict, check};
use super::game::{Outcome, play};
use super::program::Program;

fn ticks_meet_end_to_end(program: &Program) -> Verdict {
    // Nanoseconds as an `f64` are good to far less than the 0.01 that is allowed for them.
    let (mut exact_end, mut allowed) = (0.0, 0.51);
    for event in play(program) {
        let before = (event.before.ticks(), event.before.simulated());
        let after = (event.after.ticks(), event.after.simulated());
        if let Outcome::Ticked(tick) = event.outcome {
            ensure!(
                (tick.number(), tick.start()) == before,
                "{tick:?} doesn't start at {before:?}"
            );
            ensure!((tick.number() + 1, tick.end()) == after, "{tick:?} doesn't end at {after:?}");
            exact_end += tick.dt() * 1e9;
            let error = (tick.end().as_nanos() as f64 - exact_end).abs();
            ensure!(error <= allowed, "{tick:?} should end at {exact_end} ns");
        } else if event.is_jump() {
            // The new place can be read only after it is rounded, which adds half a nanosecond.
            (exact_end, allowed) = (after.1.as_nanos() as f64, 1.01);
        } else {
            ensure!(
                before == after,
                "{:?} moved the next tick from {before:?} to {after:?}",
                event.call
            );
        }
    }
    Ok(())
}

fn fixed_ticks_are_as_foretold(program: &Program) -> Verdict {
    for event in play(program) {
        let stepper = &event.before;
        let Some(rate) = stepper.rate() else { continue };
        let next = stepper.tick_at(stepper.ticks()).unwrap();
        if let Some(partial) = stepper.partial_tick() {
            let is_part = (partial.number(), partial.start()) == (next.number(), next.start());
            ensure!(is_part && partial.end() <= next.end(), "{partial:?} is no part of {next:?}");
        }
        if let Outcome::Ticked(tick) = event.outcome {
            let (ticks, seconds) = rate.as_ratio();
            ensure!(tick.dt() == seconds as f64 / ticks as f64, "{tick:?} is not at {rate:?}");
            let previewed = stepper.preview(rate.period()).next_tick();
            for foretold in [Some(next), previewed] {
                let is_same = foretold.is_some_and(|it| it == tick && it.end() == tick.end());
                ensure!(is_same, "{tick:?} was foretold as {foretold:?}");
            }
        }
    }
    Ok(())
}

#[test]
fn ticks_meet_end_to_end_on_the_nearest_nanosecond() {
    check(|_| (), ticks_meet_end_to_end);
}

#[test]
fn a_fixed_tick_is_the_same_in_play_in_a_preview_and_in_part() {
    check(|_| (), fixed_ticks_are_as_foretold);
}
