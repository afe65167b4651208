//! gilrs's events to [`Input`]s.

use std::collections::HashMap;
use std::sync::mpsc::Sender;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Event, EventType, Filter, Gamepad, GamepadId, GilrsBuilder, MappingSource};

use super::kind::{Evidence, System};
use crate::app::{Axis, Button, Input, Key};

/// Blocks until nobody listens. A system that cannot list its controllers is one that has none.
pub fn report_to(outbox: &Sender<Input>) -> Option<()> {
    // The default filters would add a dead zone, which is the player's to set.
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
    let mut gilrs = builder.set_update_state(false).build().ok()?;
    let mut pads: HashMap<GamepadId, Pad> =
        gilrs.gamepads().map(|(id, gamepad)| (id, Pad::of(gamepad))).collect();
    let mut inputs = vec![Input::PadConnected; pads.len()];
    loop {
        inputs.drain(..).try_for_each(|input| outbox.send(input)).ok()?;
        let event = gilrs.next_event_blocking(None).filter_ev(&axis_dpad_to_button, &mut gilrs);
        let Some(filtered @ Event { id, event, .. }) = event else { continue };
        // The filter releases a direction only if the state has it pressed.
        gilrs.update(&filtered);
        match event {
            EventType::Connected => {
                let is_new = pads.insert(id, Pad::of(gilrs.gamepad(id))).is_none();
                inputs.extend(is_new.then_some(Input::PadConnected));
            }
            EventType::Disconnected => {
                inputs.extend(pads.remove(&id).into_iter().flat_map(Pad::unplug));
            }
            _ => inputs.extend(pads.get_mut(&id).and_then(|pad| pad.read(event))),
        }
    }
}

struct Pad {
    product: u16,
    /// gilrs also names a wheel's pedals as sticks and triggers, which would walk and fire.
    is_gamepad: bool,
    /// What would put back to rest each button and axis that has been used.
    undo: Vec<Input>,
}

impl Pad {
    fn of(gamepad: Gamepad) -> Self {
        let evidence = Evidence {
            has_south_button: gamepad.button_code(gilrs::Button::South).is_some(),
            is_listed: gamepad.mapping_source() == MappingSource::SdlMappings,
            has_uuid: gamepad.uuid() != [0; 16],
            vendor: gamepad.vendor_id().unwrap_or(0),
            product: gamepad.product_id().unwrap_or(0),
        };
        Self {
            product: evidence.product,
            is_gamepad: System::THIS.is_gamepad(evidence),
            undo: Vec::new(),
        }
    }

    fn read(&mut self, event: EventType) -> Option<Input> {
        let input = self.translate(event)?;
        let undo = match input {
            Input::Pressed(key) => Input::Released(key),
            Input::Axis(axis, _) => Input::Axis(axis, 0.0),
            _ => input,
        };
        if !self.undo.contains(&undo) {
            self.undo.push(undo);
        }
        Some(input)
    }

    fn unplug(self) -> impl Iterator<Item = Input> {
        self.undo.into_iter().chain([Input::PadDisconnected])
    }

    fn translate(&self, event: EventType) -> Option<Input> {
        match event {
            EventType::ButtonChanged(button, value, code) => {
                self.pull(button, code.into_u32(), value)
            }
            EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
                let key = Key::Pad(self.button(button, code.into_u32())?);
                Some(Input::of_key(key, matches!(event, EventType::ButtonPressed(..))))
            }
            EventType::AxisChanged(axis, value, code) if value.is_finite() => {
                let stick = stick(axis).filter(|_| self.is_gamepad);
                let axis = stick.unwrap_or(Axis::Other(self.product, code.into_u32()));
                Some(Input::Axis(axis, value))
            }
            _ => None,
        }
    }

    /// `value` is from 0 to 1.
    fn pull(&self, button: gilrs::Button, code: u32, value: f32) -> Option<Input> {
        if self.is_gamepad {
            return Some(Input::Axis(trigger(button)?, value));
        }
        let axis = Axis::Other(self.product, code);
        System::THIS.is_axis(code).then_some(Input::Axis(axis, 2.0 * value - 1.0))
    }

    /// `None` for what counts as an axis. Of the names of a joystick's buttons only its hat's are true.
    fn button(&self, button: gilrs::Button, code: u32) -> Option<Button> {
        let name = named(button).filter(|_| self.is_gamepad || button.is_dpad());
        let is_axis = self.pull(button, code, 0.0).is_some();
        name.or((!is_axis).then_some(Button::Other(self.product, code)))
    }
}

fn stick(axis: gilrs::Axis) -> Option<Axis> {
    Some(match axis {
        gilrs::Axis::LeftStickX => Axis::LeftStickX,
        gilrs::Axis::LeftStickY => Axis::LeftStickY,
        gilrs::Axis::RightStickX => Axis::RightStickX,
        gilrs::Axis::RightStickY => Axis::RightStickY,
        _ => return None,
    })
}

fn trigger(button: gilrs::Button) -> Option<Axis> {
    match button {
        gilrs::Button::LeftTrigger2 => Some(Axis::LeftTrigger),
        gilrs::Button::RightTrigger2 => Some(Axis::RightTrigger),
        _ => None,
    }
}

fn named(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Their;
    Some(match button {
        Their::South => Button::South,
        Their::East => Button::East,
        Their::West => Button::West,
        Their::North => Button::North,
        Their::LeftTrigger => Button::LeftBumper,
        Their::RightTrigger => Button::RightBumper,
        Their::LeftThumb => Button::LeftStick,
        Their::RightThumb => Button::RightStick,
        Their::Select => Button::Select,
        Their::Start => Button::Start,
        Their::Mode => Button::Guide,
        Their::DPadUp => Button::Up,
        Their::DPadDown => Button::Down,
        Their::DPadLeft => Button::Left,
        Their::DPadRight => Button::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use gilrs::Button::{DPadUp, RightTrigger2, South};

    use super::*;

    #[test]
    fn a_wheels_pedal_and_buttons_mean_nothing_until_they_are_bound() {
        let device = |is_gamepad| Pad { product: 7, is_gamepad, undo: Vec::new() };
        let (pad, wheel) = (device(true), device(false));
        let pedal = (0..4).map(|kind| kind << 16).find(|&it| System::THIS.is_axis(it)).unwrap();
        assert_eq!(pad.pull(RightTrigger2, pedal, 1.0), Some(Input::Axis(Axis::RightTrigger, 1.0)));
        let at_rest = Input::Axis(Axis::Other(7, pedal), -1.0);
        assert_eq!(wheel.pull(RightTrigger2, pedal, 0.0), Some(at_rest));
        assert_eq!(wheel.pull(RightTrigger2, 2, 1.0), None);

        let controls = [(South, 1), (RightTrigger2, 2), (RightTrigger2, pedal), (DPadUp, 3)];
        let buttons = |device: Pad| controls.map(|(button, code)| device.button(button, code));
        assert_eq!(buttons(pad), [Some(Button::South), None, None, Some(Button::Up)]);
        let other = |code| Some(Button::Other(7, code));
        assert_eq!(buttons(wheel), [other(1), other(2), None, Some(Button::Up)]);
    }
}
