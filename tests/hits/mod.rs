//! `Hits`. `--nocapture` prints the figures.

mod brute_force;
mod callback;
mod cost;
mod crowds;
mod depths;
mod errors;
mod far_apart;
mod gas;
mod independence;
mod jams;
mod limits;
mod moments;
mod odd_shapes;
mod resting;
mod scripted;
mod zones;
