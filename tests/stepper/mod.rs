//! Frames, ticks and the controls on game time.

mod beginning_frames;
mod catch_up;
mod century;
mod clocks;
mod exact_time;
mod never_catching_up;
mod never_going_back;
mod pause_and_scale;
mod places;
mod properties;
mod rate_from_hz;
mod saving;
mod seeking;
mod single_ticks;
mod sleeping;
mod statistics;
mod stops;
mod waiting_and_chasing;
