//! Wayland without Xwayland. A second event queue on minifb's connection brings what minifb lacks:
//! key codes, relative motion, every click and a confined pointer.

mod cursor;
mod seat;
mod typing;

use std::time::Duration;

use anyhow::Result;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::{wl_pointer::WlPointer, wl_seat::WlSeat, wl_surface::WlSurface};
use wayland_client::{Connection, EventQueue, Proxy};
use wayland_protocols::wp::pointer_constraints::zv1::client::{
    zwp_confined_pointer_v1::ZwpConfinedPointerV1,
    zwp_pointer_constraints_v1::{Lifetime, ZwpPointerConstraintsV1},
};
use wayland_protocols::wp::relative_pointer::zv1::client::zwp_relative_pointer_manager_v1::ZwpRelativePointerManagerV1;

use self::cursor::Cursor;
use self::seat::Seat;
use self::typing::TypedText;
use super::desktop::{Capture, Desktop, wait_for};
use crate::app::Input;

struct Wayland {
    queue: EventQueue<Seat>,
    seat: Seat,
    text: TypedText,
    surface: WlSurface,
    pointer: WlPointer,
    cursor: Cursor,
    /// `None` if the compositor cannot confine the pointer or give its relative motion.
    constraints: Option<ZwpPointerConstraintsV1>,
    confinement: Option<ZwpConfinedPointerV1>,
    size: (usize, usize),
}

/// Gives `None` if the window is not a Wayland one.
pub(super) fn attach(window: &mut minifb::Window) -> Result<Option<Box<dyn Desktop>>> {
    let display = window.display_handle().map(|handle| handle.as_raw());
    let (Ok(RawDisplayHandle::Wayland(display)), Ok(RawWindowHandle::Wayland(handle))) =
        (display, window.window_handle().map(|handle| handle.as_raw()))
    else {
        return Ok(None);
    };
    // SAFETY: these are minifb's `wl_display` and `wl_surface`, and its window outlives us.
    let (backend, surface) = unsafe {
        let surface = ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast())?;
        (Backend::from_foreign_display(display.display.as_ptr().cast()), surface)
    };
    let connection = Connection::from_backend(backend);
    let (globals, queue) = registry_queue_init(&connection)?;
    let events = &queue.handle();
    let seat: WlSeat = globals.bind(events, 5..=5, ())?;
    seat.get_keyboard(events, ());
    let pointer = seat.get_pointer(events, ());
    let relative = globals.bind::<ZwpRelativePointerManagerV1, _, _>(events, 1..=1, ()).ok();
    let relative = relative.map(|manager| manager.get_relative_pointer(&pointer, events, ()));
    Ok(Some(Box::new(Wayland {
        seat: Seat::default(),
        text: TypedText::listen(window),
        surface: WlSurface::from_id(&connection, surface)?,
        pointer,
        cursor: Cursor::new(&connection, &globals, events)?,
        constraints: relative.and_then(|_| globals.bind(events, 1..=1, ()).ok()),
        confinement: None,
        size: window.get_size(),
        queue,
    })))
}

impl Desktop for Wayland {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        // This reads the socket for both queues.
        window.update();
        self.queue.dispatch_pending(&mut self.seat)?;
        self.text.merge(self.seat.inputs.drain(..), inputs);
        self.size = window.get_size();
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        // A broken connection is reported by the next poll.
        self.queue.flush().ok();
        if let Some(reading) = self.queue.prepare_read() {
            wait_for(&reading.connection_fd(), timeout);
        }
        Ok(())
    }

    fn capture_pointer(&mut self, window: &mut minifb::Window, wanted: Capture) {
        let Some(constraints) = &self.constraints else { return };
        self.seat.aims_by_counts = matches!(wanted, Capture::Auto | Capture::Relative);
        let wanted = wanted != Capture::Off;
        if wanted == self.confinement.is_some() {
            return;
        }
        if let Some(confinement) = self.confinement.take() {
            confinement.destroy();
        } else {
            // Under a lock, an absolute device's every event would repeat its whole distance from
            // the frozen cursor.
            let (surface, pointer, events) = (&self.surface, &self.pointer, &self.queue.handle());
            let lifetime = Lifetime::Persistent;
            self.confinement =
                Some(constraints.confine_pointer(surface, pointer, None, lifetime, events, ()));
        }
        // minifb acts on this only at the next click or entry.
        window.set_cursor_visibility(!wanted);
        if let Some(serial) = self.seat.entry_serial {
            self.cursor.set_visible(&self.pointer, serial, !wanted);
        }
    }
}
