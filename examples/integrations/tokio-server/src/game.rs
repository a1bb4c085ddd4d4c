//! The game loop, which knows nothing of sockets.

use std::time::Duration;

use steadystep::{Clock, Error, Rate, Stepper};
use tokio::sync::{mpsc, oneshot};

/// tokio's time, which a test can pause and advance.
struct TokioClock(tokio::time::Instant);

impl Clock for TokioClock {
    fn now(&mut self) -> Duration {
        self.0.elapsed()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Pause,
    Resume,
    Scale(f64),
    Status,
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub ticks: u64,
    pub wakes: u64,
}

/// A command, and where to send the answer.
pub type Request = (Command, oneshot::Sender<Result<Status, Error>>);

/// Runs the game until every sender of requests has gone.
pub async fn run(mut requests: mpsc::Receiver<Request>) -> Result<(), Error> {
    let rate = Rate::hz(20)?;
    let clock = TokioClock(tokio::time::Instant::now());
    let mut stepper = Stepper::builder().rate(rate).clock(clock).budget(rate.period()).build()?;
    let mut status = Status { ticks: 0, wakes: 0 };

    while !requests.is_closed() {
        stepper.begin_frame();
        status.wakes += 1;
        while let Ok((command, answer)) = requests.try_recv() {
            // A client that has left needs no answer.
            answer.send(apply(command, &mut stepper).map(|()| status)).ok();
        }
        while stepper.next_tick().is_some() {
            status.ticks += 1; // A real server would simulate here.
        }
        tokio::time::sleep(stepper.time_to_sleep()).await;
    }
    Ok(())
}

fn apply(command: Command, stepper: &mut Stepper<TokioClock>) -> Result<(), Error> {
    match command {
        Command::Pause => stepper.pause(),
        Command::Resume => stepper.resume(),
        Command::Scale(scale) => stepper.set_time_scale(scale)?,
        Command::Status => {}
    }
    Ok(())
}

/// Sends a command to the game, and waits for the game to read it.
pub async fn ask(
    game: &mpsc::Sender<Request>,
    command: Command,
) -> Result<Status, Box<dyn std::error::Error + Send + Sync>> {
    let (answer, answered) = oneshot::channel();
    game.send((command, answer)).await?;
    Ok(answered.await??)
}
