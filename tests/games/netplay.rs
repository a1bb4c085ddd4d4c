//! Following a server over a link: the `netplay` example's scores, its reader and its picture.

use std::sync::LazyLock;
use std::time::Duration;

use crate::common::{ms, secs, us};
use scenes::netplay::game::{Margins, Server};
use scenes::netplay::link::{Link, RoundTrip};
use scenes::netplay::report::Report;
use scenes::netplay::run::{OVERLOAD, Run, Scene};
use scenes::netplay::score::{self, Score};
use scenes::netplay::{picture, round_trips};
use scenes::random::Random;
use steadystep::{Builder, ManualClock};

fn play(link: &Link, length: Duration, seed: u64) -> Run {
    Run::play(link, length, Margins::default(), seed).unwrap()
}

/// Steady faults are rare, so their means need many seeds.
static STEADY: LazyLock<Vec<Score>> = LazyLock::new(|| {
    let score = |seed| play(&Link::MadeUp, secs(60), seed).score(secs(10)..secs(60)).unwrap();
    (0..40).map(score).collect()
});

static WHOLE_RUNS: LazyLock<Report> = LazyLock::new(|| {
    let mut report = Report::new(&Link::MadeUp);
    for seed in 0..5 {
        report.add(&play(&Link::MadeUp, Link::MadeUp.length(), seed)).unwrap();
    }
    report
});

fn steady(figure: fn(&Score) -> f64) -> f64 {
    score::mean(STEADY.iter().map(figure)).unwrap()
}

fn after_the_route_change(figure: fn(&Score) -> f64) -> f64 {
    WHOLE_RUNS.means(figure)[1]
}

fn after_the_hitch(figure: fn(&Score) -> f64) -> f64 {
    WHOLE_RUNS.means(figure)[2]
}

/// No figure can be zero on this link, unless it isn't being counted.
#[track_caller]
fn assert_at_most(most: f64, mean: f64) {
    assert!(0.0 < mean && mean <= most, "{mean} is not from 0 to {most}");
}

#[test]
fn few_frames_are_starved_at_a_short_delay() {
    assert_at_most(0.13, steady(|score| score.starved_percent));
    assert_at_most(142.0, steady(|score| score.delay));
}

#[test]
fn few_inputs_are_late_at_a_short_lead() {
    assert_at_most(0.1, steady(|score| score.late_percent));
    assert_at_most(76.0, steady(|score| score.lead));
}

#[test]
fn the_client_plays_at_a_steady_speed() {
    assert_at_most(0.1, steady(|score| score.speed_rms_percent));
}

#[test]
fn a_longer_route_is_soon_allowed_for() {
    assert_at_most(200.0, after_the_route_change(|score| score.starved_time));
    assert_at_most(45.0, after_the_route_change(|score| score.late));
}

#[test]
fn a_hitch_costs_only_the_ticks_that_could_no_longer_arrive_in_time() {
    assert_at_most(10.0, after_the_hitch(|score| score.late));
    assert_at_most(10.0, after_the_hitch(|score| score.missing));
}

#[test]
fn a_shorter_hitch_never_costs_more_inputs_than_a_longer_one() {
    let inputs_lost = [150, 300, 450, 600, 2_500].map(|length| {
        let scene = Scene { hitch: secs(5)..secs(5) + ms(length), ..Margins::default().into() };
        let run = Run::play(&Link::MadeUp, secs(11), scene, 0).unwrap();
        let score = run.score(secs(5)..secs(10)).unwrap();
        let ticks_in_the_hitch = length as f64 * 60.0 / 1e3;
        assert_at_most(ticks_in_the_hitch + 1.0, score.late + score.missing);
        score.late + score.missing
    });
    assert!(inputs_lost.is_sorted(), "{inputs_lost:?}");
}

