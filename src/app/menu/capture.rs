//! Waiting for the control that the player wants for an action.

use std::time::Duration;

use crate::app::input::{Action, Axes, Axis, Control};

/// A player with only a gamepad or a touch screen has no Escape to cancel with.
const PATIENCE: Duration = Duration::from_secs(6);

#[derive(Debug)]
pub struct Capture {
    pub action: Action,
    pub slot: usize,
    time_left: Duration,
    /// Where the axes were when the wait began.
    rests: Axes,
}

impl Capture {
    pub fn new(action: Action, slot: usize, rests: Axes) -> Self {
        Self { action, slot, time_left: PATIENCE, rests }
    }

    /// Lets `elapsed` pass, and returns whether the wait is over.
    pub fn expires(&mut self, elapsed: Duration) -> bool {
        self.time_left = self.time_left.saturating_sub(elapsed);
        self.time_left.is_zero()
    }

    /// The control that the player means by moving `axis` to `value`, if any.
    pub fn axis_moved(&mut self, axis: Axis, value: f32) -> Option<Control> {
        self.rests.travel_to(axis, value).map(|travel| Control::Axis(axis, travel))
    }
}
