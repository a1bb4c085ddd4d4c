//! The command line.

use std::path::PathBuf;

use lexopt::prelude::*;
use steadystep::Rate;

use crate::picture::FRAMES_DRAWN;

pub fn help() -> String {
    format!(
        "Replays frame times through a stepper.

Usage: timeline [OPTIONS] [FILE]

FILE is a CSV from PresentMon, FrameView, OCAT or MangoHud, or with a frame_ms column,
or a bare list of milliseconds, one a line. Without it, a short built-in sequence is used.

Options:
  --rate HZ        Ticks a second: 60, 59.94 or 60000/1001 [default: 60]
  --smooth         Smooth the deltas, and score that if the file has display times
  --svg [OUT.svg]  Draw {FRAMES_DRAWN} frames against their ticks [default: target/timeline.svg]
  --from N         The first frame to draw [default: 0]
  --app NAME       The program, process ID or swap chain to follow, in a file with several
  -h, --help       Print this help"
    )
}

pub struct Options {
    pub file: Option<PathBuf>,
    pub rate: Rate,
    pub smooth: bool,
    pub svg: Option<PathBuf>,
    pub from: u64,
    pub app: Option<String>,
    pub help: bool,
}

impl Options {
    pub fn parse(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let mut options = Self {
            file: None,
            rate: Rate::HZ_60,
            smooth: false,
            svg: None,
            from: 0,
            app: None,
            help: false,
        };
        while let Some(argument) = parser.next()? {
            match argument {
                Long("rate") => options.rate = parser.value()?.parse_with(parse_rate)?,
                Long("smooth") => options.smooth = true,
                Long("svg") => options.svg = Some(svg_path(&mut parser)?),
                Long("from") => options.from = parser.value()?.parse()?,
                Long("app") => options.app = Some(parser.value()?.string()?),
                Long("help") | Short('h') => options.help = true,
                Value(file) if options.file.is_none() => options.file = Some(file.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(options)
    }
}

/// Takes the next word only if it names an SVG, so that `--svg frames.csv` can't overwrite it.
fn svg_path(parser: &mut lexopt::Parser) -> Result<PathBuf, lexopt::Error> {
    if let Some(path) = parser.optional_value() {
        return Ok(path.into());
    }
    let next =
        parser.raw_args()?.next_if(|word| word.to_string_lossy().to_lowercase().ends_with(".svg"));
    Ok(next.map_or_else(|| PathBuf::from("target").join("timeline.svg"), PathBuf::from))
}

fn parse_rate(text: &str) -> Result<Rate, String> {
    let ratio = || match (text.split_once('/'), text.split_once(['.', ','])) {
        (Some((ticks, seconds)), _) => Some((ticks.parse().ok()?, seconds.parse().ok()?)),
        (None, Some((whole, decimals))) => {
            let seconds = 10_u32.checked_pow(decimals.len().try_into().ok()?)?;
            Some((format!("{whole}{decimals}").parse().ok()?, seconds))
        }
        (None, None) => Some((text.parse().ok()?, 1)),
    };
    let (ticks, seconds) =
        ratio().ok_or("--rate must be like 60, 59.94 or 60000/1001, above 0 and at most 1 MHz")?;
    Rate::ratio(ticks, seconds).map_err(|error| error.to_string())
}
