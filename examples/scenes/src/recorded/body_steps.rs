//! A hash of every bit of a game that has steps for each body, the same in every build. It needs
//! the `std` feature, or both `alloc` and `libm`.

use std::time::Duration;

use steadystep::{BodySteps, Cooldown, Error, Motion, Rate, Stepper, Tick};

/// If this changes, so does every saved replay of a game that has steps for each body.
pub const RECORDED: u64 = 0xbb38_78c6_42d0_0554;

const RADIUS: f64 = 0.05;
const GRAVITY: f64 = 9.81;

/// A bead on an upright wire.
struct Bead {
    height: f64,
    velocity: f64,
}

impl Bead {
    fn motion(&self) -> Motion {
        Motion::from_speed(self.velocity.abs(), RADIUS).with_acceleration(GRAVITY)
    }

    fn fall(&mut self, dt: f64) {
        self.velocity -= GRAVITY * dt;
        self.height += self.velocity * dt;
        if self.height < 0.0 {
            self.velocity = self.velocity.abs();
        }
    }
}

/// A gun fires beads up into a falling column of them, under three sets of step settings.
pub fn hash() -> Result<u64, Error> {
    let builder = || Stepper::builder().rate(Rate::HZ_60);
    let coarse_and_even = builder().even_steps(true).min_step(Duration::from_millis(1));
    let (mut steps, mut numbers) = (BodySteps::new(), Vec::new());
    for builder in [builder(), coarse_and_even, builder().min_steps_per_tick(3)] {
        let (mut stepper, mut gun) = (builder.build()?, Cooldown::new(Rate::ratio(850, 60)?));
        let column = (1..=8).map(|place| Bead { height: 0.3 * f64::from(place), velocity: 0.0 });
        let mut beads: Vec<_> = column.collect();
        stepper.seek(1_000_000)?;
        for _ in 0..70 {
            stepper.begin_frame_with(Duration::from_micros(6_944));
            while let Some(tick) = stepper.next_tick() {
                play(tick, &mut steps, &mut beads, &mut gun, &mut numbers)?;
            }
        }
    }
    // FNV-1a, as `std`'s hashers may change between releases.
    let bytes = numbers.into_iter().flat_map(f64::to_le_bytes);
    Ok(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    }))
}

fn play(
    tick: Tick,
    steps: &mut BodySteps,
    beads: &mut Vec<Bead>,
    gun: &mut Cooldown,
    numbers: &mut Vec<f64>,
) -> Result<(), Error> {
    steps.begin(tick, beads.len());
    while let Some(shot) = gun.fire(tick) {
        steps.spawn(shot.at());
        beads.push(Bead { height: 0.0, velocity: 40.0 });
    }
    while let Some(step) = steps.next_for(|index| beads[index].motion())? {
        let i = step.body();
        beads[i].fall(step.dt());
        numbers.extend([
            i as f64,
            step.dt(),
            step.end().as_secs_f64(),
            u8::from(step.too_coarse()).into(),
        ]);
        for j in 0..beads.len() {
            let gap = beads[j].height + beads[j].velocity * steps.lag(j) - beads[i].height;
            if gap.abs() < 2.0 * RADIUS && (beads[i].velocity - beads[j].velocity) * gap > 0.0 {
                let lag = steps.interrupt(j);
                beads[j].fall(lag);
                (beads[i].velocity, beads[j].velocity) = (beads[j].velocity, beads[i].velocity);
                numbers.push(lag);
            }
        }
    }
    Ok(())
}
