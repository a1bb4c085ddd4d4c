//! Handing out ticks to the fixed loop, with Bevy's clocks set to each.

use std::mem;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time, Virtual};

use super::by_hand::ClockMark;
use super::clocks::set_clock;
use super::delays::{Delays, keep_delays};
use super::owed::change_owed;
use super::{CurrentTick, GameStepper};

/// The stepper, and the resources that must follow it from tick to tick.
#[derive(SystemParam)]
pub(crate) struct Ticker<'w, 's> {
    game: ResMut<'w, GameStepper>,
    current: Option<ResMut<'w, CurrentTick>>,
    virt: ResMut<'w, Time<Virtual>>,
    fixed: ResMut<'w, Time<Fixed>>,
    time: ResMut<'w, Time>,
    delays: Delays<'w, 's>,
}

impl Ticker<'_, '_> {
    /// Makes the stepper owe the delta of `Time<Virtual>`, as each run of Bevy's loop does, even if
    /// the game has written that delta. The stepper was given the frame's delta at the start of the
    /// frame, so only the difference is added here.
    pub(crate) fn owe_virtual_delta(&mut self) {
        let delta = self.virt.delta();
        self.take_up_changes();
        self.correct_owed_in_advance(delta);
        if !mem::replace(&mut self.game.has_loop_run, true) {
            self.game.ticks_in_frame = 0;
        }
    }

    /// Sets the clocks to the next tick. If no tick is due, sets the clocks back to the frame's
    /// time, and returns `false`.
    pub(crate) fn advance(&mut self) -> bool {
        self.take_up_changes();
        let GameStepper { stepper, controls, mark, ticks_in_frame, .. } = &mut *self.game;
        let fixed = &mut self.fixed;
        let tick = stepper.next_tick();
        if let Some(tick) = tick {
            // The delta is always Bevy's rounded timestep. The elapsed time grows by the tick's
            // exact length, so that rounding errors don't accumulate.
            let (elapsed, timestep) = (fixed.elapsed(), fixed.timestep());
            set_clock(fixed, elapsed.saturating_add(tick.end() - tick.start()), timestep);
            controls.show_overstep(stepper.owed(), fixed);
            *self.time = fixed.as_generic();
            *ticks_in_frame += 1;
            self.current.iter_mut().for_each(|current| current.begin(tick));
        } else {
            controls.show_overstep(stepper.owed().min(fixed.timestep()), fixed);
            *self.time = self.virt.as_generic();
        }
        *mark = ClockMark::new(stepper, fixed);
        tick.is_some()
    }

    /// Brings the stepper and the clocks into agreement, after a game's systems have run.
    fn take_up_changes(&mut self) {
        let GameStepper { stepper, controls, borrowed_at, has_restored, mark, .. } =
            &mut *self.game;
        let before_jump = self.virt.elapsed();
        if let Some(place) = borrowed_at.take() {
            place.move_clocks_after(stepper, &mut self.fixed, &mut self.virt);
        }
        if mem::take(has_restored) {
            keep_delays(&mut self.delays, before_jump, self.virt.elapsed());
        }
        mark.keep_ticks_run_by_hand(stepper, &self.fixed);
        controls.agree_on_timestep(stepper, &mut self.fixed);
        controls.take_up_overstep(stepper, &self.fixed);
        *mark = ClockMark::new(stepper, &self.fixed);
    }

    fn correct_owed_in_advance(&mut self, right: Duration) {
        let owed = mem::take(&mut self.game.owed_in_advance);
        change_owed(&mut self.game.stepper, self.fixed.timestep(), owed, right);
    }
}

/// Drops the frame's time if the fixed loop was skipped. In plain Bevy, such a frame adds nothing
/// to the overstep either.
pub(crate) fn give_up_frame_if_loop_was_skipped(mut ticker: If<Ticker>) {
    if !ticker.game.has_loop_run {
        ticker.correct_owed_in_advance(Duration::ZERO);
        ticker.game.ticks_in_frame = 0;
    }
}
