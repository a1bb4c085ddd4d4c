//! A `Follower` that is up to a second ahead of its clock waits. From further ahead it jumps back.

use std::collections::VecDeque;
use std::time::Duration;

use crate::common::{FRAME, drain, ms, secs};
use steadystep::{Followed, Follower, Rate, Stepper};

/// A game that follows in the manual's way, and fails the test if its target or its time goes back.
struct Game {
    follower: Follower,
    stepper: Stepper,
    target: Duration,
    jumps: u32,
}

impl Game {
    fn new(follower: Follower) -> Self {
        Self { follower, stepper: Stepper::fixed(Rate::HZ_60), target: Duration::ZERO, jumps: 0 }
    }

    /// Returns how many ticks ran.
    #[track_caller]
    fn run_frame(&mut self, now: Duration) -> u64 {
        let before = self.stepper.game_time();
        self.stepper.begin_frame_at(now);
        if let Some(target) = self.follower.time_at(now) {
            assert!(target >= self.target, "at {now:?}: from {:?} to {target:?}", self.target);
            self.target = target;
            self.jumps += u32::from(self.stepper.follow(target) == Followed::Jumped);
        }
        assert!(self.stepper.game_time() >= before, "at {now:?}: the game went back");
        drain(&mut self.stepper)
    }

    /// Plays a song that moves in blocks of 21 ms, and stops unannounced at `end`.
    fn play_song(&mut self, now: Duration, end: Duration) -> u64 {
        self.follower.observe(now, ms(now.min(end).as_millis() as u64 / 21 * 21));
        self.run_frame(now)
    }
}

#[test]
fn a_song_that_stops_before_a_long_frame_leaves_the_game_standing() {
    for long_frame in [100, 170, 240].map(ms) {
        for frames_before in 0..12 {
            let mut game = Game::new(Follower::level());
            (0..=300 + frames_before).for_each(|frame| _ = game.play_song(FRAME * frame, secs(5)));
            let after = FRAME * (300 + frames_before) + long_frame;
            (0..30).for_each(|frame| _ = game.play_song(after + FRAME * frame, secs(5)));

            let ticks: u64 = (30..300).map(|n| game.play_song(after + FRAME * n, secs(5))).sum();
            assert_eq!((ticks, game.jumps), (0, 0), "{long_frame:?} after {frames_before}");
        }
    }
}

#[test]
fn a_frame_with_no_game_time_does_not_restart_a_game_whose_song_has_stopped() {
    let stops: [fn(&mut Stepper); 3] =
        [Stepper::resync, Stepper::pause, |stepper| stepper.set_time_scale(0.0).unwrap()];
    for stop in stops {
        let mut game = Game::new(Follower::level());
        (0..400).for_each(|frame| _ = game.play_song(FRAME * frame, secs(5)));
        let stood_at = game.stepper.game_time();

        stop(&mut game.stepper);
        game.play_song(FRAME * 400, secs(5));
        game.stepper.resume();
        game.stepper.set_time_scale(1.0).unwrap();
        (401..500).for_each(|frame| _ = game.play_song(FRAME * frame, secs(5)));
        assert_eq!(game.stepper.game_time(), stood_at);
    }
}

#[test]
fn a_game_whose_timestamps_repeat_stops_with_its_song() {
    let mut game = Game::new(Follower::level());
    (0..1_000).for_each(|frame| _ = game.play_song(ms(frame * 7 / 16 * 16), secs(5)));
    assert!(game.stepper.game_time().abs_diff(game.target) < ms(2) && game.target < ms(5_200));
}

#[test]
fn a_stopped_song_at_5_fps_brings_no_jumps_and_no_ticks() {
    let mut game = Game::new(Follower::level());
    (0..=28).for_each(|frame| _ = game.play_song(ms(200) * frame, secs(5)));
    let ticks: u64 = (29..329).map(|frame| game.play_song(ms(200) * frame, secs(5))).sum();
    assert_eq!((ticks, game.jumps), (0, 0));
}

#[test]
fn a_song_that_was_suspended_with_the_game_is_picked_up_where_it_was() {
    for gap in [ms(1_100), secs(30), secs(36_000)] {
        let mut game = Game::new(Follower::level());
        for frame in 0..600 {
            let (song, lost) = (FRAME * frame, if frame < 300 { Duration::ZERO } else { gap });
            game.follower.observe(song + lost, song);
            game.run_frame(song + lost);
            assert!(game.target.abs_diff(song) <= FRAME, "{gap:?}: frame {frame}");
        }
        assert_eq!(game.jumps, 0);
    }
}