/// Its means are for during the overload, the 10 s after it, and the 5 s after those.
fn overloaded(server_limits: &Builder<ManualClock>, speed: f64, seeds: u64) -> Report {
    let mut report = Report::of_overload();
    for seed in 0..seeds {
        let (server_limits, overloaded_speed) = (server_limits.clone(), Some(speed));
        let scene = Scene { server_limits, overloaded_speed, ..Margins::default().into() };
        report
            .add(&Run::play(&Link::MadeUp, OVERLOAD.end + secs(15), scene, seed).unwrap())
            .unwrap();
    }
    report
}

#[test]
fn an_overloaded_server_that_sends_its_speed_starves_few_frames_and_leaves_the_old_delay() {
    for speed in [0.5, 0.75, 0.95] {
        let report = overloaded(&Server::limits(), speed, 8);
        assert_at_most(1.0, report.means(|score| score.starved_percent)[0]);
        assert!(report.means(|score| score.late_percent)[0] < 1.0);
        for figure in [|score: &Score| score.delay, |score: &Score| score.lead] {
            assert!((report.means(figure)[2] - steady(figure)).abs() < 5.0, "{speed}");
        }
    }
}

#[test]
fn an_overloaded_server_with_no_budget_starves_its_clients() {
    let default = crate::common::variable();
    let limits = [
        ("a budget", Server::limits()),
        ("the default limits", default.clone()),
        ("no limits", crate::common::unlimited(default)),
    ];
    let starved = limits.map(|(name, limits)| {
        let report = overloaded(&limits, 0.9, 3);
        println!("At 90%, with {name}:\n{}", report.text());
        report.means(|score| score.starved_percent)[0]
    });
    assert!(starved[0] < 1.0 && 50.0 < starved[1] && starved[1] < starved[2], "{starved:?}");
}

/// A known loss: a tick of 83 ms holds up the snapshots for longer than the margin covers.
#[test]
fn a_server_with_one_long_tick_in_20_starves_frames_only_while_it_lasts() {
    for (other_ticks_speed, most_starved) in [(None, 6.0), (Some(1.0), 12.0)] {
        let mut report = Report::of_overload();
        for seed in 0..3 {
            let scene = Scene {
                overloaded_speed: Some(0.2),
                overloaded_one_in: 20,
                other_ticks_speed,
                ..Margins::default().into()
            };
            report.add(&Run::play(&Link::MadeUp, secs(60), scene, seed).unwrap()).unwrap();
        }
        println!("With the other ticks at a speed of {other_ticks_speed:?}:\n{}", report.text());
        let starved = report.means(|score| score.starved_percent);
        assert_at_most(most_starved, starved[0]);
        assert!(starved[2] < 1.0, "{starved:?}");
    }
}

#[test]
fn a_shot_hits_only_because_the_server_rewinds() {
    assert!(
        WHOLE_RUNS.text().contains("5 of 5 hit, 0.00 m from the centre; without rewinding, 1.")
    );
}

/// Round trips of 20 to 26 ms for 40 s. Those sent from 20 s to 28 s wait until then.
fn outage() -> Link {
    let trip = |index: u64| {
        let sent = ms(55 * index);
        let wait = if sent < secs(20) { ms(0) } else { secs(28).saturating_sub(sent) };
        RoundTrip { sent, took: Some(wait + ms(20 + index * 5 % 7)) }
    };
    Link::Recorded((0..730).map(trip).collect())
}

#[test]
fn an_outage_leaves_both_times_where_they_were() {
    let run = play(&outage(), secs(40), 0);
    let [before, during, after] =
        [10..20, 21..27, 29..32].map(|span| run.score(secs(span.start)..secs(span.end)).unwrap());

    assert_eq!((during.starved_percent, during.late_percent), (100.0, 100.0));
    assert_eq!((after.starved_percent, after.late), (0.0, 0.0));
    for score in [during, after] {
        assert!((score.delay - before.delay).abs() < 3.0 && (score.lead - before.lead).abs() < 3.0);
        assert!(score.speed_rms_percent < 0.1);
    }
}

