use std::time::Duration;

use crate::common::*;
use steadystep::Rate;

/// 100.1 years of 365.25 days, which is a whole number of ticks at 59.94 Hz too.
const CENTURY: Duration = secs(3_155_760 * 1_001);
const RATES: [(u32, u32); 3] = [(60, 1), (60_000, 1_001), (144, 1)];

/// Uneven frames of about a day, which end one nanosecond short of the century.
fn days() -> impl Iterator<Item = Duration> {
    let mut left = CENTURY - ns(1);
    (0..).map_while(move |day: u64| {
        let frame = ns(86_400_000_000_000 + day * day % 999_983_111).min(left);
        left -= frame;
        (!frame.is_zero()).then_some(frame)
    })
}

#[test]
fn a_century_ends_on_the_exact_nanosecond_of_a_tick() {
    for (ticks, seconds) in RATES {
        // The cap drops whole ticks only, so it saves taking them without moving their beat.
        let builder = variable().rate(Rate::ratio(ticks, seconds).unwrap()).max_ticks_per_frame(1);
        let mut stepper = started(builder.skip_frames_over(None).max_lag(CENTURY));
        days().for_each(|day| _ = frame(&mut stepper, day));
        assert_eq!(stepper.until_next_tick(), Some(ns(1)));
        assert_eq!((frame(&mut stepper, ns(1)), stepper.alpha(), stepper.owed()), (1, 0.0, ns(0)));
        assert_eq!(stepper.simulated() + stepper.dropped(), CENTURY);
    }
}

#[test]
#[ignore = "takes 830 billion ticks: minutes, even with --release"]
fn a_century_has_exactly_its_number_of_ticks() {
    for (ticks, seconds) in RATES {
        let mut stepper = started(unlimited(variable().rate(Rate::ratio(ticks, seconds).unwrap())));
        let expected = CENTURY.as_secs() * u64::from(ticks) / u64::from(seconds);
        assert_eq!(days().map(|day| frame(&mut stepper, day)).sum::<u64>(), expected - 1);
        assert_eq!((frame(&mut stepper, ns(1)), stepper.simulated()), (1, CENTURY));
        println!("{ticks}/{seconds} Hz: {expected} ticks");
    }
}
