//! The break, played to its end.

use scenes::table::{Ball, Table, Vector, Way};
use steadystep::{Error, Rate, Stepper};

pub struct Shot {
    pub table: Table,
    /// Where the cue ball started, turned and stopped.
    pub corners: Vec<Vector>,
}

impl Shot {
    /// `frames` are a display's frame times in seconds, which repeat.
    pub fn play(way: Way, hz: u32, frames: &[f64]) -> Result<Self, Error> {
        let mut table = Table::breaking();
        let mut turns = vec![table.balls[0]];
        let mut stepper = Stepper::fixed(Rate::hz(hz)?);
        for &delta in frames.iter().cycle() {
            stepper.begin_frame_with_secs(delta)?;
            while let Some(tick) = stepper.next_tick().filter(|_| !table.is_at_rest()) {
                table.play_and_watch(way, tick, |_, index, ball| {
                    if index == 0 && turns.last().is_some_and(|last| has_turned(last, &ball)) {
                        turns.push(ball);
                    }
                })?;
            }
            if table.is_at_rest() {
                break;
            }
        }
        turns.push(table.balls[0]);
        Ok(Self { table, corners: turns.iter().map(|ball| ball.position).collect() })
    }
}

fn has_turned(before: &Ball, now: &Ball) -> bool {
    let heading = |&Ball { velocity: [x, y], .. }| y.atan2(x);
    (heading(now) - heading(before)).abs() > 1e-6
}
