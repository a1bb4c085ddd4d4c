//! The game and its loop, with no drawing and no devices.

use std::array::from_fn;
use std::collections::VecDeque;
use std::time::Duration;

use macroquad::math::{DVec2, Vec2, vec2};
use steadystep::{ButtonLatch, Error, Interpolated, Rate, Stats, Stepper, Tick};

use crate::past::{Drawing, Past};
use scenes::table::{Ball, LONGEST_SHOT, Table, Vector, Way};

pub const FRAMES_KEPT: usize = 240;
/// The cue ball's speed in m/s for each metre between it and the pointer.
const POWER: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct FrameRecord {
    pub real: Duration,
    pub ticks: u32,
    pub hits: u32,
}

/// A shot, played ahead of time.
pub struct Preview {
    /// Where each ball starts, turns and stops.
    pub paths: [Vec<Vector>; 16],
    end: [Ball; 16],
}

pub struct Game {
    pub stepper: Stepper,
    pub stats: Stats,
    pub way: Way,
    pub interpolation: bool,
    pub drawing: Drawing,
    pub table: Table,
    pub pasts: Vec<Past>,
    /// The balls as this frame shows them.
    pub drawn: [Ball; 16],
    /// A point that circles at a steady speed, so that any stutter shows even between shots.
    pub metronome: Interpolated<Vec2>,
    pub cue: ButtonLatch,
    pub preview: Option<Preview>,
    pub verdict: String,
    pub frames: VecDeque<FrameRecord>,
}

impl Game {
    pub fn new() -> Self {
        let table = Table::racked();
        Self {
            stepper: Stepper::fixed(Rate::HZ_60),
            stats: Stats::new(),
            way: Way::Hits,
            interpolation: true,
            drawing: Drawing::TwoStates,
            pasts: pasts_of(&table, Duration::ZERO),
            drawn: table.balls,
            table,
            metronome: Interpolated::new(Vec2::X),
            cue: ButtonLatch::new(),
            preview: None,
            verdict: String::new(),
            frames: VecDeque::new(),
        }
    }

    pub fn rack(&mut self) {
        self.table = Table::racked();
        self.pasts = pasts_of(&self.table, self.stepper.simulated());
    }

    pub fn update(&mut self, now: Duration, pointer: Vector) -> Result<(), Error> {
        let cue_ball = self.table.balls[0].position;
        let shot = [0, 1].map(|axis| (pointer[axis] - cue_ball[axis]) * POWER);
        if self.table.is_at_rest() {
            self.preview = Some(self.preview_of(shot)?);
        }

        let frame = self.stepper.begin_frame_at(now);
        let mut record = FrameRecord { real: frame.real_delta(), ticks: 0, hits: 0 };
        while let Some(tick) = self.stepper.next_tick() {
            record.ticks += 1;
            record.hits += self.run_tick(tick, shot)?;
        }
        self.stats.record(frame, &self.stepper);
        self.frames.truncate(FRAMES_KEPT - 1);
        self.frames.push_front(record);

        self.drawn = self.balls_to_draw(shot)?;
        for (past, ball) in self.pasts.iter_mut().zip(self.drawn) {
            past.extend_trail(ball.position);
        }
        Ok(())
    }

    /// How far through the last tick to draw.
    pub fn alpha(&self) -> f64 {
        if self.interpolation { self.stepper.alpha() } else { 1.0 }
    }

    /// Where a ball really was at the moment that alpha draws.
    pub fn on_its_path(&self, ball: usize) -> Ball {
        self.pasts[ball].turns.at(self.stepper.drawn_time()).unwrap_or(self.table.balls[ball])
    }

    fn balls_to_draw(&self, shot: Vector) -> Result<[Ball; 16], Error> {
        Ok(match self.drawing {
            _ if !self.interpolation => self.table.balls,
            Drawing::TwoStates => from_fn(|ball| self.pasts[ball].ticks.at(self.stepper.alpha())),
            Drawing::History => from_fn(|ball| self.on_its_path(ball)),
            Drawing::PartialTick => {
                // The latch is copied too, which leaves a click for the real tick.
                let (mut table, mut cue) = (self.table.clone(), self.cue.clone());
                if let Some(tick) = self.stepper.partial_tick() {
                    strike(&mut table, &mut cue, shot);
                    table.play_and_watch(self.way, tick, |_, _, _| ())?;
                }
                table.balls
            }
        })
    }

