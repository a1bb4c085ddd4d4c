//! The rules for one pair: given how the two bodies have touched so far, what comes next?

use super::approach::Approach;
use super::mover::Mover;
use super::queue::{Due, What};
use crate::float::{greater, lesser};

/// How many of a pair's hits in a tick are exact, however gentle they are.
const EXACT_STRIKES: u32 = 4;
/// How many are exact if it takes a hit on a third body to bring the pair together again. A rack whose
/// balls touch needs this many to break in the same way at every tick rate.
const EXACT_KNOCKS: u32 = 8;
/// Bodies within this fraction of a radius are in touch. They may sink as far between two hits.
const IN_TOUCH: f64 = 0.01;
/// No pair goes deeper than this fraction of a radius.
const DEEPEST: f64 = 0.1;

/// How two bodies have touched, so far in this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Touch {
    /// They pass through each other, and have entered but not left.
    pub(super) is_inside: bool,
    /// They have stayed in touch since they were last struck, or since they were first looked at.
    pub(super) is_pressed: bool,
    /// How often they have been struck. Real bounces after the first few are not counted.
    pub(super) strikes: u32,
    /// The moment of the last strike.
    pub(super) struck_at: Option<f64>,
    /// The gap that the last strike left, but no more than zero. It is minus infinity from the strike
    /// until the pair is next looked at.
    left_at: f64,
}

/// Why a pair is being looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    /// Both bodies were there when the tick began.
    TickStart,
    /// One of the bodies has just appeared.
    Birth,
    Change,
}

impl Touch {
    pub(super) const NONE: Self =
        Self { is_inside: false, is_pressed: true, strikes: 0, struck_at: None, left_at: 0.0 };

    pub(super) fn count_strike(&mut self) {
        self.strikes += u32::from(self.is_pressed || self.strikes < EXACT_STRIKES);
    }

    pub(super) fn strike(&mut self, now: f64) {
        self.count_strike();
        (self.struck_at, self.is_pressed, self.left_at) = (Some(now), true, f64::NEG_INFINITY);
    }

    /// The pair's next event within the span of `approach`.
    #[inline]
    pub(super) fn next<B: Mover>(
        &mut self,
        approach: &Approach<'_, B>,
        occasion: Occasion,
    ) -> Option<Due> {
        let (now, gap) = (approach.start().secs, approach.start().gap);
        if gap.is_nan() {
            None
        } else if self.is_inside {
            let leaves_at = if gap < 0.0 { approach.rises_to_zero()? } else { now };
            Some(Due::new(What::Leave, leaves_at))
        } else if gap < 0.0 && approach.passes_through() {
            self.is_inside = occasion == Occasion::TickStart;
            Some(Due::new(if self.is_inside { What::Inside } else { What::Touch }, now))
        } else {
            self.next_touch(approach, occasion)
        }
    }

    #[inline]
    fn next_touch<B: Mover>(
        &mut self,
        approach: &Approach<'_, B>,
        occasion: Occasion,
    ) -> Option<Due> {
        let (now, gap) = (approach.start().secs, approach.start().gap);
        let (in_touch, deepest) = (IN_TOUCH * approach.radius, -DEEPEST * approach.radius);
        let touch_at = |secs| Some(Due::new(What::Touch, secs));
        let overlap = lesser(0.0, gap);
        let is_first_look = self.left_at == f64::NEG_INFINITY;
        self.left_at = greater(self.left_at, overlap);
        self.is_pressed &= gap <= in_touch;
        if gap < self.left_at - in_touch {
            // It started deep, or another hit has pushed it in.
            return touch_at(now);
        }

        let exact = approach.falls_below(overlap)?;
        let halfway = || approach.gap_at(0.5 * (now + exact));
        let is_closing = || gap < 0.0 && halfway() <= gap;
        if self.struck_at == Some(now) && gap < deepest && is_closing() {
            return Some(Due::new(What::Jam, now));
        }
        if occasion != Occasion::Change && is_closing() {
            return touch_at(now);
        }
        self.is_pressed = self.is_pressed && halfway() <= in_touch;
        let exact_strikes = if is_first_look { EXACT_STRIKES } else { EXACT_KNOCKS };
        if self.strikes < exact_strikes || !self.is_pressed {
            return touch_at(exact);
        }
        let level = lesser(overlap, greater(self.left_at - in_touch, deepest));
        touch_at(approach.falls_below(level)?)
    }
}
