//! Applies a game's edits of Bevy's overstep, delta and timestep to the stepper's owed time, which
//! is the game time that no tick has simulated yet.

use std::time::Duration;

use steadystep::{Rate, Stepper};

use super::rate::exact_secs_of;

/// Changes the owed time by as much as one of Bevy's values has changed, from `before` to `after`.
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

/// Changes the rate, and keeps the length of the owed time, as Bevy does with its overstep. By
/// itself, the stepper would keep the same fraction of a tick instead.
pub(super) fn set_rate_and_keep_owed(stepper: &mut Stepper, rate: Rate) {
    edit_owed(stepper, false, |stepper| {
        let owed = stepper.owed();
        stepper.set_rate(rate);
        stepper.set_owed(owed);
    });
}

/// Runs `edit`, which changes the owed time, and makes the change work in a pause too.
///
/// In Bevy, adding to the overstep runs fixed updates even in a pause. A paused stepper runs only
/// the ticks that `tick_once` has queued, and `set_owed` doesn't affect those. So this function
/// resumes the stepper for the edit, and then queues each whole tick that is owed.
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
