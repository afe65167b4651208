//! The mark on the target to go for: brackets round it, or an arrow toward it if out of sight.
//! It is drawn over the scene, so that it shows through whatever hides the target.

use glam::{Vec2, Vec3};

use super::sheet::{INK, Sheet};
use crate::canvas::{Color, Rect};
use crate::raster::Camera;

/// Each shape is drawn twice, larger in ink and then bright, so that it shows on any background.
const PASSES: [(f32, Color); 2] = [(1.6, INK), (0.0, Color::hex(0xffe94d))];
/// The arrow circles the crosshair at this distance, where the eye already is.
const ARROW_ORBIT: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub camera: Camera,
    /// The target's corners, in order round it.
    pub corners: [Vec3; 4],
    /// In seconds. The mark pulses with it.
    pub time: f32,
}

impl Marker {
    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let view = self.camera.view();
        let corners = self.corners.map(|corner| view.transform_point3(corner));
        let middle = sheet.size() / 2.0;
        let focal_length = middle.y / (self.camera.vertical_fov / 2.0).tan();
        let project = |point: Vec3| middle + Vec2::new(point.x, -point.y) * focal_length / point.z;
        let centre = corners.iter().sum::<Vec3>() / 4.0;
        let pulse = 2.0 * (7.0 * self.time).sin();

        let window = Rect::around(middle, sheet.size());
        if centre.z <= 0.0 || !window.contains(project(centre)) {
            // For a target behind the player, turning is always a shorter way than looking up.
            let sideways = centre.x + (-centre.z).max(0.0).copysign(centre.x);
            let heading = Vec2::new(sideways, -centre.y).normalize_or(Vec2::X);
            draw_arrow(sheet, middle + heading * (ARROW_ORBIT + pulse), heading, 42.0);
        } else if corners.iter().all(|corner| corner.z > self.camera.near) {
            draw_brackets(sheet, corners.map(project), 6.0 + pulse);
        }
    }
}

/// An angle `gap` outside each corner, and an arrow above them.
fn draw_brackets(sheet: &mut Sheet, corners: [Vec2; 4], gap: f32) {
    let brackets: [_; 4] = std::array::from_fn(|index| {
        let corner = corners[index];
        let edges = [1, 3].map(|step| corners[(index + step) % 4] - corner);
        let tip = corner - gap * (edges[0].normalize_or_zero() + edges[1].normalize_or_zero());
        let [first, last] = edges.map(|edge| tip + (edge * 0.35).clamp_length_max(22.0));
        [first, tip, last]
    });
    for (margin, color) in PASSES {
        for bracket in &brackets {
            sheet.line(bracket, 3.4 + 2.0 * margin, color);
        }
    }
    let top = corners.iter().map(|corner| corner.y).fold(f32::INFINITY, f32::min);
    let across = corners.iter().map(|corner| corner.x).sum::<f32>() / 4.0;
    draw_arrow(sheet, Vec2::new(across, top - gap - 5.0), Vec2::Y, 22.0);
}

fn draw_arrow(sheet: &mut Sheet, tip: Vec2, heading: Vec2, length: f32) {
    let (base, wing) = (tip - heading * 0.5 * length, heading.perp() * 0.33 * length);
    for (margin, color) in PASSES {
        sheet.line(&[base, tip - heading * 0.9 * length], 0.22 * length + 2.0 * margin, color);
        sheet.triangle([tip, base + wing, base - wing], 1.0 + margin, color);
    }
}
