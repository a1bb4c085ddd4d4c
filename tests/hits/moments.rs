//! The moment of a hit, against closed forms.

use std::f64::consts::TAU;

use approx::assert_abs_diff_eq;
use steadystep::{Bounds, HitKind, Hits, Mover};

use crate::common::displays::Random;
use crate::common::things::*;
use crate::common::*;

const NANOSECOND: f64 = 1e-9;

fn first_hit(rate: u32, things: impl IntoIterator<Item = Thing>) -> Option<f64> {
    let mut game = Game::of(things);
    ticks(rate).take(rate as usize).find_map(|tick| {
        game.play(tick, bouncing(1.0));
        game.seen.first().map(|seen| seen.secs)
    })
}

#[test]
fn a_bullet_with_drag_strikes_a_thin_wall_wherever_it_is() {
    for place in 1..10_000 {
        let face = 0.01 + 29.0 * f64::from(place) / 10_000.0;
        let bullet = Thing { drag: 1.0, ..Thing::ball(0.004, [0.0; 2], [900.0, 0.0]) };
        let wall = Thing::fixed(Shape::Block([0.01, 2.0]), [face + 0.01, 0.0]);
        let exact = -(1.0 - (face - 0.004) / 900.0).ln();
        assert_abs_diff_eq!(first_hit(30, [bullet, wall]).unwrap(), exact, epsilon = NANOSECOND);
    }
}

#[test]
fn no_graze_is_missed_however_thin() {
    let mut random = Random(1);
    for overlap in (0..2_000).map(|shot| 0.1_f64.powf(f64::from(shot) / 200.0)) {
        let (speed, apart) = (random.between(8.0, 200.0), random.between(0.1, 0.2));
        for (overlap, is_hit) in [(overlap, true), (-overlap, false)] {
            let a = Thing::ball(0.03, [0.4, 0.5], [speed, 0.0]);
            let b = Thing::ball(0.03, [0.4 + apart, 0.5 + 0.06 * (1.0 - overlap)], [-speed, 0.0]);
            assert_eq!(Game::of([a, b]).played(1, bouncing(1.0)).seen.len(), usize::from(is_hit));
        }
    }
}

#[test]
fn a_ball_that_starts_from_rest_is_on_time() {
    for (rate, height) in [30, 60, 144].into_iter().flat_map(|r| [1e-4, 3e-3, 2.0].map(|h| (r, h)))
    {
        let ball = Thing { gravity: 10.0, ..Thing::ball(0.5, [0.0, 0.5 + height], [0.0; 2]) };
        let exact = (2.0 * height / 10.0).sqrt();
        let found = first_hit(rate, [ball, Thing::floor(9.0)]).unwrap();
        assert_abs_diff_eq!(found, exact, epsilon = NANOSECOND);
    }
}

#[test]
fn a_ball_that_only_pokes_a_ceiling_at_the_top_of_its_arc_strikes_it() {
    for rate in [1, 7, 60] {
        let ball = Thing { gravity: 10.0, ..Thing::ball(0.01, [0.0; 2], [1.0, 3.1]) };
        let ceiling = Thing::fixed(Shape::Block([9.0, 1.0]), [0.0, 1.01 + 0.4805 - 5e-6]);
        assert_abs_diff_eq!(first_hit(rate, [ball, ceiling]).unwrap(), 0.309, epsilon = NANOSECOND);
    }
}

#[test]
fn a_point_leaves_a_round_zone_on_time() {
    let point = Thing::ball(0.0, [-0.2, 0.45], [150.0, 0.0]);
    let game = Game::of([point, Thing::zone(0.5, [0.0; 2])]).played(1, |_| ());
    assert_eq!(game.kinds(), [HitKind::Inside, HitKind::Left]);
    let exact = (0.2 + (0.25_f64 - 0.45 * 0.45).sqrt()) / 150.0;
    assert_abs_diff_eq!(game.seen[1].secs, exact, epsilon = NANOSECOND);
}

