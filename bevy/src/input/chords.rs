//! Decides which waiting presses and releases a tick gets, so that combinations such as Ctrl+S
//! arrive as the player made them.
//!
//! A `ButtonInput` doesn't record order. If one tick got Ctrl down, S down and Ctrl up, it would
//! see S pressed without Ctrl. So a tick gets only the oldest edges that it can show correctly. The
//! other edges wait, but they delay `pressed` by only one tick, because the game must know which
//! buttons are held now.

use std::hash::Hash;

use bevy_input::ButtonState::{self, Pressed, Released};
use bevy_input::keyboard::KeyCode::{self, *};

/// A set of modifier keys, with a bit for each.
pub(super) type Modifiers = u8;

pub(super) trait Button: Clone + Eq + Hash + Send + Sync + 'static {
    fn as_modifier(&self) -> Modifiers {
        0
    }
}

impl Button for KeyCode {
    fn as_modifier(&self) -> Modifiers {
        let left = [AltLeft, ControlLeft, ShiftLeft, SuperLeft];
        let right = [AltRight, ControlRight, ShiftRight, SuperRight];
        left.iter().chain(&right).position(|it| it == self).map_or(0, |index| 1 << index)
    }
}

/// An edge's place in the order of all devices' edges, and the modifiers that were held at that
/// moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Moment {
    pub(super) order: u64,
    pub(super) held: Modifiers,
}

/// A press or a release.
pub(super) struct Edge<T> {
    pub(super) button: T,
    pub(super) state: ButtonState,
    pub(super) at: Moment,
    /// The bit for `button` if it is a modifier key, and otherwise 0.
    pub(super) modifier: Modifiers,
    /// Whether a tick has run since the edge came.
    pub(super) is_late: bool,
    /// Whether the edge came in this frame, so that the game can still consume it.
    pub(super) is_in_frame: bool,
}

impl<T: PartialEq> Edge<T> {
    pub(super) fn new(button: T, state: ButtonState, at: Moment, modifier: Modifiers) -> Self {
        Self { button, state, at, modifier, is_late: false, is_in_frame: true }
    }

    pub(super) fn with_button<U>(&self, button: U) -> Edge<U> {
        let Self { state, at, modifier, is_late, is_in_frame, .. } = *self;
        Edge { button, state, at, modifier, is_late, is_in_frame }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.button == other.button && self.state == other.state
    }

    fn is_plain_press(&self) -> bool {
        self.state == Pressed && self.modifier == 0
    }
}

/// Which of one player's waiting edges the next tick can show. The default allows all of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Chord {
    /// The order of the first edge that must wait for a later tick.
    cut: Option<u64>,
    /// The modifiers that were held at the oldest press. Presses with other modifiers wait.
    pub(super) held: Option<Modifiers>,
    /// The order of the oldest press that had modifiers. Their releases wait until it has been shown.
    modified: Option<u64>,
}

impl Chord {
    /// Decides which of the waiting `edges` the next tick can show. They must be sorted, oldest
    /// first.
    pub(super) fn of<T: PartialEq>(edges: &[Edge<T>]) -> Self {
        // An edge that is queued behind a late edge of the same kind won't be shown in this tick,
        // so it can't clash with any other.
        let (late, new) = edges.split_at(edges.partition_point(|it| it.is_late));
        let new = new.iter().filter(|edge| !late.iter().any(|it| it.is_like(edge)));
        let clash = new.clone().find(|edge| {
            let mut older = new.clone().take_while(|it| it.at.order < edge.at.order);
            // S and then Ctrl is not Ctrl+S.
            let would_add_modifier = (edge.state == Pressed && edge.modifier != 0)
                && late.iter().chain(older.clone()).any(Edge::is_plain_press);
            let press = older.clone().filter(|it| it.state == Pressed).last();
            let was_down_at_press =
                edge.state == Released && press.is_some_and(|it| it.button != edge.button);
            would_add_modifier || was_down_at_press || older.any(|it| it.is_like(edge))
        });
        let cut = clash.map(|edge| edge.at.order);
        let mut presses = edges.iter().filter(|it| it.is_plain_press()).map(|it| it.at);
        let oldest = presses.clone().next().filter(|at| cut.is_none_or(|cut| at.order < cut));
        let modified = presses.find(|at| at.held != 0).map(|at| at.order);
        Self { cut, held: oldest.map(|at| at.held), modified }
    }

    pub(super) fn allows<T: PartialEq>(self, edge: &Edge<T>) -> bool {
        let Moment { order, held } = edge.at;
        self.cut.is_none_or(|cut| order < cut)
            && match (edge.state, edge.modifier != 0) {
                (Pressed, false) => self.held.is_none_or(|it| it == held),
                (Released, true) => self.modified.is_none_or(|press| order <= press),
                _ => true,
            }
    }
}
