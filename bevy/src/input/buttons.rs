//! Keeps the presses and releases (the *edges*) of one `ButtonInput` until a tick takes them.
//!
//! Bevy's resource decides which edges a frame has, because a game may write and consume edges
//! there. Bevy's messages are used only to count the edges and to put them in order.

use std::mem;

use bevy_input::ButtonInput;
use bevy_input::ButtonState::{self, Pressed, Released};

use super::chords::{Button, Chord, Edge, Moment};
use super::waiting::{Phase, Reason, Waiting};

/// How many presses of one button may wait. Without a limit, a player who mashed a button through a
/// long freeze would see the game act on those presses long afterwards.
const MOST_PRESSES: usize = 8;

pub(super) struct WaitingButtons<T: Button> {
    /// The edges that no tick has seen, oldest first.
    pub(super) waiting: Vec<Edge<T>>,
    /// The edges in Bevy's resource that have been recorded already during this frame.
    noted: Vec<(T, ButtonState)>,
    /// The last frame's edges, which Bevy's resource shows until `PreUpdate` clears them.
    stale: Vec<(T, ButtonState)>,
    /// The buttons that were down in Bevy's resource when the plug-in last read it.
    pub(super) down_in_frame: Vec<T>,
    /// The buttons that the latest tick saw as down.
    pub(super) down_in_tick: Vec<T>,
    /// The edges that the latest tick was given.
    pub(super) shown: Vec<Edge<T>>,
    /// Holds the frame's input during a tick. At other times it is only reused storage.
    other: ButtonInput<T>,
    pub(super) is_lent: bool,
}

impl<T: Button> Default for WaitingButtons<T> {
    fn default() -> Self {
        let (waiting, noted, stale, down_in_frame, down_in_tick, shown, other, is_lent) =
            Default::default();
        Self { waiting, noted, stale, down_in_frame, down_in_tick, shown, other, is_lent }
    }
}

impl<T: Button> Waiting for WaitingButtons<T> {
    type Input = ButtonInput<T>;

    fn run(&mut self, phase: Phase, input: &mut ButtonInput<T>, now: Moment) -> bool {
        if let Phase::BeginFrame = phase {
            self.stale.clear();
        }
        if let Phase::BeginFrame | Phase::Look | Phase::Discard(_) | Phase::EndFrame(_) = phase {
            self.note(input, now);
        }
        match phase {
            Phase::Lend(chord, _) => return self.lend(input, Some(chord)),
            Phase::LendToReplay => return self.lend(input, None),
            Phase::TakeBack if mem::take(&mut self.is_lent) => self.take_back(input),
            Phase::ForgetSeen(..) => self.forget_seen(),
            Phase::Discard(reason) => self.discard(reason),
            Phase::EndFrame(_) => {
                self.forget_seen();
                self.stale.extend(edges(input));
            }
            _ => {}
        }
        false
    }
}

impl<T: Button> WaitingButtons<T> {
    /// Records the edge from one of this frame's messages, unless it is a key repeat or the game
    /// has consumed it.
    pub(super) fn hear(&mut self, edge: Edge<T>, frame: &ButtonInput<T>) {
        let is_down = edge.state.is_pressed();
        if shows(frame, &edge)
            && self.down_in_frame.contains(&edge.button) != is_down
            && !self.noted.contains(&(edge.button.clone(), edge.state))
        {
            set_down(&mut self.down_in_frame, &edge.button, is_down);
            self.push(edge);
        }
    }

    /// Drops the edges that the game has consumed, and records the edges that came with no message.
    fn note(&mut self, frame: &ButtonInput<T>, now: Moment) {
        // A button that goes up with no release has been reset.
        for button in self.down_in_frame.drain(..) {
            if !frame.pressed(button.clone()) && !frame.just_released(button.clone()) {
                self.waiting.retain(|edge| edge.button != button);
            }
        }
        self.down_in_frame.extend(frame.get_pressed().cloned());
        self.waiting.retain(|edge| !edge.is_in_frame || shows(frame, edge));
        for it in edges(frame) {
            if !self.noted.contains(&it) && !self.stale.contains(&it) {
                let edge = Edge::new(it.0.clone(), it.1, now, it.0.as_modifier());
                if !self.waiting.iter().any(|heard| heard.is_in_frame && heard.is_like(&edge)) {
                    self.push(edge);
                }
                self.noted.push(it);
            }
        }
    }

    fn push(&mut self, edge: Edge<T>) {
        let mut alike = self.waiting.iter().enumerate().filter(|(_, it)| it.is_like(&edge));
        if let Some((oldest, _)) = alike.nth_back(MOST_PRESSES - 1) {
            self.waiting.remove(oldest);
        }
        self.waiting.push(edge);
    }

    fn forget_seen(&mut self) {
        self.stale.clear();
        self.noted.clear();
        self.waiting.iter_mut().for_each(|edge| edge.is_in_frame = false);
    }

