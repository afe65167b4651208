//! The things on a page that are only read.

use glam::Vec2;

use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::levels::{Medal, Par};
use crate::view::attack::Split;
use crate::view::hud::medal::{draw_medal, medal_name};
use crate::view::hud::numbers::{Gap, Stopwatch};
use crate::view::hud::sheet::{AMBER, MUTED, RULE, Sheet, TILE};
use crate::view::hud::splits::gap_color;

const TABLE_LINE: f32 = 26.0;
const LEGEND_LINE: f32 = 56.0;
/// A legend with more entries than this takes two lines.
const LEGEND_COLUMNS: usize = 7;
const BODY: Style = Style::new(Face::Regular, 22.0).aligned(Align::Centre);
const CAPTION: Style = Style::new(Face::Regular, 15.0).aligned(Align::Centre).colored(MUTED);
const SMALL_CAPITALS: Style = Style::new(Face::Regular, 13.0).colored(MUTED).tracked(0.08);

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A sentence or two. A long text is set smaller.
    Text(String),
    /// Large values over their labels.
    Figures(Vec<(String, &'static str)>),
    /// Controls over what they do.
    Legend(Vec<(String, &'static str)>),
    Table {
        columns: &'static [Column],
        lines: Vec<Vec<String>>,
        highlight: Option<usize>,
    },
    /// The time for each medal, with the one that was earned picked out.
    Medals {
        par: Par,
        earned: Option<Medal>,
    },
    /// The time at each mark of a run, over its gap to the rival.
    Splits(Vec<Split>),
    /// A bar for each value, with the highest picked out.
    Chart {
        title: String,
        values: Vec<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    pub title: &'static str,
    /// Its share of the table's width.
    pub share: f32,
    pub align: Align,
}

impl Column {
    pub const fn words(title: &'static str, share: f32) -> Self {
        Self { title, share, align: Align::Left }
    }

    pub const fn numbers(title: &'static str, share: f32) -> Self {
        Self { title, share, align: Align::Right }
    }
}

impl Block {
    pub(super) fn height(&self) -> f32 {
        match self {
            Self::Text(_) => 76.0,
            Self::Figures(_) => 92.0,
            Self::Splits(_) => 50.0,
            Self::Legend(entries) => 16.0 + LEGEND_LINE * legend_lines(entries) as f32,
            Self::Table { lines, .. } => (lines.len() + 1) as f32 * TABLE_LINE + 8.0,
            Self::Chart { .. } | Self::Medals { .. } => 132.0,
        }
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, area: Rect) {
        match self {
            Self::Text(text) => draw_text(sheet, area, text),
            Self::Figures(figures) => draw_figures(sheet, area, figures),
            Self::Legend(entries) => draw_legend(sheet, area, entries),
            Self::Table { columns, lines, highlight } => {
                draw_table(sheet, area, columns, lines, *highlight);
            }
            Self::Medals { par, earned } => draw_medals(sheet, area, *par, *earned),
            Self::Splits(splits) => draw_splits(sheet, area, splits),
            Self::Chart { title, values } => draw_chart(sheet, area, title, values),
        }
    }
}

fn draw_text(sheet: &mut Sheet, area: Rect, text: &str) {
    const LEADING: f32 = 1.27;
    let fitting = |size: f32| {
        let style = Style { size, ..BODY };
        (style, sheet.measure(style, text, area.size().x, LEADING * size).y)
    };
    let sizes = [22.0, 19.0, 16.0, 13.0].map(fitting);
    let (style, height) = sizes.into_iter().find(|s| s.1 <= area.size().y).unwrap_or(sizes[3]);
    let width = sheet.balanced_width(style, text, area.size().x);
    let block = Rect::around(area.centre(), Vec2::new(width, height.min(area.size().y)));
    sheet.paragraph(block, style, text, LEADING * style.size);
}

fn draw_figures(sheet: &mut Sheet, area: Rect, figures: &[(String, &str)]) {
    let style = Style::new(Face::Light, 44.0).aligned(Align::Centre);
    let widths = figures.iter().map(|figure| sheet.text_width(style, &figure.0) + 36.0);
    let widest = widths.fold(0.0, f32::max);
    let pitch = widest.max(170.0).min(area.size().x / figures.len() as f32);
    // Smaller type still leaves half of the usual gap.
    let style = Style { size: style.size * ((pitch - 18.0) / (widest - 36.0)).min(1.0), ..style };
    for (index, (value, label)) in figures.iter().enumerate() {
        let from_middle = index as f32 - (figures.len() - 1) as f32 / 2.0;
        let anchor = area.centre() + Vec2::new(pitch * from_middle, -14.0);
        sheet.text(anchor, style, value);
        sheet.text(anchor + Vec2::Y * 36.0, CAPTION.tracked(0.08), label);
    }
}

fn draw_medals(sheet: &mut Sheet, area: Rect, par: Par, earned: Option<Medal>) {
    let count = par.times().count() as f32;
    let pitch = (area.size().x / count).min(160.0);
    for (index, (medal, seconds)) in par.times().enumerate() {
        let from_middle = (count - 1.0) / 2.0 - index as f32;
        let centre = area.centre() + Vec2::new(pitch * from_middle, -24.0);
        let is_earned = earned == Some(medal);
        draw_medal(sheet, centre, if is_earned { 38.0 } else { 24.0 }, medal, is_earned);
        let earned_style = Style { face: Face::Bold, ..CAPTION.colored(Color::WHITE) };
        let style = if is_earned { earned_style } else { CAPTION };
        let words = format_args!("{} {}", medal_name(medal), Stopwatch(seconds));
        sheet.text(centre + Vec2::Y * 54.0, style, words);
        if let Some(shots) = par.shots_for(medal) {
            let plural = if shots == 1 { "" } else { "s" };
            sheet.text(centre + Vec2::Y * 73.0, style, format_args!("{shots} shot{plural}"));
        }
    }
}

/// Of more than there is room for, some are shown at even steps, with the last among them.
fn draw_splits(sheet: &mut Sheet, area: Rect, splits: &[Split]) {
    const PITCH: f32 = 74.0;
    let count = splits.len().min((area.size().x / PITCH) as usize);
    for place in 0..count {
        let Split { ticks, rival } = splits[(place + 1) * splits.len() / count - 1];
        let centre = area.centre() + Vec2::X * PITCH * (place as f32 - (count - 1) as f32 / 2.0);
        sheet.rect(Rect::around(centre, Vec2::new(PITCH - 4.0, 46.0)), 6.0, TILE.faded(0.55));
        let gap = rival.map(|rival| Gap::between(ticks, rival));
        let lift = if gap.is_some() { 10.0 } else { 0.0 };
        sheet.text(centre - Vec2::Y * lift, CAPTION, Stopwatch::of(ticks));
        if let Some(gap) = gap {
            let style = Style { face: Face::Bold, ..CAPTION.colored(gap_color(gap)) };
            sheet.text(centre + Vec2::Y * lift, style, gap);
        }
    }
}

fn legend_lines(entries: &[(String, &str)]) -> usize {
    entries.len().div_ceil(LEGEND_COLUMNS).max(1)
}

/// Its entries are equally wide, unless one needs room that the others can spare.
fn draw_legend(sheet: &mut Sheet, area: Rect, entries: &[(String, &str)]) {
    let columns = entries.len().div_ceil(legend_lines(entries)).max(1);
    let pitch = area.size().x / columns as f32;
    let need = |sheet: &Sheet, (controls, action): &(String, &str)| {
        (sheet.text_width(CAPTION, controls) + 17.0).max(sheet.text_width(CAPTION, action) + 6.0)
    };
    for (index, line) in entries.chunks(columns).enumerate() {
        let is_even = line.iter().all(|entry| need(sheet, entry) <= pitch);
        let needed: f32 = line.iter().map(|entry| need(sheet, entry)).sum();
        let spare = (area.size().x - needed) / line.len() as f32;
        let mut left = area.min + Vec2::Y * (24.0 + index as f32 * LEGEND_LINE);
        for entry @ (controls, action) in line {
            let width = match is_even {
                true => pitch,
                false if spare >= 0.0 => need(sheet, entry) + spare,
                false => need(sheet, entry) * area.size().x / needed,
            };
            let centre = left + Vec2::X * width / 2.0;
            let cap = Rect::around(centre, Vec2::new(width - 8.0, 28.0));
            sheet.outline(cap, 6.0, RULE);
            sheet.fitted_text(cap.grown(-4.0), CAPTION.colored(Color::WHITE), controls);
            sheet.text(centre + Vec2::Y * 25.0, CAPTION, action);
            left.x += width;
        }
    }
}

fn draw_table(
    sheet: &mut Sheet,
    area: Rect,
    columns: &[Column],
    lines: &[Vec<String>],
    highlight: Option<usize>,
) {
    let band = |index: usize| {
        Rect::new(area.min.x, area.min.y + index as f32 * TABLE_LINE, area.size().x, TABLE_LINE)
    };
    draw_line(sheet, band(0), columns, SMALL_CAPITALS, columns.iter().map(|column| column.title));
    for (index, line) in lines.iter().enumerate() {
        if index % 2 == 0 {
            sheet.rect(band(index + 1), 5.0, TILE.faded(0.55));
        }
        let style = match highlight == Some(index) {
            true => Style::new(Face::Bold, 16.0).colored(AMBER),
            false => Style::new(Face::Regular, 16.0),
        };
        draw_line(sheet, band(index + 1), columns, style, line.iter().map(String::as_str));
    }
}

fn draw_line<'t>(
    sheet: &mut Sheet,
    band: Rect,
    columns: &[Column],
    style: Style,
    texts: impl Iterator<Item = &'t str>,
) {
    let mut left = band.min.x;
    for (column, text) in columns.iter().zip(texts) {
        let width = column.share * band.size().x;
        let area = Rect::new(left + 8.0, band.min.y, width - 16.0, band.size().y);
        sheet.fitted_text(area, style.aligned(column.align), text);
        left += width;
    }
}

fn draw_chart(sheet: &mut Sheet, area: Rect, title: &str, values: &[u32]) {
    /// A few games make slim bars too.
    const LEAST_SLOTS: usize = 20;
    sheet.text(area.min + Vec2::new(8.0, 14.0), SMALL_CAPITALS, title);
    let plot = Rect { min: area.min + Vec2::new(44.0, 36.0), max: area.max - 8.0 };
    let highest = values.iter().copied().max().unwrap_or(0).max(1);
    for (value, y) in [(0, plot.max.y), (highest, plot.min.y)] {
        sheet.block(Rect::new(plot.min.x, y, plot.size().x, 1.0), RULE);
        sheet.text(Vec2::new(plot.min.x - 8.0, y), SMALL_CAPITALS.aligned(Align::Right), value);
    }
    let pitch = plot.size().x / values.len().max(LEAST_SLOTS) as f32;
    for (index, &value) in values.iter().enumerate() {
        let height = value as f32 / highest as f32 * plot.size().y;
        let left = plot.min.x + (index as f32 + 0.15) * pitch;
        let color = if value == highest { AMBER } else { MUTED.faded(0.55) };
        sheet.block(Rect::new(left, plot.max.y - height, 0.7 * pitch, height), color);
    }
}
