//! The guide: where a shot would first strike, and which way it would go from there.
//!
//! The shooter sees the first leg end-on, so it is only a few dots. What tells is a ring that lies
//! on the cushion, and a row of beads that leaves it. Like the marker it is drawn over the scene, so
//! it is sharp at any scale, and what a solid or a target hides of it is faint.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3};

use super::sheet::{ALARM, INK, Sheet};
use crate::canvas::Color;
use crate::physics::Cushion;
use crate::raster::Camera;

const PLAIN: Color = Color::hex(0xfff2c4);
const LIVELY: Color = Color::hex(0xd4ff8c);
const SCORING: Color = Color::hex(0x38f0ff);
/// Each shape has an edge of ink this wide, so that it shows on any background.
const EDGE: f32 = 1.1;
/// The ring's radius in metres, and the least and the most that it is on the sheet.
const RING: f32 = 0.3;
const RING_SIZES: [f32; 2] = [17.0, 40.0];
/// The same for a bead.
const BEAD: f32 = 0.05;
const BEAD_SIZES: [f32; 2] = [2.3, 6.0];
const HIDDEN: f32 = 0.3;
/// Nothing is drawn that is nearer than this, in metres.
const NEAR: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guide {
    pub camera: Camera,
    /// Along the first leg, ever further apart.
    pub dots: [Option<Bead>; 16],
    pub contact: Option<Contact>,
    /// Evenly along the way from the contact.
    pub beads: [Option<Bead>; 9],
    /// The beads reach a target that counts the ball. Beads that only pass in front of it look the same.
    pub scores: bool,
}

/// A place that the middle of the ball passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bead {
    pub position: Vec3,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub point: Vec3,
    pub normal: Vec3,
    pub cushion: Cushion,
    /// If the cushion moves, the corners of the struck face as it will be when the ball comes.
    pub face: Option<[Vec3; 4]>,
}

/// From the world to the sheet.
#[derive(Clone, Copy)]
struct Lens {
    view: Mat4,
    middle: Vec2,
    focal_length: f32,
}

impl Lens {
    /// Where a point is seen, and how long a metre is there.
    fn project(self, point: Vec3) -> Option<(Vec2, f32)> {
        let point = self.view.transform_point3(point);
        let scale = self.focal_length / point.z;
        (point.z > NEAR).then(|| (self.middle + Vec2::new(point.x, -point.y) * scale, scale))
    }

    fn outline<const N: usize>(self, points: [Vec3; N]) -> Option<[Vec2; N]> {
        let seen = points.map(|point| self.project(point));
        seen.iter().all(Option::is_some).then(|| seen.map(|it| it.unwrap_or_default().0))
    }
}

impl Guide {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let middle = sheet.size() / 2.0;
        let focal_length = middle.y / (self.camera.vertical_fov / 2.0).tan();
        let lens = Lens { view: self.camera.view(), middle, focal_length };
        let mut last = None;
        for bead in self.dots.iter().flatten() {
            let Some((at, _)) = lens.project(bead.position) else { continue };
            // End-on they would run together, and into the crosshair.
            if at.distance(middle) > 12.0 && last.is_none_or(|last| at.distance(last) > 6.0) {
                dot(sheet, at, 1.5, PLAIN, 0.75 * bead.opacity());
                last = Some(at);
            }
        }
        let Some(contact) = self.contact else { return };
        let color = match contact.cushion {
            _ if self.scores => SCORING,
            Cushion::Plain => PLAIN,
            Cushion::Lively => LIVELY,
            Cushion::Dead => ALARM,
        };
        contact.draw(sheet, lens, color);
        self.draw_rebound(sheet, lens, contact.point, color);
    }

    fn draw_rebound(&self, sheet: &mut Sheet, lens: Lens, start: Vec3, color: Color) {
        let mut from = lens.project(start).map(|(at, _)| at);
        let mut beads = self.beads.iter().flatten().peekable();
        while let Some(bead) = beads.next() {
            let Some((at, metre)) = lens.project(bead.position) else { return };
            let (radius, opacity) =
                ((BEAD * metre).clamp(BEAD_SIZES[0], BEAD_SIZES[1]), bead.opacity());
            let way = from.map_or(Vec2::ZERO, |from| at - from);
            // Dashes keep the beads apart, so that their size and spacing tell the depth.
            if way.length() > 2.0 * radius + 8.0 {
                let gap = way.normalize() * (radius + 3.0);
                stroke(sheet, [[at - way + gap, at - gap]], 1.4, color, 0.8 * opacity);
            }
            match way.try_normalize().filter(|_| beads.peek().is_none() && way.length() > 2.0) {
                Some(heading) => arrowhead(sheet, at, heading * (radius + 4.0), color, opacity),
                None => dot(sheet, at, radius, color, opacity),
            }
            from = Some(at);
        }
    }
}

impl Bead {
    fn opacity(self) -> f32 {
        if self.is_hidden { HIDDEN } else { 1.0 }
    }
}

impl Contact {
    /// A ring on the cushion, which is broken into dashes if the ball ends there.
    fn draw(self, sheet: &mut Sheet, lens: Lens, color: Color) {
        if let Some([a, b, c, d]) = self.face.and_then(|corners| lens.outline(corners)) {
            stroke(sheet, [[a, b], [b, c], [c, d], [d, a]], 1.4, PLAIN, 0.8);
        }
        let Some((_, metre)) = lens.project(self.point) else { return };
        let radius = (RING * metre).clamp(RING_SIZES[0], RING_SIZES[1]) / metre;
        let (across, up) = self.normal.any_orthonormal_pair();
        let ring: [_; 25] = std::array::from_fn(|step| {
            let (sin, cos) = (TAU * step as f32 / 24.0).sin_cos();
            self.point + (across * cos + up * sin) * radius
        });
        let Some(ring) = lens.outline(ring) else { return };
        let sides = ring.windows(2).map(|ends| [ends[0], ends[1]]).enumerate();
        let drawn = sides.filter(|(index, _)| self.cushion != Cushion::Dead || index % 4 < 2);
        stroke(sheet, drawn.map(|(_, side)| side), 2.4, color, 1.0);
    }
}

/// The lines are drawn one at a time, since each costs as much as the box round it.
fn stroke(
    sheet: &mut Sheet,
    lines: impl IntoIterator<Item = [Vec2; 2]> + Clone,
    width: f32,
    color: Color,
    opacity: f32,
) {
    for (width, color) in
        [(width + 2.0 * EDGE, INK.faded(0.7 * opacity)), (width, color.faded(opacity))]
    {
        lines.clone().into_iter().for_each(|ends| sheet.line(&ends, width, color));
    }
}

fn dot(sheet: &mut Sheet, at: Vec2, radius: f32, color: Color, opacity: f32) {
    sheet.disc(at, radius + EDGE, INK.faded(0.7 * opacity));
    sheet.disc(at, radius, color.faded(opacity));
}

fn arrowhead(sheet: &mut Sheet, at: Vec2, reach: Vec2, color: Color, opacity: f32) {
    let (base, wing) = (at - 0.5 * reach, 0.7 * reach.perp());
    let corners = [at + reach, base + wing, base - wing];
    sheet.triangle(corners, EDGE + 0.3, INK.faded(0.7 * opacity));
    sheet.triangle(corners, 0.3, color.faded(opacity));
}