#[test]
fn the_picture_has_both_lines_and_its_title_stays_text() {
    let svg = picture::draw("<script>a&b\0", &play(&outage(), secs(40), 0));
    assert!(svg.contains(">&lt;script&gt;a&amp;b\u{fffd}</text>"));
    assert_eq!(svg.matches("<polyline").count(), 2);
    assert!(svg.contains("v-12") && !svg.contains("NaN"));
}

#[test]
fn round_trips_are_read_however_they_were_saved() {
    let clean = "sent_ms,round_trip_ms\n0,32\n54,20.5\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 7] = [
        clean.as_bytes(),
        &utf16,
        b"\xef\xbb\xbfsent_ms,round_trip_ms\r\n0,32\r\n\r\n,\r\n54,20.5",
        b"Caf\xe9 drive, 2\rSent (ms);Round trip (ms)\r0;32\r54;20,5\r",
        b"note\tROUND_TRIP_MS\tsent_ms\nx\t32 ms\t1700000000000\n# rain\n\t 20.5 \t1700000000054\n",
        b"\"sent_ms\",\"round_trip_ms\"\n\"0\",\"32\",\n\"54\",\"20,5\"\n",
        b"# sent_ms|round_trip_ms\n0|32\nsent_ms|round_trip_ms\n54|20.5\n",
    ];
    let expected = [
        RoundTrip { sent: ms(0), took: Some(ms(32)) },
        RoundTrip { sent: ms(54), took: Some(us(20_500)) },
    ];
    for file in files {
        assert_eq!(round_trips::read(file).unwrap(), expected, "{}", file.escape_ascii());
    }
}

#[test]
fn a_round_trip_that_is_blank_or_timed_out_is_a_lost_packet() {
    let cells = [
        "",
        " ",
        "\"\"",
        "timeout",
        "Time-out",
        "Request timed out.",
        "LOST",
        "*",
        "-",
        "NaN",
        "#N/A",
    ];
    for row in cells.map(|cell| format!("55,{cell}")).into_iter().chain(["55".into()]) {
        let file = format!("sent_ms,round_trip_ms\n0,20\n{row}\n110,40\n");
        let link = Link::Recorded(round_trips::read(file.as_bytes()).unwrap());
        let arrivals = [0, 55, 109, 110].map(|sent| link.arrival(ms(sent), &mut Random(0)));
        assert_eq!(arrivals, [Some(ms(40)), None, None, Some(ms(160))], "{row}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let cases = [
        ("55,fast", "round_trip_ms is \"fast\"; it must be a number"),
        (",timeout", "sent_ms is \"\""),
        ("#N/A,20", "sent_ms is \"#N/A\""),
        ("NaN,20", "sent_ms is \"NaN\""),
        ("55,-1", "round_trip_ms is -1; it must be from 0"),
        ("55,1e9", "round_trip_ms is 1000000000; it must be from 0"),
        ("5,20", "sent_ms is 5; it must be from the row before's 10"),
        ("1e9,20", "sent_ms is 1000000000"),
        ("\"1,055\",20", "sent_ms is \"1,055\"; its comma could mark"),
        ("55,20,5", "the row has more cells"),
        ("55,\"20", "a quote is not closed"),
    ];
    for ending in ["\n", "\r\n", "\r"] {
        for (row, cause) in cases {
            let file = ["Title", "sent_ms,round_trip_ms", "10,20", "", row, "99,20"].join(ending);
            let message = round_trips::read(file.as_bytes()).unwrap_err().to_string();
            assert!(message.starts_with(&format!("line 5: {cause}")), "{message}");
        }
    }
}

#[test]
fn a_file_with_no_header_no_rows_or_no_end_is_refused() {
    let message = |file: &str| round_trips::read(file.as_bytes()).unwrap_err().to_string();
    assert!(message("0,32\n").starts_with("line 1: no header"));
    assert_eq!(message("\nsent_ms,round_trip_ms\n"), "line 2: no round trips follow the header");
    assert!(message("sent_ms,round_trip_ms\n0,\n55,\n").ends_with("is blank or lost"));
    assert!(matches!(round_trips::read(std::io::repeat(b'0')), Err(round_trips::Error::TooLarge)));
}
