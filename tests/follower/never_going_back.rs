//! A `Follower`'s time goes back only if the remote clock's readings went back. Otherwise it waits.

use std::collections::VecDeque;
use std::time::Duration;

use crate::common::displays::Random;
use crate::common::{FRAME, drain, ms, secs, seeded};
use proptest::prelude::*;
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

/// A stretch of time in which the remote clock, the link and the game each behave in one way.
#[derive(Clone, Debug)]
struct Stretch {
    frames: u32,
    frame: Duration,
    speed: f64,
    /// What the game tells the follower, which need not be true.
    announced_speed: Option<f64>,
    leap: Duration,
    /// How far the remote clock moves between one reading and the next.
    block: u64,
    /// How old each observation is when it is passed in, as a part of the greatest age allowed.
    age: f64,
    chance_of_observing: f64,
}

fn any_stretch() -> impl Strategy<Value = Stretch> {
    let speed = || prop_oneof![Just(0.0), Just(1.0), Just(1.0), 0.0..2.0];
    let frames = (1..80_u32, prop_oneof![4 => 1..40_u64, 1 => 40..240_u64]);
    let leap = prop_oneof![4 => Just(0), 1 => 0..600_u64];
    let link = (1..120_u64, prop_oneof![Just(0.0), 0.0..1.0], 0.0..2.0);
    (frames, speed(), prop::option::of(speed()), leap, link).prop_map(
        |((frames, frame), speed, announced_speed, leap, (block, age, chance_of_observing))| {
            let (frame, leap) = (ms(frame), ms(leap));
            Stretch { frames, frame, speed, announced_speed, leap, block, age, chance_of_observing }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_time_never_goes_back_while_the_readings_do_not(
        stretches in prop::collection::vec(any_stretch(), 1..20),
        seed: u64,
    ) {
        let sides = [
            (Follower::behind(ms(70)), ms(250)),
            (Follower::ahead(ms(25)), ms(900)),
            (Follower::level(), ms(250)),
        ];
        for (mut follower, greatest_age) in sides {
            let mut random = Random(seed);
            let (mut now, mut clock) = (secs(1), secs(60));
            let (mut observed_at, mut reading, mut shown) = (now, clock, None);
            for stretch in &stretches {
                clock += stretch.leap;
                for _ in 0..stretch.frames {
                    now += stretch.frame;
                    clock += stretch.frame.mul_f64(stretch.speed);
                    let then = now - greatest_age.mul_f64(stretch.age);
                    // Each frame makes a few calls, in any order.
                    for _ in 0..4 {
                        match random.between(0.0, 4.0) as u32 {
                            0 if random.between(0.0, 1.0) < stretch.chance_of_observing => {
                                let latest = clock.as_millis() as u64 / stretch.block * stretch.block;
                                reading = reading.max(ms(latest));
                                observed_at = observed_at.max(then);
                                follower.observe(observed_at, reading);
                            }
                            1 => if let Some(speed) = stretch.announced_speed {
                                follower.set_speed(then, speed).unwrap();
                            },
                            2 => _ = follower.time_at(then),
                            _ => {
                                let time = follower.time_at(now);
                                prop_assert!(time >= shown, "at {now:?}: {shown:?} to {time:?}");
                                shown = time;
                            }
                        }
                    }
                }
            }
        }
    }
}
