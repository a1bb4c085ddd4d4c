use steadystep::{Error, Motion, Tick};

const SIZE: [Real; 2] = [0.8, 1.7]; // in tiles
const GRAVITY: Real = 30.0;

/// `at` is the bottom left corner.
#[derive(Clone, Copy)]
struct Player { at: [Real; 2], velocity: [Real; 2] }

impl Player {
    fn after(self, dt: Real) -> Self {
        let ([x, y], [vx, vy]) = (self.at, self.velocity);
        Self { at: [x + vx * dt, y + (vy - 0.5 * GRAVITY * dt) * dt], velocity: [vx, vy - GRAVITY * dt] }
    }

    /// On each axis, the nearest `at` that is clear of the tile, and the gap.
    fn exits(self, tile: [i32; 2]) -> [(Real, Real); 2] {
        [0, 1].map(|axis| {
            let (at, low, high) = (self.at[axis], tile[axis] as Real - SIZE[axis], tile[axis] as Real + 1.0);
            if low - at > at - high { (low, low - at) } else { (high, at - high) }
        })
    }
}

fn simulate(player: &mut Player, is_solid: impl Fn(&[i32; 2]) -> bool, tick: Tick) -> Result<(), Error> {
    let motion = |[vx, vy]: [Real; 2]| {
        Motion::from_speed_squared((vx * vx + vy * vy).into(), 0.4).with_acceleration(GRAVITY.into())
    };
    let mut steps = tick.steps();
    while let Some(mut step) = steps.next_for([motion(player.velocity)])? {
        let [xs, ys] = [0, 1].map(|axis| player.at[axis].floor() as i32 - 1..(player.at[axis] + SIZE[axis]).ceil() as i32 + 1);
        let mut tiles: Vec<_> = xs.flat_map(|x| ys.clone().map(move |y| [x, y])).filter(&is_solid).collect();
        for &tile in &tiles {
            steps.end_at_contact(&mut step, |dt| {
                let [(_, x), (_, y)] = player.after(dt as Real).exits(tile);
                x.max(y).into()
            });
        }
        *player = player.after(step.dt() as Real);

        let area = |tile| player.exits(tile).map(|(_, gap)| gap.min(0.0)).iter().product::<Real>();
        tiles.sort_by(|&a, &b| area(b).total_cmp(&area(a)));
        for tile in tiles {
            let exits = player.exits(tile);
            let axis = usize::from(exits[1].1 >= exits[0].1);
            let (exit, gap) = exits[axis];
            if gap < 0.0 {
                if (exit - player.at[axis]) * player.velocity[axis] < 0.0 {
                    player.velocity[axis] = 0.0;
                }
                player.at[axis] = exit;
            }
        }
    }
    Ok(())
}
