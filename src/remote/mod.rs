//! Following another clock: a game server's, or a song's.
//!
//! Times here are signed nanoseconds, in which no sum of a few `Duration`s can overflow. An
//! *offset* is the remote time less the local time.

mod glide;
mod offsets;
mod strays;
mod tracker;

use core::time::Duration;

use tracker::{Side, Tracker};

use crate::time::exact::nearest_duration;

type Nanos = i128;

const MILLISECOND: Nanos = 1_000_000;
/// From further away than this the time jumps, as `Stepper::follow` does.
const LONGEST_GLIDE: Nanos = nanos(crate::flow::WIDEST_STEERED_GAP);

/// Turns uneven sightings of another clock into a steady time for
/// [`Stepper::follow`](crate::Stepper::follow).
///
/// It needs no round trip and touches no socket, so it works with any transport or audio library.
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
/// It keeps the differences between the two clocks for the last 200 observations, and follows one
/// near the slow end of them, or the fresh end when level. So it allows for delay and jitter by
/// itself, and the margin is for the wait between packets. Memory is fixed, an observation takes
/// constant time, and the arithmetic is in integers, so it is the same everywhere. No value panics.
///
/// A *stray* is an observation over 20 ms outside the usual range, or over half that range's width
/// if that is more.
///
/// | When | The time |
/// | --- | --- |
/// | an observation comes twice in a row, or straight after a newer one | is unchanged |
/// | several have the same `local`, as after a hitch | is as if only the newest had come |
/// | one is very late or wild, or a stalled link delivers its queue | goes on. Strays in a row count as one that was only just a stray |
/// | none come | goes on at the local clock's speed |
/// | the delay changes by less than a stray's | eases there within the next 200 observations or so |
/// | it changes by up to 250 ms | glides there, 10% fast or slow, once 3 or more strays agree for 90 ms |
/// | the remote clock jumps further, either way | jumps, once they agree for 190 ms |
/// | the remote clock stands still | stops once its reading has lasted for two of its steps (60 to 500 ms), and waits there for it. From over 250 ms away, it jumps to the reading and waits |
///
/// Both clocks should run at the same speed, give or take a crystal's error. For a song played at
/// 1.5 times its speed, multiply every `local` by 1.5, and set the stepper's time scale to match.
#[derive(Clone, Debug)]
pub struct Follower {
    side: Side,
    /// Negative when behind.
    margin: Nanos,
    newest: Option<Observation>,
    tracker: Option<Tracker>,
    /// To go back to, if the newest observation is replaced.
    tracker_before_newest: Option<Tracker>,
}

#[derive(Clone, Copy, Debug)]
struct Observation {
    local: Nanos,
    remote: Nanos,
}

impl Observation {
    fn offset(self) -> Nanos {
        self.remote - self.local
    }
}

impl Follower {
    /// Stays `margin` behind what has arrived, for drawing snapshots. Observe when each one arrived
    /// here, and its game time.
    ///
    /// Start with a margin of about one and a half times the gap between snapshots: 70 ms at 20 a
    /// second. [`drawn_time`](crate::Stepper::drawn_time) is a tick further behind, and together
    /// they hide most of a lost snapshot. Add a gap for each further loss in a row to hide.
    #[must_use]
    pub const fn behind(margin: Duration) -> Self {
        Self::new(Side::Behind, -nanos(margin))
    }

    /// Stays `margin` ahead of what it takes to arrive in time, for sending inputs. Observe when
    /// each packet was sent from here, and the server's game time as it arrived. Send on frames with
    /// no tick too, or a client that has stopped with its server never learns that it has resumed.
    ///
    /// Start with a margin of a tick plus a frame: 25 ms at 60 Hz and 120 fps. That hides a lost
    /// packet, if the next one repeats its inputs. Add a tick for each further loss in a row to hide.
    #[must_use]
    pub const fn ahead(margin: Duration) -> Self {
        Self::new(Side::Ahead, nanos(margin))
    }

    /// Stays level with a reading that is often stale, such as an audio playhead that moves in
    /// blocks. Each frame, observe when it was read and what it said.
    #[must_use]
    pub const fn level() -> Self {
        Self::new(Side::Level, 0)
    }

    const fn new(side: Side, margin: Nanos) -> Self {
        Self { side, margin, newest: None, tracker: None, tracker_before_newest: None }
    }

    /// Pairs a `local` time, from any fixed origin, with a `remote` one.
    pub fn observe(&mut self, local: Duration, remote: Duration) {
        let seen = Observation { local: nanos(local), remote: nanos(remote) };
        match self.newest.filter(|newest| newest.local == seen.local) {
            Some(newest) if newest.remote >= seen.remote => return,
            Some(_) => self.tracker.clone_from(&self.tracker_before_newest),
            None => self.tracker_before_newest.clone_from(&self.tracker),
        }
        self.newest = Some(seen);
        match &mut self.tracker {
            Some(tracker) => tracker.observe(seen),
            None => self.tracker = Some(Tracker::new(self.side, seen)),
        }
    }

    /// Forgets every observation, so that the next is believed at once. Call it when you know that
    /// the remote clock has jumped: on joining a match, or once a seek has taken effect.
    pub fn reset(&mut self) {
        *self = Self::new(self.side, self.margin);
    }

    /// Where the game should be at `local`, or `None` before the first observation. A time before
    /// zero is zero.
    ///
    /// A change of course starts at the `local` of the observation that caused it. When
    /// [`ahead`](Self::ahead) that is a round trip ago, so the time makes a small step, which
    /// `follow` steers out. Otherwise it is continuous, and goes back only in a jump.
    #[must_use]
    pub fn time_at(&self, local: Duration) -> Option<Duration> {
        let time = self.tracker.as_ref()?.time_at(nanos(local)) + self.margin;
        Some(nearest_duration(time.max(0).unsigned_abs(), 1))
    }
}

const fn nanos(duration: Duration) -> Nanos {
    duration.as_nanos() as Nanos
}
