//! Frames, ticks and the controls on game time.

mod catch_up;
mod century;
mod clocks;
mod exact_time;
mod never_going_back;
mod pause_and_scale;
mod places;
mod properties;
mod saving;
mod seeking;
mod statistics;
mod stops;
mod waiting_and_chasing;
