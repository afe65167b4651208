//! The viewer's main loop.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::pacer::Pacer;
use super::{FrameLog, Window};
use crate::app::Viewer;
use crate::view::FrameTimes;

const MAX_FPS: u32 = 60;
/// How long a still picture may take to notice a changed file.
const IDLE_WAKE: Duration = Duration::from_millis(100);

/// Runs `viewer` until the window is closed.
pub fn view(mut viewer: Viewer, mut window: Window, mut log: FrameLog) -> Result<()> {
    let mut inputs = Vec::new();
    let mut pacer = Pacer::new(Instant::now());
    while !viewer.is_quitting() {
        let interval = log.start_frame();
        window.poll(&mut inputs)?;
        inputs.drain(..).for_each(|input| viewer.handle(input));
        viewer.update(interval);
        let ticks = log.elapsed();
        let (width, height) = window.size();
        if viewer.needs_drawing() && width * height > 0 {
            let times = FrameTimes { interval, ticks, ..window.show(|frame| viewer.draw(frame))? };
            log.write(viewer.showing(), (width, height), times);
        } else {
            window.idle(IDLE_WAKE)?;
        }
        thread::sleep(pacer.delay(MAX_FPS, Instant::now()));
    }
    Ok(())
}
