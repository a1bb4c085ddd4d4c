//! Replays a file of frame times through a stepper. Run it with `--help`.

mod options;
mod picture;
mod replay;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use options::Options;
use replay::Replay;
use scenes::{capture, smoothing_score};
use steadystep::Stepper;

/// In milliseconds: 60 fps, 144 fps, 30 fps, a hitch, and 60 fps again.
const BUILT_IN: &str = "16.7 16.1 17.4 16.5 16.9 16.3 17.0 16.6 6.9 7.0 6.9 7.0 6.9 6.9 7.0 6.9 7.0 \
    6.9 6.9 7.0 33.3 33.4 33.3 33.3 300 16.7 16.2 17.1 16.6 16.8 16.5 16.7";

fn main() -> ExitCode {
    let printed = report().and_then(|text| Ok(std::io::stdout().write_all(text.as_bytes())?));
    printed.map_or_else(
        |error| {
            eprintln!("timeline: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn report() -> Result<String, Box<dyn Error>> {
    let options = Options::parse(lexopt::Parser::from_env())
        .map_err(|error| format!("{error} (see --help)"))?;
    if options.help {
        return Ok(options::help() + "\n");
    }

    let mut replay =
        Replay::new(Stepper::builder().rate(options.rate).smoothing(options.smooth).build()?);
    let mut scorer = options.smooth.then(smoothing_score::Scorer::default);
    let (mut start, mut drawn) = (replay.moment(), Vec::new());
    let each = |row: capture::Row| {
        replay.run_frame(row.frame);
        if let Some(scorer) = &mut scorer {
            scorer.add(row.frame, row.display);
        }
        match replay.frames().checked_sub(options.from) {
            Some(0) => start = replay.moment(),
            Some(1..=picture::FRAMES_DRAWN) => drawn.push(replay.moment()),
            _ => {}
        }
    };
    let app = options.app.as_deref();
    let notes = match &options.file {
        Some(path) => {
            capture::read_file(path, app, each).map_err(|error| format!("{path:?}: {error}"))?
        }
        None => capture::read(BUILT_IN.replace(' ', "\n").as_bytes(), app, each)?,
    };
    notes.iter().for_each(|note| eprintln!("timeline: {note}"));

    let mut report = replay.to_string();
    if let Some(scores) = scorer.and_then(|scorer| scorer.scores()) {
        report += &format!("\n{scores}");
    }
    if let Some(path) = &options.svg {
        if drawn.is_empty() {
            return Err(format!(
                "--from is {}; it must be under {}, the number of frames",
                options.from,
                replay.frames()
            )
            .into());
        }
        let name = options.file.as_deref().and_then(Path::file_name);
        let name = name.map_or("Built-in frames".into(), |name| name.to_string_lossy());
        let smoothed = if options.smooth { ", smoothed" } else { "" };
        let title = format!("{name}, with ticks of {:.3?}{smoothed}", options.rate.period());
        write(path, &picture::draw(&title, start, &drawn))
            .map_err(|error| format!("{path:?}: {error}"))?;
        let last = options.from + drawn.len() as u64 - 1;
        report += &format!("\nFrames {} to {last} are drawn in {}\n", options.from, path.display());
    }
    Ok(report)
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::write(path, text)
}
