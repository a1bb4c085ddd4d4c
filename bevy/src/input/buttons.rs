//! One `ButtonInput`'s presses and releases, kept until a tick takes them.

use std::hash::Hash;
use std::mem;
use std::time::Duration;

use bevy_input::ButtonInput;
use bevy_input::ButtonState::{self, Pressed, Released};

use super::waiting::{Age, Turn, Waiting};
use crate::time::TickKind;

/// How many of a button's presses may wait, so that mashing it through a long stop doesn't leave
/// the game far behind the player.
const MOST_PRESSES: usize = 8;

pub(super) trait Button: Clone + Eq + Hash + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Send + Sync + 'static> Button for T {}

/// A press or a release.
pub(super) type Edge<T> = (T, ButtonState);

pub(super) struct WaitingButtons<T: Button> {
    /// Edges from earlier frames, oldest first.
    waiting: Vec<(Edge<T>, Age)>,
    /// This frame's edges that a tick has seen, or that were discarded.
    used: Vec<Edge<T>>,
    /// The last frame's edges, which Bevy's resource shows until `PreUpdate` clears them.
    stale: Vec<Edge<T>>,
    /// What was down in Bevy's resource at the last look. A button that goes up with no release
    /// has been reset by the game.
    down_in_frame: Vec<T>,
    /// What the latest tick was told is down.
    down_in_tick: Vec<T>,
    /// Where the edges that the running tick was given begin in `used`. `None` between ticks.
    lent_from: Option<usize>,
    /// The frame's input while a tick has its own, and otherwise spare storage.
    other: ButtonInput<T>,
    /// Spare storage for the edges that are too new for the running tick.
    held_back: Vec<Edge<T>>,
}

impl<T: Button> Default for WaitingButtons<T> {
    fn default() -> Self {
        Self {
            waiting: Vec::new(),
            used: Vec::new(),
            stale: Vec::new(),
            down_in_frame: Vec::new(),
            down_in_tick: Vec::new(),
            lent_from: None,
            other: ButtonInput::default(),
            held_back: Vec::new(),
        }
    }
}

impl<T: Button> Waiting for WaitingButtons<T> {
    type Input = ButtonInput<T>;

    fn begin_frame(&mut self, frame: &ButtonInput<T>) {
        self.stale.clear();
        self.drop_edges_of_reset_buttons(frame);
    }

    fn forget_seen(&mut self) {
        self.stale.clear();
        self.used.clear();
    }

    /// A tick gets the oldest press and the oldest release of each button, if they are old enough.
    fn lend(&mut self, input: &mut ButtonInput<T>, turn: Turn) -> bool {
        self.drop_edges_of_reset_buttons(input);
        self.lent_from = Some(self.used.len());
        self.show_held_buttons(input, turn.least_age);
        let tick = &mut self.other;
        if turn.kind == TickKind::New {
            self.waiting.retain(|(edge, age)| *age < turn.least_age || !show_edge(tick, edge));
            for edge in edges(input).filter(|edge| !self.stale.contains(edge)) {
                if turn.least_age == 0 && !self.used.contains(&edge) && show_edge(tick, &edge) {
                    self.used.push(edge);
                }
            }
        }
        self.down_in_tick.clear();
        self.down_in_tick.extend(tick.get_pressed().cloned());
        mem::swap(input, tick);
        edges(input).next().is_some()
    }

    /// What the tick consumed, pressed, released or reset carries over to the frame.
    fn take_back(&mut self, input: &mut ButtonInput<T>) {
        let Some(lent_from) = self.lent_from.take() else { return };
        mem::swap(input, &mut self.other);
        let tick = &self.other;
        for (button, state) in self.used.iter().skip(lent_from).cloned() {
            match state {
                Pressed if !tick.just_pressed(button.clone()) => input.clear_just_pressed(button),
                Released if !tick.just_released(button.clone()) => {
                    input.clear_just_released(button)
                }
                _ => false,
            };
        }
        for button in tick.get_pressed().filter(|&button| !self.down_in_tick.contains(button)) {
            input.press(button.clone());
            self.used.push((button.clone(), Pressed));
        }
        for button in self.down_in_tick.iter().filter(|&button| !tick.pressed(button.clone())) {
            if tick.just_released(button.clone()) {
                input.release(button.clone());
                self.used.push((button.clone(), Released));
            } else {
                input.reset(button.clone());
            }
        }
    }

