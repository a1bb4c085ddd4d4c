//! How much of a core a paused loop uses, on the real clock. The aim is under 1%.
//!
//! This is a share of real time, not a time per call, so criterion is no help here.

use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use steadystep::{Rate, Stepper};
use tokio::sync::mpsc;
use tokio_server::game::{self, Command};

const LENGTH: Duration = Duration::from_secs(5);

/// Prints a row for a paused loop, which returns how often it woke.
fn measure(name: &str, paused_loop: impl FnOnce() -> u64) {
    let (start, cpu) = (Instant::now(), ProcessTime::now());
    let wakes = paused_loop() as f64 / start.elapsed().as_secs_f64();
    let percent = 100.0 * cpu.elapsed().div_duration_f64(start.elapsed());
    println!("| {name} | {wakes:.0} | {percent:.3}% |");
}

fn on_a_thread(rate: Rate) -> u64 {
    let (mut stepper, start, mut wakes) = (Stepper::fixed(rate), Instant::now(), 0);
    stepper.pause();
    while start.elapsed() < LENGTH {
        stepper.begin_frame();
        wakes += 1;
        while stepper.next_tick().is_some() {}
        thread::sleep(stepper.time_to_sleep());
    }
    wakes
}

#[tokio::main(flavor = "current_thread")]
async fn on_tokio() -> Result<u64, Box<dyn Error + Send + Sync>> {
    let (sender, requests) = mpsc::channel(1);
    tokio::spawn(game::run(requests));
    game::ask(&sender, Command::Pause).await?;
    tokio::time::sleep(LENGTH).await;
    Ok(game::ask(&sender, Command::Status).await?.wakes)
}

fn main() -> Result<(), steadystep::Error> {
    println!("| Paused loop | Wakes a second | Of a core |\n| --- | --- | --- |");
    for hz in [20, 60, 128] {
        let rate = Rate::hz(hz)?;
        measure(&format!("a thread at {hz} Hz"), || on_a_thread(rate));
    }
    measure("tokio at 20 Hz", || on_tokio().expect("the server should answer"));
    Ok(())
}
