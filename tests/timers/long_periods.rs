//! Rates of one in a day, or slower.

use std::time::Duration;

use crate::common::*;
use steadystep::{Cooldown, Due, Rate, Timer};

const DAY: Duration = secs(86_400);
const LONGEST: Duration = secs(u32::MAX as u64);

#[test]
fn a_period_may_be_as_long_as_that_of_any_ratio() {
    assert_eq!(Rate::from_period(DAY), Rate::ratio(1, 86_400));
    assert_eq!(Rate::from_period(LONGEST), Rate::ratio(1, u32::MAX));
    let message = Rate::from_period(LONGEST + ns(1)).unwrap_err().to_string();
    assert!(message.ends_with("from 1 µs (1 MHz) to 4,294,967,295 s"), "{message}");
}

#[test]
fn timers_cooldowns_and_ticks_keep_a_long_period_to_the_nanosecond() {
    for period in [DAY, DAY + ns(1), 365 * DAY + ms(500), LONGEST - ns(1)] {
        let rate = Rate::from_period(period).unwrap();
        let (moments, tick) = ([0, 1, 2].map(|n| period * n), tick_of(variable(), period * 3));
        let mut gun = Cooldown::new(rate);
        assert!(Timer::every(rate).due(tick).map(Due::at).eq(moments));
        assert!(std::iter::from_fn(|| gun.fire(tick)).map(Due::at).eq(moments));

        let mut stepper = started(unlimited(variable().rate(rate)));
        assert_eq!((frame(&mut stepper, period * 3), stepper.simulated()), (3, period * 3));

        #[cfg(feature = "serde")]
        {
            let stored = (rate, Timer::every(rate), gun, stepper.save());
            let file = serde_json::to_string(&stored).unwrap();
            assert_eq!(serde_json::from_str(&file).ok(), Some(stored));
        }
    }
}
