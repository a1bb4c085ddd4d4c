//! A server and a client that follows its clock, over a simulated link. Run it with `--help`.
//!
//! What a game would write is in `examples/scenes/src/netplay/game`.

mod options;

use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use options::Options;
use scenes::netplay::link::Link;
use scenes::netplay::report::{Report, SETTLING};
use scenes::netplay::run::{Run, Scene};
use scenes::netplay::{picture, round_trips};

fn main() -> ExitCode {
    let printed = play().and_then(|text| Ok(std::io::stdout().write_all(text.as_bytes())?));
    printed.map_or_else(
        |error| {
            eprintln!("netplay: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play() -> Result<String, Box<dyn Error>> {
    let options = Options::parse(lexopt::Parser::from_env())
        .map_err(|error| format!("{error} (see --help)"))?;
    if options.help {
        return Ok(options::HELP.into());
    }
    let link = match &options.file {
        Some(path) => read(path).map_err(|error| format!("{path:?}: {error}"))?,
        None => Link::MadeUp,
    };
    let name = options.file.as_deref().and_then(Path::file_name);
    let name = name.map_or("A made-up link".into(), |name| name.to_string_lossy());

    let Options { margins, overloaded_speed, .. } = options;
    let mut report = overloaded_speed.map_or_else(|| Report::new(&link), |_| Report::of_overload());
    for seed in 0..options.seeds {
        let scene = Scene { overloaded_speed, ..margins.into() };
        let run = Run::play(&link, link.length(), scene, seed)?;
        report.add(&run).ok_or_else(|| {
            format!(
                "nothing to score: the round trips last {:?}; they must last over {SETTLING:?}, \
                 and let the client join",
                link.length()
            )
        })?;
        if seed == 0 {
            let path = &options.svg;
            write(path, &picture::draw(&name, &run))
                .map_err(|error| format!("{path:?}: {error}"))?;
        }
    }
    Ok(format!("{}Lead and delay are plotted in {}\n", report.text(), options.svg.display()))
}

fn read(path: &Path) -> Result<Link, round_trips::Error> {
    round_trips::read(File::open(path)?).map(Link::Recorded)
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::write(path, text)
}
