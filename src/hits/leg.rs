//! Cuts a body's path into legs, so that one box describes each leg well.
//!
//! For most bodies the whole tick is one leg. A leg never changes the body's path. It only says how
//! far ahead the body's hits have been looked for.

use super::course::{Course, layers, middle};
use super::mover::{Mover, Path};
use super::tree::Region;
use crate::contact_search::{RESOLUTION_SECS, Sample, Search, nearest_moment};
use crate::error::Error;
use crate::float::greater;

/// A stretch of a body's path that is nearly straight, and in which its layers stay the same.
pub(super) struct Leg {
    /// The space that the body sweeps.
    pub(super) region: Region,
    pub(super) until: f64,
    /// Whether the body needs no further leg in this tick.
    pub(super) is_last: bool,
    pub(super) is_still: bool,
    pub(super) extra_speed: f32,
}

impl Leg {
    /// The leg between two moments of a tick that lasts `tick_secs`, if the body needs no special care.
    #[inline(always)]
    pub(super) fn plain<B: Mover>(
        path: &Path<'_, B>,
        [from, until]: [f64; 2],
        tick_secs: f64,
    ) -> Option<Self> {
        let course = Course::of(path, from, until);
        let is_last = until == tick_secs;
        if !course.is_ordinary() {
            None
        } else if course.is_still() {
            let region = Region::of_finite(&course.bounds[0]);
            Some(Self { region, until, is_last, is_still: true, extra_speed: 0.0 })
        } else if course.is_straight() {
            let (region, extra_speed) =
                (Region::of_finite(&course.swept()), course.extra_speed() as f32);
            Some(Self { region, until, is_last, is_still: false, extra_speed })
        } else {
            None
        }
    }

    /// The longest leg that starts at `from`, and ends no later than `until`. The body may be broken,
    /// infinite or nowhere, and its path may bend or its layers change. `index` is the body's.
    #[inline(never)]
    pub(super) fn longest<B: Mover>(
        path: &Path<'_, B>,
        index: usize,
        [from, mut until]: [f64; 2],
        tick_secs: f64,
    ) -> Result<Self, Error> {
        let shortest_secs = greater(tick_secs / 1_024.0, 4.0 * RESOLUTION_SECS);
        loop {
            let course = Course::of(path, from, until);
            course.check(index)?;
            if !course.keeps_its_layers() {
                let changed = change_of_layers(path, &course, [from, until]);
                until = nearest_moment(changed - RESOLUTION_SECS);
                if until <= from || until >= changed {
                    // The very next moment has other layers, so this leg only gets the body past that.
                    return Ok(Self::new(&Course::of(path, from, from), changed, false));
                }
            } else if course.is_straight() || until - from <= shortest_secs {
                return Ok(Self::new(&course, until, until == tick_secs));
            } else {
                until = nearest_moment(0.5 * (from + until));
            }
        }
    }

    #[inline(always)]
    fn new(course: &Course, until: f64, is_last: bool) -> Self {
        let (region, is_still) = (Region::of(&course.swept()), course.is_still());
        Self { region, until, is_last, is_still, extra_speed: course.extra_speed() as f32 }
    }
}

/// The first moment at which the body no longer has the layers that it starts with.
fn change_of_layers<B: Mover>(path: &Path<'_, B>, course: &Course, [from, until]: [f64; 2]) -> f64 {
    let at_first = layers(&course.bounds[0]);
    let gap = |secs| if layers(&path.at(secs).bounds()) == at_first { 1.0 } else { -1.0 };
    // The body may have its first layers again by the end.
    let other = if gap(middle(from, until)) < 0.0 { middle(from, until) } else { until };
    let mut search = Search { gap, speed: 0.0, convex_secs: 0.0, rounding: 0.0 };
    search.crossing(Sample { secs: from, gap: 1.0 }, Sample { secs: other, gap: -1.0 })
}
