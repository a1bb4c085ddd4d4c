//! A fast ball meets a thin wall in rapier2d, with continuous collision detection off.
//!
//! Each printed line is one frame of a 144 Hz display, drawn between 60 Hz ticks.

use rapier2d::prelude::*;
use steadystep::{Error, Interpolated, Motion, Rate, Stepper};

const RADIUS: f32 = 0.1;
const SPEED: f32 = 50.0;
const WALL_X: f32 = 3.7;
const FRAMES: usize = 20;

struct Scene {
    world: PhysicsWorld,
    ball: RigidBodyHandle,
}

impl Scene {
    fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.max_ccd_substeps = 0;
        let wall = RigidBodyBuilder::fixed().translation(Vector::new(WALL_X, 0.0));
        world.insert(wall, ColliderBuilder::cuboid(0.02, 5.0).restitution(0.8));
        let ball = RigidBodyBuilder::dynamic().linvel(Vector::new(SPEED, 0.0));
        let (ball, _) = world.insert(ball, ColliderBuilder::ball(RADIUS).restitution(0.8));
        Self { world, ball }
    }

    fn motions(&self) -> impl Iterator<Item = Motion> {
        let gravity = self.world.gravity.length().into();
        let moving = self.world.bodies.iter().filter(|(_, body)| body.is_dynamic());
        moving.map(move |(_, body)| {
            Motion::from_speed_squared(body.linvel().length_squared().into(), RADIUS.into())
                .with_acceleration(gravity)
        })
    }

    fn advance(&mut self, dt: f32) {
        self.world.integration_parameters.dt = dt;
        self.world.step();
    }

    fn ball_position(&self) -> Vector {
        self.world.bodies[self.ball].translation()
    }
}

/// Where the ball is drawn in each frame.
fn play(adaptive: bool) -> Result<Vec<Vector>, Error> {
    // rapier starts each step from the last one's impulses, so it likes steps of equal length.
    let mut stepper = Stepper::builder().rate(Rate::HZ_60).even_steps(true).build()?;
    let mut scene = Scene::new();
    let mut ball = Interpolated::new(scene.ball_position());
    let mut drawn = Vec::new();
    for _ in 0..FRAMES {
        stepper.begin_frame_with_secs(1.0 / 144.0)?;
        while let Some(tick) = stepper.next_tick() {
            if adaptive {
                let mut steps = tick.steps();
                while let Some(step) = steps.next_for(scene.motions())? {
                    scene.advance(step.dt_f32());
                }
            } else {
                scene.advance(tick.dt_f32());
            }
            ball.push(scene.ball_position());
        }
        drawn.push(ball.at(stepper.alpha()));
    }
    Ok(drawn)
}

fn picture(ball: Vector) -> String {
    let column = |x: f32| (x * 6.0).round() as usize;
    let letter = |at| {
        if at == column(ball.x) {
            'o'
        } else if at == column(WALL_X) {
            '|'
        } else {
            ' '
        }
    };
    (0..40).map(letter).collect()
}

fn main() -> Result<(), Error> {
    println!("{:40}adaptive steps", "plain 60 Hz ticks");
    for (plain, adaptive) in play(false)?.into_iter().zip(play(true)?) {
        println!("{}{}", picture(plain), picture(adaptive).trim_end());
    }
    Ok(())
}

#[test]
fn only_adaptive_steps_stop_the_ball() {
    assert!(play(false).unwrap()[FRAMES - 1].x > WALL_X + 1.0);
    assert!(play(true).unwrap().iter().all(|ball| ball.x < WALL_X));
}

#[test]
fn the_ball_is_drawn_at_an_even_speed() {
    for pair in play(true).unwrap()[2..11].windows(2) {
        assert!((pair[1].x - pair[0].x - SPEED / 144.0).abs() < 1e-4);
    }
}
