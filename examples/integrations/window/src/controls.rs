//! What each key does, and what it is there to show.

use std::time::Duration;

use macroquad::input::{KeyCode, is_key_pressed};
use macroquad::rand::gen_range;
use scenes::table::Way;
use steadystep::{Clock, Error, Pacer, Rate};

use crate::game::Game;

const RATES: [u32; 4] = [60, 10, 30, 120];
/// The first leaves the pace to vsync on most displays.
const FRAME_CAPS: [u32; 3] = [240, 60, 20];
const TIMER_NOISE: Duration = Duration::from_millis(4);
const HITCH: Duration = Duration::from_millis(600);

/// A key, its name, its label, and what to look for.
pub const KEYS: [(KeyCode, &str, &str, &str); 12] = [
    (KeyCode::Space, "Space", "pause", "No burst follows it."),
    (KeyCode::N, "N", "single tick", "Press it during a pause."),
    (KeyCode::S, "S", "slow motion", "The shot still ends as previewed."),
    (KeyCode::R, "R", "tick rate", "Even 10 Hz looks smooth."),
    (KeyCode::I, "I", "interpolation", "Off, at 10 Hz: everything jerks."),
    (KeyCode::D, "D", "drawing", "Slowed, at 10 Hz: watch a bounce."),
    (KeyCode::C, "C", "exact hits", "Off: hard shots go through things."),
    (KeyCode::F, "F", "frame cap", "The game keeps its speed at any cap."),
    (KeyCode::T, "T", "timer noise", "Motion shakes; ticks may go 0, 2, 0."),
    (KeyCode::M, "M", "smoothing", "Both even out, despite the noise."),
    (KeyCode::H, "H", "hitch", "600 ms: 250 made up, the rest dropped."),
    (KeyCode::Enter, "Enter", "rack", "Esc quits."),
];

pub struct Controls {
    timer_noise: bool,
    smoothing: bool,
    rate: usize,
    frame_cap: usize,
    pacer: Pacer,
}

impl Controls {
    pub fn new() -> Result<Self, Error> {
        let pacer = Pacer::new(Rate::hz(FRAME_CAPS[0])?);
        Ok(Self { timer_noise: false, smoothing: false, rate: 0, frame_cap: 0, pacer })
    }

    /// Waits for the frame cap, and returns the frame's timestamp. It is not from macroquad's
    /// `get_time`, which follows the wall clock and so can jump.
    pub fn wait_for_frame(&mut self) -> Duration {
        self.pacer.wait();
        let noise = if self.timer_noise { gen_range(0.0, 1.0) } else { 0.5 };
        self.pacer.clock_mut().now() + TIMER_NOISE.mul_f32(noise)
    }

    pub fn read_keys(&mut self, game: &mut Game) -> Result<(), Error> {
        for (key, _, label, _) in KEYS.into_iter().filter(|&(key, ..)| is_key_pressed(key)) {
            self.press(key, game)?;
            let (ticks, dropped) = (game.stepper.ticks(), game.stepper.dropped().as_millis());
            println!(
                "{label}: {} ticks={ticks} dropped_ms={dropped} cue_ball_mm={:.0}",
                self.setting(key, game),
                game.drawn[0].position[0] * 1e3,
            );
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode, game: &mut Game) -> Result<(), Error> {
        let stepper = &mut game.stepper;
        match key {
            KeyCode::Space if stepper.is_paused() => stepper.resume(),
            KeyCode::Space => stepper.pause(),
            KeyCode::N => stepper.tick_once(),
            KeyCode::S => {
                stepper.set_time_scale(if stepper.time_scale() == 1.0 { 0.1 } else { 1.0 })?
            }
            KeyCode::R => {
                self.rate = (self.rate + 1) % RATES.len();
                stepper.set_rate(Rate::hz(RATES[self.rate])?);
            }
            KeyCode::I => game.interpolation ^= true,
            KeyCode::D => game.drawing = game.drawing.next(),
            KeyCode::C if game.way == Way::Hits => game.way = Way::WholeTicks,
            KeyCode::C => game.way = Way::Hits,
            KeyCode::F => {
                self.frame_cap = (self.frame_cap + 1) % FRAME_CAPS.len();
                self.pacer.set_rate(Rate::hz(FRAME_CAPS[self.frame_cap])?);
            }
            KeyCode::T => self.timer_noise ^= true,
            KeyCode::M => {
                self.smoothing ^= true;
                stepper.set_smoothing(self.smoothing);
            }
            KeyCode::H => std::thread::sleep(HITCH),
            _ => game.rack(),
        }
        Ok(())
    }

    /// The current value of what `key` changes.
    pub fn setting(&self, key: KeyCode, game: &Game) -> String {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        match key {
            KeyCode::Space => switch(game.stepper.is_paused()),
            KeyCode::S => format!("{}x", game.stepper.time_scale()),
            KeyCode::R => format!("{} Hz", RATES[self.rate]),
            KeyCode::I => switch(game.interpolation),
            KeyCode::D => game.drawing.name().to_owned(),
            KeyCode::C => switch(game.way == Way::Hits),
            KeyCode::F => format!("{} fps", FRAME_CAPS[self.frame_cap]),
            KeyCode::T => switch(self.timer_noise),
            KeyCode::M => switch(self.smoothing),
            _ => String::new(),
        }
    }
}
