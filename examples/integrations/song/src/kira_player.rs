//! kira on its mock backend, playing a static or a streaming sound.

use std::convert::Infallible;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::effect::Effect;
use kira::info::Info;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::sound::streaming::{Decoder, StreamingSoundData, StreamingSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame, Tween};

use crate::Failure;
use crate::player::{Control, Player, SAMPLE_RATE, SONG_SAMPLES, sample_at, time_of};

/// Most of the 16,384 samples that kira buffers for a stream.
const READ_AHEAD: Duration = Duration::from_millis(300);

static SONG: LazyLock<Arc<[Frame]>> = LazyLock::new(|| (0..SONG_SAMPLES).map(frame_at).collect());

pub struct Kira {
    manager: AudioManager<MockBackend>,
    sound: Sound,
    /// The bits of the last block's first sample.
    heard: Arc<AtomicU32>,
}

enum Sound {
    Static(StaticSoundHandle),
    /// With the index of the next sample that its decoder will give.
    Streaming(StreamingSoundHandle<Infallible>, Arc<Mutex<u32>>),
}

/// kira's two handles have the same methods, but no trait in common.
macro_rules! with_handle {
    ($sound:expr, $handle:ident => $body:expr) => {
        match $sound {
            Sound::Static($handle) => $body,
            Sound::Streaming($handle, _) => $body,
        }
    };
}

/// A mixer that makes `buffer` samples at a time, and passes them all to `ear`.
pub fn mock_manager(
    buffer: u32,
    ear: Box<dyn Effect>,
) -> Result<AudioManager<MockBackend>, Failure> {
    let settings = AudioManagerSettings {
        internal_buffer_size: buffer as usize,
        backend_settings: MockBackendSettings { sample_rate: SAMPLE_RATE },
        main_track_builder: MainTrackBuilder::new().with_built_effect(ear),
        ..AudioManagerSettings::default()
    };
    Ok(AudioManager::new(settings).map_err(|()| "the mock backend did not start")?)
}

impl Kira {
    /// The song starts after `count_in`, and is mixed `block` samples at a time.
    pub fn play(block: u32, count_in: Duration, is_streaming: bool) -> Result<Self, Failure> {
        let heard = Arc::new(AtomicU32::new(0));
        let ear = Box::new(Ear(heard.clone()));
        let mut manager = mock_manager(block, ear)?;

        let sound = if is_streaming {
            let next = Arc::new(Mutex::new(0));
            let data = StreamingSoundData::from_decoder(SongDecoder(next.clone()));
            Sound::Streaming(manager.play(data.start_time(count_in))?, next)
        } else {
            let settings = StaticSoundSettings::new().start_time(count_in);
            let (sample_rate, frames) = (SAMPLE_RATE, SONG.clone());
            let data = StaticSoundData { sample_rate, frames, settings, slice: None };
            Sound::Static(manager.play(data)?)
        };
        Ok(Self { manager, sound, heard })
    }
}

impl Player for Kira {
    fn control(&mut self, control: Control) {
        let tween = Tween::default();
        with_handle!(&mut self.sound, sound => match control {
            Control::Speed(speed) => sound.set_playback_rate(speed, tween),
            Control::Pause => sound.pause(tween),
            Control::Resume => sound.resume(tween),
            Control::Seek(to) => sound.seek_to(to.as_secs_f64()),
            Control::Loop(from, to) => sound.set_loop_region(from.as_secs_f64()..to.as_secs_f64()),
        });
    }

    fn playhead(&self) -> Duration {
        Duration::from_secs_f64(with_handle!(&self.sound, sound => sound.position()))
    }

    fn play_block(&mut self) -> f32 {
        if let Sound::Streaming(_, next) = &self.sound {
            // On a seek while paused, kira empties its buffer here. A decoder that refilled it
            // meanwhile would lose those samples too, and make each run different.
            let decoder_is_held = next.lock().unwrap();
            self.manager.backend_mut().on_start_processing();
            drop(decoder_is_held);
            // The simulated clock would outrun the decoder's thread, which works in real time.
            while time_of(*next.lock().unwrap()).abs_diff(self.playhead()) < READ_AHEAD {
                std::thread::sleep(Duration::from_micros(200));
            }
        } else {
            self.manager.backend_mut().on_start_processing();
        }
        self.manager.backend_mut().process();
        f32::from_bits(self.heard.load(Relaxed))
    }
}

struct Ear(Arc<AtomicU32>);

impl Effect for Ear {
    fn process(&mut self, input: &mut [Frame], _: f64, _: &Info) {
        self.0.store(input[0].left.to_bits(), Relaxed);
    }
}

struct SongDecoder(Arc<Mutex<u32>>);

impl Decoder for SongDecoder {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        SAMPLE_RATE
    }

    fn num_frames(&self) -> usize {
        SONG_SAMPLES as usize
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        const CHUNK: u32 = 256;
        let mut next = self.0.lock().unwrap();
        *next += CHUNK;
        Ok((*next - CHUNK..*next).map(frame_at).collect())
    }

    fn seek(&mut self, index: usize) -> Result<usize, Infallible> {
        *self.0.lock().unwrap() = index as u32;
        Ok(index)
    }
}

fn frame_at(index: u32) -> Frame {
    Frame::from_mono(sample_at(index))
}
