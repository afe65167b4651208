//! X events to [`Input`]s. Keys, clicks, motion and focus share one queue, so their order holds.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::time::Instant;

use anyhow::Result;
use glam::Vec2;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, Device, DeviceId, RawMotionEvent, TouchBeginEvent, XIEventMask,
};
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, InputFocus, Keycode, NotifyMode,
};

use super::Server;
use super::focus::Focus;
use super::keys::Keymap;
use super::pointer::{self, Kind, Position};
use super::typing::InputMethod;
use crate::app::{Input, Key, Phase, Touch};
use crate::platform::desktop::Capture;

/// Where a core event's state has the layout's number.
const GROUP_SHIFT: u32 = 13;

pub(super) struct Events {
    window: xproto::Window,
    keymap: Keymap,
    input_method: InputMethod,
    keys_down: Vec<Keycode>,
    /// Read from the server, and not yet handled.
    queue: VecDeque<Event>,
    /// Ids are used again, so this is emptied when a device comes or goes.
    kinds: HashMap<DeviceId, Kind>,
    capture: Capture,
    /// The pointer's position at the last poll.
    pointer: Option<Vec2>,
    /// For this many more polls, a new position may be due to counts that have been reported.
    polls_by_counts: u8,
    size: (u16, u16),
    minimised: bool,
    focus: Focus,
    /// Whether the server has lost the picture.
    pub exposed: bool,
}

fn select(
    server: &Server,
    window: xproto::Window,
    devices: Device,
    mask: XIEventMask,
) -> Result<()> {
    let masks = [xinput::EventMask { deviceid: devices.into(), mask: vec![mask] }];
    Ok(server.connection.xinput_xi_select_events(window, &masks)?.check()?)
}

/// Raw events come from the whole screen, so without the focus they would only wake us.
fn select_raw_input(server: &Server, with_motion: bool) -> Result<()> {
    let mut mask = XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
    if with_motion {
        mask |= XIEventMask::RAW_MOTION;
    }
    select(server, server.root, Device::ALL_MASTER, mask)
}

impl Events {
    pub fn listen(
        server: &Server,
        window: xproto::Window,
        input_method: InputMethod,
    ) -> Result<Self> {
        let connection = &server.connection;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let mask =
            keys | EventMask::POINTER_MOTION | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
        let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
        connection.change_window_attributes(window, &attributes)?;
        // Unlike core events, these have no false release before each repeat. They also take the
        // place of the core ones, which now come only if another program sends them.
        select(
            server,
            window,
            Device::ALL_MASTER,
            XIEventMask::KEY_PRESS | XIEventMask::KEY_RELEASE,
        )?;
        let touches = XIEventMask::TOUCH_BEGIN | XIEventMask::TOUCH_UPDATE | XIEventMask::TOUCH_END;
        select(server, window, Device::ALL, touches)?;
        select(server, server.root, Device::ALL, XIEventMask::HIERARCHY)?;

        // The window is already up, so its first events went to minifb alone.
        let geometry = connection.get_geometry(window)?.reply()?;
        let focus = connection.get_input_focus()?.reply()?.focus;
        // With no window manager the focus follows the pointer, and no event says so.
        let focused = focus == window || focus == u32::from(InputFocus::POINTER_ROOT);
        select_raw_input(server, focused)?;
        Ok(Self {
            window,
            keymap: Keymap::read(connection)?,
            input_method,
            keys_down: Vec::new(),
            queue: VecDeque::with_capacity(256),
            kinds: HashMap::new(),
            capture: Capture::Off,
            pointer: Position::query(server, window).map(|position| position.in_window),
            polls_by_counts: 0,
            size: (geometry.width, geometry.height),
            minimised: false,
            focus: Focus::new(focused),
            exposed: false,
        })
    }

    pub fn visible_size(&self) -> (usize, usize) {
        if self.minimised { (0, 0) } else { (self.size.0.into(), self.size.1.into()) }
    }

    pub fn any_waiting(&mut self, server: &Server) -> Result<bool> {
        self.read_ahead(server)?;
        Ok(!self.queue.is_empty())
    }

    pub fn set_capture(&mut self, capture: Capture) {
        if mem::replace(&mut self.capture, capture) == Capture::Off && capture != Capture::Off {
            // An absolute pointer's first move is measured from here.
            self.pointer = None;
        }
    }