#[test]
fn a_point_strikes_the_first_of_many_pegs() {
    let mut random = Random(2);
    for _ in 0..300 {
        let (from, speed) = (random.between(3.0, 6.0), random.between(500.0, 900.0));
        let point = Thing::ball(0.0, [-from, 0.0], [speed, 0.0]);
        let found = first_hit(60, [point, Thing::fixed(Shape::Pegs(1.0, 0.01), [0.0; 2])]).unwrap();
        assert_abs_diff_eq!(found, (from - 2.01) / speed, epsilon = NANOSECOND);
    }
}

#[test]
fn a_fast_ball_stays_inside_its_ring() {
    let mut random = Random(3);
    for shot in 0..500 {
        let heading = random.between(0.0, TAU);
        let velocity = [40.0 * heading.cos(), 40.0 * heading.sin()];
        let ball = Thing::ball(0.03, random_vector(&mut random, 0.68), velocity);
        let ring = Thing::fixed(Shape::Ring(1.0), [0.0; 2]);
        let mut game = Game::of([ball.in_f32(shot % 2 == 0), ring]);
        for tick in ticks(60).take(10) {
            game.play(tick, bouncing(1.0));
            assert!(length(game.things[0].at) < 0.97 + 1e-6 && game.hits.jammed().is_empty());
        }
        assert!(game.seen.len() >= 3);
    }
}

#[test]
fn a_ball_in_a_spinning_hexagon_never_escapes() {
    for (spin, bounce, is_f32) in [(2.0, 0.9, false), (-9.0, 0.6, true), (1.0, 0.0, false)] {
        let hexagon = Thing { spin, ..Thing::fixed(Shape::Hexagon(1.0), [0.0; 2]) };
        let ball = Thing::ball(0.05, [0.2, 0.1], [3.0, 1.0]).falling().in_f32(is_f32);
        let mut game = Game::of([ball, hexagon]);
        for tick in ticks(60).take(3_600) {
            game.play(tick, bouncing(bounce));
            assert!(game.things[0].gap(&game.things[1]) > -0.1 * 0.05);
            assert!(game.hits.jammed().is_empty());
        }
        assert!(game.seen.len() > 50);
    }
}

/// A body on any path at all.
#[derive(Clone, Copy)]
struct Flier {
    path: fn(f64) -> [f64; 3],
    age: f64,
    radius: f64,
}

impl Mover for Flier {
    fn after(&self, dt: f64) -> Self {
        Self { age: self.age + dt, ..*self }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around((self.path)(self.age), self.radius)
    }

    fn gap(&self, other: &Self) -> f64 {
        let (a, b) = ((self.path)(self.age), (other.path)(other.age));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
            - self.radius
            - other.radius
    }

    fn passes_through(&self, _: &Self) -> bool {
        true
    }
}

fn entries(rate: u32, paths: [fn(f64) -> [f64; 3]; 2]) -> Vec<f64> {
    let (mut fliers, mut moments) =
        (paths.map(|path| Flier { path, age: 0.0, radius: 0.05 }).into(), vec![]);
    let played = Hits::new().play(ticks(rate).next().unwrap(), &mut fliers, |hit| {
        moments.extend((hit.kind() == HitKind::Entered).then(|| hit.at().as_secs_f64()));
    });
    played.map(|()| moments).unwrap()
}

#[test]
fn a_body_that_speeds_up_very_hard_is_on_time() {
    let moments = entries(60, [|t| [0.0, 0.0, (900.0 * t).powi(2)], |_| [0.0, 0.0, 4.1]]);
    assert_abs_diff_eq!(moments[..], [2.0 / 900.0], epsilon = NANOSECOND);
}

#[test]
fn a_large_body_that_falls_from_rest_crosses_a_thin_line() {
    /// The gap is to its feet alone, so the bounds give no hint of how brief the overlap is.
    struct Feet(Thing);
    impl Mover for Feet {
        fn after(&self, dt: f64) -> Self {
            Self(self.0.after(dt))
        }

        fn bounds(&self) -> Bounds {
            self.0.bounds()
        }

        fn gap(&self, line: &Self) -> f64 {
            (self.0.at[1] - line.0.at[1]).abs() - 1e-5
        }
    }
    for height in (1..500).map(|place| 1e-5 + 0.005 * f64::from(place) / 500.0) {
        let faller = Thing { gravity: 10.0, ..Thing::ball(1.0, [0.0, height], [0.0; 2]) };
        let (mut bodies, mut first) = (vec![Feet(faller), Feet(Thing::zone(1.0, [0.0; 2]))], None);
        let tick = ticks(30).next().unwrap();
        Hits::new().play(tick, &mut bodies, |hit| _ = first.get_or_insert(hit.at())).unwrap();
        let exact = ((height - 1e-5) / 5.0).sqrt();
        assert_abs_diff_eq!(first.unwrap().as_secs_f64(), exact, epsilon = NANOSECOND);
    }
}

