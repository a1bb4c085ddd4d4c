//! Exact time: rates, and the integer arithmetic that everything else counts in.

pub(crate) mod exact;
mod nearest_ratio;
mod rate;
mod total;
mod units;

pub use rate::Rate;
pub(crate) use total::Total;
pub(crate) use units::Units;
