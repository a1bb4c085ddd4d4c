//! The billiards table as WebAssembly. `main.js` calls it from `requestAnimationFrame`.

use std::time::Duration;

use scenes::table::{self, Ball, Place, Table, Vector};
use steadystep::{Error, EventQueue, Frame, Interpolated, Pacer, Rate, Stats, Stepper, Tick};
use wasm_bindgen::prelude::*;

/// The cue ball's speed in m/s for each metre between it and a click.
const POWER: f64 = 4.0;

#[wasm_bindgen]
pub struct Game {
    stepper: Stepper,
    draw_cap: Pacer,
    stats: Stats,
    table: Table,
    balls: Interpolated<[Ball; 16]>,
    /// Where each click that is still to be played was aimed.
    clicks: EventQueue<Vector>,
    /// The last shot's tick, and how far into that tick it was struck.
    last_shot: Option<(u64, Duration)>,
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
            clicks: EventQueue::new(),
            last_shot: None,
            skipped_frames: 0,
            most_ticks: 0,
        })
    }

    /// Runs the frame that `requestAnimationFrame` stamped `millis`.
    pub fn update(&mut self, millis: f64) -> Result<(), JsError> {
        let frame = self.begin_frame(from_millis(millis)?);
        let mut ticks = 0;
        while let Some(tick) = self.stepper.next_tick() {
            self.run_tick(tick)?;
            ticks += 1;
        }
        self.stats.record(frame, &self.stepper);
        self.skipped_frames += u32::from(frame.skipped());
        self.most_ticks = self.most_ticks.max(ticks);
        Ok(())
    }

    /// Queues a shot at a point on the table. `millis` is the event's own `timeStamp`.
    pub fn shoot(&mut self, millis: f64, x: f64, y: f64) -> Result<(), JsError> {
        let timestamp = self.on_the_frames_clock(millis)?;
        Ok(self.clicks.push(timestamp, [x, y])?)
    }

    /// Plays the tick in parts that end at the clicks, so a shot leaves at the moment of its click.
    fn run_tick(&mut self, tick: Tick) -> Result<(), Error> {
        let mut aim = None;
        while let Some(part) = self.clicks.next_part(tick, &self.stepper, |at| aim = Some(at)) {
            if let Some(aim) = aim.take() {
                self.table.respot_cue_ball();
                let cue_ball = self.table.balls[0].position;
                self.table.shoot([0, 1].map(|axis| (aim[axis] - cue_ball[axis]) * POWER));
                self.last_shot = Some((tick.number(), part.start() - tick.start()));
            }
            self.table.play(part)?;
        }
        self.balls.push(self.table.balls);
        Ok(())
    }

    /// Whether to draw this frame, at 30 fps. Only drawing is capped: `update` must see every
    /// callback, or smoothing would flatten the uneven gaps that the display really shows.
    pub fn should_draw(&mut self, millis: f64) -> Result<bool, JsError> {
        Ok(self.draw_cap.poll_at(from_millis(millis)?))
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
        let shot = self.last_shot.map_or("No shot yet.".to_owned(), |(tick, offset)| {
            format!(
                "The last shot was struck {:.3} ms into tick {tick}.",
                offset.as_secs_f64() * 1e3
            )
        });
        let (skipped, most, dropped) =
            (self.skipped_frames, self.most_ticks, self.stepper.dropped().as_millis());
        format!(
            "{}\nFrames skipped: {skipped}. Time dropped: {dropped} ms. Most ticks in a frame: {most}.\n{shot}\n{ending}",
            self.stats
        )
    }
}

/// Events and `requestAnimationFrame` are stamped by the same clock.
#[cfg(not(feature = "web"))]
impl Game {
    fn begin_frame(&mut self, timestamp: Duration) -> Frame {
        self.stepper.begin_frame_at(timestamp)
    }

    fn on_the_frames_clock(&mut self, millis: f64) -> Result<Duration, JsError> {
        from_millis(millis)
    }
}

/// With steadystep's `web` feature, the stepper can read the browser's clock itself.
#[cfg(feature = "web")]
impl Game {
    fn begin_frame(&mut self, _: Duration) -> Frame {
        self.stepper.begin_frame()
    }

    /// The stepper's clock has a zero of its own, so an event is placed by its age.
    fn on_the_frames_clock(&mut self, millis: f64) -> Result<Duration, JsError> {
        let age = from_millis((performance_now() - millis).max(0.0))?;
        Ok(steadystep::Clock::now(self.stepper.clock_mut()).saturating_sub(age))
    }
}

#[cfg(feature = "web")]
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

fn from_millis(millis: f64) -> Result<Duration, JsError> {
    Ok(Duration::try_from_secs_f64(millis / 1e3)?)
}
