//! "An emulator", feeding a sound card that has a clock of its own.

use std::ops::Range;
use std::time::Duration;

use steadystep::{Error, Rate};

use super::common::{ms, secs, us};
use super::machine::*;

type Recipe = fn(&mut Emulator) -> Result<(), Error>;

/// Takes a block of audio from its queue at a time.
#[derive(Default)]
struct SoundCard {
    block: Duration,
    real_block: Duration,
    next_block_at: Duration,
    stopped: Range<Duration>,
    queued: Duration,
    ran_dry_at: Vec<Duration>,
}

impl SoundCard {
    fn queued(&mut self) -> Duration {
        while self.next_block_at <= now() {
            if !self.stopped.contains(&self.next_block_at) {
                if self.queued < self.block {
                    self.ran_dry_at.push(self.next_block_at);
                }
                self.queued = self.queued.saturating_sub(self.block);
            }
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
    /// When the emulator queues no audio, and when the sound card takes none.
    muted: Range<Duration>,
    card_stopped: Range<Duration>,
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

pub struct Emulator {
    run: Run,
    session: Session,
    card: SoundCard,
    log: Log,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Emulator {
    pub fn frame_rate(&self) -> Rate {
        Rate::from_hz(self.session.hz).unwrap()
    }

    pub fn is_running(&mut self) -> bool {
        self.run.goes_on().then(|| self.log.frames.push(now())).is_some()
    }

    pub fn is_turbo(&self) -> bool {
        self.session.turbo.contains(&now())
    }

    pub fn queued_audio(&mut self) -> Duration {
        self.card.queued()
    }

    /// The frame's audio counts as skipped until it is queued.
    pub fn emulate_frame(&mut self) {
        self.log.ticks.push(now());
        work(if self.log.ticks.len() == 300 { self.session.stall } else { self.session.tick_cost });
        self.log.audio_skipped_at.push(now());
    }

    pub fn queue_audio(&mut self) {
        self.log.audio_skipped_at.pop();
        if !self.session.muted.contains(&now()) {
            self.card.queued = self.card.queued() + self.frame_rate().period();
        }
    }

    pub fn present(&mut self) {
        vsync(self.session.fps);
    }
}

fn emulate(recipe: Recipe, session: &Session, length: Duration) -> Log {
    let card = SoundCard {
        block: session.block,
        real_block: session.block.div_f64(1.0 + session.card_ppm / 1e6),
        // The card starts once the first frame has been made.
        next_block_at: ms(30),
        stopped: session.card_stopped.clone(),
        ..SoundCard::default()
    };
    let (run, session) = (Run::lasting(length), session.clone());
    let mut emulator = Emulator { run, session, card, log: Log::default() };
    recipe(&mut emulator).unwrap();
    Log { ran_dry_at: emulator.card.ran_dry_at, ..emulator.log }
}

const GAME_BOY: Session = Session {
    hz: 59.7275,
    fps: 60.0,
    block: ms(10),
    card_ppm: 300.0,
    tick_cost: ms(1),
    turbo: ms(0)..ms(0),
    muted: ms(0)..ms(0),
    card_stopped: ms(0)..ms(0),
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

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    it_keeps_to_the_sound_card_for_five_minutes(recipe);
    over_99_percent_of_frames_have_one_tick(recipe);
    the_buffer_never_runs_dry_through_turbo(recipe);
    it_plays_on_at_once_after_a_silent_turbo(recipe);
    the_sound_is_back_within_two_frames_of_a_stall(recipe);
    it_keeps_the_consoles_rate_while_no_audio_flows(recipe);
}

fn it_keeps_to_the_sound_card_for_five_minutes(recipe: Recipe) {
    // By then, 300 ppm is more than the whole buffer.
    for session in sessions() {
        assert_plays_cleanly(&emulate(recipe, &session, secs(300)), &session, ms(0)..secs(300));
    }
}

fn over_99_percent_of_frames_have_one_tick(recipe: Recipe) {
    let log = emulate(recipe, &GAME_BOY, secs(62));
    let frames = log.frames.windows(2).skip(120);
    let uneven = frames.filter(|pair| count_within(&log.ticks, pair[0]..pair[1]) != 1).count();
    // A minute has 3,600 refreshes, which is 16 more than the console has frames.
    assert!((15..36).contains(&uneven), "{uneven}");
}

fn the_buffer_never_runs_dry_through_turbo(recipe: Recipe) {
    for session in sessions().map(|session| Session { turbo: secs(3)..secs(5), ..session }) {
        let log = emulate(recipe, &session, secs(10));
        assert_eq!(log.ran_dry_at, [], "{session:?}");
        assert!(count_within(&log.ticks, session.turbo.clone()) as f64 > 5.5 * session.hz);
        assert_plays_cleanly(&log, &session, secs(6)..secs(10));
    }
}

fn it_plays_on_at_once_after_a_silent_turbo(recipe: Recipe) {
    for session in sessions() {
        let session = Session { turbo: secs(3)..secs(5), muted: secs(3)..secs(5), ..session };
        let log = emulate(recipe, &session, secs(10));
        let speed = count_within(&log.ticks, session.turbo.clone()) as f64 / 2.0 / session.hz;
        let is_fast_machine = session.tick_cost <= ms(2);
        assert!(speed < 4.2 && (speed > 3.8 || !is_fast_machine), "{speed} in {session:?}");
        assert_eq!(count_within(&log.ran_dry_at, ms(5_050)..secs(10)), 0, "{session:?}");
        // A slow machine's last turbo frame ends late, and some of its audio doesn't fit.
        assert_plays_cleanly(&log, &session, ms(5_200)..secs(10));
    }
}

fn the_sound_is_back_within_two_frames_of_a_stall(recipe: Recipe) {
    for stall in [ms(25), ms(70), ms(500), secs(3)] {
        for session in sessions().map(|session| Session { stall, ..session }) {
            let log = emulate(recipe, &session, secs(15));
            let recovered = log.ticks[299] + stall + Duration::from_secs_f64(2.0 / session.fps);
            assert_plays_cleanly(&log, &session, recovered..secs(15));
        }
    }
}

fn it_keeps_the_consoles_rate_while_no_audio_flows(recipe: Recipe) {
    for session in sessions().chain([Session { fps: 144.0, ..GAME_BOY }]) {
        for quiet in [secs(0)..secs(10), secs(2)..secs(12)] {
            for session in [
                Session { muted: quiet.clone(), ..session.clone() },
                Session { card_stopped: quiet.clone(), ..session.clone() },
            ] {
                let log = emulate(recipe, &session, secs(15));
                // The buffer holds up to 120 ms.
                let played = count_within(&log.ticks, quiet.clone()) as f64 / session.hz;
                assert!((played - 10.0).abs() < 0.12, "{played} s in {session:?}");
                assert_plays_cleanly(&log, &session, quiet.end + secs(1)..secs(15));
            }
        }
    }
}
