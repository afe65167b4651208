//! gilrs's events to [`Input`]s.

use std::collections::HashMap;
use std::sync::mpsc::Sender;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Event, EventType, Filter, Gamepad, GamepadId, GilrsBuilder};

use crate::app::{Axis, Button, Input, Key};
use crate::platform::desktop::key_input;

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
    /// gilrs also names a wheel's pedals as if they were sticks, which would walk by themselves.
    is_gamepad: bool,
    /// What would put back to rest each button and axis that has been used.
    undo: Vec<Input>,
}

impl Pad {
    fn of(gamepad: Gamepad) -> Self {
        Self {
            product: gamepad.product_id().unwrap_or(0),
            is_gamepad: gamepad.button_code(gilrs::Button::South).is_some(),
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
            EventType::ButtonChanged(button, value, _) => {
                Some(Input::Axis(trigger(button)?, value))
            }
            EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code)
                if trigger(button).is_none() =>
            {
                let button = named(button).unwrap_or(Button::Other(self.product, code.into_u32()));
                Some(key_input(Key::Pad(button), matches!(event, EventType::ButtonPressed(..))))
            }
            EventType::AxisChanged(axis, value, code) if value.is_finite() => {
                let stick = stick(axis).filter(|_| self.is_gamepad);
                let axis = stick.unwrap_or(Axis::Other(self.product, code.into_u32()));
                Some(Input::Axis(axis, value))
            }
            _ => None,
        }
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
