//! While no limit or stop applies, the tick count depends only on the total game time.

use super::check::{Verdict, check};
use super::game::{Outcome, Phase, play};
use super::program::{Call, Program};
use crate::common::hz;

/// Game time is counted in millionths of a nanosecond, as a scale is kept to a millionth.
const NANOSECOND: u128 = 1_000_000;
const SECOND: u128 = 1_000_000_000 * NANOSECOND;

fn without_limits_or_stops(program: &mut Program) {
    program.settings.remove_limits();
    program.settings.smoothing = false;
    program.settings.rate.get_or_insert(hz(60));
    program
        .keep(|call| matches!(call, Call::Pause | Call::Resume | Call::SetScale(_) | Call::Resync));
}

fn ticks_match_the_total(program: &Program) -> Verdict {
    let (ticks, seconds) = program.settings.rate.unwrap().as_ratio();
    let ticks_in = |time: u128| (time * u128::from(ticks) / (u128::from(seconds) * SECOND)) as u64;
    let (mut total, mut early) = (0, NANOSECOND);
    for event in play(program) {
        let stepper = &event.after;
        let scale = (stepper.time_scale() * 1e6).round() as u128;
        // A tick is due once under a nanosecond of it is missing: a real one, in fast-forward.
        early = early.max(scale);
        match event.outcome {
            _ if stepper.is_paused() => {}
            Outcome::Began(frame) => total += frame.real_delta().as_nanos() * scale,
            _ if event.call == Call::NextTick && event.phase == Phase::AfterTicks => {
                let expected = ticks_in(total + NANOSECOND - 1)..=ticks_in(total + early - 1);
                let count = stepper.ticks();
                ensure!(expected.contains(&count), "{count} ticks ran, not {expected:?}");
            }
            _ => {}
        }
    }
    Ok(())
}

#[test]
fn the_tick_count_depends_only_on_the_total_game_time() {
    check(without_limits_or_stops, ticks_match_the_total);
}
