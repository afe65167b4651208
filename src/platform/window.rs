//! A resizable window to draw in.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::Vec2;

use super::desktop::{Desktop, SystemWindow};
use super::input_filter::InputFilter;
#[cfg(target_os = "macos")]
use super::macos::open;
use crate::app::{Input, PointerMode};
use crate::raster::{Frame, Image};
use crate::view::FrameTimes;

/// Each frame: [`poll`](Self::poll), draw in the [`frame`](Self::frame), [`present`](Self::present).
pub struct Window {
    // It borrows minifb's handles, so it is dropped first.
    desktop: Box<dyn Desktop>,
    window: SystemWindow,
    /// The frame, where none can be shared.
    image: Image,
    reported_size: Option<(usize, usize)>,
    raw_inputs: Vec<Input>,
    input_filter: InputFilter,
    last_poll: Instant,
    fullscreen: bool,
}

impl Window {
    /// Opens a window. This changes environment variables, so call it before starting sound, whose
    /// C code reads them on other threads.
    pub fn open(title: &str, width: usize, height: usize) -> Result<Self> {
        let mut window = Self::open_at_full_size(title, width, height)?;
        window.desktop.fit_on_screen();
        Ok(window)
    }

    /// The same, but a window that is too large for the screen is left so if the system allows.
    pub fn open_at_full_size(title: &str, width: usize, height: usize) -> Result<Self> {
        #[cfg(windows)]
        super::windows::use_real_pixels();
        let (window, desktop) = open(title, width, height)?;
        Ok(Self {
            desktop,
            window,
            image: Image::default(),
            reported_size: None,
            raw_inputs: Vec::with_capacity(1024),
            input_filter: InputFilter::default(),
            last_poll: Instant::now(),
            fullscreen: false,
        })
    }

    /// Adds what has happened since the last call to `inputs`. Closing gives [`Input::Quit`].
    pub fn poll(&mut self, inputs: &mut Vec<Input>) -> Result<()> {
        self.desktop.poll(&mut self.window, &mut self.raw_inputs)?;
        self.raw_inputs.drain(..).for_each(|input| self.input_filter.filter(input, inputs));
        let (width, height) = self.size();
        let elapsed = self.last_poll.elapsed();
        self.last_poll += elapsed;
        let size = Vec2::new(width as f32, height as f32);
        inputs.extend(self.input_filter.turn_at_edge(size, elapsed));
        if self.reported_size.replace((width, height)) != Some((width, height)) {
            inputs.push(Input::Resized { width, height });
        }
        if !self.window.is_open() {
            inputs.push(Input::Quit);
        }
        Ok(())
    }

    /// The size as of the last poll, which a window manager may have chosen; 0 by 0 if hidden.
    pub fn size(&self) -> (usize, usize) {
        self.desktop.size()
    }

    /// The pixels of the next picture, as many as the window has. All must be drawn.
    pub fn frame(&mut self) -> Frame<'_> {
        let (width, height) = self.size();
        let shared = self.desktop.prepare_shared_frame(width, height);
        if !shared && (self.image.width(), self.image.height()) != (width, height) {
            self.image = Image::new(width, height);
        }
        self.desktop.shared_frame().unwrap_or_else(|| self.image.frame())
    }

    /// Shows what was drawn in the last frame.
    pub fn present(&mut self) -> Result<()> {
        self.desktop.take_exposure();
        if self.desktop.present_shared_frame()? || self.image.pixels().is_empty() {
            return Ok(());
        }
        let image = &self.image;
        (self.window.update_with_buffer(image.pixels(), image.width(), image.height()))
            .context("cannot show a frame")
    }

    /// Has `draw` fill a frame, shows it, and adds the time of that to the times that `draw` gives.
    pub(super) fn show(
        &mut self,
        draw: impl FnOnce(&mut Frame) -> FrameTimes,
    ) -> Result<FrameTimes> {
        // Getting the frame waits for the system to finish with the last one.
        let start = Instant::now();
        let mut frame = self.frame();
        let waited = start.elapsed();
        let times = draw(&mut frame);
        let drawn = Instant::now();
        self.present()?;
        Ok(FrameTimes { present: waited + drawn.elapsed(), ..times })
    }

    /// Keeps the last picture on show while sleeping until input comes or `timeout` is over.
    pub(super) fn idle(&mut self, timeout: Duration) -> Result<()> {
        if self.desktop.take_exposure() {
            self.present()?;
        }
        self.desktop.wait(timeout)
    }

    /// Says how the pointer aims, or that it is free for a menu. Call it every frame.
    pub(super) fn set_aiming(&mut self, aiming: Option<PointerMode>) {
        self.input_filter.set_aiming(aiming);
        self.desktop.capture_pointer(&mut self.window, self.input_filter.capture());
    }

    /// Says whether the keys are typing text, for which an input method may open.
    pub(super) fn set_typing(&mut self, is_typing: bool) {
        self.desktop.set_typing(is_typing);
    }

    /// Makes the end of the session give [`Input::Quit`], and wait for the process to exit. Call it
    /// after setting any handler of signals.
    pub(super) fn close_before_shutdown(&mut self) {
        self.desktop.close_before_shutdown();
    }

    /// Acts only on a change. Returns false if this system cannot be asked for the whole screen.
    pub(super) fn set_fullscreen(&mut self, wanted: bool) -> bool {
        let changed = std::mem::replace(&mut self.fullscreen, wanted) != wanted;
        !changed || self.desktop.set_fullscreen(wanted) || !wanted
    }
}

#[cfg(not(target_os = "macos"))]
fn open(title: &str, width: usize, height: usize) -> Result<(SystemWindow, Box<dyn Desktop>)> {
    use anyhow::anyhow;
    use minifb::{ScaleMode, UseGPU, WindowOptions};

    use super::WITHOUT_A_WINDOW;
    use super::portable::Portable;

    #[cfg(target_os = "linux")]
    let server = super::x11::Server::connect()?;
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = minifb::Window::new(title, width, height, options)
        .map_err(|error| anyhow!("cannot open a window ({error:?}); {WITHOUT_A_WINDOW}"))?;
    // minifb would sleep after reading input, which adds lag. Callers keep their own pace.
    window.set_target_fps(0);
    window.update();

    #[cfg(target_os = "linux")]
    let native = match server {
        Some(server) => server.attach(&mut window)?,
        None => super::wayland::attach(&mut window)?,
    };
    #[cfg(windows)]
    let native = super::windows::attach(&mut window);
    #[cfg(not(any(target_os = "linux", windows)))]
    let native = None;
    let desktop = native.unwrap_or_else(|| Box::new(Portable::new(&mut window)));
    Ok((window, desktop))
}
