//! Runs the server on a free loopback port, until Ctrl+C.

use std::error::Error;
use std::net::Ipv4Addr;

use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio_server::{console, game};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    println!("Connect to {}, and type {}.", listener.local_addr()?, console::COMMANDS);
    let (sender, requests) = mpsc::channel(64);
    tokio::select! {
        ended = game::run(requests) => ended?,
        ended = console::listen(listener, sender) => ended?,
    }
    Ok(())
}
