//! Bytes into plain text, whatever the encoding and the line endings.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text with no BOM, UTF-16 decoded, and every line ended by one `\n`.
pub fn plain(source: impl Read) -> impl BufRead {
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    BufReader::new(LineFeeds { inner: decoded.chain(&b"\n"[..]), after_return: false })
}

/// A cell without its padding. Other encodings matter only in cells that aren't numbers.
pub fn cell(bytes: &[u8]) -> Cow<'_, str> {
    // A BOM turns up mid-file when files are joined, and Ctrl-Z ends a DOS one.
    let is_padding = |letter: char| letter.is_whitespace() || "\"'\u{feff}\u{1a}".contains(letter);
    match String::from_utf8_lossy(bytes) {
        Cow::Borrowed(text) => text.trim_matches(is_padding).into(),
        Cow::Owned(text) => text.trim_matches(is_padding).to_owned().into(),
    }
}

/// The `csv` crate reads any line ending, but counts only `\n` in its line numbers.
struct LineFeeds<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.inner.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
