//! One player's loop. The stepper says when a tick is due, and ggrs says what to simulate in it.

use std::net::SocketAddr;

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use steadystep::{Clock, Rate, Stepper};

use crate::Failure;
use crate::game::{Config, Game, scripted_input};
use crate::socket::Loopback;

/// The ggrs frame whose checksum the peers compare.
pub const LAST_FRAME: i32 = 1_200;
const SLOW_MOTION: std::ops::Range<i32> = 300..330;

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
    session: P2PSession<Config>,
    stepper: Stepper<C>,
    game: Game,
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
            game: Game::new()?,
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

        // The leader slows by 1% for each tick of its lead, and the other peer hurries. Multiplying
        // the scales keeps the game's own slow motion. A `Follower` is no use here, because neither
        // peer's clock is the authority.
        let lead = if self.nudging { self.session.frames_ahead().clamp(-5, 5) } else { 0 };
        let slow_motion =
            if SLOW_MOTION.contains(&self.session.current_frame()) { 0.5 } else { 1.0 };
        self.stepper.set_time_scale(slow_motion * (1.0 - 0.01 * f64::from(lead)))?;

        self.stepper.begin_frame();
        while self.stepper.next_tick().is_some() {
            self.run_tick()?;
        }
        Ok(())
    }

    /// True once no rollback can reach the last frame.
    pub fn is_done(&self) -> bool {
        self.session.current_frame() > LAST_FRAME + 2 * self.session.max_prediction() as i32
    }

    fn run_tick(&mut self) -> Result<(), Failure> {
        let first = self.session.current_frame();
        self.session.add_local_input(self.player, scripted_input(self.player, first))?;
        let mut frame = first;
        for request in self.session.advance_frame()? {
            self.outcome.rollbacks +=
                u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            self.game.handle(request, &mut frame, &self.stepper)?;
            if frame == LAST_FRAME {
                self.outcome.checksum = Some(self.game.checksum());
            }
        }
        if first <= LAST_FRAME {
            self.outcome.stalls += u32::from(frame == first);
            self.outcome.final_lead = self.session.frames_ahead();
        }
        Ok(())
    }
}
