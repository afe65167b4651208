//! Keys, gamepads and the pointer on a menu.

use std::time::Duration;

use glam::Vec2;

use super::{Capture, Choice, Menu, Pick, Stroke};
use crate::app::input::{Axis, Button, Control, Key, Travel};
use crate::view::{Hit, HudFrame, Spot, Widget};

/// A player who is still clicking away when a level ends must not dismiss its page unseen.
const CLICK_GUARD: Duration = Duration::from_millis(600);
/// A window that is being restored slides under the pointer, which looks like a move.
const HOVER_GUARD: Duration = Duration::from_millis(400);
const FIRST_REPEAT: Duration = Duration::from_millis(450);
const REPEAT: Duration = Duration::from_millis(70);

/// What a control means on a menu. A way is 1 for down or right, and -1 for up or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    Vertical(isize),
    Horizontal(isize),
    Tab(isize),
    Accept,
    Back,
    Erase,
}

impl Intent {
    fn of(control: Control) -> Option<Self> {
        let way = |travel| if travel == Travel::Positive { 1 } else { -1 };
        let key = match control {
            Control::Axis(Axis::LeftStickX, travel) => return Some(Self::Horizontal(way(travel))),
            Control::Axis(Axis::LeftStickY, travel) => return Some(Self::Vertical(-way(travel))),
            Control::Axis(..) | Control::Alt(_) => return None,
            Control::Key(key) => key,
        };
        Some(match key {
            Key::Up | Key::WheelUp | Key::Pad(Button::Up) => Self::Vertical(-1),
            Key::Down | Key::WheelDown | Key::Pad(Button::Down) => Self::Vertical(1),
            Key::Left | Key::Pad(Button::Left) => Self::Horizontal(-1),
            Key::Right | Key::Pad(Button::Right) => Self::Horizontal(1),
            Key::PageUp | Key::Pad(Button::LeftBumper) => Self::Tab(-1),
            Key::PageDown | Key::Tab | Key::Pad(Button::RightBumper) => Self::Tab(1),
            Key::Enter | Key::Pad(Button::South) => Self::Accept,
            Key::Escape | Key::BackButton | Key::Pad(Button::East) => Self::Back,
            Key::Backspace | Key::Delete | Key::RightButton | Key::Pad(Button::West) => Self::Erase,
            _ => return None,
        })
    }
}

/// The player's place on the screen that is up. Each method that takes a menu is to be given the
/// one that is [focused](Menu::focused) on [`Cursor::focus`].
#[derive(Debug, Default)]
pub struct Cursor {
    /// `None` until it is moved from the menu's default.
    pub focus: Option<Spot>,
    pub capture: Option<Capture>,
    pub action_page: usize,
    /// Of a grid of levels, once it has been turned.
    pub level_page: Option<usize>,
    /// A control that repeats, and the time until it next does.
    repeating: Option<(Control, Duration)>,
    /// Where the left button went down: on a cell, or on none.
    click: Option<Option<Spot>>,
    click_guard: Duration,
    hover_guard: Duration,
    has_seen_pointer: bool,
}

/// The frame that pages are drawn on, and the pointer's place on it.
#[derive(Clone, Copy, Debug)]
pub struct Pointing {
    pub frame: HudFrame,
    pub pixel: Vec2,
}

impl Pointing {
    pub fn hit(self, menu: &Menu) -> Option<Hit> {
        menu.page.hit(self.frame, self.pixel)
    }
}

impl Cursor {
    pub fn guard(&mut self) {
        self.click_guard = CLICK_GUARD;
    }

    pub fn ignore_hovering(&mut self) {
        self.hover_guard = HOVER_GUARD;
    }

    pub fn is_held(&self) -> bool {
        self.repeating.is_some() || self.click.is_some()
    }

    pub fn let_go(&mut self) {
        (self.repeating, self.click) = (None, None);
    }

    /// Lets `elapsed` pass, and returns a held control that is due to repeat.
    pub fn update(&mut self, elapsed: Duration) -> Option<Control> {
        self.click_guard = self.click_guard.saturating_sub(elapsed);
        // Most of a long frame passed before the focus came back.
        self.hover_guard = self.hover_guard.saturating_sub(elapsed.min(HOVER_GUARD / 4));
        let (control, wait) = self.repeating?;
        // A stall must not turn a tap into two.
        let wait = wait.checked_sub(elapsed.min(FIRST_REPEAT / 3));
        self.repeating = Some((control, wait.unwrap_or(REPEAT)));
        wait.is_none().then_some(control)
    }

    /// Whether `menu` takes `control` for itself, whatever it is bound to.
    pub fn takes(control: Control, menu: &Menu) -> bool {
        let is_typed = |key| menu.erase.is_some() && !(Key::F1..=Key::F12).contains(&key);
        Intent::of(control).is_some()
            || matches!(control, Control::Key(key) if key == Key::LeftButton || is_typed(key))
    }

