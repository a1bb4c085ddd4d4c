//! Limiting the frame rate.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use steadystep::{Pacer, Rate};

use crate::time::rate_of;

/// A resource that limits the frame rate, in frames a second. The default is `None`, which sets no
/// limit.
///
/// You can change the limit at any time, to a value from 1 to 1,000,000. A value outside that range
/// is logged once, and sets no limit. In a browser, the resource has no effect, because a page may
/// not block while it waits.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct FrameCap(pub Option<f64>);

pub(crate) fn wait(
    cap: Option<Res<FrameCap>>,
    (mut pacer, mut has_warned): (Local<Option<Pacer>>, Local<bool>),
) {
    let Some(fps) = cap.and_then(|cap| cap.0) else { return *pacer = None };
    match rate(fps) {
        Ok(rate) => {
            let pacer = pacer.get_or_insert_with(|| Pacer::new(rate));
            pacer.set_rate(rate);
            #[cfg(not(target_family = "wasm"))]
            pacer.wait();
        }
        Err(cause) if !*has_warned => {
            *has_warned = true;
            log::warn!("FrameCap is {fps:?} and caps nothing: {cause}");
        }
        Err(_) => {}
    }
}

fn rate(fps: f64) -> Result<Rate, &'static str> {
    if cfg!(target_family = "wasm") {
        return Err("a frame may not block in a browser");
    }
    // A cap under 1 is refused. Otherwise a typo in a settings file could make the game too slow
    // for the player to change the setting back.
    let period = (1.0..=1e6).contains(&fps).then(|| Duration::from_secs_f64(fps.recip()));
    period.and_then(|period| rate_of(period).ok()).ok_or("it must be from 1 to 1,000,000")
}
