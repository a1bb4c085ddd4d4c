//! "Shapes from parry" in `docs/hit-recipes.md`, which `build.rs` copies out of the page.

use parry2d::math::{DIM, Rotation};
use parry2d::query::ShapeCastOptions;
use parry2d::shape::SharedShape;
use scenes::random::Random;
use steadystep::{Error, Hits, Rate, Stepper};

use super::parry2d;
use crate::TOLERANCE;

include!(concat!(env!("OUT_DIR"), "/recipe.rs"));

fn random_vector(random: &mut Random, size: f64) -> Vector {
    Vector::from_array([(); DIM].map(|()| random.between(-size, size) as f32))
}

fn random_rotation(random: &mut Random) -> Rotation {
    let [from, to] = [(); 2].map(|()| random_vector(random, 1.0).normalize());
    Rotation::from_rotation_arc(from, to)
}

fn random_shape(random: &mut Random) -> SharedShape {
    let points = [(); 9].map(|()| random_vector(random, 0.5));
    let radius = random.between(0.05, 0.3) as f32;
    match random.between(0.0, 4.0) as u32 {
        0 => SharedShape::ball(radius),
        1 => SharedShape::capsule(points[0], points[1], radius),
        2 => SharedShape::convex_hull(&points).unwrap(),
        _ => {
            let part = |at| (Pose::from_translation(at), SharedShape::ball(radius));
            SharedShape::compound(points[..3].iter().copied().map(part).collect())
        }
    }
}

/// The time of the first hit in a tenth of a second. Both bodies stop there.
fn first_hit(mut bodies: Vec<Object>, hz: u32) -> Result<Option<f32>, Error> {
    let (stepper, mut hits, mut first) = (Stepper::fixed(Rate::hz(hz)?), Hits::new(), None);
    for number in 0..hz / 10 {
        hits.play(stepper.tick_at(number.into()).unwrap(), &mut bodies, |hit| {
            first.get_or_insert(hit.at().as_secs_f32());
            hit.pair().into_iter().for_each(|body| body.velocity = Vector::ZERO);
        })?;
    }
    Ok(first)
}

#[test]
fn a_hit_comes_at_the_moment_that_cast_shapes_gives() {
    let (mut random, mut hits, mut stray_casts, mut worst) = (Random(1), 0, 0, 0.0_f32);
    for shot in 0..1_000 {
        let shapes = [(); 2].map(|()| random_shape(&mut random));
        let [a, b] =
            [(&shapes[0], -3.0, 300.0), (&shapes[1], 0.0, -20.0)].map(|(shape, x, speed)| {
                let at = Vector::X * x + random_vector(&mut random, 0.3);
                let pose = Pose::from_parts(at, random_rotation(&mut random));
                let velocity = Vector::X * speed + random_vector(&mut random, 45.0);
                Object { shape: &**shape, pose, velocity }
            });
        let options = ShapeCastOptions::with_max_time_of_impact(0.1);
        let cast =
            query::cast_shapes(&a.pose, a.velocity, a.shape, &b.pose, b.velocity, b.shape, options);
        let cast = cast.unwrap();
        let gap_at = |secs: f32| a.after(secs.into()).gap(&b.after(secs.into())).abs() as f32;
        // For a capsule in 3D, `cast_shapes` can stop where `contact` says that nothing just touches.
        let is_stray = cast.is_some_and(|cast| gap_at(cast.time_of_impact) > 0.5 * TOLERANCE);
        for hz in [10, 60, 240] {
            let found = first_hit(vec![a, b], hz).unwrap();
            assert_eq!(found.is_some(), cast.is_some(), "shot {shot} at {hz} Hz");
            // For two capsules in 3D, `contact` can jump by over a millimetre within a nanosecond. So the
            // shapes must be just touching at the hit, or a nanosecond before it.
            let just_touch = |secs: f32| gap_at(secs).min(gap_at(secs - 1e-9)) < TOLERANCE;
            assert!(found.is_none_or(just_touch), "shot {shot} at {hz} Hz");
            if let Some((found, cast)) = found.zip(cast).filter(|_| !is_stray) {
                let closing_speed = (a.velocity - b.velocity).dot(a.pose.rotation * cast.normal1);
                worst = worst.max(((found - cast.time_of_impact) * closing_speed).abs());
            }
        }
        hits += u32::from(cast.is_some());
        stray_casts += u32::from(is_stray);
    }
    println!("{DIM}D: {hits} hits, {stray_casts} stray casts, and at most {worst:e} m of closing");
    assert!((300..900).contains(&hits) && stray_casts < hits / 20 && worst < TOLERANCE);
}

#[test]
fn shapes_that_start_just_touching_are_struck_only_if_they_close() {
    let corners = (0..1 << DIM)
        .map(|bits: u32| Vector::from_array(std::array::from_fn(|axis| (bits >> axis & 1) as f32)));
    let cube = SharedShape::convex_hull(&corners.collect::<Vec<_>>()).unwrap();
    let still = Object { shape: &*cube, pose: Pose::IDENTITY, velocity: Vector::ZERO };
    for hz in [10, 60, 240] {
        let beside = Object { pose: Pose::from_translation(Vector::X), ..still };
        let moving = |speed| vec![still, Object { velocity: Vector::X * speed, ..beside }];
        assert!(first_hit(moving(-5.0), hz).unwrap().unwrap() * 5.0 < TOLERANCE);
        assert_eq!(first_hit(moving(5.0), hz).unwrap(), None);
    }
}

#[test]
fn shapes_that_parry_cannot_compare_do_not_pass_for_being_apart() {
    let plane = SharedShape::halfspace(Vector::Y);
    let body = Object { shape: &*plane, pose: Pose::IDENTITY, velocity: Vector::ZERO };
    assert!(body.gap(&body).is_nan());
}
