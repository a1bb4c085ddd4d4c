use steadystep::{Error, Tick};

struct Bullet { at: [Real; 2], velocity: [Real; 2] }
/// Its corners, moved out by the bullet's radius.
struct Brick { low: [Real; 2], high: [Real; 2] }

fn gap(bullet: &Bullet, brick: &Brick, dt: f64) -> f64 {
    let at = after(bullet, dt);
    let [x, y] = [0, 1].map(|axis| (brick.low[axis] - at[axis]).max(at[axis] - brick.high[axis]));
    f64::from(x.max(y))
}

fn after(bullet: &Bullet, dt: f64) -> [Real; 2] {
    [0, 1].map(|axis| bullet.at[axis] + bullet.velocity[axis] * dt as Real)
}

/// Returns the index of the brick that stopped the bullet.
fn fly(bullet: &mut Bullet, bricks: &[Brick], tick: Tick) -> Result<Option<usize>, Error> {
    let mut steps = tick.steps();
    loop {
        let hit = bricks.iter().position(|brick| gap(bullet, brick, 0.0) < 0.0);
        let (None, Some(mut step)) = (hit, steps.next_within(f64::INFINITY)?) else { return Ok(hit) };
        for brick in bricks {
            steps.end_at_contact(&mut step, |dt| gap(bullet, brick, dt));
        }
        bullet.at = after(bullet, step.dt());
    }
}
