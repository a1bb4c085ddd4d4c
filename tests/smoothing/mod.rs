//! Taking the timer's noise out of deltas.

mod displays;
mod uneven_frames;
