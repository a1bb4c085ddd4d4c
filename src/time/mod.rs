//! Exact time: rates, and the integer arithmetic that everything else counts in.

pub(crate) mod exact;
mod rate;
mod units;

pub use rate::Rate;
pub(crate) use units::{Total, Units};
