//! Menus, briefings and results, from plain data: a heading, blocks to read, and rows of cells
//! to choose from.

mod blocks;
mod card;
mod cells;
mod layout;
mod thumbnail;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

pub use blocks::{Block, Column};
pub use card::Card;
pub use cells::{Cell, Widget};
pub use layout::Hit;
pub use thumbnail::Thumbnail;

use super::logo::draw_logo;
use super::sheet::{ALARM, AMBER, EDGE, INK, MARGIN, MUTED, RULE, Sheet};
use crate::canvas::{Align, Color, Face, Rect, Style};
use layout::Layout;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub form: Form,
    pub heading: String,
    /// A small line under the heading of a panel. It may be empty.
    pub subheading: String,
    pub tone: Tone,
    pub blocks: Vec<Block>,
    pub rows: Vec<Row>,
    /// These rows are laid out as `grid` says.
    pub grid_rows: Range<usize>,
    pub grid: Grid,
    pub focus: Spot,
    /// A line at the foot. Room is kept for it even while it is empty.
    pub hint: Option<String>,
}

/// Where a page lies in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// In the middle, as high as its contents.
    #[default]
    Panel,
    /// A panel that is the same size whatever it holds, with its last row at the bottom.
    Tabbed,
    /// A column under the game's name, leaving the scene in view.
    Title,
    /// Along the bottom edge.
    Bar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grid {
    /// A wide cell, and then a narrow one.
    #[default]
    List,
    /// This many [`Card`]s to a full row.
    Cards(usize),
}

/// The mood of a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

/// Cells side by side, to the right of the label if there is one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub label: &'static str,
    pub cells: Vec<Cell>,
}

/// The place of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Page {
    pub fn thumbnails(&self) -> impl Iterator<Item = &Arc<Thumbnail>> {
        let cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.filter_map(|cell| Some(&cell.card.as_ref()?.picture))
    }

    /// The largest part of the sheet's board that it leaves for other things.
    pub(super) fn room_left(&self, sheet: &Sheet) -> Rect {
        let (taken, mut room) =
            (Layout::new(self, sheet.scale()).outline.grown(MARGIN), sheet.board());
        match self.form {
            Form::Bar => room.max.y = taken.min.y,
            Form::Title if sheet.size().x > sheet.size().y => room.min.x = taken.max.x,
            _ => room.min.y = taken.max.y - MARGIN / 2.0,
        }
        room
    }

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let layout = Layout::new(self, sheet.scale());
        self.draw_backing(sheet, &layout);
        for (block, area) in self.blocks.iter().zip(layout.blocks()) {
            block.draw(sheet, area);
        }
        for (index, row) in self.rows.iter().enumerate() {
            let (area, has_focus) = (layout.row(index), index == self.focus.row);
            let color = if has_focus { AMBER } else { Color::WHITE };
            if !row.label.is_empty() {
                let end = layout.cell(Spot { row: index, column: 0 }).min.x - 2.0;
                let label = Rect { min: area.min + Vec2::X * 4.0, max: area.max.with_x(end) };
                sheet.fitted_text(label, Style::new(Face::Regular, 18.0).colored(color), row.label);
            }
            for (column, cell) in row.cells.iter().enumerate() {
                let spot = Spot { row: index, column };
                cell.draw(sheet, layout.cell(spot), spot == self.focus);
            }
        }
        if let Some(hint) = &self.hint {
            let style = Style::new(Face::Regular, 15.0).aligned(Align::Centre).colored(MUTED);
            sheet.fitted_text(layout.hint(), style, hint);
        }
    }

    fn draw_backing(&self, sheet: &mut Sheet, layout: &Layout) {
        let (outline, heading) = (layout.outline, layout.heading());
        let color = match self.tone {
            Tone::Plain => Color::WHITE,
            Tone::Good => AMBER,
            Tone::Bad => ALARM,
        };
        let style = |size| Style::new(Face::Bold, size).aligned(Align::Centre).colored(color);
        match self.form {
            Form::Panel | Form::Tabbed => {
                sheet.block(Rect { min: Vec2::ZERO, max: sheet.size() }, INK.faded(0.35));
                sheet.rect(outline, 16.0, INK);
                sheet.outline(outline, 16.0, EDGE);
                let foot = heading.max.y - if self.subheading.is_empty() { 0.0 } else { 22.0 };
                let top = heading.min.y + (heading.max.y - foot) / 4.0;
                let main = Rect { min: heading.min.with_y(top), max: heading.max.with_y(foot) };
                sheet.fitted_text(main, style(30.0), &self.heading);
                if !self.subheading.is_empty() {
                    let line = Rect::new(heading.min.x, foot - 2.0, heading.size().x, 20.0);
                    let small = Style::new(Face::Regular, 15.0).aligned(Align::Centre);
                    sheet.fitted_text(line, small.colored(MUTED), &self.subheading);
                }
                sheet.block(Rect::new(heading.min.x, heading.max.y, heading.size().x, 1.0), RULE);
            }
            Form::Title => {
                let (left, width) = (outline.min.x, outline.size().x);
                sheet.block(Rect::new(left, 0.0, width, sheet.size().y), INK.faded(0.86));
                draw_logo(sheet, heading.centre() - Vec2::Y * 38.0, 2.3);
                let anchor = heading.centre() + Vec2::Y * 52.0;
                sheet.text(anchor, style(50.0).tracked(0.16), &self.heading);
            }
            Form::Bar => {
                sheet.rect(outline, 12.0, INK.faded(0.86));
                sheet.fitted_text(heading, style(17.0), &self.heading);
            }
        }
    }
}
