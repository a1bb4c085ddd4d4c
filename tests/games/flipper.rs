//! What contacts catch on the pinball machine. `--nocapture` prints the figures.

use crate::common::displays::Random;
use crate::common::*;
use scenes::pinball::machine::{Cut, Machine};

/// Of 1,000 machines, how many let the ball through something within so many ticks.
fn failures(ticks: u32, cut: Cut, machine: impl Fn(&mut Random) -> Machine) -> usize {
    let (tick, mut random) = (tick_of(fixed(60), secs(1)), Random(1));
    let fails = |mut machine: Machine| {
        for _ in 0..ticks {
            let mut steps = tick.steps();
            while let Some(step) = machine.next_step(&mut steps, cut).unwrap() {
                machine.advance(step.dt());
            }
        }
        machine.passes > 0
    };
    (0..1_000).map(|_| machine(&mut random)).map(fails).filter(|&failed| failed).count()
}

#[test]
fn a_flipper_that_reports_its_spin_never_goes_through_the_ball() {
    let failed = [Cut::WholeTicks, Cut::Contacts, Cut::ContactsAndSpin].map(|cut| {
        failures(3, cut, |random| {
            let mut machine =
                Machine::cradling(random.between(0.2, 1.0), random.between(0.0, 0.005));
            machine.velocity = [random.between(0.0, 0.2), random.between(-0.2, 0.0)];
            machine.flip();
            machine
        })
    });
    println!("failed flips in 1,000, on plain ticks, with contacts, and with spin too: {failed:?}");
    assert!(failed[0] > 500 && failed[1] > 100 && failed[2] == 0);
}

#[test]
fn a_fast_ball_never_goes_through_a_thin_wall() {
    let failed = [Cut::WholeTicks, Cut::ContactsAndSpin].map(|cut| {
        failures(6, cut, |random| {
            Machine::new([0.2, 0.25], [random.between(-9.0, 9.0), random.between(-9.0, 9.0)])
        })
    });
    println!("balls through a wall in 1,000, on plain ticks and with contacts: {failed:?}");
    assert!(failed[0] > 500 && failed[1] == 0);
}
