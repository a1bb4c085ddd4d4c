//! Giving each input to exactly one tick.

mod latches;
