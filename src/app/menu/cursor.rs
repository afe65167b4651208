//! Keys, gamepads and the pointer on a menu.

use std::time::Duration;

use glam::Vec2;

use super::Menu;
use super::capture::Capture;
use crate::app::bindings::{Action, Control, Travel};
use crate::app::listen::is_alt;
use crate::app::{App, Axis, Button, Key, Screen};
use crate::view::{Hit, Spot, Widget};

/// A player who is still clicking away when a level ends must not dismiss its page unseen.
const CLICK_GUARD: Duration = Duration::from_millis(600);
/// A window that is being restored slides under the pointer, which looks like a move.
const HOVER_GUARD: Duration = Duration::from_millis(400);
const FIRST_REPEAT: Duration = Duration::from_millis(450);
const REPEAT: Duration = Duration::from_millis(70);
const LEFT_BUTTON: Control = Control::Key(Key::LeftButton);

/// What a control means on a menu. A way is 1 for down or right, and -1 for up or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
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

/// The player's place on the screen that is up.
#[derive(Debug, Default)]
pub(in crate::app) struct Cursor {
    pub focus: Spot,
    pub capture: Option<Capture>,
    pub(super) action_page: usize,
    /// Of a grid of levels, once it has been turned.
    pub(super) level_page: Option<usize>,
    /// A control that repeats, and the time until it next does.
    repeating: Option<(Control, Duration)>,
    /// Where the left button went down: on a cell, or on none.
    click: Option<Option<Spot>>,
    click_guard: Duration,
    hover_guard: Duration,
    has_seen_pointer: bool,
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

    pub(super) fn is_capturing(&self, action: Action, slot: usize) -> bool {
        self.capture.as_ref().is_some_and(|it| (it.action, it.slot) == (action, slot))
    }
}

impl App {
    pub(in crate::app) fn update_menu(&mut self, elapsed: Duration) {
        let cursor = &mut self.cursor;
        cursor.click_guard = cursor.click_guard.saturating_sub(elapsed);
        // Most of a long frame passed before the focus came back.
        cursor.hover_guard = cursor.hover_guard.saturating_sub(elapsed.min(HOVER_GUARD / 4));
        if let Some(capture) = &mut cursor.capture {
            capture.time_left = capture.time_left.saturating_sub(elapsed);
            if capture.time_left.is_zero() {
                self.end_capture(None);
            }
        } else if let Some((control, wait)) = cursor.repeating {
            // A stall must not turn a tap into two.
            let wait = wait.checked_sub(elapsed.min(FIRST_REPEAT / 3));
            cursor.repeating = Some((control, wait.unwrap_or(REPEAT)));
            if let Some(intent) = Intent::of(control).filter(|_| wait.is_none()) {
                self.follow(intent);
            }
        }
    }

    /// Returns whether the menu has taken `control` for itself.
    pub(in crate::app) fn press_in_menu(&mut self, control: Control) -> bool {
        let is_typing = self.screen == Screen::Name;
        match (Intent::of(control), control) {
            (Some(intent), _) => {
                let repeats = matches!(intent, Intent::Vertical(_) | Intent::Horizontal(_));
                let repeats = repeats || (is_typing && intent == Intent::Erase);
                // A stick that is still steering when a level ends must not move the focus.
                if self.cursor.click_guard.is_zero() || intent == Intent::Accept {
                    self.cursor.repeating = repeats.then_some((control, FIRST_REPEAT));
                    self.follow(intent);
                }
            }
            (None, LEFT_BUTTON) => self.start_click(),
            (None, Control::Key(key)) => return is_typing && !(Key::F1..=Key::F12).contains(&key),
            (None, _) => return false,
        }
        true
    }

    pub(in crate::app) fn release_in_menu(&mut self, control: Control) {
        self.cursor.repeating.take_if(|repeating| repeating.0 == control);
        match control {
            LEFT_BUTTON => self.end_click(),
            Control::Key(key) if is_alt(key) => self.end_capture(Some(control)),
            _ => {}
        }
    }

    pub(in crate::app) fn point_at(&mut self, pixel: Vec2) {
        // A pointer that merely lies where a page opens must not take the focus from its default.
        let has_moved = self.cursor.has_seen_pointer && pixel != self.devices.pointer;
        (self.devices.pointer, self.cursor.has_seen_pointer) = (pixel, true);
        let is_free = self.cursor.capture.is_none() && self.cursor.click_guard.is_zero();
        if !(has_moved && is_free && self.devices.has_focus) {
            return;
        }
        let Some(menu) = self.menu() else { return };
        match (self.cursor.click, self.hit(&menu)) {
            (Some(Some(spot)), _) => self.drag_slider(&menu, spot),
            (None, Some(hit))
                if hit.spot != self.cursor.focus && self.cursor.hover_guard.is_zero() =>
            {
                (self.cursor.focus, self.easel.stale) = (hit.spot, true);
            }
            _ => {}
        }
    }

    pub(super) fn points_at_focus(&self) -> bool {
        self.menu()
            .is_some_and(|menu| self.hit(&menu).is_some_and(|hit| hit.spot == menu.page.focus))
    }

    fn start_click(&mut self) {
        let pointer = self.devices.pointer;
        let is_inside = (pointer.cmpge(Vec2::ZERO) & pointer.cmplt(self.window)).all();
        let is_ready = is_inside && self.cursor.click_guard.is_zero();
        let Some(menu) = self.menu().filter(|_| is_ready) else { return };
        let spot = self.hit(&menu).map(|hit| hit.spot);
        self.cursor.click = Some(spot);
        if let Some(spot) = spot {
            (self.cursor.focus, self.easel.stale) = (spot, true);
            self.drag_slider(&menu, spot);
        }
    }

    /// A click counts where it both starts and ends.
    fn end_click(&mut self) {
        let Some((start, menu)) = self.cursor.click.take().zip(self.menu()) else { return };
        match self.hit(&menu) {
            Some(Hit { spot, share }) if Some(spot) == start => match widget(&menu, spot) {
                Widget::Slider { .. } | Widget::Field => {}
                Widget::Stepper if share < 0.3 => self.follow(Intent::Horizontal(-1)),
                _ => self.choose(menu.choice(spot)),
            },
            None if start.is_none() && matches!(self.screen, Screen::Briefing | Screen::Paused) => {
                self.play();
            }
            _ => {}
        }
    }

    fn drag_slider(&mut self, menu: &Menu, spot: Spot) {
        let spot = menu.nearest(spot);
        if let Widget::Slider { .. } = widget(menu, spot) {
            let (frame, pixel) = self.pointer_on_page();
            self.slide(menu.choice(spot), menu.page.share(frame, pixel, spot));
        }
    }

    fn hit(&self, menu: &Menu) -> Option<Hit> {
        let (frame, pixel) = self.pointer_on_page();
        menu.page.hit(frame, pixel)
    }

    /// The size of the frame that pages are drawn on, and the pointer's place on it.
    fn pointer_on_page(&self) -> (Vec2, Vec2) {
        let picture = &self.easel.picture;
        (picture.hud_size(self.window), picture.to_hud(self.window, self.devices.pointer))
    }
}

fn widget(menu: &Menu, spot: Spot) -> Widget {
    menu.page.rows[spot.row].cells[spot.column].widget
}
