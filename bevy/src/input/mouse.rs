//! The mouse's movement and scrolling, summed until a tick takes them.

use std::mem;

use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy_math::Vec2;

use super::Waiting;
use crate::time::TickKind;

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

#[derive(Default)]
pub(super) struct WaitingMovement<T> {
    sum: Option<T>,
    /// Whether this frame's movement has been added to the sum.
    is_counted: bool,
    /// The last frame's movement, which Bevy's resource shows until `PreUpdate` replaces it.
    stale: Vec2,
    /// The frame's own movement, while a tick has the sum.
    frame: Option<T>,
}

impl<T: Movement> Waiting for WaitingMovement<T> {
    type Input = T;

    fn begin_frame(&mut self, _: &T) {
        self.stale = Vec2::ZERO;
    }

    fn lend(&mut self, input: &mut T, kind: TickKind) -> bool {
        self.count(*input);
        let sum = self.sum.take_if(|_| kind == TickKind::New);
        self.frame = Some(mem::replace(input, sum.unwrap_or_default()));
        sum.is_some()
    }

    fn take_back(&mut self, input: &mut T) {
        *input = self.frame.take().unwrap_or(*input);
    }

    fn discard(&mut self, frame: &T) {
        self.count(*frame);
        self.sum = None;
    }

    fn end_frame(&mut self, frame: &T) {
        let mut frame = *frame;
        self.count(frame);
        (self.is_counted, self.stale) = (false, *frame.delta());
    }
}

impl<T: Movement> WaitingMovement<T> {
    fn count(&mut self, mut frame: T) {
        let is_new = ![Vec2::ZERO, self.stale].contains(frame.delta());
        if is_new && !mem::replace(&mut self.is_counted, true) {
            // As in Bevy's own sum, the newest scrolling gives the unit.
            *frame.delta() += self.sum.map_or(Vec2::ZERO, |mut sum| *sum.delta());
            self.sum = Some(frame);
        }
    }
}
