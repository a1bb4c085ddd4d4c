//! Reading frame times from a CSV file, as capture tools and people save one.
//!
//! Rows are handed on as they are read, so memory is constant and time is linear in the file.

mod checks;
mod frames;
mod header;
mod number;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use checks::Checks;
use frames::Frames;
use header::Header;

/// The header must be within this much of the start.
const HEAD_BYTES: usize = 64 << 10;
/// The swap chain to follow is the busiest in this much of the start.
const SURVEY_BYTES: u64 = 512 << 10;
const MOST_CHAINS_LISTED: usize = 16;
const READABLE: &str = "timeline reads a CSV from PresentMon, FrameView, OCAT or MangoHud, a CSV with a frame_ms column, or one number of milliseconds a line";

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
    #[error("no frame times found; {READABLE}")]
    Empty,
    #[error("the file is {0}; {READABLE}")]
    OtherFormat(&'static str),
    #[error("{0}")]
    Unit(String),
    #[error("no rows have the Application {0:?}")]
    NoSuchApp(String),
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
    let (mut lines, mut head, mut bytes) = (text::lines(file), Vec::new(), 0);
    while bytes < HEAD_BYTES {
        let Some((line, text)) = lines.next().transpose()? else { break };
        bytes += text.len() + 1;
        head.push((line, text));
    }
    if let Some(format) = head.iter().find_map(|(_, text)| checks::other_format(text)) {
        return Err(Error::OtherFormat(format));
    }
    let (mut notes, mut checks, mut first_total) = (Notes::new(), Checks::default(), None);
    let (titles, mut header) = find_start(&head, &mut notes).ok_or(Error::Empty)?;
    let (mut splitter, mut frames, mut any) = (header.splitter(), Frames::default(), false);

    for numbered in head.into_iter().skip(titles).map(Ok).chain(lines) {
        let (line, text) = numbered?;
        let is_unknown_file = header.delimiter.is_none() && !any;
        let fault = |cause: String| Error::Line {
            line,
            cause: if is_unknown_file { format!("{cause}; {READABLE}") } else { cause },
        };
        let cells = splitter.split(&text).ok_or_else(|| fault("a quote is not closed".into()))?;
        let cell = |column: Option<usize>| {
            text::unpadded(column.and_then(|column| cells.get(column)).unwrap_or_default())
        };
        let Some(last) = (0..cells.len()).rfind(|&column| !cell(Some(column)).is_empty()) else {
            continue;
        };
        let (first, frame) = (cell(Some(0)), cell(Some(header.frame)));
        if first == "#" || ["# ", "//", "```"].iter().any(|mark| first.starts_with(mark)) {
            continue;
        }
        // Joined files each bring their header.
        if let Some(next) = (!starts_like_a_number(frame)).then(|| Header::parse(&text)).flatten() {
            (splitter, header, checks.numbered) = (next.splitter(), next, None);
        } else if [first, cell(Some(last))].into_iter().any(checks::labels_a_total) {
            first_total.get_or_insert(line);
        } else if last > header.last_column && !header.rows_may_be_longer {
            let (found, named) = (last + 1, header.last_column + 1);
            return Err(fault(format!(
                "the row has {found} cells, not {named}; quote decimal commas, or name the columns in a header"
            )));
        } else if header.comma_is_ambiguous && text.trim_matches(',').contains(',') {
            return Err(fault(
                "the comma may be a decimal mark or part two columns; name the column of frame times frame_ms".into(),
            ));
        } else if follows(header.source.map(cell), app, chains).map_err(fault)? {
            if header.frame != 0 {
                checks.first_cell(first).map_err(fault)?;
            }
            let row = frames.add(&header, cell).map_err(fault)?;
            if let Some(row) = row.filter(|_| !header.unit_is_known) {
                checks.count(row.frame);
            }
            any |= row.map(&mut each).is_some();
        }
    }

    if !any {
        return Err(app.map_or(Error::Empty, |app| Error::NoSuchApp(app.to_owned())));
    }
    match checks.doubt_about_unit() {
        // A bare list is milliseconds by definition, but a column called `frame_time` may not be.
        Some(doubt) if header.delimiter.is_some() => return Err(Error::Unit(doubt)),
        doubt => notes.extend(doubt),
    }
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

/// Looks for a header, and failing that for a bare list. Says how many lines come before the rows.
fn find_start(head: &[(u64, String)], notes: &mut Notes) -> Option<(usize, Header)> {
    let mut lines = head.iter().map(|(_, text)| text::unpadded(text));
    let header = head.iter().find_map(|(line, text)| Some((*line as usize, Header::parse(text)?)));
    header.or_else(|| {
        let titles = lines.clone().position(starts_like_a_number)?;
        let title = lines.by_ref().take(titles).filter(|line| !line.is_empty()).last();
        // One of them may be a damaged number.
        notes.extend(title.map(|_| {
            format!(
                "no known header; the numbers from line {} on are taken as milliseconds",
                titles + 1
            )
        }));
        Some((titles, Header::of_list_under(title.unwrap_or_default())))
    })
}

/// A damaged first number must be reported, not passed over as a title.
fn starts_like_a_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['+', '-', '−', '.', ',']);
    digits.starts_with(char::is_numeric) || text.parse::<f64>().is_ok()
}

/// PresentMon mixes the frames of every program and swap chain, and their sum means nothing. This
/// follows the first chain that `app` allows, and counts the rows of each.
fn follows(source: [&str; 3], app: Option<&str>, chains: &mut Chains) -> Result<bool, String> {
    let name = source.join(":");
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    if app.is_some_and(|app| !is(app) && !source.iter().any(|part| part.eq_ignore_ascii_case(app)))
    {
        return Ok(false);
    }
    let first = chains.first().and_then(|(first, _)| first.rsplitn(3, ':').last());
    if let Some(first) =
        first.filter(|first| app.is_none() && !first.eq_ignore_ascii_case(source[0]))
    {
        return Err(format!(
            "frames of {:?} follow frames of {first:?}; choose one with --app",
            source[0]
        ));
    }
    let place = chains.iter().position(|(known, _)| is(known)).unwrap_or(chains.len());
    if let Some((_, rows)) = chains.get_mut(place) {
        *rows += 1;
    } else if place < MOST_CHAINS_LISTED {
        chains.push((name, 1));
    }
    Ok(place == 0)
}
