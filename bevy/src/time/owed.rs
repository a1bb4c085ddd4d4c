//! Carrying a game's edits of Bevy's overstep, delta and timestep to what the stepper owes.

use std::time::Duration;

use steadystep::{Rate, Stepper};

use super::rate::exact_secs_of;

/// Changes what is owed by as much as one of Bevy's readings has changed from `before` to `after`.
pub(super) fn change_owed(
    stepper: &mut Stepper,
    timestep: Duration,
    before: Duration,
    after: Duration,
) {
    if before == after {
        return;
    }
    let amount = before.abs_diff(after);
    let exact = exact_secs_of(amount, timestep).map(Duration::try_from_secs_f64);
    let amount = exact.and_then(Result::ok).unwrap_or(amount);
    let change = if after > before { Duration::saturating_add } else { Duration::saturating_sub };
    edit_owed(stepper, after > before, |stepper| stepper.set_owed(change(stepper.owed(), amount)));
}

/// The stepper would keep the overstep's fraction of a tick. Bevy promises to keep its length.
pub(super) fn set_rate_and_keep_owed(stepper: &mut Stepper, rate: Rate) {
    edit_owed(stepper, false, |stepper| {
        let owed = stepper.owed();
        stepper.set_rate(rate);
        stepper.set_owed(owed);
    });
}

/// Time that is added by hand steps a paused game in Bevy. A paused stepper runs only single ticks,
/// which `set_owed` can't reach, so those become owed time for the edit and single ticks after it.
fn edit_owed(stepper: &mut Stepper, adds_time: bool, edit: impl FnOnce(&mut Stepper)) {
    let is_stepping = stepper.is_paused() && (adds_time || stepper.until_next_tick().is_some());
    if !is_stepping {
        return edit(stepper);
    }
    stepper.resume();
    edit(stepper);
    stepper.pause();
    let Some((ticks, secs)) = stepper.rate().map(Rate::as_ratio) else { return };
    let (owed, nanos) = (stepper.owed().as_nanos(), u128::from(secs) * 1_000_000_000);
    // A tick is due once less than a nanosecond of it is missing.
    let whole = ((owed + 1).saturating_mul(ticks.into()) - 1) / nanos;
    let rest = owed.saturating_sub(whole * nanos / u128::from(ticks));
    stepper.set_owed(Duration::from_nanos_u128(rest));
    (0..whole.min(u32::MAX.into())).for_each(|_| stepper.tick_once());
}
