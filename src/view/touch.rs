//! Where the touch layout's boxes are, and how they look.

use glam::Vec2;

use crate::canvas::{Canvas, Color, Rect};
use crate::raster::Frame;

const BOX_SIDE: f32 = 125.0;
/// In a window with a longer short side the pixels are likely to be small, so the boxes grow.
const USUAL_SHORT_SIDE: f32 = 720.0;

/// In pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchBoxes {
    pub stick: Rect,
    pub fire: Rect,
    /// A player with no keyboard needs a way to the menu.
    pub pause: Rect,
}

impl TouchBoxes {
    pub fn new(window: Vec2) -> Self {
        let side = BOX_SIDE * (window.min_element() / USUAL_SHORT_SIDE).max(1.0);
        let pause_side = 0.4 * side;
        Self {
            stick: Rect::new(0.0, window.y - side, side, side),
            fire: Rect::new(window.x - side, window.y - side, side, side),
            pause: Rect::new((window.x - pause_side) / 2.0, 0.0, pause_side, pause_side),
        }
    }
}

/// What the fingers are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TouchOverlay {
    /// Right and forward: -1, 0 or 1 each.
    pub stick: Vec2,
    pub firing: bool,
}

impl TouchOverlay {
    /// `frame` must be the whole window.
    pub fn draw(self, frame: &mut Frame) {
        let canvas = &mut Canvas::new(frame);
        let TouchBoxes { stick, fire, pause } = TouchBoxes::new(canvas.bounds().size());
        let side = stick.size().x;
        for rect in [stick, fire, pause] {
            let (rect, corner_radius) = (rect.grown(-3.0), 0.08 * side);
            canvas.fill_rect(rect, corner_radius, Color::BLACK.faded(0.3));
            canvas.outline_rect(rect, corner_radius, 1.0, Color::WHITE);
        }
        let white = |active| Color::WHITE.faded(if active { 0.95 } else { 0.5 });

        let lean = self.stick.normalize_or_zero() * Vec2::new(1.0, -1.0);
        canvas.ring(stick.centre(), 0.36 * side, 2.0, white(false));
        canvas.disc(stick.centre() + 0.2 * side * lean, 0.14 * side, white(lean != Vec2::ZERO));
        canvas.disc(fire.centre(), 0.26 * side, white(self.firing));
        for offset in [-0.05, 0.05] {
            let centre = pause.centre() + Vec2::X * offset * side;
            canvas.fill_rect(Rect::around(centre, Vec2::new(0.05, 0.18) * side), 1.0, white(true));
        }
    }
}
