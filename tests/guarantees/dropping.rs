//! Which calls may drop time, and that a frame drops exactly what it doesn't add.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Outcome, play};
use super::program::{Call, Program};
use crate::common::accounted;

fn drops_only_where_it_may(program: &Program) -> Verdict {
    // A restore brings the saved game's own total.
    for event in play(program).iter().filter(|event| event.call != Call::Restore) {
        let (settings, has_max_lag) = (event.settings, event.settings.max_lag.is_some());
        let may_drop = match (event.call, event.outcome) {
            (Call::SetRate(_) | Call::SetOwed(_), _) => true,
            (_, Outcome::Began(frame)) => frame.skipped() || has_max_lag,
            (Call::NextTick, Outcome::Nothing) => {
                let has_quota = settings.cap.is_some() || settings.budget.is_some();
                has_max_lag && has_quota && !settings.keep_backlog
            }
            _ => false,
        };
        let (before, after) = (event.before.dropped(), event.after.dropped());
        ensure!(
            after == before || (may_drop && after > before),
            "{:?} took dropped from {before:?} to {after:?}",
            event.call
        );
    }
    Ok(())
}

fn adds_or_drops_all_of_a_frame(program: &Program) -> Verdict {
    for event in play(program) {
        let (before, after) = (&event.before, &event.after);
        let slack = event.tolerance();
        let Outcome::Began(frame) = event.outcome else { continue };
        let real = frame.real_delta().as_secs_f64() + before.held_back() - after.held_back();
        let scale = if after.is_paused() { 0.0 } else { after.time_scale() };
        let offered = Duration::from_secs_f64(real.max(0.0) * scale);
        let expected = accounted(before) + offered;
        ensure!(accounted(after).abs_diff(expected) <= slack, "{frame:?} isn't {offered:?}");

        let (added, dropped) = (frame.game_delta(), after.dropped() - before.dropped());
        let is_reported = added <= offered + slack && offered <= added + dropped + slack;
        ensure!(is_reported, "{frame:?} dropped {dropped:?} of {offered:?}");
    }
    Ok(())
}

#[test]
fn only_the_limits_a_new_rate_and_set_owed_drop_time() {
    check(|_| (), drops_only_where_it_may);
}

#[test]
fn with_no_max_lag_only_skipped_frames_are_dropped() {
    check(|program| program.fix_max_lag(None), drops_only_where_it_may);
}

fn flowing(program: &mut Program) {
    program.keep(|call| !call.is_stop() && !call.is_steering());
}

#[test]
fn a_frames_scaled_time_is_added_or_dropped() {
    check(flowing, adds_or_drops_all_of_a_frame);
}

#[test]
fn so_it_is_for_frames_of_the_usual_length_at_the_highest_scale() {
    let racing = |program: &mut Program| {
        flowing(program);
        program.settings.cap = Some(3);
        program.calls.insert(0, Call::SetScale(1e6));
        program.replace(Call::SetScale(1.0), Call::SetScale(1e6));
    };
    check(racing, adds_or_drops_all_of_a_frame);
}
