//! Hits between discs, against closed forms.

use approx::assert_abs_diff_eq;

use super::discs::{Disc, Discs, RADIUS, dot, minus};
use super::*;
use crate::common::displays::Random;

#[test]
fn no_graze_is_missed_at_any_offset() {
    let even = (0..20_000).map(|shot| (f64::from(shot) + 0.5) / 20_000.0);
    let thinnest = (5..=11).map(|power| 0.1_f64.powi(power));
    let (mut random, tick) = (Random(2), ticks(60).next().unwrap());
    for overlap in even.chain(thinnest) {
        let (speed, apart) = (random.between(8.0, 20.0), random.between(0.1, 0.2));
        for overlap in [overlap, -overlap] {
            let offset = 2.0 * RADIUS * (1.0 - overlap);
            let mut discs = Discs::new(vec![
                Disc { position: [0.4, 0.5], velocity: [speed, 0.0] },
                Disc { position: [0.4 + apart, 0.5 + offset], velocity: [-speed, 0.0] },
            ]);
            discs.play(tick);
            assert_eq!(discs.hits, u32::from(overlap > 0.0), "at {overlap}");
        }
    }
}

/// Plays from hit to hit, finding each from the quadratic formula.
fn solve(Discs { mut discs, size, bounce, .. }: Discs, mut secs: f64) -> Vec<Disc> {
    enum Hit {
        Disc(usize, usize),
        Wall(usize, usize),
    }
    loop {
        let mut hits = Vec::new();
        for (i, disc) in discs.iter().enumerate() {
            for axis in (0..2).filter(|&axis| disc.velocity[axis] != 0.0) {
                let wall = if disc.velocity[axis] > 0.0 { size - RADIUS } else { RADIUS };
                hits.push(((wall - disc.position[axis]) / disc.velocity[axis], Hit::Wall(i, axis)));
            }
            for (j, other) in discs[..i].iter().enumerate() {
                let offset = minus(other.position, disc.position);
                let closing = minus(disc.velocity, other.velocity);
                let (a, b) = (dot(closing, closing), dot(offset, closing));
                let discriminant = b * b - a * (dot(offset, offset) - 4.0 * RADIUS * RADIUS);
                if b > 0.0 && discriminant > 0.0 {
                    hits.push(((b - discriminant.sqrt()) / a, Hit::Disc(i, j)));
                }
            }
        }
        let (wait, hit) = hits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        discs.iter_mut().for_each(|disc| *disc = disc.after(wait.min(secs), 0.0));
        secs -= wait;
        match hit {
            _ if secs < 0.0 => return discs,
            Hit::Wall(i, axis) => discs[i].velocity[axis] *= -bounce,
            Hit::Disc(i, j) => {
                [discs[i].velocity, discs[j].velocity] =
                    discs[i].bounce_off(discs[j], bounce).unwrap();
            }
        }
    }
}

#[test]
fn a_shot_among_ten_balls_ends_where_an_exact_solver_says_at_any_rate() {
    let mut random = Random(3);
    let shots = [(); 15].map(|()| {
        let mut disc = |index: u32| {
            let cell = [index % 4, index / 4].map(f64::from);
            Disc::at(cell.map(|line| 0.1 + 0.22 * line + random.between(0.0, 0.14)))
        };
        let mut discs: Vec<_> = (0..10).map(&mut disc).collect();
        discs[0].velocity = [random.between(1.0, 3.0), random.between(1.0, 3.0)];
        Discs::new(discs)
    });
    for rate in [50, 60, 500] {
        let mut hits = 0;
        let mut errors = shots.clone().map(|mut shot| {
            let exact = solve(shot.clone(), 2.0);
            ticks(rate).take(2 * rate as usize).for_each(|tick| _ = shot.play(tick));
            hits += shot.hits;
            let apart = shot.discs.iter().zip(exact).map(|(a, b)| a.gap_to(b) + 2.0 * RADIUS);
            apart.fold(0.0, f64::max)
        });
        errors.sort_by(f64::total_cmp);
        let median_mm = 1e3 * errors[errors.len() / 2];
        println!("at {rate} Hz: the median shot is {median_mm:.4} mm out; {hits} hits");
        assert!(median_mm < 0.01 && hits > 60);
    }
}

