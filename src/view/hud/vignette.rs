//! The red that rims the window when the player is hurt, in either game.

use glam::Vec2;

use super::sheet::Sheet;
use crate::canvas::{Color, Rect};

pub(super) fn draw_vignette(sheet: &mut Sheet, strength: f32) {
    const BANDS: u8 = 12;
    const BAND: f32 = 5.0;
    for band in 0..BANDS {
        let nearness = 1.0 - f32::from(band) / f32::from(BANDS);
        let color = Color::hex(0xe01810).faded(0.55 * strength * nearness * nearness);
        let outer = Rect { min: Vec2::ZERO, max: sheet.size() }.grown(-BAND * f32::from(band));
        let inner = outer.grown(-BAND);
        for (min, max) in [
            (outer.min, outer.max.with_y(inner.min.y)),
            (outer.min.with_y(inner.max.y), outer.max),
            (outer.min.with_y(inner.min.y), inner.min.with_y(inner.max.y)),
            (inner.max.with_y(inner.min.y), outer.max.with_y(inner.max.y)),
        ] {
            sheet.block(Rect { min, max }, color);
        }
    }
}
