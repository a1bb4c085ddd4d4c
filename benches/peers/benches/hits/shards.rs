//! A tick in which one hit adds a thousand bodies to a crowd.

use scenes::bullets::{Body, Kind, World};
use scenes::random::Random;
use steadystep::{Hits, Tick};

use crate::discs::heading;

pub struct Shards {
    bodies: Vec<Body>,
    shards: Vec<Body>,
    hits: Hits,
}

impl Shards {
    /// The shards are slow bullets, which start anywhere among 10,000 walkers.
    pub fn new(count: usize) -> Self {
        let mut random = Random(2);
        let mut shard = |_| Body {
            kind: Kind::Bullet { fired_at: std::time::Duration::ZERO },
            position: [(); 2].map(|()| random.between(-90.0, 90.0)),
            velocity: heading(&mut random, 20.0),
        };
        let shards = (0..count).map(&mut shard).collect();
        Self { bodies: World::new(1, 10_000).bodies, shards, hits: Hits::new() }
    }

    pub fn play(&mut self, tick: Tick) {
        let (before, mut shards) = (self.bodies.len(), self.shards.iter());
        let played = self.hits.play(tick, &mut self.bodies, |hit| {
            shards.by_ref().for_each(|&shard| _ = hit.add(shard));
            if hit.kind() == steadystep::HitKind::Struck {
                let bullet = &mut hit.pair()[0].velocity;
                *bullet = bullet.map(|part| -part);
            }
        });
        assert!(played.is_ok() && shards.len() == 0);
        self.bodies.truncate(before);
    }
}
