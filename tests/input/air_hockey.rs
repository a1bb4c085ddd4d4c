//! Parts, mouse shares and contacts together, in a small game.

use crate::common::*;
use steadystep::{EventQueue, MouseSum};

/// A bat follows a mouse at 6 m/s into a puck, in a game with a pause, a hitch and stray clicks.
/// Returns where the puck is after half a second of game time, and its speed.
fn puck_after_a_hit(fps: u32) -> [f32; 2] {
    let (mut stepper, mut mouse) = (started(fixed(60)), MouseSum::new());
    let mut clicks = EventQueue::<()>::new();
    (0..40).for_each(|click| clicks.push(ms(23 * click), ()).unwrap());
    let (mut bat, mut puck, mut puck_speed) = (0.0_f32, 1.27_f32, 0.0_f32);
    for frame in 0.. {
        let delta = if frame == 4 { ms(120) } else { secs(1) / fps };
        if frame == 2 {
            stepper.pause()
        } else {
            stepper.resume()
        }
        mouse.add(6.0 * delta.as_secs_f64() * f64::from(frame != 2), 0.0).unwrap();
        stepper.begin_frame_with(delta);
        mouse.spread(&stepper);
        while let Some(tick) = stepper.next_tick() {
            while let Some(part) = clicks.next_part(tick, &stepper, drop) {
                let bat_speed = mouse.take_for(part)[0] as f32 / part.dt_f32();
                let mut steps = part.steps();
                while let Some(mut step) = steps.next_within(1.0).unwrap() {
                    let after = |dt: f32| (bat + bat_speed * dt, puck + puck_speed * dt);
                    steps.end_at_contact(&mut step, |dt| {
                        let (bat, puck) = after(dt as f32);
                        f64::from(puck - bat)
                    });
                    (bat, puck) = after(step.dt_f32());
                    if puck < bat && puck_speed < bat_speed {
                        puck_speed = 2.0 * bat_speed - puck_speed;
                    }
                }
            }
            if tick.end() == ms(500) {
                return [puck, puck_speed];
            }
        }
    }
    unreachable!("the frames never end")
}

#[test]
fn a_bat_at_6_m_a_second_sends_the_puck_off_at_12_at_any_frame_rate() {
    let expected = [1.27 + 12.0 * (0.5 - 1.27 / 6.0), 12.0];
    for fps in [24, 30, 45, 60, 144, 360] {
        approx::assert_relative_eq!(puck_after_a_hit(fps)[..], expected, max_relative = 1e-5);
    }
}
