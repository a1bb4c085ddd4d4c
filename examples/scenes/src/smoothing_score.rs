//! How much nearer to the display's own times a smoother brings the deltas.
//!
//! For each shown frame, the time animated since the last shown frame is compared with the time
//! that the display took. "Same-row" animates a frame with its own delta. "Next-row" uses the one
//! before, as a loop must, since it learns a delta only after showing the frame.

use std::fmt;
use std::time::Duration;

use steadystep::Smoother;

/// The rows left out for settling, in a short file and in a long one.
const WARM_UPS: [u64; 2] = [10, 240];
const MOST_SHORT_ROWS: u64 = 1_000;

/// Each error is an RMS in milliseconds: smoothed, then unsmoothed.
pub struct Scores {
    pub same_row: [f64; 2],
    pub next_row: [f64; 2],
    pub worst_drift_ms: f64,
}

#[derive(Default)]
pub struct Scorer {
    smoother: Smoother,
    rows: u64,
    last_deltas: [f64; 2],
    last_shown: Option<u64>,
    /// Same-row, then next-row; each smoothed, then unsmoothed.
    animated: [[f64; 2]; 2],
    /// For each warm-up, the squares of the errors in `animated`, and how many there are.
    squares: [([[f64; 2]; 2], f64); 2],
    worst_drift_ms: f64,
}

impl Scorer {
    pub fn add(&mut self, frame: Duration, display: Option<Duration>) {
        let millis = |time: Duration| time.as_secs_f64() * 1e3;
        let deltas = [self.smoother.smooth(frame), frame].map(millis);
        self.worst_drift_ms = self.worst_drift_ms.max(self.smoother.held_back().abs() * 1e3);
        for (sum, delta) in self
            .animated
            .as_flattened_mut()
            .iter_mut()
            .zip([deltas, self.last_deltas].as_flattened())
        {
            *sum += delta;
        }
        self.last_deltas = deltas;
        if let Some(display) = display {
            self.show(millis(display));
        }
        self.rows += 1;
    }

    fn show(&mut self, display: f64) {
        let animated = std::mem::take(&mut self.animated);
        let last_shown = self.last_shown.replace(self.rows);
        for ((squares, count), warm_up) in self.squares.iter_mut().zip(WARM_UPS) {
            if last_shown >= Some(warm_up) {
                *count += 1.0;
                for (square, time) in
                    squares.as_flattened_mut().iter_mut().zip(animated.as_flattened())
                {
                    *square += (time - display).powi(2);
                }
            }
        }
    }

    /// `None` without display times past the warm-up.
    pub fn scores(&self) -> Option<Scores> {
        let (squares, count) = self.squares[usize::from(self.rows > MOST_SHORT_ROWS)];
        let [same_row, next_row] = squares.map(|pair| pair.map(|sum| (sum / count).sqrt()));
        (count > 0.0).then_some(Scores { same_row, next_row, worst_drift_ms: self.worst_drift_ms })
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "RMS error against the display   smoothed  unsmoothed  ratio")?;
        for (name, [smoothed, plain]) in [("same-row", self.same_row), ("next-row", self.next_row)]
        {
            let ratio =
                if plain > 1e-6 { format!("{:.3}", smoothed / plain) } else { "-".to_owned() };
            writeln!(f, "{name:30} {smoothed:6.3} ms {plain:8.3} ms {ratio:>6}")?;
        }
        writeln!(f, "{:30} {:6.3} ms", "worst drift", self.worst_drift_ms)
    }
}
