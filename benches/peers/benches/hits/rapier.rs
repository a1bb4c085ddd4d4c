//! The same discs and walls in rapier2d, with perfect bounces, no friction and no rotation.

use rapier2d::prelude::*;

use crate::discs::Piece;

/// How rapier2d is set up.
#[derive(Clone, Copy)]
pub enum Settings {
    Default,
    /// One substep in place of four, which is the quickest that it can be.
    Quickest,
    /// It finds each contact afresh, which keeps overlaps shallower.
    NoRecycling,
}

impl Settings {
    pub const ALL: [(&str, Self); 3] = [
        ("rapier2d", Self::Default),
        ("rapier2d, one substep", Self::Quickest),
        ("rapier2d, no recycling", Self::NoRecycling),
    ];
}

pub fn world(pieces: &[Piece], settings: Settings) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    let parameters = &mut world.integration_parameters;
    parameters.length_unit = 2.0;
    match settings {
        Settings::Default => {}
        Settings::Quickest => parameters.num_solver_iterations = 1,
        Settings::NoRecycling => parameters.contact_recycling = false,
    }
    let vector = |parts: [f64; 2]| Vector::from_array(parts.map(|part| part as f32));
    for piece in pieces {
        let (body, collider) = if piece.is_wall() {
            let half = vector(piece.half_size);
            (RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(half.x, half.y))
        } else {
            let body = RigidBodyBuilder::dynamic().lock_rotations().linvel(vector(piece.velocity));
            (body, ColliderBuilder::ball(piece.radius as f32).mass(piece.radius as f32))
        };
        world.insert(body.translation(vector(piece.at)), collider.restitution(1.0).friction(0.0));
    }
    world
}

/// The sum of the squared speeds, which for like discs is in proportion to their energy.
pub fn energy(world: &PhysicsWorld) -> f64 {
    world.bodies.iter().map(|(_, body)| f64::from(body.linvel().length_squared())).sum()
}
