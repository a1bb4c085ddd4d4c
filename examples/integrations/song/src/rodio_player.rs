//! rodio's own player and mixer, with no output device.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rodio::Source;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{MixerSource, mixer};

use crate::Failure;
use crate::player::{Control, Player, SAMPLE_RATE, SONG_SAMPLES, sample_at};

pub struct Rodio {
    player: rodio::Player,
    output: MixerSource,
    block: u32,
    playhead_nanos: Arc<AtomicU64>,
}

impl Rodio {
    pub fn play(block: u32) -> Self {
        let (mono, rate) = (NonZero::<u16>::MIN, const { NonZero::new(SAMPLE_RATE).unwrap() });
        let (mixer, output) = mixer(mono, rate);
        let player = rodio::Player::connect_new(&mixer);
        let song = SamplesBuffer::new(mono, rate, Vec::from_iter((0..SONG_SAMPLES).map(sample_at)));

        // The player's own `get_pos` runs at real speed, so track the song before it is sped up.
        let playhead_nanos = Arc::new(AtomicU64::new(0));
        let shared = playhead_nanos.clone();
        player.append(song.track_position().periodic_access(
            Duration::from_millis(1),
            move |song| {
                shared.store(song.get_pos().as_nanos() as u64, Relaxed);
            },
        ));
        Self { player, output, block, playhead_nanos }
    }
}

/// Checks the manual's warning: after 2 s at speed 1.5, `get_pos` says 2 s though the song is at 3 s.
pub fn check_that_get_pos_runs_at_real_speed() -> Result<(), Failure> {
    let mut rodio = Rodio::play(2 * SAMPLE_RATE);
    rodio.control(Control::Speed(1.5));
    rodio.play_block();
    let times = [rodio.player.get_pos(), rodio.playhead()].map(|time| time.as_secs_f64());
    if (times[0] - 2.0).abs() > 0.05 || (times[1] - 3.0).abs() > 0.05 {
        return Err(format!("rodio's `get_pos` and the song's position were {times:.2?} s").into());
    }
    Ok(())
}

impl Player for Rodio {
    fn control(&mut self, control: Control) {
        match control {
            Control::Speed(speed) => self.player.set_speed(speed as f32),
            Control::Pause => self.player.pause(),
            Control::Resume => self.player.play(),
            Control::Seek(_) | Control::Loop(..) => unreachable!("rodio's parts have neither"),
        }
    }

    fn playhead(&self) -> Duration {
        Duration::from_nanos(self.playhead_nanos.load(Relaxed))
    }

    fn play_block(&mut self) -> f32 {
        let block: Vec<_> = self.output.by_ref().take(self.block as usize).collect();
        block[0]
    }
}
