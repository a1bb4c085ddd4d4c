//! Asking a timer that isn't due, which is what nearly every timer is on nearly every tick.

use std::hint::black_box;
use std::time::Duration;

use bevy_time::TimerMode;
use steadystep::{Rate, Stepper, Timer};

use crate::race::Races;

pub fn run(races: &mut Races) {
    let tick = Stepper::fixed(Rate::HZ_60).tick_at(216_001).unwrap();
    let delta = Rate::HZ_60.period();
    let kinds = [
        ("a one-off timer", Timer::once(Duration::from_secs(9_999)), TimerMode::Once),
        ("a repeating timer", Timer::every(Rate::ratio(850, 60).unwrap()), TimerMode::Repeating),
    ];
    for (name, timer, mode) in kinds {
        assert_eq!(timer.due(tick).count(), 0);
        let mut race = races.start(name);
        race.run("bevy_time", bevy_time::Timer::new(Duration::MAX, mode), |timer| {
            timer.tick(*black_box(&delta)).just_finished()
        });
        race.run("steadystep", timer, |timer| timer.due(*black_box(&tick)).next().is_some());
    }
}
