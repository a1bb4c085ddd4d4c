//! What the one line brings: smoothing, exact rates and catch-up limits.

use std::time::Duration;

use crate::common::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::Stepper;

/// Of 2,500 frames on a 60 Hz display whose timer is up to 1 ms off, those without one fixed update.
fn uneven_frames(mut app: App) -> usize {
    app.fixed().set_timestep_hz(60.0);
    let (mut random, mut last) = (random(), Duration::ZERO);
    let counts = (1..=2_600).map(|frame| {
        let now = Duration::from_secs_f64(f64::from(frame) / 60.0 + (random() - 0.5) * 0.002);
        app.timed_frame(now - std::mem::replace(&mut last, now))
    });
    counts.collect::<Vec<_>>()[100..].iter().filter(|&&count| count != 1).count()
}

#[test]
fn timer_noise_leaves_one_fixed_update_a_frame() {
    let (without, with) = (uneven_frames(plain()), uneven_frames(smoothed()));
    println!("uneven frames in 2,500: {without} without the plug-in, {with} with it");
    assert!(without > 1_000);
    assert_eq!(with, 0);
}

#[test]
fn a_rounded_timestep_counts_as_its_whole_rate() {
    for hz in [1, 7, 30, 60, 64, 90, 144, 240] {
        let nearest = Duration::from_secs_f64(1.0 / f64::from(hz));
        for timestep in [nearest, Duration::from_secs(1) / hz] {
            let mut app = game();
            app.fixed().set_timestep(timestep);
            assert_eq!((0..10).map(|_| app.frame(ms(200))).sum::<u32>(), 2 * hz);
            assert_eq!(app.stepper().rate(), Rate::hz(hz).ok());
            assert_eq!(app.fixed().elapsed(), ms(2_000));
            assert_eq!((app.fixed().delta(), app.fixed().timestep()), (timestep, timestep));
        }
    }
}

#[test]
fn any_other_timestep_is_taken_as_it_is() {
    for nanos in [16_666_665, 16_666_668, 16_000_000, 9_999_999, 10_000_001, 3_000_000_000] {
        let mut app = game();
        app.fixed().set_timestep(Duration::from_nanos(nanos));
        app.frame(ms(1));
        assert_eq!(app.stepper().rate(), Rate::from_period(Duration::from_nanos(nanos)).ok());
    }
}

#[test]
fn a_frame_of_any_length_is_made_up_to_max_delta() {
    let mut app = game();
    assert_eq!([app.frame(ms(400)), app.frame(ms(60_000))], [25, 25]);
    assert_eq!((app.virt().delta(), app.virt().elapsed()), (ms(250), ms(500)));
    assert_eq!(app.stepper().dropped(), ms(59_900));
}

#[test]
fn the_steppers_own_limits_and_rate_apply() {
    let mut app = game_with(Stepper::builder().max_ticks_per_frame(3));
    assert_eq!(app.frame(ms(105)), 3);
    assert_eq!(app.fixed().overstep(), ms(5));

    **app.stepper() = Stepper::fixed(Rate::HZ_120);
    assert_eq!(app.frame(ms(100)), 12);
    assert_eq!(app.fixed().timestep(), Rate::HZ_120.period());
}

#[test]
fn a_backlog_that_is_kept_stays_within_max_delta() {
    for (speed, frame) in [(1.0, ms(50)), (5.0, ms(10))] {
        let mut app = game_with(Stepper::builder().max_ticks_per_frame(1).keep_backlog(true));
        app.virt().set_max_delta(ms(100));
        app.virt().set_relative_speed(speed);
        (0..20).for_each(|_| assert_eq!(app.frame(frame), 1));
        assert_eq!(app.stepper().owed(), ms(90), "at speed {speed}");
        assert_eq!(app.fixed().overstep_fraction(), 1.0);
    }
}

#[test]
fn frames_counted_in_timesteps_run_exactly_that_many() {
    for hz in [30.0, 60.0, 64.0, 59.94, 144.0] {
        let mut app = smoothed();
        app.fixed().set_timestep_hz(hz);
        for count in [1, 5, 4, 0, 3, 6].into_iter().flat_map(|count| [count; 30]) {
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(count));
            assert_eq!(app.counted_update(), count, "at {hz} Hz");
        }
    }
}

