//! Timestamped events, each kept for the tick in which it happened.

use core::fmt;
use core::time::Duration;

/// Holds up to `CAPACITY` timestamped events, without allocating, and hands each to the tick in
/// which it happened.
///
/// Stamp events on the same timeline as the frames: see
/// [`Stepper::ticked_until`](crate::Stepper::ticked_until).
///
/// ```
/// use std::time::Duration;
/// use steadystep::{EventQueue, Rate, Stepper};
///
/// let ms = Duration::from_millis;
/// let mut stepper = Stepper::fixed(Rate::hz(100)?);
/// let mut events = EventQueue::<&str>::new();
///
/// stepper.begin_frame_at(ms(1_000));
/// events.push(ms(1_025), "fire")?;
/// stepper.begin_frame_at(ms(1_040));
///
/// let mut seen = Vec::new();
/// while let Some(tick) = stepper.next_tick() {
///     while let Some(event) = events.pop_until(stepper.ticked_until()) {
///         seen.push((tick.number(), event));
///     }
/// }
/// assert_eq!(seen, [(2, "fire")]); // the tick from 1,020 to 1,030 ms
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct EventQueue<T, const CAPACITY: usize = 64> {
    /// A ring, oldest first from `front`.
    slots: [Option<(Duration, T)>; CAPACITY],
    front: usize,
    len: usize,
}

impl<T, const CAPACITY: usize> EventQueue<T, CAPACITY> {
    /// An empty queue. For the default capacity, write `EventQueue::<Event>::new()`.
    #[must_use]
    pub const fn new() -> Self {
        Self { slots: [const { None }; CAPACITY], front: 0, len: 0 }
    }

    /// Adds an event that happened at `timestamp`. Events come out in order of time, and in the
    /// order pushed when that is equal. One whose tick has already run goes to the next.
    ///
    /// # Errors
    ///
    /// [`QueueFull`], which gives the event back, if there are `CAPACITY` already.
    pub fn push(&mut self, timestamp: Duration, event: T) -> Result<(), QueueFull<T>> {
        if self.len == CAPACITY {
            return Err(QueueFull { event, capacity: CAPACITY });
        }
        let mut place = self.len;
        while place > 0 && self.slot(place - 1).as_ref().is_some_and(|(at, _)| *at > timestamp) {
            *self.slot(place) = self.slot(place - 1).take();
            place -= 1;
        }
        *self.slot(place) = Some((timestamp, event));
        self.len += 1;
        Ok(())
    }

    /// Takes the oldest event, if it happened at or before `timestamp`. [`Duration::MAX`] takes
    /// any, to empty the queue during a pause.
    pub fn pop_until(&mut self, timestamp: Duration) -> Option<T> {
        let (_, event) = self.slots.get_mut(self.front)?.take_if(|(at, _)| *at <= timestamp)?;
        self.front = (self.front + 1) % CAPACITY;
        self.len -= 1;
        Some(event)
    }

    /// How many events are waiting.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether no event is waiting.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn slot(&mut self, place: usize) -> &mut Option<(Duration, T)> {
        &mut self.slots[(self.front + place) % CAPACITY]
    }
}

impl<T, const CAPACITY: usize> Default for EventQueue<T, CAPACITY> {
    fn default() -> Self {
        Self::new()
    }
}

/// An event that didn't fit in its [`EventQueue`]. It is apart from [`Error`](crate::Error) so
/// that it can give the event back.
#[derive(Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("event queue is full; it holds at most {capacity} events")]
pub struct QueueFull<T> {
    event: T,
    capacity: usize,
}

impl<T> QueueFull<T> {
    /// The event that was refused.
    pub fn into_event(self) -> T {
        self.event
    }
}

// By hand, so that this is an error whether or not the event is `Debug`.
impl<T> fmt::Debug for QueueFull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueueFull").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}
