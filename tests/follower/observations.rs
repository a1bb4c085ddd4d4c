//! What each kind of observation does to a `Follower`.

use std::ops::Range;
use std::time::Duration;

use crate::common::{ms, secs, seeded, us};
use proptest::prelude::*;
use steadystep::Follower;

/// In milliseconds: how far the remote clock starts ahead of the local one.
const OFFSET: i64 = 1_000_000;

fn at(millis: i64) -> Duration {
    ms(millis.try_into().unwrap())
}

fn every_kind() -> [Follower; 3] {
    [Follower::behind(Duration::ZERO), Follower::ahead(Duration::ZERO), Follower::level()]
}

/// Observes the remote clock `extra` milliseconds from its starting offset.
fn see(follower: &mut Follower, local: i64, extra: i64) {
    follower.observe(at(local), at(local + OFFSET + extra));
}

/// The same, 20 times a second.
fn see_all(follower: &mut Follower, locals: Range<i64>, extra: i64) {
    locals.step_by(50).for_each(|local| see(follower, local, extra));
}

/// Each kind, after 20 seconds of a perfect link. The last observation was at 19,950 ms.
fn settled() -> [Follower; 3] {
    every_kind().map(|mut follower| {
        see_all(&mut follower, 0..20_000, 0);
        follower
    })
}

/// How many milliseconds the followed time is from the starting offset.
fn extra_at(follower: &mut Follower, local: i64) -> f64 {
    let nanos = follower.time_at(at(local)).unwrap().as_nanos() as i64;
    (nanos - (local + OFFSET) * 1_000_000) as f64 / 1e6
}

/// A delay of up to `most` milliseconds that takes each value in turn, out of order.
fn jitter(local: i64, most: i64) -> i64 {
    local / 50 * 7 % (most + 1)
}

#[test]
fn there_is_no_time_until_the_first_observation_or_after_a_reset() {
    let mut follower = Follower::behind(ms(70));
    assert_eq!(follower.time_at(secs(1)), None);
    follower.observe(secs(1), secs(50));
    follower.reset();
    assert_eq!(follower.time_at(secs(1)), None);

    follower.observe(secs(1), secs(9));
    assert_eq!(follower.time_at(secs(1)), Some(ms(8_930)));
}

#[test]
fn the_first_observation_is_believed_and_the_margin_is_added_on_its_side() {
    let times =
        [Follower::behind(ms(70)), Follower::ahead(ms(25)), Follower::level()].map(|mut one| {
            one.observe(secs(5), secs(100));
            one.time_at(secs(6)).unwrap()
        });
    assert_eq!(times, [ms(100_930), ms(101_025), ms(101_000)]);
}

#[test]
fn a_time_before_zero_is_zero_and_one_past_the_greatest_is_the_greatest() {
    let mut follower = Follower::behind(ms(70));
    follower.observe(secs(5), ms(10));
    assert_eq!([secs(5), ms(5_100)].map(|at| follower.time_at(at)), [ms(0), ms(40)].map(Some));

    let mut follower = Follower::ahead(Duration::MAX);
    follower.observe(secs(0), secs(1));
    assert_eq!(follower.time_at(secs(0)), Some(Duration::MAX));
}

#[test]
fn each_kind_settles_at_its_own_end_of_the_jitter() {
    let extras = every_kind().map(|mut follower| {
        (0..60_000).step_by(50).for_each(|local| see(&mut follower, local, jitter(local, 15)));
        extra_at(&mut follower, 70_000).round()
    });
    assert_eq!(extras, [0.0, 15.0, 15.0]);
}

#[test]
fn rare_slow_packets_are_left_to_the_margin_and_common_ones_are_allowed_for() {
    for (one_in, expected) in [(40, 0.0), (20, 45.0), (3, 45.0)] {
        let [mut behind, mut ahead, _] = settled();
        for local in (20_000..80_000).step_by(50) {
            let delay = if local / 50 % one_in == 0 { 45 } else { 0 };
            see(&mut behind, local, -delay);
            see(&mut ahead, local, delay);
        }
        let extras = [-extra_at(&mut behind, 90_000), extra_at(&mut ahead, 90_000)];
        assert_eq!(extras, [expected; 2], "one in {one_in}");
    }
}

