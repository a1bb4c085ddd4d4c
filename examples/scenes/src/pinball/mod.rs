//! A pinball machine, and the loop that plays it.

pub mod geometry;
pub mod machine;
pub mod parts;
pub mod play;
