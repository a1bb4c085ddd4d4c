//! Alarms, timers and local clocks, beside bevy_time's timers.

use std::hint::black_box;
use std::time::Duration;

use bevy_time::TimerMode;
use steadystep::{Alarm, LocalClock, Rate, Stepper, Tick, Timer};

use steadystep_peers::race::Races;

pub fn run(races: &mut Races) {
    let tick = Stepper::fixed(Rate::HZ_60).tick_at(216_001).unwrap();
    idle_timers(races, tick);
    local_clocks(races, tick);
}

/// Asking a timer that isn't due, as nearly every timer isn't on nearly every tick.
fn idle_timers(races: &mut Races, tick: Tick) {
    let delta = Rate::HZ_60.period();
    let bevy_timer = |mode| bevy_time::Timer::new(Duration::MAX, mode);
    let ask_bevy = |timer: &mut bevy_time::Timer| timer.tick(*black_box(&delta)).just_finished();

    let mut alarm = Alarm::at(Duration::from_secs(9_999));
    assert_eq!(alarm.fire(tick), None);
    let mut race = races.start("an alarm");
    race.run("bevy_time", bevy_timer(TimerMode::Once), ask_bevy);
    race.run("steadystep", alarm, |alarm| alarm.fire(*black_box(&tick)).is_some());
    drop(race);

    let timer = Timer::every(Rate::ratio(850, 60).unwrap());
    assert_eq!(timer.due(tick).count(), 0);
    let mut race = races.start("a repeating timer");
    race.run("bevy_time", bevy_timer(TimerMode::Repeating), ask_bevy);
    race.run("steadystep", timer, |timer| timer.due(*black_box(&tick)).next().is_some());
}

/// One tick of 10,000 objects that each have their own speed. A game on bevy_time scales the
/// delta for each object's timer.
fn local_clocks(races: &mut Races, tick: Tick) {
    let speeds = (0..10_000).map(|index| 0.25 + f64::from(index % 100) / 30.0);
    let (rate, delta) = (Rate::ratio(850, 60).unwrap(), Rate::HZ_60.period());
    let bevy_timer = bevy_time::Timer::new(rate.period(), TimerMode::Repeating);
    let timers: Vec<_> = speeds.clone().map(|speed| (bevy_timer.clone(), speed)).collect();
    let clocks: Vec<_> = speeds.map(|speed| (LocalClock::new(), speed)).collect();

    let mut race = races.start("10000 local clocks");
    race.run("bevy_time, at one speed", timers.clone(), |timers| {
        for (timer, _) in timers {
            black_box(timer.tick(*black_box(&delta)).just_finished());
        }
    });
    race.run("bevy_time, each at its own speed", timers, |timers| {
        for (timer, speed) in timers {
            black_box(timer.tick(black_box(&delta).mul_f64(*speed)).just_finished());
        }
    });
    race.run("steadystep", clocks.clone(), |clocks| {
        for (clock, speed) in clocks {
            black_box(clock.advance(*black_box(&tick), *speed).unwrap());
        }
    });
    race.run("steadystep, each with a timer", clocks, |clocks| {
        let timer = Timer::every(rate);
        for (clock, speed) in clocks {
            let local = clock.advance(*black_box(&tick), *speed).unwrap();
            black_box(local.and_then(|local| black_box(&timer).due(local).next()).is_some());
        }
    });
}
