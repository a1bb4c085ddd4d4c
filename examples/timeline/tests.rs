use std::time::Duration;

use steadystep::{Rate, Stepper};

use crate::options::Options;
use crate::replay::Replay;

fn options(line: &str) -> Result<Options, lexopt::Error> {
    Options::parse(lexopt::Parser::from_args(line.split(' ')))
}

#[test]
fn a_rate_is_whole_decimal_or_a_ratio() {
    for (text, ticks, seconds) in
        [("144", 144, 1), ("59.94", 5_994, 100), ("60000/1001", 60_000, 1_001)]
    {
        assert_eq!(
            Ok(options(&format!("--rate {text}")).unwrap().rate),
            Rate::ratio(ticks, seconds)
        );
    }
    for text in ["0", "-60", "fast", "1/0", "2000000"] {
        assert!(options(&format!("--rate {text}")).is_err());
    }
}

#[test]
fn svg_never_takes_the_input_for_its_output() {
    let parsed = options("--svg frames.csv").unwrap();
    assert_eq!(parsed.file, Some("frames.csv".into()));
    assert!(parsed.svg.unwrap().ends_with("timeline.svg"));
    assert_eq!(options("frames.csv --svg out.svg").unwrap().svg, Some("out.svg".into()));
}

#[test]
fn the_report_counts_frames_by_their_ticks() {
    let mut replay = Replay::new(Stepper::fixed(Rate::hz(100).unwrap()));
    for millis in [5, 5, 20, 3_000] {
        replay.run_frame(Duration::from_millis(millis));
    }
    let report = replay.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in
        ["frames 4 ticks 3", "dropped 3000.000 ms (frames skipped: 1)", "0 2 50.0%", "2 1 25.0%"]
    {
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn every_option_is_parsed() {
    let parsed =
        options("--rate 60000/1001 --smooth --svg out.svg --from 7 --app game.exe -h in.csv")
            .unwrap();
    assert_eq!((parsed.rate, parsed.from), (Rate::ratio(60_000, 1_001).unwrap(), 7));
    assert_eq!((parsed.svg, parsed.file), (Some("out.svg".into()), Some("in.csv".into())));
    assert!(parsed.smooth && parsed.help && parsed.app.as_deref() == Some("game.exe"));
    assert!(options("--help --rate 59.94 --svg").unwrap().help);
}
