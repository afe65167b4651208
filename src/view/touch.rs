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
    /// Only in a game that restarts at once.
    pub restart: Rect,
}

/// The small boxes round the one that fires, in levels that go beyond the classic rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchButton {
    Up,
    Down,
    Weapon,
    Bait,
}

impl TouchButton {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Weapon, Self::Bait];

    /// `held` is in the order of [`Self::ALL`], and the rest is as for [`TouchOverlay::draw`].
    pub fn draw_all(held: [bool; 4], frame: &mut Frame, zoom: Option<usize>) {
        let (canvas, boxes) = &mut canvas_with_boxes(frame, zoom);
        for (button, is_held) in Self::ALL.into_iter().zip(held) {
            let rect = boxes.button(button);
            draw_box(canvas, rect, boxes.fire.size().x);
            for corners in button.icon() {
                let place = |(x, y)| rect.centre() + Vec2::new(x, y) * 0.07 * rect.size().y;
                canvas.triangle(corners.map(place), 0.5, white(is_held));
            }
        }
    }

    fn icon(self) -> &'static [[(f32, f32); 3]] {
        match self {
            Self::Up => &[[(0.0, -3.0), (3.0, 2.0), (-3.0, 2.0)]],
            Self::Down => &[[(0.0, 3.0), (-3.0, -2.0), (3.0, -2.0)]],
            Self::Weapon => {
                &[[(3.5, -1.5), (0.0, 0.5), (0.0, -3.5)], [(-3.5, 1.5), (0.0, -0.5), (0.0, 3.5)]]
            }
            Self::Bait => {
                &[[(0.0, -3.0), (2.5, 0.0), (-2.5, 0.0)], [(0.0, 3.0), (-2.5, 0.0), (2.5, 0.0)]]
            }
        }
    }
}

impl TouchBoxes {
    pub fn button(self, button: TouchButton) -> Rect {
        let side = self.fire.size().x / 2.0;
        let (x, y, width) = match button {
            TouchButton::Up => (0.0, -1.0, 2.0),
            TouchButton::Down => (-1.0, 1.0, 1.0),
            TouchButton::Weapon => (-1.0, 0.0, 1.0),
            TouchButton::Bait => (-1.0, -1.0, 1.0),
        };
        Rect::new(self.fire.min.x + x * side, self.fire.min.y + y * side, width * side, side)
    }

    pub fn new(window: Vec2) -> Self {
        let side = BOX_SIDE * (window.min_element() / USUAL_SHORT_SIDE).max(1.0);
        let pause_side = 0.4 * side;
        Self {
            stick: Rect::new(0.0, window.y - side, side, side),
            fire: Rect::new(window.x - side, window.y - side, side, side),
            pause: Rect::new((window.x - pause_side) / 2.0, 0.0, pause_side, pause_side),
            restart: Rect::new(window.x / 2.0 + pause_side, 0.0, pause_side, pause_side),
        }
    }

    /// An arrow that turns back on itself. See [`TouchOverlay::draw`].
    pub fn draw_restart(frame: &mut Frame, zoom: Option<usize>) {
        let (ref mut canvas, Self { restart, fire, .. }) = canvas_with_boxes(frame, zoom);
        draw_box(canvas, restart, fire.size().x);
        let radius = 0.2 * restart.size().x;
        let at =
            |angle: f32, share: f32| restart.centre() + Vec2::from_angle(angle) * radius * share;
        let arc: [_; 12] = std::array::from_fn(|step| at(-2.0 + 0.42 * step as f32, 1.0));
        canvas.line(&arc, 0.3 * radius, white(true));
        canvas.triangle([at(-2.0, 0.45), at(-2.0, 1.55), at(-2.8, 1.15)], 0.5, white(true));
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
    /// `frame` must stand for the whole window. In the retro look its pixels are `zoom` times as large.
    pub fn draw(self, frame: &mut Frame, zoom: Option<usize>) {
        let (ref mut canvas, TouchBoxes { stick, fire, pause, .. }) =
            canvas_with_boxes(frame, zoom);
        let side = stick.size().x;
        for rect in [stick, fire, pause] {
            draw_box(canvas, rect, side);
        }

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

fn canvas_with_boxes<'a>(frame: &'a mut Frame, zoom: Option<usize>) -> (Canvas<'a>, TouchBoxes) {
    let (mut canvas, scale) = (Canvas::new(frame), zoom.unwrap_or(1) as f32);
    canvas.has_hard_edges = zoom.is_some();
    let TouchBoxes { stick, fire, pause, restart } =
        TouchBoxes::new(canvas.bounds().size() * scale);
    let [stick, fire, pause, restart] =
        [stick, fire, pause, restart].map(|it| Rect { min: it.min / scale, max: it.max / scale });
    (canvas, TouchBoxes { stick, fire, pause, restart })
}

/// `side` is that of the large boxes.
fn draw_box(canvas: &mut Canvas, rect: Rect, side: f32) {
    let (rect, corner_radius) = (rect.grown(-3.0), 0.08 * side);
    canvas.fill_rect(rect, corner_radius, Color::BLACK.faded(0.3));
    canvas.outline_rect(rect, corner_radius, 1.0, Color::WHITE);
}

fn white(is_active: bool) -> Color {
    Color::WHITE.faded(if is_active { 0.95 } else { 0.5 })
}
