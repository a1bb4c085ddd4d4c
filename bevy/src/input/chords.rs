//! Keeping buttons that were held together in one tick, and apart those that were not.
//!
//! A `ButtonInput` has no order. If a tick were given all of Ctrl down, S down and Ctrl up, it would
//! show S pressed with no Ctrl. So a tick gets only the oldest frames that it can show truthfully,
//! and the rest wait for the next tick.

use std::cmp::Reverse;

use bevy_input::ButtonState::{Pressed, Released};
use bevy_input::gamepad::GamepadButton;
use bevy_input::keyboard::KeyCode;
use bevy_input::mouse::MouseButton;

use super::buttons::Edge;
use super::waiting::Age;

/// A button of any device, since a key and a click can make a chord.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AnyButton {
    Key(KeyCode),
    Mouse(MouseButton),
    Gamepad(GamepadButton),
}

impl AnyButton {
    fn is_modifier(self) -> bool {
        use KeyCode::*;
        let left = [AltLeft, ControlLeft, ShiftLeft, SuperLeft];
        let right = [AltRight, ControlRight, ShiftRight, SuperRight];
        matches!(self, Self::Key(key) if left.contains(&key) || right.contains(&key))
    }
}

/// The edges of one player's buttons that no tick has seen.
#[derive(Default)]
pub(super) struct Chords(Vec<(Edge<AnyButton>, Age)>);

impl Chords {
    pub(super) fn add<T>(
        &mut self,
        edges: impl Iterator<Item = (Edge<T>, Age)>,
        as_any: fn(T) -> AnyButton,
    ) {
        self.0.extend(edges.map(|((button, state), age)| ((as_any(button), state), age)));
    }

    /// The least age of the edges that the next tick can show. It forgets the edges.
    pub(super) fn take_least_age(&mut self) -> Age {
        self.0.sort_unstable_by_key(|&(_, age)| Reverse(age));
        let clash = self.0.iter().find(|&&(edge, age)| self.clashes_with_older(edge, age));
        let least_age = clash.map_or(0, |(_, age)| age + 1);
        self.0.clear();
        least_age
    }

    fn clashes_with_older(&self, edge @ (button, state): Edge<AnyButton>, age: Age) -> bool {
        let not_newer = self.0.iter().take_while(|it| it.1 >= age);
        let older = not_newer.clone().filter(|it| it.1 > age);
        let mut other_presses =
            older.clone().filter(|((it, how), _)| *it != button && *how == Pressed);
        let would_change_a_press = match state {
            // S and then Ctrl is not Ctrl+S.
            Pressed => button.is_modifier() && other_presses.any(|((it, _), _)| !it.is_modifier()),
            // The button was still down at the other press.
            Released => {
                let press = not_newer.filter(|it| it.0 == (button, Pressed)).last();
                other_presses.any(|other| press.is_none_or(|press| press.1 >= other.1))
            }
        };
        would_change_a_press || older.into_iter().any(|it| it.0 == edge)
    }
}
