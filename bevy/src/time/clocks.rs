//! Writing to Bevy's clocks, which have no setters.

use std::time::Duration;

use bevy_time::{Real, Time, Virtual, update_virtual_time};

/// Makes `clock` read `elapsed` and `delta`, and keeps its settings.
pub(crate) fn set_clock<T: Copy + Default>(
    clock: &mut Time<T>,
    elapsed: Duration,
    delta: Duration,
) {
    let before = elapsed.saturating_sub(delta);
    if clock.elapsed() > before {
        let wrap_period = clock.wrap_period();
        *clock = Time::new_with(*clock.context());
        clock.set_wrap_period(wrap_period);
    }
    if clock.elapsed() < before {
        clock.advance_to(before);
    }
    clock.advance_by(delta);
}

/// Sets the clock's effective speed. Bevy writes that field only when it updates a clock, so this
/// function updates a copy of the clock at `speed`, with a delta of zero.
#[cold]
pub(super) fn set_effective_speed(virt: &mut Time<Virtual>, speed: f64) {
    let mut copy = *virt;
    copy.unpause();
    copy.set_relative_speed_f64(speed);
    update_virtual_time(&mut Time::default(), &mut copy, &Time::<Real>::default());
    copy.set_relative_speed_f64(virt.relative_speed_f64());
    if virt.is_paused() {
        copy.pause();
    }
    *virt.context_mut() = *copy.context();
}
