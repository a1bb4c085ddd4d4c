//! The manual's recipes, in whole games on several displays.

use std::time::Duration;

use super::play;
use crate::common::*;
use steadystep::{Cooldown, Interpolated, MouseSum, Tick};

const FRAME_RATES: [u32; 5] = [24, 30, 60, 144, 360];

fn holds(millis: &[[u64; 2]]) -> Vec<(Duration, bool)> {
    millis.iter().flat_map(|&[down, up]| [(ms(down), true), (ms(up), false)]).collect()
}

#[test]
fn a_shot_comes_at_its_click_and_the_rate_still_holds() {
    for fps in FRAME_RATES {
        let (mut gun, mut shots) = (Cooldown::new(hz(10)), Vec::new());
        let hand = holds(&[[1_014, 1_030], [1_050, 1_250]]);
        play(started(fixed(64)), (fps, secs(2)), &hand, |trigger, part| {
            if trigger.held() {
                shots.extend(std::iter::from_fn(|| gun.fire(part)).map(|shot| shot.at()));
            }
        });
        assert_eq!(shots, [1_014, 1_114, 1_214].map(ms));
    }
}

#[test]
fn a_key_held_for_143_ms_always_moves_a_piece_six_times() {
    for (fps, down) in FRAME_RATES.into_iter().flat_map(|fps| (0..50).map(move |at| (fps, at))) {
        let (mut repeat, mut moves) = (Cooldown::new(hz(100)), 0);
        play(started(fixed(60)), (fps, ms(300)), &holds(&[[down, down + 143]]), |key, part| {
            if key.pressed() {
                moves += key.presses();
                repeat.set_ready(part.start() + ms(100));
            }
            while key.held() && repeat.fire(part).is_some() {
                moves += 1;
            }
        });
        assert_eq!(moves, 6, "from {down} ms at {fps} fps");
    }
}

#[test]
fn a_jump_counts_just_before_landing_and_just_after_the_ledge() {
    let ground = ms(200)..ms(400);
    for (press, expected) in [(99, None), (101, Some(200)), (463, Some(463)), (464, None)] {
        for fps in FRAME_RATES {
            let (mut wanted_until, mut allowed_until, mut jumps) = (ms(0), ms(0), Vec::new());
            play(started(fixed(60)), (fps, secs(1)), &holds(&[[press, 900]]), |key, part| {
                let now = part.start();
                if key.pressed() {
                    wanted_until = now + ms(100);
                }
                // The last tick on the ground starts at 383.3 ms.
                if ground.contains(&now) {
                    allowed_until = now + ms(80);
                }
                if now < wanted_until.min(allowed_until) {
                    (wanted_until, allowed_until) = (ms(0), ms(0));
                    jumps.push(now);
                }
            });
            assert_eq!(jumps, Vec::from_iter(expected.map(ms)));
        }
    }
}

#[test]
fn two_charges_give_two_bursts_and_then_one_a_second() {
    let hand = holds(&[7, 307, 607, 1_006, 1_008].map(|down| [down, down]));
    for fps in FRAME_RATES {
        let (mut gun, mut shots) = (Cooldown::new(hz(20)), Vec::new());
        let (mut full_at, mut shots_left) = (ms(0), 0);
        play(started(fixed(60)), (fps, secs(2)), &hand, |key, part| {
            if key.pressed() && full_at <= part.start() + secs(1) && shots_left == 0 {
                (full_at, shots_left) = (full_at.max(part.start()) + secs(1), 3);
            }
            let burst = std::iter::from_fn(|| gun.fire(part)).take(shots_left);
            shots_left -= burst.map(|shot| shots.push(shot.at())).count();
        });
        assert_eq!(shots, [7, 57, 107, 307, 357, 407, 1_008, 1_058, 1_108].map(ms));
    }
}

#[test]
fn a_camera_turns_evenly_on_every_frame_at_45_fps() {
    let (mut stepper, mut mouse) = (started(fixed(60)), MouseSum::new());
    let (mut look, mut turret) = (0.0, Interpolated::new(0.0));
    for frame in 1..=45 {
        // The view turns on each frame. A turret that the same mouse turns in ticks keeps pace.
        look += 1.0;
        mouse.add(1.0, 0.0).unwrap();
        stepper.begin_frame_at(secs(frame) / 45);
        mouse.spread(&stepper);
        while let Some(tick) = stepper.next_tick() {
            turret.push(turret.current() + mouse.take_for(tick)[0]);
        }
        approx::assert_abs_diff_eq!(look - turret.at(stepper.alpha()), 45.0 / 60.0, epsilon = 1e-6);
    }
}

#[test]
fn a_demo_replays_bit_for_bit_on_another_stepper() {
    let fly = |(x, speed): (f32, f32), (held, part): (bool, Tick)| {
        let speed = speed + if held { 30.0 } else { -9.8 } * part.dt_f32();
        (x + speed * part.dt_f32(), speed)
    };
    let mut played = Vec::new();
    // At two frames a second, every frame is a hitch.
    let hand = holds(&[[13, 380], [411, 411], [905, 1_777]]);
    play(started(fixed(60)), (2, secs(2)), &hand, |key, part| played.push((key.held(), part)));

    let server = started(fixed(60));
    let cut_again = |part: Tick| server.tick_at(part.number())?.part(part.start()..part.end());
    let replayed = played.iter().map(|&(held, part)| (held, cut_again(part).unwrap()));
    assert!(played.len() > 60 && replayed.clone().eq(played.iter().copied()));
    assert_eq!(replayed.fold((0.0, 0.0), fly), played.iter().copied().fold((0.0, 0.0), fly));
}
