//! What the fixed updates see of the player's input.

mod backlog;
mod buttons;
mod by_hand;
mod chords;
mod consuming;
mod mouse;
mod states;
mod touches;
