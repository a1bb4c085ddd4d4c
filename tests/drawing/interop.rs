//! Each module runs only with its feature: `cargo test --all-features --test main interop`.
//! Add `--features glam034/glam-assert`, and so on, to have glam check what it is given.

#![allow(unused_macros, reason = "unused without a glam feature")]

/// What holds for every affine type. Its axes are worked out in `f64` and 3D, then cut to fit.
macro_rules! transform_tests {
    ($name:ident: $type:ident, $float:ty, $dimensions:literal) => {
        mod $name {
            use super::*;

            const N: usize = $dimensions;
            const CLOSE: f64 = 200.0 * <$float>::EPSILON as f64;
            /// Between the ends, and beyond them.
            const ALPHAS: [f64; 6] = [0.01, 0.25, 0.5, 0.9, 1.5, -0.5];

            fn transform(axes: DMat3, x: f64) -> $type {
                let mut columns = $type::IDENTITY.to_cols_array_2d();
                for (i, column) in columns[..N].iter_mut().enumerate() {
                    *column = std::array::from_fn(|j| axes.col(i)[j] as $float);
                }
                columns[N][0] = x as $float;
                $type::from_cols_array_2d(&columns)
            }

            /// Checks that a body whose axes follow `path` through a tick is drawn within
            /// `tolerance` of it.
            #[track_caller]
            fn assert_drawn_along(tolerance: f64, path: impl Fn(f64) -> DMat3) {
                let at = |alpha: f64| transform(path(alpha), 4.0 * alpha);
                let (from, to) = (at(0.0), at(1.0));
                assert_eq!([0.0, 1.0].map(|alpha| from.interpolate(&to, alpha)), [from, to]);
                for alpha in ALPHAS {
                    let (drawn, truth) = (from.interpolate(&to, alpha), at(alpha));
                    assert!(
                        drawn.abs_diff_eq(truth, tolerance as $float),
                        "{from} to {to} at {alpha} is {drawn}, not {truth}"
                    );
                }
            }

            /// Every coordinate axis, and some slanted directions.
            fn directions() -> Vec<DVec3> {
                let slanted = match N {
                    2 => [dvec3(1.0, 1.0, 0.0), dvec3(-3.0, 1.0, 0.0), dvec3(1.0, 9.0, 0.0)],
                    _ => [dvec3(4.0, 2.0, -3.0), dvec3(-3.0, 4.0, 2.0), dvec3(2.0, -3.0, 4.0)],
                };
                DVec3::AXES[..N].iter().chain(&slanted).map(|it| it.normalize()).collect()
            }

            fn pivots() -> Vec<DVec3> {
                if N == 2 { vec![DVec3::Z] } else { directions() }
            }

            fn headings() -> [DMat3; 4] {
                [0.0, 30.0, 135.0, -100.0].map(|degrees| turn(pivots().pop().unwrap(), degrees))
            }

            /// Plain, stretched, mirrored and sheared.
            fn shapes() -> [DMat3; 5] {
                let stretched = DMat3::from_diagonal(dvec3(2.0, 0.5, 3.0));
                let [x_mirror, y_mirror] = [DVec3::X, DVec3::Y].map(|axis| stretch(axis, -1.0));
                let skewed = shear(0, 1, 0.7) * shear(N - 1, 0, -0.4);
                [DMat3::IDENTITY, stretched, x_mirror * stretched, skewed, y_mirror * skewed]
            }

            fn poses() -> impl Iterator<Item = DMat3> {
                headings().into_iter().flat_map(|heading| shapes().map(|shape| heading * shape))
            }

            fn pairs_of_axes() -> impl Iterator<Item = (usize, usize)> {
                (0..N).flat_map(|a| (0..N).map(move |b| (a, b))).filter(|(a, b)| a != b)
            }

            #[test]
            fn any_shape_turns_rigidly_the_short_way() {
                for (pose, pivot) in poses().flat_map(|a| pivots().into_iter().map(move |b| (a, b)))
                {
                    for degrees in [1e-5, 20.0, -95.0, 150.0, 179.99, -179.99] {
                        assert_drawn_along(CLOSE, |t| turn(pivot, degrees * t) * pose);
                    }
                }
            }

            #[test]
            fn a_half_turn_is_rigid_too() {
                let to = transform(DMat3::from_diagonal(dvec3(-1.0, -1.0, 1.0)), 0.0);
                let drawn = $type::IDENTITY.interpolate(&to, 0.5);
                let ways = [90.0, -90.0].map(|degrees| transform(turn(DVec3::Z, degrees), 0.0));
                assert!(ways.iter().any(|&way| drawn.abs_diff_eq(way, CLOSE as $float)), "{drawn}");
            }

            #[test]
            fn each_axis_grows_steadily_as_it_turns() {
                let size = |t: f64| DMat3::from_diagonal(DVec3::ONE + dvec3(1.5, -0.6, 0.2) * t);
                for (pose, pivot) in poses().zip(pivots().into_iter().cycle()) {
                    assert_drawn_along(CLOSE, |t| turn(pivot, 140.0 * t) * pose * size(t));
                }
            }

            #[test]
            fn a_mirror_flip_flattens_and_does_not_spin() {
                for (pose, normal) in
                    poses().flat_map(|a| directions().into_iter().map(move |b| (a, b)))
                {
                    for size in [-1.0, -0.25, -3.0] {
                        let flip = |t| stretch(normal, 1.0.interpolate(&size, t));
                        assert_drawn_along(CLOSE, |t| pose * flip(t));
                        // As when its parent flips.
                        assert_drawn_along(CLOSE, |t| flip(t) * pose);
                    }
                }
            }

            #[test]
            fn a_flip_may_change_every_size() {
                for (pose, axis) in poses().zip((0..N).cycle()) {
                    let mut size = dvec3(2.0, 0.5, 3.0);
                    size[axis] *= -1.0;
                    let scale = |t| DMat3::from_diagonal(DVec3::ONE.lerp(size, t));
                    assert_drawn_along(CLOSE, |t| pose * scale(t));
                }
                if N == 3 {
                    assert_drawn_along(CLOSE, |t| DMat3::IDENTITY * (1.0 - 2.0 * t));
                }
            }

            #[test]
            fn a_flip_during_a_turn_moves_each_point_in_a_straight_line() {
                for (pivot, normal) in pivots().into_iter().cycle().skip(1).zip(directions()) {
                    for degrees in [5.0, -60.0, 170.0] {
                        let to = turn(pivot, degrees) * stretch(normal, -1.0);
                        assert_drawn_along(CLOSE, |t| DMat3::IDENTITY * (1.0 - t) + to * t);
                    }
                }
            }

            #[test]
            fn a_body_that_only_moves_keeps_every_bit_of_its_shape() {
                for pose in poses() {
                    let drawn = transform(pose, 0.0).interpolate(&transform(pose, 4.0), 0.25);
                    assert_eq!(drawn, transform(pose, 1.0));
                }
            }

            #[test]
            fn a_shear_grows_steadily_along_any_axis() {
                for (along, by) in pairs_of_axes() {
                    for (heading, (from, to)) in headings().into_iter().zip([
                        (0.0, 1.0),
                        (-2.0, 3.0),
                        (0.5, 0.0),
                        (1.0, 1.1),
                    ]) {
                        let skew = |t| shear(along, by, from.interpolate(&to, t));
                        assert_drawn_along(CLOSE, |t| heading * skew(t));
                    }
                }
            }

            /// The two ends don't say how much of this was a turn, so no blend is exact. It is out
            /// by less than the change in shear.
            #[test]
            fn a_shear_that_changes_during_a_turn_stays_near_its_path() {
                for ((along, by), pivot) in pairs_of_axes().zip(pivots().into_iter().cycle()) {
                    for degrees in [10.0, -90.0, 160.0] {
                        let skew = |t: f64| shear(along, by, 0.3 + 0.1 * t);
                        assert_drawn_along(0.1, |t| turn(pivot, degrees * t) * skew(t));
                    }
                    // A wheel under a parent that is stretched.
                    assert_drawn_along(0.02, |t| stretch(DVec3::X, 2.0) * turn(pivot, 10.0 * t));
                }
            }

            #[test]
            fn a_flat_body_still_turns_rigidly() {
                for (axis, pivot) in DVec3::AXES[..N].iter().zip(pivots().into_iter().cycle()) {
                    for (from, to) in [(0.0, 0.0), (0.0, 1.0), (-1.0, 0.0)] {
                        let flat = |t| stretch(*axis, from.interpolate(&to, t));
                        assert_drawn_along(CLOSE, |t| turn(pivot, 120.0 * t) * flat(t));
                    }
                }
            }

            #[test]
            fn a_body_grows_from_nothing_and_shrinks_to_it() {
                for pose in poses() {
                    assert_drawn_along(CLOSE, |t| pose * t);
                    assert_drawn_along(CLOSE, |t| pose * (1.0 - t));
                }
            }

            #[test]
            fn size_does_not_change_the_turn() {
                for size in [1e-30, 1e30] {
                    let at = |degrees| transform(turn(DVec3::Z, degrees) * size, 0.0);
                    let drawn = at(0.0).interpolate(&at(120.0), 0.25);
                    assert!(drawn.abs_diff_eq(at(30.0), (CLOSE * size) as $float), "{drawn}");
                }
            }

            #[test]
            fn an_entry_that_is_not_finite_spoils_no_other() {
                let good = transform(headings()[1], 1.0).to_cols_array();
                for bad in [<$float>::NAN, <$float>::INFINITY, <$float>::NEG_INFINITY] {
                    for spoilt in 0..good.len() {
                        let mut other = transform(headings()[2], 3.0).to_cols_array();
                        other[spoilt] = bad;
                        for ends in [[good, other], [other, good]] {
                            let [from, to] = ends.map(|end| $type::from_cols_array(&end));
                            let drawn = from.interpolate(&to, 0.5).to_cols_array();
                            for (index, entry) in drawn.into_iter().enumerate() {
                                assert_eq!(entry.is_finite(), index != spoilt, "{from} to {to}");
                            }
                        }
                    }
                }
            }

            #[test]
            fn an_alpha_that_is_not_finite_does_not_panic() {
                let [from, to] = [1, 2].map(|index| transform(headings()[index], 0.0));
                for alpha in [f64::NAN, f64::INFINITY] {
                    assert!(!from.interpolate(&to, alpha).is_finite());
                }
            }
        }
    };
}