#[test]
fn a_paused_server_that_repeats_its_last_snapshot_leaves_the_game_standing() {
    for gap in [50, 100, 200, 250] {
        let mut game = Game::new(Follower::behind(ms(gap * 3 / 2)));
        let mut ticks_in_the_pause = 0;
        for now in (0..20_000).step_by(10) {
            if now % gap == 0 {
                game.follower
                    .observe(ms(now), ms(60_000 + now - (now.clamp(5_000, 15_000) - 5_000)));
            }
            let ticks = game.run_frame(ms(now));
            ticks_in_the_pause += if (6_000..15_000).contains(&now) { ticks } else { 0 };
        }
        assert_eq!((ticks_in_the_pause, game.jumps), (0, 1), "the one jump is on joining");
        assert!(game.stepper.game_time().abs_diff(ms(69_990 - gap * 3 / 2)) < ms(1));
    }
}

#[test]
fn a_slow_server_that_does_not_say_so_is_waited_for() {
    for ticks_per_second in [10, 16, 19] {
        let mut game = Game::new(Follower::behind(ms(70)));
        let (mut next_tick, mut server) = (Duration::ZERO, secs(60));
        for now in (0..6_000).map(|frame| ms(10) * frame) {
            if now >= next_tick {
                let is_slow = (secs(10)..secs(40)).contains(&now);
                next_tick += secs(1) / if is_slow { ticks_per_second } else { 20 };
                server += ms(50);
                game.follower.observe(now, server);
            }
            game.run_frame(now);
            assert!(game.stepper.game_time() < server + ms(500));
        }
        assert_eq!(game.jumps, 1, "the one jump is on joining");
        assert!(game.stepper.game_time().abs_diff(server) < ms(70));
    }
}

/// A client that sends a packet every 10 ms to a server that reads them every 50 ms. It returns the
/// client's lead on each frame. `link` says when a packet that would arrive at a time really does,
/// and `clock` gives the server's game time.
fn leads(round_trip: u64, link: [fn(u64) -> u64; 2], clock: fn(u64) -> u64) -> Vec<i64> {
    let mut game = Game::new(Follower::ahead(ms(25)));
    let mut echoes = VecDeque::new();
    let lead_at = |now: u64| {
        let read = link[0](now + round_trip / 2).next_multiple_of(50);
        echoes.push_back((link[1](read + round_trip / 2), now, 60_000 + clock(read)));
        while echoes.front().is_some_and(|echo| echo.0 <= now) {
            let (_, sent, arrived) = echoes.pop_front().unwrap();
            game.follower.observe(ms(sent), ms(arrived));
        }
        game.run_frame(ms(now));
        game.target.as_millis() as i64 - (60_000 + clock(now)) as i64
    };
    (0..20_000).step_by(10).map(lead_at).collect()
}

#[test]
fn packets_that_are_held_up_either_way_do_not_stop_a_follower_that_is_ahead() {
    let clear = |time| time;
    let holds: [fn(u64) -> u64; 3] = [
        |time| if (10_000..10_200).contains(&time) { 10_200 } else { time },
        |time| if (10_020..10_220).contains(&time) { 10_220 } else { time },
        |time| if (10_000..11_000).contains(&time) { 11_000 } else { time },
    ];
    for (round_trip, held) in [40, 280, 600].into_iter().flat_map(|trip| holds.map(|h| (trip, h))) {
        for link in [[held, clear], [clear, held]] {
            let leads = leads(round_trip, link, |time| time);
            assert!(leads[900..].iter().all(|lead| (lead - leads[900]).abs() <= 1), "{round_trip}");
        }
    }
}

#[test]
fn a_follower_that_is_ahead_stands_with_a_paused_server_and_regains_its_lead() {
    for round_trip in [40, 280, 600] {
        let paused = |time: u64| time - (time.clamp(5_000, 10_000) - 5_000);
        let leads = leads(round_trip, [|time| time; 2], paused);
        assert!(leads[600..1_000].iter().all(|&lead| lead == leads[600]), "{round_trip}");
        assert!((leads[1_999] - leads[499]).abs() <= 1, "{round_trip}");
    }
}

