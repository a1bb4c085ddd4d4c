//! A rhythm game that stays on a song through a count-in, changes of speed, pauses, seeks and a loop.
//!
//! What a game would write is in `song_clock.rs`. Here, a perfect player taps as each block leaves
//! the speaker, and the game's judgement of each tap is compared with what the mixer really played.
//! There is no sound card, so the clock is simulated.
//!
//! `gun.rs` then checks sounds that go the other way, from the game's ticks to the mixer.

mod gun;
mod kira_player;
mod player;
mod rodio_player;

use std::collections::VecDeque;
use std::time::Duration;

use Part::{Loop, Pause, Play, Resume, Seek, Speed, Unannounced};
use kira_player::Kira;
use player::{Control, Player, position_of, time_of};
use rodio_player::Rodio;
use scenes::song_clock::SongClock;

type Failure = Box<dyn std::error::Error>;

/// What happens at the start of each part of a session.
#[derive(Clone, Copy, Debug)]
enum Part {
    Play,
    Speed(f64),
    Pause,
    Resume,
    /// To this tick.
    Seek(u64),
    /// Between these seconds.
    Loop(u64, u64),
    /// Something that the game isn't told about.
    Unannounced(Control),
}

const STATIC_PARTS: &[Part] = &[
    Play,
    Speed(1.5),
    Speed(0.5),
    Pause,
    Seek(1_800),
    Resume,
    Speed(1.0),
    Seek(600),
    Unannounced(Control::Pause),
    Unannounced(Control::Resume),
    Loop(19, 22),
];
const STREAMING_PARTS: &[Part] = &[Play, Seek(2_400), Pause, Seek(600), Resume];
const RODIO_PARTS: &[Part] = &[Speed(1.5), Speed(0.75), Pause, Resume];

const COUNT_IN: Duration = Duration::from_millis(500);
const OUTPUT_LATENCY: Duration = Duration::from_millis(80);
const PART_LENGTH: Duration = Duration::from_secs(5);
/// How long the game may take to settle in each part, and how many seconds off it may be then.
const SETTLING: Duration = Duration::from_millis(3_500);
const MOST_ERROR: f64 = 0.005;

struct Session<P> {
    player: P,
    block: u32,
    samples_played: u32,
    /// When each tap comes, and the song's position as the player hears it then. Silence is zero.
    taps: VecDeque<(Duration, f64)>,
    clock: SongClock,
    now: Duration,
    speed: f64,
    is_paused: bool,
    loop_length: Option<f64>,
    /// The tick that must run next.
    next_tick: u64,
    /// After the start or a seek: where the song must be heard to play before any tick may run.
    awaited: Option<f64>,
}

impl<P: Player> Session<P> {
    /// `mixed_ahead` is how far the library's playhead is ahead of the block that it has just mixed.
    fn new(player: P, block: u32, mixed_ahead: Duration) -> Self {
        Self {
            player,
            block,
            samples_played: 0,
            taps: VecDeque::new(),
            clock: SongClock::new(OUTPUT_LATENCY + mixed_ahead),
            now: Duration::ZERO,
            speed: 1.0,
            is_paused: false,
            loop_length: None,
            next_tick: 0,
            awaited: Some(0.0),
        }
    }

    /// Returns the worst error in a settled tap, in seconds.
    fn play(mut self, parts: &[Part], fps: u32) -> Result<f64, Failure> {
        let mut worst = 0.0_f64;
        for &part in parts {
            self.begin(part)?;
            let (start, mut errors) = (self.now, Vec::new());
            while self.now < start + PART_LENGTH {
                let frame = self.run_frame(fps).map_err(|error| format!("{part:?}: {error}"))?;
                errors.extend(frame.into_iter().filter(|_| self.now > start + SETTLING));
            }
            let is_silent = self.is_paused || matches!(part, Unannounced(Control::Pause));
            if errors.is_empty() != is_silent {
                return Err(format!("{part:?}: {} taps were judged", errors.len()).into());
            }
            worst = errors.into_iter().fold(worst, f64::max);
            if worst > MOST_ERROR {
                return Err(format!("{part:?}: a tap was judged {worst:.4} s off").into());
            }
        }
        Ok(worst)
    }

