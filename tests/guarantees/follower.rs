//! A `Follower`'s two rules: its answers agree, and it waits unless it is over a second ahead.

use std::collections::BTreeMap;
use std::time::Duration;

use steadystep::Follower;

use super::check::{Verdict, failures, runs};
use super::program::Side;
use super::random::Random;
use crate::common::{FRAME, ms, secs};

/// A remote clock, seen over a link that may reorder and duplicate its packets.
#[derive(Debug)]
struct Link {
    side: Side,
    frame: Duration,
    packet_gap: Duration,
    delay: Duration,
    jitter_millis: u64,
    duplicates_percent: u64,
    /// The remote clock is read in steps of this many milliseconds.
    step_millis: u64,
    /// Each frame also asks about a moment up to this many milliseconds ahead.
    ahead_millis: u64,
    /// What happens from each local time on.
    troubles: Vec<(Duration, Trouble)>,
}

#[derive(Clone, Copy, Debug)]
enum Trouble {
    Speed(f64),
    /// A change of speed that the follower is told of, as the packet arrives.
    AnnouncedSpeed(f64),
    Skip(Duration),
    SetBack(Duration),
    /// No packet is delivered for this long.
    Stall(Duration),
    /// The remote clock stands for this long, and sends nothing meanwhile.
    LoseTime(Duration),
    /// The same, but it goes on sending.
    Stand(Duration),
    Delay(Duration),
    /// The game runs no frame for this long.
    Hitch(Duration),
}

struct Packet {
    arrival: Duration,
    sent: Duration,
    reading: Duration,
    speed: f64,
}

impl Link {
    fn new(troubles: Vec<(Duration, Trouble)>, random: &mut Random) -> Self {
        Self {
            troubles,
            side: random.pick(&Side::ALL),
            frame: random.pick(&[ms(1), ms(7), FRAME, FRAME, ms(33), ms(33), ms(100)]),
            packet_gap: random.pick(&[FRAME, ms(50), ms(100)]),
            delay: random.time(0..150),
            jitter_millis: random.pick(&[1, 10, 60]),
            duplicates_percent: random.pick(&[0, 10]),
            step_millis: random.pick(&[1, 21]),
            ahead_millis: random.pick(&[1, 17, 100, 500]),
        }
    }

    /// In the order of arrival. The clock reads 9 s at first.
    fn packets(&self, length: Duration, random: &mut Random) -> Vec<Packet> {
        let mut troubles = self.troubles.iter().peekable();
        let (mut speed, mut announced, mut delay, mut remote) = (1.0, 1.0, self.delay, secs(9));
        let [mut stalled_until, mut silent_until, mut stands_until] = [Duration::ZERO; 3];
        let mut packets = Vec::new();
        for sent in (0..).map(|index| self.packet_gap * index).take_while(|&sent| sent < length) {
            match troubles.next_if(|trouble| trouble.0 <= sent).map(|trouble| trouble.1) {
                Some(Trouble::Speed(new)) => speed = new,
                Some(Trouble::AnnouncedSpeed(new)) => (speed, announced) = (new, new),
                Some(Trouble::Skip(time)) => remote += time,
                Some(Trouble::SetBack(time)) => remote = remote.saturating_sub(time),
                Some(Trouble::Stall(time)) => stalled_until = sent + time,
                Some(Trouble::LoseTime(time)) => [silent_until, stands_until] = [sent + time; 2],
                Some(Trouble::Stand(time)) => stands_until = sent + time,
                Some(Trouble::Delay(new)) => delay = new,
                Some(Trouble::Hitch(_)) | None => {}
            }
            let reading = ms(remote.as_millis() as u64 / self.step_millis * self.step_millis);
            let copies = 1 + u32::from(random.number(0..100) < self.duplicates_percent);
            for _ in (0..copies).filter(|_| sent >= silent_until) {
                let arrival =
                    (sent + delay + random.time(0..self.jitter_millis)).max(stalled_until);
                packets.push(Packet { arrival, sent, reading, speed: announced });
            }
            let running = (sent + self.packet_gap).saturating_sub(stands_until.max(sent));
            remote += running.mul_f64(speed);
        }
        packets.sort_by_key(|packet| packet.arrival);
        packets
    }

    fn is_in_a_hitch(&self, now: Duration) -> bool {
        self.troubles.iter().any(|&(at, trouble)| {
            matches!(trouble, Trouble::Hitch(length) if (at..at + length).contains(&now))
        })
    }

    /// Checks every answer against the others, and returns the record of them.
    fn play(&self, length: Duration, random: &mut Random) -> Result<Record, String> {
        let (mut follower, mut record) = (self.side.follower(), Record::default());
        let mut packets = self.packets(length, random).into_iter().peekable();
        let frames = (0..).map(|frame| self.frame * frame).take_while(|&now| now < length);
        for now in frames.filter(|&now| !self.is_in_a_hitch(now)) {
            while let Some(packet) = packets.next_if(|packet| packet.arrival <= now) {
                follower.set_speed(now, packet.speed).unwrap();
                let local = if self.side == Side::Ahead { packet.sent } else { now };
                follower.observe(local, packet.reading);
            }
            let mut questions = [
                now,
                now + random.time(0..self.ahead_millis),
                now.saturating_sub(random.time(0..500)),
                now.saturating_sub(self.frame * random.number(0..6) as u32),
            ];
            questions.rotate_left(random.number(0..4) as usize);
            for local in questions {
                record.ask(&mut follower, local).map_err(|why| format!("{why} on {self:?}"))?;
            }
        }
        Ok(record)
    }
}

