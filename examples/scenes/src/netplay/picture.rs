//! Lead and delay over time, as an SVG.

use std::time::Duration;

use super::game::Arrival;
use super::run::Run;
use super::score::Frame;

const LEFT: f64 = 80.0;
const RIGHT: f64 = 930.0;
const HEIGHT: f64 = 170.0;
/// The top of each panel's plot.
const TOPS: [f64; 2] = [85.0, 335.0];
const FAULT_COLOUR: &str = "#dc2626";

struct Panel {
    name: &'static str,
    colour: &'static str,
    seconds: fn(&Frame) -> f64,
    fault_name: &'static str,
    faults: Vec<Duration>,
}

pub fn draw(title: &str, run: &Run) -> String {
    let late = run.server.ticks.iter().filter(|(_, arrival)| *arrival == Arrival::Late);
    let panels = [
        Panel {
            name: "lead of inputs over the server (ms)",
            colour: "#2563eb",
            seconds: |frame| frame.lead,
            fault_name: "a late input",
            faults: late.map(|&(end, _)| end).collect(),
        },
        Panel {
            name: "delay of the picture behind the server (ms)",
            colour: "#0f766e",
            seconds: |frame| frame.delay,
            fault_name: "a starved frame",
            faults: run
                .frames
                .iter()
                .filter(|frame| frame.is_starved)
                .map(|frame| frame.at)
                .collect(),
        },
    ];
    let panels: String =
        panels.iter().zip(TOPS).map(|(panel, top)| panel.draw(top, &run.frames)).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 960 565' font-family='sans-serif' font-size='14' fill='#1f2937'>
<rect width='100%' height='100%' fill='white'/>
<text x='{LEFT}' y='32' font-size='18' font-weight='bold'>{}</text>
{panels}<text x='505' y='552' text-anchor='middle'>time (s)</text>
</svg>
",
        escaped(title)
    )
}

impl Panel {
    fn draw(&self, top: f64, frames: &[Frame]) -> String {
        let Self { name, colour, fault_name, .. } = self;
        let millis = |frame: &Frame| 1e3 * (self.seconds)(frame);
        let length = frames.last().map_or(1.0, |frame| frame.at.as_secs_f64());
        let low = frames.iter().map(millis).fold(0.0, f64::min);
        let high = 1.1 * frames.iter().map(millis).fold(10.0, f64::max);
        let (bottom, label) = (top + HEIGHT, top - 12.0);
        let x = |seconds: f64| LEFT + seconds / length * (RIGHT - LEFT);
        let y = |millis: f64| bottom - (millis - low) / (high - low) * HEIGHT;

        let mut svg = format!(
            "<text x='{LEFT}' y='{label}' fill='{colour}'>━ {name}</text>
<text x='{RIGHT}' y='{label}' fill='{FAULT_COLOUR}' text-anchor='end'>▮ {fault_name}</text>\n"
        );
        for mark in marks(0.0, length, 10.0) {
            let (at, under) = (x(mark), bottom + 20.0);
            svg += &format!(
                "<path d='M{at:.1} {top}V{bottom}' stroke='#e5e7eb'/><text x='{at:.1}' y='{under}' text-anchor='middle'>{mark}</text>\n"
            );
        }
        for mark in marks(low, high, 6.0) {
            let at = y(mark);
            svg += &format!(
                "<path d='M{LEFT} {at:.1}H{RIGHT}' stroke='#e5e7eb'/><text x='72' y='{at:.1}' dy='5' text-anchor='end'>{mark}</text>\n"
            );
        }

        let mut faults: Vec<_> = self
            .faults
            .iter()
            .map(|at| format!("M{:.0} {bottom}v-12", x(at.as_secs_f64())))
            .collect();
        faults.dedup();
        // Two points a pixel are all that can be seen.
        let points = frames.iter().step_by(frames.len() / 1_700 + 1);
        let points: Vec<_> = points
            .map(|frame| format!("{:.1},{:.1}", x(frame.at.as_secs_f64()), y(millis(frame))))
            .collect();
        svg + &format!(
            "<path d='{}' stroke='{FAULT_COLOUR}' stroke-width='1.5'/>
<polyline points='{}' fill='none' stroke='{colour}' stroke-width='1.5'/>\n",
            faults.concat(),
            points.join(" ")
        )
    }
}

/// About `count` round values to label, or fewer.
fn marks(low: f64, high: f64, count: f64) -> impl Iterator<Item = f64> {
    let least = ((high - low) / count).max(1.0);
    let power = 10_f64.powf(least.log10().floor());
    let gap = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&gap| gap >= least);
    let gap = gap.unwrap_or(10.0 * power);
    ((low / gap).ceil() as i64..=(high / gap).floor() as i64).map(move |index| index as f64 * gap)
}

/// A file's name stays text. XML has no way to write the control characters.
fn escaped(text: &str) -> String {
    let is_unwritable =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(is_unwritable, "\u{fffd}")
}
