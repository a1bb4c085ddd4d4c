use std::collections::BTreeMap;
use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use steadystep::History;

#[test]
fn a_history_interpolates_within_and_stands_still_beyond() {
    let mut x = History::<f64, 4>::default();
    assert_eq!((x.at(ms(1)), x.oldest(), x.newest()), (None, None, None));
    x.insert(ms(10), 1.0);
    x.insert(ms(30), 5.0);
    assert_eq!([0, 10, 15, 30, 99].map(|at| x.at(ms(at)).unwrap()), [1.0, 1.0, 2.0, 5.0, 5.0]);
    x.clear();
    assert_eq!(x.at(ms(15)), None);
}

#[test]
fn a_history_of_any_size_takes_any_time() {
    let (mut none, mut one, mut two) =
        (History::<f64, 0>::new(), History::<f64, 1>::new(), History::<f64, 2>::new());
    for (at, value) in [(Duration::MAX, 8.0), (Duration::ZERO, 0.0)] {
        _ = (none.insert(at, value), one.insert(at, value), two.insert(at, value));
    }
    let middle = Duration::MAX / 2;
    assert_eq!([none.at(middle), one.at(middle), two.at(middle)], [None, Some(8.0), Some(4.0)]);
}

#[test]
fn a_teleport_is_replaced_with_its_value() {
    let mut x = History::<f64, 2>::new();
    x.insert(ms(0), 0.0);
    x.insert(ms(10), 4.0);
    x.teleport(ms(10), 8.0);
    assert_eq!([ms(10) - ns(1), ms(10)].map(|at| x.at(at)), [Some(0.0), Some(8.0)]);
    x.insert(ms(10), 2.0);
    assert_eq!(x.at(ms(5)), Some(1.0));

    x.teleport(ms(20), 9.0);
    x.insert(ms(30), 7.0);
    assert_eq!([15, 25].map(|at| x.at(ms(at))), [Some(9.0), Some(8.0)]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_frame_of_a_respawn_is_misplaced_in_whatever_order_snapshots_arrive(
        snapshots in Just(Vec::from_iter(0..=10_u32)).prop_shuffle(),
    ) {
        // A player walks at 1 m/s, and respawns 100 m away at 250 ms.
        let position = |at: Duration| at.as_secs_f64() + if at < ms(250) { 0.0 } else { 100.0 };
        let mut x = History::<f64, 11>::new();
        for at in snapshots.into_iter().map(|number| ms(50) * number) {
            if at == ms(250) { x.teleport(at, position(at)) } else { x.insert(at, position(at)) }
        }
        for at in (0..500).map(ms) {
            let held_at = if at < ms(250) { at.min(ms(200)) } else { at };
            approx::assert_abs_diff_eq!(x.at(at).unwrap(), position(held_at), epsilon = 1e-9);
        }
    }

    #[test]
    fn a_history_is_the_newest_of_a_sorted_map(inserts in proptest::collection::vec((0..30_u64, -9.0..9.0), 1..40)) {
        let (mut history, mut map) = (History::<f64, 5>::new(), BTreeMap::new());
        for (at, value) in inserts {
            history.insert(ms(at), value);
            map.insert(ms(at), value);
            if map.len() > 5 {
                map.pop_first();
            }
            let ends = [map.first_key_value(), map.last_key_value()].map(|end| end.map(|(at, value)| (*at, value)));
            prop_assert_eq!([history.oldest(), history.newest()], ends);
            prop_assert!(map.iter().all(|(at, value)| history.at(*at) == Some(*value)));
        }
    }
}

#[test]
fn a_body_that_wraps_round_the_screen_moves_the_same_in_every_frame() {
    let (mut stepper, mut past) = (started(fixed(20)), History::<f64, 4>::new());
    let (mut x, mut drawn) = (0.0, Vec::new());
    past.insert(ns(0), x);
    for _ in 0..1_000 {
        stepper.begin_frame_with_secs(1.0 / 144.0).unwrap();
        while let Some(tick) = stepper.next_tick() {
            x += 600.0 * tick.dt();
            past.insert(tick.end(), x);
            if x >= 800.0 {
                x -= 800.0;
                past.shift(|x| *x -= 800.0);
            }
        }
        drawn.push(past.at(stepper.drawn_time()).unwrap());
    }
    for pair in drawn[8..].windows(2) {
        let moved = (pair[1] - pair[0]).rem_euclid(800.0);
        approx::assert_abs_diff_eq!(moved, 600.0 / 144.0, epsilon = 1e-5);
    }
}
