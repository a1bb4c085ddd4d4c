//! The `netplay` example's server and client, over real UDP and on real clocks.
//!
//! Packets are held back before they are sent, to make a short route and a long one. Then the
//! client has a hitch, and the server is overloaded and recovers. In each stage the client must
//! reach two good seconds in a row. That takes about 20 s, and longer on a busy machine, where a
//! stall spoils the seconds that it falls in.

mod transport;
mod wire;

use std::time::{Duration, Instant};

use scenes::netplay::game::{Client, Margins, Server};
use scenes::netplay::host::Host;
use scenes::netplay::in_flight::InFlight;
use scenes::netplay::score::{Frame, Score};
use steadystep::{Pacer, Rate};
use transport::{ClientEnd, ServerEnd};

type Failure = Box<dyn std::error::Error>;

#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    /// The added delay each way, in milliseconds.
    route: u32,
    /// The client draws no frame for this long as the stage begins.
    hitch: Duration,
    /// The fraction of its ticks that the server can run, if it is overloaded.
    server_speed: Option<f64>,
}

const SHORT: Stage =
    Stage { name: "short route", route: 35, hitch: Duration::ZERO, server_speed: None };
const STAGES: [Stage; 6] = [
    SHORT,
    Stage { name: "long route", route: 155, ..SHORT },
    SHORT,
    Stage { name: "client's hitch", hitch: Duration::from_millis(450), ..SHORT },
    Stage { name: "server at 75%", server_speed: Some(0.75), ..SHORT },
    Stage { name: "server recovered", ..SHORT },
];
const SECOND: Duration = Duration::from_secs(1);
const MOST_SECONDS_PER_STAGE: u32 = 60;
/// The client's clock has an origin of its own, and runs 100 ppm fast.
const CLIENT_ORIGIN: Duration = Duration::from_secs(1_234);
const CLIENT_SPEED: f64 = 1.000_1;

struct Match {
    started: Instant,
    /// By the server's clock.
    now: Duration,
    host: Host,
    server_end: ServerEnd,
    snapshots: InFlight<Vec<u8>>,
    client: Client,
    client_end: ClientEnd,
    inputs: InFlight<Vec<u8>>,
    display: Pacer,
    hitch_ends: Duration,
    frames: Vec<Frame>,
    /// What the client's socket has received since its last frame.
    unread: Vec<renet::Bytes>,
}

impl Match {
    fn start() -> Result<Self, Failure> {
        let server_end = ServerEnd::open()?;
        Ok(Self {
            started: Instant::now(),
            now: Duration::ZERO,
            host: Host::new(Server::new(Server::limits())?),
            client_end: ClientEnd::connect(server_end.address)?,
            server_end,
            snapshots: InFlight::default(),
            client: Client::new(Margins::default())?,
            inputs: InFlight::default(),
            display: Pacer::new(Rate::hz(144)?),
            hitch_ends: Duration::ZERO,
            frames: Vec::new(),
            unread: Vec::new(),
        })
    }

    /// Plays for a second, with a shot at its start. Returns the score of the last two.
    fn play_a_second(&mut self, delay: Duration) -> Result<Option<Score>, Failure> {
        let end = self.now + SECOND;
        self.host.server.verdict = None;
        self.client.fire();
        while self.now < end {
            std::thread::sleep(Duration::from_millis(1));
            let delta = self.started.elapsed() - self.now;
            self.now += delta;
            self.run_server(delta, delay)?;
            self.run_client(delta, delay)?;
        }
        Ok(Score::of(
            &self.frames,
            &self.host.server,
            self.now.saturating_sub(2 * SECOND)..self.now,
        ))
    }

    fn run_server(&mut self, delta: Duration, delay: Duration) -> Result<(), Failure> {
        for message in self.server_end.receive(delta)? {
            self.host.deliver(wire::decode_inputs(&message)?);
        }
        if let Some(snapshot) = self.host.update(self.now) {
            self.snapshots.send(Some(self.now + delay), wire::encode_snapshot(snapshot)?);
        }
        while let Some(message) = self.snapshots.arrived_by(self.now) {
            self.server_end.send(message);
        }
        Ok(())
    }

    fn run_client(&mut self, delta: Duration, delay: Duration) -> Result<(), Failure> {
        self.unread.extend(self.client_end.receive(delta)?);
        if self.now >= self.hitch_ends && self.display.poll_at(self.now) {
            let local = CLIENT_ORIGIN + self.now.mul_f64(CLIENT_SPEED);
            for message in self.unread.drain(..) {
                self.client.receive(local, wire::decode_snapshot(&message)?)?;
            }
            if let Some(inputs) = self.client.run_frame(local) {
                self.inputs.send(Some(self.now + delay), wire::encode_inputs(inputs)?);
            }
            self.frames.push(Frame::of(&self.client, local, &self.host.server, self.now));
        }
        while let Some(message) = self.inputs.arrived_by(self.now) {
            self.client_end.send(message)?;
        }
        Ok(())
    }
}

/// Nothing is late or starved, and neither time is further off than its route and margin explain.
/// The 50 ms to spare is for a busy machine, and is far less than the routes differ by.
fn is_good(score: &Score, route: f64) -> bool {
    let is_near = |time: f64, least: f64| (least..least + 50.0).contains(&time);
    score.late + score.missing + score.starved_percent == 0.0
        && is_near(score.lead, route + 20.0)
        && is_near(score.delay, route + 80.0)
}

fn main() -> Result<(), Failure> {
    let mut game = Match::start()?;
    println!("stage             seconds  lead (ms)  delay (ms)  shot's error (m)  not rewound (m)");
    'stages: for Stage { name, route, hitch, server_speed } in STAGES {
        game.hitch_ends = game.now + hitch;
        game.host.limit_speed(server_speed);
        let mut last = None;
        for seconds in 1..=MOST_SECONDS_PER_STAGE {
            last = game.play_a_second(Duration::from_millis(route.into()))?;
            let score = last.filter(|score| seconds > 1 && is_good(score, route.into()));
            let hit = game.host.server.verdict.filter(|verdict| verdict.is_hit());
            if let (Some(Score { lead, delay, .. }), Some(hit)) = (score, hit) {
                println!(
                    "{name:16} {seconds:8} {lead:10.1} {delay:11.1} {:17.2} {:16.2}",
                    hit.rewound, hit.not_rewound
                );
                continue 'stages;
            }
        }
        let shot = game.host.server.verdict;
        return Err(format!("{name}: never settled: {last:.1?}, {shot:.2?}").into());
    }
    Ok(())
}
