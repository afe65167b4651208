//! Gamepads, joysticks, wheels and pedals. The game never waits for them.

#[cfg(feature = "gamepad")]
mod device;
#[cfg(feature = "gamepad")]
mod kind;

use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::app::{Axis, Input};

pub(super) struct Gamepads {
    reports: Receiver<Input>,
    connected: usize,
    focused: bool,
    /// The last move of each axis, where the game is not to see it yet.
    put_off: Vec<Input>,
}

impl Gamepads {
    /// Returns at once: looking for devices can take longer than the rest of the launch.
    pub fn start() -> Self {
        let (outbox, reports) = channel();
        thread::spawn(move || device::report_to(&outbox));
        Self::new(reports)
    }

    fn new(reports: Receiver<Input>) -> Self {
        Self { reports, connected: 0, focused: true, put_off: Vec::new() }
    }

    pub fn any_connected(&self) -> bool {
        self.connected > 0
    }

    /// Adds to the window's `inputs`. A controller reports to every program, so the player may be
    /// using it for another.
    pub fn poll(&mut self, inputs: &mut Vec<Input>) {
        for input in &*inputs {
            if let Input::Focus(focused) = *input {
                self.focused = focused;
            }
        }
        if self.focused {
            inputs.append(&mut self.put_off);
        }
        for input in self.reports.try_iter() {
            self.connected += usize::from(input == Input::PadConnected);
            self.connected -= usize::from(input == Input::PadDisconnected).min(self.connected);
            match input {
                Input::Pressed(_) if !self.focused => {}
                Input::Axis(axis, value) => {
                    self.put_off.retain(|old| !matches!(*old, Input::Axis(old, _) if old == axis));
                    let must_wait = !self.focused || ends_an_unseen_pull(axis, value, inputs);
                    if must_wait { self.put_off.push(input) } else { inputs.push(input) }
                }
                _ => inputs.push(input),
            }
        }
    }
}

/// The game reads an axis once a frame, so it would miss a trigger pulled and let go within one.
fn ends_an_unseen_pull(axis: Axis, value: f32, this_frame: &[Input]) -> bool {
    let is_deeper = |input: &Input| matches!(*input, Input::Axis(a, v) if a == axis && v > value);
    matches!(axis, Axis::LeftTrigger | Axis::RightTrigger) && this_frame.iter().any(is_deeper)
}

#[cfg(not(feature = "gamepad"))]
mod device {
    pub fn report_to(_outbox: &std::sync::mpsc::Sender<crate::app::Input>) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Button, Key};

    #[test]
    fn a_pull_of_a_trigger_lasts_a_frame_at_least() {
        let (outbox, reports) = channel();
        let mut pads = Gamepads::new(reports);
        let pull = |value| Input::Axis(Axis::RightTrigger, value);
        [1.0, 0.4, 0.0].into_iter().for_each(|value| outbox.send(pull(value)).unwrap());
        for expected in [1.0, 0.0] {
            let mut inputs = Vec::new();
            pads.poll(&mut inputs);
            assert_eq!(inputs, [pull(expected)]);
        }
    }

    #[test]
    fn a_pad_used_in_another_window_does_nothing_and_its_sticks_are_right_on_return() {
        let (outbox, reports) = channel();
        let mut pads = Gamepads::new(reports);
        let lean = |value| Input::Axis(Axis::LeftStickX, value);
        let press = Input::Pressed(Key::Pad(Button::South));
        for input in [Input::PadConnected, lean(1.0), press, lean(0.0)] {
            outbox.send(input).unwrap();
        }
        let polled = [false, true].map(|focused| {
            let mut inputs = vec![Input::Focus(focused)];
            pads.poll(&mut inputs);
            inputs.split_off(1)
        });
        assert_eq!(polled, [[Input::PadConnected], [lean(0.0)]]);
        assert!(pads.any_connected());
    }
}
