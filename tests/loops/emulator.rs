//! "An emulator", feeding a sound card that has a clock of its own.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use steadystep::{Error, Rate};

use super::machine::*;
use crate::common::{ms, secs, us};

/// Takes a block of audio from its queue at a time.
#[derive(Default)]
struct SoundCard {
    block: Duration,
    real_block: Duration,
    next_block_at: Duration,
    queued: Duration,
    ran_dry_at: Vec<Duration>,
}

impl SoundCard {
    fn queued(&mut self) -> Duration {
        while self.next_block_at <= now() {
            if self.queued < self.block {
                self.ran_dry_at.push(self.next_block_at);
            }
            self.queued = self.queued.saturating_sub(self.block);
            self.next_block_at += self.real_block;
        }
        self.queued
    }
}

#[derive(Clone, Debug)]
struct Session {
    hz: f64,
    fps: f64,
    block: Duration,
    card_ppm: f64,
    tick_cost: Duration,
    turbo: Range<Duration>,
    is_turbo_silent: bool,
    /// How long tick 300 takes.
    stall: Duration,
}

#[derive(Default)]
struct Log {
    ticks: Vec<Duration>,
    frames: Vec<Duration>,
    audio_skipped_at: Vec<Duration>,
    ran_dry_at: Vec<Duration>,
}

fn emulate(session: &Session, length: Duration) -> Result<Log, Error> {
    let (mut is_running, mut log) = (run_for(length), Log::default());
    let Session { block, card_ppm, .. } = *session;
    let real_block = block.div_f64(1.0 + card_ppm / 1e6);
    // The card starts once the first frame has been made.
    let card = SoundCard { block, real_block, next_block_at: ms(30), ..SoundCard::default() };
    let card = RefCell::new(card);
    let queued_audio = || card.borrow_mut().queued();
    let is_turbo = || session.turbo.contains(&now());
    let rate = Rate::from_hz(session.hz)?;

    let target = Duration::from_millis(60);
    let mut stepper = Stepper::builder().rate(rate).smoothing(true).max_lag(target).build()?;
    while is_running() {
        let shortfall = target.as_secs_f64() - queued_audio().as_secs_f64();
        stepper.set_time_scale(if is_turbo() { 4.0 } else { 1.0 + shortfall })?;
        stepper.begin_frame();
        if !is_turbo() && queued_audio() < target / 3 {
            stepper.set_owed(target);
        }
        log.frames.push(now());
        while stepper.next_tick().is_some() {
            log.ticks.push(now());
            work(if log.ticks.len() == 300 { session.stall } else { session.tick_cost });
            if queued_audio() < target * 2 {
                let is_silent = session.is_turbo_silent && is_turbo();
                card.borrow_mut().queued += if is_silent { ms(0) } else { rate.period() };
            } else {
                log.audio_skipped_at.push(now());
            }
        }
        vsync(session.fps);
    }
    Ok(Log { ran_dry_at: card.into_inner().ran_dry_at, ..log })
}

const GAME_BOY: Session = Session {
    hz: 59.7275,
    fps: 60.0,
    block: ms(10),
    card_ppm: 300.0,
    tick_cost: ms(1),
    turbo: ms(0)..ms(0),
    is_turbo_silent: false,
    stall: ms(1),
};

/// Other consoles, displays, sound cards and computers.
fn sessions() -> impl Iterator<Item = Session> {
    let others = [
        (59.7275, 60.0, ms(10), -300.0, ms(5)),
        (59.7275, 144.0, us(21_333), 300.0, ms(1)),
        (59.7275, 30.0, ms(10), 300.0, ms(2)),
        (60.0988, 59.94, us(21_333), -2_000.0, ms(3)),
        (50.007, 60.0, us(5_333), 2_000.0, ms(1)),
    ];
    let other = |(hz, fps, block, card_ppm, tick_cost)| Session {
        hz,
        fps,
        block,
        card_ppm,
        tick_cost,
        ..GAME_BOY
    };
    others.into_iter().map(other).chain([GAME_BOY])
}

fn assert_plays_cleanly(log: &Log, session: &Session, span: Range<Duration>) {
    assert_eq!(count_within(&log.ran_dry_at, span.clone()), 0, "{session:?}");
    assert_eq!(count_within(&log.audio_skipped_at, span.clone()), 0, "{session:?}");
    let due = (span.end - span.start).as_secs_f64() * session.hz * (1.0 + session.card_ppm / 1e6);
    assert!((count_within(&log.ticks, span) as f64 - due).abs() < 6.0, "{session:?}");
}

#[test]
fn it_keeps_to_the_sound_card_for_five_minutes() {
    // By then, 300 ppm is more than the whole buffer.
    for session in sessions() {
        assert_plays_cleanly(&emulate(&session, secs(300)).unwrap(), &session, ms(0)..secs(300));
    }
}

#[test]
fn over_99_percent_of_frames_have_one_tick() {
    let log = emulate(&GAME_BOY, secs(62)).unwrap();
    let frames = log.frames.windows(2).skip(120);
    let uneven = frames.filter(|pair| count_within(&log.ticks, pair[0]..pair[1]) != 1).count();
    // A minute has 3,600 refreshes, which is 16 more than the console has frames.
    assert!((15..36).contains(&uneven), "{uneven}");
}

#[test]
fn the_buffer_never_runs_dry_through_turbo() {
    for session in sessions().map(|session| Session { turbo: secs(3)..secs(5), ..session }) {
        let log = emulate(&session, secs(10)).unwrap();
        assert_eq!(log.ran_dry_at, [], "{session:?}");
        assert!(count_within(&log.ticks, session.turbo.clone()) as f64 > 5.5 * session.hz);
        assert_plays_cleanly(&log, &session, secs(6)..secs(10));
    }
}

#[test]
fn it_plays_on_at_once_after_a_silent_turbo() {
    for session in sessions() {
        let session = Session { turbo: secs(3)..secs(5), is_turbo_silent: true, ..session };
        let log = emulate(&session, secs(10)).unwrap();
        let speed = count_within(&log.ticks, session.turbo.clone()) as f64 / 2.0 / session.hz;
        let is_fast_machine = session.tick_cost <= ms(2);
        assert!(speed < 4.2 && (speed > 3.8 || !is_fast_machine), "{speed} in {session:?}");
        assert_eq!(count_within(&log.ran_dry_at, ms(5_050)..secs(10)), 0, "{session:?}");
        // A slow machine's last turbo frame ends late, and some of its audio doesn't fit.
        assert_plays_cleanly(&log, &session, ms(5_200)..secs(10));
    }
}

#[test]
fn the_sound_is_back_within_two_frames_of_a_stall() {
    for stall in [ms(25), ms(70), ms(500), secs(3)] {
        for session in sessions().map(|session| Session { stall, ..session }) {
            let log = emulate(&session, secs(15)).unwrap();
            let recovered = log.ticks[299] + stall + Duration::from_secs_f64(2.0 / session.fps);
            assert_plays_cleanly(&log, &session, recovered..secs(15));
        }
    }
}
