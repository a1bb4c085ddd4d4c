//! Reading a CSV file of round trips.

use std::io::Read;
use std::time::Duration;

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::link::RoundTrip;

const MOST_BYTES: u64 = 32 << 20;
/// Of the whole file, and of one round trip, in milliseconds.
const LONGEST: f64 = 3_600_000.0;
const SENT: &str = "sent_ms";
const TOOK: &str = "round_trip_ms";
/// What tools and people write for a packet that never came back, as its letters alone. A cell with
/// no letter or digit, such as `*` or `-`, is the first.
const LOST: [&str; 17] = [
    "",
    "timeout",
    "timedout",
    "requesttimeout",
    "requesttimedout",
    "lost",
    "loss",
    "drop",
    "dropped",
    "noreply",
    "unreachable",
    "na",
    "nan",
    "null",
    "none",
    "inf",
    "infinity",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    #[error(
        "line 1: no header here or below; it must name the columns {SENT} and {TOOK}, \
         between commas, semicolons, tabs or bars"
    )]
    NoHeader,
    #[error("the file is over the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub fn read(source: impl Read) -> Result<Vec<RoundTrip>, Error> {
    let mut bytes = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    if decoded.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(Error::TooLarge);
    }
    // The `csv` crate reads any line ending, but counts only `\n` in its line numbers.
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n") + "\n";

    for separator in *b",;\t|" {
        let mut rows = rows(&text, separator);
        if let Some((line, header)) = rows.find_map(|(line, row)| Some((line, Header::of(&row)?))) {
            let trips = header.read(rows)?;
            if trips.iter().any(|trip| trip.took.is_some()) {
                return Ok(trips);
            }
            let cause = if trips.is_empty() {
                "no round trips follow the header".into()
            } else {
                format!("every {TOOK} below the header is blank or lost")
            };
            return Err(Error::Line { line, cause });
        }
    }
    Err(Error::NoHeader)
}

/// Each row that isn't blank or a comment, with the line that it starts on.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, in rows of any length, can't fail to be read.
    builder.from_reader(text.as_bytes()).into_records().flatten().filter_map(move |row| {
        // A row's position is that of any empty lines before it.
        let position = row.position()?;
        let rest = text.bytes().skip(position.byte() as usize);
        let line = position.line() + rest.take_while(|&byte| byte == b'\n').count() as u64;
        let first = row.iter().map(str::trim).find(|cell| !cell.is_empty())?;
        // With no space, it may be a spreadsheet's `#N/A`.
        let is_comment = first == "#" || first.starts_with("# ");
        (!is_comment || Header::of(&row).is_some()).then_some((line, row))
    })
}

struct Header {
    sent: usize,
    took: usize,
    columns: usize,
}

impl Header {
    fn of(row: &StringRecord) -> Option<Self> {
        let column = |name| row.iter().position(|cell| letters(cell).eq(letters(name)));
        Some(Self { sent: column(SENT)?, took: column(TOOK)?, columns: row.len() })
    }

    fn read(
        &self,
        rows: impl Iterator<Item = (u64, StringRecord)>,
    ) -> Result<Vec<RoundTrip>, Error> {
        let mut trips = Vec::new();
        let mut first_and_last = None;
        for (line, row) in rows.filter(|(_, row)| Self::of(row).is_none()) {
            let fault = |cause| Error::Line { line, cause };
            let (sent, took) = self.numbers(&row).map_err(fault)?;
            let (first, last) = first_and_last.unwrap_or((sent, sent));
            if !(last..=first + LONGEST).contains(&sent) {
                return Err(fault(format!(
                    "{SENT} is {sent}; it must be from the row before's {last} to an hour after the first"
                )));
            } else if let Some(took) = took.filter(|took| !(0.0..=LONGEST).contains(took)) {
                return Err(fault(format!(
                    "{TOOK} is {took}; it must be from 0 to an hour, or blank for a lost packet"
                )));
            }
            first_and_last = Some((first, sent));
            let duration = |millis: f64| Duration::from_secs_f64(millis / 1e3);
            trips.push(RoundTrip { sent: duration(sent - first), took: took.map(duration) });
        }
        Ok(trips)
    }

    fn numbers(&self, row: &StringRecord) -> Result<(f64, Option<f64>), String> {
        if row.as_slice().contains('\n') {
            return Err("a quote is not closed on this line".into());
        } else if row.iter().skip(self.columns).any(|cell| !cell.trim().is_empty()) {
            return Err("the row has more cells than the header; quote any decimal commas".into());
        }
        let cell = |column| row.get(column).unwrap_or_default();
        let (sent, took) = (millis(SENT, cell(self.sent))?, cell(self.took));
        if LOST.iter().any(|word| letters(took).eq(word.chars())) {
            return Ok((sent, None));
        }
        let took = millis(TOOK, took).map_err(|cause| cause + "; a lost packet's is blank")?;
        Ok((sent, Some(took)))
    }
}

/// What is compared of a name, so that `Round trip (ms)` is `round_trip_ms`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

fn millis(column: &str, cell: &str) -> Result<f64, String> {
    let number = cell.trim().trim_matches(['"', '\'']).trim_end_matches("ms").trim_end();
    let fault =
        |cause| format!("{column} is {:?}; {cause}", cell.chars().take(40).collect::<String>());
    if number.rsplit_once(',').is_some_and(|(_, digits)| digits.len() == 3) {
        return Err(fault("its comma could mark thousands or decimals, so write 1234 or 1.234"));
    }
    let is_thousands_space = |letter| matches!(letter, '\u{a0}' | '\u{202f}');
    let plain = number.replace(is_thousands_space, "").replace(',', ".");
    let parsed = plain.parse().ok().filter(|millis: &f64| millis.is_finite());
    parsed.ok_or_else(|| fault("it must be a number of milliseconds, such as 1234.5"))
}
