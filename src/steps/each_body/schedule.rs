//! How far each body has got through a tick, and which body steps next.
//!
//! A *moment* is a nanosecond at which one or more steps end. Once all of a moment's steps have been
//! handed out, the bodies that took them are read, and each body's next step is planned.
//!
//! Steps that end inside the tick wait in a queue. Each body's last step skips the queue: the last
//! steps all end together, so they are handed out by counting through the bodies. That makes a slow
//! body cheap, because its last step is its only one.

use alloc::collections::{TryReserveError, VecDeque};
use alloc::vec::Vec;

use super::progress::{NextStep, Progress};
use super::queue::{Turn, TurnQueue, reserve_total};
use super::{BodyStep, LookAhead};
use crate::error::Error;
use crate::steps::{Body, Cutter, Remainder};

/// Keeps a mistaken count from using up the machine's memory, and an index within a `u32`.
const MOST_BODIES: usize = 1 << 24;

/// Every method takes the `Cutter` that was given to [`begin`](Self::begin).
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// How many bodies the game has. It is more than `bodies.len()` if there was no room for them.
    count: usize,
    bodies: Vec<Progress>,
    /// The steps that end before the tick does.
    queue: TurnQueue,
    /// The bodies that have stepped at the present moment, and must be read before time moves on.
    to_read: VecDeque<u32>,
    /// How many bodies have taken their last step, which is also the index of the next to take it.
    finished: usize,
    /// The end of the latest step, or the tick's start before the first step.
    present: Moment,
}

/// A time within the tick, in two forms.
#[derive(Clone, Copy, Debug)]
struct Moment {
    /// The nanoseconds from the tick's start, which put steps in order.
    nanos: u64,
    /// The part of the tick that follows, which steps are cut from.
    remainder: Remainder,
}

impl Moment {
    const TICK_END: Self = Self { nanos: u64::MAX, remainder: Remainder::EMPTY };
}

impl Schedule {
    pub(super) const fn new() -> Self {
        Self {
            count: 0,
            bodies: Vec::new(),
            queue: TurnQueue::new(),
            to_read: VecDeque::new(),
            finished: 0,
            present: Moment::TICK_END,
        }
    }

    pub(super) fn begin(&mut self, cutter: &Cutter, count: usize) {
        self.present = Moment { nanos: 0, remainder: cutter.whole_tick() };
        (self.count, self.finished) = (count, 0);
        self.bodies.clear();
        self.queue.clear();
        self.to_read.clear();
        if self.make_room() {
            self.bodies.resize(count, Progress::unplanned(cutter.whole_tick()));
            self.to_read.extend(0..count as u32);
        }
    }

