//! What the game asks of an audio library, and the song that it is given to play.

use std::time::Duration;

pub const SAMPLE_RATE: u32 = 48_000;
pub const SONG_SAMPLES: u32 = 60 * SAMPLE_RATE;
/// The song's samples rise steadily by 1 in this many seconds.
const FULL_SCALE: f64 = 64.0;

#[derive(Clone, Copy, Debug)]
pub enum Control {
    Speed(f64),
    Pause,
    Resume,
    Seek(Duration),
    /// Repeats the song between two times.
    Loop(Duration, Duration),
}

/// A library's mixer, which is driven here as a sound card would drive it.
pub trait Player {
    fn control(&mut self, control: Control);

    /// The position that a game would read.
    fn playhead(&self) -> Duration;

    /// Mixes the next block, and returns its first sample.
    fn play_block(&mut self) -> f32;
}

/// Each sample holds its own position, so the mixer's output tells just what the player hears.
pub fn sample_at(index: u32) -> f32 {
    (time_of(index).as_secs_f64() / FULL_SCALE) as f32
}

/// In seconds.
pub fn position_of(sample: f32) -> f64 {
    f64::from(sample) * FULL_SCALE
}

pub fn time_of(samples: u32) -> Duration {
    Duration::from_secs(samples.into()) / SAMPLE_RATE
}
