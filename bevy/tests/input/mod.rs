//! What the fixed updates see of the player's input.

mod buttons;
mod consuming;
mod touches;
