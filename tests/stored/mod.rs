//! The stored formats. The files beside this one are from released versions, and never change.

mod alarms;
mod exercise;
mod local_time;

use std::fmt::Debug;
use std::time::Duration;

use crate::common::*;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use steadystep::{Angle, Cooldown, Interpolated, LocalClock, Rate, Saved, Timer};

const JSON: &str = include_str!("version-1.json");
const POSTCARD: &[u8] = include_bytes!("version-1.postcard");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SaveFile {
    times: [Saved; 3],
    timers: [Timer; 2],
    gun: Cooldown,
    heading: Interpolated<Angle>,
}

/// Between them, the three steppers use every field and variant.
fn save_file() -> SaveFile {
    let mut busy = started(fixed(60));
    busy.seek(1_000_000).unwrap();
    frames(&mut busy, 2, ms(309));
    busy.set_rate(Rate::ratio(60_000, 1_001).unwrap());
    busy.set_time_scale(0.25).unwrap();
    busy.hold_at(1_000_040);
    [secs(0), secs(20_000)].into_iter().for_each(|at| busy.freeze(at, ms(40)));
    busy.pause();
    busy.tick_once();
    let [early, variable] = [fixed(60), variable()].map(|builder| {
        let mut stepper = started(builder);
        frame(&mut stepper, ns(16_666_666));
        stepper.save()
    });

    let (mut gun, mut heading) =
        (Cooldown::new(hz(200)), Interpolated::new(Angle::from_radians(0.5)));
    while gun.fire(busy.tick_at(1_000_031).unwrap()).is_some() {}
    heading.push(Angle::from_radians(-3.0));
    // Only a file can make a one-off `Timer`.
    let one_off = json!({ "first": Duration::MAX.as_nanos().to_string(), "repeats": "never" });
    let timers = [
        serde_json::from_value(one_off).unwrap(),
        Timer::every(Rate::ratio(850, 60).unwrap()).starting_at(ms(5)),
    ];
    SaveFile { times: [busy.save(), early, variable], timers, gun, heading }
}

#[test]
fn version_1_always_opens_whole() {
    let opened: [SaveFile; 2] =
        [serde_json::from_str(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()];
    for file in opened {
        assert_eq!(file, save_file());
        // That game was made by the code under test, so it could share a fault with the opened
        // file. The samples can't, so every value in them must also be written back unchanged.
        assert_eq!(json!(file), serde_json::from_str::<Value>(JSON).unwrap());
        assert_eq!(postcard::to_allocvec(&file).unwrap(), POSTCARD);
    }
}

/// JavaScript reads every number as an `f64`.
fn as_javascript_reads(value: Value) -> Value {
    match value {
        Value::Number(number) if !number.is_f64() => json!(number.as_f64().unwrap() as u64),
        Value::Array(items) => items.into_iter().map(as_javascript_reads).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, field)| (name, as_javascript_reads(field))).collect()
        }
        other => other,
    }
}

fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let copies: [T; 4] = [
        serde_json::from_value(as_javascript_reads(json!(value))).unwrap(),
        toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ];
    assert_eq!(copies.each_ref(), [value; 4]);
}

#[test]
fn everything_survives_javascript_toml_ron_and_postcard() {
    assert_survives(&save_file());
    let periods = [us(1), secs(3_600) - ns(1), ns(4_294_967_311)]
        .map(|period| Rate::from_period(period).unwrap());
    let ratios = [(1, u32::MAX), (u32::MAX, 4_297), (u32::MAX - 4, u32::MAX)]
        .map(|(a, b)| Rate::ratio(a, b).unwrap());
    for rate in periods.into_iter().chain(ratios) {
        let mut stepper = started(unlimited(variable().rate(rate)));
        stepper.seek(u64::MAX - 1).unwrap();
        stepper.begin_frame_with(Duration::MAX);
        stepper.freeze(Duration::MAX, Duration::MAX);
        _ = (assert_survives(&stepper.save()), assert_survives(&rate));
        _ = (assert_survives(&Timer::every(rate)), assert_survives(&Cooldown::new(rate)));
    }
}

fn refusal(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(JSON).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value::<SaveFile>(file).unwrap_err().to_string()
}

