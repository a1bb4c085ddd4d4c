//! Checking that the game replays exactly, with ggrs's `SyncTestSession`.

use ggrs::{Frame, SessionBuilder};
use steadystep::{Rate, Stepper};

use crate::Failure;
use crate::game::{Config, Game, scripted_input};

/// The frames that ggrs rolls back and replays, on every frame, to compare their checksums.
const REPLAYED: usize = 7;

/// Plays `frames` frames and returns the checksum, or fails at the first replay that differs.
pub fn play(frames: Frame) -> Result<u64, Failure> {
    let mut session =
        SessionBuilder::<Config>::new().with_check_distance(REPLAYED).start_synctest_session()?;
    let (mut stepper, mut game) = (Stepper::fixed(Rate::HZ_60), Game::new()?);
    let mut frame = 0;
    while frame < frames {
        stepper.begin_frame_with_secs(1.0 / 144.0)?;
        while stepper.next_tick().is_some() {
            for player in 0..2 {
                session.add_local_input(player, scripted_input(player, frame))?;
            }
            for request in session.advance_frame()? {
                game.handle(request, &mut frame, &stepper)?;
            }
        }
    }
    Ok(game.checksum())
}
