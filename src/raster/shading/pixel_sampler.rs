//! Textures a block of pixels, with a choice of mipmaps for each.

use super::sample::{MipChoice, Taps};
use super::surface::{Hit, Surfaces};
use super::{BLOCK, Paint};
use crate::raster::simd::{Colors, Floats, Ints, Simd};
use crate::raster::{Filter, Texture};

pub struct PixelSampler<'a, S: Simd> {
    texture: &'a Texture,
    filter: Filter,
    choices: [MipChoice<S>; BLOCK],
    taps: [Taps<'a, S>; 2],
    /// Whether any pixel needs a second mipmap.
    blends: bool,
}

impl<'a, S: Simd> PixelSampler<'a, S> {
    #[inline(always)]
    pub fn new(texture: &'a Texture, filter: Filter) -> Self {
        let taps = [Taps::new(texture), Taps::new(texture)];
        Self { texture, filter, choices: Default::default(), taps, blends: false }
    }

    /// Finds the texels of `hits`.
    #[inline(always)]
    pub fn aim(&mut self, paint: &Paint, surfaces: Surfaces<S>, hits: &[Hit<S>]) {
        let (texture, filter) = (self.texture, self.filter);
        let mut blends = Ints::default();
        for (span, (choice, hit)) in self.choices.iter_mut().zip(hits).enumerate() {
            *choice =
                MipChoice::new(texture, filter, surfaces.of(span).footprint(paint, texture, hit));
            blends = blends | choice.blend;
        }
        self.blends = blends.greater(Ints::default()).signs() != 0;

        let steps = texture.size * 128.0;
        let to_texel = Floats::splat(if filter == Filter::Nearest { -0.5 } else { -64.0 });
        let [first, second] = &mut self.taps;
        for (span, (choice, hit)) in self.choices.iter().zip(hits).enumerate() {
            let uv = surfaces.of(span).uv.at(hit.weights);
            let x = uv.x.mul_add(choice.scale() * steps.x, to_texel).round();
            let y = uv.y.mul_add(choice.scale() * steps.y, to_texel).round();
            let mipmap = choice.mipmap(texture);
            // The next mipmap's first centre is half of this one's texels further in.
            let (next_x, next_y) = ((x - 63) >> 1, (y - 63) >> 1);
            // SAFETY: the mipmaps and the taps are all of one texture.
            unsafe {
                first.aim_span(span, &mipmap, x, y);
                second.aim_span(span, &mipmap.next(), next_x, next_y);
            }
        }
    }

    /// Fills `texels`, which has a span for each that was aimed.
    #[inline(always)]
    pub fn read(&self, texels: &mut [Colors<S>]) {
        let [first, second] = &self.taps;
        for (span, (choice, texels)) in self.choices.iter().zip(texels).enumerate() {
            *texels = match self.filter {
                _ if self.blends => first.trilinear(second, Colors::spread(choice.blend), span),
                Filter::Nearest => first.nearest(span),
                Filter::Bilinear | Filter::Trilinear => first.bilinear(span),
            };
        }
    }
}
