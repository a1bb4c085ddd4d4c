//! Contacts between parry's shapes, against its own `cast_shapes`.

#![allow(clippy::duplicate_mod, reason = "the same code is compiled for two and three dimensions")]

use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::{Pose, SharedShape, Vector};
use scenes::random::Random;
use steadystep::{Rate, Stepper};

/// The manual's recipe and its tests, compiled for each of parry's two crates.
#[path = "parry"]
mod in_2d {
    use rapier2d::parry as parry2d;

    mod recipe;
}

#[path = "parry"]
mod in_3d {
    use parry3d as parry2d;

    mod recipe;
}

/// parry works in `f32`, and its searches stop once they are about this near, in metres.
const TOLERANCE: f32 = 1e-3;

fn random_vector(random: &mut Random, size: f64) -> Vector {
    Vector::from_array([(); 2].map(|()| random.between(-size, size) as f32))
}

fn random_shape(random: &mut Random) -> SharedShape {
    let points = [(); 7].map(|()| random_vector(random, 0.5));
    if random.fraction() < 0.5 {
        SharedShape::capsule(points[0], points[1], random.between(0.05, 0.3) as f32)
    } else {
        SharedShape::convex_hull(&points).unwrap()
    }
}

#[test]
fn a_step_ends_at_the_moment_that_cast_shapes_gives() {
    let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
    let (mut random, mut hits, mut worst) = (Random(1), 0, 0.0_f32);
    for shot in 0..2_000 {
        let (moving, still) = (random_shape(&mut random), random_shape(&mut random));
        let start = Vector::new(-3.0, 0.0) + random_vector(&mut random, 0.8);
        let velocity = Vector::new(300.0, 0.0) + random_vector(&mut random, 90.0);
        let angle = random.between(-3.0, 3.0) as f32;
        let after = |dt: f32| Pose::new(start + velocity * dt, angle);
        let contact_after =
            |dt| query::contact(&after(dt), &*moving, &Pose::IDENTITY, &*still, 99.0).unwrap();
        // `contact` has no answer for shapes that just touch, and `distance` stops at zero.
        let signed = |dt| contact_after(dt).map_or(0.0, |contact| contact.dist);
        let distance = |dt| query::distance(&after(dt), &*moving, &Pose::IDENTITY, &*still);
        let unsigned = |dt| distance(dt).unwrap().distance - 1e-6;
        let gap: &dyn Fn(f32) -> f32 = if shot % 2 == 0 { &signed } else { &unsigned };

        let mut steps = tick.steps();
        let mut step = steps.next_within(f64::INFINITY).unwrap().unwrap();
        let is_hit = steps.end_at_contact(&mut step, |dt| gap(dt as f32).into());

        let options = ShapeCastOptions::with_max_time_of_impact(tick.dt_f32());
        let (from, to) = (after(0.0), Pose::IDENTITY);
        let cast =
            query::cast_shapes(&from, velocity, &*moving, &to, Vector::ZERO, &*still, options);
        let cast = cast.unwrap();
        assert_eq!(is_hit, cast.is_some(), "shot {shot}");
        if let Some(cast) = cast {
            let closing_speed =
                velocity.dot(contact_after(0.999 * cast.time_of_impact).unwrap().normal1);
            worst = worst.max(((step.dt_f32() - cast.time_of_impact) * closing_speed).abs());
            hits += 1;
        }
    }
    println!("in {hits} hits, the two moments differ by at most {worst:e} m of closing");
    assert!((500..1_500).contains(&hits) && worst < TOLERANCE);
}
