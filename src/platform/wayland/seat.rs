//! The seat's events to [`Input`]s.

use glam::{DVec2, Vec2};
use wayland_client::globals::GlobalListContents;
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, Axis, ButtonState, WlPointer};
use wayland_client::protocol::{
    wl_compositor::WlCompositor, wl_registry::WlRegistry, wl_seat::WlSeat, wl_shm::WlShm,
    wl_surface::WlSurface,
};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::wp::pointer_constraints::zv1::client::{
    zwp_confined_pointer_v1::ZwpConfinedPointerV1,
    zwp_pointer_constraints_v1::ZwpPointerConstraintsV1,
};
use wayland_protocols::wp::relative_pointer::zv1::client::{
    zwp_relative_pointer_manager_v1::ZwpRelativePointerManagerV1,
    zwp_relative_pointer_v1::{self, ZwpRelativePointerV1},
};

use crate::app::{Input, Key};
use crate::platform::scan_codes::key_at;

const FIRST_BUTTON_CODE: u32 = 0x110;
const BUTTONS: [Key; 5] =
    [Key::LeftButton, Key::RightButton, Key::MiddleButton, Key::BackButton, Key::ForwardButton];
/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_LENGTH: f64 = 15.0;

#[derive(Default)]
pub(super) struct Seat {
    pub inputs: Vec<Input>,
    pub aims_by_counts: bool,
    /// `None` while the pointer is over another window.
    pub entry_serial: Option<u32>,
    pointer: Vec2,
    /// A wheel's notches, which come just before the same turn as a length.
    notches: Option<i32>,
}

impl Seat {
    fn on_keyboard(&mut self, event: wl_keyboard::Event) {
        self.inputs.extend(match event {
            wl_keyboard::Event::Enter { .. } => Some(Input::Focus(true)),
            wl_keyboard::Event::Leave { .. } => Some(Input::Focus(false)),
            wl_keyboard::Event::Key { key, state, .. } => {
                key_at(key).map(|key| Input::of_key(key, state != WEnum::Value(KeyState::Released)))
            }
            _ => None,
        });
    }

    fn on_pointer(&mut self, event: wl_pointer::Event) {
        const VERTICAL: WEnum<Axis> = WEnum::Value(Axis::VerticalScroll);
        match event {
            wl_pointer::Event::Enter { serial, surface_x, surface_y, .. } => {
                self.entry_serial = Some(serial);
                self.report_position(DVec2::new(surface_x, surface_y).as_vec2());
            }
            wl_pointer::Event::Leave { .. } => self.entry_serial = None,
            wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
                self.report_position(DVec2::new(surface_x, surface_y).as_vec2());
            }
            wl_pointer::Event::Button { button, state, .. } => {
                self.report_position(self.pointer);
                let key = BUTTONS.get(button.wrapping_sub(FIRST_BUTTON_CODE) as usize);
                let down = state == WEnum::Value(ButtonState::Pressed);
                self.inputs.extend(key.map(|&key| Input::of_key(key, down)));
            }
            wl_pointer::Event::AxisDiscrete { axis: VERTICAL, discrete } => {
                self.notches = Some(discrete);
            }
            wl_pointer::Event::Axis { axis: VERTICAL, value, .. } => {
                let down = self.notches.take().map_or(value / NOTCH_LENGTH, f64::from);
                self.inputs.push(Input::Wheel(-down as f32));
            }
            _ => {}
        }
    }

    fn on_relative_pointer(&mut self, event: zwp_relative_pointer_v1::Event) {
        if let zwp_relative_pointer_v1::Event::RelativeMotion { dx_unaccel, dy_unaccel, .. } = event
            && self.aims_by_counts
        {
            self.inputs.push(Input::Motion(DVec2::new(dx_unaccel, dy_unaccel).as_vec2()));
        }
    }

    fn report_position(&mut self, at: Vec2) {
        self.pointer = at;
        if !self.aims_by_counts {
            self.inputs.push(Input::Pointer(at));
        }
    }
}

macro_rules! dispatch {
    ($interface:ty, $data:ty, $handler:expr) => {
        impl Dispatch<$interface, $data> for Seat {
            fn event(
                seat: &mut Self,
                _: &$interface,
                event: <$interface as Proxy>::Event,
                _: &$data,
                _: &Connection,
                _: &QueueHandle<Self>,
            ) {
                $handler(seat, event);
            }
        }
    };
}

dispatch!(WlKeyboard, (), Seat::on_keyboard);
dispatch!(WlPointer, (), Seat::on_pointer);
dispatch!(ZwpRelativePointerV1, (), Seat::on_relative_pointer);
dispatch!(WlRegistry, GlobalListContents, |_, _| ());
delegate_noop!(Seat: ignore WlSeat);
delegate_noop!(Seat: ignore WlShm);
delegate_noop!(Seat: ignore WlSurface);
delegate_noop!(Seat: ignore ZwpConfinedPointerV1);
delegate_noop!(Seat: WlCompositor);
delegate_noop!(Seat: ZwpPointerConstraintsV1);
delegate_noop!(Seat: ZwpRelativePointerManagerV1);