    pub fn poll(&mut self, server: &Server, inputs: &mut Vec<Input>) -> Result<()> {
        // While minifb's connection has the pointer, no event brings us its position. Some servers
        // also move it with no raw event. The reply comes after all the events that led to it.
        let position = Position::query(server, self.window).filter(|_| self.focus.is_ours);
        let keys = self
            .focus
            .is_grabbed()
            .then(|| self.release_lifted_keys(server, inputs))
            .transpose()?;
        self.read_ahead(server)?;
        while let Some(event) = self.queue.pop_front() {
            self.handle(server, event, inputs)?;
        }
        if keys.is_some_and(|is_any_down| self.focus.watch_grab(is_any_down, Instant::now())) {
            self.report_focus(server, inputs)?;
        }
        let at = position.map(|position| position.in_window);
        if mem::replace(&mut self.pointer, at) != at && self.wants_position() {
            inputs.extend(at.map(Input::Pointer));
        }
        self.polls_by_counts = self.polls_by_counts.saturating_sub(1);
        Ok(())
    }

    fn handle(&mut self, server: &Server, event: Event, inputs: &mut Vec<Input>) -> Result<()> {
        match event {
            Event::XinputKeyPress(press) => {
                self.key(press.detail as Keycode, true, inputs);
                let state = press.mods.effective | u32::from(press.group.effective) << GROUP_SHIFT;
                self.type_text(press.detail as Keycode, state, inputs);
            }
            Event::KeyPress(press) => {
                self.key(press.detail, true, inputs);
                self.type_text(press.detail, u16::from(press.state).into(), inputs);
            }
            Event::XinputKeyRelease(release) => self.key(release.detail as Keycode, false, inputs),
            Event::KeyRelease(release) => self.key(release.detail, false, inputs),
            Event::XinputRawMotion(raw) if self.focus.is_ours => {
                inputs.extend(self.motion(server, &raw)?)
            }
            // Raw clicks come whoever they are for. The one that gives us the focus comes before it.
            Event::XinputRawButtonPress(raw) if self.focus.is_ours && self.has_pointer(server) => {
                self.click(server, self.keymap.button(raw.detail, true), inputs);
            }
            Event::XinputRawButtonRelease(raw) if self.focus.is_ours => {
                self.click(server, self.keymap.button(raw.detail, false), inputs);
            }
            Event::XinputTouchBegin(event) => inputs.extend(touch(&event, Phase::Landed)),
            Event::XinputTouchUpdate(event) => inputs.extend(touch(&event, Phase::Moved)),
            Event::XinputTouchEnd(event) => inputs.extend(touch(&event, Phase::Lifted)),
            Event::XinputHierarchy(_) => self.kinds.clear(),
            Event::FocusIn(change) => self.change_focus(server, true, change.mode, inputs)?,
            Event::FocusOut(change) => self.change_focus(server, false, change.mode, inputs)?,
            Event::ConfigureNotify(change) => self.size = (change.width, change.height),
            Event::UnmapNotify(_) => self.minimised = true,
            Event::MapNotify(_) => self.minimised = false,
            Event::Expose(_) => self.exposed = true,
            Event::DestroyNotify(_) => inputs.push(Input::Quit),
            Event::MappingNotify(_) => {
                self.keymap = Keymap::read(&server.connection)?;
                self.input_method.follow_layout();
            }
            _ => {}
        }
        Ok(())
    }

    fn read_ahead(&mut self, server: &Server) -> Result<()> {
        while let Some(event) = server.connection.poll_for_event()? {
            self.queue.push_back(event);
        }
        Ok(())
    }

    fn key(&mut self, code: Keycode, down: bool, inputs: &mut Vec<Input>) {
        self.keys_down.retain(|&held| held != code);
        self.keys_down.extend(down.then_some(code));
        inputs.extend(self.keymap.key(code, down));
    }

    fn type_text(&self, code: Keycode, state: u32, inputs: &mut Vec<Input>) {
        inputs.extend(self.input_method.text(code, state).chars().map(Input::Text));
    }

