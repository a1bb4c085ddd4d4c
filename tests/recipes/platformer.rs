// "A platformer".

use super::*;

include!("kit.rs");

const SIZE: Vec2 = Vec2::new(0.8, 1.7);
const FALL: f32 = -GRAVITY.y;

pub fn run() {
    for hz in [10, 30, 60, 144, 500] {
        a_run_off_a_ledge_has_the_true_path(hz);
    }
    for hz in RATES {
        a_runner_snags_on_no_seam(hz);
        a_held_key_keeps_the_player_at_a_wall(hz);
        a_player_who_presses_on_a_wall_slides_along_it_freely(hz);
        a_jump_meets_the_ceiling_at_the_true_moment(hz);
        a_fall_at_any_speed_lands(hz);
        a_one_way_ledge_holds_only_from_above(hz);
        a_lift_keeps_the_player_grounded(hz);
        a_lift_takes_the_player_from_a_floor_and_back(hz);
        a_player_in_a_cave_is_never_in_a_tile_and_is_grounded_only_on_one(hz);
    }
}

struct Game {
    bodies: Vec<Object>,
    hits: Hits,
}

impl Game {
    fn new(at: Vec2, level: impl IntoIterator<Item = Object>) -> Self {
        let bodies = [body(Kind::Player, at, SIZE)].into_iter().chain(level).collect();
        Self { bodies, hits: Hits::new() }
    }

    /// Returns the player.
    fn tick(&mut self, tick: Tick, run_speed: f32, wants_to_jump: bool) -> Object {
        steer(&mut self.bodies[0], run_speed, wants_to_jump);
        simulate(&mut self.hits, tick, &mut self.bodies).unwrap();
        assert_eq!(self.hits.jammed(), [0; 0]);
        self.bodies[0]
    }

    fn run(&mut self, hz: u32, secs: f64, run_speed: f32) -> Object {
        ticks(hz, secs).map(|tick| self.tick(tick, run_speed, false)).last().unwrap()
    }

    /// Stands for a moment, and jumps.
    fn jump(&mut self, hz: u32, secs: f64, run_speed: f32) -> Object {
        assert!(self.run(hz, 0.1, 0.0).ground.is_some());
        ticks(hz, secs).map(|tick| self.tick(tick, run_speed, tick.number() == 0)).last().unwrap()
    }
}

fn body(kind: Kind, at: Vec2, size: Vec2) -> Object {
    Object { kind, at, size, velocity: Vec2::ZERO, ground: None }
}

fn ledge(x: f32, y: f32, width: f32) -> Object {
    body(Kind::Floor, Vec2::new(x, y), Vec2::X * width)
}

/// The bodies of the solid tiles in a rectangle, as the page's table says.
fn tiles([xs, ys]: [std::ops::Range<i32>; 2], is_solid: impl Fn(i32, i32) -> bool) -> Vec<Object> {
    let is_tile = |x, y| ys.contains(&y) && is_solid(x, y);
    let mut bodies = Vec::new();
    for (x, y) in xs.flat_map(|x| ys.clone().map(move |y| (x, y))).filter(|&(x, y)| is_tile(x, y)) {
        bodies.push(body(Kind::Block, Vec2::new(x as f32, y as f32), Vec2::new(1.0, 1.0)));
        bodies.extend((!is_tile(x, y + 1)).then(|| ledge(x as f32, y as f32 + 1.0, 1.0)));
    }
    bodies
}

fn ground(xs: std::ops::Range<i32>) -> Vec<Object> {
    tiles([xs, -1..0], |_, _| true)
}

fn a_run_off_a_ledge_has_the_true_path(hz: u32) {
    for (x, speed) in [(0.0, 8.0), (0.37, 8.0), (1.9, 2.3), (0.5, -13.0), (-1.0, 30.0)] {
        let player = Game::new(Vec2::X * x, ground(-3..3)).run(hz, 1.0, speed);
        let edge = if speed > 0.0 { 3.0 } else { -3.0 - SIZE.x };
        let truly = Vec2::new(x + speed, -0.5 * FALL * (1.0 - (edge - x) / speed).powi(2));
        assert!(player.at.distance(truly) < 0.001, "{:?}, not {truly:?}, at {hz} Hz", player.at);
        assert!(player.ground.is_none());
    }
}

