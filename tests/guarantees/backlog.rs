//! Each frame cuts what is owed to `max_lag`, at the time scale or at 1, whichever is more.

use super::check::{Verdict, check};
use super::game::{Outcome, period, play};
use super::program::Program;
use crate::common::ms;

fn every_frame_keeps_to_max_lag(program: &Program) -> Verdict {
    for event in play(program).iter().filter(|event| !event.after.is_paused()) {
        let (before, stepper) = (event.before.owed(), &event.after);
        let Outcome::Began(_) = event.outcome else { continue };
        let Some(max_lag) = event.settings.max_lag else {
            ensure!(stepper.owed() >= before, "{before:?} was cut, with no max_lag");
            continue;
        };
        // Restoring a variable game can leave a limit of zero with no tick. The default then applies.
        let max_lag = if max_lag.is_zero() && stepper.rate().is_none() { ms(250) } else { max_lag };
        let least_ticks = if max_lag.is_zero() { 1 } else { 2 };
        let limit =
            max_lag.mul_f64(stepper.time_scale().max(1.0)).max(least_ticks * period(stepper));
        // The limit is rounded up to whole ticks, and the fraction of a tick is kept as well.
        let (owed, most) = (stepper.owed(), limit + 2 * period(stepper));
        ensure!(owed <= most, "{owed:?} is owed, which is over {most:?}");
        // Only whole ticks are cut, and never the last one.
        let least =
            if before <= limit { before } else { (limit - period(stepper)).max(period(stepper)) };
        ensure!(owed + event.tolerance() >= least, "{before:?} was cut to {owed:?}");
    }
    Ok(())
}

#[test]
fn a_frame_cuts_what_is_owed_to_max_lag_and_no_further() {
    let without_stops = |program: &mut Program| program.keep(|call| !call.is_stop());
    check(without_stops, every_frame_keeps_to_max_lag);
}
