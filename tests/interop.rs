//! Each module runs only with its feature: `cargo test --all-features --test interop`.

#[allow(unused_macros, reason = "unused without a glam feature")]
macro_rules! glam_tests {
    ($glam:ident) => {
        use steadystep::Interpolate;
        use $glam::*;

        #[test]
        fn vectors_go_in_a_straight_line() {
            assert_eq!(vec2(0.0, 8.0).interpolate(&vec2(4.0, 8.0), 0.25), vec2(1.0, 8.0));
            assert_eq!(Vec3A::ZERO.interpolate(&Vec3A::splat(4.0), 1.5), Vec3A::splat(6.0));
            assert_eq!(DVec4::splat(0.1).interpolate(&DVec4::splat(1e17), 0.0), DVec4::splat(0.1));
        }

        #[test]
        fn a_quaternion_turns_steadily_by_the_shortest_arc() {
            let turn =
                |degrees: f64| DQuat::from_axis_angle(dvec3(0.6, 0.0, 0.8), degrees.to_radians());
            let cases = [
                (350.0, 10.0, 0.25, -5.0),
                (0.0, 160.0, 0.25, 40.0),
                (20.0, 60.0, 1.5, 80.0),
                (0.0, 4e-7, 0.25, 1e-7),
            ];
            for (from, to, alpha, expected) in cases {
                for (from, to) in [(turn(from), turn(to)), (turn(from), -turn(to))] {
                    let drawn = from.interpolate(&to, alpha);
                    assert!([drawn, -drawn].iter().any(|it| it.abs_diff_eq(turn(expected), 1e-14)));
                    assert_eq!([0.0, 1.0].map(|alpha| from.interpolate(&to, alpha)), [from, to]);
                }
            }
            assert_eq!(Quat::IDENTITY.interpolate(&-Quat::IDENTITY, 0.5), Quat::IDENTITY);
        }

        #[test]
        fn a_transform_keeps_its_shape_as_it_turns() {
            let flat = |size: f32, degrees: f32| {
                Affine2::from_scale_angle_translation(
                    Vec2::splat(size),
                    degrees.to_radians(),
                    vec2(size, 1.0),
                )
            };
            assert!(
                flat(1.0, 150.0)
                    .interpolate(&flat(3.0, -150.0), 0.5)
                    .abs_diff_eq(flat(2.0, 180.0), 1e-5)
            );
            assert!(
                flat(0.0, 0.0)
                    .interpolate(&flat(2.0, 30.0), 0.5)
                    .abs_diff_eq(flat(1.0, 30.0), 1e-5)
            );

            let solid = |size: f32, degrees: f32| {
                let rotation = Quat::from_rotation_y(degrees.to_radians());
                Affine3A::from_scale_rotation_translation(
                    Vec3::splat(size),
                    rotation,
                    Vec3::X * size,
                )
            };
            assert!(
                solid(1.0, 300.0)
                    .interpolate(&solid(3.0, 80.0), 0.5)
                    .abs_diff_eq(solid(2.0, 10.0), 1e-5)
            );
            assert!(
                solid(0.0, 0.0)
                    .interpolate(&solid(2.0, 30.0), 0.5)
                    .abs_diff_eq(solid(1.0, 30.0), 1e-5)
            );
            assert_eq!(solid(1.3, 7.0).interpolate(&solid(1.3, 7.0), 0.3), solid(1.3, 7.0));
        }
    };
}

#[cfg(feature = "glam027")]
mod glam_027 {
    glam_tests!(glam027);
}

#[cfg(feature = "glam032")]
mod glam_032 {
    glam_tests!(glam032);
}

#[cfg(feature = "glam033")]
mod glam_033 {
    glam_tests!(glam033);
}

#[cfg(feature = "glam034")]
mod glam_034 {
    glam_tests!(glam034);
}

/// The parts of a quaternion that turns about z.
#[cfg(any(feature = "mint05", feature = "nalgebra035"))]
fn about_z(degrees: f64) -> [f64; 4] {
    let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
    [0.0, 0.0, sin, cos]
}

#[cfg(feature = "mint05")]
#[test]
fn mint_types_interpolate() {
    use mint05::{Point2, Quaternion, Vector3};
    use steadystep::Interpolate;

    let (from, to) = (Vector3::from([0.0_f32, 4.0, 8.0]), Vector3::from([4.0; 3]));
    assert_eq!(from.interpolate(&to, 0.25), [1.0, 4.0, 7.0].into());
    assert_eq!(Point2::from([0.0, 4.0]).interpolate(&[4.0, 0.0].into(), 0.25), [1.0, 3.0].into());

    let drawn: [f64; 4] =
        Quaternion::from(about_z(10.0)).interpolate(&about_z(330.0).into(), 0.75).into();
    approx::assert_abs_diff_eq!(drawn[..], about_z(-20.0)[..], epsilon = 1e-14);
}

#[cfg(feature = "nalgebra035")]
#[test]
fn nalgebra_types_interpolate() {
    use approx::assert_abs_diff_eq;
    use nalgebra035::{Complex, Isometry2, Isometry3, Point2, Unit};
    use steadystep::Interpolate;

    assert_eq!(
        Point2::new(0.0_f32, 4.0).interpolate(&Point2::new(4.0, 0.0), 0.25),
        Point2::new(1.0, 3.0)
    );

    let flat = |x: f64, degrees: f64| Isometry2 {
        rotation: Unit::new_unchecked(Complex::new(
            degrees.to_radians().cos(),
            degrees.to_radians().sin(),
        )),
        translation: [x, 1.0].into(),
    };
    let (drawn, expected) =
        (flat(0.0, 170.0).interpolate(&flat(4.0, -150.0), 0.75), flat(3.0, -160.0));
    assert_eq!(drawn.translation, expected.translation);
    assert_abs_diff_eq!(drawn.rotation.re, expected.rotation.re, epsilon = 1e-14);
    assert_abs_diff_eq!(drawn.rotation.im, expected.rotation.im, epsilon = 1e-14);

    let solid = |x: f64, degrees: f64| Isometry3 {
        rotation: Unit::new_unchecked(about_z(degrees).into()),
        translation: [x, 1.0, 2.0].into(),
    };
    let drawn = solid(0.0, 10.0).interpolate(&solid(4.0, 330.0), 0.75);
    assert_eq!(drawn.translation, [3.0, 1.0, 2.0].into());
    assert_abs_diff_eq!(drawn.rotation.coords.as_slice(), &about_z(-20.0)[..], epsilon = 1e-14);
}