#[test]
fn a_packet_out_of_order_does_not_let_a_slow_server_send_the_time_back() {
    let mut game = Game::new(Follower::behind(ms(70)));
    for packet in 1..300 {
        let (now, server) = (ms(80) * packet, secs(60) + ms(50) * packet);
        game.follower.observe(now, server);
        if packet % 7 == 0 {
            game.follower.observe(now + ms(1), server - ms(150));
        }
        game.run_frame(now + ms(2));
    }
    assert!(game.target.abs_diff(secs(75)) < ms(500));
}

#[test]
fn a_packet_out_of_order_before_a_stall_does_not_send_the_time_back() {
    let mut game = Game::new(Follower::behind(ms(70)));
    for now in (0..10_000).step_by(10) {
        match now {
            4_950 | 5_020..5_950 => {}
            5_010 => game.follower.observe(ms(now), ms(64_950)),
            _ if now % 50 != 0 => {}
            ..5_950 => game.follower.observe(ms(now), ms(60_000 + now)),
            _ => game.follower.observe(ms(now), ms(60_000 + now - 900)),
        }
        game.run_frame(ms(now));
    }
    assert_eq!((game.jumps, game.target), (1, ms(69_990 - 900 - 70)), "the one jump is on joining");
}

#[test]
fn it_waits_from_a_second_ahead_and_jumps_back_from_further() {
    for (lost, jumps_back) in [(1_000, false), (1_020, true)] {
        let mut follower = Follower::behind(ms(70));
        let times = (0..8_000).step_by(10).map(|now| {
            follower.observe(ms(now), ms(60_000 + now - if now < 5_000 { 0 } else { lost }));
            follower.time_at(ms(now))
        });
        assert_eq!(!times.is_sorted(), jumps_back, "{lost} ms lost");
    }
}

#[test]
fn straight_after_a_jump_back_the_recent_past_is_on_the_new_clock() {
    let (mut follower, mut last) = (Follower::behind(ms(70)), None);
    let jumped_at = (0..8_000).step_by(10).find(|&now| {
        follower.observe(ms(now), ms(now + if now < 5_000 { 60_000 } else { 30_000 }));
        let time = follower.time_at(ms(now));
        time < std::mem::replace(&mut last, time)
    });
    let past = jumped_at.unwrap() - 100;
    assert_eq!(follower.time_at(ms(past)), Some(ms(past + 30_000 - 70)));
}

#[test]
fn the_game_moves_within_a_second_of_a_server_that_stalled_for_30_s() {
    let followers = [Follower::behind(ms(70)), Follower::ahead(ms(25)), Follower::level()];
    // A stalled server sends nothing, or repeats itself throughout, or does so only at the end.
    for silence in [5_000..35_000, 0..0, 5_000..34_000] {
        for mut follower in followers.clone() {
            let mut stepper = Stepper::fixed(Rate::HZ_60);
            for now in (0..37_000).step_by(10) {
                let server = ms(60_000 + now - (now.clamp(5_000, 35_000) - 5_000));
                if now % 50 == 0 && !silence.contains(&now) {
                    follower.observe(ms(now), server);
                }
                let before = stepper.game_time();
                stepper.begin_frame_at(ms(now));
                stepper.follow(follower.time_at(ms(now)).unwrap());
                drain(&mut stepper);
                let is_with_it = stepper.game_time().abs_diff(server) < ms(80);
                assert!(now < 35_500 || (is_with_it && stepper.game_time() > before), "at {now}");
            }
        }
    }
}

#[test]
fn a_pause_that_is_announced_over_a_second_late_takes_the_time_back_to_it() {
    let mut follower = Follower::behind(Duration::ZERO);
    (0..=20).for_each(|index| follower.observe(ms(50) * index, secs(60) + ms(50) * index));
    assert_eq!(follower.time_at(secs(4)), Some(secs(64)));
    follower.set_speed(secs(4), 0.0).unwrap();
    (0..4).for_each(|index| follower.observe(ms(4_000 + 50 * index), secs(61)));
    assert_eq!(follower.time_at(ms(4_200)), Some(secs(61)));
}

#[test]
fn a_suspended_song_is_not_run_ahead_of_by_a_game_that_allows_for_latency() {
    let mut follower = Follower::level();
    (0..=300).for_each(|frame| follower.observe(ms(10) * frame, ms(10) * frame));
    follower.observe(secs(33), secs(3));
    assert_eq!(follower.time_at(secs(33) - ms(200)), Some(secs(3)));
}
