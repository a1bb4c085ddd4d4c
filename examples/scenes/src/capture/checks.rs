//! Catching files whose numbers would be read without a fault, but aren't milliseconds of frames.

use std::time::Duration;

use super::header::plain_name;
use super::number::is_missing;

const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "grandtotal", "sum", "average", "avg", "mean"];

/// The name of a format that is recognised by this line of its start, but can't be read.
pub fn other_format(line: &str) -> Option<&'static str> {
    if line == "{" || line.contains("\"CaptureData\"") {
        return Some("JSON, as CapFrameX saves it");
    }
    // Such a log may have a `Frametime` column, but its rows are samples, not frames.
    line.contains("Hardware monitoring log").then_some("an Afterburner log")
}

pub fn labels_a_total(cell: &str) -> bool {
    TOTALS.contains(&plain_name(cell).as_str())
}

/// What the rows so far were like.
#[derive(Default)]
pub struct Checks {
    /// Whether every row has started with a number. `None` until a row follows the header.
    pub numbered: Option<bool>,
    /// Counts of frames that are implausibly short, plausible, and implausibly long.
    lengths: [u64; 3],
}

impl Checks {
    /// Refuses a row that starts with a word below rows that all start with numbers.
    pub fn first_cell(&mut self, cell: &str) -> Result<(), String> {
        let is_word = cell.contains(char::is_alphabetic) && cell.parse::<f64>().is_err();
        if is_missing(cell) {
            return Ok(());
        } else if is_word && self.numbered == Some(true) {
            let cell: String = cell.chars().take(40).collect();
            return Err(format!("{cell:?} looks like a summary, not a frame; delete the row"));
        }
        self.numbered = Some(!is_word && self.numbered != Some(false));
        Ok(())
    }

    /// Counts a frame whose column doesn't say its unit.
    pub fn count(&mut self, frame: Duration) {
        match frame.as_nanos() {
            0 => {}
            1..250_000 => self.lengths[0] += 1,
            250_000..=1_000_000_000 => self.lengths[1] += 1,
            _ => self.lengths[2] += 1,
        }
    }

    /// A message, if most of the counted frames suggest a unit other than milliseconds.
    pub fn doubt_about_unit(&self) -> Option<String> {
        let (size, unit) = match self.lengths {
            [short, plausible, long] if short > plausible + long => ("under 0.25", "seconds"),
            [short, plausible, long] if long > plausible + short => ("over 1000", "microseconds"),
            _ => return None,
        };
        Some(format!(
            "most frame times are {size}, so they may be {unit}; give milliseconds, under the heading frame_ms"
        ))
    }
}
