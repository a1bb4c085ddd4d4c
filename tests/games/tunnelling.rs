//! What adaptive steps catch, and at what cost. `--nocapture` prints the figures.

use crate::common::displays::Random;
use crate::common::*;
use scenes::table::{self, BREAK, Ball, FINE_MOVEMENT, MeasuredTable, Place, RADIUS, Table};
use steadystep::Tick;

fn tick() -> Tick {
    tick_of(fixed(60), secs(1))
}

#[test]
fn the_break_takes_a_fifth_of_the_steps_of_a_fixed_rate_with_the_same_bound() {
    let (mut adaptive, mut adaptive_steps) = (Table::breaking(), 0);
    while !adaptive.is_at_rest() {
        adaptive_steps += adaptive.play_without_contacts(tick()).unwrap();
    }
    // No ball is ever faster than the cue ball is at first.
    let dt = 0.25 * RADIUS / table::distance(BREAK, [0.0; 2]);
    let (mut fixed, mut fixed_steps) = (Table::breaking(), 0);
    while !fixed.is_at_rest() {
        fixed.advance(dt);
        fixed_steps += 1;
    }
    println!("{adaptive_steps} adaptive steps, against {fixed_steps} at {:.0} Hz", 1.0 / dt);
    assert!(fixed_steps > 5 * adaptive_steps);
}

#[test]
fn clearance_halves_the_steps_in_a_break() {
    let [plain, with_clearance] =
        [table::play_out_without_contacts, table::play_out_with_clearance].map(|play| {
            let (mut steps, mut missed) = (0, 0);
            for aim in 0..40 {
                let mut table = Table::racked();
                table.shoot([BREAK[0], (f64::from(aim) - 19.5) * 0.005]);
                let (table, taken) = play(table).unwrap();
                assert!(table.is_at_rest() && table.lost_balls() == 0);
                (steps, missed) = (steps + taken, missed + table.missed_hits);
            }
            (steps / 40, missed)
        });
    println!(
        "mean steps in 40 breaks, and hits missed: {plain:?}; with clearance {with_clearance:?}"
    );
    assert!(plain.0 > 1_900 && with_clearance.0 <= 1_200 && with_clearance.1 == 0);
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    WholeTicks,
    QuarterRadius,
    Clearance,
}

/// Two balls that close at these speeds, `offset` apart sideways, as they are when seen to hit.
fn hit(speeds: [f64; 2], gap: f64, offset: f64, cut: Cut) -> Option<[Ball; 2]> {
    let ball = |position, speed| Ball { velocity: [speed, 0.0], ..Ball::at(position) };
    let balls = [ball([1.0, 0.6], speeds[0]), ball([1.0 + gap, 0.6 + offset], -speeds[1])];
    let mut measured = MeasuredTable::new(Table::with(balls));
    let tick = match cut {
        Cut::Clearance => tick_of(fixed(60).max_movement(FINE_MOVEMENT), secs(1)),
        _ => tick(),
    };
    let mut steps = tick.steps();
    loop {
        let &Table { balls, hits, .. } = measured.table();
        if hits > 0 || balls[0].position[0] >= balls[1].position[0] {
            return (hits > 0).then_some(balls);
        }
        let step = match cut {
            Cut::WholeTicks => steps.next_within(f64::INFINITY),
            Cut::QuarterRadius => steps.next_for(balls),
            Cut::Clearance => steps.next_for(measured.bodies()),
        };
        match step.unwrap() {
            Some(step) => measured.advance(step.dt()),
            None => steps = tick.steps(),
        }
    }
}

#[test]
fn no_head_on_hit_is_missed_in_ten_thousand_shots() {
    let missed = [Cut::QuarterRadius, Cut::Clearance, Cut::WholeTicks].map(|cut| {
        let mut random = Random(1);
        let mut shot = |index: u32| {
            let speeds =
                [random.between(1.0, 30.0), random.between(1.0, 30.0) * f64::from(index % 2)];
            hit(speeds, random.between(0.1, 0.4), 0.0, cut).is_some()
        };
        (0..10_000).filter(|&index| !shot(index)).count()
    });
    println!(
        "head-on hits missed in 10,000: {} with steps, {} with clearance, {} on plain ticks",
        missed[0], missed[1], missed[2]
    );
    assert!(missed[0] == 0 && missed[1] == 0 && missed[2] > 5_000);
}

/// Shots whose overlaps, as parts of a diameter, are spread evenly from 0 to `widest`. Equal and
/// opposite speeds are the worst case.
fn glances(shots: u32, widest: f64, cut: Cut) -> impl Iterator<Item = (f64, Option<[Ball; 2]>)> {
    let mut random = Random(2);
    (0..shots).map(move |shot| {
        let overlap = widest * (f64::from(shot) + 0.5) / f64::from(shots);
        let (speed, gap) = (random.between(5.0, 30.0), random.between(0.1, 0.2));
        (overlap, hit([speed; 2], gap, 2.0 * RADIUS * (1.0 - overlap), cut))
    })
}

/// The overlap of each glance that is missed, the deepest last.
fn misses(shots: u32, widest: f64, cut: Cut) -> Vec<f64> {
    glances(shots, widest, cut)
        .filter(|(_, hit)| hit.is_none())
        .map(|(overlap, _)| overlap)
        .collect()
}

