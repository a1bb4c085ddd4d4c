//! The loop from `docs/audio.md`, with its seeks and loops. It works with any audio library.

use std::ops::Range;
use std::time::Duration;

use steadystep::{Error, Follower, Rate, Stepper};

/// Above the song's greatest speed, so that the game can also catch up.
const MOST_SPEED: f64 = 4.0;

/// Keeps a stepper on the song that the player hears.
pub struct SongClock {
    pub stepper: Stepper,
    follower: Follower,
    latency: Duration,
    /// Set until the song is playing from its start, or from a seek.
    cue: Option<Cue>,
    playhead: Duration,
    loop_length: Duration,
    /// The length of all the laps of a loop that have been completed.
    looped: Duration,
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
            cue: Some(Cue { start: zero, stale: zero..zero }),
            playhead: zero,
            loop_length: zero,
            looped: zero,
        }
    }

    /// Begins a frame. `speed` is the song's playback rate, or 0 while the song is paused.
    pub fn begin_frame(
        &mut self,
        now: Duration,
        playhead: Duration,
        speed: f64,
    ) -> Result<(), Error> {
        self.follower.set_speed(now, speed)?;
        if self.cue.is_none() && playhead < self.playhead {
            self.looped += self.loop_length;
        }
        self.playhead = playhead;
        self.cue
            .take_if(|cue| speed > 0.0 && playhead > cue.start && !cue.stale.contains(&playhead));
        if self.cue.is_none() {
            self.follower.observe(now, self.looped + playhead);
        }
        self.stepper.begin_frame_at(now);
        let heard = self.heard_at(now).unwrap_or_default();
        self.stepper.chase(heard, MOST_SPEED)
    }

    /// The song's time as the player heard it at `local`, which may be a tap's own timestamp.
    pub fn heard_at(&mut self, local: Duration) -> Option<Duration> {
        self.follower.time_at(local.checked_sub(self.latency)?)
    }

    /// Moves the game to `tick`, and returns the time that the song must be sent to.
    pub fn seek(&mut self, tick: u64) -> Result<Duration, Error> {
        self.stepper.seek(tick)?;
        self.follower.reset();
        let start = self.stepper.simulated();
        // A streaming sound first plays what it has buffered, which is less than a second.
        let stale = self.playhead.max(start + Duration::from_millis(250))
            ..self.playhead + Duration::from_secs(1);
        (self.cue, self.looped) = (Some(Cue { start, stale }), Duration::ZERO);
        Ok(start)
    }

    /// Says that the song now loops. The game's time keeps rising from one lap to the next.
    pub fn set_loop_length(&mut self, length: Duration) {
        self.loop_length = length;
    }
}
