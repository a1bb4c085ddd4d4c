//! Bytes into lines, and lines into cells.

use std::io::{BufReader, Cursor, Read, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Error, READABLE};

const MOST_LINE_BYTES: usize = 1 << 20;

/// Each line with its number. Other encodings matter only in cells that aren't numbers.
pub fn lines(source: impl Read) -> impl Iterator<Item = Result<(u64, String), Error>> {
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    let mut bytes = BufReader::new(decoded).bytes().peekable();
    (1..).map_while(move |line| {
        bytes.peek()?;
        let is_text = |byte: &Result<u8, _>| !matches!(byte, Ok(b'\r' | b'\n'));
        let text = std::iter::from_fn(|| bytes.next_if(is_text)).take(MOST_LINE_BYTES + 1);
        let text: Result<Vec<u8>, _> = text.collect();
        bytes.next_if(|byte| matches!(byte, Ok(b'\r')));
        bytes.next_if(|byte| matches!(byte, Ok(b'\n')));
        Some(text.map_err(Error::Io).and_then(|text| match text.len() {
            ..=MOST_LINE_BYTES => Ok((line, String::from_utf8_lossy(&text).into_owned())),
            _ => {
                Err(Error::Line { line, cause: format!("the row is over 1 MiB long; {READABLE}") })
            }
        }))
    })
}

/// Splits one line at a time, so that a stray quote can't swallow the next.
pub struct Splitter(csv::Reader<Cursor<String>>);

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self(builder.from_reader(Cursor::default()))
    }

    /// `None` if a quote is left open.
    pub fn split(&mut self, line: &str) -> Option<csv::StringRecord> {
        *self.0.get_mut() = Cursor::new(format!("{line}\n"));
        self.0.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let mut cells = csv::StringRecord::new();
        self.0.read_record(&mut cells).ok()?;
        (!cells.as_slice().ends_with('\n')).then_some(cells)
    }
}

/// A BOM turns up mid-file when files are joined, and Ctrl-Z ends a DOS one.
pub fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|letter: char| letter.is_whitespace() || "\"'\u{feff}\u{1a}".contains(letter))
}
