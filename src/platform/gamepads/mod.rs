//! Gamepads, joysticks, wheels and pedals. The game never waits for them.

#[cfg(feature = "gamepad")]
mod device;

use std::sync::mpsc::{Receiver, channel};
use std::thread;

use crate::app::Input;

pub(super) struct Gamepads {
    reports: Receiver<Input>,
    connected: usize,
    focused: bool,
    /// The last move of each axis while another window had the focus.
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
                Input::Axis(axis, _) if !self.focused => {
                    self.put_off.retain(|old| !matches!(*old, Input::Axis(old, _) if old == axis));
                    self.put_off.push(input);
                }
                _ => inputs.push(input),
            }
        }
    }
}

#[cfg(not(feature = "gamepad"))]
mod device {
    pub fn report_to(_outbox: &std::sync::mpsc::Sender<crate::app::Input>) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Axis, Button, Key};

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
