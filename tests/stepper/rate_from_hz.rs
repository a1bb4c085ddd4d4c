//! `Rate::from_hz`.

use proptest::prelude::*;
use steadystep::Rate;

use crate::common::*;

#[test]
fn a_number_from_a_settings_file_becomes_its_simplest_ratio() {
    let most = u64::from(u32::MAX);
    let cases = [
        (60.0, (60, 1)),
        (59.7275, (23_891, 400)),
        (59.94, (2_997, 50)),
        (0.1, (1, 10)),
        (1e6, (1_000_000, 1)),
        (1.0 / most as f64, (1, most)),
        // The first convergent of pi that gives the same `f64`.
        (std::f64::consts::PI, (245_850_922, 78_256_779)),
    ];
    for (hz, ratio) in cases {
        assert_eq!(Rate::from_hz(hz).unwrap().as_ratio(), ratio, "{hz}");
    }
}

#[test]
fn of_many_ratios_that_give_one_number_the_simplest_is_taken() {
    // Near three billion, hundreds of ratios of the form n / (n + 1) round to each `f64`.
    let quotient = |n: u64| n as f64 / (n + 1) as f64;
    let hz = quotient(3_000_000_000);
    let simplest = (0..3_000_000_000).rev().find(|&n| quotient(n) != hz).unwrap() + 1;
    assert_eq!(Rate::from_hz(hz).unwrap().as_ratio(), (simplest, simplest + 1));
}

#[test]
fn a_number_that_no_ratio_gives_becomes_the_nearest() {
    let next_above_one = (u64::from(u32::MAX), u64::from(u32::MAX - 1)); // 1 + 2.3e-10
    assert_eq!(Rate::from_hz(1.0 + 1.1e-10).unwrap().as_ratio(), (1, 1));
    assert_eq!(Rate::from_hz(1.0 + 1.2e-10).unwrap().as_ratio(), next_above_one);
}

#[test]
fn a_number_that_is_no_rate_is_refused() {
    for hz in [0.0, -60.0, 2.3e-10, 1_000_000.001, f64::INFINITY, f64::NAN] {
        let expected = format!("rate is {hz:?} Hz; it must be from 2.33e-10 Hz to 1 MHz");
        assert_eq!(Rate::from_hz(hz).unwrap_err().to_string(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_ratio_of_small_numbers_comes_back(ticks in 1..=1_000_000_u32, seconds in 1..=1_000_000_u32) {
        let rate = Rate::ratio(ticks, seconds).unwrap();
        prop_assert_eq!(Rate::from_hz(rate.as_hz()), Ok(rate));
    }

    #[test]
    fn any_rate_is_met_to_nine_digits(power in -9.6..6.0_f64) {
        let hz = 10_f64.powf(power);
        approx::assert_relative_eq!(Rate::from_hz(hz).unwrap().as_hz(), hz, epsilon = 0.0, max_relative = 1e-9);
    }
}
