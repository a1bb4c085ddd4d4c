//! Stored local clocks, and cooldowns whose rate has changed.

use super::*;

const JSON: &str = include_str!("local-time-1.json");
const POSTCARD: &[u8] = include_bytes!("local-time-1.postcard");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Enemies {
    clocks: [LocalClock; 3],
    gun: Cooldown,
}

/// A new clock, a clock between two nanoseconds, a clock at its limit, and a buffed gun.
fn enemies() -> Enemies {
    let tick = started(fixed(60)).tick_at(0).unwrap();
    let [new, mut slowed, mut last] = [LocalClock::new(); 3];
    (0..7).for_each(|_| _ = slowed.advance(tick, 0.25).unwrap());
    last.advance(tick_of(variable(), Duration::MAX), 2.0).unwrap();

    let mut gun = Cooldown::new(hz(1));
    gun.fire(tick);
    gun.set_rate(hz(3), ms(500));
    Enemies { clocks: [new, slowed, last], gun }
}

#[test]
fn version_1_always_opens_whole() {
    assert_eq!(serde_json::from_str::<Enemies>(JSON).unwrap(), enemies());
    assert_eq!(postcard::from_bytes::<Enemies>(POSTCARD).unwrap(), enemies());
}

#[test]
fn any_clock_or_buffed_gun_survives_javascript_toml_ron_and_postcard() {
    assert_survives(&enemies());
    let (mut clock, mut gun) = (LocalClock::new(), Cooldown::new(hz(1)));
    for (rate, speed) in extremes::rates().into_iter().zip([1e-15, 0.1, 2.0 / 3.0, 1.0, 1e4]) {
        let tick = started(variable().rate(rate)).tick_at(1).unwrap();
        let local = clock.advance(tick, speed).unwrap().unwrap();
        gun.fire(local);
        gun.set_rate(rate, local.start());
        _ = (assert_survives(&clock), assert_survives(&gun));
    }
}

#[test]
fn a_damaged_or_newer_clock_is_refused_with_its_cause() {
    let cases = [
        ("version", json!(2), "format version 2; this release of steadystep reads version 1"),
        ("version", json!(0), "format version 0"),
        ("ticks", json!("18446744073709551616"), "expected a whole number below 2^64"),
        ("now", json!("-0.5"), "now is -0.5000000000000000000 ns; it must be from 0 to"),
        ("now", json!("18446744073709551616000000000"), "now is 18446744073709551616000000000 ns"),
        ("now", json!(1.5), "expected nanoseconds with up to 19 decimal places, as text"),
    ];
    for (field, value, cause) in cases {
        let mut damaged = json!(enemies().clocks[1]);
        damaged[field] = value;
        let message =
            serde_json::from_value::<LocalClock>(damaged.clone()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");

        damaged.as_object_mut().unwrap().remove(field);
        let message = serde_json::from_value::<LocalClock>(damaged).unwrap_err().to_string();
        assert_eq!(message, format!("missing field `{field}`"));
    }
    let is_refused = |length| postcard::from_bytes::<Enemies>(&POSTCARD[..length]).is_err();
    assert!((0..POSTCARD.len()).all(is_refused));
    let message = serde_json::from_str::<LocalClock>("7").unwrap_err().to_string();
    assert!(message.contains("expected struct LocalClock"), "{message}");
}

#[test]
fn a_clock_at_its_limits_plays_and_can_be_saved_again() {
    for now in ["0.9999999999999999999", "18446744073709551615999999999.9999999999999999999"] {
        let record = json!({ "version": 1, "ticks": u64::MAX.to_string(), "now": now });
        exercise::play_local(serde_json::from_value(record).unwrap(), enemies().gun);
    }
}
