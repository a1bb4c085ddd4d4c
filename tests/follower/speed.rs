//! `Follower::set_speed`, and chasing a follower's time in lockstep.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::extremes::{NUMBERS, TIMES, pairs};
use crate::common::{FRAME, ms, secs};
use steadystep::{Error, Follower, Rate, Stepper};

fn every_kind() -> [Follower; 3] {
    [Follower::behind(Duration::ZERO), Follower::ahead(Duration::ZERO), Follower::level()]
}

/// Each kind, after 20 s of observing a clock that is 100 s ahead. The last was at 20 s.
fn settled() -> [Follower; 3] {
    every_kind().map(|mut follower| {
        (0..=400).for_each(|index| follower.observe(ms(50) * index, secs(100) + ms(50) * index));
        follower
    })
}

#[test]
fn the_time_runs_at_each_speed_from_when_it_was_set() {
    for mut follower in settled() {
        for (at, speed) in [(21, 2.0), (23, 0.0), (25, 0.5)] {
            follower.set_speed(secs(at), speed).unwrap();
        }
        let times = [20, 21, 22, 23, 25, 27].map(|at| follower.time_at(secs(at)).unwrap());
        assert_eq!(times, [120, 121, 123, 125, 125, 126].map(secs));
    }
}

#[test]
fn a_speed_replaces_those_that_were_set_for_later() {
    for mut follower in settled() {
        follower.set_speed(secs(25), 3.0).unwrap();
        follower.set_speed(secs(22), 9.0).unwrap();
        follower.set_speed(secs(22), 2.0).unwrap();
        assert_eq!(follower.time_at(secs(30)), Some(secs(138)));
    }
}

#[test]
fn a_speed_that_is_set_too_late_changes_the_time_only_from_where_it_has_got_to() {
    for speed in [0.0, 2.0] {
        for mut follower in settled() {
            let mut never_asked = follower.clone();
            never_asked.set_speed(Duration::ZERO, speed).unwrap();
            assert_eq!(never_asked.time_at(secs(21)), Some(secs(120) + secs(1).mul_f64(speed)));

            assert_eq!(follower.time_at(ms(20_200)), Some(ms(120_200)));
            let mut copy = follower.clone();
            copy.set_speed(ms(20_100), speed).unwrap();
            assert_eq!(copy.time_at(ms(21_200)), Some(ms(120_200) + secs(1).mul_f64(speed)));

            follower.set_speed(ms(20_100), speed).unwrap();
            assert_eq!(follower.time_at(ms(20_200)), Some(ms(120_200)));
        }
    }
}

#[test]
fn a_change_of_speed_keeps_to_an_answer_about_the_near_future_but_not_to_a_forecast() {
    for start in settled() {
        let paused_at = [ms(500), secs(1)].map(|ahead| {
            let mut follower = start.clone();
            assert_eq!(follower.time_at(secs(20) + ahead), Some(secs(120) + ahead));
            follower.set_speed(secs(20), 0.0).unwrap();
            [ms(20_010), secs(99)].map(|local| follower.time_at(local).unwrap())[1]
        });
        assert_eq!(paused_at, [ms(120_500), secs(120)]);
    }
}

#[test]
fn a_speed_holds_from_before_the_first_observation_and_across_a_reset() {
    let mut follower = Follower::behind(ms(100));
    follower.set_speed(secs(1), 1.5).unwrap();
    assert_eq!(follower.time_at(secs(2)), None);
    follower.observe(secs(2), secs(50));
    assert_eq!(follower.time_at(secs(4)), Some(ms(52_900)), "the margin is not scaled");

    follower.reset();
    follower.observe(secs(4), secs(10));
    assert_eq!(follower.time_at(secs(6)), Some(ms(12_900)));
}

#[test]
fn the_same_speed_again_changes_nothing() {
    for mut once in every_kind() {
        once.set_speed(Duration::ZERO, 2.0 / 3.0).unwrap();
        let (mut always, mut random) = (once.clone(), Random(1));
        for index in 1..400 {
            let (now, late) = (FRAME * index, ms(15).mul_f64(random.between(0.0, 1.0)));
            always.set_speed(now, 2.0 / 3.0).unwrap();
            for follower in [&mut once, &mut always] {
                follower.observe(now, secs(9) + now * 2 / 3 - late);
            }
            assert_eq!(once.time_at(now), always.time_at(now));
        }
    }
}

