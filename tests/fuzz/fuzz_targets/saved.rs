//! Any bytes, as JSON or as postcard, are refused or give something that plays.

#![no_main]

#[path = "../../stored/exercise.rs"]
mod exercise;

use std::time::Duration;

use steadystep::{Cooldown, Rate, Stepper, Timer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let saved = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    saved.iter().for_each(exercise::play);

    let local = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    local.into_iter().for_each(|(clock, gun)| exercise::play_local(clock, gun));

    if let Ok((timer, mut gun, number)) = postcard::from_bytes::<(Timer, Cooldown, u64)>(bytes) {
        let tick = Stepper::fixed(Rate::HZ_60).tick_at(number).unwrap();
        assert!(timer.due(tick).take(2).chain(gun.fire(tick)).all(|due| due.at() < tick.end()));
        _ = (timer.remaining(Duration::MAX), gun.remaining(Duration::ZERO));
    }
});
