//! Where in the window each eye's picture, its pane, goes.

use glam::Vec2;

use super::{PictureSettings, Stereo};

/// The fewest retro pixels in which every page can be read.
const COARSEST: [usize; 2] = [320, 200];

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    window: [usize; 2],
    /// In the window's pixels. The panes lie side by side from the left.
    pub pane: [usize; 2],
    /// In the retro look, the side of the square that shows one pixel.
    pub zoom: Option<usize>,
}

impl Layout {
    pub fn new(settings: PictureSettings, window: [usize; 2]) -> Self {
        let columns = if settings.stereo == Stereo::SideBySide { 2 } else { 1 };
        let pane = [window[0] / columns, window[1]];
        let zoom = settings.retro.size().map(|size| {
            let [across, down] = [0, 1].map(|axis| {
                let nearest = (pane[axis] + size[axis] / 2) / size[axis];
                nearest.min(pane[axis] / COARSEST[axis])
            });
            across.min(down).max(1)
        });
        Self { window, pane, zoom }
    }

    /// The size of the frame that the HUD is drawn on. The pane's right and bottom edges may cut
    /// its last retro pixels short.
    pub fn grid(self) -> [usize; 2] {
        self.pane.map(|side| side.div_ceil(self.zoom.unwrap_or(1)))
    }

    /// The size at which the scene is drawn, at a render scale of `percent`.
    pub fn scene(self, percent: u8) -> [usize; 2] {
        self.grid().map(|side| (side * usize::from(percent)).div_ceil(100))
    }

    /// The rows from one scanline to the next: a retro pixel, or else about a 360th of the pane.
    pub fn scanline_period(self) -> u32 {
        self.zoom.unwrap_or(self.pane[1] / 360).max(2) as u32
    }

    pub fn fills_window(self) -> bool {
        self.pane == self.window
    }

    /// The top left pixel of the pane at `index`, counted from the left.
    pub fn corner(self, index: usize) -> [usize; 2] {
        [index * self.pane[0], 0]
    }

    /// The window's `pixel`, on the grid of the pane in which it lies.
    pub fn to_grid(self, pixel: Vec2) -> Vec2 {
        let in_second = !self.fills_window() && pixel.x >= self.pane[0] as f32;
        let corner = Vec2::from_array(self.corner(in_second.into()).map(|place| place as f32));
        (pixel - corner) / self.zoom.unwrap_or(1) as f32
    }
}
