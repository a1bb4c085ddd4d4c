//! `Hits`. `--nocapture` prints the figures.

mod brute_force;
mod callback;
mod errors;
mod gas;
mod independence;
mod jams;
mod moments;
mod resting;
mod zones;
