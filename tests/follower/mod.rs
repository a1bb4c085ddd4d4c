//! Following a server's clock, or a song's.

mod answers;
mod observations;
mod recipes;
mod song;
mod speed;
mod waiting;
