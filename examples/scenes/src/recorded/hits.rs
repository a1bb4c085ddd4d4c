//! A game in `f32` that uses all of `Hits`. A gun fires balls that fall, with drag, through a zone and
//! onto a spinning paddle. Some burst on the floor, and a press jams another ball against it.

use std::time::Duration;

use steadystep::{Bounds, Cooldown, Error, Hit, HitKind, Hits, Mover, Rate, Stepper};

use crate::table::{Table, mix, play_out};

pub const RECORDED: u64 = 0xbbec_b3cf_f5b5_94c2;

const GRAVITY: f32 = 9.81;
const DRAG: f32 = 0.4;
const RADIUS: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ball,
    /// A ball that bursts when it lands.
    Shell,
    Gone,
    Zone,
    /// A solid that no hit moves.
    Solid,
}

/// Everything within `radius` of the line from `centre - arm` to `centre + arm`.
#[derive(Clone, Copy)]
struct Body {
    kind: Kind,
    centre: [f32; 2],
    arm: [f32; 2],
    radius: f32,
    velocity: [f32; 2],
    spin: f32,
    born: Duration,
}

const BALL: Body = Body {
    kind: Kind::Ball,
    centre: [0.0; 2],
    arm: [0.0; 2],
    radius: RADIUS,
    velocity: [0.0; 2],
    spin: 0.0,
    born: Duration::ZERO,
};
const SOLID: Body = Body { kind: Kind::Solid, ..BALL };
const FLOOR: usize = 0;

impl Body {
    fn falls(&self) -> bool {
        matches!(self.kind, Kind::Ball | Kind::Shell)
    }

    /// The distance from this body's line to a point, and the direction.
    fn towards(&self, point: [f32; 2]) -> (f32, [f32; 2]) {
        let offset = plus(point, self.centre, -1.0);
        let along = dot(offset, self.arm) / dot(self.arm, self.arm).max(f32::MIN_POSITIVE);
        let away = plus(offset, self.arm, -along.clamp(-1.0, 1.0));
        let distance = dot(away, away).sqrt().max(f32::MIN_POSITIVE);
        (distance, away.map(|part| part / distance))
    }
}

impl Mover for Body {
    /// Fractions stand in for `exp`, `sin` and `cos`, whose bits differ between platforms.
    fn after(&self, dt: f64) -> Self {
        let dt = dt as f32;
        let (fall, drag) = if self.falls() { (-GRAVITY * dt, DRAG) } else { (0.0, 0.0) };
        let (kept, half_turn) = (1.0 / (1.0 + drag * dt), 0.5 * self.spin * dt);
        let ([x, y], square) = (self.arm, half_turn * half_turn);
        let [cos, sin] = [1.0 - square, 2.0 * half_turn].map(|part| part / (1.0 + square));
        Self {
            centre: plus(plus(self.centre, self.velocity, dt * kept), [0.0, fall], 0.5 * dt),
            velocity: plus([0.0, fall], self.velocity, kept * kept),
            arm: [x * cos - y * sin, x * sin + y * cos],
            ..*self
        }
    }

    fn bounds(&self) -> Bounds {
        let reach = self.arm.map(|part| part.abs() + self.radius);
        let bounds = Bounds::between(plus(self.centre, reach, -1.0), plus(self.centre, reach, 1.0));
        match self.kind {
            Kind::Ball | Kind::Shell => bounds.layers(1, 3),
            Kind::Zone | Kind::Solid => bounds.layers(2, 1),
            Kind::Gone => Bounds::NOWHERE,
        }
    }

    fn gap(&self, other: &Self) -> f64 {
        (other.towards(self.centre).0 - self.radius - other.radius).into()
    }

    fn passes_through(&self, _: &Self) -> bool {
        self.kind == Kind::Zone
    }

    fn spin(&self) -> f64 {
        self.spin.into()
    }

    fn starts_at(&self) -> Duration {
        self.born
    }
}

