//! Pots that are aimed perfectly, so that any miss is the loop's fault.

use scenes::random::Random;
use scenes::table::{Ball, LONGEST_SHOT, Place, RADIUS, Table, Vector, Way, distance};
use steadystep::{Error, Rate, Stepper};

pub const COUNT: usize = 100;
/// The corner that every pot is aimed at.
const POCKET: Vector = [0.0, 0.0];

/// What became of the ball that was to be potted.
pub struct Pot {
    pub is_made: bool,
    pub from: Vector,
    /// Where it dropped, stopped or turned away from the pocket.
    pub to: Vector,
}

/// Plays the same pots at 60 Hz, whatever the loop.
pub fn play_all(way: Way) -> Result<Vec<Pot>, Error> {
    let mut random = Random(1);
    (0..COUNT).map(|_| play(way, aimed(&mut random))).collect()
}

/// A cut of up to 60° at 1.5 to 6 m/s. The cue ball heads for the place at which it touches the
/// other ball exactly opposite the pocket.
fn aimed(random: &mut Random) -> Table<2> {
    let (bearing, cut) = (random.between(35.0, 55.0), random.between(-60.0, 60.0));
    let target = toward(POCKET, bearing, random.between(0.5, 1.0));
    let touching = toward(target, bearing, 2.0 * RADIUS);
    let cue_ball = toward(touching, bearing + cut, random.between(0.15, 0.3));
    let mut table = Table::with([cue_ball, target].map(Ball::at));
    table.shoot(toward([0.0; 2], bearing + cut, -random.between(1.5, 6.0)));
    table
}

fn play(way: Way, mut table: Table<2>) -> Result<Pot, Error> {
    let from = table.balls[1].position;
    let mut pot = Pot { is_made: false, from, to: from };
    let mut is_over = false;
    let mut ahead = Stepper::fixed(Rate::HZ_60).preview(LONGEST_SHOT);
    while let Some(tick) = ahead.next_tick().filter(|_| !is_over && !table.is_at_rest()) {
        table.play_and_watch(way, tick, |_, index, Ball { position, place, .. }| {
            if index == 1 && !is_over {
                is_over = place != Place::Cloth
                    || distance(position, POCKET) > distance(pot.to, POCKET) + 1e-6;
                pot = Pot { is_made: place == Place::Pocket, from, to: position };
            }
        })?;
    }
    Ok(pot)
}

fn toward([x, y]: Vector, degrees: f64, length: f64) -> Vector {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x + length * cos, y + length * sin]
}
