//! Telling the rows that sum up frames from the frames themselves.

use super::header::plain_name;
use super::number::is_missing;
use super::{Error, quoted};

const TOTALS: [&str; 8] =
    ["total", "totals", "subtotal", "grandtotal", "sum", "average", "avg", "mean"];
/// These may also name a graphics preset, so they count only on a row of their own.
const STATISTICS: [&str; 5] = ["max", "maximum", "min", "minimum", "median"];
const MOST_LABELS: usize = 100;

pub fn labels_a_total(cell: &str) -> bool {
    TOTALS.contains(&plain_name(cell).as_str())
}

/// Finds a summary under any label: frames share their labels, but a summary has its own.
#[derive(Default)]
pub struct Labels {
    /// Each label, after the line on which it first came.
    seen: Vec<(u64, String)>,
    /// How many labels had been seen when one last came again. The rest may be a summary.
    settled: usize,
}

impl Labels {
    pub fn add(&mut self, line: u64, cells: &[&str], frame_column: usize) -> Result<(), Error> {
        let label = match frame_column {
            0 => cells.iter().skip(1).find(|cell| is_word(cell)),
            _ => cells.iter().take(frame_column).find(|cell| !cell.is_empty()),
        };
        // All numbers are one label, and `frame 10` carries on from `frame 1`.
        let label = label.map_or("", |label| if is_word(label) { label } else { "0" });
        let letters = |label: &str| label.replace(|letter: char| !letter.is_alphabetic(), "");
        let first = self.seen.first().filter(|_| is_word(label));
        let is_like_first = || first.is_some_and(|(_, first)| letters(first) == letters(label));
        if self.seen.iter().any(|(_, seen)| seen == label) || is_like_first() {
            self.refuse(|new| new != label && self.stands_out(new))?;
            self.settled = self.seen.len();
        } else if self.seen.len() < MOST_LABELS {
            self.seen.push((line, label.into()));
        } else {
            // Starting afresh bounds the memory.
            *self = Self::default();
        }
        Ok(())
    }

    /// Refuses any new label at the end of a table whose labels have repeated.
    pub fn finish(self) -> Result<(), Error> {
        self.refuse(|new| self.settled > 0 || self.stands_out(new))
    }

    fn stands_out(&self, label: &str) -> bool {
        STATISTICS.contains(&plain_name(label).as_str()) || self.seen[0].1 == "0" && is_word(label)
    }

    fn refuse(&self, is_summary: impl Fn(&str) -> bool) -> Result<(), Error> {
        let found = self.seen[self.settled..].iter().find(|(_, label)| is_summary(label));
        let Some((line, label)) = found else { return Ok(()) };
        let cause = format!("{} looks like a summary, not a frame; delete the row", quoted(label));
        Err(Error::Line { line: *line, cause })
    }
}

fn is_word(cell: &str) -> bool {
    cell.contains(char::is_alphabetic) && cell.parse::<f64>().is_err() && !is_missing(cell)
}
