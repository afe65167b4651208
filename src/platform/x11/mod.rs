//! X11 and Xwayland. A second connection to minifb's window brings what minifb lacks: key codes,
//! raw mouse motion, every click, touch, exposure and shared-memory frames.

mod cursor;
mod events;
mod focus;
mod grab;
mod icon;
mod key_codes;
mod keys;
mod pointer;
mod shm;
mod typing;

use std::env;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, EventMask, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::events::Events;
use self::grab::Grab;
use self::shm::SharedFrames;
use self::typing::InputMethod;
use super::WITHOUT_A_WINDOW;
use super::desktop::{Capture, Desktop, wait_for};
use crate::app::Input;
use crate::raster::Frame;

/// The bits a pixel that minifb needs. On a screen with fewer it crashes.
const DEPTH: u8 = 24;

/// A connection to an X server on which minifb can open a window.
pub(super) struct Server {
    connection: RustConnection,
    root: xproto::Window,
}

impl Server {
    /// Also steers minifb to this server. Gives `None` if there is only Wayland.
    pub fn connect() -> Result<Option<Self>> {
        let (connection, screen) = match x11rb::connect(None) {
            Ok(connected) => connected,
            Err(_) if env::var_os("WAYLAND_DISPLAY").is_some() => return Ok(None),
            Err(error) => bail!("there is no display for a window ({error}); {WITHOUT_A_WINDOW}"),
        };
        let xproto::Screen { root, root_depth, .. } = connection.setup().roots[screen];
        ensure!(
            root_depth == DEPTH || root_depth == 32,
            "the screen has {root_depth}-bit colour, and the window needs {DEPTH}: \
             start the VNC server with `-depth {DEPTH}`, or set `DefaultDepth {DEPTH}` in xorg.conf"
        );
        // SAFETY: `Window::open` comes before any thread that could read the environment from C.
        unsafe {
            // minifb crashes if this names an input method that is not running.
            env::set_var("XMODIFIERS", "@im=none");
            // minifb would prefer Wayland, where it has no title bar and no fullscreen.
            env::remove_var("WAYLAND_DISPLAY");
        }
        Ok(Some(Self { connection, root }))
    }

    /// Gives `None` if the window is not an X11 one, or the server lacks XInput 2.2.
    pub fn attach(self, window: &mut minifb::Window) -> Result<Option<Box<dyn Desktop>>> {
        let display = window.display_handle().map(|handle| handle.as_raw());
        let (Ok(RawDisplayHandle::Xlib(display)), Ok(RawWindowHandle::Xlib(handle))) =
            (display, window.window_handle().map(|handle| handle.as_raw()))
        else {
            return Ok(None);
        };
        let Some(display) = display.display.filter(|_| self.has_raw_input()) else {
            return Ok(None);
        };
        let id = handle.window as xproto::Window;
        self.label(id)?;
        let faint_cursor = cursor::is_xwayland(&self)?.then(|| cursor::faint(&self)).transpose()?;
        Ok(Some(Box::new(X11 {
            events: Events::listen(&self, id, InputMethod::open(display, self.root.into())?)?,
            grab: Grab::new(display, handle.window, faint_cursor)?,
            frames: SharedFrames::new(&self.connection, id),
            server: self,
            window: id,
        })))
    }

    fn has_raw_input(&self) -> bool {
        let cookie = self.connection.xinput_xi_query_version(2, 2);
        let reply = cookie.ok().and_then(|cookie| cookie.reply().ok());
        reply.is_some_and(|reply| (reply.major_version, reply.minor_version) >= (2, 2))
    }

    fn atom(&self, name: &str) -> Result<xproto::Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    /// Tells task bars and scripts whose window it is. The desktop entry names the same class.
    fn label(&self, window: xproto::Window) -> Result<()> {
        let (connection, replace) = (&self.connection, PropMode::REPLACE);
        let (name, class) = (AtomEnum::WM_CLASS, b"carom\0Carom\0");
        connection.change_property8(replace, window, name, AtomEnum::STRING, class)?;
        let (name, pid) = (self.atom("_NET_WM_PID")?, [std::process::id()]);
        connection.change_property32(replace, window, name, AtomEnum::CARDINAL, &pid)?;
        let (name, icon) = (self.atom("_NET_WM_ICON")?, icon::property()?);
        connection.change_property32(replace, window, name, AtomEnum::CARDINAL, &icon)?;
        Ok(())
    }

    fn request_fullscreen(&self, window: xproto::Window, wanted: bool) -> Result<()> {
        const FROM_APPLICATION: u32 = 1;
        let data = [wanted.into(), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
        let message =
            xproto::ClientMessageEvent::new(32, window, self.atom("_NET_WM_STATE")?, data);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, manager, message)?.check()?)
    }
}

struct X11 {
    server: Server,
    window: xproto::Window,
    events: Events,
    grab: Grab,
    /// `None` where the server cannot share memory with us.
    frames: Option<SharedFrames>,
}

impl Desktop for X11 {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        // Ours first: if the server has gone we get an error and can save, where Xlib would exit.
        self.events.poll(&self.server, inputs)?;
        window.update();
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.events.visible_size()
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        self.server.connection.flush()?;
        if !self.events.any_waiting(&self.server)? {
            wait_for(self.server.connection.stream(), timeout);
        }
        Ok(())
    }

    fn capture_pointer(&mut self, window: &mut minifb::Window, wanted: Capture) {
        self.grab.set(window, wanted);
        self.events.set_capture(wanted);
    }

    fn set_fullscreen(&mut self, wanted: bool) -> bool {
        self.server.request_fullscreen(self.window, wanted).is_ok()
    }

    fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.events.exposed)
    }

    fn prepare_shared_frame(&mut self, width: usize, height: usize) -> bool {
        let connection = &self.server.connection;
        self.frames.take_if(|frames| frames.prepare(connection, width, height).is_err());
        self.frames.is_some()
    }

    fn shared_frame(&mut self) -> Option<Frame<'_>> {
        self.frames.as_mut()?.frame()
    }

    fn present_shared_frame(&mut self) -> Result<bool> {
        let Some(frames) = &mut self.frames else { return Ok(false) };
        frames.present(&self.server.connection)?;
        Ok(true)
    }
}
