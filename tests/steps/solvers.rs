//! What uneven steps do to each kind of solver, and the cure that the manual teaches for it.
//! `--nocapture` prints the figures.

use crate::common::displays::Random;
use crate::common::*;
use approx::assert_relative_eq;
use steadystep::{Builder, ManualClock, Motion, Step};

/// The steps of so many ticks, beside a bullet of radius 1 whose speed is asked for once a tick.
fn ticks_beside(
    builder: Builder<ManualClock>,
    ticks: usize,
    mut bullet_speed: impl FnMut() -> f64,
) -> Vec<Vec<Step>> {
    let tick = tick_of(builder, secs(1));
    let cut = |_| {
        let (mut steps, bullet) = (tick.steps(), Motion::from_speed(bullet_speed(), 1.0));
        std::iter::from_fn(|| steps.next_for([bullet]).unwrap()).collect()
    };
    (0..ticks).map(cut).collect()
}

fn varying(fastest: f64) -> impl FnMut() -> f64 {
    let mut random = Random(1);
    move || random.between(0.0, fastest)
}

#[test]
fn equal_steps_leave_no_sliver_to_stop_a_position_based_solver() {
    let glide = |builder| {
        let steps = ticks_beside(builder, 1, || 0.0).concat();
        let (mut x, mut velocity) = (10.0_f32, 2.0);
        for step in &steps {
            let before = x;
            x += velocity * step.dt_f32();
            velocity = (x - before) / step.dt_f32();
        }
        (steps.into_iter().map(Step::dt).collect::<Vec<_>>(), velocity)
    };
    // A `Duration` can't hold 1/240 s, so four of it fall short of the tick.
    let (steps, velocity) = glide(fixed(60).max_step(secs(1) / 240));
    assert!(steps.len() == 5 && steps[4] < 3e-9 && velocity == 0.0);

    let (steps, velocity) = glide(fixed(60).min_steps_per_tick(4));
    assert_eq!(steps, [1.0 / 240.0; 4]);
    assert_relative_eq!(velocity, 2.0, max_relative = 1e-3);
}

/// Unit masses joined by springs, and tied at both ends.
struct Rope {
    offsets: [f64; 8],
    velocities: [f64; 8],
}

impl Rope {
    const STIFFNESS: f64 = 4_000.0;

    fn plucked() -> Self {
        Self { offsets: [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0], velocities: [0.0; 8] }
    }

    /// Semi-implicit Euler.
    fn advance(&mut self, dt: f64) {
        for (velocity, near) in self.velocities[1..].iter_mut().zip(self.offsets.windows(3)) {
            *velocity += Self::STIFFNESS * (near[0] - 2.0 * near[1] + near[2]) * dt;
        }
        for (offset, velocity) in self.offsets.iter_mut().zip(self.velocities) {
            *offset += velocity * dt;
        }
    }

    fn energy(&self) -> f64 {
        let stretch: f64 = self.offsets.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
        let motion: f64 = self.velocities.iter().map(|velocity| velocity * velocity).sum();
        (Self::STIFFNESS * stretch + motion) / 2.0
    }

    /// The part of its energy that it has after a minute. A second's mean hides the ripple.
    fn energy_kept(builder: Builder<ManualClock>) -> f64 {
        let mut rope = Self::plucked();
        let mut energies = Vec::new();
        for steps in ticks_beside(builder, 3_600, varying(240.0)) {
            steps.iter().for_each(|step| rope.advance(step.dt()));
            energies.push(rope.energy());
        }
        energies[3_540..].iter().sum::<f64>() / 60.0 / Self::plucked().energy()
    }
}

#[test]
fn a_springy_rope_keeps_its_energy_with_enough_equal_steps() {
    // At its fastest, the bullet needs 16 steps a tick.
    let [uneven, even, too_few, enough] = [
        fixed(60).max_step(ms(4)),
        fixed(60).max_step(ms(4)).even_steps(true),
        fixed(60).min_steps_per_tick(5),
        fixed(60).min_steps_per_tick(16),
    ]
    .map(Rope::energy_kept);
    println!(
        "energy after a minute: {uneven:.3} by default, {even:.3} with even_steps, {too_few:.3} with \
         too few equal steps, {enough:.3} with enough"
    );
    assert!([uneven, even, too_few].iter().all(|kept| (kept - 1.0).abs() > 0.2));
    assert_relative_eq!(enough, 1.0, epsilon = 0.02);
}

#[test]
fn position_verlet_that_allows_for_the_last_step_gets_no_kick() {
    const GRAVITY: f64 = -9.81;
    type Verlet = fn(f64, f64, f64) -> f64;
    let plain: Verlet = |moved, dt, _| moved + GRAVITY * dt * dt;
    let corrected: Verlet =
        |moved, dt, last_dt| moved * (dt / last_dt) + GRAVITY * dt * (dt + last_dt) / 2.0;

    let steps = ticks_beside(fixed(60).even_steps(true), 60, varying(240.0)).concat();
    let [plain, corrected] = [plain, corrected].map(|next_move| {
        let (mut time, mut last_dt, mut worst) = (0.0, 1.0 / 60.0, 0.0_f64);
        let true_speed = |time: f64| 5.0 + GRAVITY * time;
        let mut moved = true_speed(-last_dt / 2.0) * last_dt;
        for dt in steps.iter().map(|step| step.dt()) {
            moved = next_move(moved, dt, last_dt);
            worst = worst.max((moved / dt - true_speed(time + dt / 2.0)).abs());
            (time, last_dt) = (time + dt, dt);
        }
        worst
    });
    println!("worst error in speed: {plain:.0} m/s; corrected, {corrected:.0e} m/s");
    assert!(plain > 30.0 && corrected < 1e-9);
}

#[test]
fn a_jump_is_as_high_with_a_bullet_elsewhere_as_without() {
    const GRAVITY: f64 = -500.0;
    // Semi-implicit Euler adds the whole of `a·dt²`, where half is right.
    let heights = |part: f64| {
        [0.0, 4_000.0].map(|bullet_speed| {
            let (mut y, mut velocity, mut highest) = (0.0, 330.0, 0.0_f64);
            for steps in ticks_beside(fixed(60), 60, || bullet_speed) {
                for dt in steps.into_iter().map(Step::dt) {
                    y += velocity * dt + part * GRAVITY * dt * dt;
                    velocity += GRAVITY * dt;
                }
                highest = highest.max(y);
            }
            highest
        })
    };
    let (euler, exact) = (heights(1.0), heights(0.5));
    println!("heights alone and beside a bullet: {euler:.1?} by Euler; {exact:.1?} as taught");
    assert!(euler[1] - euler[0] > 2.0);
    assert_relative_eq!(exact[0], exact[1], max_relative = 1e-12);
}

#[test]
fn a_slow_f32_body_keeps_moving_on_a_cut_of_its_own() {
    let (walker, bullet) = (Motion::from_speed(1.5, 0.4), Motion::from_speed(400.0, 0.02));
    let tick = tick_of(fixed(60), secs(1));
    let walked = |group: &[Motion]| {
        let mut x = 600.0_f32;
        for _ in 0..60 {
            let mut steps = tick.steps();
            while let Some(step) = steps.next_for(group).unwrap() {
                x += 1.5 * step.dt_f32();
            }
        }
        x - 600.0
    };
    assert_eq!(walked(&[walker, bullet]), 0.0);
    assert_relative_eq!(walked(&[walker]), 1.5, max_relative = 2e-3);
}
