//! Running frames through a stepper, and summing up what happened.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use steadystep::Stepper;

const BAR_WIDTH: u64 = 40;

/// Where one frame left the stepper.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub real: Duration,
    pub ticks: u64,
    pub alpha: f64,
    pub dropped: Duration,
}

pub struct Replay {
    stepper: Stepper,
    real: Duration,
    frames: u64,
    skipped: u64,
    frames_by_ticks: BTreeMap<u64, u64>,
}

impl Replay {
    pub fn new(stepper: Stepper) -> Self {
        Self {
            stepper,
            real: Duration::ZERO,
            frames: 0,
            skipped: 0,
            frames_by_ticks: BTreeMap::new(),
        }
    }

    pub fn run_frame(&mut self, delta: Duration) {
        let frame = self.stepper.begin_frame_with(delta);
        let ticks = std::iter::from_fn(|| self.stepper.next_tick()).count() as u64;
        *self.frames_by_ticks.entry(ticks).or_default() += 1;
        self.real = self.real.saturating_add(delta);
        self.frames += 1;
        self.skipped += u64::from(frame.skipped());
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn moment(&self) -> Moment {
        let stepper = &self.stepper;
        Moment {
            real: self.real,
            ticks: stepper.ticks(),
            alpha: stepper.alpha(),
            dropped: stepper.dropped(),
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let millis = |time: Duration| time.as_secs_f64() * 1e3;
        writeln!(f, "frames     {}", self.frames)?;
        writeln!(f, "ticks      {}", self.stepper.ticks())?;
        writeln!(f, "real time  {:.3} ms", millis(self.real))?;
        writeln!(f, "simulated  {:.3} ms", millis(self.stepper.simulated()))?;
        writeln!(f, "owed       {:.3} ms", millis(self.stepper.owed()))?;
        writeln!(
            f,
            "dropped    {:.3} ms (frames skipped: {})",
            millis(self.stepper.dropped()),
            self.skipped
        )?;
        if self.stepper.held_back() != 0.0 {
            writeln!(f, "held back  {:.3} ms", self.stepper.held_back() * 1e3)?;
        }
        writeln!(f, "\nticks per frame   frames")?;
        for (ticks, &frames) in &self.frames_by_ticks {
            let share = 100.0 * frames as f64 / self.frames as f64;
            let bar = "#".repeat((frames * BAR_WIDTH).div_ceil(self.frames) as usize);
            writeln!(f, "{ticks:15} {frames:8} {share:5.1}% {bar}")?;
        }
        Ok(())
    }
}