    /// One release is kept for each button that the latest tick saw down.
    fn discard(&mut self, frame: Option<&ButtonInput<T>>) {
        if let Some(frame) = frame {
            self.keep_unused_edges(frame);
        }
        let count = self.waiting.len();
        for button in &self.down_in_tick {
            let release = (button.clone(), Released);
            let first = self.waiting.iter().find(|(edge, _)| *edge == release).cloned();
            self.waiting.extend(first);
        }
        self.waiting.drain(..count);
    }

    fn end_frame(&mut self, frame: &ButtonInput<T>, _: Duration) {
        self.keep_unused_edges(frame);
        self.waiting.iter_mut().for_each(|(_, age)| *age = age.saturating_add(1));
        self.forget_seen();
        self.stale.extend(edges(frame));
    }
}

impl<T: Button> WaitingButtons<T> {
    /// The edges that no tick has seen. Each button's come in order.
    pub(super) fn unseen(&self, frame: &ButtonInput<T>) -> impl Iterator<Item = (Edge<T>, Age)> {
        let new = edges(frame).filter(|edge| !self.is_dealt_with(edge));
        self.waiting.iter().cloned().chain(new.map(|edge| (edge, 0)))
    }

    fn is_dealt_with(&self, edge: &Edge<T>) -> bool {
        self.used.contains(edge) || self.stale.contains(edge)
    }

    /// Makes the tick's input show no edge, and what was down before the edges under `least_age`.
    fn show_held_buttons(&mut self, frame: &ButtonInput<T>, least_age: Age) {
        let mut held_back = mem::take(&mut self.held_back);
        held_back.extend(self.unseen(frame).filter(|(_, age)| *age < least_age).map(|it| it.0));
        let tick = &mut self.other;
        tick.reset_all();
        frame.get_pressed().for_each(|button| tick.press(button.clone()));
        for (button, state) in held_back.drain(..).rev() {
            match state {
                Pressed => tick.reset(button),
                Released => tick.press(button),
            }
        }
        tick.clear();
        self.held_back = held_back;
    }

    fn drop_edges_of_reset_buttons(&mut self, frame: &ButtonInput<T>) {
        for button in self.down_in_frame.drain(..) {
            if !frame.pressed(button.clone()) && !frame.just_released(button.clone()) {
                self.waiting.retain(|((waiting, _), _)| *waiting != button);
            }
        }
        self.down_in_frame.extend(frame.get_pressed().cloned());
    }

    fn keep_unused_edges(&mut self, frame: &ButtonInput<T>) {
        self.drop_edges_of_reset_buttons(frame);
        for edge in edges(frame) {
            if self.is_dealt_with(&edge) {
                continue;
            }
            if self.waiting.iter().filter(|(waiting, _)| *waiting == edge).count() == MOST_PRESSES
                && let Some(oldest) = self.waiting.iter().position(|(waiting, _)| *waiting == edge)
            {
                self.waiting.remove(oldest);
            }
            self.waiting.push((edge.clone(), 0));
            self.used.push(edge);
        }
    }
}

/// Each button's edges in order. If a button has both, the one that left it as it is came last.
fn edges<T: Button>(input: &ButtonInput<T>) -> impl Iterator<Item = Edge<T>> {
    let releases = move |is_down: bool| {
        let buttons = input.get_just_released().cloned();
        buttons.filter(move |it| input.pressed(it.clone()) == is_down).map(|it| (it, Released))
    };
    let presses = input.get_just_pressed().map(|button| (button.clone(), Pressed));
    releases(true).chain(presses).chain(releases(false))
}

/// Gives `false` if `tick` shows such an edge already. It can't show two.
fn show_edge<T: Button>(tick: &mut ButtonInput<T>, (button, state): &Edge<T>) -> bool {
    let button = || button.clone();
    match (state, tick.just_pressed(button()), tick.just_released(button())) {
        (Pressed, true, _) | (Released, _, true) => return false,
        (Pressed, false, true) => tick.press(button()),
        (Released, true, false) => tick.release(button()),
        // The first edge: the button was the other way before it, whatever it is by now.
        (Pressed, false, false) => {
            tick.reset(button());
            tick.press(button());
        }
        (Released, false, false) => {
            tick.press(button());
            tick.clear_just_pressed(button());
            tick.release(button());
        }
    }
    true
}
