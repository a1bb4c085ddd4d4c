//! A button's presses, kept until a tick takes them.

/// Keeps what a button did until a tick takes it, so that a press is neither lost in a frame
/// with no tick nor doubled in a frame with two. A press during a pause is kept too: to discard
/// it, [`take`](Self::take) as you resume.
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
    /// A button that is up.
    #[must_use]
    pub const fn new() -> Self {
        Self { state: ButtonState { presses: 0, released: false, held: false } }
    }

    /// Reports whether the button is down, from an event or once a frame. Repeating the same
    /// value, as key repeat does, changes nothing.
    pub fn set(&mut self, down: bool) {
        let state = &mut self.state;
        match (state.held, down) {
            (false, true) => state.presses = state.presses.saturating_add(1),
            (true, false) => state.released = true,
            _ => {}
        }
        state.held = down;
    }

    /// What the button has done since the last call. Call it once a tick.
    pub fn take(&mut self) -> ButtonState {
        let still = ButtonState { held: self.state.held, ..ButtonState::default() };
        core::mem::replace(&mut self.state, still)
    }
}

/// What a button did for one tick, from [`ButtonLatch::take`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ButtonState {
    presses: u32,
    released: bool,
    held: bool,
}

impl ButtonState {
    /// Whether it went down since the tick before.
    #[must_use]
    pub const fn pressed(self) -> bool {
        self.presses > 0
    }

    /// How often it went down since the tick before: more than once, if ticks are slow.
    #[must_use]
    pub const fn presses(self) -> u32 {
        self.presses
    }

    /// Whether it came up since the tick before.
    #[must_use]
    pub const fn released(self) -> bool {
        self.released
    }

    /// Whether it is down now.
    #[must_use]
    pub const fn held(self) -> bool {
        self.held
    }
}