    /// Releases go to whoever has grabbed the keyboard. Returns whether any key at all is down.
    fn release_lifted_keys(&mut self, server: &Server, inputs: &mut Vec<Input>) -> Result<bool> {
        let bits = server.connection.query_keymap()?.reply()?.keys;
        let is_up = |code: &mut Keycode| bits[usize::from(*code / 8)] >> (*code % 8) & 1 == 0;
        let lifted = self.keys_down.extract_if(.., is_up);
        inputs.extend(lifted.filter_map(|code| self.keymap.key(code, false)));
        Ok(bits != [0; 32])
    }

    fn holds_alt_or_super(&self) -> bool {
        use Key::{LeftAlt, LeftSuper, RightAlt, RightSuper};
        let mut held = self.keys_down.iter().filter_map(|&code| self.keymap.key(code, true));
        held.any(|it| matches!(it, Input::Pressed(LeftAlt | RightAlt | LeftSuper | RightSuper)))
    }

    fn change_focus(
        &mut self,
        server: &Server,
        is_in: bool,
        mode: NotifyMode,
        inputs: &mut Vec<Input>,
    ) -> Result<()> {
        if self.focus.is_grabbed() {
            self.release_lifted_keys(server, inputs)?;
        }
        // Alt+Tab's switcher keeps a key down for as long as it is open, as a hotkey does.
        let is_switcher = !is_in && mode == NotifyMode::GRAB && self.holds_alt_or_super();
        let mode = if is_switcher { NotifyMode::NORMAL } else { mode };
        if self.focus.change(is_in, mode, Instant::now()) {
            self.report_focus(server, inputs)?;
        }
        Ok(())
    }

    fn report_focus(&self, server: &Server, inputs: &mut Vec<Input>) -> Result<()> {
        inputs.push(Input::Focus(self.focus.is_ours));
        select_raw_input(server, self.focus.is_ours)
    }

    fn has_pointer(&self, server: &Server) -> bool {
        self.capture != Capture::Off || pointer::is_over(server, self.window)
    }

    fn click(&self, server: &Server, click: Option<Input>, inputs: &mut Vec<Input>) {
        if click.is_some() && self.capture == Capture::Off {
            let position = Position::query(server, self.window);
            inputs.extend(position.map(|at| Input::Pointer(at.in_window)));
        }
        inputs.extend(click);
    }

    fn wants_position(&self) -> bool {
        match self.capture {
            Capture::Off | Capture::Absolute => true,
            Capture::Auto => self.polls_by_counts == 0,
            Capture::Relative => false,
        }
    }

    fn motion(&mut self, server: &Server, raw: &RawMotionEvent) -> Result<Option<Input>> {
        let Some(values) = pointer::raw_values(raw) else { return Ok(None) };
        let by_counts = match self.capture {
            Capture::Off | Capture::Absolute => false,
            Capture::Auto => self.kind(server, raw.sourceid, values)? == Some(Kind::Relative),
            Capture::Relative => true,
        };
        if by_counts {
            // This poll's position may be older than the event, and the next one's is not.
            self.polls_by_counts = 2;
        }
        Ok(by_counts.then_some(Input::Motion(values)))
    }

    /// `values` are those of `device`'s event that is being handled.
    fn kind(&mut self, server: &Server, device: DeviceId, values: Vec2) -> Result<Option<Kind>> {
        if let Some(&kind) = self.kinds.get(&device) {
            return Ok(Some(kind));
        }
        let kind = if pointer::admits_to_being_absolute(server, device) {
            Some(Kind::Absolute)
        } else {
            let position = Position::query(server, self.window);
            self.read_ahead(server)?;
            let later = self.queue.iter().filter_map(|event| match event {
                Event::XinputRawMotion(raw) if raw.sourceid == device => pointer::raw_values(raw),
                _ => None,
            });
            let values: Vec<Vec2> = later.chain([values]).collect();
            let window = Vec2::new(self.size.0.into(), self.size.1.into());
            position.and_then(|position| pointer::judge(&values, position, window))
        };
        self.kinds.extend(kind.map(|kind| (device, kind)));
        Ok(kind)
    }
}

/// Each touch comes from the screen itself, and again from the master pointer. We take the first,
/// since the master gives its first finger to whoever has captured the pointer.
fn touch(event: &TouchBeginEvent, phase: Phase) -> Option<Input> {
    let at = Vec2::new(event.event_x as f32, event.event_y as f32) / 65536.0;
    let touch = Touch { finger: event.detail, phase, at };
    (event.deviceid == event.sourceid).then_some(Input::Touch(touch))
}
