//! Begins a frame: passes Bevy's real time to the stepper, and sets `Time<Virtual>` from the
//! result.

use std::mem;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, TimeUpdateStrategy, Virtual};
use steadystep::{Frame, Stepper};

use super::GameStepper;
use super::by_hand::ClockMark;
use super::clocks::{set_clock, set_effective_speed};
use super::delays::{Delays, keep_delays};
use super::owed::change_owed;
use super::place::jump_to;
use super::rate::exact_secs_of;

/// Runs straight after Bevy's `time_system`, and replaces the delta that Bevy has just added to
/// `Time<Virtual>`.
pub(crate) fn begin_frame(
    mut game: If<ResMut<GameStepper>>,
    real: Res<Time<Real>>,
    strategy: Res<TimeUpdateStrategy>,
    mut virt: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut time: ResMut<Time>,
    mut delays: Delays,
) {
    let (game, virt, timestep) = (&mut **game, &mut *virt, fixed.timestep());
    let stepper = &mut game.stepper;
    let has_jumped = game.borrowed_at.take().is_some_and(|at| at.was_left_by_a_jump(stepper));
    game.mark.keep_ticks_run_by_hand(stepper, &fixed);
    // `owed_in_advance` is zero here, unless the game has run `First` twice with no fixed loop in
    // between.
    change_owed(stepper, timestep, game.owed_in_advance, Duration::ZERO);
    game.controls.agree_on_flow(stepper, virt);
    game.controls.leave_whole_ticks_to_bevy(stepper);

    let (frame, delta) = match *strategy {
        TimeUpdateStrategy::Automatic | TimeUpdateStrategy::ManualInstant(_) => {
            let frame = stepper.begin_frame_with(real.delta());
            (frame, limit_to(virt.max_delta(), stepper, frame, timestep))
        }
        TimeUpdateStrategy::ManualDuration(_) | TimeUpdateStrategy::FixedTimesteps(_) => {
            begin_as_given(stepper, real.delta(), timestep, virt)
        }
    };
    (game.frame, game.owed_in_advance, game.has_loop_run) = (Some(frame), delta, false);
    if delta != virt.delta() {
        set_clock(virt, (virt.elapsed() - virt.delta()).saturating_add(delta), delta);
    }

    // The timestep changes after the frame has begun. Otherwise the stepper would treat the extra
    // ticks of a shorter timestep as lag, and might drop them.
    game.controls.agree_on_timestep(stepper, &mut fixed);
    let before_jump = virt.elapsed();
    if has_jumped {
        jump_to(stepper, &mut fixed, virt);
    }
    if mem::take(&mut game.has_restored) {
        keep_delays(&mut delays, before_jump, virt.elapsed());
    }
    game.mark = ClockMark::new(stepper, &fixed);
    show_effective_speed(virt, real.delta());
    *time = virt.as_generic();
}

/// Begins a frame whose length the game has set itself, and returns the delta for `Time<Virtual>`.
/// Such a length has no timer noise, so it is not smoothed.
fn begin_as_given(
    stepper: &mut Stepper,
    real: Duration,
    timestep: Duration,
    virt: &Time<Virtual>,
) -> (Frame, Duration) {
    let (was_smoothing, held_back) = (stepper.is_smoothing(), stepper.held_back());
    stepper.set_smoothing(false);
    // In Bevy, a frame of a whole number of timesteps runs exactly that many fixed updates. The
    // timestep is rounded, so such a frame is converted to the exact length of those ticks.
    let exact = exact_secs_of(real, timestep).map(|secs| stepper.begin_frame_with_secs(secs));
    let frame = exact.and_then(Result::ok).unwrap_or_else(|| stepper.begin_frame_with(real));
    stepper.set_smoothing(was_smoothing);

    let bevys = virt.delta();
    if stepper.held_back() != held_back {
        // The stepper has added the time that smoothing held back from earlier frames. Remove that
        // time again, so that this frame has the length that the game set.
        change_owed(stepper, timestep, frame.game_delta(), bevys);
        return (frame, bevys);
    }
    let ours = limit_to(virt.max_delta(), stepper, frame, timestep);
    // The stepper rounds the speed to a millionth, and a test should still see Bevy's own delta.
    let rounding = real.max(bevys) / 1_000_000 + Duration::from_nanos(1);
    (frame, if !ours.is_zero() && ours.abs_diff(bevys) <= rounding { bevys } else { ours })
}

/// Limits the frame's game time to `max`, and returns the result. The stepper can't do this alone:
/// its own limit is never under two ticks, but Bevy's `max_delta` can be.
fn limit_to(max: Duration, stepper: &mut Stepper, frame: Frame, timestep: Duration) -> Duration {
    let delta = frame.game_delta().min(max);
    change_owed(stepper, timestep, frame.game_delta(), delta);
    delta
}

fn show_effective_speed(virt: &mut Time<Virtual>, real: Duration) {
    let is_cut_short = virt.delta().is_zero() || virt.delta() == virt.max_delta();
    let speed = if virt.is_paused() {
        0.0
    } else if is_cut_short && !real.is_zero() {
        virt.delta().as_secs_f64() / real.as_secs_f64()
    } else {
        virt.relative_speed_f64()
    };
    if speed != virt.effective_speed_f64() {
        set_effective_speed(virt, speed);
    }
}
