//! Samples to pixels with straight alpha.

use glam::Vec3;

use crate::raster::{Image, pack_color, parallel, srgb};

/// Each pixel is the mean, in linear light, of `factor` by `factor` samples. With `coverage` they
/// were drawn over black, and it has the alpha of each.
pub fn resolve(samples: &Image, coverage: Option<&[f32]>, factor: usize) -> Image {
    let linear: [f32; 256] = std::array::from_fn(|level| srgb::to_linear(level as f32 / 255.0));
    // A sample's light times its alpha, and its alpha.
    let weighted = |index: usize| {
        let [_, levels @ ..] = samples.pixels()[index].to_be_bytes();
        let shown = Vec3::from_array(levels.map(f32::from)) / 255.0;
        // Light that is added, as by a glow or a reflection, hides nothing but needs alpha to show.
        match coverage.map_or(1.0, |it| it[index].max(shown.max_element())) {
            1.0.. => (Vec3::from_array(levels.map(|level| linear[usize::from(level)])), 1.0),
            0.0 => (Vec3::ZERO, 0.0),
            alpha => ((shown / alpha).map(srgb::to_linear) * alpha, alpha),
        }
    };
    let width = samples.width() / factor;
    let mut image = Image::new(width, samples.height() / factor);
    parallel::for_each(image.frame().pixels_mut().chunks_mut(width).enumerate(), |(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate() {
            let starts = (0..factor).map(|down| (y * factor + down) * samples.width() + x * factor);
            let square = starts.flat_map(|start| start..start + factor).map(weighted);
            let (light, alpha) =
                square.fold((Vec3::ZERO, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            if alpha > 0.0 {
                let color = (light / alpha).map(srgb::to_shown);
                *pixel = pack_color(color, alpha / (factor * factor) as f32);
            }
        }
    });
    image
}
