//! Reading frame times from a CSV file, as people really save one.
//!
//! Rows are handed on as they are read, so memory is constant and time is linear in the file.

mod layout;
mod number;
mod text;

use std::fs::File;
use std::io::{BufRead, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use layout::Layout;
use number::Numbers;

/// A day of PresentMon rows at 1,000 frames a second is about 26 GB.
pub const MOST_FILE_BYTES: u64 = 64 << 30;
const MOST_ROW_BYTES: u64 = 1 << 20;
/// The header must be within this much of the start.
const HEAD_BYTES: u64 = 64 << 10;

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
    #[error(
        "no frame times found; give a frame_ms or MsBetweenPresents column, or one number of milliseconds a line"
    )]
    Empty,
    #[error("no rows have the Application {0:?}")]
    NoSuchApp(String),
    #[error("the file is over the limit of {} GiB", MOST_FILE_BYTES >> 30)]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
}

/// Reads the file at `path`, keeping only the rows of `app` if one is named.
///
/// Returns how many lines above a bare list were taken for titles, as one may be a damaged number.
pub fn read_file(path: &Path, app: Option<&str>, each: impl FnMut(Row)) -> Result<u64, Error> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_FILE_BYTES {
        return Err(Error::TooLarge);
    }
    read(file, app, each)
}

pub fn read(source: impl Read, app: Option<&str>, mut each: impl FnMut(Row)) -> Result<u64, Error> {
    let mut text = text::plain(source);
    let mut head = Vec::new();
    text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    text.by_ref().take(MOST_ROW_BYTES).read_until(b'\n', &mut head)?;
    let layout = Layout::find(&head)?;

    let body = Cursor::new(&head[layout.bytes_before..]).chain(text);
    let mut csv = layout::csv_reader(layout.delimiter, body.take(0));
    let mut rows = Rows::new(&layout, app);
    let mut record = csv::ByteRecord::new();
    loop {
        // Without a limit, an unclosed quote would gather the rest of the file in memory.
        csv.get_mut().set_limit(MOST_ROW_BYTES);
        let found = csv.read_byte_record(&mut record)?;
        let line = layout.lines_before + first_line_of(&record, csv.position());
        let fault = |cause: String| Error::Line { line, cause };

        if csv.position().byte() > MOST_FILE_BYTES {
            return Err(Error::TooLarge);
        } else if record.as_slice().contains(&b'\n') {
            return Err(fault("a quote is not closed on this line".into()));
        } else if csv.get_ref().limit() == 0 {
            return Err(fault(format!("the row is over {} MiB long", MOST_ROW_BYTES >> 20)));
        } else if !found {
            rows.finish()?;
            return Ok(if layout.has_header { 0 } else { layout.lines_before });
        } else if let Some(row) = rows.parse(&record).map_err(fault)? {
            each(row);
        }
    }
}

/// Counts back from the record's `end`, because its own position is that of any blank lines before.
fn first_line_of(record: &csv::ByteRecord, end: &csv::Position) -> u64 {
    let bytes = record.as_slice();
    let breaks_within = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
    let ends_its_line = !bytes.ends_with(b"\n");
    end.line().saturating_sub(breaks_within + u64::from(ends_its_line)).max(1)
}

/// Turns records into rows, and remembers what they must agree on.
struct Rows<'a> {
    layout: &'a Layout,
    numbers: Numbers,
    wanted_app: Option<&'a str>,
    first_app: Option<String>,
    any: bool,
}

impl<'a> Rows<'a> {
    fn new(layout: &'a Layout, wanted_app: Option<&'a str>) -> Self {
        Self { layout, numbers: Numbers::default(), wanted_app, first_app: None, any: false }
    }

    /// `None` for a blank row, a comment, a repeated header or another program's frame.
    fn parse(&mut self, record: &csv::ByteRecord) -> Result<Option<Row>, String> {
        let cell = |column: usize| text::cell(record.get(column).unwrap_or_default());
        let Some(last) = (0..record.len()).rfind(|&column| !cell(column).is_empty()) else {
            return Ok(None);
        };
        let frame = cell(self.layout.frame);
        if layout::is_comment(&cell(0)) || layout::is_frame_header(&frame) {
            return Ok(None);
        }
        if last >= self.layout.columns {
            return Err(format!(
                "the row has {} cells, not {}; quote decimal commas, or name the columns in a header",
                last + 1,
                self.layout.columns
            ));
        }
        if !self.is_wanted(&self.layout.app.map(cell).unwrap_or_default())? {
            return Ok(None);
        }
        let frame = self.numbers.millis(&frame).map_err(|cause| format!("frame time {cause}"))?;
        let display = match self.layout.display.map(cell).filter(|cell| !number::is_missing(cell)) {
            Some(cell) => {
                self.numbers.millis(&cell).map_err(|cause| format!("display time {cause}"))?
            }
            None => Duration::ZERO,
        };
        self.any = true;
        Ok(Some(Row { frame, display: Some(display).filter(|time| !time.is_zero()) }))
    }

    /// PresentMon mixes every program's frames in one file, and their sum means nothing.
    fn is_wanted(&mut self, app: &str) -> Result<bool, String> {
        if let Some(wanted) = self.wanted_app {
            return Ok(app.eq_ignore_ascii_case(wanted));
        }
        let first = self.first_app.get_or_insert_with(|| app.to_owned());
        if first.eq_ignore_ascii_case(app) {
            return Ok(true);
        }
        Err(format!("frames of {app:?} follow frames of {first:?}; choose one with --app"))
    }

    fn finish(self) -> Result<(), Error> {
        match self.wanted_app {
            _ if self.any => Ok(()),
            Some(app) => Err(Error::NoSuchApp(app.to_owned())),
            None => Err(Error::Empty),
        }
    }
}
