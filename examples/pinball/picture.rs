//! The true and drawn paths as an SVG: a row for each scene, and a column for each way to play.

use scenes::pinball::geometry::Capsule;
use scenes::pinball::machine::{BUMPERS, WALLS};
use scenes::pinball::parts::BALL_RADIUS;
use scenes::pinball::play::{Play, Scene};
use scenes::vector::Vector;

const PANEL: Vector = [400.0, 570.0];
const TITLE_HEIGHT: f64 = 80.0;
const PIXELS_PER_METRE: f64 = 720.0;
/// Where the machine's origin is, below a panel's title.
const ORIGIN: Vector = [56.0, 480.0];

const TRUE_PATH: &str = r##"stroke="#e8ecf1" stroke-width="9" opacity="0.22""##;
const BY_INTERPOLATED: &str = r##"stroke="#f78c2a" stroke-width="1.6" stroke-dasharray="5 3""##;
const BY_HISTORY: &str = r##"stroke="#5fb0ff" stroke-width="1.6""##;
const HIT_STOP: &str = r##"fill="none" stroke="#f4e04d" stroke-width="2""##;

pub fn draw(rows: &[(Scene, Vec<Play>)]) -> String {
    let mut panels = String::new();
    for (row, (scene, plays)) in rows.iter().enumerate() {
        for (column, play) in plays.iter().enumerate() {
            panels += &panel([PANEL[0] * column as f64, PANEL[1] * row as f64], scene, play);
        }
    }
    let (width, bottom) = (PANEL[0] * crate::WAYS.len() as f64, PANEL[1] * rows.len() as f64);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {}" font-family="sans-serif" font-size="14" fill="#e8ecf1" stroke-linejoin="round">
<rect width="100%" height="100%" fill="#1b1f26"/>
{panels}<g transform="translate(25 {})">
<path d="M0 0h40" {TRUE_PATH}/><text x="50" y="5">true path</text>
<path d="M170 0h40" {BY_INTERPOLATED}/><text x="220" y="5">drawn by Interpolated</text>
<path d="M430 0h40" {BY_HISTORY}/><text x="480" y="5">drawn by History</text>
<circle cx="670" r="10" {HIT_STOP}/><text x="690" y="5">hit-stop</text>
</g>
</svg>
"##,
        bottom + 50.0,
        bottom + 20.0,
    )
}

/// A nested `svg` clips the path of a ball that has escaped.
fn panel([x, y]: Vector, scene: &Scene, play: &Play) -> String {
    let ([width, height], middle) = (PANEL, PANEL[0] / 2.0);
    let parts = [
        WALLS.map(|wall| capsule(wall, "#c9d1db")).concat(),
        BUMPERS.map(|bumper| capsule(bumper, "#5a4a8a")).concat(),
        capsule(scene.machine.flipper(), "#6b3a3a"),
        capsule(play.machine.flipper(), "#ee4b3b"),
        path(play.true_path.iter().copied(), TRUE_PATH),
        path(play.frames.iter().map(|drawn| drawn.by_history), BY_HISTORY),
        path(play.frames.iter().map(|drawn| drawn.by_interpolated), BY_INTERPOLATED),
        play.stops().map(|(at, _)| ball(at, HIT_STOP)).collect(),
        ball(scene.machine.ball(), r#"opacity="0.4""#),
        ball(play.machine.ball(), ""),
    ];
    format!(
        r##"<g transform="translate({x} {y})">
<svg y="{TITLE_HEIGHT}" width="{width}" height="{}">
{}</svg>
<text x="{middle}" y="44" text-anchor="middle" font-size="19" font-weight="bold">{}</text>
<text x="{middle}" y="68" text-anchor="middle">{}: the ball {}</text>
</g>
"##,
        height - TITLE_HEIGHT,
        parts.concat(),
        crate::name(play.way),
        scene.name,
        crate::outcome(play),
    )
}

fn capsule(shape: Capsule, colour: &str) -> String {
    let width = (2.0 * shape.radius * PIXELS_PER_METRE).max(1.0);
    let style = format!(r#"stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round""#);
    path([shape.from, shape.to].into_iter(), &style)
}

fn path(points: impl Iterator<Item = Vector>, style: &str) -> String {
    let points: Vec<String> = points.map(pixels).map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
    format!("<polyline points=\"{}\" fill=\"none\" {style}/>\n", points.join(" "))
}

fn ball(centre: Vector, style: &str) -> String {
    let ([x, y], radius) = (pixels(centre), BALL_RADIUS * PIXELS_PER_METRE);
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" {style}/>\n")
}

fn pixels([x, y]: Vector) -> Vector {
    [ORIGIN[0] + x * PIXELS_PER_METRE, ORIGIN[1] - y * PIXELS_PER_METRE]
}
