//! Any bytes give rows or an error, and an error's line is in the file.

#![no_main]

use scenes::capture;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let most_lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64 + 1;
    let mut rows = 0;
    match capture::read(bytes, None, |_| rows += 1) {
        Ok(notes) => {
            assert!((1..=most_lines).contains(&rows) && !notes.concat().contains(char::is_control));
        }
        Err(capture::Error::Line { line, cause }) => {
            assert!((1..=most_lines).contains(&line) && !cause.contains(char::is_control));
        }
        Err(error) => {
            assert!(matches!(error, capture::Error::File(_)));
            assert!(!error.to_string().contains(char::is_control));
        }
    }
});
