//! Alarms, stretched ticks and rolled-back histories, at the ends of every range.

use std::time::Duration;

use crate::common::extremes::{TIMES, pairs, rates};
use crate::common::*;
use steadystep::{Alarm, Cooldown, History, LocalClock, Tick, Timer};

/// Whole, partial, variable and local ticks, from the first to the last.
fn ticks() -> Vec<Tick> {
    let mut ticks = Vec::from_iter(TIMES[1..].iter().map(|&length| tick_of(variable(), length)));
    for rate in rates() {
        for number in [0, 1, 1 << 40, u64::MAX - 1] {
            let mut stepper = started(unlimited(variable().rate(rate)));
            stepper.seek(number).unwrap();
            stepper.begin_frame_with(rate.period() / 3);
            ticks.extend(stepper.tick_at(number).into_iter().chain(stepper.partial_tick()));
        }
    }
    let mut locals = Vec::new();
    for speed in [1e-15, 1e-7, 1e4] {
        let mut clock = LocalClock::new();
        locals.extend(ticks.iter().filter_map(|&tick| clock.advance(tick, speed).unwrap()));
    }
    [ticks, locals].concat()
}

#[test]
fn an_alarm_takes_any_time_and_any_tick() {
    for tick in ticks() {
        for (at, now) in pairs(&TIMES) {
            let mut alarm = Alarm::at(at);
            assert_eq!(alarm.remaining(now), Some(at.saturating_sub(now)));
            let due = alarm.fire(tick);
            assert!(due.is_none_or(|due| due.at() == at && at <= tick.end() && due.age() > 0.0));
            assert!(due.is_some() || tick.end().saturating_sub(at) < us(1));
            assert_eq!((alarm.fire(tick), alarm.remaining(now).is_none()), (None, due.is_some()));
        }
    }
}

#[test]
fn any_tick_can_be_stretched_to_any_start() {
    for tick in ticks() {
        let near = [tick.start(), tick.end()].map(|edge| [edge.saturating_sub(ns(1)), edge]);
        for start in TIMES.into_iter().chain(near.concat()) {
            assert_eq!(tick.since(start).is_some(), start < tick.end(), "{tick:?} since {start:?}");
            let Some(long) = tick.since(start) else { continue };
            assert_eq!(
                (long.number(), long.start(), long.end()),
                (tick.number(), start, tick.end())
            );
            assert!(long.dt() > 0.0 && long.dt().is_finite());

            match long.steps().next_within(f64::INFINITY) {
                Ok(step) => {
                    assert!(step.is_some_and(|step| step.dt() > 0.0 && step.end() <= long.end()))
                }
                // A tick of over half a year needs too many steps of the default `max_step`.
                Err(error) => assert!(
                    long.dt() > 1.6e7 || tick.steps().next_within(f64::INFINITY).is_err(),
                    "{error}"
                ),
            }
            let middle = start + (long.end() - start) / 2;
            assert!(long.part(middle..Duration::MAX).is_some_and(|part| part.dt() > 0.0));
            assert!(LocalClock::new().advance(long, 1e4).unwrap().is_some());
            for rate in rates() {
                let dues =
                    Timer::every(rate).due(long).take(2).chain(Cooldown::new(rate).fire(long));
                assert!(dues.into_iter().all(|due| due.age() >= 0.0));
            }
        }
    }
}

#[test]
fn a_history_of_any_size_forgets_after_any_time() {
    for (recorded, at) in pairs(&TIMES) {
        let (mut none, mut one) = (History::<f64, 0>::new(), History::<f64, 1>::new());
        _ = (none.insert(recorded, 1.0), one.insert(recorded, 1.0));
        _ = (none.forget_after(at), one.forget_after(at));
        assert_eq!([none.at(at), one.at(at)], [None, (recorded <= at).then_some(1.0)]);
    }
}
