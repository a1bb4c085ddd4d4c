//! Discs in a square box, which a game finds by overlap alone.

use steadystep::Tick;

pub const RADIUS: f64 = 0.028_575;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    pub position: [f64; 2],
    pub velocity: [f64; 2],
}

impl Disc {
    pub fn at(position: [f64; 2]) -> Self {
        Self { position, velocity: [0.0; 2] }
    }

    pub fn after(self, dt: f64, gravity: f64) -> Self {
        let Self { position: [x, y], velocity: [across, up] } = self;
        let position = [x + across * dt, y + (up - 0.5 * gravity * dt) * dt];
        Self { position, velocity: [across, up - gravity * dt] }
    }

    pub fn gap_to(self, other: Self) -> f64 {
        let offset = minus(other.position, self.position);
        dot(offset, offset).sqrt() - 2.0 * RADIUS
    }

    /// Both velocities after a hit, or `None` if the discs are parting.
    pub fn bounce_off(self, other: Self, bounce: f64) -> Option<[[f64; 2]; 2]> {
        let offset = minus(other.position, self.position);
        let approach = dot(minus(self.velocity, other.velocity), offset);
        let push = |sign: f64| {
            offset.map(|part| sign * part * (1.0 + bounce) / 2.0 * approach / dot(offset, offset))
        };
        (approach > 0.0)
            .then(|| [minus(self.velocity, push(1.0)), minus(other.velocity, push(-1.0))])
    }
}

#[derive(Clone, Debug)]
pub struct Discs {
    pub discs: Vec<Disc>,
    /// For each disc, the others that it could meet.
    pub near: Vec<Vec<usize>>,
    pub size: f64,
    pub gravity: f64,
    pub bounce: f64,
    pub hits: u32,
    /// The deepest that two discs have been seen to overlap.
    pub deepest: f64,
}

impl Discs {
    pub fn new(discs: Vec<Disc>) -> Self {
        let others = |i| (0..discs.len()).filter(|&j| j != i).collect();
        let near = (0..discs.len()).map(others).collect();
        Self { discs, near, size: 1.0, gravity: 0.0, bounce: 0.95, hits: 0, deepest: 0.0 }
    }

    /// Plays a tick in steps that only contacts shorten, and returns how many it took.
    pub fn play(&mut self, tick: Tick) -> usize {
        let (mut steps, mut taken, count) = (tick.steps(), 0, self.discs.len());
        let near = (0..count).flat_map(|i| self.near[i].iter().map(move |&j| (i, j)));
        let pairs: Vec<_> = near.filter(|(i, j)| i < j).collect();
        while let Some(mut step) = steps.next_within(f64::INFINITY).unwrap() {
            for &(i, j) in &pairs {
                steps.end_at_contact(&mut step, |dt| self.after(i, dt).gap_to(self.after(j, dt)));
            }
            for (i, axis) in (0..count).flat_map(|i| [(i, 0), (i, 1)]) {
                steps.end_at_contact(&mut step, |dt| self.gap_to_walls(self.after(i, dt), axis));
            }
            (0..count).for_each(|i| self.advance(i, step.dt()));
            for &(i, j) in &pairs {
                if let Some(velocities) = self.hit(self.discs[i], self.discs[j]) {
                    [self.discs[i].velocity, self.discs[j].velocity] = velocities;
                }
            }
            taken += 1;
        }
        taken
    }

    fn after(&self, index: usize, dt: f64) -> Disc {
        self.discs[index].after(dt, self.gravity)
    }

    fn gap_to_walls(&self, disc: Disc, axis: usize) -> f64 {
        disc.position[axis].min(self.size - disc.position[axis]) - RADIUS
    }

    fn advance(&mut self, index: usize, dt: f64) {
        let mut disc = self.after(index, dt);
        for axis in 0..2 {
            let outwards = (disc.position[axis] - self.size / 2.0) * disc.velocity[axis];
            if self.gap_to_walls(disc, axis) < 0.0 && outwards > 0.0 {
                disc.velocity[axis] *= -self.bounce;
            }
        }
        self.discs[index] = disc;
    }

    fn hit(&mut self, a: Disc, b: Disc) -> Option<[[f64; 2]; 2]> {
        let gap = a.gap_to(b);
        self.deepest = self.deepest.max(-gap);
        let velocities = (gap < 0.0).then(|| a.bounce_off(b, self.bounce))??;
        self.hits += 1;
        Some(velocities)
    }
}

pub fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn minus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}
