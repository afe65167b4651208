//! How many pixels a unit of the HUD has.

use glam::Vec2;

/// At the usual scale every window is at least this many units wide and high: room for the panel
/// below the status.
const USUAL_SIZE: Vec2 = Vec2::new(800.0, 680.0);
/// The fewest units in which the HUD of a game has room.
const LEAST_SIZE: Vec2 = Vec2::new(640.0, 400.0);
/// At this many pixels to the unit, the pixel fonts are about as wide as the type that they replace.
const RETRO_SCALE: f32 = 0.5;
/// A retro page that is squeezed to fit its frame keeps the type of this scale.
const LEAST_RETRO_TYPE_SCALE: f32 = 0.45;

/// The frame that a HUD is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HudFrame {
    pub pixels: Vec2,
    /// In the retro look, how many of the window's pixels each of them is wide.
    pub zoom: Option<usize>,
}

impl From<Vec2> for HudFrame {
    fn from(pixels: Vec2) -> Self {
        Self { pixels, zoom: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub frame: HudFrame,
    pub pixels_per_unit: f32,
}

impl Scale {
    /// With things `hud_size` times as large as usual, as far as there is room.
    pub fn new(frame: HudFrame, hud_size: f32) -> Self {
        let least = if frame.zoom.is_some() { RETRO_SCALE } else { 0.0 };
        let usual = (frame.pixels / USUAL_SIZE).min_element().max(least);
        let most = (frame.pixels / LEAST_SIZE).min_element();
        Self { frame, pixels_per_unit: (usual * hud_size).max(least).min(most) }
    }

    /// The same, or if need be smaller, so that the frame is at least `height` units high.
    pub fn holding(self, height: f32) -> Self {
        Self { pixels_per_unit: self.pixels_per_unit.min(self.frame.pixels.y / height), ..self }
    }

    pub fn is_retro(self) -> bool {
        self.frame.zoom.is_some()
    }

    /// Of the frame, in units.
    pub fn size(self) -> Vec2 {
        self.frame.pixels / self.pixels_per_unit
    }

    /// How many times its usual width a page needs for its words. A pixel font cannot shrink.
    pub fn widening(self) -> f32 {
        if self.is_retro() { (RETRO_SCALE / self.pixels_per_unit).max(1.0) } else { 1.0 }
    }

    /// The pixels to the em of type whose size is one unit.
    pub fn of_type(self) -> f32 {
        self.pixels_per_unit.max(if self.is_retro() { LEAST_RETRO_TYPE_SCALE } else { 0.0 })
    }
}
