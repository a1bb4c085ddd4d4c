//! A headless 20 Hz server that sleeps between ticks, and recovers from a stall.

use std::thread;
use std::time::Duration;

use steadystep::{Error, Rate, Stats, Stepper};

const STALL: Duration = Duration::from_millis(800);

fn main() -> Result<(), Error> {
    // No smoothing: the stepper sets this loop's deadlines, so it must see real time as it is.
    let rate = Rate::hz(20)?;
    let mut stepper = Stepper::builder().rate(rate).budget(rate.period()).build()?;
    let mut stats = Stats::new();

    while stepper.ticks() < 80 {
        let frame = stepper.begin_frame();
        // A real server would read its sockets here, and send snapshots after the ticks.
        while let Some(tick) = stepper.next_tick() {
            if tick.number() == 25 {
                println!("stalling for {STALL:?}");
                thread::sleep(STALL);
            }
        }
        stats.record(frame, &stepper);
        if stepper.ticks() % 10 == 5 {
            println!("tick {:2}: {stats}", stepper.ticks());
        }
        thread::sleep(stepper.time_to_sleep());
    }
    println!("simulated {:.2?} and dropped {:.2?}", stepper.simulated(), stepper.dropped());
    Ok(())
}
