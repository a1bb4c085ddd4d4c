//! Two ggrs peers on loopback, at 144 and 50 frames a second, with clocks 1% apart.
//!
//! The game first passes ggrs's sync test. Then two matches run side by side for 21 seconds: one
//! nudges the time scale to stay in step, and the other doesn't. All must end with one checksum.

mod game;
mod peer;
mod socket;
mod sync_test;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use peer::{LAST_FRAME, Outcome, Peer};
use socket::Loopback;
use steadystep::{Clock, MonotonicClock, Pacer, Rate};

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Each player's frames a second, and the speed of its clock.
const MACHINES: [(u32, f64); 2] = [(144, 1.01), (50, 1.0)];

struct SkewedClock(f64);

impl Clock for SkewedClock {
    fn now(&mut self) -> Duration {
        MonotonicClock::new().now().mul_f64(self.0)
    }
}

fn play_match(nudging: bool) -> Result<[Outcome; 2], Failure> {
    let [first, second] = [Loopback::open()?, Loopback::open()?];
    let addresses = [first.address, second.address];
    let done = [AtomicBool::new(false), AtomicBool::new(false)];
    let play = |player: usize, socket: Loopback| -> Result<Outcome, Failure> {
        let (fps, speed) = MACHINES[player];
        let mut peer =
            Peer::new(player, socket, addresses[1 - player], SkewedClock(speed), nudging)?;
        let mut pacer = Pacer::new(Rate::hz(fps)?).without_spinning();
        while !done.iter().all(|done| done.load(Relaxed)) {
            pacer.wait();
            peer.run_frame()?;
            done[player].store(peer.is_done(), Relaxed);
        }
        Ok(peer.outcome)
    };
    side_by_side(|| play(0, first), || play(1, second))
}

fn side_by_side<T: Send>(
    first: impl FnOnce() -> Result<T, Failure> + Send,
    second: impl FnOnce() -> Result<T, Failure>,
) -> Result<[T; 2], Failure> {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        Ok([first.join().map_err(|_| "a peer panicked")??, second?])
    })
}

fn main() -> Result<(), Failure> {
    let expected = sync_test::play(LAST_FRAME)?;
    println!("The sync test passed, with the checksum {expected:016x}.\n");

    let [nudged, free] = side_by_side(|| play_match(true), || play_match(false))?;
    println!("match       player  rollbacks  stalls  final lead  checksum");
    for (name, outcomes) in [("nudged", &nudged), ("not nudged", &free)] {
        for (player, Outcome { checksum, rollbacks, stalls, final_lead }) in
            outcomes.iter().enumerate()
        {
            let checksum = checksum.ok_or("a peer never reached the last frame")?;
            println!(
                "{name:11} {player:6} {rollbacks:10} {stalls:7} {final_lead:11}  {checksum:016x}"
            );
        }
        if outcomes.iter().any(|outcome| outcome.checksum != Some(expected)) {
            return Err("a peer's game differs from the sync test's".into());
        }
    }
    if nudged[0].final_lead.abs() >= free[0].final_lead {
        return Err("nudging did not keep the peers closer".into());
    }
    Ok(())
}
