//! Drawing in units that scale with the window, and the colours that the HUD shares.

mod text;

use glam::Vec2;

use super::proof::{Mark, MarkKind};
use super::scale::Scale;
use crate::canvas::{Canvas, Color, Rect, Typesetter};
use crate::raster::Frame;

/// Between the window's edge and what is drawn there, and between one card and the next.
pub const MARGIN: f32 = 12.0;
/// The corners of a window that is wider than this many heights are too far from the crosshair.
const WIDEST_BOARD: f32 = 2.0;

pub const INK: Color = Color::hex(0x0a0d14);
pub const MUTED: Color = Color::hex(0xb4c0d0);
pub const AMBER: Color = Color::hex(0xffa226);
pub const ALARM: Color = Color::hex(0xff6a5a);
pub const GOOD: Color = Color::hex(0x6fee96);
pub const TILE: Color = Color::hex(0x1d2533);
pub const RULE: Color = Color::hex(0x2c3647);
pub const EDGE: Color = Color::hex(0x3c4759);

/// A canvas measured in units.
pub struct Sheet<'a> {
    canvas: Canvas<'a>,
    typesetter: &'a mut Typesetter,
    scale: Scale,
    /// While there is one, text is noted here in place of being drawn.
    proof: Option<&'a mut Vec<Mark>>,
}

impl<'a> Sheet<'a> {
    /// At the usual scale. `None` for a frame with no pixels.
    pub fn new(frame: &'a mut Frame, typesetter: &'a mut Typesetter) -> Option<Self> {
        let scale = Scale::new(Canvas::new(frame).bounds().size().into(), 1.0);
        Self::at_scale(scale, frame, typesetter)
    }

    pub(super) fn at_scale(
        scale: Scale,
        frame: &'a mut Frame,
        typesetter: &'a mut Typesetter,
    ) -> Option<Self> {
        let mut canvas = Canvas::new(frame);
        canvas.has_hard_edges = scale.is_retro();
        (scale.pixels_per_unit > 0.0).then_some(Self { canvas, typesetter, scale, proof: None })
    }

    /// Notes things in `proof`, wherever they lie.
    #[cfg(feature = "internals")]
    pub fn proofing(self, proof: &'a mut Vec<Mark>) -> Self {
        Self { proof: Some(proof), ..self }
    }

    pub fn size(&self) -> Vec2 {
        self.scale.size()
    }

    pub(super) fn scale(&self) -> Scale {
        self.scale
    }

    /// In the window's pixels, which in the retro look are smaller than the frame's.
    pub fn pixels_per_unit(&self) -> f32 {
        self.scale.pixels_per_unit * self.scale.frame.zoom.unwrap_or(1) as f32
    }

    /// The part of the sheet in which cards may lie.
    pub fn board(&self) -> Rect {
        let width = self.size().x.min(WIDEST_BOARD * self.size().y);
        Rect::around(self.size() / 2.0, self.size().with_x(width)).grown(-MARGIN)
    }

    /// A dark backing that makes white text readable on any scene.
    pub fn card(&mut self, rect: Rect) {
        self.rect(rect, 10.0, INK.faded(0.72));
    }

    /// A track that is filled from the left as far as `share`.
    pub fn gauge(&mut self, track: Rect, share: f32, color: Color) {
        let Vec2 { x: width, y: height } = track.size();
        self.rect(track, height / 2.0, EDGE);
        if share > 0.0 {
            let filled = Rect::new(track.min.x, track.min.y, width * share.min(1.0), height);
            self.rect(filled, height / 2.0, color);
        }
    }

    /// A rectangle with square corners.
    pub fn block(&mut self, rect: Rect, color: Color) {
        self.canvas.fill_pixels(self.snapped(rect), color);
    }

    /// In the retro look it has a bevel in place of round corners.
    pub fn rect(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        self.note(rect, || MarkKind::Backing);
        let rect = self.snapped(rect);
        self.canvas.fill_rect(rect, self.corner_radius(corner_radius), color);
        if self.scale.is_retro() && color.opacity > 0.7 && rect.size().min_element() >= 10.0 {
            self.bevel(rect);
        }
    }

    /// Lights `rect`, which is in pixels, from the top left.
    fn bevel(&mut self, rect: Rect) {
        let (light, shade) = (Color::WHITE.faded(0.2), Color::BLACK.faded(0.5));
        for (corner, color) in [(rect.min, light), (rect.max - 1.0, shade)] {
            self.canvas.fill_pixels(Rect::new(rect.min.x, corner.y, rect.size().x, 1.0), color);
            self.canvas.fill_pixels(Rect::new(corner.x, rect.min.y, 1.0, rect.size().y), color);
        }
    }

    pub fn outline(&mut self, rect: Rect, corner_radius: f32, color: Color) {
        self.note(rect, || MarkKind::Backing);
        let thickness = self.scale.pixels_per_unit.round().max(1.0);
        let radius = self.corner_radius(corner_radius);
        self.canvas.outline_rect(self.snapped(rect), radius, thickness, color);
    }

    pub fn picture(&mut self, rect: Rect, image: &crate::raster::Image) {
        self.canvas.picture(self.snapped(rect), image);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.canvas.disc(self.point(centre), self.radius(radius), color);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, thickness: f32, color: Color) {
        self.canvas.ring(self.point(centre), self.radius(radius), self.stroke(thickness), color);
    }

    pub fn line<const N: usize>(&mut self, points: &[Vec2; N], thickness: f32, color: Color) {
        self.canvas.line(&points.map(|point| self.point(point)), self.stroke(thickness), color);
    }

    pub fn triangle(&mut self, corners: [Vec2; 3], margin: f32, color: Color) {
        let margin = margin * self.scale.pixels_per_unit;
        self.canvas.triangle(corners.map(|corner| self.point(corner)), margin, color);
    }

    /// In pixels. In the retro look it is the middle of one, so that small shapes come out even.
    fn point(&self, point: Vec2) -> Vec2 {
        let point = point * self.scale.pixels_per_unit;
        if self.scale.is_retro() { point.floor() + 0.5 } else { point }
    }

    /// In pixels. A whole number of them would leave a lone pixel on each side of a retro circle.
    fn radius(&self, radius: f32) -> f32 {
        let radius = radius * self.scale.pixels_per_unit;
        if self.scale.is_retro() { radius.floor() + 0.4 } else { radius }
    }

    /// In pixels. A retro line that was thinner than one would have gaps.
    fn stroke(&self, thickness: f32) -> f32 {
        (thickness * self.scale.pixels_per_unit).max(f32::from(self.scale.is_retro()))
    }

    fn corner_radius(&self, radius: f32) -> f32 {
        if self.scale.is_retro() { 0.0 } else { radius * self.scale.pixels_per_unit }
    }

    fn note(&mut self, area: Rect, kind: impl FnOnce() -> MarkKind) {
        let area = Rect {
            min: area.min * self.scale.pixels_per_unit,
            max: area.max * self.scale.pixels_per_unit,
        };
        if let Some(proof) = &mut self.proof {
            proof.push(Mark { area, kind: kind() });
        }
    }

    /// `rect` in whole pixels, for sharp edges, and at least one each way.
    fn snapped(&self, rect: Rect) -> Rect {
        let min = (rect.min * self.scale.pixels_per_unit).round();
        Rect { min, max: (rect.max * self.scale.pixels_per_unit).round().max(min + 1.0) }
    }
}
