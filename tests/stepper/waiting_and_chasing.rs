//! What `follow` does when the game is ahead or held, and `chase`, which never jumps.

use std::time::Duration;

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::{Error, Followed, ManualClock, Stepper};

type Subject = Stepper<ManualClock>;

/// Runs a frame that follows `target`, and gives how far the game moved, or `None` for a jump.
fn follow(stepper: &mut Subject, delta: Duration, target: Duration) -> Option<Duration> {
    let before = stepper.game_time();
    stepper.begin_frame_with(delta);
    let followed = stepper.follow(target);
    drain(stepper);
    (followed == Followed::Steered).then(|| stepper.game_time() - before)
}

/// A game that has followed a steady target to 1 s.
fn level() -> Subject {
    let mut stepper = started(fixed(100));
    (1..=100).for_each(|index| _ = follow(&mut stepper, ms(10), ms(10) * index));
    stepper
}

#[test]
fn the_game_stands_at_once_when_its_target_stops_at_any_frame_rate() {
    for delta in [1, 16, 170, 200, 1_000] {
        let mut stepper = level();
        assert_eq!([(); 9].map(|()| follow(&mut stepper, ms(delta), secs(1))), [Some(ns(0)); 9]);
    }
}

#[test]
fn a_target_that_is_slow_to_resume_from_a_pause_gives_no_short_frame() {
    for follows_in_the_pause in [true, false] {
        let mut stepper = level();
        stepper.pause();
        for _ in 0..9 {
            stepper.begin_frame_with(ms(10));
            follows_in_the_pause.then(|| stepper.follow(ms(1_005)));
        }
        stepper.resume();
        let targets = [1_005, 1_005, 1_005, 1_015, 1_025, 1_025];
        let moved = targets.map(|target| follow(&mut stepper, ms(10), ms(target)).unwrap());
        // A stop after that is a stop like any other.
        assert_eq!((&moved[..4], moved[5]), (&[ms(9); 4][..], ms(0)));
    }
}

#[test]
fn a_target_that_never_resumes_from_a_pause_is_waited_for() {
    let mut stepper = level();
    stepper.pause();
    frame(&mut stepper, ms(10));
    stepper.resume();
    (0..500).for_each(|_| _ = follow(&mut stepper, ms(10), secs(1)).unwrap());
    assert!(stepper.game_time() <= ms(1_250));
}

#[test]
fn a_game_that_runs_ahead_of_a_slow_target_waits_for_it() {
    let (mut stepper, mut leads) = (level(), Vec::new());
    for index in 1..=1_000 {
        let target = secs(1) + ms(5) * index;
        assert!(follow(&mut stepper, ms(10), target).is_some());
        leads.push(stepper.game_time().saturating_sub(target));
    }
    assert!(leads.iter().all(|&lead| lead <= ms(250)) && leads[100..].contains(&ns(0)));
}

#[test]
fn it_jumps_back_for_a_target_that_went_back_or_is_new() {
    assert_eq!(follow(&mut level(), ms(10), ms(700)), None);

    let breaks: [fn(&mut Subject); 3] = [
        |stepper| _ = frame(stepper, ms(0)),
        |stepper| stepper.seek(stepper.ticks()).unwrap(),
        |stepper| stepper.restore(&stepper.save()),
    ];
    for interrupt in breaks {
        let mut stepper = level();
        stepper.set_owed(ms(200));
        drain(&mut stepper);
        assert_eq!(follow(&mut stepper.clone(), ms(99), ms(1_001)), Some(ns(0)));
        interrupt(&mut stepper);
        stepper.set_owed(ms(99));
        assert_eq!(follow(&mut stepper, ms(0), ms(1_001)), None);
    }
}

#[test]
fn an_old_stop_is_forgotten_after_a_seek_or_a_break_in_the_calls() {
    let breaks: [fn(&mut Subject); 2] =
        [|stepper| stepper.seek(900).unwrap(), |stepper| _ = frames(stepper, 1_000, ms(10))];
    for interrupt in breaks {
        let mut stepper = level();
        (0..50).for_each(|_| _ = follow(&mut stepper, ms(10), secs(1)));
        interrupt(&mut stepper);
        let behind = stepper.game_time() - ms(200);
        let moved = [1, 2, 3].map(|index| follow(&mut stepper, ms(10), behind + ms(10) * index));
        assert_eq!(moved, [Some(ms(9)); 3]);
    }
}

#[test]
fn it_jumps_no_further_than_a_hold() {
    for builder in [fixed(60), variable()] {
        let mut stepper = started(builder);
        stepper.hold_at(3);
        assert!((1..=100).all(|index| follow(&mut stepper, ms(10), ms(10) * index).is_some()));
        stepper.hold_at(None);
        stepper.begin_frame_with(ms(10));
        assert_eq!(stepper.next_tick().unwrap().number(), 3);
    }
    let mut unheld = started(variable());
    unheld.hold_at(1);
    assert_eq!((follow(&mut unheld, ms(10), secs(99)), unheld.game_time()), (None, secs(99)));

    let mut joining = started(fixed(60));
    joining.hold_at(602);
    assert_eq!((follow(&mut joining, ms(10), secs(99)), joining.ticks()), (None, 602));
    assert_eq!((follow(&mut joining, ms(10), secs(99)).is_some(), joining.ticks()), (true, 602));
}

