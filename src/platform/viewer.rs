//! The viewer's main loop.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::gamepads::Gamepads;
use super::pacer::Pacer;
use super::{FrameLog, Window};
use crate::app::{Input, Message, Viewer};
use crate::files::report;
use crate::view::FrameTimes;

const MAX_FPS: u32 = 60;
/// How long a still picture may take to notice a changed file.
const IDLE_WAKE: Duration = Duration::from_millis(100);
/// A controller cannot end the window's sleep.
const IDLE_WAKE_WITH_PAD: Duration = Duration::from_millis(25);

/// Runs `viewer` until the window is closed.
pub fn view(viewer: &mut Viewer, window: Window, log: FrameLog) -> Result<()> {
    let result = run_frames(viewer, window, log);
    // A path that is being recorded is saved even if the window has failed.
    viewer.handle(Input::Quit);
    print_messages(viewer);
    result
}

fn print_messages(viewer: &mut Viewer) {
    for message in viewer.take_messages() {
        match message {
            Message::Result(line) => _ = writeln!(io::stdout(), "{line}"),
            Message::Warning(line) => report("warning", line),
        }
    }
}

fn run_frames(viewer: &mut Viewer, mut window: Window, mut log: FrameLog) -> Result<()> {
    window.close_before_shutdown();
    let mut gamepads = Gamepads::start();
    let mut inputs = Vec::new();
    let mut pacer = Pacer::new(Instant::now());
    while !viewer.is_quitting() {
        let interval = log.start_frame();
        window.poll(&mut inputs)?;
        gamepads.poll(&mut inputs);
        inputs.drain(..).for_each(|input| viewer.handle(input));
        viewer.update(interval);
        window.set_aiming(viewer.aiming());
        print_messages(viewer);
        let ticks = log.elapsed();
        let (width, height) = window.size();
        if viewer.needs_drawing() && width * height > 0 {
            let times = FrameTimes { interval, ticks, ..window.show(|frame| viewer.draw(frame))? };
            log.write(viewer.showing(), (width, height), times);
        } else {
            window.idle(if gamepads.any_connected() { IDLE_WAKE_WITH_PAD } else { IDLE_WAKE })?;
        }
        thread::sleep(pacer.delay(MAX_FPS, Instant::now()));
    }
    Ok(())
}
