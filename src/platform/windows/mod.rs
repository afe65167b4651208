//! Windows: input from the window's own messages, a clipped cursor and borderless fullscreen.

mod messages;

use std::ptr;
use std::time::Duration;

use anyhow::Result;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MapWindowPoints, MonitorFromWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, GWL_STYLE, GetClientRect, GetClipCursor, GetWindowLongW, GetWindowPlacement,
    HWND_TOP, MWMO_INPUTAVAILABLE, MsgWaitForMultipleObjectsEx, QS_ALLINPUT, SWP_FRAMECHANGED,
    SWP_NOMOVE, SWP_NOSIZE, SetWindowLongW, SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT,
    WS_OVERLAPPEDWINDOW,
};

use super::desktop::{Capture, Desktop};
use crate::app::Input;

struct Win32 {
    /// minifb's window, which outlives us. That is all that the calls below require of it.
    handle: HWND,
    size: (usize, usize),
    captured: bool,
    /// The style and place to go back to from fullscreen.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
}

pub(super) fn attach(window: &mut minifb::Window) -> Option<Box<dyn Desktop>> {
    let RawWindowHandle::Win32(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let handle = handle.hwnd.get() as HWND;
    messages::listen(handle);
    let mut desktop = Win32 { handle, size: (0, 0), captured: false, windowed: None };
    desktop.measure();
    Some(Box::new(desktop))
}

impl Win32 {
    /// In pixels of the screen. A minimised window's is empty.
    fn client_area(&self) -> RECT {
        let mut area = RECT::default();
        // SAFETY: a `RECT` is laid out as two `POINT`s.
        unsafe {
            GetClientRect(self.handle, &mut area);
            MapWindowPoints(self.handle, ptr::null_mut(), (&raw mut area).cast(), 2);
        }
        area
    }

    fn measure(&mut self) {
        let RECT { left, top, right, bottom } = self.client_area();
        self.size = (right.abs_diff(left) as usize, bottom.abs_diff(top) as usize);
    }

    /// The system drops the clip at will, as for a notification or the lock screen.
    fn renew_clip(&self) {
        let (wanted, mut clip) = (self.client_area(), RECT::default());
        let sides = |area: RECT| [area.left, area.top, area.right, area.bottom];
        // SAFETY: both rectangles are live.
        unsafe {
            GetClipCursor(&mut clip);
            if sides(clip) != sides(wanted) {
                ClipCursor(&wanted);
            }
        }
    }

    fn cover_monitor(&mut self) {
        let length = size_of::<WINDOWPLACEMENT>() as u32;
        let mut place = WINDOWPLACEMENT { length, ..Default::default() };
        let mut info =
            MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: both structures are live and state their sizes.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE);
            GetWindowPlacement(self.handle, &mut place);
            self.windowed = Some((style, place));
            GetMonitorInfoW(MonitorFromWindow(self.handle, MONITOR_DEFAULTTONEAREST), &mut info);
            let RECT { left, top, right, bottom } = info.rcMonitor;
            let (width, height) = (right - left, bottom - top);
            SetWindowLongW(self.handle, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
            SetWindowPos(self.handle, HWND_TOP, left, top, width, height, SWP_FRAMECHANGED);
        }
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

fn free_cursor() {
    // SAFETY: no rectangle is how to ask for no clip.
    unsafe { ClipCursor(ptr::null()) };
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
        messages::set_capture(wanted);
        let wanted = wanted != Capture::Off;
        if wanted {
            self.renew_clip();
        } else if self.captured {
            free_cursor();
        }
        if wanted != self.captured {
            self.captured = wanted;
            // The system counts these calls.
            window.set_cursor_visibility(!wanted);
        }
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
        if self.captured {
            free_cursor();
        }
    }
}
