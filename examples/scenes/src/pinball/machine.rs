//! A pinball machine. Units are metres and seconds, and y points up the slope.
//!
//! Collisions are found by overlap alone, so a step that runs past a contact lets the ball through.

use steadystep::{Error, Motion, Step, Steps};

use super::geometry::{Capsule, Vector, crosses, dot, left_of, length, plus};

pub const BALL_RADIUS: f64 = 0.0135;
pub const WALLS: [Capsule; 8] = [
    wall([0.14, 0.085], [0.0, 0.18]),
    wall([0.0, 0.18], [0.0, 0.52]),
    wall([0.0, 0.52], [0.09, 0.62]),
    wall([0.09, 0.62], [0.31, 0.62]),
    wall([0.31, 0.62], [0.4, 0.52]),
    wall([0.4, 0.52], [0.4, 0.18]),
    wall([0.4, 0.18], [0.33, 0.11]),
    wall([0.33, 0.11], [0.27, 0.06]),
];
pub const BUMPERS: [Capsule; 3] = [bumper([0.12, 0.46]), bumper([0.28, 0.46]), bumper([0.2, 0.36])];

/// What a slope of 6.5° leaves of it.
const GRAVITY: Vector = [0.0, -1.11];
const WALL_BOUNCE: f64 = 0.8;
const BUMPER_BOUNCE: f64 = 1.0;
const FLIPPER_BOUNCE: f64 = 0.6;
const PIVOT: Vector = [0.14, 0.08];
const FLIPPER_LENGTH: f64 = 0.08;
const FLIPPER_RADIUS: f64 = 0.005;
/// In radians, either side of level.
const FLIPPER_SWING: f64 = 0.5;
/// The radians a second that a flipper gains each second, so that a whole stroke takes 20 ms.
const FLIPPER_SPIN_UP: f64 = 5_000.0;

/// How a tick is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    WholeTicks,
    /// Steps run on to the next contact. That suits the ball, but the flipper doesn't move straight.
    Contacts,
    /// The same, but steps are short while the flipper swings.
    ContactsAndSpin,
}

#[derive(Clone)]
pub struct Machine {
    pub ball: Vector,
    pub velocity: Vector,
    /// How often the ball has gone through a wall or the flipper.
    pub passes: u32,
    flipper_angle: f64,
    flipper_spin: f64,
    flipper_spin_up: f64,
}

impl Machine {
    pub fn new(ball: Vector, velocity: Vector) -> Self {
        Self {
            ball,
            velocity,
            passes: 0,
            flipper_angle: -FLIPPER_SWING,
            flipper_spin: 0.0,
            flipper_spin_up: 0.0,
        }
    }

    /// The ball rests `along` the flipper, from 0 at the pivot to 1 at the tip, and `above` it.
    pub fn cradling(along: f64, above: f64) -> Self {
        let machine = Self::new([0.0; 2], [0.0; 2]);
        let arm = plus(machine.flipper().to, PIVOT, -1.0);
        let height = (FLIPPER_RADIUS + BALL_RADIUS + above) / FLIPPER_LENGTH;
        Self { ball: plus(plus(PIVOT, arm, along), left_of(arm), height), ..machine }
    }

    /// Call it before a tick's steps, which must know of the spin.
    pub fn flip(&mut self) {
        self.flipper_spin_up = FLIPPER_SPIN_UP;
    }

    pub fn flipper(&self) -> Capsule {
        let (sin, cos) = self.flipper_angle.sin_cos();
        Capsule { from: PIVOT, to: plus(PIVOT, [cos, sin], FLIPPER_LENGTH), radius: FLIPPER_RADIUS }
    }

    pub fn next_step(&self, steps: &mut Steps, cut: Cut) -> Result<Option<Step>, Error> {
        let swinging = (cut == Cut::ContactsAndSpin).then(|| self.flipper_motion());
        let Some(mut step) = steps.next_for(swinging)? else { return Ok(None) };
        if cut != Cut::WholeTicks {
            steps.end_at_contact(&mut step, |dt| {
                let later = self.after(dt);
                later.gap_to(later.flipper())
            });
            for shape in WALLS.into_iter().chain(BUMPERS) {
                steps.end_at_contact(&mut step, |dt| self.after(dt).gap_to(shape));
            }
        }
        Ok(Some(step))
    }

    /// The ball needs no `Motion`: on this slope, it strays 0.04 mm from a straight line in a tick.
    fn flipper_motion(&self) -> Motion {
        let reach = FLIPPER_LENGTH + FLIPPER_RADIUS;
        Motion::from_speed(0.0, FLIPPER_RADIUS)
            .with_spin(self.flipper_spin, reach)
            .with_acceleration(self.flipper_spin_up * reach)
    }

    /// The machine in `dt` seconds, if nothing is hit.
    fn after(&self, dt: f64) -> Self {
        let turn = (self.flipper_spin + self.flipper_spin_up * dt / 2.0) * dt;
        Self {
            ball: plus(plus(self.ball, self.velocity, dt), GRAVITY, dt * dt / 2.0),
            velocity: plus(self.velocity, GRAVITY, dt),
            flipper_angle: (self.flipper_angle + turn).min(FLIPPER_SWING),
            flipper_spin: self.flipper_spin + self.flipper_spin_up * dt,
            ..*self
        }
    }

    /// Takes one step, and returns whether the ball hit a bumper in it.
    pub fn advance(&mut self, dt: f64) -> bool {
        let before = self.clone();
        *self = before.after(dt);

        self.bounce_off(self.flipper(), self.flipper_spin, FLIPPER_BOUNCE);
        for wall in WALLS {
            self.bounce_off(wall, 0.0, WALL_BOUNCE);
        }
        let bumped = BUMPERS.map(|bumper| self.bounce_off(bumper, 0.0, BUMPER_BOUNCE));

        if self.flipper_angle == FLIPPER_SWING {
            (self.flipper_spin, self.flipper_spin_up) = (0.0, 0.0);
        }
        self.count_passes_since(&before);
        bumped.contains(&true)
    }

    /// `spin` is the shape's, about its first end. Returns whether there was a hit.
    fn bounce_off(&mut self, shape: Capsule, spin: f64, bounce: f64) -> bool {
        let gap = self.gap_to(shape);
        if gap >= 0.0 {
            return false;
        }
        let offset = shape.offset_to(self.ball);
        let normal = offset.map(|part| part / length(offset));
        let relative = plus(self.velocity, left_of(plus(self.ball, shape.from, -1.0)), -spin);
        let approach = (-dot(relative, normal)).max(0.0);
        self.ball = plus(self.ball, normal, -gap);
        self.velocity = plus(self.velocity, normal, (1.0 + bounce) * approach);
        approach > 0.0
    }

    fn gap_to(&self, shape: Capsule) -> f64 {
        length(shape.offset_to(self.ball)) - shape.radius - BALL_RADIUS
    }

    fn count_passes_since(&mut self, before: &Self) {
        let shapes = WALLS.map(|wall| (wall, wall));
        for (was, is) in shapes.into_iter().chain([(before.flipper(), self.flipper())]) {
            self.passes += u32::from(crosses(was.locate(before.ball), is.locate(self.ball)));
        }
    }
}

/// A millimetre thick.
const fn wall(from: Vector, to: Vector) -> Capsule {
    Capsule { from, to, radius: 0.000_5 }
}

const fn bumper(centre: Vector) -> Capsule {
    Capsule { from: centre, to: centre, radius: 0.025 }
}
