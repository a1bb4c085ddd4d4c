//! The game and its loop, with no drawing and no devices.

use std::collections::VecDeque;
use std::time::Duration;

use macroquad::math::{Vec2, vec2};
use steadystep::{ButtonLatch, Error, Interpolated, Rate, Stats, Stepper, Tick};

use crate::table::{Ball, LONGEST_SHOT, Table, Vector};

pub const FRAMES_KEPT: usize = 240;
/// The cue ball's speed in m/s for each metre between it and the pointer.
const POWER: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct FrameRecord {
    pub real: Duration,
    pub ticks: u32,
    pub steps: u32,
}

/// A shot, played ahead of time.
pub struct Preview {
    pub paths: [Vec<Vector>; 16],
    end: Table,
}

pub struct Game {
    pub stepper: Stepper,
    pub stats: Stats,
    pub adaptive: bool,
    pub table: Table,
    pub balls: Interpolated<[Ball; 16]>,
    /// A point that circles at a steady speed, so that any stutter shows even between shots.
    pub metronome: Interpolated<Vec2>,
    pub cue: ButtonLatch,
    pub preview: Option<Preview>,
    pub verdict: String,
    pub history: VecDeque<FrameRecord>,
}

impl Game {
    pub fn new() -> Self {
        let table = Table::racked();
        Self {
            stepper: Stepper::fixed(Rate::HZ_60),
            stats: Stats::new(),
            adaptive: true,
            balls: Interpolated::new(table.balls),
            table,
            metronome: Interpolated::new(Vec2::X),
            cue: ButtonLatch::new(),
            preview: None,
            verdict: String::new(),
            history: VecDeque::new(),
        }
    }

    pub fn rack(&mut self) {
        self.table = Table::racked();
        self.balls.teleport(self.table.balls);
    }

    pub fn update(&mut self, now: Duration, pointer: Vector) -> Result<(), Error> {
        let cue_ball = self.table.balls[0].position;
        let shot = [0, 1].map(|axis| (pointer[axis] - cue_ball[axis]) * POWER);
        if self.table.is_at_rest() {
            self.preview = Some(self.preview_of(shot)?);
        }

        let frame = self.stepper.begin_frame_at(now);
        let mut record = FrameRecord { real: frame.real_delta(), ticks: 0, steps: 0 };
        while let Some(tick) = self.stepper.next_tick() {
            record.ticks += 1;
            record.steps += self.run_tick(tick, shot)?;
        }
        self.stats.record(frame, &self.stepper);
        self.history.truncate(FRAMES_KEPT - 1);
        self.history.push_front(record);
        Ok(())
    }

    fn run_tick(&mut self, tick: Tick, shot: Vector) -> Result<u32, Error> {
        if self.cue.take().pressed() && self.table.is_at_rest() {
            self.table = Table::with(self.table.balls);
            self.table.shoot(shot);
        }
        let was_rolling = !self.table.is_at_rest();
        let steps = play(&mut self.table, tick, self.adaptive)?;
        self.balls.push(self.table.balls);
        if was_rolling && self.table.is_at_rest() {
            self.finish_shot();
        }

        let (sin, cos) = (2.5 * self.stepper.simulated().as_secs_f64()).sin_cos();
        self.metronome.push(vec2(cos as f32, sin as f32));
        Ok(steps)
    }

    fn finish_shot(&mut self) {
        let exact = self.preview.take().is_some_and(|preview| preview.end == self.table);
        let ending =
            if exact { "exactly as previewed" } else { "off its preview: a setting changed" };
        let (missed, lost) = (self.table.missed_hits, self.table.lost_balls());
        self.verdict =
            format!("The shot ended {ending}. Hits missed: {missed}. Balls lost: {lost}.");
        println!("{}", self.verdict);
        self.table.respot_cue_ball();
        self.balls.teleport(self.table.balls);
    }

    fn preview_of(&self, shot: Vector) -> Result<Preview, Error> {
        let mut end = Table::with(self.table.balls);
        let mut paths = end.balls.map(|ball| vec![ball.position]);
        end.shoot(shot);
        let mut ahead = self.stepper.preview(LONGEST_SHOT);
        while let Some(tick) = ahead.next_tick().filter(|_| !end.is_at_rest()) {
            play(&mut end, tick, self.adaptive)?;
            for (path, ball) in paths.iter_mut().zip(end.balls) {
                path.push(ball.position);
            }
        }
        Ok(Preview { paths, end })
    }
}

fn play(table: &mut Table, tick: Tick, adaptive: bool) -> Result<u32, Error> {
    if adaptive {
        return table.play(tick);
    }
    table.advance(tick.dt());
    Ok(1)
}
