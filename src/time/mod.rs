//! Exact time: rates, and the integer arithmetic that everything else counts in.

pub(crate) mod exact;
mod rate;
mod ring;
mod total;
mod uncompared;
mod units;

pub use rate::Rate;
pub(crate) use ring::SortedRing;
pub(crate) use total::Total;
pub(crate) use uncompared::Uncompared;
pub(crate) use units::Units;
