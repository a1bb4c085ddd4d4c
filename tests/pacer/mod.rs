//! Capping the frame rate.

mod min_gap;
mod pacing;
mod uneven_sleep;