#[test]
fn damaged_or_newer_data_is_refused_with_its_cause() {
    let freeze = json!({ "at": "1", "left": "1" });
    let cases = [
        (
            "/times/0/version",
            json!(2),
            "format version 2; this release of steadystep reads version 1",
        ),
        ("/times/0/rate/fixed/ticks", json!(0), "rate is 0 ticks in 1001 s; it must be above 0"),
        (
            "/times/0/rate/fixed/seconds",
            json!(5_000_000_000_u64),
            "rate is 60000 ticks in 5000000000 s",
        ),
        ("/times/0/rate", json!("variable"), "last_tick must be `drawn` when variable"),
        ("/times/0/ticks", json!("-1"), "\"-1\", expected a whole number below 2^64"),
        ("/times/0/simulated", json!("-1"), "simulated is -1 ns; it must be from 0 to"),
        ("/times/0/dropped", json!("2".repeat(39)), "dropped is 222"),
        (
            "/times/0/owed",
            json!("-1000000000.5"),
            "owed is -1000000000.5000000000000000000 ns; it must be from -1000000000 to 56713727820156410577229101238628",
        ),
        ("/times/0/owed", json!("9".repeat(33)), "owed is 999"),
        ("/times/0/owed", json!("1e9"), "\"1e9\", expected nanoseconds"),
        ("/times/0/owed", json!("1.+5"), "expected nanoseconds"),
        ("/times/0/owed", json!("0.00000000000000000001"), "up to 19 decimal places"),
        ("/times/0/last_tick/length", json!("-0.5"), "last_tick is -0.5"),
        (
            "/times/0/scale_millionths",
            json!(1_000_000_000_001_u64),
            "time scale is 1000000.000001; it must be from 0 to 1,000,000",
        ),
        ("/times/0/freezes", json!(vec![freeze; 5]), "at most 4 freezes"),
        ("/times/0/freezes/0/left", json!("-1"), "a freeze's left is -1 ns"),
        (
            "/timers/0/first",
            json!("18446744073709551616000000000"),
            "first is 18446744073709551616000000000 ns",
        ),
        ("/gun/run_start", json!("-4"), "run_start is -4 ns"),
    ];
    for (pointer, value, cause) in cases {
        let message = refusal(pointer, value);
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn a_newer_version_is_named_whatever_follows_it() {
    let error = serde_json::from_str::<Saved>(r#"{ "version": 7, "rate": [] }"#).unwrap_err();
    assert!(error.to_string().contains("format version 7"));
}

/// The error from each way of reading `record` that meets its keys in alphabetical order.
fn refusals_with_sorted_keys<T: DeserializeOwned + Debug>(record: &Value) -> [String; 3] {
    let table = toml::Table::try_from(record).unwrap();
    [
        serde_json::from_value::<T>(record.clone()).unwrap_err().to_string(),
        toml::from_str::<T>(&table.to_string()).unwrap_err().to_string(),
        table.try_into::<T>().unwrap_err().to_string(),
    ]
}

fn assert_a_newer_version_is_named<T: Serialize + DeserializeOwned + Debug>(value: &T) {
    let whole = json!(value);
    for field in whole.as_object().unwrap().keys().filter(|&field| field != "version") {
        for changed in [json!(-60), json!([[60, 1]]), json!({ "new": { "version": 9 } })] {
            let mut record = whole.clone();
            (record[field], record["added"]) = (changed, json!([true]));
            let damaged = refusals_with_sorted_keys::<T>(&record);
            assert!(damaged.iter().all(|error| !error.contains("format version")), "{damaged:?}");

            record["version"] = json!(2);
            let newer = refusals_with_sorted_keys::<T>(&record);
            assert!(newer.iter().all(|error| error.contains("format version 2;")), "{newer:?}");
        }
    }
}

#[test]
fn a_newer_version_is_named_when_its_key_comes_last() {
    assert_a_newer_version_is_named(&save_file().times[0]);
    assert_a_newer_version_is_named(&LocalClock::new());

    let text = r#"{ "now": 1.5, "ticks": [], "version": 3 }"#;
    assert!(
        serde_json::from_str::<LocalClock>(text).unwrap_err().to_string().contains("version 3")
    );
}

#[test]
fn a_missing_field_or_a_cut_file_is_refused() {
    let whole = json!(save_file().times[0]);
    for name in whole.as_object().unwrap().keys() {
        let mut damaged = whole.clone();
        damaged.as_object_mut().unwrap().remove(name);
        assert!(serde_json::from_value::<Saved>(damaged).unwrap_err().to_string().contains(name));
    }
    assert!(
        (0..POSTCARD.len())
            .all(|length| postcard::from_bytes::<SaveFile>(&POSTCARD[..length]).is_err())
    );
}

fn times(sign: &str) -> impl Strategy<Value = String> + use<> {
    let limits =
        [i128::MAX, i128::MAX / 1_000_000, i128::MAX / 3_000_000 - 1].map(|most| most.to_string());
    let any = proptest::string::string_regex(&format!(
        "{sign}[0-9]{{1,9}}(\\.[0-9]{{1,19}})?|[0-9]{{9,26}}"
    ))
    .unwrap();
    prop_oneof![9 => any, 1 => proptest::sample::select(limits.to_vec())]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_is_accepted_plays_and_can_be_saved_again(
        rate in prop_oneof![(1..200_u64, 1..3_u64), (1..1_u64 << 32, 1..1_u64 << 32), (1..9_u64, 1..1_u64 << 32)],
        (simulated, owed, dropped, length) in (times(""), times("-?"), times(""), times("")),
        freezes in proptest::collection::vec((times(""), times("")), 0..5),
        (ticks, hold, scale) in (prop_oneof![0..9_u64, u64::MAX - 2..], any::<u64>(), prop_oneof![0..3_u64, 0..1_000_000_000_001_u64]),
    ) {
        let record = json!({
            "version": 1, "rate": { "fixed": { "ticks": rate.0, "seconds": rate.1 } }, "ticks": ticks.to_string(),
            "simulated": simulated, "owed": owed, "dropped": dropped, "last_tick": { "length": length },
            "scale_millionths": scale, "pause": "playing", "hold": { "at_tick": hold.to_string() },
            "freezes": freezes.iter().map(|(at, left)| json!({ "at": at, "left": left })).collect::<Value>(),
        });
        let saved = serde_json::from_value::<Saved>(record);
        prop_assume!(saved.is_ok());
        exercise::play(&saved.unwrap());
    }
}
