//! Everything drawn over the scene, from plain data.

mod marker;
mod panel;
mod performance;
mod sheet;
mod status;

use glam::Vec2;

pub use marker::Marker;
pub use panel::Panel;
pub use performance::{FrameLog, FrameTimes};
pub use status::Status;

use crate::canvas::{Align, Color, Face, Rect, Style, Typesetter};
use crate::raster::Frame;
use sheet::{MARGIN, Sheet};

/// What to show over one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    /// The title, score and clock in the top corners.
    pub status: Option<Status<'a>>,
    pub crosshair: bool,
    pub panel: Option<Panel<'a>>,
    /// A message at the foot of the window.
    pub notice: Option<&'a str>,
    /// The frame rate, a graph of frame times and the time by stage.
    pub performance: Option<&'a FrameLog>,
}

impl Hud<'_> {
    pub(super) fn draw(
        &self,
        marker: Option<Marker>,
        typesetter: &mut Typesetter,
        frame: &mut Frame,
    ) {
        let Some(sheet) = &mut Sheet::new(frame, typesetter) else { return };
        if let Some(marker) = marker.filter(|_| self.panel.is_none()) {
            marker.draw(sheet);
        }
        if self.crosshair {
            draw_crosshair(sheet);
        }
        if let Some(panel) = self.panel {
            panel.draw(sheet);
        }
        if let Some(status) = self.status {
            status.draw(sheet);
        }
        if let Some(log) = self.performance {
            log.draw(sheet);
        }
        if let Some(notice) = self.notice {
            draw_notice(sheet, notice);
        }
    }
}

/// Two lines, open in the middle so as not to hide a far target. A dark edge shows them on white.
fn draw_crosshair(sheet: &mut Sheet) {
    let centre = sheet.size() / 2.0;
    for (thickness, color) in [(5.0, Color::BLACK.faded(0.75)), (2.6, Color::WHITE)] {
        for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            sheet.line(&[centre + arm * 8.5, centre + arm * 18.5], thickness, color);
        }
        sheet.disc(centre, thickness / 2.0 + 0.3, color);
    }
}

/// Notices name files, so a long one takes more lines rather than lose its end.
fn draw_notice(sheet: &mut Sheet, notice: &str) {
    const LINE_HEIGHT: f32 = 21.0;
    const PADDING: Vec2 = Vec2::new(16.0, 7.0);
    let style = Style::new(Face::Regular, 16.0).aligned(Align::Centre);
    let widest = sheet.size().x - 2.0 * (MARGIN + PADDING.x);
    let block = sheet.measure(style, notice, widest, LINE_HEIGHT);
    let size = block + 2.0 * PADDING;
    let centre = Vec2::new(sheet.size().x / 2.0, sheet.size().y - MARGIN - size.y / 2.0);
    sheet.card(Rect::around(centre, size));
    let area = Rect::around(centre, Vec2::new(widest, block.y));
    sheet.paragraph(area, style, notice, LINE_HEIGHT);
}
