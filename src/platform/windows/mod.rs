//! Windows: input from the window's own messages, a clipped cursor and borderless fullscreen.

mod alt_gr;
mod area;
pub(super) mod console;
mod messages;
mod shutdown;

use std::ptr;
use std::time::Duration;

use anyhow::Result;
use glam::ivec2;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MapWindowPoints, MonitorFromWindow,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetThreadDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::Ime::{IACE_DEFAULT, ImmAssociateContextEx};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::desktop::{Capture, Desktop};
use crate::app::Input;
use area::Area;

struct Win32 {
    /// minifb's window, which outlives us. That is all that the calls below require of it.
    handle: HWND,
    size: (usize, usize),
    /// While the cursor is captured, where it was before.
    captured_at: Option<POINT>,
    is_typing: bool,
    /// The style and place to go back to from fullscreen.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
}

/// Keeps Windows from stretching this thread's next window on a screen that is scaled. The manifest
/// asks for the same, but a build that found no resource compiler has none.
pub(super) fn use_real_pixels() {
    // SAFETY: no memory is involved.
    unsafe { SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

pub(super) fn attach(window: &mut minifb::Window) -> Option<Box<dyn Desktop>> {
    let RawWindowHandle::Win32(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let handle = handle.hwnd.get() as HWND;
    messages::listen(handle);
    let mut desktop =
        Win32 { handle, size: (0, 0), captured_at: None, is_typing: true, windowed: None };
    desktop.set_typing(false);
    desktop.show_icon();
    desktop.measure();
    Some(Box::new(desktop))
}

impl From<RECT> for Area {
    fn from(RECT { left, top, right, bottom }: RECT) -> Self {
        Self { min: ivec2(left, top), max: ivec2(right, bottom) }
    }
}

impl Win32 {
    /// In pixels of the screen. A minimised window's is empty.
    fn client_area(&self) -> Area {
        let mut area = RECT::default();
        // SAFETY: a `RECT` is laid out as two `POINT`s.
        unsafe {
            GetClientRect(self.handle, &mut area);
            MapWindowPoints(self.handle, ptr::null_mut(), (&raw mut area).cast(), 2);
        }
        area.into()
    }

    fn measure(&mut self) {
        let size = self.client_area().size();
        self.size = (size.x.max(0) as usize, size.y.max(0) as usize);
    }

    fn place(&self, area: Area, flags: SET_WINDOW_POS_FLAGS) {
        let (at, size) = (area.min, area.size());
        // SAFETY: no memory is involved.
        unsafe { SetWindowPos(self.handle, HWND_TOP, at.x, at.y, size.x, size.y, flags) };
    }

    /// The monitor that has most of the window.
    fn monitor(&self) -> MONITORINFO {
        let mut info =
            MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: `info` is live and states its size.
        unsafe {
            GetMonitorInfoW(MonitorFromWindow(self.handle, MONITOR_DEFAULTTONEAREST), &mut info)
        };
        info
    }

    /// The icon is the first resource of its kind, which src/build.rs puts there.
    fn show_icon(&self) {
        for (kind, metric) in [(ICON_SMALL, SM_CXSMICON), (ICON_BIG, SM_CXICON)] {
            // SAFETY: a small number stands for a resource's name. No icon at all is allowed.
            unsafe {
                let (program, side) = (GetModuleHandleW(ptr::null()), GetSystemMetrics(metric));
                let icon =
                    LoadImageW(program, ptr::without_provenance(1), IMAGE_ICON, side, side, 0);
                SendMessageW(self.handle, WM_SETICON, kind as _, icon as _);
            }
        }
    }

    /// Where the hidden cursor may be. A shot would click a taskbar or a notification that is under
    /// it, so it stays at the centre unless its place is what aims.
    fn cursor_area(&self) -> Area {
        let area = match self.windowed {
            Some(_) => self.client_area(),
            None => self.client_area().preferably_within(self.monitor().rcWork.into()),
        };
        if messages::aims_by_counts() { area.centre_pixel() } else { area }
    }

    /// The system drops the clip at will, as for a notification or the lock screen.
    fn clip_cursor(&mut self) {
        let (Area { min, max }, mut clip) = (self.cursor_area(), RECT::default());
        // SAFETY: the point and both rectangles are live.
        unsafe {
            if self.captured_at.is_none() {
                GetCursorPos(self.captured_at.insert(POINT::default()));
            }
            GetClipCursor(&mut clip);
            if Area::from(clip) != (Area { min, max }) {
                ClipCursor(&RECT { left: min.x, top: min.y, right: max.x, bottom: max.y });
            }
        }
    }

    /// A cursor that was held at the centre goes back to where the player left it.
    fn free_cursor(&mut self) {
        let Some(POINT { x, y }) = self.captured_at.take() else { return };
        // SAFETY: no rectangle is how to ask for no clip.
        unsafe {
            ClipCursor(ptr::null());
            if messages::aims_by_counts() && GetForegroundWindow() == self.handle {
                SetCursorPos(x, y);
            }
        }
    }

    fn cover_monitor(&mut self) {
        let length = size_of::<WINDOWPLACEMENT>() as u32;
        let mut placement = WINDOWPLACEMENT { length, ..Default::default() };
        // SAFETY: `placement` is live and states its size.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE);
            GetWindowPlacement(self.handle, &mut placement);
            self.windowed = Some((style, placement));
            SetWindowLongW(self.handle, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
        }
        self.place(self.monitor().rcMonitor.into(), SWP_FRAMECHANGED);
    }

    fn restore(&self, style: i32, place: &WINDOWPLACEMENT) {
        let only_the_frame = SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE;
        // SAFETY: `place` is live, and the system has filled it in.
        unsafe {
            SetWindowLongW(self.handle, GWL_STYLE, style);
            SetWindowPlacement(self.handle, place);
            SetWindowPos(self.handle, HWND_TOP, 0, 0, 0, 0, only_the_frame);
        }
    }
}

impl Desktop for Win32 {
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()> {
        window.update();
        messages::take_inputs(inputs);
        self.measure();
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        self.size
    }

    fn wait(&mut self, timeout: Duration) -> Result<()> {
        if !messages::any_waiting() {
            let (none, time) = (ptr::null(), timeout.as_millis() as u32);
            // SAFETY: the list of objects is empty, so it is not read.
            unsafe { MsgWaitForMultipleObjectsEx(0, none, time, QS_ALLINPUT, MWMO_INPUTAVAILABLE) };
        }
        Ok(())
    }

    fn capture_pointer(&mut self, window: &mut minifb::Window, wanted: Capture) {
        let (was_captured, is_wanted) = (self.captured_at.is_some(), wanted != Capture::Off);
        if !is_wanted {
            self.free_cursor();
        }
        messages::set_capture(wanted);
        if is_wanted {
            self.clip_cursor();
        }
        if is_wanted != was_captured {
            // The system counts these calls.
            window.set_cursor_visibility(!is_wanted);
        }
    }

    fn set_typing(&mut self, is_typing: bool) {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            let which = if is_typing { IACE_DEFAULT } else { 0 };
            // SAFETY: no context is how to ask for no input method.
            unsafe { ImmAssociateContextEx(self.handle, ptr::null_mut(), which) };
        }
    }

    fn fit_on_screen(&mut self) {
        let mut outline = RECT::default();
        // SAFETY: `outline` is live.
        unsafe { GetWindowRect(self.handle, &mut outline) };
        let (picture, work_area) = (self.client_area().size(), self.monitor().rcWork.into());
        let fitted = Area::from(outline).fitted(picture, work_area);
        if fitted != outline.into() {
            self.place(fitted, SWP_NOZORDER | SWP_NOACTIVATE);
            self.measure();
        }
    }

    fn close_before_shutdown(&mut self) {
        shutdown::close_first(self.handle);
    }

    fn set_fullscreen(&mut self, wanted: bool) -> bool {
        if wanted && self.windowed.is_none() {
            self.cover_monitor();
        } else if let Some((style, place)) = self.windowed.take_if(|_| !wanted) {
            self.restore(style, &place);
        }
        true
    }
}

impl Drop for Win32 {
    fn drop(&mut self) {
        self.free_cursor();
    }
}
