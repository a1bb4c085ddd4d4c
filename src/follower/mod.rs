//! Following another clock: a game server's, or a song's.
//!
//! Times here are signed nanoseconds, in which no sum of a few `Duration`s can overflow. *Scaled*
//! time is local time multiplied by the remote clock's speed, so it keeps pace with that clock. An
//! *offset* is a remote time less the scaled time at which it was observed.

mod glide;
mod last_asked;
mod offsets;
mod outlier_run;
mod side;
mod speeds;
mod tracker;

use core::time::Duration;

use last_asked::LastAsked;
use side::Side;
use speeds::{Moment, Speeds};
use tracker::{Direction, Present, Tracker};

use crate::error::Error;
use crate::time::exact::{MILLION, is_allowed_speed, nearest_duration, round};

type Nanos = i128;

const MILLISECOND: Nanos = 1_000_000;
/// A wider gap is closed by a jump or a wait, as it is in `Stepper::follow`.
const LONGEST_GLIDE: Nanos = nanos(crate::flow::WIDEST_STEERED_GAP);

/// Turns uneven readings of another clock, such as a server's or a song's, into a steady time for
/// [`Stepper::follow`](crate::Stepper::follow).
///
/// You pass in the readings yourself, so it works with any transport or audio library. The manual's
/// pages on networking and audio each have a complete loop.
///
/// ```
/// use std::time::Duration;
/// use steadystep::Follower;
///
/// let ms = Duration::from_millis;
/// let mut follower = Follower::behind(ms(70));
/// follower.observe(ms(1_000), ms(60_000)); // a snapshot of the 60th second arrives
/// follower.observe(ms(1_050), ms(60_050));
/// follower.observe(ms(1_100), ms(999_999)); // a damaged one
/// assert_eq!(follower.time_at(ms(1_120)), Some(ms(60_050)));
/// ```
///
/// A follower keeps the difference between the two clocks for the last 200 observations. It follows
/// the slowest packets among them, or a playhead's freshest readings, so it allows for delay and
/// jitter by itself. Its memory is fixed, and its arithmetic is in integers, so it gives the same
/// times on every machine. No value makes it panic.
///
/// **Its time goes back only if the remote clock's readings went back.** If it finds itself too far
/// ahead for any other reason, it waits for the remote clock to catch up.
///
/// An *outlier* is an observation over 20 ms outside the usual range of differences, or over half
/// that range's width if that is more.
///
/// | When | The follower's time |
/// | --- | --- |
/// | an observation comes twice in a row, or straight after a newer one | is unchanged |
/// | several observations have the same `local`, as after a hitch | is as if only the newest had come |
/// | one observation is very late or wild, or a stalled link delivers its queue | goes on |
/// | no observations come | goes on at the [speed](Self::set_speed) that is set |
/// | the delay changes too little to cause outliers | adjusts within the next 200 observations or so |
/// | the delay changes by up to 250 ms | runs 10% fast or slow to adjust, once 3 or more outliers agree for 90 ms |
/// | the remote clock jumps further, forwards or back | jumps, once the outliers agree for 190 ms |
/// | the remote clock falls further behind without going back | waits for it, after the same 190 ms |
/// | the remote clock stands still | stops once a reading has lasted twice as long as usual (60 to 500 ms), and waits there. If the clock then jumps by over 250 ms, so does the time |
/// | a playhead has hardly moved after a gap of over a second, as in a suspend | carries on from the playhead |
#[derive(Clone, Debug)]
pub struct Follower {
    side: Side,
    /// Negative when behind.
    margin: Nanos,
    speeds: Speeds,
    last_asked: LastAsked,
    /// A time that was given out, which no later `local` may get less than.
    floor: Option<Floor>,
    newest: Option<Observation>,
    tracker: Option<Tracker>,
    /// Restored if the newest observation is replaced by another with the same `local`.
    tracker_before_newest: Option<Tracker>,
}

#[derive(Clone, Copy, Debug)]
struct Floor {
    local: Nanos,
    time: Nanos,
}

#[derive(Clone, Copy, Debug)]
struct Observation {
    at: Moment,
    remote: Nanos,
}

impl Observation {
    fn offset(self) -> Nanos {
        self.remote - self.at.scaled
    }

    /// Whether this is earlier than `other` on either clock.
    fn is_before(self, other: Self) -> bool {
        self.at.local < other.at.local || self.remote < other.remote
    }
}

impl Follower {
    /// A follower for drawing a server's snapshots, which stays `margin` behind those that have
    /// arrived. For each snapshot, observe when it arrived here and its game time.
    ///
    /// The margin covers the wait for the next snapshot. The manual's page on networking says how
    /// to choose it.
    #[must_use]
    pub const fn behind(margin: Duration) -> Self {
        Self::new(Side::Behind, -nanos(margin))
    }

    /// A follower for sending inputs, which runs far enough ahead of a server that they arrive
    /// `margin` early. For each packet, observe when it was sent from here and the server's game
    /// time as it arrived.
    ///
    /// Send packets on frames with no tick too. Otherwise a client that has stopped with its server
    /// never learns that the server has resumed.
    #[must_use]
    pub const fn ahead(margin: Duration) -> Self {
        Self::new(Side::Ahead, nanos(margin))
    }

    /// A follower that stays level with a clock whose readings are often stale, such as an audio
    /// playhead that moves in blocks. On each frame, observe when you read it and what it said.
    #[must_use]
    pub const fn level() -> Self {
        Self::new(Side::Level, 0)
    }

