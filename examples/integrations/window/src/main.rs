//! Playable billiards, with a key for each thing that a stepper does. The loop is in `game.rs`.

mod controls;
mod game;
mod past;
mod view;

use std::{panic, process};

use macroquad::prelude::*;
use steadystep::Error;

use controls::Controls;
use game::Game;

async fn run() -> Result<(), Error> {
    let (mut game, mut controls) = (Game::new(), Controls::new()?);
    while !is_key_pressed(KeyCode::Escape) {
        controls.read_keys(&mut game)?;
        // A click can begin and end within one frame.
        if is_mouse_button_pressed(MouseButton::Left) {
            game.cue.set(true);
        }
        game.cue.set(is_mouse_button_down(MouseButton::Left));

        game.update(controls.wait_for_frame(), view::pointer())?;
        view::draw(&game, &controls);
        next_frame().await;
    }
    Ok(())
}

fn main() {
    // macroquad reports a missing display by panicking.
    panic::set_hook(Box::new(|cause| {
        eprintln!("No window could be opened; this example needs a display.");
        eprintln!("Without one, try: cargo run --release --example billiards");
        eprintln!("({})", cause.payload_as_str().unwrap_or("no cause was given").trim());
        process::exit(1);
    }));
    let window = Conf {
        window_title: "steadystep billiards".to_owned(),
        window_width: view::WINDOW.x as i32,
        window_height: view::WINDOW.y as i32,
        window_resizable: false,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        drop(panic::take_hook());
        if let Err(error) = run().await {
            eprintln!("{error}");
            process::exit(1);
        }
    });
}
