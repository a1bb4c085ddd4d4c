//! One `ButtonInput`'s presses and releases, kept until a tick takes them.

use std::hash::Hash;
use std::mem;

use bevy_input::{ButtonInput, ButtonState};

use super::Waiting;

/// How many of a button's presses may wait, so that mashing it through a long stop doesn't leave
/// the game far behind the player.
const MOST_PRESSES: usize = 8;

pub(super) trait Button: Clone + Eq + Hash + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Send + Sync + 'static> Button for T {}

pub(super) struct WaitingButtons<T: Button> {
    /// Oldest first.
    edges: Vec<(T, ButtonState)>,
    /// Pressed during this pause, so that their release is not for the game either.
    pressed_in_pause: Vec<T>,
    /// The frame's input while a tick has its own, and otherwise spare storage.
    other: ButtonInput<T>,
    /// What the running tick was told is down.
    lent_down: Vec<T>,
    is_lent: bool,
}

impl<T: Button> Default for WaitingButtons<T> {
    fn default() -> Self {
        Self {
            edges: Vec::new(),
            pressed_in_pause: Vec::new(),
            other: ButtonInput::default(),
            lent_down: Vec::new(),
            is_lent: false,
        }
    }
}

impl<T: Button> Waiting for WaitingButtons<T> {
    type Input = ButtonInput<T>;

    #[inline]
    fn collect(&mut self, frame: &ButtonInput<T>, is_paused: bool) -> bool {
        if !is_paused {
            self.pressed_in_pause.clear();
        }
        let has_edges = frame.get_just_pressed().len() + frame.get_just_released().len() > 0;
        if has_edges {
            self.collect_edges(frame, is_paused);
        }
        has_edges || !self.edges.is_empty()
    }

    /// A tick gets the oldest press and the oldest release of each button.
    fn lend(&mut self, input: &mut ButtonInput<T>) -> bool {
        let tick = &mut self.other;
        tick.reset_all();
        input.get_pressed().for_each(|button| tick.press(button.clone()));
        tick.clear();

        let waiting = self.edges.len();
        self.edges.retain(|(button, state)| !show_edge(tick, button, *state));
        self.lent_down.clear();
        self.lent_down.extend(tick.get_pressed().cloned());
        mem::swap(input, tick);
        self.is_lent = true;
        self.edges.len() < waiting
    }

    /// What the tick itself pressed, released or reset carries over to the frame.
    fn take_back(&mut self, input: &mut ButtonInput<T>) {
        if !mem::take(&mut self.is_lent) {
            return;
        }
        mem::swap(input, &mut self.other);
        let tick = &self.other;
        for button in tick.get_pressed().filter(|&button| !self.lent_down.contains(button)) {
            input.press(button.clone());
        }
        for button in self.lent_down.iter().filter(|&button| !tick.pressed(button.clone())) {
            if tick.just_released(button.clone()) {
                input.release(button.clone());
            } else {
                input.reset(button.clone());
            }
        }
    }
}

impl<T: Button> WaitingButtons<T> {
    fn collect_edges(&mut self, frame: &ButtonInput<T>, is_paused: bool) {
        // A button with both edges had last the one that left it as it is.
        let released = |down: bool| {
            frame.get_just_released().filter(move |&button| frame.pressed(button.clone()) == down)
        };
        released(true).for_each(|button| self.release(button));
        frame.get_just_pressed().for_each(|button| self.press(button, is_paused));
        released(false).for_each(|button| self.release(button));
    }

    fn press(&mut self, button: &T, is_paused: bool) {
        if is_paused {
            if !self.pressed_in_pause.contains(button) {
                self.pressed_in_pause.push(button.clone());
            }
        } else {
            self.push(button, ButtonState::Pressed);
        }
    }

    fn release(&mut self, button: &T) {
        if !self.pressed_in_pause.contains(button) {
            self.push(button, ButtonState::Released);
        }
    }

    fn push(&mut self, button: &T, state: ButtonState) {
        let edge = (button.clone(), state);
        if self.edges.iter().filter(|&waiting| *waiting == edge).count() == MOST_PRESSES
            && let Some(oldest) = self.edges.iter().position(|waiting| *waiting == edge)
        {
            self.edges.remove(oldest);
        }
        self.edges.push(edge);
    }
}

/// Gives `false` if `tick` shows such an edge already. It can't show two.
fn show_edge<T: Button>(tick: &mut ButtonInput<T>, button: &T, state: ButtonState) -> bool {
    let button = || button.clone();
    match (state, tick.just_pressed(button()), tick.just_released(button())) {
        (ButtonState::Pressed, true, _) | (ButtonState::Released, _, true) => return false,
        (ButtonState::Pressed, false, true) => tick.press(button()),
        (ButtonState::Released, true, false) => tick.release(button()),
        // The first edge: the button was the other way before it, whatever it is by now.
        (ButtonState::Pressed, false, false) => {
            tick.reset(button());
            tick.press(button());
        }
        (ButtonState::Released, false, false) => {
            tick.press(button());
            tick.clear_just_pressed(button());
            tick.release(button());
        }
    }
    true
}
