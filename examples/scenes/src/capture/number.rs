//! Milliseconds, with either decimal mark.

use std::time::Duration;

use super::quoted;

/// Remembers the file's decimal mark, because `1,234` among `16.7`s could mean two things.
#[derive(Default)]
pub struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    pub fn millis(&mut self, cell: &str) -> Result<Duration, String> {
        let fault = |cause: &str| format!("{} {cause}", quoted(cell));
        let number = cell.trim_end_matches(',').trim_end_matches("ms").trim_end();
        let (whole, fraction) = number.split_at(number.rfind(['.', ',']).unwrap_or(number.len()));
        let mark = fraction.chars().next();
        let plain = without_thousands(whole, mark).map(|whole| whole + &fraction.replace(',', "."));
        let Some(millis) = plain.and_then(|plain| plain.parse::<f64>().ok()) else {
            return Err(fault("is not a number of milliseconds, such as 16.7"));
        };
        self.decimal_mark = self.decimal_mark.or(mark);
        if let Some((mark, usual)) = mark.zip(self.decimal_mark).filter(|(new, old)| new != old) {
            return Err(fault(&format!("has {mark:?} where the decimal mark has been {usual:?}")));
        }
        Duration::try_from_secs_f64(millis / 1e3)
            .map_err(|_| fault("is out of range; it must be from 0 to 1e22 ms"))
    }
}

/// A damaged first number must be reported, not passed over as a title.
pub fn starts_like_a_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['+', '-', '−', '.', ',']);
    digits.starts_with(char::is_numeric) || text.parse::<f64>().is_ok()
}

pub fn is_missing(cell: &str) -> bool {
    ["", "-", "na", "n/a", "#n/a", "nan", "null"].contains(&cell.to_ascii_lowercase().as_str())
}

/// `1,234` as `1234`. `None` if the separators aren't three digits apart.
fn without_thousands(whole: &str, mark: Option<char>) -> Option<String> {
    let mut groups = whole.split(|by| Some(by) != mark && ",.'\u{a0}\u{202f}".contains(by));
    let first = groups.next()?.to_owned();
    groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))
}
