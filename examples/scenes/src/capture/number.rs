//! Milliseconds, with either decimal mark.

use std::time::Duration;

/// Remembers the file's decimal mark, because `1,234` among `16.7`s could mean two things.
#[derive(Default)]
pub struct Numbers {
    decimal_mark: Option<char>,
}

impl Numbers {
    pub fn millis(&mut self, cell: &str) -> Result<Duration, String> {
        let fault =
            |cause: &str| format!("{:?} {cause}", cell.chars().take(40).collect::<String>());
        let number = cell.trim_end_matches(',');
        let number = number.strip_suffix("ms").unwrap_or(number).trim_end();
        let mark = number.chars().rfind(|letter| matches!(letter, '.' | ','));
        let (whole, fraction) =
            mark.and_then(|mark| number.rsplit_once(mark)).unwrap_or((number, ""));

        let plain = without_thousands(whole, mark).map(|whole| match mark {
            Some(_) => format!("{whole}.{fraction}"),
            None => whole,
        });
        let Some(millis) = plain.and_then(|plain| plain.parse::<f64>().ok()) else {
            return Err(fault("is not a number of milliseconds, such as 16.7"));
        };
        if let Some(mark) = mark {
            let usual = *self.decimal_mark.get_or_insert(mark);
            if mark != usual {
                return Err(fault(&format!(
                    "has {mark:?} where earlier rows have the decimal mark {usual:?}"
                )));
            }
        }
        Duration::try_from_secs_f64(millis / 1e3)
            .map_err(|_| fault("is out of range; it must be from 0 to 1e22 ms"))
    }
}

pub fn is_missing(cell: &str) -> bool {
    ["", "-", "na", "n/a", "#n/a", "nan", "null"]
        .iter()
        .any(|missing| cell.eq_ignore_ascii_case(missing))
}

/// `1,234` as `1234`. `None` if the separators aren't three digits apart.
fn without_thousands(whole: &str, decimal_mark: Option<char>) -> Option<String> {
    let is_separator =
        |letter: char| Some(letter) != decimal_mark && ",.'\u{a0}\u{202f}".contains(letter);
    let mut groups = whole.split(is_separator);
    let first = groups.next()?.to_owned();
    groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))
}
