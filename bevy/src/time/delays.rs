//! Keeps the delays of Bevy's delayed commands when a save is loaded.
//!
//! Bevy stores the clock reading at which each command is due. Loading a save moves the clock, so
//! the commands would otherwise run early or late.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::DelayedCommandQueue;

pub(super) type Delays<'w, 's> = Query<'w, 's, &'static mut DelayedCommandQueue>;

/// Moves every delayed command along with a clock that has jumped from `before` to `after`.
///
/// A command whose due time the game has edited is left alone, as the game has chosen that time.
pub(super) fn keep_delays(delays: &mut Delays, before: Duration, after: Duration) {
    for mut queue in delays.iter_mut().filter(|queue| queue.last_changed() == queue.added()) {
        let delay = queue.submit_at.saturating_sub(before);
        queue.bypass_change_detection().submit_at = after.saturating_add(delay);
    }
}
