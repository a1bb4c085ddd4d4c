//! A `Follower`'s time goes back only if the remote clock's own readings went back.

use std::collections::VecDeque;
use std::time::Duration;

use super::check::{Verdict, runs};
use super::program::Side;
use super::random::Random;
use crate::common::{FRAME, ms, secs};

/// A remote clock that never goes back, seen over a link that keeps its packets in order.
#[derive(Debug)]
struct Link {
    side: Side,
    frame: Duration,
    packet_gap: Duration,
    delay: Duration,
    jitter_millis: u64,
    /// The remote clock is read in steps of this many milliseconds.
    step_millis: u64,
    /// What happens from each local time on.
    troubles: Vec<(Duration, Trouble)>,
}

#[derive(Clone, Copy, Debug)]
enum Trouble {
    Speed(f64),
    /// A change of speed that the follower is told of, as the packet arrives.
    AnnouncedSpeed(f64),
    Skip(Duration),
    /// No packet is delivered for this long.
    Stall(Duration),
    Delay(Duration),
}

fn link(random: &mut Random) -> Link {
    let mut at = Duration::ZERO;
    let troubles = (0..random.number(1..5)).map(|_| {
        let (speed, time) =
            (random.pick(&[0.0, 0.0, 0.5, 0.8, 1.0, 1.0, 1.5]), random.time(0..700));
        let (speed, announced) = (Trouble::Speed(speed), Trouble::AnnouncedSpeed(speed));
        at += random.time(50..1_500);
        (
            at,
            random.pick(&[
                speed,
                speed,
                announced,
                Trouble::Skip(time),
                Trouble::Stall(time),
                Trouble::Delay(time),
            ]),
        )
    });
    Link {
        troubles: troubles.collect(),
        side: random.pick(&Side::ALL),
        frame: random.pick(&[FRAME, FRAME, ms(33), ms(200)]),
        packet_gap: random.pick(&[FRAME, ms(50), ms(100)]),
        delay: random.time(0..150),
        jitter_millis: random.pick(&[1, 10, 60]),
        step_millis: random.pick(&[1, 21, 50]),
    }
}

fn time_never_goes_back(link: &Link, random: &mut Random) -> Verdict {
    let mut follower = link.side.follower();
    let mut troubles = link.troubles.iter().peekable();
    let (mut speed, mut delay, mut stalled_until) = (1.0, link.delay, Duration::ZERO);
    let (mut remote, mut sent) = (secs(9), Duration::ZERO);
    let mut in_flight = VecDeque::new();
    let (mut announced, mut shown) = (1.0, None);

    for now in (0..).map(|frame| link.frame * frame).take_while(|&now| now < secs(6)) {
        while sent <= now {
            match troubles.next_if(|trouble| trouble.0 <= sent).map(|trouble| trouble.1) {
                Some(Trouble::Speed(new)) => speed = new,
                Some(Trouble::AnnouncedSpeed(new)) => (speed, announced) = (new, new),
                Some(Trouble::Skip(time)) => remote += time,
                Some(Trouble::Stall(time)) => stalled_until = sent + time,
                Some(Trouble::Delay(new)) => delay = new,
                None => {}
            }
            let arrival = (sent + delay + random.time(0..link.jitter_millis)).max(stalled_until);
            let reading = ms(remote.as_millis() as u64 / link.step_millis * link.step_millis);
            in_flight.push_back((arrival, sent, reading, announced));
            remote += link.packet_gap.mul_f64(speed);
            sent += link.packet_gap;
        }
        while let Some(&(_, sent, reading, speed)) =
            in_flight.front().filter(|packet| packet.0 <= now)
        {
            let local = if link.side == Side::Ahead { sent } else { now };
            follower.set_speed(local, speed).unwrap();
            follower.observe(local, reading);
            in_flight.pop_front();
        }
        let time = follower.time_at(now);
        ensure!(time >= shown, "at {now:?} the time went from {shown:?} to {time:?} on {link:?}");
        shown = time;
    }
    Ok(())
}

#[test]
fn a_followers_time_never_goes_back_while_the_remote_clock_does_not() {
    let mut random = Random::seeded();
    let verdicts = (0..runs()).map(|_| time_never_goes_back(&link(&mut random), &mut random));
    let mut failures: Vec<String> = verdicts.filter_map(Result::err).collect();
    failures.sort_by_key(String::len);
    let shortest = &failures[..failures.len().min(3)];
    assert!(failures.is_empty(), "{} of {} links fail\n{shortest:#?}", failures.len(), runs());
}