pub fn hash() -> Result<u64, Error> {
    let mut bodies = vec![
        Body { centre: [0.0, -0.1], arm: [20.0, 0.0], ..SOLID },
        Body { centre: [0.0, 1.2], arm: [0.8, 0.0], radius: 0.05, spin: 7.0, ..SOLID },
        Body { kind: Kind::Zone, centre: [-0.6, 2.0], radius: 0.6, ..BALL },
        // The press, and the ball under it.
        Body { centre: [-9.0, 0.9], arm: [0.5, 0.0], velocity: [0.0, -0.5], ..SOLID },
        Body { centre: [-9.0, 0.4], ..BALL },
    ];
    let (stepper, mut gun) = (Stepper::fixed(Rate::HZ_60), Cooldown::new(Rate::ratio(850, 60)?));
    let (mut hits, mut numbers) = (Hits::new(), Vec::new());
    let (mut kinds, mut flung, mut jams) = ([0; 4], 0, 0);
    for tick in (0..120).filter_map(|number| stepper.tick_at(1_000_000 + number)) {
        while let Some(shot) = gun.fire(tick) {
            let kind = if bodies.len() % 3 == 0 { Kind::Shell } else { Kind::Ball };
            bodies.push(Body {
                kind,
                centre: [-1.5, 2.5],
                velocity: [4.0, -1.0],
                born: shot.at(),
                ..BALL
            });
        }
        hits.play(tick, &mut bodies, |hit| {
            kinds[hit.kind() as usize] += 1;
            numbers.extend(hit.indices().map(|index| index as f64));
            numbers.extend([f64::from(hit.kind() as u8), hit.at().as_nanos() as f64]);
            if hit.pair()[0].kind == Kind::Shell && hit.indices()[1] == FLOOR {
                flung += burst(hit);
            } else if hit.kind() == HitKind::Struck {
                bounce(hit.pair());
            }
        })?;
        jams += hits.jammed().len();
        numbers.extend(hits.jammed().iter().map(|&index| index as f64));
        bodies.retain(|body| body.kind != Kind::Gone);
        numbers.extend(
            bodies.iter().flat_map(|body| [body.centre, body.velocity]).flatten().map(f64::from),
        );
    }
    assert!(!kinds.contains(&0) && flung > 0 && jams > 0, "the game has left a part of Hits out");

    // A pool break adds `f64`.
    let (table, _) = play_out(Table::breaking())?;
    Ok(numbers.into_iter().fold(table.checksum(), mix))
}

fn bounce([ball, other]: [&mut Body; 2]) {
    let (depth, (_, normal)) = (-ball.gap(other) as f32, other.towards(ball.centre));
    let [x, y] = plus(ball.centre, other.centre, -1.0);
    let surface = plus(other.velocity, [-y, x], other.spin);
    let change = 1.6 * dot(plus(surface, ball.velocity, -1.0), normal).max(0.0);
    let shares = if other.falls() { [0.5, -0.5] } else { [1.0, 0.0] };
    for (body, share) in [ball, other].into_iter().zip(shares) {
        body.centre = plus(body.centre, normal, share * depth);
        body.velocity = plus(body.velocity, normal, share * change);
    }
}

/// Puts a smaller ball in a shell's place, and flings the balls near it. Returns how many there were.
fn burst(hit: &mut Hit<Body>) -> usize {
    let shell = *hit.pair()[0];
    hit.pair()[0].kind = Kind::Gone;
    let mut near = hit.near(Bounds::around(shell.centre, 1.0));
    near.retain(|(_, body)| body.falls());
    for &(index, body) in &near {
        hit.body(index).velocity = plus(body.velocity, shell.towards(body.centre).1, 3.0);
    }
    hit.add(Body { centre: shell.centre, radius: RADIUS / 2.0, velocity: [0.5, 4.0], ..BALL });
    near.len()
}

fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

fn plus(a: [f32; 2], b: [f32; 2], times: f32) -> [f32; 2] {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}