    #[inline]
    pub(super) fn next<B: Body>(
        &mut self,
        cutter: &Cutter,
        mut body_at: impl FnMut(usize) -> B,
        mut look_ahead: impl FnMut(&mut LookAhead<'_>),
    ) -> Result<Option<BodyStep>, Error> {
        if self.bodies.len() < self.count {
            return Err(Error::BodyCount { value: self.count, most: 1 << 24 });
        }
        let moment_is_over = self.queue.first().is_none_or(|turn| turn.nanos > self.present.nanos);
        if moment_is_over {
            // A broken body stays at the front, so the next call goes on from there.
            while let Some(&index) = self.to_read.front() {
                self.plan_step(cutter, index as usize, &body_at(index as usize), &mut look_ahead)?;
                self.to_read.pop_front();
            }
        }
        Ok(self.take_queued_step(cutter).or_else(|| self.take_last_step(cutter)))
    }

    #[inline]
    pub(super) fn lag(&self, cutter: &Cutter, index: usize) -> f64 {
        let Some(&Progress { remainder, next: NextStep::Planned, .. }) = self.bodies.get(index)
        else {
            return 0.0;
        };
        cutter.secs_between(remainder, self.present.remainder)
    }

    pub(super) fn interrupt(&mut self, cutter: &Cutter, index: usize) -> f64 {
        let lag = self.lag(cutter, index);
        if lag > 0.0 {
            let too_coarse = self.bodies[index].plan.is_too_coarse(lag);
            self.plan_zero_length_step(index, self.present, too_coarse);
        }
        lag
    }

    /// Adds a body that starts at the game time `at_nanos`, and returns its index.
    pub(super) fn spawn(&mut self, cutter: Option<&Cutter>, at_nanos: u128) -> usize {
        let index = self.count;
        self.count = index.saturating_add(1);
        if self.make_room() && self.bodies.len() == index {
            let start = match cutter.map(|cutter| (cutter, nanos_into_tick(cutter, at_nanos))) {
                Some((cutter, nanos)) if nanos > self.present.nanos => {
                    Moment { nanos, remainder: cutter.remainder_after(at_nanos) }
                }
                _ => self.present,
            };
            self.bodies.push(Progress::unplanned(start.remainder));
            self.plan_zero_length_step(index, start, false);
        }
        index
    }

    /// Reserves all the memory that `count` bodies could need. Returns whether that was possible.
    fn make_room(&mut self) -> bool {
        self.count <= MOST_BODIES && (self.count <= self.bodies.capacity() || self.grow().is_ok())
    }

    /// A spare eighth keeps spawning cheap, where a `Vec` left to itself would double.
    fn grow(&mut self) -> Result<(), TryReserveError> {
        let room = self.count + self.count / 8;
        self.to_read.try_reserve_exact(room.saturating_sub(self.to_read.len()))?;
        self.queue.reserve(room)?;
        // This comes last, as its capacity stands for that of the others.
        reserve_total(&mut self.bodies, room)
    }

    /// The step is taken only in its turn, since an interruption may come first.
    #[inline]
    fn plan_step(
        &mut self,
        cutter: &Cutter,
        index: usize,
        body: &impl Body,
        look_ahead: impl FnOnce(&mut LookAhead<'_>),
    ) -> Result<(), Error> {
        let remainder = self.bodies[index].remainder;
        let uncut = cutter.plan_for(body, index, remainder)?;
        let mut ahead = LookAhead { cutter, bodies: &self.bodies, body: index, plan: uncut };
        look_ahead(&mut ahead);
        let plan = ahead.plan;

        let body = &mut self.bodies[index];
        (body.plan, body.next) = (plan, NextStep::Planned);
        body.contacts = body.contacts.saturating_add((plan.secs < uncut.secs).into());
        if let Some(end_nanos) = cutter.end_unless_last(remainder, plan) {
            let nanos = nanos_into_tick(cutter, end_nanos);
            // Rounding must not put a very short step before the moment that it starts from.
            self.queue.push(Turn { nanos: nanos.max(self.present.nanos), body: index as u32 });
        }
        Ok(())
    }

    fn plan_zero_length_step(&mut self, index: usize, at: Moment, too_coarse: bool) {
        let body = &mut self.bodies[index];
        (body.remainder, body.next) = (at.remainder, NextStep::ZeroLength { too_coarse });
        if !at.remainder.is_empty() {
            self.queue.bring_forward(Turn { nanos: at.nanos, body: index as u32 });
        }
    }

    #[inline]
    fn take_queued_step(&mut self, cutter: &Cutter) -> Option<BodyStep> {
        let Turn { nanos, body } = self.queue.pop()?;
        let end_nanos = cutter.bounds().start_nanos + u128::from(nanos);
        let step = self.take_step(cutter, body as usize, end_nanos);
        self.present = Moment { nanos, remainder: self.bodies[step.body].remainder };
        self.to_read.push_back(body);
        Some(step)
    }

    #[inline]
    fn take_last_step(&mut self, cutter: &Cutter) -> Option<BodyStep> {
        self.present = Moment::TICK_END;
        if self.finished == self.bodies.len() {
            return None;
        }
        let step = self.take_step(cutter, self.finished, cutter.bounds().end_nanos);
        self.finished += 1;
        Some(step)
    }

    #[inline]
    fn take_step(&mut self, cutter: &Cutter, index: usize, end_nanos: u128) -> BodyStep {
        let body = &mut self.bodies[index];
        let (dt, too_coarse) = if let NextStep::ZeroLength { too_coarse } = body.next {
            (0.0, too_coarse)
        } else {
            let dt = cutter.take(&mut body.remainder, body.plan);
            (dt, body.plan.is_too_coarse(dt))
        };
        body.next = NextStep::Unplanned;
        BodyStep { body: index, dt, end_nanos, too_coarse }
    }
}

/// The nanoseconds from the tick's start to a game time, or 0 if that time is before the tick.
#[inline]
fn nanos_into_tick(cutter: &Cutter, game_nanos: u128) -> u64 {
    game_nanos.saturating_sub(cutter.bounds().start_nanos).try_into().unwrap_or(u64::MAX)
}
