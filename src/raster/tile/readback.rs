//! Fills a tile with a number for each pixel, in place of its colour.

use bytemuck::cast_slice_mut;

use super::Tile;
use super::lines::LinePass;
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
        self.find_solids(shader, context, bins, index);
        let is_layer = |kind| matches!(kind, Kind::Layer(_) | Kind::Quad);
        let has_layers = context.draws.segments[LinePass::Layer as usize] > 0
            || self.entries.iter().any(|(_, it)| is_layer(it.kind));
        if has_layers && what == Readback::Coverage {
            // What the layers let through is how much they differ over white and over black.
            self.blend_over(shader, context, bins, index, 0xFF_FFFF);
            let over_white = self.pixels.0;
            self.find_solids(shader, context, bins, index);
            self.blend_over(shader, context, bins, index, 0);
            let both = over_white.as_flattened().iter().zip(self.pixels.0.as_flattened());
            for (passed, (&light, &dark)) in passed.as_flattened_mut().iter_mut().zip(both) {
                *passed = (brightness(light) - brightness(dark)).clamp(0.0, 1.0);
            }
        }
        kernel!(S, self.visibility.split_cells::<S>(u64::MAX));
        let (depths, far) =
            (self.visibility.depths.0.as_flattened(), context.lens.depth(context.lens.far));
        let values = cast_slice_mut::<_, f32>(&mut self.pixels.0);
        for (pixel, (value, &depth)) in values.iter_mut().zip(depths).enumerate() {
            *value = match (what, depth > far) {
                (Readback::Depth, true) => context.lens.z_at(depth),
                (Readback::Depth, false) => f32::INFINITY,
                (Readback::Coverage, true) => 1.0,
                (Readback::Coverage, false) => 1.0 - passed.as_flattened()[pixel],
            };
        }
    }

    fn find_solids<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        index: usize,
    ) {
        self.find_nearest(shader, context, bins, index);
        self.draw_lines::<S>(LinePass::Solid, context, bins, index);
    }

    fn blend_over<S: Simd>(
        &mut self,
        shader: &mut Shader<S>,
        context: &Context,
        bins: &[Bins],
        index: usize,
        color: i32,
    ) {
        self.pixels.0.fill([color; 8]);
        self.find_lamps(context);
        self.shade_layers(shader, context, bins);
        self.draw_lines::<S>(LinePass::Layer, context, bins, index);
        self.shade_quads::<S>(context, bins);
    }
}

fn brightness(pixel: i32) -> f32 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    (red + green + blue) / 765.0
}
