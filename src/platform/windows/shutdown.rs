//! Time for the last save when the console is closed, the user logs off or Windows shuts down.
//!
//! Windows ends the process as soon as it has been answered. So it is answered on other threads,
//! which close the window and then never return: the main thread saves, and exits. Windows waits
//! five seconds for that.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, PostMessageW,
    RegisterClassW, WM_CLOSE, WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::core::BOOL;
use windows_sys::w;

static GAME_WINDOW: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());

/// The last console handler to be set is asked first, so this must come after any other.
pub(super) fn close_first(window: HWND) {
    GAME_WINDOW.store(window, Ordering::Relaxed);
    // SAFETY: the handler is a plain function, which may run on any thread.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
    // Without the thread there are still the autosaves.
    thread::Builder::new().name("shutdown".into()).spawn(run_hidden_window).ok();
}

fn close_and_await_exit() -> ! {
    // SAFETY: no memory is involved, and it merely fails if the window has gone.
    unsafe { PostMessageW(GAME_WINDOW.load(Ordering::Relaxed), WM_CLOSE, 0, 0) };
    loop {
        thread::park();
    }
}

extern "system" fn on_console_event(event: u32) -> BOOL {
    if event == CTRL_CLOSE_EVENT { close_and_await_exit() } else { FALSE }
}

/// A program with windows hears of a session's end only through them.
fn run_hidden_window() {
    let (name, none) = (w!("CaromShutdown"), ptr::null_mut());
    let mut message = MSG::default();
    // SAFETY: the name is static and ends in a zero, and `class` and `message` are live.
    unsafe {
        let program = GetModuleHandleW(ptr::null());
        let class = WNDCLASSW {
            lpfnWndProc: Some(procedure),
            hInstance: program,
            lpszClassName: name,
            ..Default::default()
        };
        RegisterClassW(&class);
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, none, none, program, none);
        while GetMessageW(&mut message, none, 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    // A zero says that the end was called off.
    if message == WM_ENDSESSION && w != 0 {
        close_and_await_exit();
    }
    // SAFETY: the arguments are the system's.
    unsafe { DefWindowProcW(window, message, w, l) }
}
