//! Hashes of every bit of some games, which must be the same on every platform and in every build.
//!
//! If a hash changes, so do the replays that games have saved. Record one again only for a result
//! that was corrected, and say so in the changelog.

mod contacts;
mod game_time;
mod hits;
mod input;
mod local_time;
mod shared_steps;
mod sleepers;

/// Plays each game, and panics unless it has its recorded hash.
pub fn assert_every_hash_holds() {
    assert_eq!(shared_steps::hash(), Ok(shared_steps::RECORDED), "shared steps");
    assert_eq!(game_time::hash(), Ok(game_time::RECORDED), "game time");
    assert_eq!(contacts::hash(), Ok(contacts::RECORDED), "contacts");
    assert_eq!(hits::hash(), Ok(hits::RECORDED), "hits");
    assert_eq!(local_time::hash(), Ok(local_time::RECORDED), "local time");
    assert_eq!(sleepers::hash(), Ok(sleepers::RECORDED), "sleepers");
    assert_eq!(input::hash(), Ok(input::RECORDED), "input");
}
