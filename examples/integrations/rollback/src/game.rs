//! The game that ggrs saves, loads and advances: two players fight over the cue ball.

use std::time::Duration;

use ggrs::{Frame, GgrsRequest};
use steadystep::{Cooldown, Error, Rate, Stepper, Tick, Timer};

use crate::Failure;
use scenes::table::{Table, mix};

/// A push on the cue ball, or zeros for none.
type Push = [i8; 2];

pub struct Config;

impl ggrs::Config for Config {
    type Input = Push;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = std::net::SocketAddr;
}

/// Everything that a rollback restores. The timers are part of it, and the stepper is not.
#[derive(Clone)]
pub struct Game {
    table: Table,
    /// Each player may strike twice a second.
    cues: [Cooldown; 2],
    /// Ten times a second, the player who struck last scores a point.
    scoring: Timer,
    last_to_strike: usize,
    scores: [u32; 2],
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            table: Table::breaking(),
            cues: [Cooldown::new(Rate::hz(2)?); 2],
            scoring: Timer::every(Rate::hz(10)?),
            last_to_strike: 0,
            scores: [0; 2],
        })
    }

    /// Does what ggrs asks. `frame` is the number of the ggrs frame that the game has reached, and
    /// is kept up to date.
    pub fn handle<C>(
        &mut self,
        request: GgrsRequest<Config>,
        frame: &mut Frame,
        stepper: &Stepper<C>,
    ) -> Result<(), Failure> {
        match request {
            GgrsRequest::SaveGameState { cell, frame: saved } => {
                cell.save(saved, Some(self.clone()), Some(self.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, frame: loaded } => {
                *self = cell.load().ok_or("ggrs asked for a state that was never saved")?;
                *frame = loaded;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                // Timers read a tick's place in game time, so a frame must get the same tick on both
                // peers and in every replay. The tick from `next_tick` won't do: it is too late for a
                // replayed frame, and it moves on while ggrs waits for the other peer.
                let tick = stepper.tick_at((*frame).try_into()?).ok_or("the rate must be fixed")?;
                self.advance(tick, inputs.into_iter().map(|(push, _)| push))?;
                *frame += 1;
            }
        }
        Ok(())
    }

    fn advance(&mut self, tick: Tick, pushes: impl Iterator<Item = Push>) -> Result<(), Error> {
        for (player, push) in pushes.enumerate() {
            if push != [0, 0] && self.cues[player].fire(tick).is_some() {
                self.table.shoot(push.map(f64::from));
                self.last_to_strike = player;
            }
        }
        self.scores[self.last_to_strike] += self.scoring.due(tick).count() as u32;
        self.table.play(tick).map(drop)
    }

    pub fn checksum(&self) -> u64 {
        let ready_at = self.cues.map(|cue| cue.remaining(Duration::ZERO).as_secs_f64());
        let numbers = self.scores.map(f64::from).into_iter().chain(ready_at);
        numbers.fold(self.table.checksum(), mix)
    }
}

/// Stands in for a player, who holds a key down for two thirds of a second every few seconds.
pub fn scripted_input(player: usize, frame: Frame) -> Push {
    let period = [134, 178][player];
    let (turn, pushing) = (frame / period, (30..70).contains(&(frame % period)));
    if pushing { [(turn % 7 - 3) as i8, (turn % 5 - 2) as i8] } else { [0, 0] }
}
