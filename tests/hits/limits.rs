//! The exact edges of a tick's limits.

use std::time::Duration;

use steadystep::{Bounds, Error, Hits, Mover};

use crate::common::things::*;

#[test]
fn a_crowd_with_exactly_the_most_pairs_is_played() {
    // 774 floors make 299,151 pairs, and 775 bodies may have 299,600. The post touches the wide floors.
    let play = |wide: usize| {
        let floors = (0..774).map(|index| Thing::floor(if index < wide { 9.0 } else { 1.0 }));
        let mut things = floors.chain([Thing::fixed(Shape::Disc(1.0), [5.0, 0.0])]).collect();
        Hits::new().play(ticks(60).next().unwrap(), &mut things, |_| ())
    };
    assert_eq!(play(449), Ok(()));
    assert!(matches!(play(450), Err(Error::Crowded { bodies: 775, most: 299_600, .. })));
}

#[test]
fn a_crowd_that_a_callback_adds_has_about_the_same_limit() {
    let play = |added: usize| {
        let mut things = vec![Thing::zone(1.0, [0.0, 99.0]); 2];
        Hits::new().play(ticks(60).next().unwrap(), &mut things, |hit| {
            (0..added).for_each(|_| _ = hit.add(Thing::floor(1.0)));
        })
    };
    assert_eq!(play(760), Ok(()));
    assert!(matches!(play(790), Err(Error::Crowded { .. })));
}

/// A cart with a hammer inside its bounds. The hammer falls in 1 µs, and each hit raises it again.
#[derive(Clone, Copy)]
struct Cart {
    x: f64,
    fallen_secs: f64,
}

impl Mover for Cart {
    fn after(&self, dt: f64) -> Self {
        Self { x: self.x + dt, fallen_secs: self.fallen_secs + dt }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around([self.x], 1.0)
    }

    fn gap(&self, _: &Self) -> f64 {
        1.0 - 1e6 * self.fallen_secs
    }
}

#[test]
fn a_pair_jams_after_4096_meetings_even_if_neither_changes_course() {
    let (mut carts, mut hits, mut count) =
        (vec![Cart { x: 0.0, fallen_secs: 0.0 }; 2], Hits::new(), 0);
    let played = hits.play(ticks(60).next().unwrap(), &mut carts, |hit| {
        count += 1;
        hit.body(0).fallen_secs = 0.0;
    });
    assert_eq!((played, count, hits.jammed()), (Ok(()), 4_096, &[0, 1][..]));
}

/// A buzzer, which passes through its partner. It starts to close again whenever it has opened.
struct Buzzer {
    x: f64,
    gap: f64,
}

impl Mover for Buzzer {
    fn after(&self, dt: f64) -> Self {
        Self { gap: self.gap - dt, ..*self }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around([self.x], 1.0)
    }

    fn gap(&self, _: &Self) -> f64 {
        self.gap
    }

    fn passes_through(&self, _: &Self) -> bool {
        true
    }
}

#[test]
fn pairs_in_touch_use_up_the_ticks_searches_even_if_no_body_changes_course() {
    // On their own, these 80 pairs could each meet 4,096 times.
    let buzzer = |index: u32| Buzzer { x: f64::from(index / 2) * 9.0, gap: 1e-6 };
    let (mut buzzers, mut count) = ((0..160).map(buzzer).collect(), 0);
    let played = Hits::new().play(ticks(60).next().unwrap(), &mut buzzers, |hit| {
        count += 1;
        hit.pair()[0].gap = 1e-6;
    });
    // Each pair that has entered must still leave.
    let most = 250_000 + 64 * 160;
    assert!(played.is_ok() && (most..=most + 80).contains(&count), "{count}");
}

#[test]
fn of_two_pairs_with_a_nan_gap_the_lower_is_named() {
    struct Lost(f64);
    impl Mover for Lost {
        fn after(&self, dt: f64) -> Self {
            Self(self.0 + dt)
        }

        fn bounds(&self) -> Bounds {
            Bounds::around([self.0], 1.0)
        }

        fn gap(&self, _: &Self) -> f64 {
            f64::NAN
        }
    }
    for (places, lower) in [([0.0, 9.0, 9.0, 0.0], [0, 3]), ([0.0, 0.0, 9.0, 9.0], [0, 1])] {
        let played =
            Hits::new().play(ticks(60).next().unwrap(), &mut places.map(Lost).into(), |_| ());
        assert!(matches!(played, Err(Error::Gap { indices, .. }) if indices == lower));
    }
}

#[test]
fn a_pair_in_touch_may_be_struck_128_times_or_more_in_a_long_tick() {
    for (rate, most) in [(60, 128), (30, 128), (15, 256)] {
        let ball = Thing { gravity: 1e8, ..Thing::ball(1.0, [0.0, 1.0], [0.0; 2]) };
        let mut game = Game::of([ball, Thing::floor(9.0)]);
        game.play(ticks(rate).next().unwrap(), bouncing(0.0));
        assert_eq!((game.seen.len(), game.hits.jammed()), (most, &[0][..]));
    }
}

#[test]
fn real_bounces_may_cause_more_searches_than_pairs_in_touch_may() {
    // Each of the 1,500 bounces looks at 200 rings, which is over 250,000 + 64 for each body.
    let ball = Thing::ball(0.49, [0.5, 0.5], [1_800.0, 0.0]);
    let rings = [Thing::fixed(Shape::Ring(99.0), [0.0; 2]); 200];
    let things = [ball].into_iter().chain(Thing::walls(1.0)).chain(rings);
    let game = Game::of(things).played(1, bouncing(1.0));
    assert!(game.seen.len() == 1_500 && game.hits.jammed().is_empty());
}

#[test]
fn in_a_tick_of_a_year_a_hit_is_as_exact_as_an_f64_allows() {
    /// Its gap jumps from apart to barely overlapping at a given age.
    struct Mine {
        age: f64,
        armed_at: f64,
    }
    impl Mover for Mine {
        fn after(&self, dt: f64) -> Self {
            Self { age: self.age + dt, ..*self }
        }

        fn bounds(&self) -> Bounds {
            Bounds::around([0.0], 1.0)
        }

        fn gap(&self, _: &Self) -> f64 {
            if self.age < self.armed_at { 1.0 } else { -1e-30 }
        }

        fn passes_through(&self, _: &Self) -> bool {
            true
        }
    }
    let year = crate::common::fixed(1)
        .build()
        .unwrap()
        .tick_at(31_557_599)
        .unwrap()
        .since(Duration::ZERO)
        .unwrap();
    for armed_at in [1e6, 2e7] {
        let (mut mines, mut ages) =
            ([armed_at; 2].map(|armed_at| Mine { age: 0.0, armed_at }).into(), Vec::new());
        Hits::new().play(year, &mut mines, |hit| ages.push(hit.pair()[0].age)).unwrap();
        let exact = armed_at..armed_at * (1.0 + 8.0 * f64::EPSILON);
        assert!(ages.len() == 1 && exact.contains(&ages[0]), "{ages:?}");
    }
}
