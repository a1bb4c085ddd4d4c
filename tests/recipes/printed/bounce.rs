use steadystep::{Error, History, Tick};

struct Puck { x: Real, velocity: Real, past: History<Real, 8> }

fn slide(puck: &mut Puck, tick: Tick) -> Result<(), Error> {
    let after = |puck: &Puck, dt: f64| puck.x + puck.velocity * dt as Real;
    let mut steps = tick.steps();
    while let Some(mut step) = steps.next_within(f64::INFINITY)? {
        steps.end_at_contact(&mut step, |dt| after(puck, dt).into()); // a wall at 0
        puck.x = after(puck, step.dt());
        if puck.x < 0.0 {
            puck.velocity = puck.velocity.abs();
        }
        puck.past.insert(step.end(), puck.x);
    }
    Ok(())
}
