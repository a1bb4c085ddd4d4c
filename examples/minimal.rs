//! The shortest real loop: a ball falls for one second of the real clock.

use steadystep::{Interpolated, Pacer, Rate, Stepper};

fn main() {
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    let mut pacer = Pacer::new(Rate::HZ_30);
    let mut height = Interpolated::new(5.0);
    let mut velocity = 0.0;

    while stepper.ticks() < 60 {
        pacer.wait(); // A game with a window can wait for vsync instead.
        stepper.begin_frame();
        while let Some(tick) = stepper.next_tick() {
            velocity -= 9.81 * tick.dt();
            height.push(height.current() + velocity * tick.dt());
        }
        println!("tick {:2}: drawn at {:.2} m", stepper.ticks(), height.at(stepper.alpha()));
    }
}
