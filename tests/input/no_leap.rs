//! A bat that the mouse moves goes at the hand's speed, whatever stops game time.

use std::time::Duration;

use crate::common::*;
use steadystep::{ManualClock, MouseSum, Stepper, Tick};

type Subject = Stepper<ManualClock>;

/// The bat's speed in each tick, while the hand moves at 1 m/s. `before_frame` gets the frame's
/// number and gives any extra length for it.
fn speeds(
    fps: u32,
    before_frame: impl Fn(&mut Subject, u32) -> Duration,
    in_tick: impl Fn(&mut Subject, Tick),
) -> Vec<f64> {
    let (mut stepper, mut mouse, mut speeds) = (started(fixed(60)), MouseSum::new(), Vec::new());
    for frame in 0..5 * fps {
        let delta = secs(1) / fps + before_frame(&mut stepper, frame);
        mouse.add(delta.as_secs_f64(), 0.0).unwrap();
        stepper.begin_frame_with(delta);
        mouse.spread(&stepper);
        while let Some(tick) = stepper.next_tick() {
            speeds.push(mouse.take_for(tick)[0] / tick.dt());
            in_tick(&mut stepper, tick);
        }
    }
    speeds
}

fn assert_steady(play: impl Fn(u32) -> Vec<f64>) {
    for fps in [11, 30, 59, 60, 144, 1_000] {
        let speeds = play(fps);
        assert!(speeds.len() > 100);
        let uneven = speeds.iter().find(|speed| (*speed - 1.0).abs() > 1e-5);
        assert_eq!(uneven, None, "at {fps} fps");
    }
}

#[test]
fn the_bat_does_not_leap_after_a_pause_or_a_hold() {
    let stops: [fn(&mut Subject, bool); 3] = [
        |stepper, stop| if stop { stepper.pause() } else { stepper.resume() },
        |stepper, stop| stepper.hold_at(stop.then_some(65)),
        |stepper, stop| stepper.set_time_scale(if stop { 0.0 } else { 1.0 }).unwrap(),
    ];
    for stop in stops {
        assert_steady(|fps| {
            let stopping = |stepper: &mut Subject, frame| {
                stop(stepper, (fps..4 * fps).contains(&frame));
                Duration::ZERO
            };
            speeds(fps, stopping, |_, _| ())
        });
    }
}

#[test]
fn the_bat_does_not_leap_after_a_freeze_of_any_length() {
    for (length, after_start) in [1, 7, 80, 500].into_iter().flat_map(|it| [(it, 2), (it, 16)]) {
        let freezing = |stepper: &mut Subject, tick: Tick| {
            if tick.number() % 37 == 7 {
                stepper.freeze(tick.start() + ms(after_start), ms(length));
            }
        };
        assert_steady(|fps| speeds(fps, |_, _| Duration::ZERO, freezing));
    }
}

#[test]
fn the_bat_does_not_leap_after_a_skipped_frame_or_a_resync() {
    let stalling = |stepper: &mut Subject, frame| {
        if frame == 30 {
            stepper.resync();
        }
        ms(2_500) * u32::from(frame == 10 || frame == 30)
    };
    assert_steady(|fps| speeds(fps, stalling, |_, _| ()));
}

#[test]
fn nothing_is_lost_on_a_coarse_clock_in_a_hitch_or_while_following() {
    let coarse = |frame: u64| us(frame * 6_944 / 15_600 * 15_600);
    let hitchy = |frame: u64| ms(frame * 7 + frame / 100 * 400);
    for (timestamp, is_following) in [(&coarse as &dyn Fn(u64) -> Duration, true), (&hitchy, false)]
    {
        let (mut stepper, mut mouse, mut moved) = (started(fixed(60)), MouseSum::new(), 0.0);
        for frame in 1..=1_000 {
            mouse.add(1.0, 0.0).unwrap();
            stepper.begin_frame_at(timestamp(frame));
            if is_following {
                stepper.follow(us(frame * 6_600));
            }
            mouse.spread(&stepper);
            while let Some(tick) = stepper.next_tick() {
                moved += mouse.take_for(tick)[0];
            }
        }
        assert!(moved > 990.0);
        approx::assert_abs_diff_eq!(moved + mouse.take()[0], 1_000.0, epsilon = 1e-9);
    }
}
