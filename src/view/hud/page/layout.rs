//! Where each part of a page lies. Drawing and pointing share this, so that clicks land.

use glam::Vec2;

use super::card::CAPTION_HEIGHT;
use super::{Block, Form, Grid, Page, Spot};
use crate::canvas::Rect;
use crate::view::hud::scale::{HudFrame, Scale};
use crate::view::hud::sheet::MARGIN;

const GAP: f32 = 8.0;
const HINT_HEIGHT: f32 = 28.0;
/// What a retro frame keeps round a page, across and down, and adds to its hint for a second line.
const RETRO_MARGINS: Vec2 = Vec2::new(8.0, 4.0);
const RETRO_HINT_LINE: f32 = 14.0;
/// The room that the race's cards need above a bar, and the least for a bar and a HUD together.
const ABOVE_A_BAR: f32 = 204.0;
const LEAST_WITH_A_BAR: f32 = 460.0;
/// A tall panel moves down, clear of the score, which takes this much of the top right corner.
const STATUS_CORNER: Vec2 = Vec2::new(200.0, 134.0);
/// A taller panel moves up, to leave this much below it for a notice.
const BELOW_A_PANEL: f32 = 54.0;
/// The most room that the title's rows may take.
const TITLE_ROWS: f32 = 430.0;
/// Room for ten rows.
const TABBED_HEIGHT: f32 = 548.0;
/// The width of a row's label, unless several cells need the room.
const LABEL_WIDTH: f32 = 340.0;
const SHORT_LABEL_WIDTH: f32 = 150.0;
/// That in a retro frame which is too narrow for a whole page.
const SHORTEST_LABEL_WIDTH: f32 = 130.0;
/// That of the second cell in a row of a [`Grid::List`].
const NARROW_WIDTH: f32 = 110.0;

/// A cell under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub spot: Spot,
    /// How far along the cell, or along a slider's track, from 0 to 1.
    pub share: f32,
}

impl Page {
    /// The usual one, unless a retro frame is too low for the page at that.
    pub(in crate::view::hud) fn scale(&self, frame: HudFrame) -> Scale {
        let usual = Scale::new(frame, 1.0);
        let height = Layout::new(self, usual).outline.size().y;
        match self.form {
            _ if !usual.is_retro() => usual,
            Form::Bar => usual.holding((height + ABOVE_A_BAR).max(LEAST_WITH_A_BAR)),
            _ => usual.holding(height + RETRO_MARGINS.y),
        }
    }

    /// What lies at `pixel` when the page is drawn on `frame`.
    pub fn hit(&self, frame: impl Into<HudFrame>, pixel: Vec2) -> Option<Hit> {
        let scale = self.scale(frame.into());
        let (layout, point) = (Layout::new(self, scale), pixel / scale.pixels_per_unit);
        let spot = self.spots().find(|&s| layout.cell(s).grown(GAP / 2.0).contains(point))?;
        Some(Hit { spot, share: self.share(scale.frame, pixel, spot) })
    }

    /// How far along the cell at `spot` a pointer is that may have strayed off it.
    pub fn share(&self, frame: HudFrame, pixel: Vec2, spot: Spot) -> f32 {
        let scale = self.scale(frame);
        let area = Layout::new(self, scale).cell(spot);
        let track = self.rows[spot.row].cells[spot.column].track(area);
        ((pixel.x / scale.pixels_per_unit - track.min.x) / track.size().x).clamp(0.0, 1.0)
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, it)| (0..it.cells.len()).map(move |column| Spot { row, column }))
    }

    fn rows_top(&self, heading_height: f32) -> f32 {
        let blocks: f32 = self.blocks.iter().map(Block::height).sum();
        heading_height + blocks + if self.form == Form::Bar { GAP } else { 2.0 * GAP }
    }

    /// The height of what follows the last row and its gap.
    fn foot(&self) -> f32 {
        match (self.form, &self.hint) {
            (Form::Bar, _) => GAP,
            (_, None) => 2.0 * GAP,
            (_, Some(_)) => HINT_HEIGHT + GAP,
        }
    }
}

pub(super) struct Layout<'a> {
    page: &'a Page,
    width: f32,
    side_margin: f32,
    heading_height: f32,
    row_height: f32,
    /// That of a row of the grid.
    grid_height: f32,
    /// How many times its usual width it has, and how much higher its hint is.
    widening: f32,
    more_hint: f32,
    is_cramped: bool,
    pub outline: Rect,
}

