//! Values that are refused, and the ends of every range.

mod errors;
mod extremes;
mod extremes_of_alarms;
mod extremes_of_contacts;
mod extremes_of_game_time;
mod extremes_of_hits;
