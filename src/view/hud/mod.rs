//! Everything drawn over the scene, from plain data.

mod caption;
mod crosshair;
mod feedback;
mod kit;
mod marker;
mod medal;
mod page;
mod performance;
mod race;
mod sheet;
mod status;

use glam::Vec2;

pub use caption::Caption;
pub use crosshair::Crosshair;
pub use feedback::Feedback;
pub use kit::{Kit, arsenal};
pub use marker::Marker;
pub use medal::{Stopwatch, minutes};
pub use page::{Block, Cell, Column, Form, Hit, Page, Row, Spot, Tone, Widget};
pub use performance::{FrameLog, FrameTimes};
pub use race::{Dashboard, Ordinal};
pub use status::Status;

use crate::canvas::{Align, Face, Rect, Style, Typesetter};
use crate::raster::Frame;
use sheet::{AMBER, EDGE, MARGIN, Sheet};

/// How far a notice keeps from the bottom edge when a bar lies there.
const ABOVE_BAR: f32 = 140.0;

/// What to show over one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    /// The title, score and clock in the top corners.
    pub status: Option<Status<'a>>,
    /// A race has this in place of a status and a crosshair.
    pub race: Option<Dashboard<'a>>,
    pub crosshair: bool,
    pub page: Option<&'a Page>,
    /// A message at the foot of the window.
    pub notice: Option<&'a str>,
    /// The frame rate, a graph of frame times and the time by stage.
    pub performance: Option<&'a FrameLog>,
}

/// What the view itself adds to a [`Hud`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Extras {
    pub marker: Option<Marker>,
    pub crosshair: Crosshair,
    pub less_motion: bool,
    /// The share that is done of a load that lasts.
    pub progress: Option<f32>,
}

impl Hud<'_> {
    pub(super) fn draw(&self, extras: Extras, typesetter: &mut Typesetter, frame: &mut Frame) {
        let Some(sheet) = &mut Sheet::new(frame, typesetter) else { return };
        let has_bar = self.page.is_some_and(|page| page.form == Form::Bar);
        if let Some(marker) = extras.marker.filter(|_| self.page.is_none() || has_bar) {
            marker.draw(sheet);
        }
        let kit = self.status.and_then(|it| it.kit).filter(|_| self.page.is_none() || has_bar);
        let mut from_bottom = if has_bar { ABOVE_BAR } else { MARGIN };
        if let Some(kit) = kit {
            kit.feedback.draw(sheet, kit.arena, extras.less_motion);
            from_bottom += kit.draw(sheet, from_bottom) + MARGIN;
            if let Some(hint) = kit.hint {
                let style = Style::new(Face::Regular, 20.0);
                from_bottom += draw_notice(sheet, hint, style, from_bottom) + MARGIN;
            }
        }
        if let Some(race) = self.race.filter(|_| self.page.is_none() || has_bar) {
            race.draw(sheet, from_bottom);
        }
        if self.crosshair {
            extras.crosshair.draw(sheet);
        }
        if let Some(page) = self.page {
            page.draw(sheet);
        }
        if let Some(status) = self.status {
            status.draw(sheet);
        }
        if let Some(log) = self.performance {
            log.draw(sheet);
        }
        if let Some(share) = extras.progress {
            draw_progress(sheet, share);
        }
        if let Some(notice) = self.notice {
            draw_notice(sheet, notice, Style::new(Face::Regular, 16.0), from_bottom);
        }
    }
}

fn draw_progress(sheet: &mut Sheet, share: f32) {
    let card = Rect::new(sheet.size().x / 2.0 - 100.0, MARGIN, 200.0, 46.0);
    sheet.card(card);
    let style = Style::new(Face::Regular, 15.0).aligned(Align::Centre);
    sheet.text(card.centre() - Vec2::Y * 7.0, style, "Loading");
    let bar = |share: f32| Rect::new(card.min.x + 16.0, card.max.y - 14.0, 168.0 * share, 4.0);
    sheet.rect(bar(1.0), 2.0, EDGE);
    sheet.rect(bar(share), 2.0, AMBER);
}

/// Notices name files, so a long one takes more lines rather than lose its end. Returns its height.
fn draw_notice(sheet: &mut Sheet, notice: &str, style: Style, from_bottom: f32) -> f32 {
    const PADDING: Vec2 = Vec2::new(16.0, 7.0);
    let (style, line_height) = (style.aligned(Align::Centre), style.size + 5.0);
    let widest = sheet.size().x - 2.0 * (MARGIN + PADDING.x);
    let block = sheet.measure(style, notice, widest, line_height);
    let size = block + 2.0 * PADDING;
    let centre = Vec2::new(sheet.size().x / 2.0, sheet.size().y - from_bottom - size.y / 2.0);
    sheet.card(Rect::around(centre, size));
    let area = Rect::around(centre, Vec2::new(widest, block.y));
    sheet.paragraph(area, style, notice, line_height);
    size.y
}