impl<'a> Layout<'a> {
    pub fn new(page: &'a Page, scale: Scale) -> Self {
        let (usual_width, mut side_margin, heading_height, row_height) = match page.form {
            Form::Panel => (750.0, 36.0, 68.0, 40.0),
            Form::Tabbed => (750.0, 36.0, 68.0, 34.0),
            Form::Title => {
                (360.0, 40.0, 190.0, (TITLE_ROWS / page.rows.len() as f32 - GAP).min(42.0))
            }
            Form::Bar => (750.0, 16.0, 32.0, 30.0),
        };
        // A retro page is wider, but has no more height to spare.
        let usual_inside = usual_width - 2.0 * side_margin;
        let (sheet, mut width, mut more_hint) = (scale.size(), usual_width, 0.0);
        if scale.is_retro() {
            // The title keeps its width, and leaves the rest to the tour.
            let widening = if page.form == Form::Title { 1.0 } else { scale.widening() };
            width = (usual_width * widening).min(sheet.x - RETRO_MARGINS.x);
            side_margin = 2.0 * GAP;
            more_hint = page.hint.as_ref().map_or(0.0, |_| RETRO_HINT_LINE);
        }
        let grid_height = match page.grid {
            Grid::List => row_height,
            Grid::Cards(columns) => {
                let card_width = (usual_inside + GAP) / columns as f32 - GAP;
                (card_width * 9.0 / 16.0).round() + CAPTION_HEIGHT
            }
        };
        let rows = page.rows.len() as f32 * (row_height + GAP)
            + page.grid_rows.len() as f32 * (grid_height - row_height);
        let needed = page.rows_top(heading_height) + rows + page.foot();
        let height = if page.form == Form::Tabbed { TABBED_HEIGHT } else { needed };
        let (size, widening) = (Vec2::new(width, height + more_hint), width / usual_width);
        let mut centre = sheet / 2.0;
        match page.form {
            Form::Title if sheet.x > sheet.y => centre.x = (centre.x - 440.0).max(width / 2.0),
            Form::Bar => centre.y = sheet.y - MARGIN - size.y / 2.0,
            Form::Panel if !scale.is_retro() => {
                if sheet.x < width + 2.0 * STATUS_CORNER.x {
                    centre.y = centre.y.max(STATUS_CORNER.y + size.y / 2.0);
                }
                centre.y = centre.y.min((sheet.y - BELOW_A_PANEL - size.y / 2.0).max(size.y / 2.0));
            }
            _ => {}
        }
        let outline = Rect::around(centre, size);
        Self {
            page,
            width,
            side_margin,
            heading_height,
            row_height,
            grid_height,
            widening,
            more_hint,
            is_cramped: widening < 0.95 * scale.widening(),
            outline,
        }
    }

    pub fn heading(&self) -> Rect {
        self.band(4.0, self.heading_height - 4.0)
    }

    pub fn blocks(&self) -> impl Iterator<Item = Rect> {
        self.page.blocks.iter().scan(self.heading_height + GAP, |top, block| {
            let area = self.band(*top, block.height());
            *top += block.height();
            Some(area)
        })
    }

    pub fn row(&self, index: usize) -> Rect {
        let grid = &self.page.grid_rows;
        let taller = (index.clamp(grid.start, grid.end) - grid.start) as f32;
        let top = if self.page.form == Form::Tabbed && index + 1 == self.page.rows.len() {
            TABBED_HEIGHT - self.page.foot() - self.row_height - GAP
        } else {
            self.page.rows_top(self.heading_height) + index as f32 * (self.row_height + GAP)
        };
        let height = if grid.contains(&index) { self.grid_height } else { self.row_height };
        self.band(top + taller * (self.grid_height - self.row_height), height)
    }

    pub fn cell(&self, spot: Spot) -> Rect {
        let (row, area) = (&self.page.rows[spot.row], self.row(spot.row));
        let label = self.widening
            * match (row.label, row.cells.len()) {
                ("", _) => 0.0,
                (_, 1) => LABEL_WIDTH,
                _ if self.is_cramped => SHORTEST_LABEL_WIDTH,
                _ => SHORT_LABEL_WIDTH,
            };
        let columns = match self.page.grid {
            _ if !self.page.grid_rows.contains(&spot.row) => row.cells.len(),
            Grid::Cards(columns) => columns,
            Grid::List => {
                let edge = area.max.x - NARROW_WIDTH;
                return match spot.column {
                    0 => Rect { max: area.max.with_x(edge - GAP), ..area },
                    _ => Rect { min: area.min.with_x(edge), ..area },
                };
            }
        };
        let pitch = (area.size().x - label + GAP) / columns as f32;
        let left = area.min.x + label + spot.column as f32 * pitch;
        Rect::new(left, area.min.y, pitch - GAP, area.size().y)
    }

    pub fn hint(&self) -> Rect {
        let top = self.outline.max.y - self.page.foot() - self.more_hint;
        Rect::new(
            self.outline.min.x + GAP,
            top,
            self.width - 2.0 * GAP,
            HINT_HEIGHT + self.more_hint,
        )
    }

    /// The full width between the margins, `top` below the page's top.
    fn band(&self, top: f32, height: f32) -> Rect {
        let corner = self.outline.min + Vec2::new(self.side_margin, top);
        Rect::new(corner.x, corner.y, self.width - 2.0 * self.side_margin, height)
    }
}
