//! A rhythm game that stays on kira's playback position, through pauses and seeks.
//!
//! A perfect player taps as each click comes out of kira's mixer, and the game judges the tap by its
//! own time. There is no sound card, so the clock is simulated, and every run is the same.

mod speaker;

use std::collections::VecDeque;
use std::time::Duration;

use Control::{Pause, PauseUnannounced, Play, Resume, ResumeUnannounced, Seek};
use kira::Tween;
use kira::sound::static_sound::StaticSoundHandle;
use speaker::{BEATS_PER_SECOND, Speaker};
use steadystep::{Follower, Rate, Stepper};

type Failure = Box<dyn std::error::Error>;

#[derive(Clone, Copy, Debug)]
enum Control {
    Play,
    Pause,
    Resume,
    /// To so many seconds. The game isn't told of this, nor of the next two.
    Seek(f64),
    PauseUnannounced,
    ResumeUnannounced,
}

/// Each of these begins a part. None is so near a beat that its fade would swallow the click.
const CONTROLS: [Control; 7] =
    [Play, Pause, Resume, Seek(40.1), Seek(10.02), PauseUnannounced, ResumeUnannounced];
const PART_LENGTH: Duration = Duration::from_millis(5_100);
/// How long the game may take to find the song in each part, and to be right on it.
const FINDING: Duration = Duration::from_millis(350);
const SETTLING: Duration = Duration::from_secs(2);
/// How far off a tap may be judged by then, in milliseconds.
const FOUND: f64 = 100.0;
const SETTLED: f64 = 2.0;

struct Game {
    follower: Follower,
    stepper: Stepper,
}

impl Game {
    /// All that a game needs to do.
    fn run_frame(&mut self, now: Duration, song: &StaticSoundHandle) -> Result<(), Failure> {
        self.follower.observe(now, Duration::try_from_secs_f64(song.position())?);
        self.stepper.begin_frame_at(now);
        if let Some(target) = self.follower.time_at(now) {
            self.stepper.follow(target);
        }
        while self.stepper.next_tick().is_some() {}
        Ok(())
    }

    fn time(&self) -> f64 {
        (self.stepper.simulated() + self.stepper.owed()).as_secs_f64()
    }

    /// How many milliseconds late for `beat` a tap was, if it came `age` before this frame.
    fn judge(&self, beat: u32, age: Duration) -> f64 {
        1e3 * (self.time() - age.as_secs_f64() - f64::from(beat) / f64::from(BEATS_PER_SECOND))
    }
}

/// Returns how many notes were hit once settled, and the worst error among them.
fn play(block: u32, fps: u32) -> Result<(u32, f64), Failure> {
    let (mut speaker, mut song) = Speaker::play(block)?;
    let mut game = Game { follower: Follower::level(), stepper: Stepper::fixed(Rate::HZ_60) };
    let mut taps = VecDeque::new();
    let (mut now, mut hits, mut worst) = (Duration::ZERO, 0, 0.0_f64);
    let mut next_beat = 0;

    for control in CONTROLS {
        match control {
            Play => {}
            Pause | PauseUnannounced => song.pause(Tween::default()),
            Resume | ResumeUnannounced => song.resume(Tween::default()),
            Seek(seconds) => song.seek_to(seconds),
        }
        match control {
            Pause => game.stepper.pause(),
            Resume => game.stepper.resume(),
            Seek(seconds) => next_beat = (seconds * f64::from(BEATS_PER_SECOND)).ceil() as u32,
            _ => {}
        }
        let is_playing = !matches!(control, Pause | PauseUnannounced);
        let (start, hits_before) = (now, hits);
        while now < start + PART_LENGTH {
            now += Duration::from_secs(1) / fps;
            taps.extend(speaker.play_until(now));
            let (age, before) = (now - start, game.time());
            game.run_frame(now, &song)?;

            let moved = game.time() - before;
            let is_right = if is_playing { moved > 0.0 } else { moved == 0.0 };
            if age > FINDING && !is_right {
                return Err(format!("{control:?}: after {age:.2?}, a frame moved {moved} s").into());
            }
            while let Some(tap) = taps.pop_front_if(|tap| *tap <= now) {
                let beat = next_beat;
                next_beat += 1;
                let error = game.judge(beat, now - tap).abs();
                if age > FINDING && error > if age > SETTLING { SETTLED } else { FOUND } {
                    return Err(
                        format!("{control:?}: beat {beat} was judged {error:.1} ms off").into()
                    );
                } else if age > SETTLING {
                    (hits, worst) = (hits + 1, worst.max(error));
                }
            }
        }
        if is_playing && hits == hits_before {
            return Err(format!("{control:?}: no click sounded").into());
        }
    }
    Ok((hits, worst))
}

fn main() -> Result<(), Failure> {
    println!("block  fps  notes hit  worst error (ms)");
    for block in [256, 1_024, 2_048] {
        for fps in [60, 144, 240] {
            let (hits, worst) =
                play(block, fps).map_err(|error| format!("{block} samples, {fps} fps, {error}"))?;
            println!("{block:5} {fps:4} {hits:10} {worst:17.2}");
        }
    }
    Ok(())
}
