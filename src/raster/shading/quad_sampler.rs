//! Textures billboards and sprites, with one choice of mipmaps for all of each.

use glam::{Affine2, Mat2, Vec2};

use super::quad_outline::Band;
use super::sample::{MipChoice, Mipmap, Plane, Taps, fold, to_texel};
use crate::raster::geometry::Quad;
use crate::raster::simd::{Colors, Floats, Simd, kernel};
use crate::raster::texture::Layout;
use crate::raster::{Filter, Texture};

/// The most spans that are read together.
pub const QUEUE: usize = 32;

pub struct QuadSampler<'a, S: Simd> {
    texture: &'a Texture,
    filter: Filter,
    taps: [Taps<S, QUEUE>; 2],
    /// The second mipmap's share in each span, ready for `Colors::repeat`.
    blends: [[i32; 2]; QUEUE],
}

/// Where the pixels of a tile lie in the texture, under one quad.
pub struct QuadMapping<S: Simd> {
    /// Outside these its texels have no alpha. They cut off the corners of a round picture.
    pub visible: Option<[Band; 2]>,
    /// To 128ths of a texel of the first mipmap if it is usual, and else to texture coordinates.
    to_texels: Affine2,
    is_usual: bool,
    mipmaps: [Mipmap<S>; 2],
    blend: [i32; 2],
}

impl<'a, S: Simd> QuadSampler<'a, S> {
    #[inline(always)]
    pub fn new(texture: &'a Texture, filter: Filter) -> Self {
        let filter = filter.min(texture.sampler.filter);
        Self { texture, filter, taps: [Taps::default(); 2], blends: [[0; 2]; QUEUE] }
    }

    /// `to_square` takes the tile's pixels to the quad's unit square.
    #[inline(always)]
    pub fn map(&self, quad: &Quad, to_square: &Affine2) -> QuadMapping<S> {
        let Self { texture, filter, .. } = *self;
        let [first, last] = quad.uv;
        let to_uv = stretched(to_square, last - first, first);
        let [across, down] = [to_uv.x_axis, to_uv.y_axis].map(|step| step * texture.size);
        let footprint = across.length_squared().max(down.length_squared());
        let choice = MipChoice::<S>::new(texture, filter, Floats::splat(footprint));
        let (mipmap, blend) = (choice.mipmap(texture), choice.blend.to_array()[0]);
        let size = texture.size * (choice.scale().to_array()[0] * 128.0);

        let level = choice.level.to_array()[0] as usize + usize::from(blend != 0);
        let is_inside =
            first.min(last).min_element() >= 0.0 && first.max(last).max_element() <= 1.0;
        let visible = texture.visible[level % 16].filter(|_| is_inside);
        let is_usual = texture.wraps_by_mask() && texture.layout == Layout::Paired;
        let to_texels = stretched(&to_uv, size, Vec2::splat(to_texel(filter)));
        QuadMapping {
            visible: visible.map(|diagonals| Band::diagonals(&to_uv, diagonals)),
            to_texels: if is_usual { to_texels } else { to_uv },
            is_usual,
            mipmaps: [mipmap, if is_usual { mipmap.next() } else { choice.second_mipmap(texture) }],
            blend: [blend << 16 | blend; 2],
        }
    }

    /// Finds the texels of one span. `BLENDS` must be set if the mapping blends.
    ///
    /// # Safety
    ///
    /// `mapping` must be from this sampler, and `USUAL` say whether it is [usual](QuadMapping::is_usual).
    #[inline(always)]
    pub unsafe fn aim<const BLENDS: bool, const USUAL: bool>(
        &mut self,
        span: usize,
        mapping: &QuadMapping<S>,
        [x, y]: [Floats<S>; 2],
    ) {
        let Affine2 { matrix2: steps, translation } = &mapping.to_texels;
        let mut places = [Floats::default(); 2];
        for (axis, place) in places.iter_mut().enumerate() {
            let start =
                y.mul_add(Floats::splat(steps.y_axis[axis]), Floats::splat(translation[axis]));
            *place = x.mul_add(Floats::splat(steps.x_axis[axis]), start);
        }
        self.blends[span] = mapping.blend;
        let [first, second] = &mapping.mipmaps;
        if USUAL {
            let [x, y] = [places[0].round(), places[1].round()];
            // SAFETY: the caller vouches for the mapping.
            let (first, second) = unsafe { (first.known(true), second.known(true)) };
            self.taps[0].aim_span(span, &first, x, y);
            if BLENDS {
                self.taps[1].aim_next_span(span, &second, x, y);
            }
        } else {
            let wrap = self.texture.sampler.wrap;
            let uv = fold(wrap, places);
            self.taps[0].aim_folded(span, first, (wrap, self.filter), uv);
            if BLENDS {
                self.taps[1].aim_folded(span, second, (wrap, self.filter), uv);
            }
        }
    }

    /// Reads the first spans that it was aimed at.
    #[inline(always)]
    pub fn read(&self, texels: &mut [Colors<S>]) {
        match Plane::colors(self.texture) {
            Plane::Paired(words) => kernel!(S, self.read_from(Plane::Paired(words), texels)),
            plane => kernel!(S, self.read_from(plane, texels)),
        }
    }

    #[inline(always)]
    fn read_from(&self, plane: Plane, texels: &mut [Colors<S>]) {
        let ([first, second], len) = (&self.taps, texels.len().min(QUEUE));
        // SAFETY: the callers of `aim` vouch that the taps are of this texture.
        unsafe {
            if self.filter == Filter::Nearest {
                for (span, texels) in texels[..len].iter_mut().enumerate() {
                    *texels = first.nearest(plane, span);
                }
                return;
            }
            for (span, texels) in texels[..len].iter_mut().enumerate() {
                *texels = first.bilinear(plane, span);
            }
            for (span, (texels, &blend)) in texels.iter_mut().zip(&self.blends).enumerate() {
                if blend[0] != 0 {
                    *texels = texels.lerp(second.bilinear(plane, span), Colors::repeat(blend));
                }
            }
        }
    }
}

impl<S: Simd> QuadMapping<S> {
    #[inline(always)]
    pub fn blends(&self) -> bool {
        self.blend[0] != 0
    }

    /// Whether the texture is paired, and wraps by a mask.
    #[inline(always)]
    pub fn is_usual(&self) -> bool {
        self.is_usual
    }
}

/// `transform`, then times `scale` plus `shift`.
#[inline(always)]
fn stretched(transform: &Affine2, scale: Vec2, shift: Vec2) -> Affine2 {
    let steps = Mat2::from_cols(transform.x_axis * scale, transform.y_axis * scale);
    Affine2::from_mat2_translation(steps, transform.translation * scale + shift)
}
