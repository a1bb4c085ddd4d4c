//! Packets on their way.

use std::collections::VecDeque;
use std::time::Duration;

/// In the order that they will arrive.
pub struct InFlight<T>(VecDeque<(Duration, T)>);

impl<T> Default for InFlight<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> InFlight<T> {
    /// A packet with no `arrival` is lost.
    pub fn send(&mut self, arrival: Option<Duration>, packet: T) {
        if let Some(arrival) = arrival {
            self.0
                .insert(self.0.partition_point(|(other, _)| *other <= arrival), (arrival, packet));
        }
    }

    pub fn next_arrival(&self) -> Duration {
        self.0.front().map_or(Duration::MAX, |(arrival, _)| *arrival)
    }

    pub fn arrived_by(&mut self, now: Duration) -> Option<T> {
        (self.next_arrival() <= now).then(|| self.0.pop_front()).flatten().map(|(_, packet)| packet)
    }
}