#[test]
fn what_was_learnt_of_the_delay_is_kept() {
    let [mut follower, ..] = every_kind();
    // Every fifth snapshot is 15 ms late, so the follower stays that far behind the others.
    let late = |index: u32| ms(if index % 5 == 4 { 15 } else { 0 });
    for index in 0..=1_000 {
        follower.observe(ms(50) * index, secs(9) + ms(50) * index - late(index));
    }
    follower.set_speed(secs(50), 0.5).unwrap();
    follower.observe(ms(50_050), secs(999));
    for index in 1..100 {
        let (now, server) = (secs(50) + ms(100) * index, secs(59) + ms(50) * index);
        follower.observe(now, server - late(index));
        assert!(follower.time_at(now).unwrap().abs_diff(server - ms(15)) < ms(1));
    }
}

#[test]
fn an_announced_pause_stands_at_once_and_resumes_at_once() {
    for (mut follower, age) in settled().into_iter().zip([0, 300, 0]) {
        let clock = |now: u64| ms(100_000 + now - (now.clamp(21_000, 25_000) - 21_000));
        for now in (20_300..28_000).step_by(10) {
            let speed = if (21_000..25_000).contains(&now) { 0.0 } else { 1.0 };
            follower.set_speed(ms(now), speed).unwrap();
            follower.observe(ms(now - age), clock(now - age));
            assert_eq!(follower.time_at(ms(now)), Some(clock(now)), "at {now}");
        }
    }
}

#[test]
fn a_seek_during_an_announced_pause_is_followed() {
    for to in [secs(30), secs(500)] {
        let [_, _, mut follower] = settled();
        follower.set_speed(secs(20), 0.0).unwrap();
        (1..=10).for_each(|frame| follower.observe(secs(20) + FRAME * frame, to));
        assert_eq!(follower.time_at(secs(21)), Some(to));

        follower.set_speed(secs(21), 1.0).unwrap();
        follower.observe(secs(21) + FRAME, to + FRAME);
        assert_eq!(follower.time_at(secs(22)), Some(to + secs(1)));
    }
}

#[test]
fn echoes_are_measured_by_the_speeds_of_when_they_were_sent() {
    // The speed swings with each of 60 snapshots a second, and an echo is 24 snapshots old.
    let mut follower = Follower::ahead(ms(25));
    let (mut random, mut server) = (Random(3), vec![secs(100)]);
    for index in 0..1_000 {
        let (now, speed) = (FRAME * index, random.between(0.5, 1.5));
        follower.set_speed(now, speed).unwrap();
        if let Some(sent) = index.checked_sub(24) {
            follower.observe(FRAME * sent, server[sent as usize]);
            let lead = follower.time_at(now).unwrap() - server[index as usize];
            assert!(lead.abs_diff(ms(25)) < crate::common::us(100), "{lead:?}");
        }
        server.push(server[index as usize] + FRAME.mul_f64(speed));
    }
}

#[test]
fn a_server_whose_reported_speed_is_noisy_is_followed_without_starving() {
    for (speed, noise) in [(0.5, 0.05), (0.5, 0.2), (0.95, 0.05), (0.95, 0.2)] {
        let (mut follower, mut random) = (Follower::behind(ms(70)), Random(7));
        let gap = ms(50).div_f64(speed);
        let starved = (0..2_000).filter(|&index| {
            let (now, snapshot) = (gap * index, secs(100) + ms(50) * index);
            let has_run_out = follower.time_at(now).is_some_and(|time| time > snapshot - ms(40));
            follower.set_speed(now, speed * random.between(1.0 - noise, 1.0 + noise)).unwrap();
            follower.observe(now, snapshot);
            assert!(snapshot - follower.time_at(now).unwrap() < ms(250));
            has_run_out
        });
        assert!(starved.count() < 20, "{speed} with {noise} of noise");
    }
}

#[test]
fn the_manuals_client_is_never_starved_by_a_20_hz_server_that_sends_its_speed() {
    for ticks_per_second in [10, 16, 19] {
        let mut stepper = crate::common::fixed(20).max_lag(None).build().unwrap();
        let mut follower = Follower::behind(ms(70));
        let (mut next_snapshot, mut newest, mut speed) = (Duration::ZERO, secs(60), 1.0);
        for now in (0..9_000).map(|frame| ms(7) * frame) {
            if now >= next_snapshot {
                newest += ms(50);
                follower.set_speed(now, speed).unwrap();
                stepper.set_time_scale(speed).unwrap();
                follower.observe(now, newest);
                // The server reports each slow gap only in the snapshot that ends it.
                let is_slow = (secs(10)..secs(40)).contains(&now);
                speed = if is_slow { f64::from(ticks_per_second) / 20.0 } else { 1.0 };
                next_snapshot += ms(50).div_f64(speed);
            }
            stepper.begin_frame_at(now);
            stepper.follow(follower.time_at(now).unwrap());
            crate::common::drain(&mut stepper);
            assert!(stepper.drawn_time() <= newest, "{ticks_per_second} a second, at {now:?}");
        }
        assert!(newest - stepper.game_time() < ms(80));
    }
}

