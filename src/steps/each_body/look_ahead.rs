//! What a game sees of a body's next step, before that step is taken.

use super::progress::Progress;
use crate::steps::Cutter;
use crate::steps::plan::{Plan, ShortestStep};

/// Steps are put in order by the nanosecond at which they end, so each must reach a new one.
const LEAST_SECS: f64 = 1e-9;

/// One body's next step, which a contact can still shorten.
/// [`BodySteps::next_to_contact`](crate::BodySteps::next_to_contact) hands it to your closure.
#[derive(Debug)]
pub struct LookAhead<'a> {
    pub(super) cutter: &'a Cutter,
    pub(super) bodies: &'a [Progress],
    pub(super) body: usize,
    pub(super) plan: Plan,
}

impl LookAhead<'_> {
    /// The index of the body whose step this is. The step starts from where that body is now.
    #[inline]
    #[must_use]
    pub const fn body(&self) -> usize {
        self.body
    }

    /// The step's length in seconds, after the contacts that have been found so far. Use it to ask
    /// a grid what is near the body's path.
    #[inline]
    #[must_use]
    pub fn dt(&self) -> f64 {
        let mut remainder = self.bodies[self.body].remainder;
        self.cutter.take(&mut remainder, self.plan)
    }

    /// The seconds by which another body is behind the start of this step. At `dt` seconds into the
    /// step, that body has `lag + dt` seconds to move.
    ///
    /// The lag is 0 for this body, for a spawned body that has not started yet, and for an index
    /// that doesn't exist.
    #[inline]
    #[must_use]
    pub fn lag(&self, index: usize) -> f64 {
        let start = self.bodies[self.body].remainder;
        self.bodies.get(index).map_or(0.0, |other| self.cutter.secs_between(other.remainder, start))
    }

    /// Shortens the step to end where `gap` first falls below zero, and returns whether it does.
    /// It follows the rules of [`Steps::end_at_contact`](crate::Steps::end_at_contact), and the limit
    /// on the number of contacts applies to each body separately.
    #[inline]
    pub fn end_at_contact(&mut self, gap: impl FnMut(f64) -> f64) -> bool {
        let contacts = self.bodies[self.body].contacts;
        let shortest = ShortestStep::after(contacts, self.cutter.whole_secs(), LEAST_SECS);
        let Some((plan, is_hit)) = self.plan.ended_at_contact(shortest, gap) else { return false };
        self.plan = plan;
        is_hit && self.dt() == plan.secs
    }
}
