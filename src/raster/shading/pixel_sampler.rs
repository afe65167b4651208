//! Textures a block of pixels, with a choice of mipmaps for each.

use super::sample::{MipChoice, Taps};
use super::surface::{Hit, Surfaces};
use super::{BLOCK, Paint};
use crate::raster::simd::{Colors, Floats, Ints, Simd};
use crate::raster::{Filter, Texture, Wrap};

pub struct PixelSampler<'a, S: Simd> {
    texture: &'a Texture,
    filter: Filter,
    taps: [Taps<'a, S>; 2],
    choices: [MipChoice<S>; BLOCK],
    blends: bool,
}

impl<'a, S: Simd> PixelSampler<'a, S> {
    #[inline(always)]
    pub fn new(texture: &'a Texture, filter: Filter) -> Self {
        Self {
            texture,
            filter,
            taps: [Taps::new(texture), Taps::new(texture)],
            choices: Default::default(),
            blends: false,
        }
    }

    /// Sets a span of `texels` for each of `hits`.
    #[inline(always)]
    pub fn sample(
        &mut self,
        paint: &Paint,
        surfaces: Surfaces<S>,
        hits: &[Hit<S>],
        texels: &mut [Colors<S>; BLOCK],
    ) {
        self.aim(paint, surfaces, hits);
        self.read(&mut texels[..hits.len()]);
    }

    /// Finds a span of texels for each of `hits`.
    #[inline(always)]
    pub fn aim(&mut self, paint: &Paint, surfaces: Surfaces<S>, hits: &[Hit<S>]) {
        let (texture, filter) = (self.texture, self.filter);
        let mut blends = Ints::default();
        for (span, (choice, hit)) in self.choices.iter_mut().zip(hits).enumerate() {
            let footprint = surfaces.of(span).footprint(paint, texture, hit);
            *choice = MipChoice::new(texture, filter, footprint);
            blends = blends | choice.blend;
        }
        self.blends = blends.greater(Ints::default()).signs() != 0;
        for (span, hit) in hits.iter().enumerate().take(BLOCK) {
            let (uv, choice) = (surfaces.of(span).uv.at(hit.weights), self.choices[span]);
            self.aim_span(span, &choice, self.blends, [uv.x, uv.y]);
        }
    }

    /// Asks for the first spans that it was aimed at to be cached.
    #[inline(always)]
    pub fn prefetch(&self, spans: usize) {
        for taps in &self.taps[..1 + usize::from(self.blends)] {
            (0..spans.min(BLOCK)).for_each(|span| taps.prefetch_span(span));
        }
    }

    /// Reads the first spans that it was aimed at.
    #[inline(always)]
    pub fn read(&self, texels: &mut [Colors<S>]) {
        for (span, (choice, texels)) in self.choices.iter().zip(texels).enumerate() {
            *texels = self.read_span(span, choice, self.blends);
        }
    }

    /// Finds one span's texels, in two mipmaps if it `blends`. `choice` is for this texture.
    #[inline(always)]
    fn aim_span(&mut self, span: usize, choice: &MipChoice<S>, blends: bool, uv: [Floats<S>; 2]) {
        let (mipmap, [x, y]) = (choice.mipmap(self.texture), self.position(uv, choice.scale()));
        // SAFETY: the mipmap and the taps are of one texture.
        unsafe { self.taps[0].aim_span(span, &mipmap, x, y) };
        if blends {
            // The next mipmap's first centre is half of this one's texels further in.
            let [x, y] = if self.texture.is_clamped() {
                self.position(uv, choice.scale() * 0.5)
            } else {
                [(x - 63) >> 1, (y - 63) >> 1]
            };
            // SAFETY: as above.
            unsafe { self.taps[1].aim_span(span, &mipmap.next(), x, y) };
        }
    }

    #[inline(always)]
    fn read_span(&self, span: usize, choice: &MipChoice<S>, blends: bool) -> Colors<S> {
        let [first, second] = &self.taps;
        match self.filter {
            _ if blends => first.trilinear(second, Colors::spread(choice.blend), span),
            Filter::Nearest => first.nearest(span),
            Filter::Bilinear | Filter::Trilinear => first.bilinear(span),
        }
    }

    /// In 128ths of a texel, in the mipmaps that are `scale` times as large as the largest.
    #[inline(always)]
    fn position(&self, uv: [Floats<S>; 2], scale: Floats<S>) -> [Ints<S>; 2] {
        let to_texel = Floats::splat(if self.filter == Filter::Nearest { -0.5 } else { -64.0 });
        let mut position = [Ints::default(); 2];
        for axis in 0..2 {
            let steps = scale * (self.texture.size[axis] * 128.0);
            let mut along = uv[axis].mul_add(steps, to_texel);
            if self.texture.sampler.wrap[axis] == Wrap::Clamp {
                along = along.min(steps - 128.0).at_least(0.0);
            }
            position[axis] = along.round();
        }
        position
    }
}
