//! A `History` through a rollback or a rewind.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::common::*;
use proptest::prelude::*;
use steadystep::History;

type Past = History<f64, 256>;

/// The steps depend on the speed, so a replay at another speed inserts at other times.
fn play(past: &mut Past, mut x: f64, speed: f64, ticks: Range<u64>) -> f64 {
    let stepper = started(fixed(60));
    for number in ticks {
        let mut steps = stepper.tick_at(number).unwrap().steps();
        while let Some(step) = steps.next_within(0.1 / speed.abs()).unwrap() {
            x += speed * step.dt();
            past.insert(step.end(), x);
        }
    }
    x
}

#[test]
fn after_a_rollback_the_history_has_the_old_past_and_only_the_new_future() {
    let mut past = Past::new();
    past.insert(ms(0), 0.0);
    let confirmed = play(&mut past, 0.0, 10.0, 0..12);
    play(&mut past, confirmed, 25.0, 12..24);

    past.forget_after(ms(200));
    play(&mut past, confirmed, -15.0, 12..18);

    for millis in 0..=400 {
        let time = millis.min(300) as f64 / 1e3;
        let expected = if time < 0.2 { 10.0 * time } else { 2.0 - 15.0 * (time - 0.2) };
        assert!((past.at(ms(millis)).unwrap() - expected).abs() < 1e-6, "at {millis} ms");
    }
}

#[test]
fn a_teleport_that_is_kept_is_still_a_teleport() {
    let mut x = History::<f64, 4>::new();
    x.insert(ms(0), 1.0);
    x.teleport(ms(10), 100.0);
    x.insert(ms(20), 0.0);
    x.forget_after(ms(10));
    assert_eq!([9, 10, 20].map(|at| x.at(ms(at)).unwrap()), [1.0, 100.0, 100.0]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_history_that_forgets_holds_what_a_map_would(
        calls in proptest::collection::vec((0..20_u64, proptest::bool::weighted(0.2)), 0..60),
    ) {
        let (mut history, mut map) = (History::<f64, 5>::new(), BTreeMap::new());
        for (value, (at, forgets)) in (0..).map(f64::from).zip(calls) {
            if forgets {
                history.forget_after(ms(at));
                map.retain(|&time, _| time <= ms(at));
            } else {
                history.insert(ms(at), value);
                map.insert(ms(at), value);
                (map.len() > 5).then(|| map.pop_first());
            }
            let ends = [map.first_key_value(), map.last_key_value()];
            let ends = ends.map(|end| end.map(|(&time, value)| (time, value)));
            prop_assert_eq!([history.oldest(), history.newest()], ends);
            prop_assert!(map.iter().all(|(&time, &value)| history.at(time) == Some(value)));
        }
    }
}
