//! Plays the server and the client over a link, on simulated clocks.

use std::ops::Range;
use std::time::Duration;

use steadystep::Error;

use crate::game::{Client, Margins, Server};
use crate::in_flight::InFlight;
use crate::link::{Link, Random};
use crate::score::{Frame, Score};

const FRAMES_PER_SECOND: u32 = 144;
/// The client fires now, and again each second until a shot gets through.
const FIRST_SHOT: Duration = Duration::from_secs(5);

pub struct Run {
    pub server: Server,
    /// From when the client joined.
    pub frames: Vec<Frame>,
}

impl Run {
    pub fn play(link: &Link, length: Duration, margins: Margins, seed: u64) -> Result<Self, Error> {
        let mut random = Random(seed);
        let (mut server, mut client) = (Server::new()?, Client::new(margins));
        let (mut snapshots, mut inputs) = (InFlight::new(), InFlight::new());
        let mut frames = Vec::new();

        let frame_length = Duration::from_secs(1) / FRAMES_PER_SECOND;
        let mut next_frame = frame_length.mul_f64(random.fraction());
        let mut next_shot = FIRST_SHOT;
        let mut now = Duration::ZERO;
        while now < length {
            now = next_frame.min(inputs.next_arrival()).min(now + server.until_next_tick());
            if let Some(snapshot) = server.update(now) {
                snapshots.send(link.arrival(now, &mut random), snapshot);
            }
            while let Some(packet) = inputs.arrived_by(now) {
                server.receive(packet);
            }
            if now < next_frame {
                continue;
            }
            next_frame += frame_length;
            if link.has_hitch_at(now) {
                continue;
            }

            let local = client_clock(now, &mut random);
            while let Some(snapshot) = snapshots.arrived_by(now) {
                client.receive(local, snapshot);
            }
            if now >= next_shot && server.verdict.is_none() {
                client.fire();
                next_shot += Duration::from_secs(1);
            }
            if let Some(packet) = client.run_frame(local) {
                inputs.send(link.arrival(now, &mut random), packet);
            }
            if client.has_joined(local) {
                frames.push(Frame::of(&client, local, &server, now));
            }
        }
        Ok(Self { server, frames })
    }

    pub fn score(&self, span: Range<Duration>) -> Option<Score> {
        Score::of(&self.frames, &self.server, span)
    }
}

/// It has an origin of its own, runs 100 ppm fast, and reads up to 0.25 ms either way.
fn client_clock(now: Duration, random: &mut Random) -> Duration {
    Duration::from_secs_f64(7.0 + now.as_secs_f64() * 1.000_1 + 0.000_5 * (random.fraction() - 0.5))
}
