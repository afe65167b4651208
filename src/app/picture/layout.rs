//! Where in the window each eye's picture, its pane, goes.

use glam::Vec2;

use super::{PictureSettings, Stereo};

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    window: [usize; 2],
    /// The part of the window that a pane is centred in.
    cell: [usize; 2],
    pub pane: [usize; 2],
    /// In the retro look, the side of the square that shows one pixel.
    pub zoom: Option<usize>,
}

impl Layout {
    pub fn new(settings: PictureSettings, window: [usize; 2]) -> Self {
        let columns = if settings.stereo == Stereo::SideBySide { 2 } else { 1 };
        let cell = [window[0] / columns, window[1]];
        let Some(retro) = settings.retro.size() else {
            return Self { window, cell, pane: cell, zoom: None };
        };
        let zoom = (cell[0] / retro[0]).min(cell[1] / retro[1]).max(1);
        let pane = [0, 1].map(|axis| (retro[axis] * zoom).min(cell[axis]));
        Self { window, cell, pane, zoom: Some(zoom) }
    }

    /// The size at which the scene is drawn, at a render scale of `percent`.
    pub fn scene(self, percent: u8) -> [usize; 2] {
        self.pane.map(|side| match self.zoom {
            Some(zoom) => side / zoom,
            None => (side * usize::from(percent)).div_ceil(100),
        })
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
        let [x, y] = [0, 1].map(|axis| (self.cell[axis] - self.pane[axis]) / 2);
        [index * self.cell[0] + x, y]
    }

    /// The window's `pixel`, measured from the corner of the pane in whose cell it lies.
    pub fn to_pane(self, pixel: Vec2) -> Vec2 {
        let in_second = self.cell != self.window && pixel.x >= self.cell[0] as f32;
        pixel - Vec2::from_array(self.corner(in_second.into()).map(|place| place as f32))
    }
}
