//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use lexopt::prelude::*;

use scenes::netplay::game::Margins;

pub const HELP: &str =
    "Plays a server and a client over a link, and scores how the client keeps time.

Usage: netplay [OPTIONS] [FILE]

FILE is a CSV of up to an hour of round trips, with the columns sent_ms and round_trip_ms.
A packet takes half the latest round trip, plus 30 ms. It is lost if that round trip is
blank, or a word such as timeout. Without a FILE the link is made up: 35 ms plus a mean of
5 ms of jitter, and 2% lost. Its route is 60 ms longer from 60 s to 150 s, and the client
draws no frame for a second from 120 s.

Options:
  --behind MS      The margin for snapshots, from 0 to 500 [default: 70]
  --ahead MS       The margin for inputs, from 0 to 500 [default: 25]
  --overload PC    From 15 s to 45 s the server manages only this percentage of its
                   ticks, from 10 to 100. It can't be used with a FILE
  --seeds N        Give means over N runs, from 1 to 1000 [default: 1]
  --svg [OUT.svg]  Where to plot the first run [default: target/netplay.svg]
  -h, --help       Print this help
";

pub struct Options {
    pub file: Option<PathBuf>,
    pub margins: Margins,
    pub overloaded_speed: Option<f64>,
    pub seeds: u64,
    pub svg: PathBuf,
    pub help: bool,
}

impl Options {
    pub fn parse(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let svg = PathBuf::from("target").join("netplay.svg");
        let mut options = Self {
            file: None,
            margins: Margins::default(),
            overloaded_speed: None,
            seeds: 1,
            svg,
            help: false,
        };
        while let Some(argument) = parser.next()? {
            match argument {
                Long("behind") => options.margins.snapshots = parser.value()?.parse_with(margin)?,
                Long("ahead") => options.margins.inputs = parser.value()?.parse_with(margin)?,
                Long("overload") => {
                    options.overloaded_speed = Some(parser.value()?.parse_with(speed)?)
                }
                Long("seeds") => options.seeds = parser.value()?.parse_with(seeds)?,
                // As in `timeline`, the name may be left out. Only an SVG's is taken for it, so that
                // `--svg trips.csv` can't overwrite the trips.
                Long("svg") => {
                    let name = match parser.optional_value() {
                        Some(name) => Some(name),
                        None => parser.raw_args()?.next_if(|word| {
                            word.to_string_lossy().to_lowercase().ends_with(".svg")
                        }),
                    };
                    options.svg = name.map_or(options.svg, PathBuf::from);
                }
                Long("help") | Short('h') => options.help = true,
                Value(file) if options.file.is_none() => options.file = Some(file.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        if options.file.is_some() && options.overloaded_speed.is_some() {
            return Err("--overload plays on the made-up link, so it can't take a FILE".into());
        }
        Ok(options)
    }
}

fn margin(text: &str) -> Result<Duration, &'static str> {
    let millis = text.parse().ok().filter(|millis| (0.0..=500.0).contains(millis));
    let margin = millis.map(|millis: f64| Duration::from_secs_f64(millis / 1e3));
    margin.ok_or("a margin must be a number of milliseconds from 0 to 500")
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|it| (10.0..=100.0).contains(it));
    percent
        .map(|percent: f64| percent / 100.0)
        .ok_or("--overload must be a percentage from 10 to 100")
}

fn seeds(text: &str) -> Result<u64, &'static str> {
    let seeds = text.parse().ok().filter(|seeds| (1..=1_000).contains(seeds));
    seeds.ok_or("--seeds must be from 1 to 1000")
}
