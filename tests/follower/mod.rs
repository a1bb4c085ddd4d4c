//! Following a server's clock, or a song's.

mod never_going_back;
mod observations;
mod song;
mod speed;
