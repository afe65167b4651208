//! The console that a double click opens, and errors that have no console to go to.
//!
//! carom.exe is a console program, because cmd and PowerShell neither wait for any other kind nor
//! take its exit code. From Windows 11 24H2 its manifest keeps a double click from opening a
//! console. Before that, one opens and we close it at once.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, ptr, thread};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    ClipCursor, MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
};
use windows_sys::w;

static ERRORS_ARE_UNSEEN: AtomicBool = AtomicBool::new(false);

/// Closes a console that was opened only for this process. A shell's is kept, as is any redirection.
pub fn leave_own_console() {
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // SAFETY: the list has room for one process. The standard library asks for these handles anew
    // at each use, and takes a null one for a stream that discards.
    let errors = unsafe {
        if GetConsoleProcessList(&mut 0, 1) == 1 {
            // A closed handle's number could next be a save's, and warnings would go into that.
            for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
                SetStdHandle(stream, ptr::null_mut());
            }
            FreeConsole();
        }
        GetStdHandle(STD_ERROR_HANDLE)
    };
    if errors.is_null() || errors == INVALID_HANDLE_VALUE {
        ERRORS_ARE_UNSEEN.store(true, Ordering::Relaxed);
        panic::set_hook(Box::new(|panic| show_unseen_error(&format!("Carom {panic}"))));
    }
}

/// Shows the first error in a message box, if [`leave_own_console`] found that nobody would read it.
pub fn show_unseen_error(text: &str) {
    if !ERRORS_ARE_UNSEEN.swap(false, Ordering::Relaxed) {
        return;
    }
    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
    // SAFETY: both strings end in a zero, and no rectangle is how to ask for no clip.
    let show = move || unsafe {
        ClipCursor(ptr::null());
        MessageBoxW(ptr::null_mut(), text.as_ptr(), w!("Carom"), style);
    };
    // A box hands out its thread's messages, which the window of a panicking game cannot take.
    thread::Builder::new().spawn(show).map(|shown| shown.join()).ok();
}
