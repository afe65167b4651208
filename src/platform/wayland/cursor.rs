//! On Wayland the program draws the cursor, so showing it again takes an arrow of our own.

use anyhow::Result;
use wayland_client::globals::GlobalList;
use wayland_client::protocol::{
    wl_compositor::WlCompositor, wl_pointer::WlPointer, wl_surface::WlSurface,
};
use wayland_client::{Connection, QueueHandle};
use wayland_cursor::CursorTheme;

use super::seat::Seat;

/// As minifb's.
const SIZE: u32 = 16;

pub(super) struct Cursor {
    theme: CursorTheme,
    surface: WlSurface,
}

impl Cursor {
    pub fn new(
        connection: &Connection,
        globals: &GlobalList,
        events: &QueueHandle<Seat>,
    ) -> Result<Self> {
        let compositor: WlCompositor = globals.bind(events, 1..=1, ())?;
        Ok(Self {
            theme: CursorTheme::load(connection, globals.bind(events, 1..=1, ())?, SIZE)?,
            surface: compositor.create_surface(events, ()),
        })
    }

    /// `serial` is that of the pointer's last entry.
    pub fn set_visible(&mut self, pointer: &WlPointer, serial: u32, visible: bool) {
        let Some(arrow) = self.theme.get_cursor("left_ptr").filter(|_| visible) else {
            return pointer.set_cursor(serial, None, 0, 0);
        };
        let (x, y) = arrow[0].hotspot();
        pointer.set_cursor(serial, Some(&self.surface), x as i32, y as i32);
        self.surface.attach(Some(&arrow[0]), 0, 0);
        self.surface.damage(0, 0, i32::MAX, i32::MAX);
        self.surface.commit();
    }
}