#[test]
fn a_clock_that_is_1_percent_off_its_speed_is_followed_as_closely_as_the_docs_say() {
    for (gap, most) in [(ms(50), ms(130)), (ms(100), ms(230))] {
        for (mut follower, percent) in every_kind().into_iter().zip([101, 99, 99]) {
            let errors = (0..1_000).map(|index| {
                let (now, remote) = (gap * index, secs(9) + gap * index * percent / 100);
                follower.observe(now, remote);
                follower.time_at(now).unwrap().abs_diff(remote)
            });
            let worst = errors.max().unwrap();
            assert!(most * 3 / 4 < worst && worst <= most, "{worst:?} at {gap:?}");
        }
    }
}

#[test]
fn a_bad_speed_is_named_and_changes_nothing() {
    let [mut follower, ..] = settled();
    for speed in [-1e-9, 10_000.001, f64::INFINITY, f64::NAN] {
        let error = follower.set_speed(secs(20), speed).unwrap_err();
        assert!(matches!(error, Error::ClockSpeed { .. }));
        assert_eq!(
            error.to_string(),
            format!("clock speed is {speed:?}; it must be from 0 to 10,000")
        );
    }
    assert_eq!(follower.time_at(secs(21)), Some(secs(121)));
    follower.set_speed(secs(21), 10_000.0).unwrap();
    assert_eq!(follower.time_at(secs(22)), Some(secs(10_121)));
}

#[test]
fn no_speed_at_any_time_panics_or_allocates() {
    let counts = allocation_counter::measure(|| {
        for mut follower in every_kind() {
            for speed in NUMBERS.into_iter().chain([10_000.0]).cycle().take(26) {
                for (local, remote) in pairs(&TIMES) {
                    let is_accepted = follower.set_speed(remote, speed).is_ok();
                    assert_eq!(is_accepted, (0.0..=10_000.0).contains(&speed));
                    follower.observe(local, remote);
                    assert!(TIMES.iter().all(|&at| follower.time_at(at).is_some()));
                }
                follower.reset();
            }
        }
    });
    assert_eq!(counts.count_total, 0);
}

/// The manual's lockstep client. The server confirms each tick as it ends, but during each stall
/// nothing arrives. Returns how many ticks the client is behind the server on each 10 ms frame.
fn lockstep(stalls: &[(u64, u64)]) -> Vec<u64> {
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    let mut follower = Follower::behind(ms(25));
    let (mut confirmed, mut next_tick) = (0, 0);
    let run_frame = |now: u64| {
        let server = now * 60 / 1_000;
        let is_stalled = stalls.iter().any(|&(at, length)| (at..at + length).contains(&now));
        if !is_stalled && server > confirmed {
            confirmed = server;
            follower.observe(ms(now), stepper.tick_at(confirmed).unwrap().start());
        }
        stepper.hold_at(confirmed);
        stepper.begin_frame_at(ms(now));
        stepper.chase(follower.time_at(ms(now)).unwrap_or_default(), 3.0).unwrap();
        while let Some(tick) = stepper.next_tick() {
            assert!(tick.number() == next_tick && next_tick < confirmed);
            next_tick += 1;
        }
        server - next_tick
    };
    (0..20_000).step_by(10).map(run_frame).collect()
}

#[test]
fn lockstep_runs_every_tick_and_is_level_within_2_s_of_a_stall() {
    let short_stalls = [(5_000, 200), (7_000, 600), (9_000, 400)];
    for stalls in [&short_stalls[..], &[(5_000, 3_000)], &[(1_000, 1_500), (2_600, 1_000)]] {
        let (at, length) = stalls[stalls.len() - 1];
        let behind = lockstep(stalls);
        assert!(behind[(at + length) as usize / 10 - 1] >= length * 60 / 1_000);
        assert!(behind[(at + length + 2_000) as usize / 10..].iter().all(|&ticks| ticks <= 3));
    }
}
