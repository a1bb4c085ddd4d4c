//! A step that has been worked out but not taken, so that a contact can still shorten it.

use super::search::first_contact;

/// A step as the whole tick would take it. A partial tick may end before the step does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(super) secs: f64,
    /// How far into the step a body moves too far or passes a contact. It is usually infinite.
    pub(super) coarse_after: f64,
}

impl Plan {
    pub(super) const NONE: Self = Self { secs: 0.0, coarse_after: f64::INFINITY };

    #[inline]
    pub(super) fn is_too_coarse(self, dt: f64) -> bool {
        self.coarse_after < dt
    }

    /// This plan, ended at the gap's first contact, or `None` if there is no contact. The flag says
    /// whether the new plan ends where shapes that were apart have just met.
    #[inline]
    pub(super) fn ended_at_contact(
        self,
        shortest: ShortestStep,
        gap: impl FnMut(f64) -> f64,
    ) -> Option<(Self, bool)> {
        let contact = first_contact(self.secs, gap)?;
        let secs = contact.secs.max(shortest.secs).min(self.secs);
        let passes = shortest.is_coarse && contact.secs < secs;
        let coarse_after =
            if passes { self.coarse_after.min(contact.secs) } else { self.coarse_after };
        Some((Self { secs, coarse_after }, contact.is_new && !passes))
    }
}

/// The shortest step that a contact may make.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShortestStep {
    secs: f64,
    is_coarse: bool,
}

impl ShortestStep {
    /// How many of a tick's steps may end at a contact, however soon it comes.
    const EXACT_CONTACTS: u16 = 3_072;
    /// After those, contacts may cut the tick no finer than into this many steps. So shapes that
    /// chatter can't keep the tick from ending, and other contacts are still found, if a little late.
    const COARSE_STEPS: f64 = 1_024.0;

    /// For a tick in which `contacts` steps have been shortened. `least_secs` is at most 1 ns.
    #[inline]
    pub(super) fn after(contacts: u16, tick_secs: f64, least_secs: f64) -> Self {
        let is_coarse = contacts >= Self::EXACT_CONTACTS;
        let secs =
            if is_coarse { least_secs.max(tick_secs / Self::COARSE_STEPS) } else { least_secs };
        Self { secs, is_coarse }
    }
}
