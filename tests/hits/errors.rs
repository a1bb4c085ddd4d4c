//! What `play` refuses, and what it leaves behind when it does.

use steadystep::{Bounds, Error, Hit, HitKind, Hits, Mover};

use crate::common::things::*;
use crate::common::*;

fn play<B: Mover>(bodies: &mut Vec<B>, on_hit: impl FnMut(&mut Hit<B>)) -> Result<(), Error> {
    Hits::new().play(ticks(60).next().unwrap(), bodies, on_hit)
}

fn ball(x: f64) -> Thing {
    Thing::ball(0.5, [x, 0.0], [60.0, 0.0])
}

#[test]
fn a_broken_body_is_named_and_nothing_moves() {
    let broken = [
        (Thing { at: [f64::NAN, 0.0], ..ball(0.0) }, "bounds of body 1 run from NaN to NaN"),
        (Thing { at: [0.0, f64::INFINITY], ..ball(0.0) }, "bounds of body 1 run from inf to inf"),
        (Thing { velocity: [0.0, f64::NAN], ..ball(0.0) }, "bounds of body 1 run from NaN"),
        (Thing { shape: Shape::Disc(-1.0), ..ball(0.0) }, "bounds of body 1 run from 1.0 to -1.0"),
        (
            Thing { shape: Shape::Block([1.0, f64::NAN]), ..ball(0.0) },
            "bounds of body 1 run from NaN",
        ),
        (Thing { starts_at: secs(9), ..ball(f64::NAN) }, "bounds of body 1 run from NaN"),
        (Thing { spin: f64::NEG_INFINITY, ..ball(0.0) }, "spin of body 1 is -inf"),
    ];
    for (body, message) in broken {
        let mut things = vec![ball(9.0), body, ball(9.1)];
        let error = play(&mut things, |_| panic!("nothing should be played")).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!([things[0], things[2]], [ball(9.0), ball(9.1)]);
    }
}

#[test]
fn a_body_that_the_callback_breaks_is_named_once_the_others_have_finished() {
    let post = |x| Thing::fixed(Shape::Disc(0.5), [x, 0.0]);
    let mut things = vec![post(1.2), ball(0.0), ball(9.0), post(10.5)];
    let error = play(&mut things, |hit| {
        bouncing(1.0)(hit);
        if hit.indices() == [0, 1] {
            hit.pair()[1].velocity[0] = f64::NAN;
        }
    });
    assert!(matches!(error, Err(Error::Bounds { index: 1, .. })));
    assert!((things[1].at[0] - 0.2).abs() < 1e-6 && (things[2].at[0] - 9.0).abs() < 1e-6);
    assert_eq!(things[2].velocity[0], -60.0);
}

/// Its gap is NaN from a given place on.
struct Lost(f64, f64);

impl Mover for Lost {
    fn after(&self, dt: f64) -> Self {
        Self(self.0 + 60.0 * dt, self.1)
    }

    fn bounds(&self) -> Bounds {
        Bounds::around([self.0], 1.0)
    }

    fn gap(&self, other: &Self) -> f64 {
        if self.0 >= self.1.max(other.1) { f64::NAN } else { 1.0 }
    }
}

#[test]
fn a_nan_gap_names_its_lowest_pair_once_the_tick_is_over() {
    for from in [0.0, 0.9] {
        let mut bodies: Vec<_> =
            (0..20).map(|i| Lost(0.0, if i < 3 { 9.0 } else { from })).collect();
        let error = play(&mut bodies, |_| panic!("a NaN is no hit")).unwrap_err();
        assert!(error.to_string().starts_with("gap between bodies 3 and 4 is NaN"), "{error}");
        assert!(bodies.iter().all(|body| body.0 == 1.0));
    }
}

#[test]
fn a_crowd_on_one_spot_is_refused_unless_layers_keep_it_apart() {
    let mut things = vec![ball(0.0); 2_000];
    let error = play(&mut things, |_| panic!("nothing should be played")).unwrap_err();
    assert!(error.to_string().starts_with("over 378000 pairs of the 2000 bodies"), "{error}");
    assert!(error.to_string().contains("layers") && things == [ball(0.0); 2_000]);

    let mut things = vec![Thing { layers: [2, 1], ..ball(0.0) }; 20_000];
    assert!(play(&mut things, |_| panic!("they are no pairs")).is_ok() && things[0].at[0] == 1.0);
}

#[test]
fn a_crowd_is_refused_only_past_250_000_pairs_and_64_for_each_body() {
    let wall = Thing::floor(1.0);
    assert!(play(&mut vec![wall; 774], |_| ()).is_ok());
    assert!(matches!(play(&mut vec![wall; 775], |_| ()), Err(Error::Crowded { .. })));
}

#[test]
fn a_callback_that_adds_a_crowd_is_refused_once_the_others_have_finished() {
    let mut things = vec![ball(0.0), Thing::zone(1.0, [0.0; 2])];
    let error = play(&mut things, |hit| {
        (0..5_000).for_each(|_| _ = hit.add(Thing { at: [0.0, 99.0], ..Thing::floor(1.0) }));
    });
    assert!(matches!(error, Err(Error::Crowded { .. })) && things.len() == 5_002);
    assert_eq!(things[0].at[0], 1.0);
}

/// A body of no size in memory, which is inside the first and meets no other.
struct Spark(bool);

impl Mover for Spark {
    fn after(&self, _: f64) -> Self {
        Self(self.0)
    }

    fn bounds(&self) -> Bounds {
        if self.0 { Bounds::around([0.0], 1.0).layers(2, 1) } else { Bounds::around([0.0], 1.0) }
    }

    fn gap(&self, _: &Self) -> f64 {
        -1.0
    }

    fn passes_through(&self, _: &Self) -> bool {
        true
    }
}

#[test]
fn too_many_bodies_are_refused_at_once() {
    let mut sparks: Vec<_> = std::iter::repeat_with(|| Spark(true)).take(16_777_217).collect();
    let error = play(&mut sparks, |_| ()).unwrap_err().to_string();
    assert!(error.starts_with("there are 16777217 bodies; there must be at most 16777216"));
}

#[test]
fn bodies_that_each_add_another_cannot_keep_a_tick_from_ending() {
    let mut sparks = vec![Spark(false), Spark(true)];
    let error = play(&mut sparks, |hit| {
        assert_ne!(hit.kind(), HitKind::Left);
        hit.add(Spark(true));
    });
    assert!(matches!(error, Err(Error::BodyCount { .. })) && sparks.len() == 250_003);
}

#[test]
fn a_hits_plays_as_usual_after_an_error_or_with_no_bodies() {
    let (tick, mut game) = (ticks(60).next().unwrap(), Game::of([]));
    game.play(tick, |_| ());
    assert!(game.hits.play(tick, &mut vec![ball(0.0), ball(f64::NAN)], |_| ()).is_err());
    assert!(game.hits.play(tick, &mut vec![Lost(0.0, 0.0), Lost(0.0, 0.0)], |_| ()).is_err());
    game.things = vec![ball(0.0), Thing::fixed(Shape::Disc(0.5), [1.6, 0.0])];
    game.play(tick, bouncing(1.0));
    assert_eq!(game.seen, [Seen { kind: HitKind::Struck, secs: 0.01, indices: [0, 1] }]);
}
