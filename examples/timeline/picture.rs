//! Real time against ticks, as an SVG.

use crate::replay::Moment;

pub const FRAMES_DRAWN: u64 = 40;

const LEFT: f64 = 80.0;
const RIGHT: f64 = 930.0;
const TOP: f64 = 80.0;
const BOTTOM: f64 = 450.0;
const TICKS_COLOUR: &str = "#2563eb";
const DRAWN_COLOUR: &str = "#d9590b";

/// Maps a range of values onto a range of pixels.
struct Axis {
    values: [f64; 2],
    pixels: [f64; 2],
}

impl Axis {
    fn pixel(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.values, self.pixels);
        start + (value - low) / (high - low).max(f64::MIN_POSITIVE) * (end - start)
    }

    /// Round values to label, at least 1 apart.
    fn marks(&self) -> impl Iterator<Item = f64> {
        let [low, high] = self.values;
        let least = ((high - low) / 10.0).max(1.0);
        let power = 10_f64.powf(least.log10().floor());
        let gap = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&gap| gap >= least);
        let gap = gap.unwrap_or(10.0 * power);
        let first = (low / gap).ceil();
        (0..=10)
            .map(move |index| (first + f64::from(index)) * gap)
            .filter(move |&mark| mark <= high)
    }
}

/// Draws the frames that lead from `start` through `moments`.
pub fn draw(title: &str, start: Moment, moments: &[Moment]) -> String {
    let millis = |moment: &Moment| moment.real.as_secs_f64() * 1e3;
    let end = moments.last().unwrap_or(&start);
    let x = Axis { values: [millis(&start), millis(end)], pixels: [LEFT, RIGHT] };
    let y = Axis { values: [start.ticks as f64, end.ticks as f64 + 1.0], pixels: [BOTTOM, TOP] };

    let mut shapes = grid(&x, &y);
    let mut stairs = format!("M{LEFT} {BOTTOM}");
    let mut dots = String::new();
    for (before, moment) in [start].iter().chain(moments).zip(moments) {
        let (from, to) = (x.pixel(millis(before)), x.pixel(millis(moment)));
        if moment.dropped > before.dropped {
            let (width, height) = (to - from, BOTTOM - TOP);
            shapes += &format!(
                "<rect x='{from:.1}' y='{TOP}' width='{width:.1}' height='{height}' fill='#dc2626' opacity='0.12'/>\n"
            );
        }
        stairs += &format!("H{to:.1}V{:.1}", y.pixel(moment.ticks as f64));
        let drawn = y.pixel(moment.ticks as f64 + moment.alpha);
        dots += &format!("<circle cx='{to:.1}' cy='{drawn:.1}' r='3.5'/>\n");
    }

    let title = escaped(title);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 960 510' font-family='sans-serif' font-size='14' fill='#1f2937'>
<rect width='100%' height='100%' fill='white'/>
<text x='{LEFT}' y='30' font-size='18' font-weight='bold'>{title}</text>
<text x='{LEFT}' y='58' fill='{TICKS_COLOUR}'>━ ticks run</text>
<text x='200' y='58' fill='{DRAWN_COLOUR}'>● each frame's interpolated moment: ticks + alpha</text>
<text x='600' y='58' fill='#dc2626'>▒ a frame that dropped time</text>
{shapes}<path d='{stairs}' fill='none' stroke='{TICKS_COLOUR}' stroke-width='2'/>
<g fill='{DRAWN_COLOUR}'>
{dots}</g>
<text x='505' y='496' text-anchor='middle'>real time (ms)</text>
<text transform='translate(22 265) rotate(-90)' text-anchor='middle'>ticks</text>
</svg>
"
    )
}

fn grid(x: &Axis, y: &Axis) -> String {
    let columns = x.marks().map(|mark| {
        let at = x.pixel(mark);
        format!("<path d='M{at:.1} {TOP}V{BOTTOM}' stroke='#e5e7eb'/><text x='{at:.1}' y='472' text-anchor='middle'>{mark}</text>\n")
    });
    let rows = y.marks().map(|mark| {
        let at = y.pixel(mark);
        format!("<path d='M{LEFT} {at:.1}H{RIGHT}' stroke='#e5e7eb'/><text x='72' y='{at:.1}' dy='5' text-anchor='end'>{mark}</text>\n")
    });
    columns.chain(rows).collect()
}

/// A file's name stays text. XML has no way to write the control characters.
fn escaped(text: &str) -> String {
    let is_unwritable =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_unwritable, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let svg = draw("<script>a&b\0", Moment::default(), &[Moment::default()]);
        assert!(svg.contains(">&lt;script&gt;a&amp;b\u{fffd}</text>"));
    }

    #[test]
    fn frames_of_no_length_still_have_a_place() {
        let svg = draw("", Moment::default(), &[Moment::default()]);
        assert!(svg.contains("<circle cx='80.0' cy='450.0'") && !svg.contains("NaN"));
    }
}