    const fn new(side: Side, margin: Nanos) -> Self {
        Self {
            side,
            margin,
            speeds: Speeds::ALWAYS_ONE,
            last_asked: LastAsked::new(),
            floor: None,
            newest: None,
            tracker: None,
            tracker_before_newest: None,
        }
    }

    /// Records that the remote clock read `remote` at the time `local`. The local clock may have
    /// any fixed origin.
    pub fn observe(&mut self, local: Duration, remote: Duration) {
        let seen = Observation { at: self.speeds.at(nanos(local)), remote: nanos(remote) };
        let asked = self.last_asked_by(seen.at.local);
        let is_in_order = self.newest.is_none_or(|newest| newest.at.local <= seen.at.local);
        // Whatever this observation does to the estimate, what has been given out stands.
        if let Some(local) = asked.or(is_in_order.then_some(seen.at.local)) {
            self.floor = self.time_without_margin(local).map(|time| Floor { local, time });
        }

        match self.newest.filter(|newest| newest.at.local == seen.at.local) {
            Some(newest) if newest.remote >= seen.remote => return,
            Some(_) => self.tracker.clone_from(&self.tracker_before_newest),
            None => self.tracker_before_newest.clone_from(&self.tracker),
        }
        self.newest = Some(seen);
        let present = Present {
            at: self.speeds.at(self.present(seen.at.local)),
            shown: self.floor.map_or(Nanos::MIN, |floor| floor.time),
        };
        match &mut self.tracker {
            Some(tracker) => {
                if tracker.observe(seen, present) == Direction::Rewound {
                    self.floor = None;
                }
            }
            None => self.tracker = Some(Tracker::new(self.side, seen)),
        }
    }

    /// Says that from `local` on, the remote clock runs `speed` times as fast as the local one.
    /// The default is 1. Give the stepper the same [time scale](crate::Stepper::set_time_scale),
    /// because `follow` changes a frame by only 10%.
    ///
    /// The follower's time stays continuous, and it keeps what it has learnt about the delay. You
    /// can call this on every frame or snapshot, and the same speed again changes nothing. Speed 0
    /// is a pause, or a song that hasn't begun: the time stands at once. The margin is in the
    /// remote clock's time.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let secs = Duration::from_secs;
    /// let mut follower = steadystep::Follower::level();
    /// follower.observe(secs(0), secs(30));
    /// follower.set_speed(secs(2), 1.5)?;
    /// assert_eq!(follower.time_at(secs(4)), Some(secs(35)));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// The speed is rounded to a millionth. It replaces any speed that was set for a later `local`.
    /// If the follower has already passed `local`, the speed changes from where it has got to.
    ///
    /// A speed that is set wrongly is not corrected. For each 1% of error, the time is off by up to
    /// 1% of the time that 200 observations take, plus 30 ms.
    ///
    /// # Errors
    ///
    /// [`Error::ClockSpeed`] unless `speed` is from 0 to 10,000.
    pub fn set_speed(&mut self, local: Duration, speed: f64) -> Result<(), Error> {
        if !is_allowed_speed(speed) {
            return Err(Error::ClockSpeed { value: speed });
        }
        let from = match &self.tracker {
            Some(tracker) => self.present(nanos(local).max(tracker.last_believed_local())),
            None => nanos(local),
        };
        self.speeds.set(from, round(speed * MILLION as f64));
        Ok(())
    }

    /// Forgets every observation, so that the next one is believed at once. The speed is kept.
    ///
    /// Call it when you know that the remote clock has jumped or lost time: on joining a match, on
    /// reconnecting, or once a seek has taken effect.
    pub fn reset(&mut self) {
        *self = Self { speeds: self.speeds.clone(), ..Self::new(self.side, self.margin) };
    }

    /// The game time that the game should be at when the local clock reads `local`, or `None`
    /// before the first observation. A time before zero is given as zero.
    ///
    /// You can ask about the recent past, such as the moment of a tap. Avoid asking about the near
    /// future: the follower takes the latest `local` that it was asked about as the present, and
    /// changes course only from there, so that it never takes back a time that it gave. That covers
    /// observations up to 5 s old when [`ahead`](Self::ahead), and up to 250 ms old otherwise.
    #[must_use]
    pub fn time_at(&mut self, local: Duration) -> Option<Duration> {
        let time = self.time_without_margin(nanos(local))? + self.margin;
        self.last_asked.set(self.present(nanos(local)));
        Some(nearest_duration(time.max(0).unsigned_abs(), 1))
    }

    fn time_without_margin(&self, local: Nanos) -> Option<Nanos> {
        let estimate = self.tracker.as_ref()?.estimate(self.speeds.at(local));
        let floor = self.floor.filter(|floor| local >= floor.local);
        Some(floor.map_or(estimate, |floor| floor.time.max(estimate)))
    }

    /// The present local time, as far as is known when a call passes in `local`.
    fn present(&self, local: Nanos) -> Nanos {
        self.last_asked_by(local).map_or(local, |asked| asked.max(local))
    }

    /// The latest time asked about, unless that is too far after `local` to have come yet.
    fn last_asked_by(&self, local: Nanos) -> Option<Nanos> {
        Some(self.last_asked.get()).filter(|asked| asked - local <= self.side.greatest_age())
    }
}

const fn nanos(duration: Duration) -> Nanos {
    duration.as_nanos() as Nanos
}
