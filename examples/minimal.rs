//! The shortest real loop: a ball falls for one second of the real clock.

use std::{thread, time::Duration};

use steadystep::{Interpolated, Rate, Stepper};

fn main() {
    let mut stepper = Stepper::fixed(Rate::HZ_60);
    let mut height = Interpolated::new(5.0);
    let mut velocity = 0.0;

    while stepper.ticks() < 60 {
        stepper.begin_frame();
        while let Some(tick) = stepper.next_tick() {
            velocity -= 9.81 * tick.dt();
            height.push(height.current() + velocity * tick.dt());
        }
        println!("tick {:2}: drawn at {:.2} m", stepper.ticks(), height.at(stepper.alpha()));
        thread::sleep(Duration::from_millis(40)); // a game would wait for its display here
    }
}
