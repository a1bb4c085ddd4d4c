//! The small games and file readers that the examples, tests and benchmarks share.

// Games.
pub mod bullets;
pub mod netplay;
pub mod pinball;
pub mod song_clock;
pub mod table;

// Hashes of some games, which every platform must agree on.
pub mod recorded;

// Frame times.
pub mod capture;
pub mod smoothing_score;

pub mod random;
pub mod vector;
