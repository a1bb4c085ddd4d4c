//! The manual's ways to draw a body from snapshots.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::{drain, ms, secs};
use steadystep::{Follower, History, Rate, Stepper};

#[derive(Clone, Copy)]
struct Snapshot {
    at: Duration,
    x: f64,
    lives: u64,
    rested_until: Duration,
}

/// The manual's client at 144 fps, for 20 s. Returns how far the body moves in each frame.
fn moves(mut packets: Vec<(Duration, Snapshot)>) -> Vec<f64> {
    packets.sort_by_key(|packet| packet.0);
    let mut packets = packets.into_iter().peekable();
    let (mut stepper, mut follower) = (Stepper::fixed(Rate::HZ_60), Follower::behind(ms(70)));
    let (mut x, mut lives, mut drawn) = (History::<f64, 32>::new(), 0, Vec::new());
    for now in (0..20 * 144).map(|frame| secs(frame) / 144) {
        while let Some((_, snapshot)) = packets.next_if(|packet| packet.0 <= now) {
            follower.observe(now, snapshot.at);
            match x.newest() {
                Some((newest, _)) if snapshot.at <= newest => continue,
                Some((newest, &old)) if newest < snapshot.rested_until => {
                    x.insert(snapshot.rested_until, old);
                }
                _ => {}
            }
            if std::mem::replace(&mut lives, snapshot.lives) == snapshot.lives {
                x.insert(snapshot.at, snapshot.x);
            } else {
                x.teleport(snapshot.at, snapshot.x);
            }
        }
        stepper.begin_frame_at(now);
        follower.time_at(now).into_iter().for_each(|target| _ = stepper.follow(target));
        drain(&mut stepper);
        drawn.extend(x.at(stepper.drawn_time()));
    }
    drawn.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect()
}

#[test]
fn a_body_that_is_sent_only_when_it_changes_walks_off_without_a_jump() {
    let packets = (0..400).map(|index| ms(50) * index).filter_map(|sent| {
        let x = 5.0 * sent.saturating_sub(secs(6)).as_secs_f64();
        let rested_until = secs(60) + sent.min(secs(6));
        let snapshot = Snapshot { at: secs(60) + sent, x, lives: 0, rested_until };
        (sent <= secs(1) || sent > secs(6)).then_some((sent + ms(35), snapshot))
    });
    let furthest = moves(packets.collect()).into_iter().fold(0.0, f64::max);
    approx::assert_relative_eq!(furthest, 5.0 / 144.0, max_relative = 0.1);
}

#[test]
fn a_count_of_lives_keeps_a_respawn_from_crossing_the_map_when_packets_are_lost_or_reordered() {
    for seed in 0..10 {
        let mut random = Random(seed);
        let packets = (0..400).filter_map(|index| {
            let (sent, lives) = (ms(50 * index), index / 10);
            let x = 100.0 * (lives % 2) as f64;
            let snapshot = Snapshot { at: secs(60) + sent, x, lives, rested_until: secs(0) };
            let arrival = sent + ms(80).mul_f64(random.between(0.0, 1.0));
            (random.between(0.0, 1.0) > 0.1).then_some((arrival, snapshot))
        });
        let moves = moves(packets.collect());
        assert!(moves.contains(&100.0) && moves.iter().all(|moved| [0.0, 100.0].contains(moved)));
    }
}
