//! Plays the server and the client over a link, on simulated clocks.

use std::ops::Range;
use std::time::Duration;

use super::host::Host;
use steadystep::{Builder, Error, ManualClock};

use super::game::{Client, Margins, Server};
use super::in_flight::InFlight;
use super::link::{HITCH, Link};
use super::score::{Frame, Score};
use crate::random::Random;

const FRAMES_PER_SECOND: u32 = 144;
/// The client fires now, and again each second until a shot gets through.
const FIRST_SHOT: Duration = Duration::from_secs(5);

/// While an overloaded server is too slow.
pub const OVERLOAD: Range<Duration> = Duration::from_secs(15)..Duration::from_secs(45);

/// How the server and the client are set up, and what goes wrong with their machines.
pub struct Scene {
    pub margins: Margins,
    pub server_limits: Builder<ManualClock>,
    /// The fraction of its ticks that the server can run during the overload.
    pub overloaded_speed: Option<f64>,
    /// The overload slows only one tick in this many.
    pub overloaded_one_in: usize,
    /// How many times their rate the server can run the overload's other ticks. With `None` they
    /// take no time.
    pub other_ticks_speed: Option<f64>,
    /// While the client draws no frame, on the made-up link.
    pub hitch: Range<Duration>,
}

impl From<Margins> for Scene {
    fn from(margins: Margins) -> Self {
        Self {
            margins,
            server_limits: Server::limits(),
            overloaded_speed: None,
            overloaded_one_in: 1,
            other_ticks_speed: None,
            hitch: HITCH,
        }
    }
}

pub struct Run {
    pub server: Server,
    /// From when the client joined.
    pub frames: Vec<Frame>,
}

impl Run {
    pub fn play(
        link: &Link,
        length: Duration,
        scene: impl Into<Scene>,
        seed: u64,
    ) -> Result<Self, Error> {
        let scene = scene.into();
        let mut random = Random(seed);
        let mut host = Host::new(Server::new(scene.server_limits)?);
        let mut client = Client::new(scene.margins)?;
        let (mut snapshots, mut inputs) = (InFlight::default(), InFlight::default());
        let mut frames = Vec::new();

        let frame_length = Duration::from_secs(1) / FRAMES_PER_SECOND;
        let mut next_frame = frame_length.mul_f64(random.fraction());
        let mut next_shot = FIRST_SHOT;
        let mut now = Duration::ZERO;
        while now < length {
            now = next_frame.min(inputs.next_arrival()).min(host.next_wake(now));
            while let Some(packet) = inputs.arrived_by(now) {
                host.deliver(packet);
            }
            let is_slow = host.server.ticks.len() % scene.overloaded_one_in == 0;
            let speed = if is_slow { scene.overloaded_speed } else { scene.other_ticks_speed };
            host.limit_speed(speed.filter(|_| OVERLOAD.contains(&now)));
            if let Some(snapshot) = host.update(now) {
                snapshots.send(link.arrival(now, &mut random), snapshot);
            }
            if now < next_frame {
                continue;
            }
            next_frame += frame_length;
            if matches!(link, Link::MadeUp) && scene.hitch.contains(&now) {
                continue;
            }

            let local = client_clock(now, &mut random);
            while let Some(snapshot) = snapshots.arrived_by(now) {
                client.receive(local, snapshot)?;
            }
            if now >= next_shot && host.server.verdict.is_none() {
                client.fire();
                next_shot += Duration::from_secs(1);
            }
            if let Some(packet) = client.run_frame(local) {
                inputs.send(link.arrival(now, &mut random), packet);
            }
            if client.has_joined(local) {
                frames.push(Frame::of(&client, local, &host.server, now));
            }
        }
        Ok(Self { server: host.server, frames })
    }

    pub fn score(&self, span: Range<Duration>) -> Option<Score> {
        Score::of(&self.frames, &self.server, span)
    }
}

/// It has an origin of its own, runs 100 ppm fast, and reads up to 0.25 ms either way.
fn client_clock(now: Duration, random: &mut Random) -> Duration {
    Duration::from_secs_f64(7.0 + now.as_secs_f64() * 1.000_1 + 0.000_5 * (random.fraction() - 0.5))
}