#[test]
fn a_knock_is_passed_on_by_balls_that_overlap_by_a_rounding() {
    let row = [0.25, 0.25 + 2.0 * RADIUS, 0.15].map(|x| Disc::at([x, 0.5]));
    assert!((-1e-16..0.0).contains(&row[0].gap_to(row[1])));
    let mut discs = Discs { bounce: 1.0, ..Discs::new(row.to_vec()) };
    discs.discs[2].velocity = [20.0, 0.0];
    discs.play(ticks(60).next().unwrap());
    let travelled = 20.0 / 60.0 - (0.1 - 2.0 * RADIUS);
    assert_abs_diff_eq!(discs.discs[0].position[0], 0.25, epsilon = 1e-7);
    assert_abs_diff_eq!(discs.discs[1].position[0], row[1].position[0] + travelled, epsilon = 1e-7);
}

#[test]
fn a_rack_whose_balls_touch_never_overlaps_by_a_hundredth_of_a_radius() {
    let seats = (0..5).flat_map(|row| (0..=row).map(move |seat| [row, seat].map(f64::from)));
    let rack = seats.map(|[row, seat]| {
        Disc::at([0.5 + row * RADIUS * 3.0_f64.sqrt(), 0.5 + (2.0 * seat - row) * RADIUS])
    });
    let (mut random, mut deepest) = (Random(5), 0.0_f64);
    for _ in 0..40 {
        let cue = Disc { position: [0.3, 0.5], velocity: [10.0, random.between(-1.0, 1.0)] };
        let mut discs: Vec<_> = rack.clone().chain([cue]).collect();
        discs.sort_by_cached_key(|_| random.between(0.0, 1.0).to_bits());
        let mut discs = Discs::new(discs);
        ticks(60).take(6).for_each(|tick| _ = discs.play(tick));
        assert!(discs.hits >= 15);
        deepest = deepest.max(discs.deepest / RADIUS);
    }
    println!("the deepest overlap is {deepest:.1e} of a radius");
    assert!(deepest < 0.01);
}

/// Each cue ball is aimed to send the other ball along a known line.
#[test]
fn cuts_in_an_f32_game_are_true_to_a_tenth_of_a_degree() {
    let (mut random, mut worst) = (Random(6), 0.0_f64);
    let after = |from: [f32; 2], velocity: [f32; 2], dt: f64| {
        [0, 1].map(|axis| from[axis] + velocity[axis] * dt as f32)
    };
    for _ in 0..2_000 {
        let line = random.between(-3.0, 3.0);
        let aim = line + random.between(-70.0, 70.0).to_radians();
        let [along, aim] = [line, aim].map(|angle| [angle.cos(), angle.sin()]);
        let target = [random.between(0.5, 2.0) as f32, random.between(0.4, 0.9) as f32];
        let (speed, run) = (random.between(1.5, 6.0), random.between(0.1, 0.8));
        let velocity = aim.map(|part| (part * speed) as f32);
        let mut cue = [0, 1].map(|axis| {
            (f64::from(target[axis]) - 2.0 * RADIUS * along[axis] - run * aim[axis]) as f32
        });

        let offset = |cue: [f32; 2]| [target[0] - cue[0], target[1] - cue[1]];
        let gap = |[x, y]: [f32; 2]| f64::from(x * x + y * y - (4.0 * RADIUS * RADIUS) as f32);
        let met = ticks(60).take(60).any(|tick| {
            let (dt, _) = first_cut(tick, |dt| gap(offset(after(cue, velocity, dt))));
            cue = after(cue, velocity, dt);
            gap(offset(cue)) < 0.0
        });
        let [x, y] = offset(cue).map(f64::from);
        worst = worst.max((y.atan2(x) - line).abs().to_degrees());
        assert!(met);
    }
    println!("the worst cut in f32 is {worst:.4}° out");
    assert!(worst < 0.1);
}
