//! A headless 20 Hz server that sleeps between ticks, and recovers from a stall.

use std::thread;
use std::time::{Duration, Instant};

use steadystep::{Error, Rate, Stats, Stepper};

const STALL: Duration = Duration::from_millis(800);

fn main() -> Result<(), Error> {
    // No smoothing: the stepper sets this loop's deadlines, so it must see real time as it is.
    let mut stepper = Stepper::fixed(Rate::hz(20)?);
    let mut stats = Stats::new();

    while stepper.ticks() < 80 {
        let frame = stepper.begin_frame();
        let began = Instant::now();
        while let Some(tick) = stepper.next_tick() {
            // A real server would read its sockets, advance by `tick.dt()` and send snapshots.
            if tick.number() == 25 {
                println!("stalling for {STALL:?}");
                thread::sleep(STALL);
            }
        }
        stats.record(frame, &stepper);
        if stepper.ticks() % 10 == 5 {
            println!("tick {:2}: {stats}", stepper.ticks());
        }
        if let Some(wait) = stepper.until_next_tick() {
            thread::sleep(wait.saturating_sub(began.elapsed()));
        }
    }
    println!("simulated {:.2?} and dropped {:.2?}", stepper.simulated(), stepper.dropped());
    Ok(())
}
