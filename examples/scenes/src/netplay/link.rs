//! How long each packet takes.

use std::ops::Range;
use std::time::Duration;

use crate::random::Random;

/// While the made-up link takes a route that is 60 ms longer.
pub const LONG_ROUTE: Range<Duration> = Duration::from_secs(60)..Duration::from_secs(150);
/// While the client on the made-up link draws no frame, unless it is given another hitch.
pub const HITCH: Range<Duration> = Duration::from_secs(120)..Duration::from_secs(121);
const MADE_UP_LENGTH: Duration = Duration::from_secs(180);
/// A recorded round trip ends at the mobile network's edge. The server is this much further.
const BEYOND_THE_EDGE: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundTrip {
    /// Since the first was sent.
    pub sent: Duration,
    /// `None` if the packet was lost.
    pub took: Option<Duration>,
}

pub enum Link {
    /// 35 ms one way, plus an exponential delay with a mean of 5 ms. It loses 2% of packets.
    MadeUp,
    /// In the order sent, from time zero.
    Recorded(Vec<RoundTrip>),
}

impl Link {
    pub fn length(&self) -> Duration {
        match self {
            Self::MadeUp => MADE_UP_LENGTH,
            Self::Recorded(trips) => trips.last().map_or(Duration::ZERO, |trip| trip.sent),
        }
    }

    /// When a packet sent `now` arrives, unless it is lost.
    pub fn arrival(&self, now: Duration, random: &mut Random) -> Option<Duration> {
        match self {
            Self::MadeUp => {
                let route = if LONG_ROUTE.contains(&now) { 0.095 } else { 0.035 };
                let delay = route - 0.005 * (1.0 - random.fraction()).ln();
                (random.fraction() >= 0.02).then(|| now + Duration::from_secs_f64(delay))
            }
            Self::Recorded(trips) => {
                let latest = trips[..trips.partition_point(|trip| trip.sent <= now)].last()?;
                Some(now + latest.took? / 2 + BEYOND_THE_EDGE)
            }
        }
    }
}
