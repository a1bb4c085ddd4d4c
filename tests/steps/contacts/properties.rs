//! The rules, on random gaps whose first contact has a closed form.

use proptest::prelude::*;

use super::*;
use crate::common::*;

fn any_tick() -> impl Strategy<Value = Tick> {
    (1..2_000_u32, 0..1_u64 << 30)
        .prop_map(|(rate, number)| fixed(rate).build().unwrap().tick_at(number).unwrap())
}

/// A convex gap that is below zero from `enters` for `lasts` seconds, and has one of three shapes.
fn convex(shape: u8, enters: f64, lasts: f64, steepness: f64) -> impl Fn(f64) -> f64 {
    move |dt| {
        let (closing, opening) = (enters - dt, dt - enters - lasts);
        match shape {
            0 => -closing * opening,
            1 => closing.max(steepness * opening),
            _ => closing.max(steepness * opening).max(-0.1 * lasts),
        }
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn the_first_contact_of_a_convex_gap_is_found_in_any_unit(
        (tick, shape) in (any_tick(), 0..3_u8),
        (enters, lasts) in (0.0..1.2, -8.0..0.0),
        (steepness, unit) in (-3.0..3.0, -30.0..30.0),
    ) {
        let [lasts, steepness, unit] = [lasts, steepness, unit].map(|power| 10.0_f64.powf(power));
        let enters = enters * tick.dt();
        let gap = convex(shape, enters, lasts, steepness);
        let (dt, is_hit) = first_cut(tick, |dt| unit * gap(dt));
        prop_assert_eq!((is_hit, gap(dt) < 0.0), (enters < tick.dt(), is_hit));
        prop_assert!((0.0..=NANOSECOND).contains(&(dt - enters.min(tick.dt()))));
    }

    #[test]
    fn the_order_of_the_calls_changes_no_bit(
        tick in any_tick(),
        mut grazes in prop::collection::vec((0.0..1.5, 1e-6..1e-2), 1..8),
    ) {
        let cut = |grazes: &[(f64, f64)]| {
            let mut steps = tick.steps();
            let mut step = steps.next_within(f64::INFINITY).unwrap().unwrap();
            for &(enters, lasts) in grazes {
                steps.end_at_contact(&mut step, convex(0, enters * tick.dt(), lasts, 1.0));
            }
            (step, steps.next_within(f64::INFINITY))
        };
        let as_given = cut(&grazes);
        grazes.sort_by(|a, b| a.0.total_cmp(&b.0));
        prop_assert_eq!(cut(&grazes[..1]), as_given);
    }

    #[test]
    fn the_order_of_the_calls_changes_no_step_beside_resting_bodies(
        tick in any_tick(),
        mut pairs in prop::collection::vec((-12.0..0.0, -1.0..1.0_f64, -1.0..1.0_f64), 2..5),
    ) {
        let steps_of = |pairs: &[(f64, f64, f64)]| {
            let mut steps = tick.steps();
            let next = || {
                let mut step = steps.next_within(f64::INFINITY).unwrap()?;
                for &(power, side, speed) in pairs {
                    let height = 10.0_f64.powf(power).copysign(side);
                    steps.end_at_contact(&mut step, |dt| {
                        let part = dt / tick.dt();
                        height + (speed.powi(5) - part) * part
                    });
                }
                Some(step)
            };
            std::iter::from_fn(next).take(12).collect::<Vec<_>>()
        };
        let as_given = steps_of(&pairs);
        pairs.reverse();
        prop_assert_eq!(steps_of(&pairs), as_given);
    }

    #[test]
    fn a_ticks_first_contact_is_exact_however_gentle(
        tick in any_tick(),
        (gravity, lands, speed) in (0.1..3e3_f64, 0.0..1.0_f64, 0.0..1.0_f64),
    ) {
        // No slower speed can come from above the floor.
        let lands = lands * lands * tick.dt();
        let speed = gravity * (0.5 * lands + speed * speed * tick.dt());
        let gap = |dt: f64| -(speed + 0.5 * gravity * (dt - lands)) * (dt - lands);
        let (dt, is_hit) = first_cut(tick, gap);
        prop_assert!(is_hit && (0.0..=NANOSECOND).contains(&(dt - lands)));
    }

    #[test]
    fn a_partial_tick_takes_the_whole_ticks_steps_until_its_last(
        (min_steps, even) in (1..4_u32, any::<bool>()),
        (part, period, gravity) in (0.01..0.99, 0.001..0.02, 0.0..300.0),
    ) {
        let mut stepper = started(fixed(50).min_steps_per_tick(min_steps).even_steps(even));
        frame(&mut stepper, ms(20).mul_f64(part));
        let gap = |_, dt: f64| period * period - (period + gravity * period * dt) * dt;
        let [partial, whole] = [stepper.partial_tick(), stepper.tick_at(0)]
            .map(|tick| cuts(tick.unwrap(), gap).collect::<Vec<_>>());
        let last = partial.len() - 1;
        prop_assert_eq!(&partial[..last], &whole[..last]);
        prop_assert!(partial[last].dt <= whole[last].dt);
        for (steps, length) in [(partial, part * 0.02), (whole, 0.02)] {
            prop_assert!((steps.iter().map(|cut| cut.dt).sum::<f64>() - length).abs() < NANOSECOND);
        }
    }
}
