//! Each frame cuts what is owed to `max_lag`, at the time scale or at 1, whichever is more.

use super::check::{Verdict, check};
use super::game::{Outcome, period, play};
use super::program::{Call, Program};

fn every_frame_keeps_to_max_lag(program: &Program) -> Verdict {
    for event in play(program).iter().filter(|event| !event.after.is_paused()) {
        let (before, stepper) = (event.before.owed(), &event.after);
        let Outcome::Began(_) = event.outcome else { continue };
        let Some(max_lag) = program.settings.max_lag else {
            ensure!(stepper.owed() >= before, "{before:?} was cut, with no max_lag");
            continue;
        };
        let limit = max_lag.mul_f64(stepper.time_scale().max(1.0)).max(2 * period(stepper));
        // The limit is rounded up to whole ticks, and the fraction of a tick is kept as well.
        let (owed, most) = (stepper.owed(), limit + 2 * period(stepper));
        ensure!(owed <= most, "{owed:?} is owed, which is over {most:?}");
        ensure!(owed >= before || before > limit, "{before:?} was cut, though it fits max_lag");
    }
    Ok(())
}

#[test]
fn a_frame_cuts_what_is_owed_to_max_lag_and_no_further() {
    use Call::{Pause, Resume, SetRate, SetScale, TickOnce};
    let without_stops = |program: &mut Program| {
        program.keep(|call| matches!(call, SetScale(_) | Pause | Resume | TickOnce | SetRate(_)));
    };
    check(without_stops, every_frame_keeps_to_max_lag);
}