    /// Swaps the tick's input into Bevy's resource. A replayed tick has no `chord`, and sees only
    /// which buttons are held.
    fn lend(&mut self, input: &mut ButtonInput<T>, chord: Option<Chord>) -> bool {
        self.down_in_tick.clear();
        self.down_in_tick.extend(input.get_pressed().cloned());
        self.shown.clear();
        if let Some(chord) = chord {
            self.take_edges(chord);
        }
        let shown = self.shown.iter().map(|edge| (edge.button.clone(), edge.state));
        write(&mut self.other, shown, self.down_in_tick.iter().cloned());
        mem::swap(input, &mut self.other);
        self.is_lent = true;
        !self.shown.is_empty()
    }

    /// Gives the tick the oldest press and the oldest release of each button, if `chord` allows
    /// them.
    fn take_edges(&mut self, chord: Chord) {
        let mut index = 0;
        while let Some(edge) = self.waiting.get(index) {
            let is_next = !self.waiting[..index].iter().any(|it| it.button == edge.button);
            if is_next && chord.allows(edge) && !self.shown.iter().any(|it| it.is_like(edge)) {
                self.shown.push(self.waiting.remove(index));
            } else {
                index += 1;
            }
        }
        // If an edge has to wait, its button keeps its earlier state, but only for this one tick.
        for edge in self.waiting.iter_mut().rev().filter(|edge| !edge.is_late) {
            set_down(&mut self.down_in_tick, &edge.button, !edge.state.is_pressed());
            edge.is_late = true;
        }
        for edge in self.waiting.iter().filter(|it| it.modifier & chord.held.unwrap_or(0) != 0) {
            set_down(&mut self.down_in_tick, &edge.button, true);
        }
    }

    /// Swaps the frame's input back in, and applies to it whatever the tick consumed, pressed,
    /// released or reset.
    fn take_back(&mut self, input: &mut ButtonInput<T>) {
        mem::swap(input, &mut self.other);
        let tick = &self.other;
        for used in self.shown.iter().filter(|edge| edge.is_in_frame && !shows(tick, edge)) {
            match used.state {
                Pressed => input.clear_just_pressed(used.button.clone()),
                Released => input.clear_just_released(used.button.clone()),
            };
            // If the frame had two taps, consuming the first must not consume the second.
            self.waiting.iter_mut().for_each(|edge| edge.is_in_frame &= !edge.is_like(used));
        }
        for button in tick.get_pressed().filter(|&button| !self.down_in_tick.contains(button)) {
            input.press(button.clone());
            self.noted.push((button.clone(), Pressed));
        }
        for button in self.down_in_tick.iter().filter(|&button| !tick.pressed(button.clone())) {
            if tick.just_released(button.clone()) {
                input.release(button.clone());
                self.noted.push((button.clone(), Released));
            } else {
                input.reset(button.clone());
            }
        }
    }

    /// Drops the waiting edges, but keeps one release for each button that the latest tick saw
    /// down.
    fn discard(&mut self, reason: Reason) {
        let mut index = 0;
        while let Some(edge) = self.waiting.get(index) {
            let is_awaited = edge.state == Released
                && self.down_in_tick.contains(&edge.button)
                && !self.waiting[..index].iter().any(|it| it.is_like(edge));
            if is_awaited || (edge.is_in_frame && reason == Reason::NewState) {
                index += 1;
            } else {
                self.waiting.remove(index);
            }
        }
    }
}

fn set_down<T: Button>(down: &mut Vec<T>, button: &T, is_down: bool) {
    down.retain(|it| it != button);
    down.extend(is_down.then(|| button.clone()));
}

fn shows<T: Button>(input: &ButtonInput<T>, edge: &Edge<T>) -> bool {
    match edge.state {
        Pressed => input.just_pressed(edge.button.clone()),
        Released => input.just_released(edge.button.clone()),
    }
}

/// Returns each button's edges in order. If a button has both a press and a release, the edge that
/// matches its present state came last.
fn edges<T: Button>(input: &ButtonInput<T>) -> impl Iterator<Item = (T, ButtonState)> {
    let releases = move |is_down: bool| {
        let buttons = input.get_just_released().cloned();
        buttons.filter(move |it| input.pressed(it.clone()) == is_down).map(|it| (it, Released))
    };
    let presses = input.get_just_pressed().map(|button| (button.clone(), Pressed));
    releases(true).chain(presses).chain(releases(false))
}

/// Makes `input` show exactly `edges` and `down`. A `ButtonInput` has no setters, so this function
/// presses and releases buttons, and then clears the unwanted edges.
pub(super) fn write<T: Button>(
    input: &mut ButtonInput<T>,
    edges: impl Iterator<Item = (T, ButtonState)>,
    down: impl Iterator<Item = T>,
) {
    input.reset_all();
    for (button, edge) in edges.map(|it| (it.0, Some(it.1))).chain(down.map(|it| (it, None))) {
        let keeps_press = edge == Some(Pressed) || input.just_pressed(button.clone());
        let keeps_release = edge == Some(Released) || input.just_released(button.clone());
        input.press(button.clone());
        if edge.is_some() {
            input.release(button.clone());
        }
        if !keeps_press {
            input.clear_just_pressed(button.clone());
        }
        if !keeps_release {
            input.clear_just_released(button);
        }
    }
}
