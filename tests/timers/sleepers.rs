//! Entities that are updated now and then, with `Tick::since`.

use std::time::Duration;

use super::ticks;
use crate::common::displays::Random;
use crate::common::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use steadystep::{Alarm, Cooldown, Due, LocalClock, Rate, Step, Tick, Timer};

const THREE_HOURS: Duration = secs(3 * 3_600);

struct Enemy {
    updated_to: Duration,
    gun: Cooldown,
    cure: Alarm,
    hasted: LocalClock,
    /// When each thing happened: its timer, its shots, its alarm and its timer in local time.
    moments: [Vec<Duration>; 4],
    distance: f64,
}

impl Enemy {
    fn new() -> Self {
        Self {
            updated_to: Duration::ZERO,
            gun: Cooldown::new(Rate::ratio(850, 60).unwrap()),
            cure: Alarm::at(ms(4_321)),
            hasted: LocalClock::new(),
            moments: Default::default(),
            distance: 0.0,
        }
    }

    fn update(&mut self, tick: Tick) {
        let (timer, [thoughts, shots, cures, spells]) = (Timer::every(hz(7)), &mut self.moments);
        thoughts.extend(timer.due(tick).map(Due::at));
        shots.extend(std::iter::from_fn(|| self.gun.fire(tick)).map(Due::at));
        cures.extend(self.cure.fire(tick).map(Due::at));
        spells.extend(timer.due(self.hasted.advance(tick, 1.5).unwrap().unwrap()).map(Due::at));
        self.distance += 3.0 * tick.dt();
    }

    fn wake(&mut self, tick: Tick) {
        self.update(tick.since(self.updated_to).unwrap());
        self.updated_to = tick.end();
    }
}

fn steps_of(tick: Tick, limit: f64) -> Vec<Step> {
    let mut steps = tick.steps();
    std::iter::from_fn(|| steps.next_within(limit).unwrap()).collect()
}

#[test]
fn over_three_hours_a_sleeper_gets_the_same_timers_shots_and_distance() {
    let (mut random, mut awake) = (Random(38), Enemy::new());
    let mut sleepers = [(); 4].map(|()| Enemy::new());
    for tick in ticks(60, THREE_HOURS) {
        awake.update(tick);
        let [at_random, every_third, two_in_three, in_parts] = &mut sleepers;
        let is_last = tick.end() == THREE_HOURS;
        let is_chosen = is_last || random.between(0.0, 1.0) < 0.1;
        // At 60 Hz, these two patterns meet the same fractions of a nanosecond each time.
        let (is_third, is_skipped) = (is_last || tick.number() % 3 == 0, tick.number() % 3 == 0);
        for (sleeper, wakes) in
            [(at_random, is_chosen), (every_third, is_third), (two_in_three, !is_skipped)]
        {
            wakes.then(|| sleeper.wake(tick));
        }
        let cut = tick.start() + ms(5);
        is_third.then(|| in_parts.wake(tick.part(ms(0)..cut).unwrap()));
        is_chosen.then(|| in_parts.wake(tick.part(cut..Duration::MAX).unwrap()));
    }
    assert_eq!(awake.moments.each_ref().map(Vec::len), [75_600, 153_000, 1, 113_400]);
    for sleeper in sleepers {
        assert!(sleeper.moments == awake.moments);
        assert_eq!(sleeper.hasted.now(), THREE_HOURS * 3 / 2);
        // Each update's length is right to a nanosecond.
        assert_relative_eq!(sleeper.distance, 32_400.0, max_relative = 1e-8);
    }
}

#[test]
fn far_entities_that_are_updated_on_every_tenth_tick_are_all_cured_and_keep_firing() {
    let new = |index| (ms(0), Alarm::at(us(61_003) * index), Cooldown::new(hz(4)), true, 0);
    let mut enemies: Vec<_> = (0..500).map(new).collect();
    for tick in ticks(60, secs(61)) {
        for (updated_to, cure, gun, is_poisoned, shots) in
            enemies.iter_mut().skip(tick.number() as usize % 10).step_by(10)
        {
            let slept = tick.since(std::mem::replace(updated_to, tick.end())).unwrap();
            *is_poisoned &= cure.fire(slept).is_none();
            let fired = std::iter::from_fn(|| gun.fire(slept));
            *shots += fired.filter(|shot| shot.at() < secs(60)).count();
        }
    }
    assert!(enemies.iter().all(|&(.., is_poisoned, shots)| !is_poisoned && shots == 240));
}

