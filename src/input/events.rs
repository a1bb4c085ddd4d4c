//! Timestamped events, each kept for the tick in which it happened.

use core::fmt;
use core::time::Duration;

use crate::time::SortedRing;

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
    events: SortedRing<T, CAPACITY>,
}

impl<T, const CAPACITY: usize> EventQueue<T, CAPACITY> {
    /// An empty queue. For the default capacity, write `EventQueue::<Event>::new()`.
    #[must_use]
    pub const fn new() -> Self {
        Self { events: SortedRing::new() }
    }

    /// Adds an event that happened at `timestamp`. Events come out in order of time, and in the
    /// order pushed when that is equal. One whose tick has already run goes to the next.
    ///
    /// # Errors
    ///
    /// [`QueueFull`], which gives the event back, if there are `CAPACITY` already.
    pub fn push(&mut self, timestamp: Duration, event: T) -> Result<(), QueueFull<T>> {
        self.events
            .insert(timestamp, event)
            .map_err(|event| QueueFull { event, capacity: CAPACITY })
    }

    /// Takes the oldest event, if it happened at or before `timestamp`. [`Duration::MAX`] takes
    /// any, to empty the queue during a pause.
    pub fn pop_until(&mut self, timestamp: Duration) -> Option<T> {
        self.events.pop_until(timestamp)
    }

    /// How many events are waiting.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether no event is waiting.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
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
