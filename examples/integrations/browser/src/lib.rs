//! The billiards table as WebAssembly. `main.js` calls it from `requestAnimationFrame`.

use std::time::Duration;

use scenes::table::{self, Ball, Place, Table};
use steadystep::{Frame, Interpolated, Pacer, Rate, Stats, Stepper};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game {
    stepper: Stepper,
    draw_cap: Pacer,
    stats: Stats,
    table: Table,
    balls: Interpolated<[Ball; 16]>,
    skipped_frames: u32,
    most_ticks: u32,
}

#[wasm_bindgen]
impl Game {
    /// The break, about to roll.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        // Browsers round their timestamps, by as much as a millisecond.
        let stepper = Stepper::builder().rate(Rate::HZ_60).smoothing(true).build()?;
        let table = Table::breaking();
        let balls = Interpolated::new(table.balls);
        Ok(Self {
            stepper,
            draw_cap: Pacer::new(Rate::HZ_30),
            stats: Stats::new(),
            table,
            balls,
            skipped_frames: 0,
            most_ticks: 0,
        })
    }

    /// Runs the frame that `requestAnimationFrame` stamped `millis`.
    pub fn update(&mut self, millis: f64) -> Result<(), JsError> {
        let frame = self.begin_frame(Duration::try_from_secs_f64(millis / 1e3)?);
        let mut ticks = 0;
        while let Some(tick) = self.stepper.next_tick() {
            self.table.play(tick)?;
            self.balls.push(self.table.balls);
            ticks += 1;
        }
        self.stats.record(frame, &self.stepper);
        self.skipped_frames += u32::from(frame.skipped());
        self.most_ticks = self.most_ticks.max(ticks);
        Ok(())
    }

    /// Whether to draw this frame, at 30 fps. Only drawing is capped: `update` must see every
    /// callback, or smoothing would flatten the uneven gaps that the display really shows.
    pub fn should_draw(&mut self, millis: f64) -> Result<bool, JsError> {
        Ok(self.draw_cap.poll_at(Duration::try_from_secs_f64(millis / 1e3)?))
    }

    #[cfg(not(feature = "web"))]
    fn begin_frame(&mut self, timestamp: Duration) -> Frame {
        self.stepper.begin_frame_at(timestamp)
    }

    /// With steadystep's `web` feature, the stepper can read the browser's clock itself.
    #[cfg(feature = "web")]
    fn begin_frame(&mut self, _: Duration) -> Frame {
        self.stepper.begin_frame()
    }

    /// The pockets, then the balls on the cloth: x, y, radius and `0xRRGGBB` for each.
    pub fn discs(&self) -> Vec<f64> {
        let pockets = table::POCKETS.map(|[x, y]| [x, y, table::POCKET_RADIUS, 0.0]);
        let balls = self.balls.at(self.stepper.alpha()).into_iter().enumerate();
        let balls = balls.filter(|(_, ball)| ball.place == Place::Cloth).map(|(index, ball)| {
            [ball.position[0], ball.position[1], table::RADIUS, table::colour(index).into()]
        });
        pockets.into_iter().chain(balls).flatten().collect()
    }

    /// A few lines on how the game is running.
    pub fn status(&self) -> String {
        let ending = if self.table.is_at_rest() {
            format!("At rest, with checksum {:016x}.", self.table.checksum())
        } else {
            "Rolling.".to_owned()
        };
        let (skipped, most, dropped) =
            (self.skipped_frames, self.most_ticks, self.stepper.dropped().as_millis());
        format!(
            "{}\nFrames skipped: {skipped}. Time dropped: {dropped} ms. Most ticks in a frame: {most}.\n{ending}",
            self.stats
        )
    }
}
