//! Cutting a tick into steps.

mod clearance;
mod contacts;
mod motion;
mod scanning;
mod shared;
mod solvers;