    /// Returns how often one ball knocked another.
    fn run_tick(&mut self, tick: Tick, shot: Vector) -> Result<u32, Error> {
        strike(&mut self.table, &mut self.cue, shot);
        let (was_rolling, hits_before) = (!self.table.is_at_rest(), self.table.hits);
        self.table.play_and_watch(self.way, tick, |at, index, ball| {
            self.pasts[index].turns.insert(at, ball)
        })?;
        for (past, ball) in self.pasts.iter_mut().zip(self.table.balls) {
            past.ticks.push(ball);
        }
        if was_rolling && self.table.is_at_rest() {
            self.finish_shot();
        }

        let (sin, cos) = (2.5 * self.stepper.simulated().as_secs_f64()).sin_cos();
        self.metronome.push(vec2(cos as f32, sin as f32));
        Ok(self.table.hits - hits_before)
    }

    fn finish_shot(&mut self) {
        let exact = self.preview.take().is_some_and(|preview| preview.end == self.table.balls);
        let ending =
            if exact { "exactly as previewed" } else { "off its preview: a setting changed" };
        let (hits, lost) = (self.table.hits, self.table.lost_balls());
        self.verdict = format!("The shot ended {ending}. Hits: {hits}. Balls lost: {lost}.");
        println!("{}", self.verdict);
        self.table.respot_cue_ball();
        self.pasts = pasts_of(&self.table, self.stepper.simulated());
    }

    fn preview_of(&self, shot: Vector) -> Result<Preview, Error> {
        let mut end = Table::with(self.table.balls);
        let mut paths = end.balls.map(|ball| vec![ball.position]);
        end.shoot(shot);
        let heading = |ball: Ball| DVec2::from(ball.velocity).normalize_or_zero();
        let mut headings = end.balls.map(heading);
        let mut ahead = self.stepper.preview(LONGEST_SHOT);
        while let Some(tick) = ahead.next_tick().filter(|_| !end.is_at_rest()) {
            end.play_and_watch(self.way, tick, |_, index, ball| {
                if !heading(ball).abs_diff_eq(headings[index], 1e-6) {
                    headings[index] = heading(ball);
                    paths[index].push(ball.position);
                }
            })?;
        }
        Ok(Preview { paths, end: end.balls })
    }
}

fn pasts_of(table: &Table, now: Duration) -> Vec<Past> {
    table.balls.iter().map(|&ball| Past::new(ball, now)).collect()
}

fn strike(table: &mut Table, cue: &mut ButtonLatch, shot: Vector) {
    if cue.take().pressed() && table.is_at_rest() {
        table.hits = 0;
        table.shoot(shot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use scenes::table::{RADIUS, SIZE};

    /// The cue ball's x as it is drawn at 10 Hz, in a shot that meets the left cushion after 127 ms.
    fn drawn_after(millis: u64, drawing: Drawing) -> f64 {
        let stepper = Stepper::fixed(Rate::hz(10).unwrap());
        let mut game = Game { stepper, drawing, ..Game::new() };
        game.cue.set(true);
        for now in (0..=millis).step_by(10) {
            game.update(Duration::from_millis(now), [-0.163, SIZE[1] / 2.0]).unwrap();
        }
        game.drawn[0].position[0]
    }

    #[test]
    fn partial_tick_draws_what_history_draws_a_tick_later() {
        for millis in [50, 120, 130, 180] {
            let foreseen = drawn_after(millis, Drawing::PartialTick);
            assert!((foreseen - drawn_after(millis + 100, Drawing::History)).abs() < 1e-3);
        }
    }

    #[test]
    fn only_two_states_cut_a_bounce_short() {
        assert!(drawn_after(230, Drawing::History) < 2.0 * RADIUS);
        assert!(drawn_after(230, Drawing::TwoStates) > 6.0 * RADIUS);
    }
}
