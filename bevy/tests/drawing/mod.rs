//! `SmoothTransform`.

mod between_ticks;
