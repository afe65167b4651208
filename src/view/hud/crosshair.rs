//! The mark in the middle of the window.

use glam::Vec2;

use super::sheet::Sheet;
use crate::canvas::Color;
use crate::view::Crosshair;

impl Crosshair {
    /// It has a dark edge, so that it shows on white.
    pub(super) fn draw(self, sheet: &mut Sheet, centre: Vec2, scale: f32) {
        for (thickness, color) in [(5.0, Color::BLACK.faded(0.75)), (2.6, Color::WHITE)] {
            let thickness = thickness * scale;
            match self {
                Self::Cross => {
                    for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                        let arm = arm * scale;
                        sheet.line(&[centre + arm * 8.5, centre + arm * 18.5], thickness, color);
                    }
                }
                Self::Ring => sheet.ring(centre, 14.0 * scale + thickness / 2.0, thickness, color),
                Self::Dot => sheet.disc(centre, thickness / 2.0 + 1.5, color),
                Self::Hidden => return,
            }
            sheet.disc(centre, thickness / 2.0 + 0.3, color);
        }
    }
}
