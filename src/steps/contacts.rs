//! Decides where a contact ends a step, given the contacts that the tick has had so far.
//!
//! A body that rests on another touches it again as soon as the game has pushed it out. These rules
//! keep such a body from using up a tick's steps, and leave every other contact exact. The docs of
//! `Steps::end_at_contact` define a *gentle* contact and a *pressed* contact.

use core::mem::take;

use super::crossing::{Crossing, Gap};
use super::gap::first_below_zero;

/// Until a tick has had this many contacts, a step ends before an overlap gets deeper. After that,
/// an overlap may double in a step, so that a pair which the game lets pass through does not take
/// thousands of steps.
const FIRM_CONTACTS: u16 = 16;
/// How many of a tick's steps may end at a contact, however soon it comes.
const EXACT_CONTACTS: u16 = 3_072;
/// After `EXACT_CONTACTS`, no contact makes a step shorter than the tick divided by this. So shapes
/// that keep touching can't keep the tick from ending, and other contacts are still found, though a
/// little late.
const COARSE_STEPS: f64 = 1_024.0;

/// How many of a tick's gentle contacts are exact, as long as none comes just as far into its step
/// as the one before.
const EXACT_GENTLE_CONTACTS: u8 = 4;

/// The contacts that have shortened a tick's steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contacts {
    tick_secs: f64,
    /// How many steps before the latest were shortened.
    count: u16,
    /// How many of those ended at a gentle contact, and how far into its step the last of them came.
    gentle_count: u8,
    last_gentle_secs: Option<f64>,
    /// What has shortened the latest step. Another pair may yet shorten it more.
    latest: Option<Ending>,
}

/// Where one pair needs a step to end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    /// The seconds from the step's start.
    pub(super) secs: f64,
    /// Whether shapes that were apart meet at that moment.
    pub(super) is_hit: bool,
    /// The moment of a contact that the step must pass, because the tick has had too many.
    pub(super) passes: Option<f64>,
    is_gentle: bool,
}

impl Contacts {
    #[inline]
    pub(super) const fn new(tick_secs: f64) -> Self {
        Self { tick_secs, count: 0, gentle_count: 0, last_gentle_secs: None, latest: None }
    }

    /// Counts the contact that ended the latest step, now that nothing can shorten that step more.
    #[inline]
    pub(super) fn begin_step(&mut self) {
        let Some(ending) = take(&mut self.latest) else { return };
        self.count = self.count.saturating_add(1);
        if ending.is_gentle {
            self.gentle_count = self.gentle_count.saturating_add(1);
            self.last_gentle_secs = Some(ending.secs);
        }
    }

    /// Notes that the latest step, which was `dt` seconds long, now has this ending.
    pub(super) fn note(&mut self, ending: Ending, dt: f64) {
        if ending.secs < dt {
            self.latest = Some(ending);
        } else if let Some(tied) = &mut self.latest {
            tied.is_gentle |= ending.is_gentle;
        }
    }

    /// Where `gap` ends a step of `dt` seconds, which starts `left_secs` before the end of the tick.
    #[inline]
    pub(super) fn ending(
        &self,
        dt: f64,
        left_secs: f64,
        mut gap: impl FnMut(f64) -> f64,
    ) -> Option<Ending> {
        let start = gap(0.0);
        let overlap = if start < 0.0 { start } else { 0.0 };
        let level = if self.count < FIRM_CONTACTS { overlap } else { 2.0 * overlap };
        let secs = first_below_zero(start - level, dt, |secs| gap(secs) - level)?;
        let ending = self.ending_at(Crossing { start, level, secs }, left_secs, &mut gap);
        Some(self.within_bounds(ending, dt)).filter(|ending| ending.secs <= dt)
    }

    #[cold]
    fn ending_at(&self, crossing: Crossing, left_secs: f64, gap: Gap<'_>) -> Ending {
        let (secs, is_hit) = crossing.moment_to_stop(gap);
        let is_gentle = crossing.is_gentle(self.tick_secs, left_secs, gap);
        // A body that lies still is put back after each step, so its contact repeats exactly.
        let is_pressed = is_gentle
            && (self.last_gentle_secs == Some(secs) || self.gentle_count >= EXACT_GENTLE_CONTACTS);
        if is_pressed {
            // The step lasts about a quarter of the tick, and each such step is a little longer
            // than the last. In equal steps, an `f32` position would be rounded the same way four
            // times over.
            let secs = 0.23 * self.tick_secs + 0.06 * (self.tick_secs - left_secs);
            Ending { secs, is_hit: false, passes: None, is_gentle: false }
        } else {
            Ending { secs, is_hit, passes: None, is_gentle }
        }
    }

    /// Once the tick has had `EXACT_CONTACTS`, delays an ending that would make the step too short.
    fn within_bounds(&self, ending: Ending, dt: f64) -> Ending {
        let secs = dt.min(self.tick_secs / COARSE_STEPS);
        if self.count >= EXACT_CONTACTS && ending.secs < secs {
            Ending { secs, is_hit: false, passes: Some(ending.secs), is_gentle: false }
        } else {
            ending
        }
    }
}