#[test]
fn observations_that_come_twice_change_nothing() {
    for mut once in every_kind() {
        let mut twice = once.clone();
        for local in (100..20_000).step_by(50) {
            let remote = at(local + OFFSET + jitter(local, 15));
            once.observe(at(local), remote);
            twice.observe(at(local), remote);
            twice.observe(at(local), remote);
            twice.observe(at(local + 10), remote);
            assert_eq!(once.time_at(at(local + 20)), twice.time_at(at(local + 20)));
        }
    }
}

#[test]
fn a_packet_that_comes_again_much_later_is_not_taken_for_a_pause() {
    for mut follower in settled() {
        for local in [20_000, 21_000, 22_000] {
            see(&mut follower, local, 0);
            see(&mut follower, local + 200, -200);
            assert_eq!(extra_at(&mut follower, local + 900), 0.0);
        }
    }
}

#[test]
fn observations_that_come_after_a_newer_one_change_nothing() {
    for mut follower in settled() {
        for local in (20_000..40_000).step_by(50) {
            see(&mut follower, local, 0);
            // An old snapshot arrives now, or an old input is echoed.
            if local < 30_000 {
                see(&mut follower, local + 5, -15);
            } else {
                see(&mut follower, local - 5, 15);
            }
            assert_eq!(extra_at(&mut follower, local + 10), 0.0);
        }
    }
}

#[test]
fn of_several_with_the_same_local_time_only_the_newest_counts() {
    for start in every_kind().into_iter().chain(settled()) {
        let [mut rising, mut falling, mut newest] = [(); 3].map(|()| start.clone());
        for local in (21_000..60_000).step_by(1_000) {
            let extra = -jitter(local, 15);
            (0..20).rev().for_each(|age| see(&mut rising, local, extra - 50 * age));
            (0..20).for_each(|age| see(&mut falling, local, extra - 50 * age));
            see(&mut newest, local, extra);

            let expected = extra_at(&mut newest, local + 500);
            assert_eq!(
                [&mut rising, &mut falling].map(|one| extra_at(one, local + 500)),
                [expected; 2]
            );
        }
    }
}

#[test]
fn a_burst_stamped_as_each_packet_is_read_changes_nothing() {
    for mut follower in settled() {
        for index in 0..100 {
            follower.observe(secs(25) + us(10) * index, at(OFFSET + 20_050) + ms(50) * index);
        }
        assert!(extra_at(&mut follower, 30_000).abs() < 0.001);
    }
}

#[test]
fn a_stalled_link_that_delivers_its_queue_slowly_changes_nothing() {
    let [mut behind, mut ahead, _] = settled();
    // It stalls for a second, lets two packets through, and stalls for three more.
    let delays = [1_000, 990].into_iter().chain((0..=4_000).rev().step_by(25));
    for (sent, delay) in (20_000..).step_by(50).zip(delays) {
        see(&mut behind, sent + delay, -delay);
        see(&mut ahead, sent, delay);
        assert_eq!([&mut behind, &mut ahead].map(|one| extra_at(one, sent + delay)), [0.0; 2]);
    }
}

#[test]
fn a_queue_that_drains_a_little_with_each_packet_is_not_taken_for_a_jump() {
    for mut follower in settled() {
        for packet in 0..30 {
            let local = 20_450 + 35 * packet;
            see(&mut follower, local, 15 * packet - 450);
            assert!(extra_at(&mut follower, local).abs() < 1.0);
        }
    }
}

#[test]
fn inputs_that_a_stall_delivers_together_are_not_taken_for_a_stopped_server() {
    let [_, mut follower, _] = settled();
    for sent in (20_000..22_000).step_by(50) {
        follower.observe(at(sent), at(OFFSET + 22_000));
    }
    assert_eq!(extra_at(&mut follower, 22_100), 0.0);
}

