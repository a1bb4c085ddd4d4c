//! Reading frame times from a CSV file, as capture tools and people save one.
//!
//! Rows are handed on as they are read, so memory is constant and time is linear in the file.

mod frames;
mod header;
mod number;
mod summaries;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use frames::Frames;
use header::Header;
use number::starts_like_a_number;
use summaries::{Labels, labels_a_total};

/// The swap chain to follow is the busiest in this much of the start.
const SURVEY_BYTES: u64 = 512 << 10;
const SOURCE: [&str; 3] = ["application", "processid", "swapchainaddress"];
const MOST_CHAINS_LISTED: usize = 16;
const READABLE: &str = "timeline reads a CSV from PresentMon, FrameView, OCAT or MangoHud, a CSV with a frame_ms, MsBetweenPresents or FrameTime column, or one number of milliseconds a line";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub frame: Duration,
    /// The time since the last frame that was shown, if this one was.
    pub display: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    #[error("{0}")]
    File(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// What was passed over or assumed.
pub type Notes = Vec<String>;
/// Each swap chain's name and count of rows. The first is followed.
type Chains = Vec<(String, u64)>;

/// Reads the file at `path`, keeping only the rows of `app` if one is named.
pub fn read_file(path: &Path, app: Option<&str>, each: impl FnMut(Row)) -> Result<Notes, Error> {
    if !path.is_file() {
        // A pipe can't be read twice.
        return read(File::open(path)?, app, each);
    }
    // A real fault in the survey will be met again.
    let mut chains = Chains::new();
    read_chains(File::open(path)?.take(SURVEY_BYTES), app, &mut chains, drop).ok();
    let busiest = chains.into_iter().rev().max_by_key(|&(_, rows)| rows);
    read_chains(File::open(path)?, app, &mut Vec::from_iter(busiest), each)
}

pub fn read(file: impl Read, app: Option<&str>, each: impl FnMut(Row)) -> Result<Notes, Error> {
    read_chains(file, app, &mut Chains::new(), each)
}

fn read_chains(
    file: impl Read,
    app: Option<&str>,
    chains: &mut Chains,
    mut each: impl FnMut(Row),
) -> Result<Notes, Error> {
    let (mut header, mut frames, mut labels) = <(Header, Frames, Labels)>::default();
    let (mut any, mut below_titles, mut first_total) = (false, None, None);

    for record in table::rows(file)? {
        let (line, record) = record?;
        let cells = Vec::from_iter(record.iter().map(table::unpadded));
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { continue };
        let (cells, above_table) = (&cells[..=last], header.names.is_empty() && !any);
        let is_text = !cells.get(header.frame).is_some_and(|cell| starts_like_a_number(cell));
        let hint = if above_table { format!("; {READABLE}") } else { String::new() };
        let fault = |cause: String| Error::Line { line, cause: cause + &hint };

        if !above_table && is_comment(cells[0]) {
            continue;
        }
        if let Some(next) = (above_table || is_text).then(|| Header::new(&record)).flatten() {
            // Joined files each bring their header.
            (header, below_titles) = (next, None);
            std::mem::take(&mut labels).finish()?;
        } else if above_table && is_text {
            // A title above a bare list may really be a header, or a damaged number.
            header.comma_is_ambiguous = cells[0].contains(',');
            below_titles = Some(line + 1);
        } else if labels_a_total(cells[0]) || labels_a_total(cells[last]) {
            first_total.get_or_insert(line);
        } else {
            header.check_width(cells).map_err(fault)?;
            if follows(SOURCE.map(|name| header.cell(cells, name)), app, chains).map_err(fault)? {
                labels.add(line, cells, header.frame)?;
                any |= frames.add(&header, cells).map_err(fault)?.map(&mut each).is_some();
            }
        }
    }

    labels.finish()?;
    if !any {
        let no_app = app.map(|app| Error::File(format!("no rows have the Application {app:?}")));
        return Err(no_app.unwrap_or_else(|| unreadable("no frame times found")));
    }
    let mut notes = Notes::from_iter(frames.doubt_about_unit());
    // A bare list is milliseconds by definition, but a column called `frame_time` may not be.
    if !notes.is_empty() && !header.names.is_empty() {
        return Err(Error::File(notes.concat()));
    }
    notes.extend(below_titles.map(|line| {
        format!("no known header, so rows from line {line} on are read as milliseconds; {READABLE}")
    }));
    notes.extend(
        first_total.map(|line| format!("totals and averages are left out, from line {line} on")),
    );
    if let [(followed, _), others @ ..] = &chains[..] {
        notes.extend(others.iter().map(|(name, rows)| {
            format!("following the swap chain {followed:?}; for the {rows} rows of another, add --app {name:?}")
        }));
    }
    notes.extend(frames.sampled_share().map(|share| {
        format!("the frames add up to {:.0}% of `elapsed`, so they were logged at an interval; set MangoHud's log_interval=0", share * 100.0)
    }));
    Ok(notes)
}

fn is_comment(cell: &str) -> bool {
    cell == "#" || ["# ", "//", "```"].iter().any(|mark| cell.starts_with(mark))
}

fn unreadable(cause: &str) -> Error {
    Error::File(format!("{cause}; {READABLE}"))
}

/// A cell as a message shows it.
fn quoted(cell: &str) -> String {
    format!("{:?}", String::from_iter(cell.chars().take(40)))
}

/// PresentMon mixes the frames of every program and swap chain, and their sum means nothing. This
/// follows the first chain that `app` allows, and counts the rows of each.
fn follows(source: [&str; 3], app: Option<&str>, chains: &mut Chains) -> Result<bool, String> {
    let (program, name) = (source[0], source.join(":"));
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    let is_wanted = |app| is(app) || source.iter().any(|part| part.eq_ignore_ascii_case(app));
    let first = chains.first().and_then(|(name, _)| name.rsplitn(3, ':').last()).unwrap_or(program);
    if !app.is_none_or(is_wanted) {
        return Ok(false);
    } else if app.is_none() && !first.eq_ignore_ascii_case(program) {
        let cause = format!("frames of {program:?} follow frames of {first:?}");
        return Err(cause + "; choose one with --app");
    }
    let place = chains.iter().position(|(known, _)| is(known)).unwrap_or(chains.len());
    if let Some((_, rows)) = chains.get_mut(place) {
        *rows += 1;
    } else if place < MOST_CHAINS_LISTED {
        chains.push((name, 1));
    }
    Ok(place == 0)
}
