//! Interpolation, and the history of a body.

mod history;
mod interop;
mod interpolation;
mod pictures;
mod rollback;
