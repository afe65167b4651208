//! The window of `carom bench --window`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Size;
use crate::app::Input;
use crate::bench::Screen;
use crate::platform::Window;
use crate::raster::Frame;

pub struct BenchWindow {
    window: Window,
    size: Size,
    inputs: Vec<Input>,
}

impl BenchWindow {
    pub fn open(size: Size) -> Result<Self> {
        let window = Window::open_at_full_size("Carom benchmark", size.width, size.height)?;
        let mut opened = Self { window, size, inputs: Vec::new() };
        opened.poll()?;
        Ok(opened)
    }

    fn poll(&mut self) -> Result<()> {
        self.inputs.clear();
        self.window.poll(&mut self.inputs)?;
        ensure!(!self.inputs.contains(&Input::Quit), "the window was closed");
        let (width, height) = self.window.size();
        let size = self.size;
        ensure!(
            Size { width, height } == size,
            "the window is {width}x{height}, not {size}; choose a --size that fits the screen, and leave the window as it is"
        );
        Ok(())
    }
}

impl Screen for BenchWindow {
    fn frame(&mut self) -> Frame<'_> {
        self.window.frame()
    }

    fn present(&mut self) -> Result<Option<Duration>> {
        let started = Instant::now();
        self.window.present()?;
        self.poll()?;
        // This waits until the system has read the picture.
        self.window.frame();
        Ok(Some(started.elapsed()))
    }
}
