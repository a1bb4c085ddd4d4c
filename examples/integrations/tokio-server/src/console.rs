//! Commands over TCP, one on each line.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::Sender;

use crate::game::{self, Command, Request};

pub const COMMANDS: &str = "pause, resume, scale NUMBER or status";
const LONGEST_LINE: u64 = 256;

pub async fn listen(listener: TcpListener, game: Sender<Request>) -> io::Result<()> {
    loop {
        let (client, _) = listener.accept().await?;
        // An error ends only that client's connection.
        tokio::spawn(talk(client, game.clone()));
    }
}

async fn talk(client: TcpStream, game: Sender<Request>) -> io::Result<()> {
    let (mut client, mut line) = (BufReader::new(client), String::new());
    while (&mut client).take(LONGEST_LINE).read_line(&mut line).await? > 0 {
        if line.len() as u64 == LONGEST_LINE {
            let refusal = format!("a line must be under {LONGEST_LINE} bytes\n");
            return client.write_all(refusal.as_bytes()).await;
        }
        let answer = answer(line.trim(), &game).await + "\n";
        client.write_all(answer.as_bytes()).await?;
        line.clear();
    }
    Ok(())
}

async fn answer(line: &str, game: &Sender<Request>) -> String {
    let Some(command) = parse(line) else { return format!("{line:?} is not {COMMANDS}") };
    match game::ask(game, command).await {
        Ok(status) => format!("ticks={} wakes={}", status.ticks, status.wakes),
        Err(error) => error.to_string(),
    }
}

fn parse(line: &str) -> Option<Command> {
    match line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["pause"] => Some(Command::Pause),
        ["resume"] => Some(Command::Resume),
        ["scale", scale] => scale.parse().ok().map(Command::Scale),
        ["status"] => Some(Command::Status),
        _ => None,
    }
}
