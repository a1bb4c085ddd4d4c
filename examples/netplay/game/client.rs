//! The client. It keeps two times: it plays ahead of the server, and draws the target behind it.

use std::collections::VecDeque;
use std::time::Duration;

use steadystep::{Follower, History, Stepper};

use super::{Inputs, RATE, Shot, Snapshot};

const INPUTS_PER_PACKET: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Margins {
    pub snapshots: Duration,
    pub inputs: Duration,
}

impl Default for Margins {
    /// About one and a half gaps between snapshots, and a tick plus a frame.
    fn default() -> Self {
        Self { snapshots: Duration::from_millis(70), inputs: Duration::from_millis(25) }
    }
}

pub struct Client {
    ahead: Follower,
    play: Stepper,
    recent_inputs: VecDeque<(u64, Option<Shot>)>,
    is_firing: bool,

    behind: Follower,
    view: Stepper,
    target: History<f64, 32>,
}

impl Client {
    pub fn new(margins: Margins) -> Self {
        Self {
            ahead: Follower::ahead(margins.inputs),
            play: Stepper::fixed(RATE),
            recent_inputs: VecDeque::new(),
            is_firing: false,
            behind: Follower::behind(margins.snapshots),
            view: Stepper::fixed(RATE),
            target: History::new(),
        }
    }

    pub fn receive(&mut self, now: Duration, snapshot: Snapshot) {
        self.target.insert(snapshot.game_time, snapshot.target);
        self.behind.observe(now, snapshot.game_time);
        for echo in snapshot.echoes {
            self.ahead.observe(echo.sent, echo.arrived);
        }
    }

    /// The next tick shoots at the target as it is drawn.
    pub fn fire(&mut self) {
        self.is_firing = true;
    }

    /// Returns a packet to send if a tick ran.
    pub fn run_frame(&mut self, now: Duration) -> Option<Inputs> {
        // Joining late takes no code: the first target is far away, so `follow` jumps to it.
        for (stepper, follower) in [(&mut self.view, &self.behind), (&mut self.play, &self.ahead)] {
            stepper.begin_frame_at(now);
            if let Some(target) = follower.time_at(now) {
                stepper.follow(target);
            }
        }
        while self.view.next_tick().is_some() {}

        let mut has_ticked = false;
        while let Some(tick) = self.play.next_tick() {
            let shot = std::mem::take(&mut self.is_firing).then(|| self.aim()).flatten();
            if self.recent_inputs.len() == INPUTS_PER_PACKET {
                self.recent_inputs.pop_front();
            }
            self.recent_inputs.push_back((tick.number(), shot));
            has_ticked = true;
        }
        has_ticked.then(|| Inputs { sent: now, recent: self.recent_inputs.clone().into() })
    }

    fn aim(&self) -> Option<Shot> {
        let seen_at = self.drawn_time();
        Some(Shot { aim: self.target.at(seen_at)?, seen_at })
    }

    /// Whether both times have found the server's.
    pub fn has_joined(&self, now: Duration) -> bool {
        self.ahead.time_at(now).is_some()
    }

    pub fn played_time(&self) -> Duration {
        self.play.simulated() + self.play.owed()
    }

    pub fn drawn_time(&self) -> Duration {
        self.view.drawn_time()
    }

    /// Whether the target stands still for want of a snapshot.
    pub fn is_starved(&self) -> bool {
        self.target.newest().is_none_or(|(newest, _)| self.drawn_time() > newest)
    }
}