#[test]
fn a_start_inside_a_tick_gives_that_part_and_a_later_one_gives_nothing() {
    for tick in ticks(60, ms(50)) {
        assert_eq!(tick.since(tick.start()), Some(tick));
        for start in [tick.start() + ns(1), tick.start() + ms(5), tick.end() - ns(1)] {
            assert_eq!(tick.since(start).unwrap(), tick.part(start..Duration::MAX).unwrap());
        }
        assert_eq!([tick.end(), tick.end() + ns(1)].map(|start| tick.since(start)), [None; 2]);
    }
}

#[test]
fn a_part_a_local_tick_and_a_long_tick_can_each_be_stretched_and_cut_again() {
    let tick = started(fixed(10)).tick_at(20).unwrap();
    let place = |tick: Tick| (tick.number(), tick.start(), tick.end(), tick.dt());
    let long = tick.part(ms(2_020)..ms(2_050)).unwrap().since(ms(1_000)).unwrap();
    assert_eq!(place(long), (20, ms(1_000), ms(2_050), 1.05));
    assert_eq!(place(long.since(ms(50)).unwrap()), (20, ms(50), ms(2_050), 2.0));
    assert_eq!(place(long.part(ms(1_250)..ms(1_750)).unwrap()), (20, ms(1_250), ms(1_750), 0.5));

    let mut clock = LocalClock::new();
    let local = ticks(10, secs(4)).filter_map(|tick| clock.advance(tick, 0.5).unwrap()).last();
    assert_eq!(place(local.unwrap().since(ms(500)).unwrap()), (39, ms(500), secs(2), 1.5));
}

#[test]
fn the_steps_of_a_long_tick_cover_it_and_keep_the_steppers_settings() {
    let tick = started(fixed(60).max_step(ms(100))).tick_at(179).unwrap();
    let steps = steps_of(tick.since(secs(1)).unwrap(), f64::INFINITY);
    assert!(steps.iter().map(|step| step.end()).eq((11..=30).map(|tenths| ms(100 * tenths))));
    assert_abs_diff_eq!(steps.iter().map(|step| step.dt()).sum::<f64>(), 2.0, epsilon = 1e-12);
}

#[test]
fn a_stretched_partial_tick_has_the_first_steps_of_the_stretched_whole_tick() {
    for played in [ms(205), ms(222), ms(249)] {
        let mut stepper = started(fixed(60));
        frame(&mut stepper, played);
        let whole = stepper.tick_at(stepper.ticks()).unwrap().since(ms(30)).unwrap();
        let partial = stepper.partial_tick().unwrap().since(ms(30)).unwrap();
        assert_eq!((partial.start(), partial.end()), (ms(30), played));
        assert_eq!(partial.dt(), (played - ms(30)).as_secs_f64());

        let [whole, partial] = [whole, partial].map(|tick| steps_of(tick, 0.013));
        let (last, rest) = partial.split_last().unwrap();
        let seen = |step: &Step| (step.dt(), step.end());
        assert!(rest.len() > 10 && rest.iter().map(seen).eq(whole[..rest.len()].iter().map(seen)));
        assert_eq!(last.end(), played);
    }
}

#[test]
fn a_minute_is_skipped_in_one_long_tick() {
    let mut stepper = started(fixed(60));
    stepper.seek(6_000).unwrap();
    let skipped = stepper.tick_at(9_599).unwrap().since(stepper.simulated()).unwrap();
    stepper.seek(skipped.number() + 1).unwrap();

    let bell = Timer::every(Rate::ratio(1, 25).unwrap()).starting_at(secs(5));
    assert!(bell.due(skipped).map(Due::at).eq([105, 130, 155].map(secs)));
    assert_eq!((skipped.dt(), stepper.simulated()), (60.0, secs(160)));
}
