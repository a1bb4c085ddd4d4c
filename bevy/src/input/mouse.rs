//! Adds up the mouse's movement and scrolling until ticks take them.
//!
//! The main crate's `MouseSum` isn't used here. It drops movement that is made during a freeze, and
//! Bevy games expect to get all movement.

use std::mem;
use std::time::Duration;

use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy_math::Vec2;

use super::chords::Moment;
use super::waiting::{Phase, Reason, Waiting};

pub(super) trait Movement: Copy + Default {
    fn delta(&mut self) -> &mut Vec2;
}

impl Movement for AccumulatedMouseMotion {
    fn delta(&mut self) -> &mut Vec2 {
        &mut self.delta
    }
}

impl Movement for AccumulatedMouseScroll {
    fn delta(&mut self) -> &mut Vec2 {
        &mut self.delta
    }
}

/// If `IS_SHARED`, each tick gets its share of a frame's movement. If not, the next tick gets it all.
#[derive(Default)]
pub(super) struct WaitingMovement<T, const IS_SHARED: bool> {
    /// What is left of earlier frames' movement. All of it is for the next tick.
    earlier: Vec2,
    /// What is left of this frame's movement, and the game time that it is spread from.
    latest: (Vec2, Duration),
    /// The newest input, which supplies the unit of scrolling, as it does in Bevy's own sum.
    newest: T,
    /// Whether this frame's movement has been counted.
    is_counted: bool,
    /// A movement that Bevy's resource shows but that is not new. It is either the last frame's
    /// movement, which stays until `PreUpdate` replaces it, or a value that a tick wrote.
    stale: Vec2,
    /// While a tick runs: the frame's own input, and the movement that the tick was given.
    lent: Option<(T, Vec2)>,
}

impl<T: Movement, const IS_SHARED: bool> Waiting for WaitingMovement<T, IS_SHARED> {
    type Input = T;

    fn run(&mut self, phase: Phase, input: &mut T, _: Moment) -> bool {
        match phase {
            Phase::BeginFrame => self.stale = Vec2::ZERO,
            Phase::ForgetSeen(..) => (self.is_counted, self.stale) = (false, Vec2::ZERO),
            Phase::Lend(_, on_time) => {
                self.count(*input);
                let (left, from) = self.latest;
                let (share, until) = match on_time.map(|(tick, now)| (tick.end(), now)) {
                    Some((end, now)) if IS_SHARED && (from..now).contains(&end) => {
                        (left * (end - from).div_duration_f32(now - from), end)
                    }
                    _ => (left, from),
                };
                self.latest = (left - share, until);
                let earlier = mem::take(&mut self.earlier);
                return self.lend(input, earlier + share);
            }
            Phase::LendToReplay => return self.lend(input, Vec2::ZERO),
            Phase::TakeBack => self.take_back(input),
            Phase::Discard(Reason::Asked) => {
                self.count(*input);
                (self.earlier, self.latest.0) = Default::default();
            }
            Phase::Discard(Reason::Standing) => self.is_counted = true,
            Phase::Discard(Reason::NewState | Reason::Stopping) | Phase::Look => {}
            Phase::EndFrame(now) => {
                self.count(*input);
                self.earlier += mem::replace(&mut self.latest, (Vec2::ZERO, now)).0;
                (self.is_counted, self.stale) = (false, *input.delta());
            }
        }
        false
    }
}

impl<T: Movement, const IS_SHARED: bool> WaitingMovement<T, IS_SHARED> {
    fn lend(&mut self, input: &mut T, share: Vec2) -> bool {
        let mut tick = if share == Vec2::ZERO { T::default() } else { self.newest };
        *tick.delta() = share;
        self.lent = Some((mem::replace(input, tick), share));
        share != Vec2::ZERO
    }

    /// Swaps the frame's input back in. If the tick set an axis to zero, that axis becomes zero for
    /// the frame too, and any other edit is added to the frame's value. Later ticks keep their
    /// shares, because a game that clears the movement after reading it doesn't mean to lose any.
    fn take_back(&mut self, input: &mut T) {
        let Some((frame, share)) = self.lent.take() else { return };
        let left = *mem::replace(input, frame).delta();
        if left != share {
            let edited = *input.delta() + (left - share);
            self.stale = Vec2::select(left.cmpeq(Vec2::ZERO), Vec2::ZERO, edited);
            *input.delta() = self.stale;
        }
    }

    fn count(&mut self, mut frame: T) {
        let delta = *frame.delta();
        // NaN or infinity would spoil the movement of other frames.
        let is_new = delta.is_finite() && ![Vec2::ZERO, self.stale].contains(&delta);
        if is_new && !mem::replace(&mut self.is_counted, true) {
            (self.latest.0, self.newest) = (self.latest.0 + delta, frame);
        }
    }
}
