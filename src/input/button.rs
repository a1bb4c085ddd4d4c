//! A button's presses, kept until a tick takes them.

/// Remembers what a button did until a tick takes it.
///
/// A frame may run no ticks or several. With a latch, a press is neither lost in a frame with no
/// tick nor repeated in a frame with two. Call [`set`](Self::set) when input arrives, and
/// [`take`](Self::take) once in each tick, or in each [part](crate::EventQueue::next_part) of a
/// tick. A press during a pause is kept too, so call `take` as you resume if you want to discard
/// it.
///
/// ```
/// use steadystep::ButtonLatch;
///
/// let mut jump = ButtonLatch::new();
/// jump.set(true); // a tap, between two ticks
/// jump.set(false);
///
/// let first_tick = jump.take();
/// assert!(first_tick.pressed() && first_tick.released() && !first_tick.held());
/// assert!(!jump.take().pressed());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ButtonLatch {
    state: ButtonState,
}

impl ButtonLatch {
    /// Creates a latch for a button that is up.
    #[must_use]
    pub const fn new() -> Self {
        Self { state: ButtonState { presses: 0, released: false, held: false } }
    }

    /// Tells the latch whether the button is down. Call it for each event, or once a frame.
    /// Repeating the same value, as key repeat does, changes nothing.
    pub fn set(&mut self, down: bool) {
        let state = &mut self.state;
        match (state.held, down) {
            (false, true) => state.presses = state.presses.saturating_add(1),
            (true, false) => state.released = true,
            _ => {}
        }
        state.held = down;
    }

    /// Returns what the button has done since the last call. Call it once a tick.
    pub fn take(&mut self) -> ButtonState {
        let unchanged = ButtonState { held: self.state.held, ..ButtonState::default() };
        core::mem::replace(&mut self.state, unchanged)
    }
}

/// What a button did since the previous tick. [`ButtonLatch::take`] returns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ButtonState {
    presses: u32,
    released: bool,
    held: bool,
}

impl ButtonState {
    /// Whether the button went down since the previous tick.
    #[must_use]
    pub const fn pressed(self) -> bool {
        self.presses > 0
    }

    /// How many times the button went down since the previous tick. With slow ticks, that can be
    /// more than once.
    #[must_use]
    pub const fn presses(self) -> u32 {
        self.presses
    }

    /// Whether the button came up since the previous tick.
    #[must_use]
    pub const fn released(self) -> bool {
        self.released
    }

    /// Whether the button is down now.
    #[must_use]
    pub const fn held(self) -> bool {
        self.held
    }
}
