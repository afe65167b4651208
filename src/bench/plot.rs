//! A report as an SVG picture: every frame's time, and the frame rate by threads.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::{Measurement, Report};

/// A name for the legend, and points.
type Line = (String, Vec<(f64, f64)>);

/// Colours that stay apart for colour-blind readers too.
const COLORS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub fn plot(report: &Report) -> Result<String> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (1100, 900)).into_drawing_area();
        page.fill(&WHITE)?;
        let page = page.titled(&format!("{}; {}", report.cpu, report.build), ("sans-serif", 22))?;
        let (upper, lower) = page.split_vertically(450);
        chart(&upper, ["frame", "milliseconds"], &frame_times(&report.results))?;
        chart(&lower, ["threads", "frames a second"], &scaling(&report.results))?;
        page.present()?;
    }
    Ok(svg)
}

fn frame_times(results: &[Measurement]) -> Vec<Line> {
    let line = |result: &Measurement| {
        let plural = if result.threads == 1 { "" } else { "s" };
        let points = (1..).map(f64::from).zip(result.series.0.iter().copied());
        (format!("{}, {} thread{plural}", result.label(), result.threads), points.collect())
    };
    results.iter().map(line).collect()
}

fn scaling(results: &[Measurement]) -> Vec<Line> {
    // Results that differ only in their threads stand together.
    let line = |group: &[Measurement]| {
        let mut points: Vec<_> =
            group.iter().map(|result| (result.threads as f64, result.fps)).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        (group[0].label(), points)
    };
    results.chunk_by(|a, b| a.label() == b.label()).map(line).collect()
}

fn chart(
    area: &DrawingArea<SVGBackend, Shift>,
    [x_name, y_name]: [&str; 2],
    lines: &[Line],
) -> Result<()> {
    let points = lines.iter().flat_map(|(_, points)| points);
    let (right, top) =
        points.fold((1.0_f64, 0.0_f64), |(right, top), &(x, y)| (right.max(x), top.max(y)));
    // The room on the right is for the legend.
    let mut chart = (ChartBuilder::on(area).margin(15).x_label_area_size(45).y_label_area_size(65))
        .build_cartesian_2d(0.0..right * 1.4, 0.0..top * 1.08)?;
    let whole_numbers =
        |x: &f64| if x.fract() == 0.0 && *x <= right { format!("{x}") } else { String::new() };
    (chart.configure_mesh().x_desc(x_name).y_desc(y_name).max_light_lines(0))
        .bold_line_style(RGBColor(225, 225, 225))
        .x_label_formatter(&whole_numbers)
        .label_style(("sans-serif", 16))
        .draw()?;
    for ((name, points), color) in lines.iter().zip(COLORS.iter().cycle()) {
        let dot_size = if points.len() < 20 { 4 } else { 0 };
        let style = color.filled().stroke_width(2);
        (chart.draw_series(LineSeries::new(points.iter().copied(), style).point_size(dot_size))?)
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    (chart.configure_series_labels().position(SeriesLabelPosition::UpperRight))
        .background_style(WHITE)
        .label_font(("sans-serif", 15))
        .draw()?;
    Ok(())
}
