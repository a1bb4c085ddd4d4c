//! Finding the header, the delimiter and the columns from the start of a file.

use std::io::Read;

use super::{Error, text};

/// Semicolons come first: where they are used, a comma is a decimal mark.
const DELIMITERS: [u8; 4] = *b";\t,|";
const FRAME_NAMES: [&str; 2] = ["framems", "msbetweenpresents"];
const DISPLAY_NAMES: [&str; 2] = ["displayms", "msbetweendisplaychange"];

#[derive(Debug)]
pub struct Layout {
    pub delimiter: u8,
    pub columns: usize,
    pub frame: usize,
    pub display: Option<usize>,
    pub app: Option<usize>,
    /// The titles and the header, which come before the rows.
    pub lines_before: u64,
    pub bytes_before: usize,
    pub has_header: bool,
}

impl Layout {
    /// Looks for a header, and failing that for the first number of a bare list.
    pub fn find(head: &[u8]) -> Result<Self, Error> {
        let lines: Vec<&[u8]> = head.split_inclusive(|&byte| byte == b'\n').collect();
        let header = lines
            .iter()
            .enumerate()
            .find_map(|(index, line)| Some((index + 1, Self::of_header(line)?)));
        let (skipped, layout) = match header {
            Some(found) => found,
            None => (
                lines.iter().position(|line| starts_like_a_number(line)).ok_or(Error::Empty)?,
                Self::BARE_LIST,
            ),
        };
        let bytes_before = lines[..skipped].iter().map(|line| line.len()).sum();
        Ok(Self { lines_before: skipped as u64, bytes_before, ..layout })
    }

    const BARE_LIST: Self = Self {
        delimiter: b';',
        columns: 1,
        frame: 0,
        display: None,
        app: None,
        lines_before: 0,
        bytes_before: 0,
        has_header: false,
    };

    fn of_header(line: &[u8]) -> Option<Self> {
        // Setting up a CSV reader is slow, so most lines are ruled out without one.
        let letters = plain_name(&text::cell(line));
        if !FRAME_NAMES.iter().any(|name| letters.contains(name)) {
            return None;
        }
        let splits = DELIMITERS.into_iter().rev().filter_map(|delimiter| {
            let record = csv_reader(delimiter, line).byte_records().next()?.ok()?;
            let names: Vec<String> =
                record.iter().map(|cell| plain_name(&text::cell(cell))).collect();
            let column =
                |wanted: &[&str]| names.iter().position(|name| wanted.contains(&name.as_str()));
            Some(Self {
                delimiter,
                columns: names.len(),
                frame: column(&FRAME_NAMES)?,
                display: column(&DISPLAY_NAMES),
                app: column(&["application"]),
                has_header: true,
                ..Self::BARE_LIST
            })
        });
        splits.max_by_key(|layout| layout.columns)
    }
}

pub fn csv_reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

pub fn is_frame_header(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && FRAME_NAMES.contains(&plain_name(cell).as_str())
}

pub fn is_comment(first_cell: &str) -> bool {
    first_cell.starts_with("# ") || first_cell.starts_with("//") || first_cell == "#"
}

/// `Frame (ms)`, `FRAME_MS` and `frame_ms` are one name.
fn plain_name(cell: &str) -> String {
    cell.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// A damaged first number must be reported, not passed over as a title.
fn starts_like_a_number(line: &[u8]) -> bool {
    let cell = text::cell(line);
    let digits = cell.trim_start_matches(['+', '-', '−', '.', ',']);
    digits.starts_with(char::is_numeric) || cell.parse::<f64>().is_ok()
}
