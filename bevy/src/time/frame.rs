//! Beginning a frame: Bevy's real time in, its virtual time out.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Real, Time, TimeUpdateStrategy, Virtual};
use steadystep::Frame;

use super::GameStepper;
use super::clocks::{set_clock, set_effective_speed};
use super::controls::change_owed;
use super::place::jump_to;
use super::rate::rate_of;

/// Runs after Bevy's `time_system`, and replaces what that has just added to `Time<Virtual>`.
pub(crate) fn begin_frame(
    mut game: If<ResMut<GameStepper>>,
    real: Res<Time<Real>>,
    strategy: Res<TimeUpdateStrategy>,
    mut virt: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
    mut time: ResMut<Time>,
) {
    let (game, virt) = (&mut **game, &mut *virt);
    let has_jumped = game.borrowed_at.take().is_some_and(|at| at.was_left_by_a_jump(&game.stepper));
    game.controls.agree_on_flow(&mut game.stepper, virt);

    let frame = game.begin(real.delta(), &strategy, fixed.timestep());
    let delta = frame.game_delta().min(virt.max_delta());
    if delta < frame.game_delta() {
        // The stepper's own limit is never under two ticks.
        change_owed(&mut game.stepper, frame.game_delta(), delta);
    }
    (game.frame, game.virtual_delta) = (Some(frame), delta);
    if delta != virt.delta() {
        set_clock(virt, (virt.elapsed() - virt.delta()).saturating_add(delta), delta);
    }

    // Only now, so that overstep which a game has added isn't taken for a backlog.
    game.controls.agree_on_ticks(&mut game.stepper, &mut fixed);
    if has_jumped {
        jump_to(&game.stepper, &mut fixed, virt);
    }

    let is_cut_short = delta.is_zero() || delta == virt.max_delta();
    let speed = if virt.is_paused() {
        0.0
    } else if is_cut_short && !real.delta().is_zero() {
        delta.as_secs_f64() / real.delta().as_secs_f64()
    } else {
        virt.relative_speed_f64()
    };
    if speed != virt.effective_speed_f64() {
        set_effective_speed(virt, speed);
    }
    *time = virt.as_generic();
}

impl GameStepper {
    fn begin(
        &mut self,
        real: Duration,
        strategy: &TimeUpdateStrategy,
        timestep: Duration,
    ) -> Frame {
        if matches!(strategy, TimeUpdateStrategy::FixedTimesteps(_)) {
            return self.begin_with_timesteps(real, timestep);
        }
        if std::mem::take(&mut self.smoothing_is_suspended) {
            self.stepper.set_smoothing(true);
        }
        self.stepper.begin_frame_with(real)
    }

    /// Bevy promises a fixed update for each timestep, so neither rounding nor smoothing may move one.
    #[cold]
    fn begin_with_timesteps(&mut self, real: Duration, timestep: Duration) -> Frame {
        self.smoothing_is_suspended |= self.stepper.is_smoothing();
        self.stepper.set_smoothing(false);
        let count = real.div_duration_f64(timestep).round();
        let secs = rate_of(timestep).ok().map(|rate| count / rate.as_hz());
        let exact = secs.and_then(|secs| self.stepper.begin_frame_with_secs(secs).ok());
        exact.unwrap_or_else(|| self.stepper.begin_frame_with(real))
    }
}
