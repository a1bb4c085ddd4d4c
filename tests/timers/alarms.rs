use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::{Alarm, Due};

#[test]
fn a_cutscene_that_sets_each_alarm_from_the_last_plays_every_step_in_its_own_tick() {
    let (mut next, mut steps) = (Alarm::at(ms(15)), Vec::new());
    let mut ahead = started(fixed(60)).preview(secs(1));
    while let Some(tick) = ahead.next_tick() {
        while let Some(step) = next.fire(tick) {
            steps.push((step.at(), tick.number()));
            if steps.len() < 40 {
                next = Alarm::at(step.at() + ms(15));
            }
        }
    }
    let expected: Vec<_> = (1..=40).map(|step| (ms(15 * step), 15 * step * 60 / 1_000)).collect();
    assert_eq!(steps, expected);
}

#[test]
fn removing_spent_fuses_once_a_frame_loses_none() {
    for fps in [24, 60, 144, 1_000] {
        let mut stepper = started(fixed(60));
        let mut fuses: Vec<_> = (0..1_000).map(|index| Alarm::at(us(1_003) * index)).collect();
        let mut blasts = 0;
        for _ in 0..2 * fps {
            stepper.begin_frame_with(secs(1) / fps);
            while let Some(tick) = stepper.next_tick() {
                blasts += fuses.iter_mut().filter_map(|fuse| fuse.fire(tick)).count();
            }
            fuses.retain(|fuse| fuse.remaining(stepper.game_time()).is_some());
        }
        assert_eq!((blasts, fuses.len()), (1_000, 0), "at {fps} fps");
    }
}

#[test]
fn a_clone_from_before_the_firing_fires_again_and_one_from_after_does_not() {
    let tick = started(fixed(10)).tick_at(3).unwrap();
    let mut fuse = Alarm::at(ms(350));
    let mut before = fuse.clone();
    let due = fuse.fire(tick).unwrap();
    assert_eq!((due.number(), due.at(), due.age()), (0, ms(350), 0.05));
    assert_eq!((before.fire(tick), fuse.clone().fire(tick)), (Some(due), None));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_alarm_fires_once_in_the_first_tick_asked_that_ends_after_it(
        micros in 0..1_000_000_u64,
        asked in proptest::collection::vec(0..120_u64, 0..20),
    ) {
        let (stepper, mut alarm) = (started(fixed(100)), Alarm::at(us(micros)));
        let first = asked.iter().position(|number| (number + 1) * 10_000 > micros);
        for (index, &number) in asked.iter().enumerate() {
            let fired = alarm.fire(stepper.tick_at(number).unwrap());
            prop_assert_eq!(fired.map(Due::at), (first == Some(index)).then_some(us(micros)));

            let is_waiting = first.is_none_or(|first| index < first);
            prop_assert_eq!(alarm.remaining(Duration::ZERO), is_waiting.then_some(us(micros)));
            prop_assert_eq!(alarm.remaining(secs(9)), is_waiting.then_some(Duration::ZERO));
        }
    }
}
