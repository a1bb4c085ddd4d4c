//! How real time becomes game time: catch-up limits, pause and scale.

mod catch_up;
mod frame;
mod speed;
mod time_scale;

pub(crate) use catch_up::CatchUp;
pub use frame::Frame;
pub(crate) use speed::GameSpeed;
pub(crate) use time_scale::TimeScale;
