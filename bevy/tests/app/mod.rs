//! How the plug-in fits into an app, and what it adds beside the fixed updates.

mod diagnostics;
mod fixed_loop;
mod frame_cap;
mod scenes;
mod schedule_order;
mod setup;
mod steps;
