//! Lets `cargo bench` at the root of the repository run `speed.rs`, which is in a package of its own.

use std::env;
use std::io;
use std::process::{Command, ExitCode};

fn main() -> io::Result<ExitCode> {
    // Cargo passes `--bench` when it wants timings. Without it, each benchmark only runs once.
    let (timed, options): (Vec<_>, Vec<_>) =
        env::args_os().skip(1).partition(|arg| arg == "--bench");
    let status = Command::new(env!("CARGO"))
        .arg(if timed.is_empty() { "test" } else { "bench" })
        .args(["--manifest-path", "benches/Cargo.toml", "--bench", "speed", "--"])
        .args(options)
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