macro_rules! glam_tests {
    ($glam:ident $(, $newer_transform:ident)*) => {
        use steadystep::Interpolate;
        use $glam::*;

        transform_tests!(affine2: Affine2, f32, 2);
        transform_tests!(daffine2: DAffine2, f64, 2);
        transform_tests!(affine3a: Affine3A, f32, 3);
        transform_tests!(daffine3: DAffine3, f64, 3);
        $(transform_tests!(affine3: $newer_transform, f32, 3);)*

        fn turn(pivot: DVec3, degrees: f64) -> DMat3 {
            DMat3::from_axis_angle(pivot, degrees.to_radians())
        }

        /// Scales along one direction. By -1, it is a mirror.
        fn stretch(along: DVec3, by: f64) -> DMat3 {
            let [x, y, z] = DVec3::AXES.map(|axis| axis + along * along.dot(axis) * (by - 1.0));
            DMat3::from_cols(x, y, z)
        }

        /// Leans one axis along another.
        fn shear(along: usize, leaning: usize, by: f64) -> DMat3 {
            let mut matrix = DMat3::IDENTITY;
            matrix.col_mut(leaning)[along] = by;
            matrix
        }

        #[test]
        fn a_point_on_a_flipping_sprite_goes_straight_to_its_mirror_image() {
            let drawn = Affine2::IDENTITY.interpolate(&Affine2::from_scale(vec2(1.0, -1.0)), 0.25);
            assert_eq!(drawn.transform_point2(Vec2::ONE), vec2(1.0, 0.5));
        }

        #[test]
        fn a_point_on_a_sheared_sprite_moves_with_it() {
            let at = |x| Affine2::from_cols(Vec2::X, Vec2::ONE, vec2(x, 0.0));
            let drawn = at(0.0).interpolate(&at(4.0), 0.5);
            assert_eq!(drawn.transform_point2(Vec2::ONE), vec2(4.0, 1.0));
        }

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
    glam_tests!(glam032, Affine3);
}

#[cfg(feature = "glam033")]
mod glam_033 {
    glam_tests!(glam033, Affine3);
}

#[cfg(feature = "glam034")]
mod glam_034 {
    glam_tests!(glam034, Affine3);
}

/// The parts of a quaternion that turns about z.
#[cfg(any(feature = "mint05", feature = "nalgebra034", feature = "nalgebra035"))]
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

macro_rules! nalgebra_test {
    ($name:ident, $version:ident) => {
        #[test]
        fn $name() {
            use approx::assert_abs_diff_eq;
            use steadystep::Interpolate;
            use $version::{Complex, Isometry2, Isometry3, Point2, Unit};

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
            assert_abs_diff_eq!(
                drawn.rotation.coords.as_slice(),
                &about_z(-20.0)[..],
                epsilon = 1e-14
            );
        }
    };
}

#[cfg(feature = "nalgebra034")]
nalgebra_test!(nalgebra_034_types_interpolate, nalgebra034);
#[cfg(feature = "nalgebra035")]
nalgebra_test!(nalgebra_035_types_interpolate, nalgebra035);
