//! The machine that the server runs on, which may be too slow for it.

use std::time::Duration;

use super::game::{Inputs, RATE, Server, Snapshot};

pub struct Host {
    pub server: Server,
    busy_until: Duration,
    /// The packets that wait in the socket while the machine is busy.
    unread: Vec<Inputs>,
    /// The snapshot that will be sent when the machine has finished its ticks.
    unsent: Option<Snapshot>,
}

impl Host {
    pub fn new(server: Server) -> Self {
        Self { server, busy_until: Duration::ZERO, unread: Vec::new(), unsent: None }
    }

    /// Lets the machine run ticks at only this many times their rate. With `None` they take no time.
    pub fn limit_speed(&mut self, speed: Option<f64>) {
        let seconds = speed.map_or(0.0, |speed| 1.0 / (RATE.as_hz() * speed));
        self.server.tick_cost = Duration::from_secs_f64(seconds);
    }

    /// When the server next has work to do, after an update at `now`.
    pub fn next_wake(&self, now: Duration) -> Duration {
        if now < self.busy_until { self.busy_until } else { now + self.server.until_next_tick() }
    }

    pub fn deliver(&mut self, packet: Inputs) {
        self.unread.push(packet);
    }

    /// Returns a snapshot once the ticks that led to it have finished.
    pub fn update(&mut self, now: Duration) -> Option<Snapshot> {
        if now < self.busy_until {
            return None;
        }
        let (finished, ticks_before) = (self.unsent.take(), self.server.ticks.len());
        self.unsent = self.server.update(now);
        let ticks = self.server.ticks.len() - ticks_before;
        self.busy_until = now + self.server.tick_cost * ticks as u32;
        self.unread.drain(..).for_each(|packet| self.server.receive(packet));
        finished.or_else(|| self.unsent.take_if(|_| self.busy_until == now))
    }
}
