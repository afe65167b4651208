//! A report as an SVG picture: every frame's time, and the frame rate by threads. It is a grid of
//! small charts, each with few enough lines to tell apart, and with its legend below it.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::layout::shorten;
use super::{Measurement, Report};
use crate::files::printable;

/// How a plot starts, which tells it from other SVG files.
pub const PLOT_START: &str = r#"<svg class="carom-plot""#;

const PANEL_WIDTH: u32 = 550;
const HEADER_HEIGHT: u32 = 45;
const CHART_HEIGHT: u32 = 290;
const LEGEND_ROW: u32 = 19;
const LEGEND_LEFT: i32 = 70;
/// The reader chooses the font, but in one of fixed width this many letters fit in a panel.
const LEGEND_FONT: (&str, u32) = ("monospace", 15);
const LEGEND_LETTERS: usize = 58;

/// Colours that stay apart for colour-blind readers too. No chart has more lines than these.
const COLORS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

#[derive(Clone)]
struct Line {
    name: String,
    points: Vec<(usize, f64)>,
}

struct Panel {
    title: String,
    axes: [&'static str; 2],
    lines: Vec<Line>,
}

pub fn plot(report: &Report) -> Result<String> {
    // Results that differ only in their threads stand together.
    let sweeps: Vec<_> = report.results.chunk_by(|a, b| a.label() == b.label()).collect();
    let (times, scaling) = (frame_times(&sweeps), scaling(&sweeps));
    let rows: Vec<_> = times.chunks(2).chain(scaling.chunks(2)).collect();
    let height = HEADER_HEIGHT + rows.iter().map(|row| row_height(row)).sum::<u32>();
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (2 * PANEL_WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        let title = shorten(&printable(format_args!("{}; {}", report.cpu, report.build)), 105);
        page.draw(&Text::new(title, (20, 15), ("sans-serif", 21)))?;
        let mut top = HEADER_HEIGHT;
        for row in rows {
            for (left, panel) in [0, PANEL_WIDTH].into_iter().zip(row) {
                let area = page.clone().shrink((left, top), (PANEL_WIDTH, row_height(row)));
                let (upper, lower) = area.split_vertically(CHART_HEIGHT);
                chart(&upper, panel)?;
                legend(&lower, &panel.lines)?;
            }
            top += row_height(row);
        }
        page.present()?;
    }
    Ok(svg.replacen("<svg", PLOT_START, 1))
}

fn row_height(row: &[Panel]) -> u32 {
    let lines = row.iter().map(|panel| panel.lines.len()).max().unwrap_or(0);
    CHART_HEIGHT + LEGEND_ROW * (lines as u32 + 1)
}

/// A chart for each scene, size and back end, with a line for each count of threads.
fn frame_times(sweeps: &[&[Measurement]]) -> Vec<Panel> {
    let line = |result: &Measurement| Line {
        name: result.full_label(),
        points: (1..).zip(result.series.0.iter().copied()).collect(),
    };
    let of_sweep = |sweep: &&[Measurement]| {
        panels(sweep[0].label(), ["frame", "milliseconds"], sweep.iter().map(line).collect())
    };
    sweeps.iter().flat_map(of_sweep).collect()
}

/// A chart for each scene that was swept, with a line for each size and back end.
fn scaling(sweeps: &[&[Measurement]]) -> Vec<Panel> {
    let line = |sweep: &&[Measurement]| {
        let mut points: Vec<_> = sweep.iter().map(|result| (result.threads, result.fps)).collect();
        points.sort_by_key(|point| point.0);
        Line { name: sweep[0].label(), points }
    };
    let of_scene = |sweeps: &[&[Measurement]]| {
        let lines = sweeps.iter().filter(|sweep| sweep.len() > 1).map(line).collect();
        let title = format!("{} by threads", printable(&sweeps[0][0].scene));
        panels(title, ["threads", "frames a second"], lines)
    };
    sweeps.chunk_by(|a, b| a[0].scene == b[0].scene).flat_map(of_scene).collect()
}

fn panels(title: String, axes: [&'static str; 2], lines: Vec<Line>) -> Vec<Panel> {
    let panel = |lines: &[Line]| Panel { title: title.clone(), axes, lines: lines.into() };
    lines.chunks(COLORS.len()).map(panel).collect()
}

fn chart(area: &Area, Panel { title, axes: [x_name, y_name], lines }: &Panel) -> Result<()> {
    let points = lines.iter().flat_map(|line| &line.points);
    let (right, top) =
        points.fold((2, 0.0_f64), |(right, top), &(x, y)| (x.max(right), y.max(top)));
    let title = shorten(title, 48);
    let left = (PANEL_WIDTH as i32 + LEGEND_LEFT - 9 * title.width() as i32) / 2 - 10;
    area.draw(&Text::new(title, (left, 8), ("monospace", 18)))?;
    let mut chart = ChartBuilder::on(area)
        .margin_top(32)
        .margin_left(8)
        .margin_right(25)
        .x_label_area_size(42)
        .y_label_area_size(LEGEND_LEFT)
        .build_cartesian_2d(1..right, 0.0..top * 1.08)?;
    (chart.configure_mesh().x_desc(*x_name).y_desc(*y_name).max_light_lines(1))
        // Asked for no light lines, an axis of whole numbers never finds its step.
        .light_line_style(TRANSPARENT)
        .bold_line_style(RGBColor(228, 228, 228))
        .x_labels(9)
        .y_labels(7)
        .y_label_formatter(&|y| format!("{}", (y * 1e4).round() / 1e4))
        .label_style(("sans-serif", 16))
        .draw()?;
    for (Line { points, .. }, color) in lines.iter().zip(COLORS) {
        let (dot, stroke) = if points.len() < 20 { (3, 2) } else { (0, 1) };
        let style = color.filled().stroke_width(stroke);
        chart.draw_series(LineSeries::new(points.iter().copied(), style).point_size(dot))?;
    }
    Ok(())
}

fn legend(area: &Area, lines: &[Line]) -> Result<()> {
    for ((row, line), color) in (0..).zip(lines).zip(COLORS) {
        let (x, y) = (LEGEND_LEFT - 45, row * LEGEND_ROW as i32 + 4);
        area.draw(&Rectangle::new([(x, y + 3), (x + 34, y + 8)], color.filled()))?;
        area.draw(&Text::new(shorten(&line.name, LEGEND_LETTERS), (LEGEND_LEFT, y), LEGEND_FONT))?;
    }
    Ok(())
}
