//! The mouse's movement and scrolling, summed until ticks take them.

use std::mem;
use std::time::Duration;

use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy_math::{DVec2, Vec2};
use steadystep::MouseSum;

use super::waiting::{Turn, Waiting};
use crate::time::TickKind;

pub(super) trait Movement: Copy + Default {
    /// Whether each tick gets its share of a frame's movement. If not, the next tick gets it all.
    const IS_SHARED: bool;

    fn delta(&mut self) -> &mut Vec2;
}

impl Movement for AccumulatedMouseMotion {
    const IS_SHARED: bool = true;

    fn delta(&mut self) -> &mut Vec2 {
        &mut self.delta
    }
}

impl Movement for AccumulatedMouseScroll {
    const IS_SHARED: bool = false;

    fn delta(&mut self) -> &mut Vec2 {
        &mut self.delta
    }
}

#[derive(Default)]
pub(super) struct WaitingMovement<T> {
    sum: MouseSum,
    /// As in Bevy's own sum, the newest scrolling gives the unit.
    newest: T,
    /// Whether this frame's movement has been added to the sum.
    is_counted: bool,
    /// A movement that Bevy's resource shows but that is not new: the last frame's, until
    /// `PreUpdate` replaces it, or what a tick wrote.
    stale: Vec2,
    /// While a tick runs: the frame's own input, and the movement that the tick was given.
    lent: Option<(T, Vec2)>,
}

impl<T: Movement> Waiting for WaitingMovement<T> {
    type Input = T;

    fn begin_frame(&mut self, _: &T) {
        self.stale = Vec2::ZERO;
    }

    fn forget_seen(&mut self) {
        (self.is_counted, self.stale) = (false, Vec2::ZERO);
    }

    fn lend(&mut self, input: &mut T, turn: Turn) -> bool {
        self.count(*input);
        let share = match turn.on_time {
            Some((tick, now)) if T::IS_SHARED => {
                self.sum.spread_until(now);
                self.sum.take_for(tick)
            }
            _ if turn.kind == TickKind::New => self.sum.take(),
            _ => [0.0; 2],
        };
        let share = DVec2::from(share).as_vec2();
        let mut tick = if share == Vec2::ZERO { T::default() } else { self.newest };
        *tick.delta() = share;
        self.lent = Some((mem::replace(input, tick), share));
        share != Vec2::ZERO
    }

    /// An axis that the tick zeroed is zero for the frame too, and any other edit is added to it.
    /// Later ticks keep their shares, as a game that zeroes what it has read means to lose nothing.
    fn take_back(&mut self, input: &mut T) {
        let Some((frame, share)) = self.lent.take() else { return };
        let left = *mem::replace(input, frame).delta();
        if left != share {
            let edited = *input.delta() + (left - share);
            self.stale = Vec2::select(left.cmpeq(Vec2::ZERO), Vec2::ZERO, edited);
            *input.delta() = self.stale;
        }
    }

    fn discard(&mut self, frame: Option<&T>) {
        if let Some(&frame) = frame {
            self.count(frame);
        }
        self.sum.take();
    }

    fn end_frame(&mut self, frame: &T, now: Duration) {
        let mut frame = *frame;
        self.count(frame);
        if T::IS_SHARED {
            self.sum.spread_until(now);
        }
        (self.is_counted, self.stale) = (false, *frame.delta());
    }
}

impl<T: Movement> WaitingMovement<T> {
    fn count(&mut self, mut frame: T) {
        let delta = *frame.delta();
        let is_new = ![Vec2::ZERO, self.stale].contains(&delta);
        if is_new && !mem::replace(&mut self.is_counted, true) {
            // Only NaN and infinity are refused, which would spoil the movement of other frames.
            let _ = self.sum.add(delta.x.into(), delta.y.into());
            self.newest = frame;
        }
    }
}