fn a_runner_snags_on_no_seam(hz: u32) {
    for speed in [7.3, -7.3, 0.9, 10.0, -19.0] {
        for [x, y] in [[0, 0], [-300, 77], [1_980, -2_000]] {
            let start = Vec2::new(x as f32 + 0.2, y as f32);
            let mut game = Game::new(start, tiles([x - 20..x + 12, y - 1..y], |_, _| true));
            for tick in ticks(hz, 1.0) {
                let player = game.tick(tick, speed, false);
                assert_eq!((player.velocity.x, player.at.y), (speed, start.y), "at {hz} Hz");
                assert!(player.ground.is_some());
            }
            assert!((game.bodies[0].at.x - start.x - speed).abs() < 0.02);
        }
    }
}

fn a_held_key_keeps_the_player_at_a_wall(hz: u32) {
    for (speed, wall) in [(5.0, 2.0 - SIZE.x), (-5.0, -1.0), (1.3, 2.0 - SIZE.x), (-200.0, -1.0)] {
        let mut game = Game::new(Vec2::ZERO, tiles([-2..3, -1..3], |x, y| y < 0 || x.abs() == 2));
        game.run(hz, 1.0, speed);
        for tick in ticks(hz, 1.0) {
            let player = game.tick(tick, speed, false);
            assert_eq!(
                (player.at, player.ground),
                (Vec2::X * wall, Some(Vec2::ZERO)),
                "at {hz} Hz"
            );
        }
    }
}

fn a_player_who_presses_on_a_wall_slides_along_it_freely(hz: u32) {
    for (x, push) in [(3.0 - SIZE.x, 7.3), (1.0, -7.3), (1.0, -0.01), (3.0 - SIZE.x, 60.0)] {
        for (y, rise) in [(17.0, 0.0), (3.0, 24.0), (5.3, 12.0)] {
            let mut game = Game::new(Vec2::new(x, y), tiles([0..4, 0..20], |x, _| x % 3 == 0));
            game.bodies[0].velocity.y = rise;
            let player = game.run(hz, 1.0, push);
            let truly = Vec2::new(x, y + rise - 0.5 * FALL);
            assert!(
                player.at.distance(truly) < 0.001,
                "{:?}, not {truly:?}, at {hz} Hz",
                player.at
            );
        }
    }
}

fn a_jump_meets_the_ceiling_at_the_true_moment(hz: u32) {
    let headroom = 3.0 - SIZE.y;
    let bump = (JUMP_SPEED - f32::sqrt(JUMP_SPEED * JUMP_SPEED - 2.0 * FALL * headroom)) / FALL;
    let mut game = Game::new(Vec2::X * 0.3, tiles([0..6, -1..4], |_, y| !(0..3).contains(&y)));
    let player = game.jump(hz, 0.3, 7.3);
    let secs = ticks(hz, 0.3).last().unwrap().end().as_secs_f32();
    let truly = Vec2::new(0.3 + 7.3 * secs, headroom - 0.5 * FALL * (secs - bump).powi(2));
    assert!(player.at.distance(truly) < 0.001, "{:?}, not {truly:?}, at {hz} Hz", player.at);
}

fn a_fall_at_any_speed_lands(hz: u32) {
    let mut random = Random(hz.into());
    for shot in 0..40 {
        let level = if shot % 2 == 0 { ground(-4..5) } else { vec![ledge(-4.0, 0.0, 9.0)] };
        let mut game = Game::new(Vec2::new(random.f32(0.0, 1.0), random.f32(0.1, 2.0)), level);
        game.bodies[0].velocity.y = random.f32(-600.0, -10.0);
        let speed = random.f32(-9.0, 9.0);
        let player = game.run(hz, 0.3, speed);
        assert_eq!((player.at.y, player.velocity), (0.0, Vec2::X * speed), "at {hz} Hz");
        assert!(player.ground.is_some());
    }
}

