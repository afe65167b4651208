//! Waiting for the control that the player wants for an action.

use std::time::Duration;

use crate::app::axes::Axes;
use crate::app::bindings::{Action, Control};
use crate::app::listen::is_alt;
use crate::app::{App, Axis, Key};

/// A player with only a gamepad or a touch screen has no Escape to cancel with.
const PATIENCE: Duration = Duration::from_secs(6);

#[derive(Debug)]
pub(in crate::app) struct Capture {
    pub action: Action,
    pub slot: usize,
    pub time_left: Duration,
    /// Where the axes were when the wait began.
    rests: Axes,
}

impl App {
    pub(super) fn start_capture(&mut self, action: Action, slot: usize) {
        let rests = self.controls.axes.clone();
        self.cursor.let_go();
        self.cursor.capture = Some(Capture { action, slot, time_left: PATIENCE, rests });
    }

    pub(in crate::app) fn capture_key(&mut self, control: Control) {
        match control {
            Control::Key(Key::Escape) => self.end_capture(None),
            // A click anywhere else is meant for what is there, such as Back.
            Control::Key(Key::LeftButton) if !self.points_at_focus() => self.end_capture(None),
            // It may be the start of a combination, so it counts only when it is let go.
            Control::Key(key) if is_alt(key) => {}
            _ => self.end_capture(Some(control)),
        }
    }

    pub(in crate::app) fn capture_axis(&mut self, axis: Axis, value: f32) {
        let Some(capture) = &mut self.cursor.capture else { return };
        if let Some(travel) = capture.rests.travel_to(axis, value) {
            self.end_capture(Some(Control::Axis(axis, travel)));
        }
    }

    /// `None` cancels.
    pub(super) fn end_capture(&mut self, control: Option<Control>) {
        let Some(Capture { action, slot, .. }) = self.cursor.capture.take() else { return };
        if let Some(control) = control {
            let slot = self.settings.bindings.bind(action, slot, control);
            self.cursor.focus.column = slot;
            self.sync_settings_soon();
        }
        self.easel.stale = true;
    }
}