#[test]
fn smoothing_is_as_it_was_after_frames_counted_in_timesteps() {
    for (mut app, is_smoothing) in [(smoothed(), true), (game(), false)] {
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        (0..2).for_each(|_| app.update());
        app.frame(ms(10));
        assert_eq!(app.stepper().is_smoothing(), is_smoothing);
    }
}

#[test]
fn frames_of_one_timestep_run_one_fixed_update_each() {
    for hz in [30.0, 50.0, 60.0, 64.0, 120.0, 144.0] {
        let mut app = smoothed();
        app.fixed().set_timestep_hz(hz);
        let timestep = app.fixed().timestep();
        (0..300).for_each(|frame| assert_eq!(app.frame(timestep), 1, "{hz} Hz, frame {frame}"));
    }
}

#[test]
fn frames_of_whole_timesteps_run_that_many_without_smoothing_too() {
    for hz in [30.0, 60.0, 90.0, 120.0, 144.0] {
        for count in [1, 3] {
            let mut app = game();
            app.fixed().set_timestep_hz(hz);
            let delta = app.fixed().timestep() * count;
            for frame in 0..300 {
                assert_eq!(app.frame(delta), count, "{hz} Hz, frame {frame}");
                assert_eq!(app.virt().delta(), delta);
            }
        }
    }
}

#[test]
fn whole_timesteps_added_to_the_overstep_run_that_many() {
    for (hz, is_paused) in [(30.0, false), (30.0, true), (60.0, true), (144.0, false)] {
        let mut app = game();
        app.fixed().set_timestep_hz(hz);
        if is_paused {
            app.virt().pause();
        }
        for count in [1, 3, 7].repeat(10) {
            let time = app.fixed().timestep() * count;
            app.fixed().accumulate_overstep(time);
            assert_eq!(app.frame(ms(0)), count, "at {hz} Hz");
        }
    }
}

#[test]
fn durations_given_by_hand_are_not_smoothed_even_after_timestamps() {
    for timestamps in [0, 7, 50] {
        let (mut app, mut random) = (smoothed(), random());
        (0..timestamps).for_each(|_| _ = app.timed_frame(ms(14).mul_f64(1.0 + random() * 0.2)));
        assert_eq!(app.stepper().held_back() != 0.0, timestamps > 0);
        for millis in [10, 20, 5, 30] {
            app.frame(ms(millis));
            assert_eq!(app.virt().delta(), ms(millis));
            assert_eq!(app.stepper().game_time(), app.virt().elapsed());
        }
    }
}

#[test]
fn a_duration_given_by_hand_is_scaled_as_bevy_scales_it() {
    let [bevys, ours] = [plain(), smoothed()].map(|mut app| {
        app.virt().set_relative_speed(1.0 / 3.0);
        app.frame(ms(100));
        app.virt().delta()
    });
    assert_eq!(ours, bevys);
}

#[test]
fn the_speed_is_rounded_to_a_millionth() {
    let mut app = game();
    app.virt().set_relative_speed_f64(1.0 / 3.0);
    app.timed_frame(ms(300));
    assert_eq!(app.virt().delta(), Duration::from_nanos(99_999_900));
}

#[test]
fn a_raised_max_delta_limits_a_long_frame_and_skips_none() {
    for (max_delta, frame, ticks) in [(5_000, 5_100, 5), (5_000, 60_000, 5), (1_000, 2_500, 1)] {
        for mut app in [plain(), smoothed()] {
            app.virt().set_max_delta(ms(max_delta));
            app.fixed().set_timestep(ms(1_000));
            assert_eq!([app.frame(ms(frame)), app.timed_frame(ms(frame))], [ticks; 2]);
        }
    }
}

#[test]
fn ticks_are_numbered_by_current_tick_and_not_by_dividing_elapsed() {
    let mut app = smoothed();
    app.fixed().set_timestep_hz(60.0);
    app.note(FixedUpdate, |tick: Res<CurrentTick>, time: Res<Time<Fixed>>| {
        (tick.number(), time.elapsed().as_nanos() / time.timestep().as_nanos())
    });
    app.frame(ms(50));
    assert_eq!(app.noted::<(u64, u128)>(), [(0, 1), (1, 1), (2, 2)]);
}
