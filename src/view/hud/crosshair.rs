//! The mark in the middle of the window.

use glam::Vec2;

use super::sheet::Sheet;
use crate::canvas::Color;
use crate::view::{Crosshair, Preferences};

impl Preferences {
    /// It has a dark edge, so that it shows on white.
    pub(super) fn draw_crosshair(self, sheet: &mut Sheet, centre: Vec2, scale: f32) {
        let ink = Color::hex(self.crosshair_color.rgb());
        for (thickness, color) in [(5.0, Color::BLACK.faded(0.75)), (2.6, ink)] {
            let thickness = thickness * scale;
            match self.crosshair {
                Crosshair::Cross => {
                    for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                        let arm = arm * scale;
                        sheet.line(&[centre + arm * 8.5, centre + arm * 18.5], thickness, color);
                    }
                }
                Crosshair::Ring => {
                    sheet.ring(centre, 14.0 * scale + thickness / 2.0, thickness, color)
                }
                Crosshair::Dot => sheet.disc(centre, thickness / 2.0 + 1.5, color),
                Crosshair::Hidden => return,
            }
            sheet.disc(centre, thickness / 2.0 + 0.3, color);
        }
    }
}
