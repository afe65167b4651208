//! Textures a billboard or a sprite, with one choice of mipmaps for all of it.

use glam::Vec2;

use super::sample::{MipChoice, Mipmap, Taps};
use crate::raster::geometry::Quad;
use crate::raster::simd::{Colors, Floats, Simd};
use crate::raster::{Filter, Texture, Wrap};

pub struct QuadSampler<'a, S: Simd> {
    is_nearest: bool,
    /// The second mipmap's share, if it has any.
    blend: Option<Colors<S>>,
    levels: [Level<'a, S>; 2],
}

/// One mipmap, and the way from the quad's unit square to 128ths of its texels.
struct Level<'a, S: Simd> {
    taps: Taps<'a, S>,
    mipmap: Mipmap<S>,
    scale: Vec2,
    shift: Vec2,
    least: Vec2,
    most: Vec2,
}

impl<'a, S: Simd> QuadSampler<'a, S> {
    #[inline(always)]
    pub fn new(quad: &Quad, texture: &'a Texture, filter: Filter) -> Self {
        let filter = filter.min(texture.sampler.filter);
        let (steps, texels) = (quad.to_square.matrix2, (quad.uv[1] - quad.uv[0]) * texture.size);
        let [across, down] = [steps.x_axis, steps.y_axis].map(|it| (it * texels).length_squared());
        let choice = MipChoice::new(texture, filter, Floats::splat(across.max(down)));
        let (mipmap, size) = (choice.mipmap(texture), texture.size * choice.scale().to_array()[0]);
        let is_nearest = filter == Filter::Nearest;
        Self {
            is_nearest,
            blend: if choice.blends() { Some(Colors::spread(choice.blend)) } else { None },
            levels: [
                Level::new(quad, texture, mipmap, size, is_nearest),
                Level::new(quad, texture, mipmap.next(), size / 2.0, is_nearest),
            ],
        }
    }

    /// Finds the texels of a block of places in the unit square.
    #[inline(always)]
    pub fn aim(&mut self, places: &[[Floats<S>; 2]]) {
        for level in &mut self.levels[..1 + usize::from(self.blend.is_some())] {
            level.aim(places);
        }
    }

    #[inline(always)]
    pub fn read(&self, span: usize) -> Colors<S> {
        let [first, second] = &self.levels;
        match self.blend {
            Some(blend) => first.taps.trilinear(&second.taps, blend, span),
            None if self.is_nearest => first.taps.nearest(span),
            None => first.taps.bilinear(span),
        }
    }
}

impl<'a, S: Simd> Level<'a, S> {
    /// `mipmap` is of `texture`, and `size` texels large.
    #[inline(always)]
    fn new(
        quad: &Quad,
        texture: &'a Texture,
        mipmap: Mipmap<S>,
        size: Vec2,
        is_nearest: bool,
    ) -> Self {
        let (steps, to_texel) = (size * 128.0, if is_nearest { 0.5 } else { 64.0 });
        let is_clamped = texture.sampler.wrap.map(|wrap| wrap == Wrap::Clamp).into();
        Self {
            taps: Taps::new(texture),
            mipmap,
            scale: (quad.uv[1] - quad.uv[0]) * steps,
            shift: quad.uv[0] * steps - to_texel,
            least: Vec2::select(is_clamped, Vec2::ZERO, Vec2::MIN),
            most: Vec2::select(is_clamped, steps - 128.0, Vec2::MAX),
        }
    }

    #[inline(always)]
    fn aim(&mut self, places: &[[Floats<S>; 2]]) {
        let Self { mipmap, scale, shift, least, most, .. } = *self;
        for (span, &[s, t]) in places.iter().enumerate() {
            let x = s.mul_add(Floats::splat(scale.x), Floats::splat(shift.x));
            let y = t.mul_add(Floats::splat(scale.y), Floats::splat(shift.y));
            let x = x.min(Floats::splat(most.x)).at_least(least.x).round();
            let y = y.min(Floats::splat(most.y)).at_least(least.y).round();
            // SAFETY: the mipmap and the taps are of one texture.
            unsafe { self.taps.aim_span(span, &mipmap, x, y) };
        }
    }
}
