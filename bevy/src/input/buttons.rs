//! One `ButtonInput`'s presses and releases, kept until a tick takes them.

use std::hash::Hash;
use std::mem;

use bevy_input::ButtonInput;
use bevy_input::ButtonState::{self, Pressed, Released};

use super::Waiting;
use crate::time::TickKind;

/// How many of a button's presses may wait, so that mashing it through a long stop doesn't leave
/// the game far behind the player.
const MOST_PRESSES: usize = 8;

pub(super) trait Button: Clone + Eq + Hash + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Send + Sync + 'static> Button for T {}

/// A press or a release.
type Edge<T> = (T, ButtonState);

pub(super) struct WaitingButtons<T: Button> {
    /// Edges from earlier frames, oldest first.
    waiting: Vec<Edge<T>>,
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
        }
    }
}

impl<T: Button> Waiting for WaitingButtons<T> {
    type Input = ButtonInput<T>;

    fn begin_frame(&mut self, frame: &ButtonInput<T>) {
        self.stale.clear();
        self.drop_edges_of_reset_buttons(frame);
    }

    /// A tick gets the oldest press and the oldest release of each button.
    fn lend(&mut self, input: &mut ButtonInput<T>, kind: TickKind) -> bool {
        self.drop_edges_of_reset_buttons(input);
        self.lent_from = Some(self.used.len());
        let tick = &mut self.other;
        tick.reset_all();
        input.get_pressed().for_each(|button| tick.press(button.clone()));
        tick.clear();
        if kind == TickKind::New {
            self.waiting.retain(|edge| !show_edge(tick, edge));
            for edge in edges(input).filter(|edge| !self.stale.contains(edge)) {
                if !self.used.contains(&edge) && show_edge(tick, &edge) {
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
    fn discard(&mut self, frame: &ButtonInput<T>) {
        self.keep_unused_edges(frame);
        let count = self.waiting.len();
        for button in &self.down_in_tick {
            let release = (button.clone(), Released);
            let first = self.waiting.iter().find(|&edge| *edge == release).cloned();
            self.waiting.extend(first);
        }
        self.waiting.drain(..count);
    }

    fn end_frame(&mut self, frame: &ButtonInput<T>) {
        self.keep_unused_edges(frame);
        self.used.clear();
        self.stale.clear();
        self.stale.extend(edges(frame));
    }
}

impl<T: Button> WaitingButtons<T> {
    fn drop_edges_of_reset_buttons(&mut self, frame: &ButtonInput<T>) {
        for button in self.down_in_frame.drain(..) {
            if !frame.pressed(button.clone()) && !frame.just_released(button.clone()) {
                self.waiting.retain(|(waiting, _)| *waiting != button);
            }
        }
        self.down_in_frame.extend(frame.get_pressed().cloned());
    }

    fn keep_unused_edges(&mut self, frame: &ButtonInput<T>) {
        self.drop_edges_of_reset_buttons(frame);
        for edge in edges(frame) {
            if self.used.contains(&edge) || self.stale.contains(&edge) {
                continue;
            }
            if self.waiting.iter().filter(|&waiting| *waiting == edge).count() == MOST_PRESSES
                && let Some(oldest) = self.waiting.iter().position(|waiting| *waiting == edge)
            {
                self.waiting.remove(oldest);
            }
            self.waiting.push(edge.clone());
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
