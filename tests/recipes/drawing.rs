// "Drawing a bounce", for a puck between two walls.

use std::time::Duration;

use glam::Vec2;
use steadystep::{Bounds, Mover, Rate};

use super::*;

include!("kit.rs");

#[derive(Clone, Copy)]
pub struct Object {
    pub at: Vec2,
    velocity: Vec2,
}

impl Mover for Object {
    fn after(&self, dt: f64) -> Self {
        Object { at: self.at + self.velocity * dt as f32, ..*self }
    }

    fn bounds(&self) -> Bounds {
        Bounds::around(self.at, 0.5)
    }

    fn gap(&self, other: &Self) -> f64 {
        (self.at.distance(other.at) - 1.0).into()
    }
}

pub fn bounce(a: &mut Object, b: &mut Object) {
    let away = (a.at.x - b.at.x).signum();
    (a.velocity.x, b.velocity.x) = (away * a.velocity.x.abs(), -away * b.velocity.x.abs());
}

pub fn run() {
    for (seed, hz) in (1..).zip([RATES; 10].concat()) {
        every_frame_draws_the_puck_on_its_true_path(&mut Random(seed), hz);
    }
}

fn every_frame_draws_the_puck_on_its_true_path(random: &mut Random, hz: u32) {
    let (start, speed) = (random.f32(0.1, 0.9), random.f32(20.0, 130.0));
    let body = |x: f32, speed: f32| Object { at: Vec2::X * x, velocity: Vec2::X * speed };
    // The puck's centre goes to and fro between 0 and 1, up to 13 times in a tick.
    let mut bodies = vec![body(-1.0, 0.0), body(start, speed), body(2.0, 0.0)];
    let (mut hits, mut pasts) = (Hits::new(), vec![Past::new(); 3]);
    let mut stepper = Stepper::fixed(Rate::hz(hz).unwrap());
    for frame in 0..100 {
        stepper.begin_frame_with(Duration::from_micros(if frame == 30 { 120_000 } else { 2_777 }));
        while let Some(tick) = stepper.next_tick() {
            simulate(&mut hits, tick, &mut bodies, &mut pasts).unwrap();
        }
        let [drawn, _] = where_to_draw(&bodies[1], &pasts[1], &stepper);
        let truly = 1.0 - ((start + speed * stepper.drawn_time().as_secs_f32()) % 2.0 - 1.0).abs();
        assert!((drawn - truly).abs() < 1e-4, "{drawn}, not {truly}, at {hz} Hz");
    }
}
