//! Everything drawn over the scene, from plain data.

mod caption;
mod crosshair;
mod feedback;
mod guide;
mod hint;
mod hit_marker;
mod logo;
mod marker;
mod medal;
mod notice;
mod numbers;
mod page;
mod performance;
mod proof;
mod race;
mod readout;
mod scale;
mod sheet;
mod splits;
mod status;
mod vignette;
mod world_status;

pub use caption::Caption;
pub use feedback::Feedback;
pub use guide::{Bead, Contact, Guide};
pub use marker::Marker;
pub use numbers::{Gap, Ordinal, Stopwatch};
pub use page::{
    Block, Card, Cell, Column, Form, Grid, Hit, Page, Row, Spot, Thumbnail, Tone, Widget,
};
pub use performance::{FrameLog, FrameTimes};
#[cfg(feature = "internals")]
pub use proof::{Mark, MarkKind};
pub use race::Dashboard;
pub use readout::{Readout, Sighted};
pub use scale::HudFrame;
pub use status::Status;

use std::borrow::Cow;

use glam::Vec2;

use super::{Preferences, TimeAttack, TouchBoxes, with_weapon_keys};
use crate::canvas::Typesetter;
use crate::raster::Frame;
use scale::Scale;
use sheet::{MARGIN, Sheet};

/// What to show over one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hud<'a> {
    /// The title, score and clock in the top corners.
    pub status: Option<Status<'a>>,
    /// A race has this in place of a status and a crosshair.
    pub race: Option<Dashboard<'a>>,
    pub attack: TimeAttack<'a>,
    /// A level maker's flight has this in place of a status.
    pub readout: Option<Readout<'a>>,
    pub crosshair: bool,
    /// Whether to leave the lower corners free for the touch boxes.
    pub has_touch_boxes: bool,
    pub page: Option<&'a Page>,
    /// The share that is done of a load that lasts.
    pub loading: Option<f32>,
    /// A message, wherever there is room for it.
    pub notice: Option<&'a str>,
    /// The frame rate, a graph of frame times and the time by stage.
    pub performance: Option<&'a FrameLog>,
    /// The mark on the target to go for.
    pub marker: Option<Marker>,
    /// Where a shot would bank.
    pub guide: Option<&'a Guide>,
    pub preferences: Preferences,
    /// See [`HudFrame::zoom`].
    pub zoom: Option<usize>,
}

impl<'a> Hud<'a> {
    /// The words that a trigger has put up, with the names of controls still in braces.
    pub fn hint(&self) -> Option<Cow<'a, str>> {
        let kit = self.status?.kit?;
        Some(with_weapon_keys(kit.hint?, Some(kit.plan)))
    }

    /// With `hint` in place of those words.
    pub fn with_hint(mut self, hint: Option<&'a str>) -> Self {
        if let Some(kit) = self.status.as_mut().and_then(|status| status.kit.as_mut()) {
            kit.hint = hint;
        }
        self
    }

    /// With what has lately happened to the player, and without a hint that they have acted on.
    pub fn with_feedback(mut self, feedback: Feedback) -> Self {
        if let Some(kit) = self.status.as_mut().and_then(|status| status.kit.as_mut()) {
            kit.hear(feedback);
        }
        self
    }

    pub fn draw(&self, typesetter: &mut Typesetter, frame: &mut Frame) {
        let scale = self.scale(Vec2::new(frame.width() as f32, frame.height() as f32));
        if let Some(sheet) = &mut Sheet::at_scale(scale, frame, typesetter) {
            self.draw_on(sheet);
        }
    }

    /// Where things would lie on a frame of this many `pixels`, in the order of their drawing.
    #[cfg(feature = "internals")]
    pub fn proof(&self, pixels: Vec2, typesetter: &mut Typesetter) -> Vec<Mark> {
        let (mut marks, mut speck) = (Vec::new(), crate::raster::Image::new(1, 1));
        if let Some(sheet) = Sheet::at_scale(self.scale(pixels), &mut speck.frame(), typesetter) {
            self.draw_on(&mut sheet.proofing(&mut marks));
        }
        marks
    }

    fn scale(&self, pixels: Vec2) -> Scale {
        let frame = HudFrame { pixels, zoom: self.zoom };
        self.page.map_or(Scale::new(frame, self.preferences.hud_size), |page| page.scale(frame))
    }

    /// Each part takes its room from what the earlier ones have left free.
    fn draw_on(&self, sheet: &mut Sheet) {
        let form = self.page.map(|page| page.form);
        let free = &mut self.page.map_or(sheet.board(), |page| page.room_left(sheet));
        if matches!(form, None | Some(Form::Bar)) {
            if let Some(guide) = self.guide {
                guide.draw(sheet);
            }
            if let Some(marker) = self.marker {
                marker.draw(sheet);
            }
            if let Some(kit) = self.status.and_then(|status| status.kit) {
                if self.has_touch_boxes {
                    kit.keep_above_touch_boxes(sheet, free);
                }
                kit.draw(sheet, self.preferences.less_motion, free);
            }
            if let Some(readout) = self.readout {
                readout.draw(sheet, free);
            }
            if let Some(race) = self.race {
                if self.has_touch_boxes {
                    let scale = sheet.pixels_per_unit();
                    free.max.y = TouchBoxes::new(sheet.size() * scale).stick.min.y / scale - MARGIN;
                }
                race.draw(sheet, free);
            }
        }
        if self.crosshair {
            self.preferences.draw_crosshair(sheet, sheet.size() / 2.0, 1.0);
        }
        if let Some(page) = self.page {
            page.draw(sheet);
        }
        let has_panel = !matches!(form, None | Some(Form::Bar | Form::Title));
        // A retro frame has no room for both.
        if let Some(status) = self.status.filter(|_| !has_panel || self.zoom.is_none()) {
            status.draw(sheet, self.attack.won.flatten(), free);
        }
        if self.page.is_none() {
            // A race's clock shows the player's best already.
            let is_shown = |kind| self.race.is_none() || kind != super::RivalKind::Best;
            let rival = self.attack.rival.filter(|rival| is_shown(rival.0));
            TimeAttack { rival, ..self.attack }.draw(sheet, free);
        }
        // Behind a panel nothing moves, so there are no frames to time.
        if let Some(log) = self.performance.filter(|_| !has_panel) {
            log.draw(sheet, *free);
        }
        if let Some(share) = self.loading {
            notice::draw_progress(sheet, share);
        }
        if let Some(notice) = self.notice {
            notice::draw_notice(sheet, notice, *free);
        }
    }
}
