//! An SVG with a column for each loop: its pots above, and its breaks below.

use scenes::table::{POCKET_RADIUS, POCKETS, Place, RADIUS, SIZE, Vector};

use crate::pots::{self, Pot};
use crate::shot::Shot;
use crate::{RATES, Trial};

const PIXELS_PER_METRE: f64 = 170.0;
const COLUMN: f64 = 490.0;
/// For each of `RATES`, a colour and a line's width in metres. Paths that agree lie inside each other.
const RATE_STYLES: [(&str, f64); 3] = [("#f78c2a", 0.022), ("#5fb0ff", 0.013), ("#ffffff", 0.004)];

pub fn draw(trials: &[Trial]) -> String {
    let width = COLUMN * trials.len() as f64;
    let columns: String = trials.iter().enumerate().map(column).collect();
    let key = RATES.iter().zip(RATE_STYLES);
    let key: Vec<String> =
        key.map(|(hz, (colour, _))| format!(r#"<tspan fill="{colour}">{hz}</tspan>"#)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 660" font-family="sans-serif" font-size="15" fill="#e8ecf1" text-anchor="middle">
<rect width="100%" height="100%" fill="#1b1f26"/>
{columns}<text x="50%" y="640">Above: each aimed ball's path, in red if it missed. Below: the cue ball's path, and where every ball ends, at {} ticks a second.</text>
</svg>
"##,
        key.join(", ")
    )
}

fn column((index, trial): (usize, &Trial)) -> String {
    let breaks: String = trial.breaks.iter().zip(RATE_STYLES).map(one_break).collect();
    format!(
        r##"<g transform="translate({})">
<text y="34" font-size="20" font-weight="bold">{}</text>
<text y="66">{} of {} pots go in</text>
{}<text y="352">A break at three rates: endings differ by {:.3} mm</text>
{}</g>
"##,
        COLUMN * (index as f64 + 0.5),
        trial.name,
        trial.pots_made(),
        pots::COUNT,
        on_a_table(90.0, &trial.pots.iter().map(pot).collect::<String>()),
        trial.spread(),
        on_a_table(376.0, &breaks),
    )
}

/// `shapes` are in metres. The table is centred in its column, `top` pixels down.
fn on_a_table(top: f64, shapes: &str) -> String {
    let [length, width] = SIZE;
    let pockets = POCKETS.map(|at| circle(at, POCKET_RADIUS, "#0b0d10")).concat();
    format!(
        r##"<g transform="translate({:.1} {top}) scale({PIXELS_PER_METRE})">
<rect x="-0.05" y="-0.05" width="{}" height="{}" rx="0.05" fill="#5b3a21"/>
<rect width="{length}" height="{width}" fill="#17553c"/>
{pockets}{shapes}</g>
"##,
        -length * PIXELS_PER_METRE / 2.0,
        length + 0.1,
        width + 0.1,
    )
}

fn pot(pot: &Pot) -> String {
    let colour = if pot.is_made { "#b8f0c8" } else { "#ff5a4d" };
    line(&[pot.from, pot.to], colour, 0.003) + &circle(pot.from, RADIUS / 3.0, colour)
}

fn one_break((shot, (colour, width)): (&Shot, (&str, f64))) -> String {
    let balls = shot.table.balls.iter().filter(|ball| ball.place == Place::Cloth);
    let balls: String = balls.map(|ball| circle(ball.position, 0.01 + width, colour)).collect();
    line(&shot.corners, colour, width) + &balls
}

fn line(points: &[Vector], colour: &str, width: f64) -> String {
    let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.3},{y:.3}")).collect();
    format!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"/>\n",
        points.join(" ")
    )
}

fn circle([x, y]: Vector, radius: f64, colour: &str) -> String {
    format!("<circle cx=\"{x:.3}\" cy=\"{y:.3}\" r=\"{radius:.3}\" fill=\"{colour}\"/>\n")
}
