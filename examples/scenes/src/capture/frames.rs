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
}

impl Frames {
    /// `None` for a frame that a driver generated.
    pub fn add<'a>(
        &mut self,
        header: &Header,
        cell: impl Fn(Option<usize>) -> &'a str,
    ) -> Result<Option<Row>, String> {
        let kind = cell(header.frame_type);
        let generated = !is_missing(kind) && !kind.eq_ignore_ascii_case("application");
        let mut frame = Duration::ZERO;
        for time in [header.frame].into_iter().chain(header.rest_of_frame).map(Some).map(&cell) {
            if !(generated && is_missing(time)) {
                let part =
                    self.numbers.millis(time).map_err(|cause| format!("frame time {cause}"))?;
                frame = frame.saturating_add(part);
            }
        }
        let mut shown = match cell(header.display.or(header.displayed)) {
            time if is_missing(time) || cell(header.dropped) == "1" => Duration::ZERO,
            time => self.numbers.millis(time).map_err(|cause| format!("display time {cause}"))?,
        };
        if let Some((fps, elapsed)) = header.mangohud {
            let number = |column| cell(Some(column)).replace(',', ".").parse::<f64>().ok();
            // Older versions log microseconds, which the row's own rate gives away.
            if number(fps).is_some_and(|fps| (fps * frame.as_secs_f64() - 1e3).abs() < 500.0) {
                frame /= 1_000;
            }
            if let Some(now) = number(elapsed).map(|nanos| nanos / 1e9) {
                let so_far = |[first, _, sum]: [f64; 3]| [first, now, sum + frame.as_secs_f64()];
                self.elapsed = Some(self.elapsed.map_or([now, now, 0.0], so_far));
            }
        }

        // A generated frame has a present of its own, or else repeats the time of the game's.
        let present = cell(header.present_time);
        let (last, after_generated) = replace(&mut self.last_present, (present.into(), generated));
        if !((generated || after_generated) && !present.is_empty() && present == last) {
            self.frame = self.frame.saturating_add(frame);
        }
        self.display = self.display.saturating_add(shown);
        if generated {
            return Ok(None);
        } else if !shown.is_zero() {
            // `DisplayedTime` looks forwards, so it is the display time of the next frame shown.
            let ahead = if header.display.is_none() { shown } else { Duration::ZERO };
            shown = replace(&mut self.display, ahead) - ahead;
        }
        Ok(Some(Row { frame: take(&mut self.frame), display: (!shown.is_zero()).then_some(shown) }))
    }

    /// The frames' share of MangoHud's `elapsed`, where that shows a log made at an interval.
    pub fn sampled_share(&self) -> Option<f64> {
        let share = self.elapsed.map(|[first, last, sum]| sum / (last - first))?;
        // Far more than all of it means that `elapsed` isn't in nanoseconds.
        (share < 0.9 || (1.1..100.0).contains(&share)).then_some(share)
    }
}