#[test]
fn only_grazing_hits_are_missed() {
    let missed = misses(20_000, 1.0, Cut::QuarterRadius);
    let (percent, deepest) = (missed.len() as f64 / 200.0, 100.0 * missed[missed.len() - 1]);
    println!("{percent:.2}% missed; the deepest overlapped by {deepest:.1}% of a diameter");
    assert!(percent < 1.3 && deepest < 3.2);
}

#[test]
fn with_clearance_under_one_graze_in_ten_thousand_is_missed() {
    let missed = misses(20_000, 1.0, Cut::Clearance);
    // So few are missed that the rate needs a closer look, at the thinnest thousandth.
    let thinnest = misses(2_000, 0.001, Cut::Clearance);
    let (rate, deepest) = (thinnest.len() as f64 / 200.0, 100.0 * thinnest[thinnest.len() - 1]);
    println!(
        "with clearance, {} missed in 20,000; looking closer, {rate:.2} in 10,000, the deepest by \
         {deepest:.3}% of a diameter",
        missed.len()
    );
    assert!(missed.len() <= 2 && rate <= 1.0 && deepest < 0.008);
}

#[test]
fn with_clearance_the_contact_normal_is_true_to_half_a_degree() {
    let [plain, with_clearance] = [Cut::QuarterRadius, Cut::Clearance].map(|cut| {
        let errors: Vec<f64> = glances(5_000, 1.0, cut)
            .filter_map(|(overlap, hit)| {
                let [[ax, ay], [bx, by]] = hit?.map(|ball| ball.position);
                Some(((by - ay).atan2(bx - ax) - (1.0 - overlap).asin()).abs().to_degrees())
            })
            .collect();
        (errors.iter().sum::<f64>() / errors.len() as f64, errors.into_iter().fold(0.0, f64::max))
    });
    println!("mean and worst error in degrees: {plain:.2?}; with clearance {with_clearance:.2?}");
    assert!(plain.0 > 3.0 && with_clearance.0 <= 0.5 && with_clearance.1 < 1.0);
}

#[test]
fn with_clearance_no_ball_sinks_into_a_ball_a_cushion_or_a_pocket() {
    let mut random = Random(3);
    let tick = tick_of(fixed(60).max_movement(FINE_MOVEMENT), secs(1));
    // The deepest that a ball is in each, in 80ths of a radius, when first seen to touch it.
    let mut deepest = [0.0_f64; 3];
    for _ in 0..300 {
        let balls = [0.0, 0.8, 1.6].map(|left| Ball {
            velocity: [(); 2].map(|()| random.between(-9.0, 9.0)),
            ..Ball::at([left + random.between(0.1, 0.8), random.between(0.1, 1.1)])
        });
        let mut measured = MeasuredTable::new(Table::with(balls));
        for _ in 0..30 {
            let mut steps = tick.steps();
            while let Some(step) = steps.next_for(measured.bodies()).unwrap() {
                let before = gaps(measured.table());
                measured.advance(step.dt());
                for (kind, gap) in gaps(measured.table()).into_iter().enumerate() {
                    if before[kind] >= 0.0 {
                        deepest[kind] = deepest[kind].max(-gap * 80.0 / RADIUS);
                    }
                }
            }
        }
    }
    for (deepest, movers) in deepest.into_iter().zip([2.0, 1.0, 1.0]) {
        assert!(deepest > 0.5 && deepest <= movers * 1.001, "{deepest}");
    }
}

/// The first ball's gaps to the second, to the cushions and to the pockets.
fn gaps(table: &Table<3>) -> [f64; 3] {
    let [ball, other, _] = table.balls;
    let [x, y] = ball.position;
    let can_meet = ball.place == Place::Cloth && other.place == Place::Cloth;
    let to_other = table::distance(ball.position, other.position);
    let to_pockets = table::POCKETS.map(|pocket| table::distance(pocket, ball.position));
    [
        if can_meet { to_other - 2.0 * RADIUS } else { f64::INFINITY },
        x.min(y).min(table::SIZE[0] - x).min(table::SIZE[1] - y) - RADIUS,
        to_pockets.into_iter().fold(f64::INFINITY, f64::min) - table::POCKET_RADIUS,
    ]
}

#[test]
fn with_clearance_the_break_ends_as_previewed() {
    let (preview, _) = table::play_out_with_clearance(Table::breaking()).unwrap();
    let hitchy = [16, 3, 48, 0, 2_500, 17, 400].map(ms);
    for (deltas, scale) in [(&[us(6_944)][..], 0.25), (&[ms(33)], 7.0), (&hitchy, 1.0)] {
        let mut stepper = started(fixed(60).max_movement(FINE_MOVEMENT));
        stepper.set_time_scale(scale).unwrap();
        let (mut measured, mut deltas) =
            (MeasuredTable::new(Table::breaking()), deltas.iter().cycle());
        while !measured.table().is_at_rest() {
            stepper.begin_frame_with(*deltas.next().unwrap());
            while let Some(tick) = stepper.next_tick() {
                measured.play(tick).unwrap();
            }
        }
        assert_eq!(measured.table().checksum(), preview.checksum());
    }
}
