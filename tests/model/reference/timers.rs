//! Timers and cooldowns.

use num_traits::{One, Zero};

use super::{Exact, exact};

/// A half rounds up.
pub fn nearest(time: &Exact) -> Exact {
    (time + exact(1) / exact(2)).floor()
}

/// Whether a moment is in a tick before the one that starts at `edge`.
fn is_before(moment: &Exact, edge: &Exact) -> bool {
    moment + exact(1_000) <= nearest(edge)
}

/// The number and moment of each occurrence in a tick.
pub fn occurrences(
    first: Exact,
    period: Exact,
    [start, end]: [Exact; 2],
) -> impl Iterator<Item = (Exact, Exact)> {
    let surely_earlier = ((&start - &first - exact(1_002)) / &period).floor().max(Exact::zero());
    std::iter::successors(Some(surely_earlier), |number| Some(number + Exact::one()))
        .map(move |number| (number.clone(), &first + nearest(&(number * &period))))
        .skip_while(move |(_, at)| is_before(at, &start))
        .take_while(move |(_, at)| is_before(at, &end))
}

#[derive(Clone, Debug)]
pub struct Cooldown {
    pub period: Exact,
    pub ready: Exact,
}

impl Cooldown {
    /// The moment of the shot.
    pub fn fire(&mut self, [start, end]: &[Exact; 2]) -> Option<Exact> {
        if is_before(&nearest(&self.ready), start) {
            self.ready = nearest(start);
        } else if !is_before(&nearest(&self.ready), end) {
            return None;
        }
        let at = nearest(&self.ready);
        self.ready += &self.period;
        Some(at)
    }
}
