//! The client. It keeps two times: it plays ahead of the server, and draws the target behind it.

use std::collections::VecDeque;
use std::time::Duration;

use steadystep::{Error, Followed, Follower, History, Stepper};

use super::{Inputs, RATE, Shot, Snapshot};

const INPUTS_PER_PACKET: usize = 8;
/// A client that has stopped with its server must go on sending, to learn when the server resumes.
const LONGEST_SILENCE: Duration = Duration::from_millis(50);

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
    last_sent: Option<Duration>,

    behind: Follower,
    view: Stepper,
    target: History<f64, 32>,
}

impl Client {
    pub fn new(margins: Margins) -> Result<Self, Error> {
        // The server runs on through a hitch here, so a stepper must make up all of the hitch.
        let stepper = || Stepper::builder().rate(RATE).max_lag(None).build();
        Ok(Self {
            ahead: Follower::ahead(margins.inputs),
            play: stepper()?,
            recent_inputs: VecDeque::new(),
            is_firing: false,
            last_sent: None,
            behind: Follower::behind(margins.snapshots),
            view: stepper()?,
            target: History::new(),
        })
    }

    pub fn receive(&mut self, now: Duration, snapshot: Snapshot) -> Result<(), Error> {
        if self.target.newest().is_none_or(|(newest, _)| snapshot.game_time >= newest) {
            for (stepper, follower) in
                [(&mut self.view, &mut self.behind), (&mut self.play, &mut self.ahead)]
            {
                follower.set_speed(now, snapshot.speed)?;
                stepper.set_time_scale(snapshot.speed)?;
            }
        }
        self.target.insert(snapshot.game_time, snapshot.target);
        self.behind.observe(now, snapshot.game_time);
        for echo in snapshot.echoes {
            self.ahead.observe(echo.sent, echo.arrived);
        }
        Ok(())
    }

    /// The next tick shoots at the target as it is drawn.
    pub fn fire(&mut self) {
        self.is_firing = true;
    }

    /// Returns a packet to send, if one is due.
    pub fn run_frame(&mut self, now: Duration) -> Option<Inputs> {
        // Joining late takes no code: the first target is far away, so `follow` jumps to it.
        // The view keeps no state of its own, so a jump there needs nothing done.
        begin_frame(&mut self.view, &mut self.behind, now);
        if begin_frame(&mut self.play, &mut self.ahead, now) == Some(Followed::Jumped) {
            self.recent_inputs.clear();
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
        let last_sent = self.last_sent.get_or_insert(now);
        (has_ticked || now >= *last_sent + LONGEST_SILENCE).then(|| {
            *last_sent = now;
            Inputs { sent: now, recent: self.recent_inputs.clone().into() }
        })
    }

    fn aim(&self) -> Option<Shot> {
        let seen_at = self.drawn_time();
        Some(Shot { aim: self.target.at(seen_at)?, seen_at })
    }

    /// Whether both times have found the server's.
    pub fn has_joined(&mut self, now: Duration) -> bool {
        self.ahead.time_at(now).is_some()
    }

    pub fn played_time(&self) -> Duration {
        self.play.game_time()
    }

    pub fn drawn_time(&self) -> Duration {
        self.view.drawn_time()
    }

    /// Whether the target stands still for want of a snapshot.
    pub fn is_starved(&self) -> bool {
        self.target.newest().is_none_or(|(newest, _)| self.drawn_time() > newest)
    }
}

fn begin_frame(stepper: &mut Stepper, follower: &mut Follower, now: Duration) -> Option<Followed> {
    stepper.begin_frame_at(now);
    follower.time_at(now).map(|target| stepper.follow(target))
}
