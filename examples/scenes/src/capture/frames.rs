//! What each tool's rows mean.

use std::mem::{replace, take};
use std::time::Duration;

use super::Row;
use super::header::Header;
use super::number::{Numbers, is_missing};

/// Turns the rows of one swap chain into the game's frames.
#[derive(Default)]
pub struct Frames {
    numbers: Numbers,
    /// Time that belongs to the game's next frame, and to its next shown one.
    frame: Duration,
    display: Duration,
    /// When the last row was presented, and whether it was generated.
    last_present: (String, bool),
    /// MangoHud's first `elapsed` and its latest, and the frame times between, in seconds.
    elapsed: Option<[f64; 3]>,
    /// Counts of frames that are implausibly short, plausible, and implausibly long.
    lengths: [u64; 3],
}

impl Frames {
    /// `None` for a frame that a driver generated.
    pub fn add(&mut self, header: &Header, cells: &[&str]) -> Result<Option<Row>, String> {
        let cell = |name: &str| header.cell(cells, name);
        let kind = cell("frametype");
        let generated = !is_missing(kind) && !kind.eq_ignore_ascii_case("application");
        let time = cells.get(header.frame).copied().unwrap_or_default();
        let wait = (header.frame_name() == "cpubusy").then(|| cell("cpuwait"));
        let mut frame = Duration::ZERO;
        for time in [time].into_iter().chain(wait).filter(|time| !(generated && is_missing(time))) {
            let part = self.numbers.millis(time).map_err(|cause| format!("frame time {cause}"))?;
            frame = frame.saturating_add(part);
        }
        let display =
            ["displayms", "msbetweendisplaychange"].into_iter().find(|name| header.has(name));
        let mut shown = match cell(display.unwrap_or("displayedtime")) {
            time if is_missing(time) || cell("dropped") == "1" => Duration::ZERO,
            time => self.numbers.millis(time).map_err(|cause| format!("display time {cause}"))?,
        };
        if header.is_mangohud() {
            let number = |name| cell(name).replace(',', ".").parse::<f64>().ok();
            // Older versions log microseconds, which the row's own rate gives away.
            if number("fps").is_some_and(|fps| (fps * frame.as_secs_f64() - 1e3).abs() < 500.0) {
                frame /= 1_000;
            }
            if let Some(now) = number("elapsed").map(|nanos| nanos / 1e9) {
                let so_far = |[first, _, sum]: [f64; 3]| [first, now, sum + frame.as_secs_f64()];
                self.elapsed = Some(self.elapsed.map_or([now, now, 0.0], so_far));
            }
        }
        match frame.as_micros() {
            _ if frame.is_zero() || header.unit_is_known() => {}
            ..250 => self.lengths[0] += 1,
            250..=1_000_000 => self.lengths[1] += 1,
            _ => self.lengths[2] += 1,
        }

        // A generated frame has a present of its own, or else repeats the time of the game's.
        let clock = header.names.iter().find(|name| name.starts_with("timein"));
        let present = clock.map_or("", |name| cell(name));
        let (last, after_generated) = replace(&mut self.last_present, (present.into(), generated));
        if !((generated || after_generated) && !present.is_empty() && present == last) {
            self.frame = self.frame.saturating_add(frame);
        }
        self.display = self.display.saturating_add(shown);
        if generated {
            return Ok(None);
        } else if !shown.is_zero() {
            // `DisplayedTime` looks forwards, so it is the display time of the next frame shown.
            let ahead = if display.is_none() { shown } else { Duration::ZERO };
            shown = replace(&mut self.display, ahead) - ahead;
        }
        Ok(Some(Row { frame: take(&mut self.frame), display: (!shown.is_zero()).then_some(shown) }))
    }

    /// A message, if most frames suggest a unit other than milliseconds.
    pub fn doubt_about_unit(&self) -> Option<String> {
        let [short, plausible, long] = self.lengths;
        let seconds = (short > plausible + long).then_some("under 0.25, so they may be seconds");
        let micros = (long > plausible + short).then_some("over 1000, so they may be microseconds");
        let advice = "give milliseconds, under the heading frame_ms";
        seconds.or(micros).map(|doubt| format!("most frame times are {doubt}; {advice}"))
    }

    /// The frames' share of MangoHud's `elapsed`, where that shows a log made at an interval.
    pub fn sampled_share(&self) -> Option<f64> {
        let share = self.elapsed.map(|[first, last, sum]| sum / (last - first))?;
        // Far more than all of it means that `elapsed` isn't in nanoseconds.
        (share < 0.9 || (1.1..100.0).contains(&share)).then_some(share)
    }
}
