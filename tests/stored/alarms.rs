//! Stored alarms, and the one-off timers that version 0.2 stored.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use steadystep::{Alarm, Angle, Cooldown, Due, Interpolated, Saved, Tick, Timer};

use super::assert_survives;
use crate::common::*;

const JSON: &str = include_str!("alarm-1.json");
const POSTCARD: &[u8] = include_bytes!("alarm-1.postcard");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Fuses {
    alarms: [Alarm; 3],
}

/// A tick of 100 ms.
fn tick(number: u64) -> Tick {
    started(fixed(10)).tick_at(number).unwrap()
}

/// Only the second has fired.
fn fuses() -> Fuses {
    let mut alarms = [ns(1_500_000_001), ms(700), Duration::MAX].map(Alarm::at);
    alarms.iter_mut().for_each(|alarm| _ = alarm.fire(tick(9)));
    Fuses { alarms }
}

#[test]
fn version_1_always_opens_whole() {
    for mut opened in
        [serde_json::from_str::<Fuses>(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
    {
        assert_eq!(opened, fuses());
        let fired = opened.alarms.each_mut().map(|alarm| alarm.fire(tick(50)).map(Due::at));
        assert_eq!(fired, [Some(ns(1_500_000_001)), None, None]);
    }
    assert_survives(&fuses());
}

/// The samples of version 1, whose first timer is a one-off.
#[derive(Deserialize)]
struct OldFile<T> {
    #[serde(rename = "times")]
    _times: [Saved; 3],
    timers: (T, Timer),
    #[serde(rename = "gun")]
    _gun: Cooldown,
    heading: Interpolated<Angle>,
}

fn sampled_one_off<T: DeserializeOwned>() -> [T; 2] {
    let files: [OldFile<T>; 2] = [
        serde_json::from_str(include_str!("version-1.json")).unwrap(),
        postcard::from_bytes(include_bytes!("version-1.postcard")).unwrap(),
    ];
    assert!(files.iter().all(|file| *file.heading.current() == Angle::from_radians(-3.0)));
    files.map(|file| file.timers.0)
}

#[test]
fn the_one_off_in_the_samples_opens_as_a_timer_and_as_an_alarm() {
    let left = [Some(Duration::MAX - secs(1)); 2];
    assert_eq!(sampled_one_off::<Timer>().map(|timer| timer.remaining(secs(1))), left);
    assert_eq!(sampled_one_off::<Alarm>().map(|alarm| alarm.remaining(secs(1))), left);
}

/// A one-off timer for 1 s, from JSON and from postcard.
fn one_off<T: DeserializeOwned>() -> [T; 2] {
    [
        serde_json::from_str(r#"{ "first": "1000000000", "repeats": "never" }"#).unwrap(),
        postcard::from_bytes(b"\x0a1000000000\x00").unwrap(),
    ]
}

#[test]
fn a_one_off_that_opens_as_a_timer_is_due_in_its_own_tick() {
    for timer in one_off::<Timer>() {
        assert!((0..50).filter(|&number| timer.due(tick(number)).count() == 1).eq([10]));
        let moments = [ms(400), secs(1), secs(1) + ns(999), secs(1) + us(1)];
        let left = [Some(ms(600)), Some(ns(0)), Some(ns(0)), None];
        assert_eq!(moments.map(|at| timer.remaining(at)), left);
        assert_eq!(timer.starting_at(secs(3)).due(tick(30)).count(), 1);
        assert_survives(&timer);
    }
}

#[test]
fn a_one_off_that_opens_as_an_alarm_fires_unless_the_first_tick_asked_starts_after_it() {
    for (asked, fired_in) in [
        ([8, 9, 10, 11], Some(10)),
        ([10, 10, 11, 12], Some(10)),
        ([9, 40, 41, 42], Some(40)),
        ([11, 12, 10, 40], None),
    ] {
        for mut alarm in one_off::<Alarm>() {
            let mut fired = Vec::new();
            for number in asked {
                assert_survives(&alarm);
                fired.extend(alarm.fire(tick(number)).map(|due| (number, due.at())));
            }
            assert_eq!(fired, Vec::from_iter(fired_in.map(|number| (number, secs(1)))));
            assert_eq!(alarm.remaining(Duration::ZERO), None);
        }
    }
}

#[test]
fn a_damaged_alarm_or_the_wrong_type_is_refused_with_its_cause() {
    let as_alarm = |record| serde_json::from_value::<Alarm>(record).unwrap_err().to_string();
    let as_timer = |record| serde_json::from_value::<Timer>(record).unwrap_err().to_string();
    for (message, cause) in [
        (as_alarm(json!({ "first": "-1", "repeats": "fired_alarm" })), "first is -1 ns"),
        (as_alarm(json!({ "first": "1" })), "missing field `repeats`"),
        (as_alarm(json!({ "first": "1", "repeats": "soon" })), "unknown variant `soon`"),
        (as_alarm(json!(Timer::every(hz(3)))), "repeats is `every`, as in a `Timer`"),
        (as_timer(json!(fuses().alarms[0])), "repeats is that of an `Alarm`"),
        (as_timer(json!(fuses().alarms[1])), "repeats is that of an `Alarm`"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    let is_refused = |length| postcard::from_bytes::<Fuses>(&POSTCARD[..length]).is_err();
    assert!((0..POSTCARD.len()).all(is_refused));
}