    pub fn press(&mut self, control: Control, menu: &Menu) -> Option<Pick> {
        // A stick that is still steering when a level ends must not move the focus.
        let intent =
            Intent::of(control).filter(|&it| self.click_guard.is_zero() || it == Intent::Accept)?;
        let repeats = matches!(intent, Intent::Vertical(_) | Intent::Horizontal(_))
            || (menu.erase.is_some() && intent == Intent::Erase);
        self.repeating = repeats.then_some((control, FIRST_REPEAT));
        self.follow(control, menu)
    }

    pub fn release(&mut self, control: Control) {
        self.repeating.take_if(|repeating| repeating.0 == control);
    }

    /// Moves the focus as `control` says, or else returns what it picks.
    pub fn follow(&mut self, control: Control, menu: &Menu) -> Option<Pick> {
        let (Spot { row, column }, (choice, widget)) =
            (menu.page.focus, menu.cell(menu.page.focus)?);
        let press = |choice| Some((choice, Stroke::Press));
        self.focus = Some(match (Intent::of(control)?, widget, menu.tabs) {
            (Intent::Accept, ..) => return press(choice),
            (Intent::Back, ..) => return press(menu.back.unwrap_or(Choice::Back)),
            (Intent::Erase, Widget::Binding { .. }, _) => return Some((choice, Stroke::Clear)),
            (Intent::Erase, ..) => return press(menu.erase?),
            (Intent::Tab(way), _, Some(tabs))
            | (Intent::Horizontal(way), Widget::Tab { .. }, Some(tabs)) => {
                return press(tabs[usize::from(way > 0)]);
            }
            (
                Intent::Horizontal(way),
                Widget::Stepper | Widget::Slider { .. } | Widget::Switch { .. },
                _,
            ) => {
                return Some((choice, Stroke::Step(way)));
            }
            (Intent::Vertical(way), ..) if menu.choices.len() > 1 => next_row(menu, way),
            (Intent::Vertical(way) | Intent::Horizontal(way) | Intent::Tab(way), ..) => {
                Spot { row, column: around(column, way, menu.choices[row].len()) }
            }
        });
        None
    }

    /// Hears where the pointer is, and whether that is somewhere new.
    pub fn point(&mut self, has_moved: bool, pointing: Pointing, menu: &Menu) -> Option<Pick> {
        // A pointer that merely lies where a page opens must not take the focus from its default.
        let has_moved = std::mem::replace(&mut self.has_seen_pointer, true) && has_moved;
        match self.click {
            _ if !has_moved || self.capture.is_some() || !self.click_guard.is_zero() => {}
            Some(Some(spot)) => return drag(pointing, menu, spot),
            None if self.hover_guard.is_zero() => {
                self.focus = pointing.hit(menu).map(|hit| hit.spot).or(self.focus);
            }
            _ => {}
        }
        None
    }

    pub fn start_click(&mut self, pointing: Pointing, menu: &Menu) -> Option<Pick> {
        let spot = self.click_guard.is_zero().then(|| pointing.hit(menu).map(|hit| hit.spot))?;
        (self.click, self.focus) = (Some(spot), spot.or(self.focus));
        drag(pointing, menu, spot?)
    }

    /// A click counts where it both starts and ends.
    pub fn end_click(&mut self, pointing: Pointing, menu: &Menu) -> Option<Pick> {
        match (self.click.take()?, pointing.hit(menu)) {
            (Some(start), Some(Hit { spot, share })) if spot == start => match menu.cell(spot)? {
                (_, Widget::Slider { .. } | Widget::Field) => None,
                (choice, Widget::Stepper) if share < 0.3 => Some((choice, Stroke::Step(-1))),
                (choice, _) => Some((choice, Stroke::Press)),
            },
            (None, None) => Some((menu.backdrop?, Stroke::Press)),
            _ => None,
        }
    }
}

fn drag(pointing: Pointing, menu: &Menu, spot: Spot) -> Option<Pick> {
    let (choice, Widget::Slider { .. }) = menu.cell(spot)? else { return None };
    Some((choice, Stroke::Slide(menu.page.share(pointing.frame, pointing.pixel, spot))))
}

fn next_row(menu: &Menu, way: isize) -> Spot {
    let Spot { row: from, column } = menu.page.focus;
    let row = around(from, way, menu.choices.len());
    match menu.choices[row].len() {
        _ if menu.page.grid_rows.contains(&row) => Spot { row, column },
        _ if row == menu.default.row => menu.default,
        count if count == menu.choices[from].len() => Spot { row, column },
        _ => Spot { row, column: 0 },
    }
}

/// One step from `index` round a ring of `count`.
pub fn around(index: usize, way: isize, count: usize) -> usize {
    (index + count).wrapping_add_signed(way) % count
}
