//! X events to [`Input`]s. Keys, clicks, motion and focus share one queue, so their order holds.

use std::mem;

use anyhow::Result;
use glam::Vec2;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, InputFocus, KeyReleaseEvent,
};

use super::Server;
use super::keys::Keymap;
use crate::app::{Input, Key};

pub(super) struct Events {
    window: xproto::Window,
    keymap: Keymap,
    keys_down: [bool; 256],
    /// An event that was read ahead.
    next: Option<Event>,
    size: (u16, u16),
    minimised: bool,
    focused: bool,
    exposed: bool,
}

/// Asks for every click on the screen, and for motion only when it is wanted, so that a paused
/// game is not woken by the mouse.
pub(super) fn select_raw_input(server: &Server, with_motion: bool) -> Result<()> {
    let mut mask = XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
    if with_motion {
        mask |= XIEventMask::RAW_MOTION;
    }
    let masks =
        [xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![mask] }];
    Ok(server.connection.xinput_xi_select_events(server.root, &masks)?.check()?)
}

impl Events {
    pub fn listen(server: &Server, window: xproto::Window) -> Result<Self> {
        let connection = &server.connection;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let mask = keys | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
        connection.change_window_attributes(window, &attributes)?;
        select_raw_input(server, false)?;

        // The window is already up, so its first events went to minifb alone.
        let geometry = connection.get_geometry(window)?.reply()?;
        let focus = connection.get_input_focus()?.reply()?.focus;
        Ok(Self {
            window,
            keymap: Keymap::read(connection)?,
            keys_down: [false; 256],
            next: None,
            size: (geometry.width, geometry.height),
            minimised: false,
            // With no window manager the focus follows the pointer, and no event says so.
            focused: focus == window || focus == u32::from(InputFocus::POINTER_ROOT),
            exposed: false,
        })
    }

    pub fn visible_size(&self) -> (usize, usize) {
        if self.minimised { (0, 0) } else { (self.size.0.into(), self.size.1.into()) }
    }

    pub fn take_exposure(&mut self) -> bool {
        mem::take(&mut self.exposed)
    }

    pub fn any_waiting(&mut self, server: &Server) -> Result<bool> {
        self.next = self.take_next(server)?;
        Ok(self.next.is_some())
    }

    pub fn poll(&mut self, server: &Server, captured: bool, inputs: &mut Vec<Input>) -> Result<()> {
        while let Some(event) = self.take_next(server)? {
            match event {
                Event::KeyPress(key) => inputs.extend(self.set_key(key.detail, true)),
                Event::KeyRelease(key) if !self.is_repeat(server, &key)? => {
                    inputs.extend(self.set_key(key.detail, false));
                }
                Event::XinputRawMotion(raw) if captured && self.focused => {
                    inputs.push(Input::Motion(motion(&raw)));
                }
                Event::XinputRawButtonPress(raw) if self.is_our_click(raw.detail) => {
                    inputs.extend(self.pointer(server));
                    inputs.push(Input::Pressed(Key::LeftButton));
                }
                Event::XinputRawButtonRelease(raw) if self.is_our_click(raw.detail) => {
                    inputs.push(Input::Released(Key::LeftButton));
                }
                Event::FocusIn(_) | Event::FocusOut(_) => {
                    self.focused = matches!(event, Event::FocusIn(_));
                    self.keys_down.fill(false);
                    inputs.push(Input::Focus(self.focused));
                }
                Event::ConfigureNotify(change) => self.size = (change.width, change.height),
                Event::UnmapNotify(_) => self.minimised = true,
                Event::MapNotify(_) => self.minimised = false,
                Event::Expose(_) => self.exposed = true,
                Event::DestroyNotify(_) => inputs.push(Input::Quit),
                Event::MappingNotify(_) => self.keymap = Keymap::read(&server.connection)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn take_next(&mut self, server: &Server) -> Result<Option<Event>> {
        Ok(if self.next.is_some() {
            self.next.take()
        } else {
            server.connection.poll_for_event()?
        })
    }

    /// Only a change counts, which leaves out auto-repeat.
    fn set_key(&mut self, code: xproto::Keycode, down: bool) -> Option<Input> {
        let changed = mem::replace(&mut self.keys_down[usize::from(code)], down) != down;
        let key = self.keymap.key(code).filter(|_| changed)?;
        Some(if down { Input::Pressed(key) } else { Input::Released(key) })
    }

    /// The server puts a false release before each repeated press, at the same instant. For a
    /// window's second listener it does so before the first press too.
    fn is_repeat(&mut self, server: &Server, release: &KeyReleaseEvent) -> Result<bool> {
        self.next = self.take_next(server)?;
        Ok(matches!(self.next, Some(Event::KeyPress(press))
            if (press.detail, press.time) == (release.detail, release.time)))
    }

    /// Raw clicks come whoever they are for. The one that gives us the focus comes before it.
    fn is_our_click(&self, button: u32) -> bool {
        self.focused && self.keymap.is_left_button(button)
    }

    /// `None` if the window has gone, which an event will report.
    fn pointer(&self, server: &Server) -> Option<Input> {
        let reply = server.connection.query_pointer(self.window).ok()?.reply().ok()?;
        Some(Input::Pointer(Vec2::new(reply.win_x.into(), reply.win_y.into())))
    }
}

/// The event has a value only for each axis in its mask.
fn motion(raw: &xinput::RawMotionEvent) -> Vec2 {
    let mask = raw.valuator_mask.first().copied().unwrap_or(0);
    let mut values = raw.axisvalues_raw.iter();
    Vec2::from([0, 1].map(|axis| {
        let value = if mask & (1 << axis) == 0 { None } else { values.next() };
        value.map_or(0.0, |fixed| f64::from(fixed.integral) + f64::from(fixed.frac) / 2f64.powi(32))
            as f32
    }))
}
