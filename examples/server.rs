//! A headless 20 Hz server that sleeps between ticks, and recovers from a stall.

use std::{thread, time::Duration};

use steadystep::{Error, Pacer, Rate, Stats, Stepper};

const STALL: Duration = Duration::from_millis(800);

fn main() -> Result<(), Error> {
    let rate = Rate::hz(20)?;
    let mut pacer = Pacer::new(rate).without_spinning();
    // Smoothing keeps the sleep's noise from giving one frame no tick and the next frame two.
    let mut stepper = Stepper::builder().rate(rate).smoothing(true).build()?;
    let mut stats = Stats::new();

    while stepper.ticks() < 80 {
        pacer.wait();
        let frame = stepper.begin_frame();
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
    }
    println!("simulated {:.2?} and dropped {:.2?}", stepper.simulated(), stepper.dropped());
    Ok(())
}
