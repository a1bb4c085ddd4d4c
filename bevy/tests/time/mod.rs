//! Ticks, and Bevy's clocks.

mod bevys_controls;
mod game_time;
mod steady_ticks;
