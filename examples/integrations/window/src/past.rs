//! What each ball remembers, and the three ways of drawing it between ticks.

use std::collections::VecDeque;
use std::time::Duration;

use steadystep::{History, Interpolated};

use scenes::table::{Ball, Vector};

/// More than one ball has in a tick, even in a hard break at 10 Hz.
const TURNS_KEPT: usize = 64;
const TRAIL_LENGTH: usize = 200;

#[derive(Clone, Copy)]
pub enum Drawing {
    /// Straight from one tick's end to the next, which cuts a bounce off.
    TwoStates,
    /// Through every hit.
    History,
    /// From a copy of the table, played on to the present.
    PartialTick,
}

impl Drawing {
    pub fn next(self) -> Self {
        match self {
            Self::TwoStates => Self::History,
            Self::History => Self::PartialTick,
            Self::PartialTick => Self::TwoStates,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TwoStates => "two states",
            Self::History => "History",
            Self::PartialTick => "partial_tick",
        }
    }
}

/// One ball's past. A game would keep only what its way of drawing needs.
pub struct Past {
    pub ticks: Interpolated<Ball>,
    pub turns: History<Ball, TURNS_KEPT>,
    /// Where recent frames drew it, newest first.
    pub trail: VecDeque<Vector>,
}

impl Past {
    /// For a ball that was put in its place at `now`.
    pub fn new(ball: Ball, now: Duration) -> Self {
        let mut turns = History::new();
        turns.insert(now, ball);
        Self { ticks: Interpolated::new(ball), turns, trail: VecDeque::new() }
    }

    pub fn extend_trail(&mut self, drawn: Vector) {
        if self.trail.front() != Some(&drawn) {
            self.trail.truncate(TRAIL_LENGTH - 1);
            self.trail.push_front(drawn);
        }
    }
}
