//! A resizable window to draw in.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use minifb::{ScaleMode, UseGPU, WindowOptions};

use super::portable::Portable;
use crate::app::Input;
use crate::raster::{Frame, Image};

pub(super) const WITHOUT_A_WINDOW: &str = "`carom bench` and `carom render` work without one";

/// What differs between window systems. The defaults say that a system cannot do the thing.
pub(super) trait Desktop {
    /// Adds what has happened to `inputs`, and gives minifb its update.
    fn poll(&mut self, window: &mut minifb::Window, inputs: &mut Vec<Input>) -> Result<()>;

    /// The size to draw at; no pixels while the window is hidden.
    fn size(&self) -> (usize, usize);

    /// Sleeps for at most `timeout`, and less if input may have come.
    fn wait(&mut self, timeout: Duration) -> Result<()>;

    /// Captures or frees the pointer. It is called every frame, since a capture can be refused.
    fn capture_pointer(&mut self, _window: &mut minifb::Window, _wanted: bool) {}

    /// Returns whether the request could be made.
    fn fill_screen(&mut self) -> bool {
        false
    }

    /// Whether the system has lost the picture since this was last asked.
    fn take_exposure(&mut self) -> bool {
        false
    }

    /// Makes ready a buffer of this size that the system reads without a copy, if it can.
    fn prepare_shared_frame(&mut self, _width: usize, _height: usize) -> bool {
        false
    }

    fn shared_frame(&mut self) -> Option<Frame<'_>> {
        None
    }

    /// Shows the shared frame, and returns whether there is one.
    fn present_shared_frame(&mut self) -> Result<bool> {
        Ok(false)
    }
}

/// Each frame: [`poll`](Self::poll), draw in the [`frame`](Self::frame), [`present`](Self::present).
pub struct Window {
    // It borrows minifb's handles, so it is dropped first.
    desktop: Box<dyn Desktop>,
    window: minifb::Window,
    /// The frame, where none can be shared.
    image: Image,
    reported_size: Option<(usize, usize)>,
}

impl Window {
    /// Opens a window. This changes environment variables, so call it before starting sound, whose
    /// C code reads them on other threads.
    pub fn open(title: &str, width: usize, height: usize) -> Result<Self> {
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
        let native = server.map(|server| server.attach(&window)).transpose()?.flatten();
        #[cfg(not(target_os = "linux"))]
        let native = None;
        let desktop = native.unwrap_or_else(|| Box::new(Portable::new(&mut window)));
        Ok(Self { desktop, window, image: Image::default(), reported_size: None })
    }

    /// Adds what has happened since the last call to `inputs`. Closing gives [`Input::Quit`].
    pub fn poll(&mut self, inputs: &mut Vec<Input>) -> Result<()> {
        self.desktop.poll(&mut self.window, inputs)?;
        let (width, height) = self.size();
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

    /// Keeps the last picture on show while sleeping until input comes or `timeout` is over.
    pub(super) fn idle(&mut self, timeout: Duration) -> Result<()> {
        if self.desktop.take_exposure() {
            self.present()?;
        }
        self.desktop.wait(timeout)
    }

    pub(super) fn capture_pointer(&mut self, wanted: bool) {
        self.desktop.capture_pointer(&mut self.window, wanted);
    }

    /// Asks for the whole screen, and returns whether this system can be asked.
    pub(super) fn fill_screen(&mut self) -> bool {
        self.desktop.fill_screen()
    }
}