#[test]
fn a_body_that_circles_a_whole_number_of_times_in_a_tick_meets_a_post_on_every_turn() {
    let orbit = |t: f64| [(4.0 * TAU * t).cos(), 0.0, (4.0 * TAU * t).sin()];
    let early = 2.0 * 0.05_f64.asin() / TAU;
    let exact = [0.0, 1.0, 2.0, 3.0].map(|turn| (turn + 0.75 - early) / 4.0);
    assert_abs_diff_eq!(entries(1, [orbit, |_| [0.0, 0.0, -1.0]])[..], exact, epsilon = NANOSECOND);
}

#[test]
fn a_body_that_wraps_around_the_screen_meets_only_what_is_on_its_way() {
    let wrapping = |t: f64| [(9.0 + 120.0 * t) % 10.0, 0.0, 0.0];
    assert!(entries(60, [wrapping, |_| [5.0, 0.0, 0.0]]).is_empty());
    let moments = entries(60, [wrapping, |_| [0.7, 0.0, 0.0]]);
    assert_abs_diff_eq!(moments[..], [1.6 / 120.0], epsilon = NANOSECOND);
}

#[test]
fn a_body_neither_moves_nor_hits_before_it_starts() {
    let wall = Thing::fixed(Shape::Block([0.5, 9.0]), [2.0, 0.0]);
    let bullet = Thing { starts_at: ms(27), ..Thing::ball(0.5, [0.0; 2], [500.0, 0.0]) };
    let passer = Thing::ball(0.1, [0.0, -3.0], [0.0, 200.0]);
    let game = Game::of([bullet, wall, passer]).played(2, bouncing(0.0));
    assert_eq!(game.seen, [Seen { kind: HitKind::Struck, secs: 0.029, indices: [0, 1] }]);
}

#[test]
fn a_part_of_a_tick_has_its_hits_at_the_same_game_time() {
    let mut game = Game::of([Thing::ball(0.5, [0.0, 1.5], [0.0, -100.0]), Thing::floor(9.0)]);
    let tick = ticks(60).next().unwrap();
    game.play(tick.part(ms(0)..ms(4)).unwrap(), bouncing(1.0));
    game.play(tick.part(ms(4)..secs(1)).unwrap(), bouncing(1.0));
    assert_eq!(game.seen, [Seen { kind: HitKind::Struck, secs: 0.01, indices: [0, 1] }]);
    assert_abs_diff_eq!(game.things[0].at[1], 0.5 + 100.0 / 60.0 - 1.0, epsilon = 1e-7);
}

#[test]
fn an_f32_ball_that_glances_off_a_post_is_struck_once() {
    let mut random = Random(4);
    for shot in 0..4_000 {
        let post = Thing::fixed(Shape::Disc(0.5), random_vector(&mut random, 40.0)).in_f32(true);
        let (heading, speed) = (random.between(0.0, TAU), random.between(2.0, 60.0));
        let (ahead, aside) = ([heading.cos(), heading.sin()], [-heading.sin(), heading.cos()]);
        let from = plus(plus(post.at, ahead, -0.7), aside, random.between(0.3, 0.599));
        let ball = Thing::ball(0.1, from, ahead.map(|x| x * speed)).in_f32(true);
        let game = Game::of([ball, post]).played(30, |hit| {
            let [a, b] = hit.pair();
            if shot % 2 == 0 { rebound(a, b, 1.0) } else { bouncing(1.0)(hit) }
        });
        assert_eq!(game.seen.len(), 1, "shot {shot}: {:?}", game.seen);
    }
}
