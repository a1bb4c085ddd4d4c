//! One player's loop. The stepper says when a tick is due, and ggrs says what to simulate in it.

use std::net::SocketAddr;

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use steadystep::{Clock, Rate, Stepper, Tick};

use crate::Failure;
use crate::socket::Loopback;
use crate::table::Table;

/// The tick whose checksum the peers compare.
const LAST_TICK: i32 = 1_200;
const SLOW_MOTION: std::ops::Range<i32> = 300..330;

pub struct Game;

impl ggrs::Config for Game {
    /// A nudge to the cue ball.
    type Input = [i8; 2];
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Table;
    type Address = SocketAddr;
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub checksum: Option<u64>,
    pub rollbacks: u32,
    /// Ticks in which ggrs had to wait for the other peer.
    pub stalls: u32,
    pub final_lead: i32,
}

pub struct Peer<C> {
    player: usize,
    nudging: bool,
    session: P2PSession<Game>,
    stepper: Stepper<C>,
    table: Table,
    pub outcome: Outcome,
}

impl<C: Clock> Peer<C> {
    pub fn new(
        player: usize,
        socket: Loopback,
        other: SocketAddr,
        clock: C,
        nudging: bool,
    ) -> Result<Self, Failure> {
        let session = SessionBuilder::new()
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(socket)?;
        let stepper = Stepper::builder().rate(Rate::HZ_60).clock(clock).build()?;
        Ok(Self {
            player,
            nudging,
            session,
            stepper,
            table: Table::breaking(),
            outcome: Outcome::default(),
        })
    }

    pub fn run_frame(&mut self) -> Result<(), Failure> {
        self.session.poll_remote_clients();
        if self.session.events().any(|event| matches!(event, ggrs::GgrsEvent::Disconnected { .. }))
        {
            return Err("the other peer has gone".into());
        }
        if self.session.current_state() != SessionState::Running {
            return Ok(());
        }

        // The leader slows by 1% for each tick of its lead, and the other hurries. As a factor,
        // that leaves the game's own slow motion alone. A `Follower` is no use here: neither peer's
        // clock rules, and ggrs can't jump over a tick.
        let lead = if self.nudging { self.session.frames_ahead().clamp(-5, 5) } else { 0 };
        let slow_motion =
            if SLOW_MOTION.contains(&self.session.current_frame()) { 0.5 } else { 1.0 };
        self.stepper.set_time_scale(slow_motion * (1.0 - 0.01 * f64::from(lead)))?;

        self.stepper.begin_frame();
        while let Some(tick) = self.stepper.next_tick() {
            self.run_tick(tick)?;
        }
        Ok(())
    }

    /// Far enough past the last tick that no rollback can reach it.
    pub fn is_done(&self) -> bool {
        self.session.current_frame() > LAST_TICK + 2 * self.session.max_prediction() as i32
    }

    fn run_tick(&mut self, tick: Tick) -> Result<(), Failure> {
        let frame = self.session.current_frame();
        self.session.add_local_input(self.player, scripted_input(self.player, frame))?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    if frame == LAST_TICK {
                        self.outcome.checksum = Some(self.table.checksum());
                    }
                    cell.save(frame, Some(self.table.clone()), None);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.table =
                        cell.load().ok_or("ggrs asked for a state that was never saved")?;
                    self.outcome.rollbacks += 1;
                }
                // Fixed ticks are all alike, so this one also serves to replay earlier ones.
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (push, _) in inputs.into_iter().filter(|(push, _)| *push != [0, 0]) {
                        self.table.shoot(push.map(f64::from));
                    }
                    self.table.play(tick)?;
                }
            }
        }
        if frame <= LAST_TICK {
            self.outcome.stalls += u32::from(self.session.current_frame() == frame);
            self.outcome.final_lead = self.session.frames_ahead();
        }
        Ok(())
    }
}

/// Stands in for a player, who strikes the cue ball about once a second.
fn scripted_input(player: usize, frame: i32) -> [i8; 2] {
    let strikes = frame % [67, 89][player] == 30;
    if strikes { [(frame % 7 - 3) as i8, (frame % 5 - 2) as i8] } else { [0, 0] }
}
