//! How well the client kept its two times, against the server's true one.

use std::ops::Range;
use std::time::Duration;

use super::game::{Arrival, Client, Server};

/// One of the client's frames, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// By the server's clock.
    pub at: Duration,
    /// By the client's.
    local: Duration,
    played: Duration,
    pub lead: f64,
    pub delay: f64,
    pub is_starved: bool,
}

impl Frame {
    /// The frame that `client` has just run at `local`, with `server` just updated to `at`.
    pub fn of(client: &Client, local: Duration, server: &Server, at: Duration) -> Self {
        let (played, truth) = (client.played_time(), server.game_time().as_secs_f64());
        Self {
            at,
            local,
            played,
            lead: played.as_secs_f64() - truth,
            delay: truth - client.drawn_time().as_secs_f64(),
            is_starved: client.is_starved(),
        }
    }
}

/// Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// Frames drawn later than the newest snapshot.
    pub starved_percent: f64,
    pub starved_time: f64,
    pub delay: f64,
    /// Inputs that arrived after their tick had ended.
    pub late: f64,
    pub late_percent: f64,
    /// Ticks whose input never arrived.
    pub missing: f64,
    pub lead: f64,
    /// How far the speed of play is from that of the client's clock.
    pub speed_rms_percent: f64,
}

impl Score {
    /// `None` unless `span` has two frames and a tick.
    pub fn of(frames: &[Frame], server: &Server, span: Range<Duration>) -> Option<Self> {
        let place = |time| frames.partition_point(|frame| frame.at < time);
        let frames = frames.get(place(span.start)..place(span.end))?;
        let ticks = || server.ticks.iter().filter(|(end, _)| span.contains(end));
        let count = |kind| ticks().map(move |&(_, arrival)| f64::from(arrival == kind));
        let starved = mean(frames.iter().map(|frame| f64::from(frame.is_starved)))?;
        let squared_speed_errors = frames.windows(2).map(|pair| {
            let played = pair[1].played.as_secs_f64() - pair[0].played.as_secs_f64();
            (played / (pair[1].local - pair[0].local).as_secs_f64() - 1.0).powi(2)
        });
        Some(Self {
            starved_percent: 100.0 * starved,
            starved_time: 1e3 * starved * (span.end - span.start).as_secs_f64(),
            delay: 1e3 * mean(frames.iter().map(|frame| frame.delay))?,
            late: count(Arrival::Late).sum(),
            late_percent: 100.0 * mean(count(Arrival::Late))?,
            missing: count(Arrival::Never).sum(),
            lead: 1e3 * mean(frames.iter().map(|frame| frame.lead))?,
            speed_rms_percent: 100.0 * mean(squared_speed_errors)?.sqrt(),
        })
    }
}

pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
