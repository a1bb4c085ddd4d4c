//! Random games that are played twice, and must come out the same.

mod clocks;
mod frame_rates;
mod transforms;