    fn begin(&mut self, part: Part) -> Result<(), Failure> {
        let control = match part {
            Play => return Ok(()),
            Unannounced(control) => control,
            Speed(speed) => {
                self.speed = speed;
                Control::Speed(speed)
            }
            Pause | Resume => {
                self.is_paused = matches!(part, Pause);
                if self.is_paused { Control::Pause } else { Control::Resume }
            }
            Seek(tick) => {
                let start = self.clock.seek(tick)?;
                (self.next_tick, self.awaited) = (tick, Some(start.as_secs_f64()));
                Control::Seek(start)
            }
            Loop(from, to) => {
                let [from, to] = [from, to].map(Duration::from_secs);
                self.clock.set_loop_length(to - from);
                self.loop_length = Some((to - from).as_secs_f64());
                Control::Loop(from, to)
            }
        };
        self.player.control(control);
        Ok(())
    }

    /// Returns the error in each tap of this frame.
    fn run_frame(&mut self, fps: u32) -> Result<Vec<f64>, Failure> {
        self.now += Duration::from_secs(1) / fps;
        while time_of(self.samples_played) <= self.now {
            let position = position_of(self.player.play_block());
            self.taps.push_back((time_of(self.samples_played) + OUTPUT_LATENCY, position));
            self.samples_played += self.block;
        }

        let speed = if self.is_paused { 0.0 } else { self.speed };
        self.clock.begin_frame(self.now, self.player.playhead(), speed)?;

        // A song that begins within a block is first noticed at the start of the next block.
        let soon = self.now + time_of(self.block);
        let mut heard = self.taps.iter().filter(|(at, _)| *at <= soon);
        self.awaited.take_if(|start| heard.any(|tap| is_just_after(tap.1, *start)));
        while let Some(tick) = self.clock.stepper.next_tick() {
            if tick.number() != self.next_tick || self.awaited.is_some() {
                return Err(format!("tick {} ran out of turn", tick.number()).into());
            }
            self.next_tick += 1;
        }

        let mut errors = Vec::new();
        while let Some((at, position)) = self.taps.pop_front_if(|(at, _)| *at <= self.now) {
            let judged = self.clock.heard_at(at).filter(|_| position > 0.0);
            errors.extend(judged.map(|judged| self.distance(judged.as_secs_f64(), position)));
        }
        Ok(errors)
    }

    /// In a loop, the game's time keeps rising while the song's position goes round.
    fn distance(&self, judged: f64, position: f64) -> f64 {
        let ahead = judged - position;
        (ahead - self.loop_length.map_or(0.0, |length| (ahead / length).round() * length)).abs()
    }
}

fn is_just_after(position: f64, start: f64) -> bool {
    start < position && position < start + 0.25
}

fn main() -> Result<(), Failure> {
    rodio_player::check_that_get_pos_runs_at_real_speed()?;
    println!("                    The worst settled tap, in ms");
    println!("block  fps   kira, static  kira, streaming    rodio");
    for (block, fps) in [(256, 240), (1_024, 144), (2_048, 60)] {
        let kira = |is_streaming, parts| {
            let player = Kira::play(block, COUNT_IN, is_streaming)?;
            Session::new(player, block, Duration::ZERO).play(parts, fps)
        };
        // rodio's playhead is at the end of the block just mixed, and kira's is at its start.
        let rodio = Session::new(Rodio::play(block), block, time_of(block)).play(RODIO_PARTS, fps);
        print!("{block:5} {fps:4}");
        for (worst, width) in
            [(kira(false, STATIC_PARTS), 15), (kira(true, STREAMING_PARTS), 17), (rodio, 9)]
        {
            print!("{:width$.2}", 1e3 * worst?);
        }
        println!();
    }
    gun::check()
}
