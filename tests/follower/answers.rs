//! A `Follower`'s answers agree with each other, and asking for one does the game no harm.

use std::time::Duration;

use crate::common::{FRAME, drain, ms, ns, secs, us};
use steadystep::{Followed, Follower, Rate, Stepper};

fn every_kind() -> [Follower; 3] {
    [Follower::behind(Duration::ZERO), Follower::ahead(Duration::ZERO), Follower::level()]
}

/// Follows `clock` for 12 s, observing it every 50 ms. Each frame first asks about the moment that
/// `also` gives, and ignores the answer. Returns the game time after each frame that jumped, and
/// after the last frame.
fn jumps_and_end(
    mut follower: Follower,
    clock: impl Fn(u64) -> u64,
    also: impl Fn(Duration) -> Duration,
) -> (Vec<Duration>, Duration) {
    let (mut stepper, mut jumps) = (Stepper::fixed(Rate::HZ_60), Vec::new());
    for now in (1_000..=13_000).step_by(10) {
        if now % 50 == 0 {
            follower.observe(ms(now), ms(clock(now)));
        }
        _ = follower.time_at(also(ms(now)));
        stepper.begin_frame_at(ms(now));
        if stepper.follow(follower.time_at(ms(now)).unwrap()) == Followed::Jumped {
            jumps.push(stepper.game_time());
        }
        _ = follower.time_at(also(ms(now)));
        drain(&mut stepper);
    }
    (jumps, stepper.game_time())
}

#[test]
fn an_ignored_question_brings_no_jump_when_the_route_gets_longer_or_the_server_pauses() {
    let longer_route = |now: u64| 60_000 + now - if now < 5_000 { 0 } else { 400 };
    let pause = |now: u64| 60_000 + now - (now.clamp(5_000, 8_000) - 5_000);
    for (clock, end) in [(longer_route as fn(u64) -> u64, 72_600), (pause, 70_000)] {
        for away in [-60_000, -260, -20, 16, 260, 500, 1_000, 4_950, 3_600_000] {
            for follower in every_kind() {
                let also = |now: Duration| ms((now.as_millis() as u64).saturating_add_signed(away));
                let outcome = jumps_and_end(follower, clock, also);
                assert_eq!(outcome, (vec![secs(61)], ms(end)), "{away} ms away");
            }
        }
    }
}

#[test]
fn a_jump_forwards_is_one_jump_however_far_ahead_the_game_looks() {
    for ahead in [0, 3, 16, 255, 5_000] {
        let clock = |now| if now < 5_000 { now } else { now + 100_000 };
        let (jumps, end) = jumps_and_end(Follower::level(), clock, |now| now + ms(ahead));
        assert_eq!((jumps.len(), end), (2, secs(113)), "one of the jumps is on joining");
    }
}

#[test]
fn a_tap_around_an_unannounced_stop_is_judged_at_what_was_shown() {
    for frame in [us(250), ms(1), ms(4), ms(10), ms(20)] {
        let (mut follower, mut shown) = (Follower::level(), Vec::new());
        let frames_in = |length: Duration| (length.as_nanos() / frame.as_nanos()) as usize;
        for now in (0..frames_in(secs(4))).map(|index| frame * index as u32) {
            let played = now - (now.clamp(secs(2), secs(3)) - secs(2));
            follower.observe(now, ms(played.as_millis() as u64 / 21 * 21));
            shown.push(follower.time_at(now));
            for ago in [ms(20), ms(500)].into_iter().filter(|&ago| ago <= now) {
                assert_eq!(follower.time_at(now - ago), shown[frames_in(now - ago)], "at {now:?}");
            }
        }
    }
}

#[test]
fn a_moment_between_two_frames_gets_a_time_in_proportion() {
    let mut follower = Follower::level();
    follower.set_speed(Duration::ZERO, 1.5).unwrap();
    follower.observe(secs(1), secs(60));
    let times = [1_000, 1_040, 1_010, 990].map(|local| follower.time_at(ms(local)));
    assert_eq!(times, [60_000, 60_060, 60_015, 59_985].map(ms).map(Some));
}

#[test]
fn more_questions_ahead_than_it_can_remember_leave_the_follower_listening() {
    let mut follower = Follower::level();
    follower.observe(secs(0), secs(60));
    (0..1_000).for_each(|note| _ = follower.time_at(ms(100) * note));
    for now in (1..200).map(|frame| FRAME * frame) {
        follower.observe(now, secs(65) + now);
        assert!(now < secs(1) || follower.time_at(now) == Some(secs(65) + now));
    }
}

#[test]
fn a_game_that_always_asks_two_seconds_ahead_waits_for_its_clock_too() {
    let mut follower = Follower::level();
    let times = Vec::from_iter((0..=9_000).step_by(10).map(|now| {
        follower.observe(ms(now), ms(60_000 + now - if now < 5_000 { 0 } else { 400 }));
        follower.time_at(ms(now + 2_000))
    }));
    assert!(times.is_sorted());
    assert_eq!(times[900], Some(ms(71_000 - 400)));
}

#[test]
fn a_question_about_long_ago_during_an_outage_changes_no_answer() {
    let mut follower = Follower::behind(Duration::ZERO);
    (0..=20).for_each(|index| follower.observe(ms(50) * index, secs(60) + ms(50) * index));
    // The news of a pause comes late, so the follower stands ahead of its clock.
    let shown = follower.time_at(ms(1_900));
    (0..5).for_each(|index| follower.observe(ms(1_700 + 50 * index), ms(61_100 + 50 * index)));
    follower.set_speed(ms(1_900), 0.0).unwrap();
    for now in (0..1_000).map(|frame| ms(1_900) + FRAME * frame) {
        assert_eq!(follower.time_at(now), shown);
        assert!(follower.time_at(ns(0)) <= shown);
    }
}

#[test]
fn an_answer_after_a_hitch_is_kept_when_an_earlier_moment_is_asked_about_next() {
    let mut follower = Follower::level();
    follower.observe(ms(0), ms(0));
    _ = follower.time_at(ms(0));
    // The clock turns out to be a little ahead, which bends the follower's course.
    (1..9).for_each(|packet| follower.observe(ms(10 * packet), ms(10 * packet + 15)));
    let [_, first, _, again] = [2_400, 2_000, 1_600, 2_000].map(|at| follower.time_at(ms(at)));
    assert_eq!(first, again);
}

#[test]
fn only_an_answer_that_is_over_750_ms_beyond_every_other_is_revised() {
    for (beyond, is_revised) in [(ms(750), false), (ms(750) + ns(1), true)] {
        let mut follower = Follower::level();
        follower.observe(ms(0), ms(0));
        let [_, first] = [ms(0), ms(100) + beyond].map(|at| follower.time_at(at));
        (1..9).for_each(|packet| follower.observe(ms(10 * packet), ms(10 * packet + 15)));
        let [_, again] = [ms(100), ms(100) + beyond].map(|at| follower.time_at(at));
        assert_eq!(again != first, is_revised);
    }
}
