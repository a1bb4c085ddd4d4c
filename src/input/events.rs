//! Timestamped events, each kept for the moment at which it happened.

use core::fmt;
use core::time::Duration;

#[cfg(feature = "alloc")]
use super::growing::GrowingQueue as Storage;
#[cfg(not(feature = "alloc"))]
use crate::sorted_ring::SortedRing as Storage;
use crate::stepper::{EventPlaces, Stepper};
use crate::ticks::Tick;

const DEFAULT_CAPACITY: usize = if cfg!(feature = "alloc") { 65_536 } else { 64 };

/// Hands each timestamped input event to the game at the moment when it happened.
///
/// Push events as they arrive, with timestamps from the same clock as the frames. Then run each
/// tick in the parts that [`next_part`](Self::next_part) gives, which end where the events are.
///
/// ```
/// use std::time::Duration;
/// use steadystep::{ButtonLatch, EventQueue, Rate, Stepper};
///
/// let ms = Duration::from_millis;
/// let mut stepper = Stepper::fixed(Rate::hz(100)?);
/// let (mut events, mut key) = (EventQueue::<bool>::new(), ButtonLatch::new());
///
/// stepper.begin_frame_at(ms(1_000));
/// events.push(ms(1_013), true)?;
/// events.push(ms(1_025), false)?;
/// stepper.begin_frame_at(ms(1_040));
///
/// let mut held_for = Duration::ZERO;
/// while let Some(tick) = stepper.next_tick() {
///     while let Some(part) = events.next_part(tick, &stepper, |down| key.set(down)) {
///         if key.take().held() {
///             held_for += part.end() - part.start();
///         }
///     }
/// }
/// assert_eq!(held_for, ms(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The queue holds up to `CAPACITY` events. With the `std` or `alloc` feature, the default is
/// 65,536, and the queue allocates only when it holds more events than it has before. With neither
/// feature, the default is 64, and the events are kept in an array.
#[derive(Clone, Debug)]
pub struct EventQueue<T, const CAPACITY: usize = DEFAULT_CAPACITY> {
    events: Storage<T, CAPACITY>,
    /// The tick that is being cut into parts, and where its next part starts, if it has another.
    cutting: Option<(TickRun, Option<Duration>)>,
    /// The mapping from timestamps to game time, as it was when that tick began. So a pause or a
    /// seek in one part doesn't move the later parts.
    places: EventPlaces,
}

/// Tells one run of a tick from another. After a seek, the same tick can be handed out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TickRun {
    ticks_handed_out: u64,
    start_nanos: u128,
    end_nanos: u128,
}

impl<T, const CAPACITY: usize> EventQueue<T, CAPACITY> {
    /// Creates an empty queue. For the default capacity, write `EventQueue::<Event>::new()`.
    #[must_use]
    pub const fn new() -> Self {
        Self { events: Storage::new(), cutting: None, places: EventPlaces::new() }
    }

    /// Adds an event that happened at `timestamp`. Events come out in order of time. Events with
    /// equal timestamps come out in the order that they were pushed. If an event's tick has
    /// already run, the next tick gets the event. An event from the future waits, so empty the queue
    /// if the frames' clock starts again from an earlier time.
    ///
    /// # Errors
    ///
    /// [`QueueFull`] if the queue already holds `CAPACITY` events, or there is no memory for
    /// another. The error gives the event back, and the queue keeps the others.
    pub fn push(&mut self, timestamp: Duration, event: T) -> Result<(), QueueFull<T>> {
        let capacity = self.len();
        self.events.insert(timestamp, event).map_err(|event| QueueFull { event, capacity })
    }

    /// Cuts `tick` into parts that end at its input events, and returns the next
    /// [part](Tick::part). Call it until it returns `None`.
    ///
    /// Each call first gives `apply` every event that has happened by the start of the part. The
    /// part then runs to the next event, or to the tick's end. If the tick has no events, its only
    /// part is the tick itself.
    ///
    /// A game that runs only whole ticks ignores the parts, and simulates the tick after that loop.
    ///
    /// `tick` is a tick from `stepper`, or a part of such a tick. If you use a
    /// [`LocalClock`](crate::LocalClock), advance it by each part. The queue can't cut a local
    /// clock's ticks.
    ///
    /// - Events at the same moment are applied together. A [`ButtonLatch`](crate::ButtonLatch)
    ///   still shows a tap that had no length.
    /// - An event keeps its moment through any pauses, freezes and changes of scale before its tick.
    /// - Events from time that the game didn't run, such as a pause, a freeze or a skipped frame, are
    ///   applied in order, at the game time where the game stopped. An event that arrives after its
    ///   tick has run is applied at the start of the next tick.
    /// - A [single tick](Stepper::tick_once) applies, at its start, every event from before the
    ///   frame began.
    /// - If you leave a tick early, its other events are applied at the start of the next tick.
    #[inline]
    pub fn next_part<C>(
        &mut self,
        tick: Tick,
        stepper: &Stepper<C>,
        apply: impl FnMut(T),
    ) -> Option<Tick> {
        let run = TickRun {
            ticks_handed_out: stepper.tally().ticks,
            start_nanos: tick.bounds().start_nanos,
            end_nanos: tick.bounds().end_nanos,
        };
        let start = match self.cutting.take() {
            Some((under_way, next_start)) if under_way == run => next_start?,
            _ if self.is_empty() => {
                self.cutting = Some((run, None));
                return Some(tick);
            }
            _ => {
                self.places.begin_tick(tick.start(), stepper);
                tick.start()
            }
        };
        let cut = self.apply_until(start, apply).filter(|&next| next < tick.end());
        self.cutting = Some((run, cut));
        tick.part(start..cut.unwrap_or(tick.end()))
    }

    /// Applies the events that are due by the game time `now`. Returns when the next one is due.
    fn apply_until(&mut self, now: Duration, mut apply: impl FnMut(T)) -> Option<Duration> {
        loop {
            let timestamp = self.events.oldest_time()?;
            let due = self.places.due_at(timestamp)?;
            if due > now {
                return Some(due);
            }
            apply(self.events.pop_until(timestamp)?);
        }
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
