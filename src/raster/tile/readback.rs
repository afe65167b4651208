//! Fills a tile with a number for each pixel, in place of its colour.

use bytemuck::cast_slice_mut;

use super::Tile;
use crate::raster::context::Context;
use crate::raster::geometry::{Bins, Kind};
use crate::raster::shading::Shader;
use crate::raster::simd::{Simd, kernel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readback {
    Depth,
    Coverage,
}

impl Tile {
    /// Leaves the bits of an `f32` in each of the pixels of tile `index`.
    pub fn read_back<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        index: usize,
        what: Readback,
    ) {
        let mut passed = [[1.0; 8]; 512];
        self.find_nearest(shader, context, bins, index);
        let is_layer = |kind| matches!(kind, Kind::Layer(_) | Kind::Quad);
        if what == Readback::Coverage && self.entries.iter().any(|(_, it)| is_layer(it.kind)) {
            // What the layers let through is how much they differ over white and over black.
            self.blend_over(shader, context, bins, 0xFF_FFFF);
            let over_white = self.pixels.0;
            self.find_nearest(shader, context, bins, index);
            self.blend_over(shader, context, bins, 0);
            let both = over_white.as_flattened().iter().zip(self.pixels.0.as_flattened());
            for (passed, (&light, &dark)) in passed.as_flattened_mut().iter_mut().zip(both) {
                *passed = (brightness(light) - brightness(dark)).clamp(0.0, 1.0);
            }
        }
        kernel!(S, self.visibility.split_cells::<S>(u64::MAX));
        let (ids, depths) =
            (self.visibility.ids.0.as_flattened(), self.visibility.depths.0.as_flattened());
        let values = cast_slice_mut::<_, f32>(&mut self.pixels.0);
        for (pixel, (value, &id)) in values.iter_mut().zip(ids).enumerate() {
            *value = match (what, id >= 0) {
                (Readback::Depth, true) => context.lens.z_at(depths[pixel]),
                (Readback::Depth, false) => f32::INFINITY,
                (Readback::Coverage, true) => 1.0,
                (Readback::Coverage, false) => 1.0 - passed.as_flattened()[pixel],
            };
        }
    }

    fn blend_over<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        color: i32,
    ) {
        self.pixels.0.fill([color; 8]);
        self.find_lamps(context);
        self.shade_layers(shader, context, bins);
        self.shade_quads::<S>(context, bins);
    }
}

fn brightness(pixel: i32) -> f32 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    (red + green + blue) / 765.0
}
