//! The crate's tests, as one program: a folder for each area, and a file for each behaviour.

mod app;
mod common;
mod differential;
mod drawing;
mod input;
mod time;
