//! Keeps the pause, the speed and the timestep the same in Bevy's clocks and in the stepper. A game
//! may change a setting on either side.

use std::mem;
use std::time::Duration;

use bevy_time::{Fixed, Time, Virtual};
use steadystep::{Rate, Stepper};

use super::owed::{change_owed, set_rate_and_keep_owed};
use super::rate::rate_of;

const TOP_SPEED: f64 = 1e6;
const SHORTEST_TIMESTEP: Duration = Duration::from_micros(1);
const LONGEST_TIMESTEP: Duration = Duration::from_secs(u32::MAX as u64);

/// The value of each setting when the two sides last agreed. Comparing with these values shows
/// which side the game has changed.
#[derive(Debug)]
pub(super) struct Controls {
    paused: bool,
    /// Bevy's speed, and the same speed as the stepper has rounded it.
    speed: (f64, f64),
    /// Bevy's timestep, and the matching rate. The rate is `None` before the first frame.
    timestep: (Duration, Option<Rate>),
    overstep: Duration,
    warned_of_speed: bool,
    warned_of_timestep: bool,
}

impl Controls {
    pub(super) fn new() -> Self {
        Self {
            paused: false,
            speed: (1.0, 1.0),
            timestep: (Time::<Fixed>::default().timestep(), None),
            overstep: Duration::ZERO,
            warned_of_speed: false,
            warned_of_timestep: false,
        }
    }

    /// Brings the pause, the speed and `max_delta` into agreement. Bevy reads these settings only
    /// at the start of a frame.
    pub(super) fn agree_on_flow(&mut self, stepper: &mut Stepper, virt: &mut Time<Virtual>) {
        if virt.is_paused() != self.paused || stepper.is_paused() != self.paused {
            self.paused = !self.paused;
            if self.paused {
                virt.pause();
                stepper.pause();
            } else {
                virt.unpause();
                stepper.resume();
            }
        }
        if (virt.relative_speed_f64(), stepper.time_scale()) != self.speed {
            self.agree_on_speed(stepper, virt);
        }
        limit_catch_up(stepper, virt.max_delta());
    }

    /// True if the game was paused or at speed 0 when this frame began.
    pub(super) fn began_frame_stopped(&self) -> bool {
        self.paused || self.speed.1 == 0.0
    }

    pub(super) fn take_up_overstep(&mut self, stepper: &mut Stepper, fixed: &Time<Fixed>) {
        let before = mem::replace(&mut self.overstep, fixed.overstep());
        change_owed(stepper, fixed.timestep(), before, fixed.overstep());
    }

    /// If the fixed loop was skipped and the timestep was then shortened, the overstep can hold
    /// whole ticks. The stepper would count those ticks against this frame's `max_delta`, so they
    /// stay in `Time<Fixed>` until the loop runs.
    pub(super) fn leave_whole_ticks_to_bevy(&mut self, stepper: &mut Stepper) {
        let (timestep, _) = self.timestep;
        if !stepper.is_paused() && (timestep..=self.overstep).contains(&stepper.owed()) {
            change_owed(stepper, timestep, mem::take(&mut self.overstep), Duration::ZERO);
        }
    }

    /// Sets Bevy's overstep, and records the value so that it isn't mistaken for an edit by the
    /// game.
    pub(super) fn show_overstep(&mut self, overstep: Duration, fixed: &mut Time<Fixed>) {
        self.overstep = overstep;
        fixed.discard_overstep(Duration::MAX);
        fixed.accumulate_overstep(overstep);
    }

    fn agree_on_speed(&mut self, stepper: &mut Stepper, virt: &mut Time<Virtual>) {
        if virt.relative_speed_f64() == self.speed.0 {
            virt.set_relative_speed_f64(stepper.time_scale());
        } else if let Err(error) = stepper.set_time_scale(virt.relative_speed_f64()) {
            // Bevy's setter refuses a negative speed or NaN, but reflection can write any value.
            let nearest = if virt.relative_speed_f64() > 0.0 { TOP_SPEED } else { 0.0 };
            if !mem::replace(&mut self.warned_of_speed, true) {
                log::warn!("Time<Virtual>'s relative speed is now {nearest}: {error}");
            }
            virt.set_relative_speed_f64(nearest);
            let _ = stepper.set_time_scale(nearest);
        }
        self.speed = (virt.relative_speed_f64(), stepper.time_scale());
    }

    pub(super) fn agree_on_timestep(&mut self, stepper: &mut Stepper, fixed: &mut Time<Fixed>) {
        if (fixed.timestep(), stepper.rate()) == self.timestep && stepper.rate().is_some() {
            return;
        }
        let only_the_steppers = stepper.rate().filter(|_| fixed.timestep() == self.timestep.0);
        if let Some(rate) = only_the_steppers {
            fixed.set_timestep(rate.period());
        } else {
            let rate = rate_of(fixed.timestep()).or_else(|error| {
                let nearest = fixed.timestep().clamp(SHORTEST_TIMESTEP, LONGEST_TIMESTEP);
                if !mem::replace(&mut self.warned_of_timestep, true) {
                    log::warn!("Time<Fixed>'s timestep is now {nearest:?}: {error}");
                }
                fixed.set_timestep(nearest);
                rate_of(nearest)
            });
            if let Ok(rate) = rate {
                set_rate_and_keep_owed(stepper, rate);
            }
        }
        self.timestep = (fixed.timestep(), stepper.rate());
    }
}

/// Sets the stepper's `max_lag` from Bevy's `max_delta`. The two differ at high speeds, because
/// `max_delta` is in game time and `max_lag` is in real time.
fn limit_catch_up(stepper: &mut Stepper, max_delta: Duration) {
    let nanos = (max_delta.as_nanos() as f64 / stepper.time_scale().max(1.0)).ceil();
    // Bevy sets no limit on the time that a paused game adds by hand.
    let is_limited = nanos < u64::MAX as f64 && !stepper.is_paused();
    // The stepper may refuse a limit of zero, but Bevy never allows a `max_delta` of zero.
    let _ = stepper.set_max_lag(is_limited.then(|| Duration::from_nanos(nanos as u64)));
    let _ = stepper.set_skip_frames_over(None);
}
