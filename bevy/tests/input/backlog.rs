//! However many presses are waiting, a tick knows what is held, and each press keeps its modifiers.

use bevy::input::InputPlugin;
use bevy::prelude::*;
use fastrand::Rng;

use crate::common::keys::*;
use crate::common::*;

const CTRL: KeyCode = KeyCode::ControlLeft;
const W: KeyCode = KeyCode::KeyW;

#[test]
fn a_key_that_is_let_go_after_mashing_another_is_up_in_the_next_tick() {
    for fps in [30, 60, 144] {
        let mut app = game();
        app.fixed().set_timestep_hz(64.0);
        app.virt().set_relative_speed(0.1);
        app.add_plugins(InputPlugin).note(FixedUpdate, |keys: Res<Keys>| look(&keys, W));
        key(&mut app, W, DOWN);
        for frame in 0..6 * fps {
            space(&mut app, if frame * 16 / fps % 2 == 0 { DOWN } else { UP });
            app.frame(frame_at(fps, frame));
        }
        assert_eq!(app.noted::<String>().pop().unwrap(), "#");
        key(&mut app, W, UP);
        (0..fps / 2).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
        assert_eq!(app.noted::<String>(), ["^", "", ""], "at {fps} fps");
    }
}

#[test]
fn two_taps_in_one_hitch_are_two_presses_even_if_a_tick_consumes_the_first() {
    let ways: [fn(ResMut<Keys>); 3] =
        [|_| {}, |mut keys| keys.clear(), |mut keys| _ = keys.clear_just_pressed(KeyCode::Space)];
    for consume in ways {
        let mut app = watching_space(game());
        app.add_systems(FixedLast, consume);
        let seen = play(&mut app, &[(&[DOWN, UP, DOWN, UP], 200)]);
        assert_eq!(seen.concat(), "v^v^");
    }
}

#[test]
fn a_keys_repeats_are_not_presses() {
    let frames: &[(&[_], _)] = &[(&[DOWN, DOWN, DOWN], 20), (&[DOWN, UP, DOWN, DOWN], 20)];
    assert_eq!(play(&mut watching_space(game()), frames), ["v#", "#", "v^#", "#"]);
}

const KEYS: [KeyCode; 5] = [CTRL, KeyCode::ShiftRight, W, KeyCode::KeyS, KeyCode::Space];
const MODIFIERS: usize = 2;

/// Whether each of `KEYS` has the property.
type Each = [bool; 5];

/// A player who mashes five keys, in bursts that are far faster than the ticks.
#[test]
fn random_typing_loses_nothing_and_no_key_is_held_for_over_a_tick_too_long() {
    for seed in 0..100 {
        let (mut app, mut random) = (game(), Rng::with_seed(seed));
        app.add_plugins(InputPlugin).note(FixedUpdate, |keys: Res<Keys>| {
            [Keys::just_pressed, Keys::just_released, Keys::pressed]
                .map(|is| KEYS.map(|key| is(&keys, key)))
        });
        let (mut down, mut before) = (Each::default(), vec![Each::default()]);
        // For each key: what was down at each press that no tick has seen, and the unseen releases.
        let (mut presses, mut releases) = ([(); 5].map(|()| Vec::<Each>::new()), [0; 5]);
        for frame in 0..150 {
            for _ in 0..if frame < 100 { random.u32(..4).pow(2) } else { 0 } {
                let it = random.usize(..5);
                if presses[it].len() < 8 && releases[it] < 8 {
                    down[it] = !down[it];
                    if down[it] {
                        presses[it].push(down)
                    } else {
                        releases[it] += 1
                    }
                    key(&mut app, KEYS[it], [UP, DOWN][usize::from(down[it])]);
                    before.push(down);
                }
            }
            app.frame(ms(if frame < 100 { random.u64(1..25) } else { 10 }));
            for [pressed, released, held] in app.noted::<[Each; 3]>() {
                let chords: Vec<_> = (0..5)
                    .filter(|&it| pressed[it])
                    .map(|it| (it, presses[it].remove(0)))
                    .collect();
                (0..5).for_each(|it| releases[it] -= i32::from(released[it]));
                for it in 0..5 {
                    let is_in_chord = it < MODIFIERS
                        && chords.iter().any(|(key, down)| *key >= MODIFIERS && down[it]);
                    let was_so_since_last_tick = before.iter().any(|down| down[it] == held[it]);
                    let is_right = if is_in_chord { held[it] } else { was_so_since_last_tick };
                    assert!(is_right, "seed {seed}, frame {frame}, {:?}", KEYS[it]);
                }
                before = vec![down];
            }
        }
        assert!(presses.iter().all(Vec::is_empty) && releases == [0; 5], "seed {seed}");
    }
}
