//! A box that runs, jumps and slides among tiles.

use std::cell::Cell;

use super::Real;
use crate::common::displays::Random;
use crate::recipes::{allowed, ticks};

include!("printed/tile_map.rs");

const RATES: [u32; 3] = [30, 60, 144];

fn floor(&[_, y]: &[i32; 2]) -> bool {
    y < 0
}

fn is_in_a_tile(player: Player, is_solid: impl Fn(&[i32; 2]) -> bool) -> bool {
    let covered = |axis: usize| {
        let (low, high) = (player.at[axis] + 1e-4, player.at[axis] + SIZE[axis] - 1e-4);
        low.floor() as i32..=high.floor() as i32
    };
    covered(0).any(|x| covered(1).any(|y| is_solid(&[x, y])))
}

#[test]
fn a_runner_snags_on_no_seam() {
    for hz in RATES {
        for speed in [7.3, -7.3, 0.9, 15.0, -40.0] {
            for [x, y] in [[0, 0], [-300, 77], [1_000, -500]] {
                let mut player =
                    Player { at: [x as Real + 0.1, y as Real], velocity: [speed, 0.0] };
                for tick in ticks(hz).take(2 * hz as usize) {
                    simulate(&mut player, |tile| tile[1] < y, tick).unwrap();
                    assert_eq!(
                        (player.velocity[0], player.at[1]),
                        (speed, y as Real),
                        "at {hz} Hz"
                    );
                }
                assert!((player.at[0] - (x as Real + 0.1 + 2.0 * speed)).abs() < 0.02);
            }
        }
    }
}

#[test]
fn a_runner_takes_at_most_four_steps_a_tick() {
    let mut player = Player { at: [0.1, 0.0], velocity: [7.3, 0.0] };
    for tick in ticks(60).take(300) {
        // Each step asks once about the tile under the place where the tick began.
        let (under, steps) = ([player.at[0] as i32, -1], Cell::new(0));
        let counting_floor = |tile: &[i32; 2]| {
            steps.set(steps.get() + u32::from(*tile == under));
            floor(tile)
        };
        simulate(&mut player, counting_floor, tick).unwrap();
        assert!((1..=4).contains(&steps.get()), "{} steps", steps.get());
    }
}

#[test]
fn a_player_who_presses_on_a_wall_slides_down_it_freely() {
    for hz in RATES {
        for (x, push) in [(5.0 - SIZE[0], 7.3), (1.0, -7.3)] {
            let mut player = Player { at: [x, 20.0], velocity: [0.0; 2] };
            for tick in ticks(hz).take(hz as usize) {
                player.velocity[0] = push;
                simulate(&mut player, |tile| !(1..5).contains(&tile[0]), tick).unwrap();
            }
            assert_eq!(player.at[0], x);
            assert!((player.at[1] - (20.0 - GRAVITY / 2.0)).abs() < 1e-3, "at {hz} Hz");
        }
    }
}

#[test]
fn a_jump_meets_the_ceiling_at_the_same_moment_at_any_rate() {
    let (speed, headroom, gravity) = (12.0, f64::from(3.0 - SIZE[1]), f64::from(GRAVITY));
    let bump = (speed - f64::sqrt(speed * speed - 2.0 * gravity * headroom)) / gravity;
    let height = headroom - gravity / 2.0 * (1.0 / 3.0 - bump).powi(2);
    for hz in RATES {
        let mut player = Player { at: [0.3, 0.0], velocity: [7.3, speed as Real] };
        for tick in ticks(hz).take(hz as usize / 3) {
            simulate(&mut player, |tile| !(0..3).contains(&tile[1]), tick).unwrap();
        }
        assert_eq!(player.velocity[0], 7.3);
        assert!((f64::from(player.at[1]) - height).abs() < allowed::<Real>(1e-4, 1e-8));
    }
}

#[test]
fn a_fall_at_any_speed_lands_on_a_floor_one_tile_thick() {
    let mut random = Random(1);
    for _ in 0..100 {
        let velocity = [random.between(-9.0, 9.0) as Real, random.between(-600.0, -10.0) as Real];
        let mut player = Player { at: [random.between(0.0, 1.0) as Real, 2.0], velocity };
        for tick in ticks(60).take(15) {
            simulate(&mut player, |tile| tile[1] == -1, tick).unwrap();
        }
        assert_eq!((player.at[1], player.velocity), (0.0, [velocity[0], 0.0]));
    }
}

#[test]
fn a_player_in_a_cave_is_never_in_a_tile_and_never_jumps_ahead() {
    let mut random = Random(2);
    for hz in [RATES; 4].concat() {
        let rocks = [(); 12].map(|()| [(); 12].map(|()| random.between(0.0, 1.0) < 0.2));
        let cave = |&[x, y]: &[i32; 2]| {
            let rock = rocks.get(x as usize).and_then(|column| column.get(y as usize));
            x != 6 && rock == Some(&true) || rock.is_none()
        };
        let (mut player, mut run) = (Player { at: [6.1, 6.0], velocity: [0.0; 2] }, 0.0);
        for tick in ticks(hz).take(600) {
            if random.between(0.0, 1.0) < 0.05 {
                run = random.between(-9.0, 9.0) as Real;
                player.velocity[1] = random.between(-5.0, 14.0) as Real;
            }
            player.velocity[0] = run;
            let before = player;
            simulate(&mut player, cave, tick).unwrap();
            assert!(!is_in_a_tile(player, cave), "at {:?}", player.at);
            let dt = tick.dt() as Real;
            for axis in 0..2 {
                let reach = (before.velocity[axis].abs() + GRAVITY * dt) * dt;
                assert!((player.at[axis] - before.at[axis]).abs() <= reach);
            }
        }
    }
}
