//! A cap or a budget ends a fixed frame, and the whole ticks that it leaves are dropped or kept.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Event, Outcome, period, play};
use super::program::{Call, Program};
use crate::common::{hz, ms};

/// A variable frame has no quota, a single tick can be asked for without a frame, and a restore
/// brings a limit of its own.
fn fixed_frames(program: &mut Program) {
    program.settings.rate.get_or_insert(hz(100));
    program.keep(|call| !matches!(call, Call::TickOnce | Call::Restore));
}

fn frames_end_at_their_quota(program: &Program) -> Verdict {
    let mut taken = 0;
    for event in play(program) {
        let (settings, before, after) = (event.settings, &event.before, &event.after);
        let is_spent = settings.cap.is_some_and(|cap| taken >= cap)
            || settings.budget.is_some_and(|budget| taken * ms(1) >= budget);
        match (event.call, event.outcome) {
            (_, Outcome::Began(_)) => taken = 0,
            (_, Outcome::Ticked(tick)) => {
                ensure!(!is_spent, "{tick:?} ran after {taken} others");
                taken += 1;
            }
            (Call::NextTick, _) if is_ready(&event) => {
                ensure!(is_spent, "the frame ended after {taken} ticks, with another due");
                let (owed, left) = (before.owed(), after.owed());
                if settings.keep_backlog || settings.max_lag.is_none() {
                    ensure!(left == owed, "{left:?} was kept of {owed:?}");
                } else {
                    let ticks = (owed - left).div_duration_f64(period(after));
                    let (count, seconds) = after.rate().unwrap().as_ratio();
                    let whole = ticks.round() * seconds as f64 / count as f64;
                    let is_whole = event.is_near(owed - left, Duration::from_secs_f64(whole));
                    ensure!(
                        is_whole && left <= period(after) + event.tolerance(),
                        "{left:?} left of {owed:?}"
                    );
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a tick was due, with nothing but the quota to keep it back.
fn is_ready(Event { before, .. }: &Event) -> bool {
    before.until_next_tick() == Some(Duration::ZERO) && before.owed() > period(before)
}

#[test]
fn a_frame_gives_each_due_tick_until_its_cap_or_budget_is_spent() {
    check(fixed_frames, frames_end_at_their_quota);
}
