//! The paths of each loop's preview and play, side by side, as an SVG.

use crate::shot::Shot;
use scenes::table::{self, POCKET_RADIUS, POCKETS, Place, RADIUS, SIZE, Vector};

const PIXELS_PER_METRE: f64 = 230.0;
const PANEL: Vector = [380.0, 750.0];

/// Each pair is a play and its preview.
pub fn draw(shots: &[(Shot, Shot)]) -> String {
    let (width, height) = (PANEL[0] * shots.len() as f64, PANEL[1]);
    let panels: String = shots.iter().enumerate().map(panel).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" fill="#e8ecf1">
<rect width="100%" height="100%" fill="#1b1f26"/>
{panels}<text x="50%" y="{}" text-anchor="middle">The same break on hitchy frames. Wide, pale paths are the preview and thin ones the play. A red ring marks a lost ball.</text>
</svg>
"##,
        height - 16.0
    )
}

fn panel((index, (play, preview)): (usize, &(Shot, Shot))) -> String {
    let [length, width] = SIZE;
    let (left, middle) = (PANEL[0] * index as f64, PANEL[0] / 2.0);
    let margin = middle - width * PIXELS_PER_METRE / 2.0;
    let (missed, lost) = (play.table().missed_hits, play.table().lost_balls());
    let pockets: String =
        POCKETS.map(|at| circle(at, POCKET_RADIUS, r##"fill="#0b0d10""##)).concat();
    format!(
        r##"<g transform="translate({left})">
<text x="{middle}" y="30" text-anchor="middle" font-size="19" font-weight="bold">{}</text>
<text x="{middle}" y="52" text-anchor="middle">{missed} missed, {lost} lost, against preview: {}</text>
<g transform="translate({margin:.1} 690) rotate(-90) scale({PIXELS_PER_METRE})">
<rect x="-0.05" y="-0.05" width="{}" height="{}" rx="0.05" fill="#5b3a21"/>
<rect width="{length}" height="{width}" fill="#17553c"/>
{pockets}{}{}{}</g></g>
"##,
        play.kind.name(),
        play.distance_from(preview),
        length + 0.1,
        width + 0.1,
        paths(preview, r#"stroke-width="0.03" opacity="0.25""#),
        paths(play, r#"stroke-width="0.005""#),
        balls(play),
    )
}

fn paths(shot: &Shot, style: &str) -> String {
    let path = |ball: usize| {
        let mut points: Vec<Vector> = shot.trail.iter().map(|all| in_view(all[ball])).collect();
        points.dedup_by(|next, kept| table::distance(*next, *kept) < RADIUS / 2.0);
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.3},{y:.3}")).collect();
        let (points, colour) = (points.join(" "), table::colour(ball));
        format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"#{colour:06x}\" stroke-linejoin=\"round\" {style}/>\n"
        )
    };
    (0..shot.table().balls.len()).map(path).collect()
}

fn balls(shot: &Shot) -> String {
    let mut drawn = String::new();
    for (index, ball) in shot.table().balls.iter().enumerate() {
        let at = in_view(ball.position);
        drawn += &circle(at, RADIUS, &format!("fill=\"#{:06x}\"", table::colour(index)));
        if ball.place == Place::Lost {
            drawn +=
                &circle(at, 1.8 * RADIUS, r##"fill="none" stroke="#ff4d4d" stroke-width="0.012""##);
        }
    }
    drawn
}

/// Keeps a lost ball within its panel.
fn in_view(position: Vector) -> Vector {
    [0, 1].map(|axis| position[axis].clamp(-0.11, SIZE[axis] + 0.11))
}

fn circle([x, y]: Vector, radius: f64, style: &str) -> String {
    format!("<circle cx=\"{x:.3}\" cy=\"{y:.3}\" r=\"{radius:.3}\" {style}/>\n")
}
