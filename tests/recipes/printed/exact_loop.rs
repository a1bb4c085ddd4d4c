use steadystep::{Error, Tick};

const RADIUS: Real = 0.03;

#[derive(Clone, Copy)]
struct Ball { x: Real, y: Real, vx: Real, vy: Real }

impl Ball {
    fn after(self, dt: f64) -> Self {
        Self { x: self.x + self.vx * dt as Real, y: self.y + self.vy * dt as Real, ..self }
    }
}

/// Below zero when the balls overlap.
fn gap(a: Ball, b: Ball) -> f64 {
    let (x, y) = (b.x - a.x, b.y - a.y);
    f64::from((x * x + y * y).sqrt() - 2.0 * RADIUS)
}

fn simulate(balls: &mut [Ball], tick: Tick) -> Result<(), Error> {
    let pairs = (0..balls.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let mut steps = tick.steps();
    while let Some(mut step) = steps.next_within(f64::INFINITY)? {
        for (i, j) in pairs.clone() {
            steps.end_at_contact(&mut step, |dt| gap(balls[i].after(dt), balls[j].after(dt)));
        }
        for ball in balls.iter_mut() {
            *ball = ball.after(step.dt());
        }
        for (i, j) in pairs.clone() {
            if gap(balls[i], balls[j]) < 0.0 {
                (balls[i], balls[j]) = bounce(balls[i], balls[j]);
            }
        }
    }
    Ok(())
}

/// Leaves balls that are already moving apart as they are.
fn bounce(a: Ball, b: Ball) -> (Ball, Ball) {
    let (x, y) = (b.x - a.x, b.y - a.y);
    let push = (((a.vx - b.vx) * x + (a.vy - b.vy) * y) / (x * x + y * y)).max(0.0);
    let pushed = |ball: Ball, by: Real| Ball { vx: ball.vx + by * x, vy: ball.vy + by * y, ..ball };
    (pushed(a, -push), pushed(b, push))
}
