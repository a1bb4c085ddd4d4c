//! The game's packets as bytes.

use std::time::Duration;

use scenes::netplay::game::{Echo, Inputs, Shot, Snapshot};

type WireSnapshot = (Duration, f64, f64, Vec<(Duration, Duration)>);
type WireInputs = (Duration, Vec<(u64, Option<(f64, Duration)>)>);

pub fn encode_snapshot(snapshot: Snapshot) -> postcard::Result<Vec<u8>> {
    let echoes = snapshot.echoes.iter().map(|echo| (echo.sent, echo.arrived)).collect();
    postcard::to_stdvec::<WireSnapshot>(&(
        snapshot.game_time,
        snapshot.speed,
        snapshot.target,
        echoes,
    ))
}

pub fn decode_snapshot(bytes: &[u8]) -> postcard::Result<Snapshot> {
    let (game_time, speed, target, echoes): WireSnapshot = postcard::from_bytes(bytes)?;
    let echoes = echoes.into_iter().map(|(sent, arrived)| Echo { sent, arrived }).collect();
    Ok(Snapshot { game_time, speed, target, echoes })
}

pub fn encode_inputs(inputs: Inputs) -> postcard::Result<Vec<u8>> {
    let pair = |shot: Shot| (shot.aim, shot.seen_at);
    let recent = inputs.recent.into_iter().map(|(tick, shot)| (tick, shot.map(pair))).collect();
    postcard::to_stdvec::<WireInputs>(&(inputs.sent, recent))
}

pub fn decode_inputs(bytes: &[u8]) -> postcard::Result<Inputs> {
    let (sent, recent): WireInputs = postcard::from_bytes(bytes)?;
    let shot = |(aim, seen_at)| Shot { aim, seen_at };
    let recent = recent.into_iter().map(|(tick, pair)| (tick, pair.map(shot))).collect();
    Ok(Inputs { sent, recent })
}
