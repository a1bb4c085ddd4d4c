//! kira on its mock backend, driven as a sound card would, with an ear on what it plays.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::effect::Effect;
use kira::info::Info;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame};

use crate::Failure;

const SAMPLE_RATE: u32 = 48_000;
const SONG_SECONDS: u32 = 60;
pub const BEATS_PER_SECOND: u32 = 4;

pub struct Speaker {
    manager: AudioManager<MockBackend>,
    block: u32,
    samples_played: u32,
    clicks: Receiver<Duration>,
}

impl Speaker {
    /// Starts a song with a click on each beat, played `block` samples at a time.
    pub fn play(block: u32) -> Result<(Self, StaticSoundHandle), Failure> {
        let (sender, clicks) = channel();
        let ear = Ear { samples_heard: 0, was_loud: false, clicks: sender };
        let mut manager = AudioManager::new(AudioManagerSettings {
            internal_buffer_size: block as usize,
            backend_settings: MockBackendSettings { sample_rate: SAMPLE_RATE },
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(ear)),
            ..AudioManagerSettings::default()
        })
        .map_err(|()| "the mock backend did not start")?;

        let is_beat = |sample| sample % (SAMPLE_RATE / BEATS_PER_SECOND) == 0;
        let samples = (0..SONG_SECONDS * SAMPLE_RATE).map(|sample| f32::from(is_beat(sample)));
        let song = manager.play(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: samples.map(Frame::from_mono).collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        })?;
        Ok((Self { manager, block, samples_played: 0, clicks }, song))
    }

    /// Plays each block that starts by `now`, and returns the times at which their clicks sound.
    pub fn play_until(&mut self, now: Duration) -> impl Iterator<Item = Duration> {
        while time_of(self.samples_played) <= now {
            self.manager.backend_mut().on_start_processing();
            self.manager.backend_mut().process();
            self.samples_played += self.block;
        }
        self.clicks.try_iter()
    }
}

struct Ear {
    samples_heard: u32,
    was_loud: bool,
    clicks: Sender<Duration>,
}

impl Effect for Ear {
    fn process(&mut self, input: &mut [Frame], _: f64, _: &Info) {
        for frame in input {
            let is_loud = frame.left > 0.25;
            if is_loud && !self.was_loud {
                _ = self.clicks.send(time_of(self.samples_heard));
            }
            self.was_loud = is_loud;
            self.samples_heard += 1;
        }
    }
}

fn time_of(samples: u32) -> Duration {
    Duration::from_secs(samples.into()) / SAMPLE_RATE
}
