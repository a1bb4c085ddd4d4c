//! The mouse's movement and scrolling, summed until a tick takes them.

use std::mem;

use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy_math::Vec2;

use super::Waiting;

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
    /// The frame's own, while a tick has the sum.
    frame: Option<T>,
}

impl<T: Movement> Waiting for WaitingMovement<T> {
    type Input = T;

    fn collect(&mut self, frame: &T, is_paused: bool) -> bool {
        let mut newest = *frame;
        let moved = *newest.delta() != Vec2::ZERO;
        if moved && !is_paused {
            // As in Bevy's own sum, the newest scrolling gives the unit.
            *newest.delta() += self.sum.map_or(Vec2::ZERO, |mut sum| *sum.delta());
            self.sum = Some(newest);
        }
        self.sum.is_some()
    }

    fn lend(&mut self, input: &mut T) -> bool {
        let moved = self.sum.is_some();
        self.frame = Some(mem::replace(input, self.sum.take().unwrap_or_default()));
        moved
    }

    fn take_back(&mut self, input: &mut T) {
        *input = self.frame.take().unwrap_or(*input);
    }
}
