//! The loop from `docs/audio.md`, with its count-in, seeks and loops. It works with any audio library.

use std::ops::Range;
use std::time::Duration;

use steadystep::{Error, Follower, Rate, Stepper};

/// Above the song's greatest speed, so that the game can also catch up.
const MOST_SPEED: f64 = 4.0;
/// A playhead this near to where it was expected has played on through any hitch.
const AS_EXPECTED: Duration = Duration::from_millis(100);

/// Keeps a stepper on the song that the player hears.
pub struct SongClock {
    pub stepper: Stepper,
    follower: Follower,
    latency: Duration,
    /// The game time at which the song begins.
    count_in: Duration,
    /// Set until the song is playing from its start, or from a seek.
    cue: Option<Cue>,
    reading: Reading,
    loop_length: Duration,
    /// The length of all the laps of a loop that have been completed.
    looped: Duration,
}

#[derive(Default)]
struct Reading {
    at: Duration,
    playhead: Duration,
    speed: f64,
}

struct Cue {
    start: Duration,
    /// Readings that may still come from before the seek.
    stale: Range<Duration>,
}

impl SongClock {
    /// `latency` is how long sound takes to get from the playhead to the player's ears.
    pub fn new(latency: Duration) -> Self {
        let zero = Duration::ZERO;
        Self {
            stepper: Stepper::fixed(Rate::HZ_60),
            follower: Follower::level(),
            latency,
            count_in: zero,
            cue: Some(Cue { start: zero, stale: zero..zero }),
            reading: Reading::default(),
            loop_length: zero,
            looped: zero,
        }
    }

    /// Starts the game `now`, so that notes scroll before the song. Start the song so that it is
    /// heard at the game time `length`, and add `length` to the time of each note.
    pub fn count_in(&mut self, now: Duration, length: Duration, speed: f64) -> Result<(), Error> {
        self.follower.set_speed(now, speed)?;
        self.follower.observe(now, Duration::ZERO);
        self.count_in = length;
        Ok(())
    }

    /// Begins a frame. `speed` is the song's playback rate, or 0 while the song is paused.
    pub fn begin_frame(
        &mut self,
        now: Duration,
        playhead: Duration,
        speed: f64,
    ) -> Result<(), Error> {
        let heard = now + self.latency;
        self.follower.set_speed(heard, speed)?;
        if self.cue.is_none() {
            self.looped += self.loop_length * self.laps_until(now, playhead);
        }
        self.reading = Reading { at: now, playhead, speed };

        // If the song is still silent after the count-in, its playhead stops the game.
        let is_overdue = !self.count_in.is_zero() && self.stepper.game_time() > self.count_in;
        self.cue.take_if(|cue| {
            let has_begun = playhead > cue.start || (is_overdue && cue.start.is_zero());
            speed > 0.0 && has_begun && !cue.stale.contains(&playhead)
        });
        if self.cue.is_none() {
            self.follower.observe(heard, self.count_in + self.looped + playhead);
        }
        self.stepper.begin_frame_at(now);
        self.stepper.chase(self.follower.time_at(now).unwrap_or_default(), MOST_SPEED)
    }

    /// How often the song has gone round since the last reading. A hitch can hide whole laps.
    fn laps_until(&self, now: Duration, playhead: Duration) -> u32 {
        let last = &self.reading;
        let unlooped = last.playhead + now.saturating_sub(last.at).mul_f64(last.speed);
        let laps =
            unlooped.saturating_sub(playhead).div_duration_f64(self.loop_length).round() as u32;
        let has_played_on = unlooped.abs_diff(playhead + self.loop_length * laps) < AS_EXPECTED;
        if has_played_on { laps } else { u32::from(playhead < last.playhead) }
    }

    /// The game time that the player heard at `local`, which may be a tap's own timestamp.
    pub fn heard_at(&mut self, local: Duration) -> Option<Duration> {
        self.follower.time_at(local)
    }

    /// Moves the game to `tick`, and returns the time that the song must be sent to. To play
    /// the count-in again, seek to tick 0 and then call `count_in`.
    pub fn seek(&mut self, tick: u64) -> Result<Duration, Error> {
        self.stepper.seek(tick)?;
        self.follower.reset();
        let start = self.stepper.simulated().saturating_sub(self.count_in);
        // A streaming sound first plays what it has buffered, which is less than a second.
        let stale = self.reading.playhead.max(start + Duration::from_millis(250))
            ..self.reading.playhead + Duration::from_secs(1);
        (self.cue, self.looped) = (Some(Cue { start, stale }), Duration::ZERO);
        Ok(start)
    }

    /// Says that the song now loops. The game's time keeps rising from one lap to the next.
    pub fn set_loop_length(&mut self, length: Duration) {
        self.loop_length = length;
    }
}
