//! Draws the time of a tick against the number of discs.

use std::error::Error;
use std::path::Path;

use plotters::prelude::*;

const COLOURS: [RGBColor; 3] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(110, 110, 110)];

/// A name, and the milliseconds that a tick takes at each number of discs.
pub type Line = (&'static str, Vec<(f64, f64)>);

pub fn draw(lines: &[Line], path: &Path) -> Result<(), Box<dyn Error>> {
    let picture = SVGBackend::new(path, (720, 420)).into_drawing_area();
    picture.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&picture)
        .caption("One tick of a gas of discs", ("sans-serif", 22))
        .margin(12)
        .margin_right(30)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d((10.0..1e5).log_scale(), (1e-4..1e3).log_scale())?;
    chart
        .configure_mesh()
        .x_desc("discs")
        .y_desc("milliseconds")
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|discs| format!("{discs:.0}"))
        .y_label_formatter(&|&millis| format!("{}", millis as f32))
        .light_line_style(TRANSPARENT)
        .draw()?;
    for ((name, points), colour) in lines.iter().zip(COLOURS) {
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(points.iter().copied(), style.filled()).point_size(3))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 16));
    legend.background_style(WHITE).border_style(BLACK).draw()?;
    Ok(picture.present()?)
}
