//! Drawing the table, the keys and the strip of frames.

use macroquad::prelude::*;

use crate::controls::{Controls, KEYS};
use crate::game::{FRAMES_KEPT, FrameRecord, Game};
use scenes::table::{self, POCKET_RADIUS, POCKETS, Place, RADIUS, SIZE, Vector};

pub const WINDOW: Vec2 = vec2(1_200.0, 700.0);
const CORNER: Vec2 = vec2(50.0, 70.0);
const PIXELS_PER_METRE: f32 = 300.0;
const PANEL_X: f32 = 870.0;
const LEGEND: &str =
    "Lines: the preview. Dots: where a ball was drawn. Rings: where it really was a tick ago.";
const PALE: Color = Color::from_hex(0xe8ecf1);
const DIM: Color = Color::from_hex(0x98a2b3);
const GOLD: Color = Color::from_hex(0xf4c430);

/// The pointer's place on the table.
pub fn pointer() -> Vector {
    ((Vec2::from(mouse_position()) - CORNER) / PIXELS_PER_METRE).as_dvec2().to_array()
}

pub fn draw(game: &Game, controls: &Controls) {
    clear_background(Color::from_hex(0x1b1f26));
    draw_text("Aim with the mouse, farther for harder, and click.", 35.0, 24.0, 24.0, PALE);
    draw_text(LEGEND, 35.0, 44.0, 18.0, DIM);
    draw_table(game);
    draw_balls(game);
    draw_text(&game.verdict, 35.0, 496.0, 20.0, GOLD);
    draw_keys(game, controls);
    draw_metronome(game.metronome.at(game.alpha()));
    draw_strip(game);
}

fn on_screen(position: Vector) -> Vec2 {
    CORNER + DVec2::from(position).as_vec2() * PIXELS_PER_METRE
}

fn colour(ball: usize) -> Color {
    Color::from_hex(table::colour(ball))
}

fn disc(position: Vector, radius: f64, colour: Color) {
    let at = on_screen(position);
    draw_poly(at.x, at.y, 32, radius as f32 * PIXELS_PER_METRE, 0.0, colour);
}

fn draw_table(game: &Game) {
    let size = on_screen(SIZE) - CORNER;
    draw_rectangle(
        CORNER.x - 15.0,
        CORNER.y - 15.0,
        size.x + 30.0,
        size.y + 30.0,
        Color::from_hex(0x5b3a21),
    );
    draw_rectangle(CORNER.x, CORNER.y, size.x, size.y, Color::from_hex(0x17553c));
    POCKETS.into_iter().for_each(|pocket| disc(pocket, POCKET_RADIUS, BLACK));

    for (ball, path) in game.preview.iter().flat_map(|preview| preview.paths.iter().enumerate()) {
        for pair in path.windows(2) {
            let (from, to) = (on_screen(pair[0]), on_screen(pair[1]));
            draw_line(from.x, from.y, to.x, to.y, 1.5, colour(ball).with_alpha(0.45));
        }
    }
}

fn draw_balls(game: &Game) {
    for (ball, past) in game.pasts.iter().enumerate() {
        for dot in past.trail.iter().map(|&position| on_screen(position)) {
            draw_rectangle(dot.x - 1.0, dot.y - 1.0, 3.0, 3.0, colour(ball).with_alpha(0.8));
        }
    }
    for (index, ball) in game.drawn.into_iter().enumerate() {
        let real = game.on_its_path(index);
        if real.place == Place::Cloth {
            let (at, radius) = (on_screen(real.position), RADIUS as f32 * PIXELS_PER_METRE);
            draw_poly_lines(at.x, at.y, 32, radius - 2.0, 0.0, 2.0, colour(index));
        }
        match ball.place {
            Place::Cloth => disc(ball.position, RADIUS, colour(index)),
            Place::Lost => disc(ball.position, RADIUS / 2.0, RED),
            Place::Pocket => {}
        }
    }
}

fn draw_keys(game: &Game, controls: &Controls) {
    for (row, (key, name, label, hint)) in KEYS.into_iter().enumerate() {
        let y = 62.0 + 38.0 * row as f32;
        draw_text(name, PANEL_X, y, 22.0, GOLD);
        draw_text(label, PANEL_X + 62.0, y, 22.0, PALE);
        let setting = controls.setting(key, game);
        let width = measure_text(&setting, None, 22, 1.0).width;
        draw_text(setting, WINDOW.x - 30.0 - width, y, 22.0, SKYBLUE);
        draw_text(hint, PANEL_X, y + 16.0, 18.0, DIM);
    }
}

fn draw_metronome(direction: Vec2) {
    let (centre, radius) = (vec2(PANEL_X + 145.0, 592.0), 68.0);
    let hand = centre + direction * radius;
    draw_poly_lines(centre.x, centre.y, 64, radius, 0.0, 1.0, DIM);
    draw_poly(hand.x, hand.y, 32, 8.0, 0.0, PALE);
    draw_text("watch for stutter", centre.x - 59.0, centre.y + 4.0, 16.0, DIM);
}

/// One bar a frame in each row, with the newest on the right.
fn draw_strip(game: &Game) {
    type Row = (&'static str, f32, Color, fn(&FrameRecord) -> f32);
    const ROWS: [Row; 3] = [
        ("frame ms", 40.0, SKYBLUE, |frame| frame.real.as_secs_f32() * 1e3),
        ("ticks", 3.0, GOLD, |frame| frame.ticks as f32),
        ("hits", 4.0, GREEN, |frame| frame.hits as f32),
    ];
    let (left, width, height) = (130.0, 696.0, 42.0);
    let bar = width / FRAMES_KEPT as f32;
    for (row, (label, full, colour, value)) in ROWS.into_iter().enumerate() {
        let base = 556.0 + 50.0 * row as f32;
        draw_rectangle(left, base - height, width, height, Color::from_hex(0x12151a));
        draw_text(label, 35.0, base - 24.0, 20.0, colour);
        draw_text(
            format!("{:.0}", game.frames.front().map_or(0.0, value)),
            35.0,
            base - 6.0,
            20.0,
            DIM,
        );
        for (age, frame) in game.frames.iter().enumerate() {
            let tall = height * (value(frame) / full).min(1.0);
            draw_rectangle(left + width - bar * (age + 1) as f32, base - tall, bar, tall, colour);
        }
    }
    draw_text(game.stats.to_string(), 35.0, 684.0, 20.0, PALE);
}