#[test]
fn one_wild_observation_changes_nothing_whichever_half_is_wild() {
    let (local, remote) = (at(20_000), at(OFFSET + 20_000));
    let wild_values = [Duration::ZERO, at(20_100), remote + ms(100), Duration::MAX];
    for (start, wild) in settled().iter().flat_map(|one| wild_values.map(|wild| (one, wild))) {
        for (local, remote) in [(local, wild), (wild, remote), (wild, wild)] {
            let mut follower = start.clone();
            follower.observe(local, remote);
            for local in (20_050..21_000).step_by(50) {
                assert_eq!(extra_at(&mut follower, local), 0.0);
                see(&mut follower, local, 0);
            }
            see_all(&mut follower, 21_000..22_000, 5_000);
            assert_eq!(
                extra_at(&mut follower, 22_000),
                5_000.0,
                "later changes are still followed"
            );
        }
    }
}

#[test]
fn a_wild_observation_among_the_first_few_moves_the_time_by_20_ms_at_most() {
    for (good, most) in [(1, 20.0), (2, 0.0), (5, 0.0)] {
        for mut follower in every_kind() {
            see_all(&mut follower, 0..50 * good, 0);
            see(&mut follower, 50 * good, 60_000);
            for local in (50 * good + 50..2_000).step_by(50) {
                see(&mut follower, local, 0);
                assert!(extra_at(&mut follower, local).abs() <= most);
            }
        }
    }
}

#[test]
fn a_wild_first_observation_is_soon_given_up() {
    for wild in [Duration::ZERO, Duration::MAX] {
        for mut follower in every_kind() {
            follower.observe(Duration::ZERO, wild);
            see_all(&mut follower, 50..350, 0);
            assert_eq!(extra_at(&mut follower, 350), 0.0);
        }
    }
}

#[test]
fn wild_observations_that_disagree_are_never_followed() {
    for mut follower in settled() {
        for local in (20_000..25_000).step_by(50) {
            see(&mut follower, local, 5 * local);
            assert_eq!(extra_at(&mut follower, local), 0.0);
        }
    }
}

#[test]
fn without_observations_the_time_runs_on_at_the_local_speed() {
    for mut follower in settled() {
        assert_eq!(extra_at(&mut follower, 3_600_000), 0.0);
        see(&mut follower, 3_600_000, 0);
        assert_eq!(extra_at(&mut follower, 3_601_000), 0.0);
    }
}

#[test]
fn a_change_of_route_is_followed_from_the_third_observation_at_a_tenth_of_the_speed() {
    for change in [-40, -21, 21, 60, 250] {
        for mut follower in settled() {
            see_all(&mut follower, 20_000..20_100, change);
            assert_eq!(extra_at(&mut follower, 30_000), 0.0);
            see(&mut follower, 20_100, change);

            let extras = [20_100, 20_200, 30_000].map(|local| extra_at(&mut follower, local));
            assert_eq!(extras, [0, 10 * change.signum(), change].map(|extra| extra as f64));
        }
    }
}

#[test]
fn a_change_is_believed_only_from_enough_observations_over_enough_time() {
    for mut follower in settled() {
        (20_000..20_090).step_by(5).for_each(|local| see(&mut follower, local, 60));
        assert_eq!(extra_at(&mut follower.clone(), 30_000), 0.0);
        see(&mut follower, 20_090, 60);
        assert_eq!(extra_at(&mut follower, 30_000), 60.0);
    }
    for mut follower in settled() {
        [20_000, 25_000].into_iter().for_each(|local| see(&mut follower, local, 60));
        assert_eq!(extra_at(&mut follower, 30_000), 0.0);
    }
}

#[test]
fn a_small_change_is_followed_gently() {
    for (mut follower, change) in settled().into_iter().zip([-20, 20, 20]) {
        let mut fastest = 0.0_f64;
        for local in (20_000..40_000).step_by(50) {
            see(&mut follower, local, change);
            let moved = extra_at(&mut follower, local + 50) - extra_at(&mut follower, local);
            fastest = fastest.max(moved.abs() / 50.0);
        }
        assert!((0.005..0.05).contains(&fastest), "{fastest}");
        assert!((extra_at(&mut follower, 40_000) - change as f64).abs() < 0.1);
    }
}