fn a_one_way_ledge_holds_only_from_above(hz: u32) {
    // A jump is 2.4 tiles high.
    for (height, lands_at) in [(0.5, 0.5), (2.0, 2.0), (2.39, 2.39), (2.41, 0.0), (3.5, 0.0)] {
        let level = ground(-1..2).into_iter().chain([ledge(-1.0, height, 3.0)]);
        let mut game = Game::new(Vec2::ZERO, level);
        let player = game.jump(hz, 1.0, 0.0);
        assert_eq!((player.at.y, player.ground), (lands_at, Some(Vec2::ZERO)), "at {hz} Hz");

        game.bodies[0].at.y -= 2.0 * SKIN;
        assert_eq!(game.run(hz, 1.0, 0.0).at.y, 0.0, "it drops through a ledge, but not a tile");
    }
    let level = ground(-1..9).into_iter().chain([ledge(2.0, 1.0, 2.0)]);
    let walked_past = Game::new(Vec2::ZERO, level).run(hz, 1.0, 7.0).at;
    assert!(walked_past.distance(Vec2::X * 7.0) < 0.001);
}

fn a_lift_keeps_the_player_grounded(hz: u32) {
    let mut random = Random(hz.into());
    let mut game = Game::new(Vec2::X, [ledge(0.0, 0.0, 3.0)]);
    let plain = [Vec2::Y * 3.0, Vec2::Y * -3.0, Vec2::X * 4.0, Vec2::Y * 20.0, Vec2::Y * -20.0];
    for velocity in plain.into_iter().chain([(); 15].map(|()| random.point(15.0))) {
        game.bodies[1].velocity = velocity;
        for tick in ticks(hz, 0.3) {
            let player = game.tick(tick, 0.0, false);
            assert_eq!(player.ground, Some(velocity), "at {hz} Hz");
            assert!((player.at - game.bodies[1].at).distance(Vec2::X) < 0.001, "at {hz} Hz");
        }
    }
    for rise in [0.0, 15.0, -2.0] {
        game.bodies[1].velocity = Vec2::Y * rise;
        assert_eq!(game.jump(hz, 0.5, 0.0).ground, None, "at {hz} Hz");
        assert_eq!(game.run(hz, 0.7, 0.0).ground, Some(Vec2::Y * rise), "at {hz} Hz");
    }
}

fn a_lift_takes_the_player_from_a_floor_and_back(hz: u32) {
    // The player stands half on a tile, and half over the lift's shaft.
    for (depth, speed) in [(0.5, 2.0), (0.0, 1.0), (0.123, 0.4), (3.0, 17.0)] {
        let level = [ledge(0.0, -depth, 2.0)].into_iter().chain(ground(-2..0));
        let mut game = Game::new(Vec2::X * -0.4, level);
        for rise in [speed, -speed, -speed, speed, speed] {
            game.bodies[1].velocity.y = rise;
            for tick in ticks(hz, 0.5) {
                let player = game.tick(tick, 0.0, false);
                let truly = game.bodies[1].at.y.max(0.0);
                assert!((player.at.y - truly).abs() < 2.0 * SKIN, "{:?}, not {truly}", player.at);
                assert!(player.ground.is_some(), "at {hz} Hz");
            }
        }
    }
}

fn a_player_in_a_cave_is_never_in_a_tile_and_is_grounded_only_on_one(hz: u32) {
    let mut random = Random(hz.into());
    for _ in 0..3 {
        let rocks = [(); 12].map(|()| [(); 12].map(|()| random.one_in(6)));
        let is_rock = |x: i32, y: i32| {
            x % 11 == 0 || y % 11 == 0 || (x != 6 && rocks[x as usize][y as usize])
        };
        let mut game = Game::new(Vec2::new(6.1, 6.0), tiles([0..12, 0..12], is_rock));
        let mut speed = 0.0;
        for tick in ticks(hz, 300.0 / f64::from(hz)) {
            if random.one_in(hz / 4) {
                speed = random.f32(-9.0, 9.0);
            }
            let player = game.tick(tick, speed, random.one_in(hz / 4));
            let of_kind = |kind| game.bodies.iter().filter(move |body| body.kind == kind);
            assert!(of_kind(Kind::Block).all(|block| player.gap(block) > -1e-4), "{:?}", player.at);
            let is_on_a_floor = of_kind(Kind::Floor).any(|floor| player.gap(floor) < 0.0);
            let is_standing = is_on_a_floor && player.velocity.y == 0.0;
            assert_eq!(player.ground.is_some(), is_standing, "{:?} at {hz} Hz", player.at);
        }
    }
}
