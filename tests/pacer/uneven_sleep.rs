//! Sleeps that overrun by very different amounts.

use std::time::Duration;

use steadystep::{Clock, Pacer, Sleep};

use crate::common::displays::Random;
use crate::common::*;

/// A reading takes a microsecond, and a sleep overruns by anything up to half a millisecond.
struct Uneven {
    now: Duration,
    random: Random,
}

impl Clock for Uneven {
    fn now(&mut self) -> Duration {
        self.now += us(1);
        self.now
    }
}

impl Sleep for Uneven {
    fn sleep(&mut self, duration: Duration) {
        self.now += duration + us(self.random.between(0.0, 500.0) as u64);
    }
}

#[test]
fn a_few_exact_sleeps_do_not_make_the_usual_ones_count_as_outliers() {
    let mut pacer = Pacer::new(hz(100)).with_clock(Uneven { now: secs(5), random: Random(1) });
    let starts = [(); 600].map(|()| (pacer.wait(), pacer.clock().now).1);
    let on_time = starts[200..].iter().filter(|start| start.as_micros() % 10_000 <= 3).count();
    assert!(on_time > 360, "{on_time} of 400 frames were on time");
}
