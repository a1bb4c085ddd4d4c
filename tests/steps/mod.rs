//! Cutting a tick into steps.

mod clearance;
mod contacts;
mod each_body;
mod motion;
mod scanning;
mod shared;
mod solvers;
