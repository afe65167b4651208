//! Which corners of a picture are wholly transparent, so that a billboard need not draw them.

use glam::Vec2;

use crate::raster::Image;

/// The least and the greatest of u + v, and of u - v, at which a sample can have any alpha.
pub type Diagonals = [[f32; 2]; 2];

/// What leaves out nothing of the unit square.
const WHOLE: Diagonals = [[0.0, 2.0], [-1.0, 1.0]];
/// Cutting less than this off the diagonals in all is not worth the test.
const WORTH_CUTTING: f32 = 0.5;

/// Those of one mipmap that repeats, widened to take in the larger mipmaps' `so_far`.
pub fn widened(mipmap: &Image, mut so_far: Diagonals) -> Diagonals {
    let (width, height) = (mipmap.width() as isize, mipmap.height() as isize);
    let texel = Vec2::new(width as f32, height as f32).recip();
    // A filter reaches one texel each way, and so also the texels just beyond an edge.
    let reach = texel.element_sum();
    for y in -1..height + 1 {
        let shows = |x: &isize| {
            mipmap.pixel(x.rem_euclid(width) as usize, y.rem_euclid(height) as usize) >> 24 != 0
        };
        let Some(first) = (-1..width + 1).find(shows) else { continue };
        for x in [first, (first..width + 1).rfind(shows).unwrap_or(first)] {
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) * texel;
            for ([least, most], along) in so_far.iter_mut().zip([uv.x + uv.y, uv.x - uv.y]) {
                (*least, *most) = (least.min(along - reach), most.max(along + reach));
            }
        }
    }
    so_far
}

/// Those of a picture that has no alpha but at its very centre, from which to start widening.
pub const LEAST: Diagonals = [[0.999, 1.001], [-0.001, 0.001]];

pub fn is_worth_cutting(diagonals: &Diagonals) -> bool {
    let cut = |([least, most], [low, high]): (&[f32; 2], [f32; 2])| {
        (least - low).max(0.0) + (high - most).max(0.0)
    };
    diagonals.iter().zip(WHOLE).map(cut).sum::<f32>() > WORTH_CUTTING
}
