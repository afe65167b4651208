//! The things on a page that can be chosen.

use glam::Vec2;

use super::Card;
use crate::canvas::{Align, Color, Face, Rect, Style};
use crate::levels::Medal;
use crate::view::hud::sheet::{ALARM, AMBER, EDGE, INK, MUTED, RULE, Sheet, TILE};

/// The room for a slider's figure, to the right of its track.
const FIGURE_WIDTH: f32 = 86.0;
const PADDING: f32 = 16.0;
const LABEL: Style = Style::new(Face::Regular, 18.0).aligned(Align::Centre);

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    pub widget: Widget,
    /// What a [`Widget::Level`] shows besides its name.
    pub card: Option<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Widget {
    Button,
    /// A button that stands out from its neighbours.
    Featured,
    /// A button with the medal of its level's best win, if that has been won.
    Level {
        best: Option<Option<Medal>>,
        /// The win was on an earlier version of the level.
        is_outdated: bool,
    },
    Tab {
        is_open: bool,
    },
    Switch {
        is_on: bool,
    },
    /// One of several values, between two arrows.
    Stepper,
    Slider {
        share: f32,
    },
    /// A control that is bound to an action.
    Binding {
        conflicts: bool,
    },
    /// Text that is being typed.
    Field,
}

impl Cell {
    /// The part of `area` that stands for the cell's range.
    pub(super) fn track(&self, area: Rect) -> Rect {
        let Widget::Slider { .. } = self.widget else { return area };
        let width = area.size().x - PADDING - FIGURE_WIDTH;
        Rect::new(area.min.x + PADDING, area.centre().y - 2.0, width, 4.0)
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, area: Rect, has_focus: bool) {
        let is_lit = has_focus && matches!(self.widget, Widget::Button | Widget::Featured);
        if has_focus || !matches!(self.widget, Widget::Tab { .. }) {
            sheet.rect(area, 8.0, if is_lit { AMBER } else { TILE });
        }
        if has_focus {
            sheet.outline(area, 8.0, AMBER);
        }
        let inside = area.grown(-6.0);
        let bold = Style { face: Face::Bold, ..LABEL };
        let accent = if has_focus { AMBER } else { MUTED };
        match self.widget {
            Widget::Button | Widget::Featured if is_lit => {
                sheet.fitted_text(inside, bold.colored(INK), &self.text)
            }
            Widget::Button => sheet.fitted_text(inside, LABEL, &self.text),
            Widget::Featured => {
                sheet.outline(area, 8.0, AMBER.faded(0.6));
                sheet.fitted_text(inside, bold.colored(AMBER), &self.text);
            }
            Widget::Level { best, is_outdated } => {
                if let Some(card) = &self.card {
                    card.draw(sheet, area, &self.text, (best, is_outdated), has_focus);
                }
            }
            Widget::Tab { is_open } => {
                let style = if is_open { bold.colored(AMBER) } else { LABEL.colored(MUTED) };
                sheet.fitted_text(area.grown(-2.0), style, &self.text);
                let line = Rect::new(inside.min.x, area.max.y - 2.0, inside.size().x, 2.0);
                sheet.block(line, if is_open { AMBER } else { RULE });
            }
            Widget::Switch { is_on } => {
                draw_switch(sheet, Vec2::new(area.max.x - 32.0, area.centre().y), is_on);
                sheet.text(area.centre(), LABEL, &self.text);
            }
            Widget::Stepper => {
                draw_arrows(sheet, area, accent);
                sheet.text(area.centre(), LABEL, &self.text);
            }
            Widget::Slider { share } => {
                draw_slider(sheet, self.track(area), share, accent);
                let anchor = Vec2::new(area.max.x - 12.0, area.centre().y);
                sheet.text(anchor, LABEL.aligned(Align::Right), &self.text);
            }
            Widget::Binding { conflicts } => {
                let style = Style { size: 15.0, ..LABEL };
                if conflicts {
                    // The second outline tells them apart without colour.
                    sheet.outline(area.grown(-3.0), 6.0, ALARM);
                }
                let color = if conflicts { ALARM } else { Color::WHITE };
                sheet.fitted_text(area.grown(-2.0), style.colored(color), &self.text);
            }
            Widget::Field => {
                let style = Style { size: 22.0, ..bold };
                sheet.fitted_text(inside, style, &self.text);
                let width = sheet.text_width(style, &self.text).min(inside.size().x);
                let caret = area.centre() + Vec2::X * (width / 2.0 + 3.0);
                sheet.block(Rect::around(caret, Vec2::new(2.0, 24.0)), AMBER);
            }
        }
    }
}

fn draw_switch(sheet: &mut Sheet, centre: Vec2, is_on: bool) {
    let (slot, knob, side) = if is_on { (AMBER, INK, 1.0) } else { (EDGE, MUTED, -1.0) };
    sheet.rect(Rect::around(centre, Vec2::new(40.0, 20.0)), 10.0, slot);
    sheet.disc(centre + Vec2::X * 10.0 * side, 7.0, knob);
}

fn draw_arrows(sheet: &mut Sheet, area: Rect, color: Color) {
    for side in [-1.0, 1.0] {
        let tip = area.centre() + Vec2::X * side * (area.size().x / 2.0 - PADDING);
        let wing = |y| tip + Vec2::new(-6.0 * side, y);
        sheet.line(&[wing(-6.0), tip, wing(6.0)], 2.2, color);
    }
}

fn draw_slider(sheet: &mut Sheet, track: Rect, share: f32, color: Color) {
    let knob = Vec2::new(track.min.x + share * track.size().x, track.centre().y);
    sheet.rect(track, 2.0, EDGE);
    sheet.rect(Rect { max: Vec2::new(knob.x, track.max.y), ..track }, 2.0, color);
    sheet.disc(knob, 8.0, color);
}
