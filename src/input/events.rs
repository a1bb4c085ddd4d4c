//! Timestamped events, each kept for the tick in which it happened.

use core::fmt;
use core::time::Duration;

use crate::sorted_ring::SortedRing;

/// Hands each timestamped input event to the tick in which it happened. The queue holds up to
/// `CAPACITY` events, and never allocates.
///
/// Push events as they arrive, with timestamps from the same clock as the frames. In each tick,
/// pop the events up to [`Stepper::ticked_until`](crate::Stepper::ticked_until).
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
    /// Creates an empty queue. For the default capacity, write `EventQueue::<Event>::new()`.
    #[must_use]
    pub const fn new() -> Self {
        Self { events: SortedRing::new() }
    }

    /// Adds an event that happened at `timestamp`. Events come out in order of time. Events with
    /// equal timestamps come out in the order that they were pushed. If an event's tick has
    /// already run, the next tick gets the event.
    ///
    /// # Errors
    ///
    /// [`QueueFull`] if the queue already holds `CAPACITY` events. The error gives the event back.
    pub fn push(&mut self, timestamp: Duration, event: T) -> Result<(), QueueFull<T>> {
        self.events
            .insert(timestamp, event)
            .map_err(|event| QueueFull { event, capacity: CAPACITY })
    }

    /// Takes the oldest event, if it happened at or before `timestamp`. To empty the queue during
    /// a pause, pass [`Duration::MAX`].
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

/// The error for an event that didn't fit in its [`EventQueue`]. It is a separate type from
/// [`Error`](crate::Error) so that it can give the event back.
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

// A derived `Debug` would need `T: Debug`, and so would the `Error` trait that depends on it.
impl<T> fmt::Debug for QueueFull<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueueFull").field("capacity", &self.capacity).finish_non_exhaustive()
    }
}
