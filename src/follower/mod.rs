//! Following another clock: a game server's, or a song's.
//!
//! Times here are signed nanoseconds, in which no sum of a few `Duration`s can overflow. The
//! modules share these terms:
//!
//! - *Scaled* time is local time multiplied by the remote clock's speed, so it keeps pace with that
//!   clock.
//! - An *offset* is a remote time less the scaled time at which it was observed.
//! - A *glide* is a gradual change of the offset that the follower uses.
//! - A *link* is a network connection, and a *playhead* is an audio library's position in a song.
//! - An *echo* is a server's report of when one of our packets arrived.

mod answers;
mod glide;
mod offsets;
mod outlier_run;
mod side;
mod speeds;
mod tracker;

use core::time::Duration;

use answers::Answers;
use side::Side;
use speeds::{Moment, Speeds};
use tracker::{Present, Tracker};

use crate::error::Error;
use crate::time::exact::{MILLION, is_allowed_speed, nearest_duration, round};

type Nanos = i128;

const MILLISECOND: Nanos = 1_000_000;
/// A wider gap is closed by jumping or by waiting, as it is in `Stepper::follow`.
const LONGEST_GLIDE: Nanos = nanos(crate::flow::WIDEST_STEERED_GAP);
/// A follower that is further ahead of the remote clock than this jumps back, instead of waiting.
const LONGEST_WAIT: Nanos = 1_000 * MILLISECOND;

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
/// A follower keeps the difference between the two clocks for the last 200 observations. On a
/// network it follows the slowest packets among them. For a playhead, which is an audio library's
/// position in a song, it follows the freshest readings. So it allows for delay and jitter by
/// itself. Its memory is fixed, and its arithmetic is in integers, so it gives the same times on
/// every machine. No value makes it panic.
///
/// Two rules hold whatever observations arrive:
///
/// - **Its answers agree with each other**, in whatever order you [ask](Self::time_at) for them.
/// - **It waits if it is up to a second ahead of the remote clock.** From further ahead it jumps
///   back. Its answers about the future count towards that second. So a game that asks about the
///   future can see a jump back after a suspend, even if the playhead lost less than a second.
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
/// | the remote clock gains more than that | jumps forwards, once the outliers agree for 190 ms |
/// | the remote clock loses more than that, or is set back | waits or jumps back, after the same 190 ms |
/// | the remote clock stands still | stops once a reading has lasted twice as long as usual (60 to 500 ms), and waits there. A seek in that pause is followed as above |
/// | a playhead has hardly moved after a gap of over a second, as in a suspend | carries on from the playhead |
#[derive(Clone, Debug)]
pub struct Follower {
    side: Side,
    /// Negative when behind.
    margin: Nanos,
    speeds: Speeds,
    answers: Answers,
    newest: Option<Observation>,
    tracker: Option<Tracker>,
    /// Restored if the newest observation is replaced by another with the same `local`.
    tracker_before_newest: Option<Tracker>,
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
            answers: Answers::NONE,
            newest: None,
            tracker: None,
            tracker_before_newest: None,
        }
    }

    /// Records that the remote clock read `remote` at the time `local`. The local clock may have
    /// any fixed origin.
    pub fn observe(&mut self, local: Duration, remote: Duration) {
        let seen = Observation { at: self.speeds.at(nanos(local)), remote: nanos(remote) };
        match self.newest.filter(|newest| newest.at.local == seen.at.local) {
            Some(newest) if newest.remote >= seen.remote => return,
            Some(_) => self.tracker.clone_from(&self.tracker_before_newest),
            None => self.tracker_before_newest.clone_from(&self.tracker),
        }
        self.newest = Some(seen);
        self.answers.passed = seen.at.local;
        let present = self.present(seen.at.local);
        match &mut self.tracker {
            Some(tracker) => tracker.observe(seen, present),
            None => self.tracker = Some(Tracker::new(self.side, seen)),
        }
    }

    /// Says that from `local` on, the remote clock runs `speed` times as fast as the local one.
    /// The default is 1. Give the stepper the same [time scale](crate::Stepper::set_time_scale),
    /// because `follow` changes a frame by only 10%.
    ///
    /// The follower's time stays continuous, and it keeps what it has learnt about the delay. You
    /// can call this on every frame or snapshot, and the same speed again changes nothing. Use
    /// speed 0 for a pause, or for a song that hasn't begun. The follower's time then stops at
    /// once. The margin that you gave the follower is measured in the remote clock's time.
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
            Some(tracker) => self.present(nanos(local).max(tracker.believed.at.local)).at.local,
            None => nanos(local),
        };
        self.speeds.set(from, round(speed * MILLION as f64));
        Ok(())
    }

    /// Forgets every observation, so that the follower takes its time from the next observation at
    /// once. The speed is kept.
    ///
    /// Call it when you know that the remote clock has jumped or lost time: on joining a match, on
    /// reconnecting, or once a seek has taken effect.
    pub fn reset(&mut self) {
        *self = Self { speeds: self.speeds.clone(), ..Self::new(self.side, self.margin) };
    }

    /// The game time that the game should be at when the local clock reads `local`, or `None`
    /// before the first observation. A time before zero is given as zero.
    ///
    /// You can ask in any order. A later `local` never gets an earlier time. A moment in the last
    /// half second, such as that of a tap, gets the time that was shown then. Only a jump back or a
    /// [`reset`](Self::reset) breaks these rules. The follower remembers at least a second of its
    /// answers, and works out any older moment from the oldest of them.
    ///
    /// The follower also keeps to its answers about the future. So if you ask about a moment 100 ms
    /// ahead, the follower's corrections take effect 100 ms later. The exception is a moment more
    /// than 750 ms beyond any other that you asked about. That answer is a forecast, which the
    /// follower may revise.
    #[must_use]
    pub fn time_at(&mut self, local: Duration) -> Option<Duration> {
        let time = self.answers.give(nanos(local), self.tracker.as_ref()?, &self.speeds);
        Some(nearest_duration((time + self.margin).max(0).unsigned_abs(), 1))
    }

    /// The earliest point at which the follower can correct its time, when a call passes in
    /// `local`. That may be well after `local`, because an echo is a whole round trip old.
    fn present(&self, local: Nanos) -> Present {
        let promise = self.answers.last_promise(local);
        Present {
            at: self.speeds.at(promise.map_or(local, |promise| promise.local.max(local))),
            shown: promise.map_or(Nanos::MIN, |promise| promise.time),
        }
    }
}

const fn nanos(duration: Duration) -> Nanos {
    duration.as_nanos() as Nanos
}