#[test]
fn a_jump_either_way_is_followed_in_one_go_within_a_quarter_of_a_second() {
    for jump in [-OFFSET, -1_100, 251, 1 << 40] {
        for mut follower in settled() {
            see_all(&mut follower, 20_000..20_200, jump);
            assert_eq!(extra_at(&mut follower, 20_200), 0.0);
            see_all(&mut follower, 20_200..20_300, jump);
            assert_eq!(follower.time_at(at(20_250)), Some(at(20_250 + OFFSET + jump)));
        }
    }
}

#[test]
fn a_jump_is_soon_followed_through_heavy_jitter() {
    let [mut follower, ..] = every_kind();
    // On a quiet link, the observations after the jump would be too far apart to agree.
    (0..60_000).step_by(50).for_each(|local| see(&mut follower, local, 20 * jitter(local, 3)));
    for (local, delay) in (60_000..).step_by(50).zip([28, 0, 28, 0, 28]) {
        see(&mut follower, local, 9_000 + delay);
    }
    assert_eq!(extra_at(&mut follower, 60_200), 9_028.0);
}

#[test]
fn a_remote_clock_at_another_speed_is_never_lost() {
    for percent in [55, 90, 99, 101, 110, 145] {
        for mut follower in settled() {
            for local in (20_000..60_000).step_by(50) {
                let extra = (local - 20_000) * (percent - 100) / 100;
                see(&mut follower, local, extra);
                let most = (130 * (percent - 100).abs()).min(1_500) as f64;
                assert!((extra_at(&mut follower, local) - extra as f64).abs() < most, "{percent}%");
            }
        }
    }
}

#[test]
fn a_server_that_stands_still_stops_the_time_until_it_has_caught_up() {
    for mut follower in settled() {
        let paused = at(OFFSET + 19_950);
        for local in (20_000..25_000).step_by(50) {
            follower.observe(at(local), paused);
        }
        let stop = paused + ms(150);
        assert_eq!(follower.time_at(at(25_000)), Some(stop));

        for played in (50..1_000).step_by(50) {
            follower.observe(at(25_000 + played), paused + at(played));
            assert_eq!(follower.time_at(at(25_000 + played)), Some(stop.max(paused + at(played))));
        }
    }
}

#[test]
fn one_wild_observation_does_not_end_a_pause() {
    for (mut follower, wild) in settled().into_iter().zip([251, 60_000, -30]) {
        let paused = OFFSET + 19_950;
        for local in (20_000..25_000).step_by(50) {
            follower.observe(at(local), at(paused + if local == 22_000 { wild } else { 0 }));
            if local > 21_000 {
                assert_eq!(follower.time_at(at(local + 40)), Some(at(paused + 150)));
            }
        }
    }
}

fn any_duration() -> impl Strategy<Value = Duration> {
    let near = |base: Duration| (0..2_000_u64).prop_map(move |millis| base.abs_diff(ms(millis)));
    prop_oneof![near(Duration::ZERO), near(secs(1 << 40)), near(Duration::MAX), any::<Duration>()]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_value_panics_and_good_observations_always_win_in_the_end(
        margin in any_duration(),
        pairs in prop::collection::vec((any_duration(), any_duration()), 1..100),
    ) {
        for mut follower in [Follower::behind(margin), Follower::ahead(margin)] {
            for &(local, remote) in &pairs {
                follower.observe(local, remote);
                prop_assert!(follower.time_at(remote).is_some());
            }
        }
        let mut follower = Follower::level();
        pairs.iter().for_each(|&(local, remote)| follower.observe(local, remote));
        see_all(&mut follower, 0..500, 0);
        prop_assert_eq!(extra_at(&mut follower, 500), 0.0);
    }

    #[test]
    fn the_time_is_continuous_and_within_a_tenth_of_the_local_speed(
        routes in prop::collection::vec((0..200_i64, 1..20_i64), 1..30),
    ) {
        let [mut follower, ..] = settled();
        let delays = routes.iter().flat_map(|&(delay, packets)| (0..packets).map(move |_| delay));
        for (local, delay) in (20_000..).step_by(300).zip(delays) {
            let before = extra_at(&mut follower, local);
            see(&mut follower, local, -delay - jitter(local, 15));
            prop_assert_eq!(extra_at(&mut follower, local), before);
            prop_assert!((extra_at(&mut follower, local + 10) - before).abs() <= 1.000_001);
        }
    }
}
