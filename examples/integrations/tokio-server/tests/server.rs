//! The server on tokio's paused time, where a minute takes no real time.

use std::net::Ipv4Addr;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{self, Sender};
use tokio::time::{self, Instant};
use tokio_server::console;
use tokio_server::game::{self, Command, Request};

const TICK: Duration = Duration::from_millis(50);

fn start() -> Sender<Request> {
    let (sender, requests) = mpsc::channel(8);
    tokio::spawn(game::run(requests));
    sender
}

/// Gives a command, and counts the ticks and wakes in the seconds after it.
async fn count_after(game: &Sender<Request>, command: Command, seconds: u64) -> (u64, u64) {
    game::ask(game, command).await.unwrap();
    let before = game::ask(game, Command::Status).await.unwrap();
    // The answer comes at the next wake.
    time::sleep(Duration::from_secs(seconds) - Duration::from_millis(1)).await;
    let after = game::ask(game, Command::Status).await.unwrap();
    (after.ticks - before.ticks, after.wakes - before.wakes)
}

#[tokio::test(start_paused = true)]
async fn it_wakes_once_a_tick() {
    let game = start();
    game::ask(&game, Command::Status).await.unwrap();
    assert_eq!(count_after(&game, Command::Status, 60).await, (1_200, 1_200));
}

#[tokio::test(start_paused = true)]
async fn it_wakes_as_often_in_a_pause_and_reads_the_command_to_resume() {
    let game = start();
    assert_eq!(count_after(&game, Command::Pause, 1).await, (0, 20));

    let asked = Instant::now();
    game::ask(&game, Command::Resume).await.unwrap();
    assert!(asked.elapsed() <= TICK);
    assert_eq!(count_after(&game, Command::Status, 1).await, (20, 20));
}

#[tokio::test(start_paused = true)]
async fn a_new_scale_does_not_apply_to_the_time_already_slept() {
    let game = start();
    game::ask(&game, Command::Scale(0.0)).await.unwrap();
    time::sleep(Duration::from_millis(1_500)).await;
    game::ask(&game, Command::Scale(4.0)).await.unwrap();
    assert_eq!(game::ask(&game, Command::Status).await.unwrap().ticks, 0);
    assert_eq!(count_after(&game, Command::Status, 1).await, (80, 80));
}

#[tokio::test(start_paused = true)]
async fn a_client_on_loopback_pauses_it_and_is_told_of_bad_commands() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(console::listen(listener, start()));
    let mut client = BufReader::new(TcpStream::connect(address).await.unwrap());
    let mut say = async |line: &str| {
        client.write_all(line.as_bytes()).await.unwrap();
        let mut answer = String::new();
        client.read_line(&mut answer).await.unwrap();
        answer
    };
    let ticks = |answer: String| answer.split_once(" wakes=").expect(&answer).0.to_owned();

    // Paused time leaps ahead while a socket is awaited, so this can't count the ticks in play.
    let paused_at = ticks(say("Pause\r\n").await);
    time::sleep(20 * TICK).await;
    assert_eq!(ticks(say("resume\n").await), paused_at);
    time::sleep(20 * TICK).await;
    assert_ne!(ticks(say("status\n").await), paused_at);

    assert!(say("jump\n").await.contains(console::COMMANDS));
    assert!(say("scale -2\n").await.contains("-2"));
    assert!(say(&"x".repeat(256)).await.contains("under 256 bytes"));
}
