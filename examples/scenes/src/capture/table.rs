//! Finding the table in a file, and reading its rows with the `csv` crate.

use std::cmp::Reverse;
use std::io::{self, Cursor, Read};

use csv::{ByteRecord, ReaderBuilder, StringRecord};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::header::Header;
use super::number::starts_like_a_number;
use super::{Error, READABLE, unreadable};

/// The header must be within this much of the start.
const HEAD_BYTES: u64 = 64 << 10;
/// A row of 1 MiB, and room for the CSV reader to read ahead.
const MOST_ROW_BYTES: u64 = (1 << 20) + (16 << 10);
/// Semicolons come first: where they are used, a comma is a decimal mark.
const DELIMITERS: [u8; 4] = *b";\t,|";
/// Frame times don't rise by exactly a millisecond for this many rows, but frame numbers do.
const ROWS_TO_COUNT: usize = 5;

/// A row's line number, and its cells.
type Record = Result<(u64, StringRecord), Error>;

/// The rows from the header on, or all the rows of a file that has no header.
pub fn rows(file: impl Read) -> Result<impl Iterator<Item = Record>, Error> {
    let mut rest = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let mut head = Vec::new();
    rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let text = String::from_utf8_lossy(&head);
    if text.lines().any(|line| line == "{") || text.contains("\"CaptureData\"") {
        return Err(unreadable("the file is JSON, as CapFrameX saves it"));
    } else if text.contains("Hardware monitoring log") {
        // Such a log may have a `Frametime` column, but its rows are samples, not frames.
        return Err(unreadable("the file is an Afterburner log"));
    }
    let has_returns = head.contains(&b'\r');
    let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut rows = records(&head[..], delimiter, has_returns).flatten();
        let (header, line, row) =
            rows.find_map(|(line, row)| Some((Header::new(&row)?, line, row)))?;
        let is_in_doubt = delimiter == b',' && Header::may_be_one_heading(&row);
        (!is_in_doubt || are_numbered(rows)).then_some((line, header.names.len(), delimiter))
    });
    let first_and_widest = headers.min_by_key(|&(line, width, _)| (line, Reverse(width)));
    let (start, _, delimiter) = first_and_widest.unwrap_or((0, 0, DELIMITERS[0]));
    let is_title = move |row: &Record| matches!(*row, Ok((line, _)) | Err(Error::Line { line, .. }) if line < start);
    Ok(records(Cursor::new(head).chain(rest), delimiter, has_returns).skip_while(is_title))
}

/// Whether rows that were split at commas hold a frame's number and then its time. If not, each may
/// be one time with a decimal comma, as in `1,16`, or with thousands, as in `1,033.25`.
fn are_numbered(rows: impl Iterator<Item = (u64, StringRecord)>) -> bool {
    let read_row = |row: StringRecord| {
        let number =
            unpadded(&row[0]).parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        let second = unpadded(row.get(1)?);
        Some((number, second.is_empty() || second.contains(['.', ','])))
    };
    let frames = rows.map(|(_, row)| row).filter(|row| starts_like_a_number(unpadded(&row[0])));
    let first: Option<Vec<_>> = frames.take(ROWS_TO_COUNT).map(read_row).collect();
    let Some(first) = first else { return false };
    let mut rises = first.windows(2).map(|pair| pair[1].0 - pair[0].0);
    if first.iter().any(|&(_, cannot_be_decimals)| cannot_be_decimals) {
        rises.all(|rise| rise > 0.0)
    } else {
        first.len() == ROWS_TO_COUNT && rises.all(|rise| rise == 1.0)
    }
}

fn records(text: impl Read, delimiter: u8, has_returns: bool) -> impl Iterator<Item = Record> {
    let mut format = ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = format.from_reader(text.take(0));
    let mut next = move || {
        let (mut cells, above) = (ByteRecord::new(), reader.position().line());
        reader.get_mut().set_limit(MOST_ROW_BYTES);
        let found = reader.read_byte_record(&mut cells).map_err(io::Error::from)?;
        // The crate counts only `\n`, and has passed the row's own unless a `\r` came first.
        let inside = cells.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        let line = reader.position().line() - inside - u64::from(!has_returns);
        let line = line.max(above).max(reader.position().record());
        let cause = if inside > 0 || cells.as_slice().contains(&b'\r') {
            // Two stray quotes would swallow the frames between them.
            "a quote is not closed on its line".into()
        } else if reader.get_ref().limit() == 0 {
            format!("the row is over 1 MiB long; {READABLE}")
        } else {
            return Ok(found.then(|| (line, StringRecord::from_byte_record_lossy(cells))));
        };
        Err(Error::Line { line, cause })
    };
    std::iter::from_fn(move || next().transpose())
}

/// A BOM turns up mid-file when files are joined, and Ctrl-Z ends a DOS one.
pub fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || "\"'\u{feff}\u{1a}".contains(letter))
}