#[derive(Default)]
struct Record {
    /// Every answer since the last jump back, by its local time.
    answers: BTreeMap<Duration, Duration>,
    jumps_back: u32,
    furthest_question: Duration,
}

impl Record {
    fn ask(&mut self, follower: &mut Follower, local: Duration) -> Verdict {
        let Some(time) = follower.time_at(local) else { return Ok(()) };
        // At a thousand frames a second, the last answer may be a few frames old.
        if self
            .answers
            .last_key_value()
            .is_some_and(|(&at, &last)| at < local && time + ms(990) < last)
        {
            self.answers.clear();
            self.jumps_back += 1;
        }
        if let Some((at, &earlier)) = self.answers.range(..=local).next_back() {
            ensure!(earlier <= time, "{at:?} got {earlier:?}, but then {local:?} got {time:?}");
        }
        if let Some((at, &later)) = self.answers.range(local..).next() {
            ensure!(time <= later, "{at:?} got {later:?}, but then {local:?} got {time:?}");
        }
        // An answer about a moment over 750 ms beyond any other is a forecast, and may be revised.
        if local <= self.furthest_question + ms(750) {
            self.answers.insert(local, time);
        }
        self.furthest_question = self.furthest_question.max(local);
        Ok(())
    }

    fn time_at(&self, local: Duration) -> Duration {
        *self.answers.range(local..).next().unwrap().1
    }
}

fn check_links(property: fn(&mut Random) -> Verdict) {
    let links = runs() / 4;
    let mut failures = failures(links, |random| property(random).err());
    failures.sort_by_key(String::len);
    let shortest = &failures[..failures.len().min(3)];
    assert!(failures.is_empty(), "{} of {links} links fail\n{shortest:#?}", failures.len());
}

#[test]
fn a_followers_answers_agree_in_any_order_unless_it_jumps_back_by_over_a_second() {
    check_links(|random| {
        let mut at = Duration::ZERO;
        let troubles = (0..random.number(1..6)).map(|_| {
            let (speed, time) = (random.pick(&[0.0, 0.0, 0.5, 1.0, 1.5]), random.time(0..1_600));
            at += random.time(50..1_500);
            let troubles = [
                Trouble::Speed(speed),
                Trouble::AnnouncedSpeed(speed),
                Trouble::Skip(time),
                Trouble::SetBack(time),
                Trouble::Stall(time),
                Trouble::LoseTime(time),
                Trouble::Stand(time),
                Trouble::Delay(time / 2),
                Trouble::Hitch(time),
            ];
            (at, random.pick(&troubles))
        });
        Link::new(troubles.collect(), random).play(secs(6), random).map(drop)
    });
}

/// A link whose clock falls behind by `lost` at 2 s, and a time by which the follower is with it again.
fn losing(lost: Duration, random: &mut Random) -> (Link, Duration) {
    let (trouble, length) = random.pick(&[
        (Trouble::SetBack(lost), Duration::ZERO),
        (Trouble::LoseTime(lost), lost),
        (Trouble::Stand(lost), lost),
    ]);
    let link = Link::new(vec![(secs(2), trouble)], random);
    // The outliers must agree before they are believed, and heavy jitter can put that off for
    // seconds, as the guarantees say.
    let to_agree = ms(1_500).max(ms(100 * link.jitter_millis));
    let waiting = if lost < secs(1) { lost } else { Duration::ZERO };
    let settled = secs(2) + length + link.delay + ms(link.ahead_millis) + to_agree + waiting;
    (link, settled)
}

#[test]
fn a_follower_waits_for_a_clock_that_loses_under_a_second() {
    check_links(|random| {
        let lost = random.time(250..900);
        let (link, soon) = losing(lost, random);
        let record = link.play(soon + ms(200), random)?;
        // A playhead that goes unseen for over a second is taken to have been suspended. It then
        // counts as standing, so the follower's answers about the future may be a second ahead of it.
        let unseen = lost + 2 * link.packet_gap + ms(link.jitter_millis) + link.frame;
        let is_silent = matches!(link.troubles[0].1, Trouble::LoseTime(_));
        let is_suspended = link.side == Side::Level && is_silent && unseen > secs(1);
        let may_jump = is_suspended
            && lost + ms(link.ahead_millis + link.jitter_millis) + link.packet_gap > secs(1);
        ensure!(record.jumps_back == 0 || may_jump, "it jumped back on {link:?}");
        let error = record.time_at(soon).abs_diff(secs(9) + soon - lost);
        ensure!(error < link.delay + ms(250), "it ends {error:?} from its clock on {link:?}");
        Ok(())
    });
}

#[test]
fn a_follower_never_waits_long_for_a_clock_that_loses_more() {
    check_links(|random| {
        let lost = random.time(1_300..3_000);
        let (link, soon) = losing(lost, random);
        let record = link.play(soon + ms(200), random)?;
        let error = record.time_at(soon).abs_diff(secs(9) + soon - lost);
        ensure!(error < link.delay + ms(250), "it ends {error:?} from its clock on {link:?}");
        Ok(())
    });
}

#[test]
fn answers_agree_straight_after_a_jump_back_for_a_game_that_looks_far_both_ways() {
    check_links(|random| {
        let set_backs = (1..6).map(|second| (secs(second), Trouble::SetBack(ms(1_500))));
        let slow_echoes = (ms(500), Trouble::Delay(ms(750)));
        let link = Link::new([slow_echoes].into_iter().chain(set_backs).collect(), random);
        let link = Link { side: Side::Ahead, ahead_millis: 500, ..link };
        link.play(secs(7), random).map(drop)
    });
}
