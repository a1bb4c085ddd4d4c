//! A gun of 850 rounds a minute, whose shots are scheduled in kira's mixer.
//!
//! Each shot is a single loud sample. The check finds those samples in the mixer's output, and
//! compares them with where the gun's rate says that they belong.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use kira::backend::mock::MockBackend;
use kira::clock::{ClockHandle, ClockSpeed, ClockTime};
use kira::effect::Effect;
use kira::info::Info;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, Frame};
use scenes::random::Random;
use steadystep::{Cooldown, Rate, Stepper};

use crate::Failure;
use crate::kira_player::mock_manager;
use crate::player::{SAMPLE_RATE, time_of};

/// From the moment that the picture shows a shot, to its sound. It covers a frame and a block.
const DELAY: Duration = Duration::from_millis(35);
/// The sound card asks for this many samples at a time.
const BLOCK: u32 = 512;
const FPS: f64 = 59.5;
/// Ten seconds of fire.
const SHOTS: u64 = 142;
const HIT_STOP: Duration = Duration::from_millis(80);
/// No hit, a hit at the very moment of a shot, and a hit at the end of the tick before a shot.
const HITS: [Option<Duration>; 3] =
    [None, Some(Duration::from_nanos(4_941_176_471)), Some(Duration::from_secs(5))];

#[derive(Clone, Copy, Debug)]
struct Scene {
    /// kira starts a sound only at the start of one of its internal buffers, which is this long.
    buffer: u32,
    /// The frames then also come up to a millisecond late, so that there is something to smooth.
    smoothing: bool,
    hit_at: Option<Duration>,
}

/// Prints how far the worst shot is from its moment, and fails if that is over one buffer.
pub fn check() -> Result<(), Failure> {
    println!("\nThe worst shot of a gun, in samples from its moment");
    println!("kira's buffer  smoothing  no hit-stop  at a shot  before a shot");
    for (buffer, smoothing) in [(1, false), (1, true), (128, false), (128, true)] {
        print!("{buffer:13} {smoothing:>10}");
        for (hit_at, width) in HITS.into_iter().zip([13, 11, 15]) {
            let scene = Scene { buffer, smoothing, hit_at };
            let onsets = play(scene)?;
            let errors =
                (0..).zip(&onsets).map(|(shot, &at)| f64::from(at) - moment_of(shot, scene));
            let (heard, worst) = (onsets.len(), errors.map(f64::abs).fold(0.0, f64::max));
            if heard as u64 != SHOTS || worst > buffer.into() {
                return Err(format!("{scene:?}: {heard} shots, up to {worst} samples out").into());
            }
            print!("{worst:width$.2}");
        }
        println!();
    }
    Ok(())
}

/// The sample at which a shot should be heard, worked out without the stepper.
fn moment_of(shot: u32, scene: Scene) -> f64 {
    let fired = f64::from(shot) * 60.0 / 850.0;
    let is_after_hit = scene.hit_at.is_some_and(|hit| fired > hit.as_secs_f64());
    let later = DELAY + if is_after_hit { HIT_STOP } else { Duration::ZERO };
    // The picture is a tick behind.
    (fired + 1.0 / 60.0 + later.as_secs_f64()) * f64::from(SAMPLE_RATE)
}

/// Returns the samples at which the shots were heard.
fn play(mut scene: Scene) -> Result<Vec<u32>, Failure> {
    let (mut mixer, mut random) = (Mixer::new(scene.buffer)?, Random(850));
    let mut stepper = Stepper::builder().rate(Rate::HZ_60).smoothing(scene.smoothing).build()?;
    let (mut gun, mut unheard) = (Cooldown::new(Rate::ratio(850, 60)?), VecDeque::new());

    stepper.begin_frame_at(Duration::ZERO);
    for frame in 1..650 {
        let noise = if scene.smoothing { random.between(0.0, 0.001) } else { 0.0 };
        let now = Duration::from_secs_f64(f64::from(frame) / FPS + noise);
        mixer.mix_until(now);

        stepper.begin_frame_at(now);
        while let Some(tick) = stepper.next_tick() {
            while let Some(shot) = gun.fire(tick).filter(|shot| shot.number() < SHOTS) {
                unheard.push_back(shot.at());
            }
            if let Some(hit) = scene.hit_at.take_if(|hit| *hit <= tick.end()) {
                stepper.freeze(hit, HIT_STOP);
            }
        }
        while let Some(at) = unheard.pop_front_if(|at| *at <= stepper.drawn_time()) {
            let shown = stepper.real_time_at(stepper.game_time() - (stepper.drawn_time() - at));
            mixer.play_shot_at(shown.unwrap_or(now) + DELAY)?;
        }
    }
    Ok(mixer.onsets.try_iter().collect())
}

struct Mixer {
    manager: AudioManager<MockBackend>,
    /// It counts seconds, and starts together with the frames' timeline.
    clock: ClockHandle,
    buffer: u32,
    samples_mixed: u32,
    onsets: mpsc::Receiver<u32>,
}

impl Mixer {
    fn new(buffer: u32) -> Result<Self, Failure> {
        let (sender, onsets) = mpsc::channel();
        let ear = Box::new(Ear { samples_heard: 0, onsets: sender });
        let mut manager = mock_manager(buffer, ear)?;
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0))?;
        clock.start();
        Ok(Self { manager, clock, buffer, samples_mixed: 0, onsets })
    }

    fn play_shot_at(&mut self, moment: Duration) -> Result<(), Failure> {
        // kira starts a sound in the buffer during which the clock reaches its time. Half a buffer
        // later, that is the buffer whose start is nearest to the moment.
        let start = (moment + time_of(self.buffer) / 2).as_secs_f64();
        let start = ClockTime::from_ticks_f64(self.clock.id(), start);
        self.manager.play(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: Arc::new([Frame::from_mono(1.0)]),
            settings: StaticSoundSettings::new().start_time(start),
            slice: None,
        })?;
        Ok(())
    }

    /// Mixes each block that the sound card has asked for by `now`.
    fn mix_until(&mut self, now: Duration) {
        while time_of(self.samples_mixed) <= now {
            let backend = self.manager.backend_mut();
            backend.on_start_processing();
            (0..BLOCK / self.buffer).for_each(|_| backend.process());
            self.samples_mixed += BLOCK;
        }
    }
}

struct Ear {
    samples_heard: u32,
    onsets: mpsc::Sender<u32>,
}

impl Effect for Ear {
    fn process(&mut self, input: &mut [Frame], _: f64, _: &Info) {
        for frame in input {
            if frame.left > 0.5 {
                _ = self.onsets.send(self.samples_heard);
            }
            self.samples_heard += 1;
        }
    }
}
