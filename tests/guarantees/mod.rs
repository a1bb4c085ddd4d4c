//! The guarantees about a running stepper, checked from outside on random programs.
//!
//! A program is a list of calls, made at every point of a frame. Each property here is taken from
//! the documentation and sees only the public API. A failure prints how many programs failed, and
//! the shortest ones found. Each property also fails if it checks too few of its programs.
//!
//! Times are compared with the one tolerance that `docs/guarantees.md` states, which is
//! `Event::tolerance`. For a long run on another seed:
//!
//! ```sh
//! STEADYSTEP_SEED=7 STEADYSTEP_GUARANTEE_RUNS=10000 cargo test --release --test main guarantees::
//! ```

/// Fails the property with this message unless the condition is true.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        $crate::guarantees::check::note_check();
        let is_true: bool = $condition;
        if !is_true {
            return Err(format!($($message)+));
        }
    };
}

mod check;
mod game;
mod program;
mod random;
mod stops_model;
mod tolerance;

mod alpha;
mod backlog;
mod beginning;
mod chasing;
mod conservation;
mod dropping;
mod follower;
mod following;
mod never_catching_up;
mod picture;
mod places;
mod quotas;
mod refusals;
mod saving;
mod setters;
mod single_ticks;
mod stops;
mod tick_count;
mod timers;
mod waiting;
