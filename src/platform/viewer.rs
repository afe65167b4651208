//! The viewer's main loop.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Window;
use super::pacer::Pacer;
use crate::app::Viewer;

const MAX_FPS: u32 = 60;
/// How long a still picture may take to notice a changed file.
const IDLE_WAKE: Duration = Duration::from_millis(100);

/// Runs `viewer` until the window is closed.
pub fn view(mut viewer: Viewer, mut window: Window) -> Result<()> {
    let mut inputs = Vec::new();
    let mut last_start = Instant::now();
    let mut pacer = Pacer::new(last_start);
    while !viewer.is_quitting() {
        window.poll(&mut inputs)?;
        inputs.drain(..).for_each(|input| viewer.handle(input));
        let elapsed = last_start.elapsed();
        last_start += elapsed;
        viewer.update(elapsed);
        let (width, height) = window.size();
        if viewer.needs_drawing() && width * height > 0 {
            viewer.draw(&mut window.frame());
            window.present()?;
        } else {
            window.idle(IDLE_WAKE)?;
        }
        thread::sleep(pacer.delay(MAX_FPS, Instant::now()));
    }
    Ok(())
}
