//! Ticks, and Bevy's clocks.

mod bevys_controls;
mod delayed_commands;
mod game_time;
mod steady_ticks;