#[test]
fn a_jump_to_a_ticks_start_makes_it_the_next_and_leaves_none_due() {
    for (rate, number) in [60, 144].into_iter().flat_map(|rate| (60..70).map(move |n| (rate, n))) {
        let mut stepper = started(fixed(rate));
        let start = stepper.tick_at(number).unwrap().start();
        assert_eq!(stepper.follow(start), Followed::Jumped);
        assert_eq!((drain(&mut stepper), stepper.ticks(), stepper.game_time()), (0, number, start));
    }
}

#[test]
fn a_chased_frame_counts_for_nothing_up_to_most_speed_times_its_length() {
    for builder in [fixed(100), variable()] {
        let cases =
            [(0, 3.0, 0), (1_004, 3.0, 4), (1_025, 3.0, 25), (9_000, 3.0, 30), (9_000, 1.0, 10)];
        for (target, most_speed, moved) in cases.into_iter().chain([(9_000, f64::INFINITY, 8_000)])
        {
            let mut stepper = started(builder.clone());
            frames(&mut stepper, 10, ms(100));
            stepper.begin_frame_with(ms(10));
            // The second call finds the frame already steered.
            (0..2).for_each(|_| stepper.chase(ms(target), most_speed).unwrap());
            drain(&mut stepper);
            assert_eq!((stepper.game_time(), stepper.dropped()), (ms(1_000 + moved), ns(0)));
        }
    }
}

#[test]
fn chasing_makes_up_a_stall_at_a_hold_with_every_tick_in_order() {
    let (mut stepper, mut numbers) = (started(fixed(100)), Vec::new());
    for index in 1..=550 {
        // No input comes from 1 s to 4 s.
        stepper.hold_at((100..400).contains(&index).then_some(100));
        stepper.begin_frame_with(ms(10));
        stepper.chase(ms(10) * index, 3.0).unwrap();
        numbers.extend(std::iter::from_fn(|| stepper.next_tick()).map(|tick| tick.number()));
        assert!(index >= 400 || stepper.ticks() <= 100);
    }
    assert!(numbers.into_iter().eq(0..550));
}

#[test]
fn chasing_brings_no_timer_noise_back() {
    let (mut stepper, mut measured) = (started(fixed(60).smoothing(true)), ms(8));
    stepper.set_owed(measured);
    for (index, (delta, _)) in
        measure(vsync(60.0, 2_000), Fault::Noise(2.0), 1).into_iter().enumerate()
    {
        measured += delta;
        let smoothed = stepper.game_time() + stepper.begin_frame_with(delta).game_delta();
        stepper.chase(measured, 3.0).unwrap();
        assert!(stepper.game_time().abs_diff(smoothed) <= ns(2));
        assert!(drain(&mut stepper) == 1 || index < 600);
    }
}

#[test]
fn a_paused_stepper_does_not_chase_and_a_bad_speed_changes_nothing() {
    let mut stepper = started(fixed(100));
    stepper.begin_frame_with(ms(10));
    for most_speed in [0.999, -1.0, f64::NAN] {
        let error = stepper.chase(secs(9), most_speed).unwrap_err();
        assert!(matches!(error, Error::MostSpeed { .. }));
        assert_eq!(
            error.to_string(),
            format!("most_speed is {most_speed:?}; it must be at least 1")
        );
    }
    stepper.pause();
    stepper.chase(secs(9), 3.0).unwrap();
    assert_eq!(stepper.game_time(), ms(10));
    stepper.resume();
    stepper.chase(secs(9), 3.0).unwrap();
    assert_eq!(stepper.game_time(), ms(30));
}

#[test]
#[cfg(feature = "serde")]
fn a_game_that_chased_back_after_its_ticks_can_still_be_stored() {
    let mut stepper = started(unlimited(fixed(100)));
    frame(&mut stepper, secs(9));
    stepper.chase(ms(0), 3.0).unwrap();
    let text = serde_json::to_string(&stepper.save()).unwrap();
    assert_eq!(stepper.save(), serde_json::from_str(&text).unwrap());
}

#[test]
fn a_game_that_has_jumped_to_a_standing_target_stays_there() {
    let mut stepper = started(fixed(60));
    assert_eq!(stepper.follow(secs(10)), Followed::Jumped);
    stepper.begin_frame_with(ms(10));
    assert_eq!(stepper.follow(secs(10)), Followed::Steered);
    assert_eq!(stepper.game_time(), secs(10));
}

#[test]
fn a_game_is_slowed_from_up_to_250_ms_ahead_and_stands_from_further() {
    for (ahead, moved) in [(ms(250), ms(90)), (ms(250) + ns(1), ms(0))] {
        let mut stepper = started(fixed(100));
        stepper.follow(secs(10));
        stepper.begin_frame_with(ms(200));
        stepper.follow(secs(10) + ms(10));
        drain(&mut stepper);
        let before = stepper.game_time();
        stepper.begin_frame_with(ms(100));
        stepper.follow(stepper.game_time() - ahead);
        assert_eq!(stepper.game_time() - before, moved);
    }
}
