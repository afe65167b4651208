//! Reads one texture for a block of pixels, with a choice of mipmaps for each.

use super::BLOCK;
use super::sample::{MipChoice, Plane, Taps};
use super::surface::{Coordinates, Points};
use crate::raster::simd::{Colors, Floats, Ints, Simd};
use crate::raster::texture::Layout;
use crate::raster::{Filter, Texture, Wrap};

/// The most times that the anisotropic filter takes a pixel to be longer than it is wide.
const MAX_ANISOTROPY: f32 = 4.0;

/// A texture, and how a draw reads it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub texture: &'a Texture,
    pub filter: Filter,
    pub coordinates: Coordinates,
}

#[derive(Clone, Copy, Default)]
pub struct PixelSampler<S: Simd> {
    taps: [Taps<S>; 2],
    choices: [MipChoice<S>; BLOCK],
    /// Whether any pixel reads a second mipmap.
    blends: bool,
}

/// Where the anisotropic filter samples one span: at `centre`, plus and minus each of `reaches`.
#[derive(Clone, Copy, Default)]
pub struct Probes<S: Simd> {
    centre: [Floats<S>; 2],
    reaches: [[Floats<S>; 2]; 2],
}

impl<S: Simd> PixelSampler<S> {
    /// Finds the texels of `points`, and asks for them to be cached.
    #[inline(always)]
    pub fn aim(&mut self, source: Source, points: &Points<S>) {
        let Source { texture, filter, coordinates } = source;
        let mut uvs = [[Floats::default(); 2]; BLOCK];
        let mut blends = Ints::default();
        for (span, surface, hit) in points.iter() {
            let footprint = surface.footprint(points.paint, texture, coordinates, hit);
            self.choices[span] = MipChoice::new(texture, filter, footprint);
            blends = blends | self.choices[span].blend;
            let uv = surface.uvs(coordinates).at(hit.weights);
            uvs[span] = [uv.x, uv.y];
        }
        self.blends = blends.greater(Ints::default()).signs() != 0;
        self.aim_at(source, &uvs[..points.len()]);
    }

    /// Chooses mipmaps as wide as each pixel is, and returns where to sample along its length, and
    /// how many of the probes differ. They part smoothly as a pixel stretches, so nothing pops.
    #[inline(always)]
    pub fn plan_probes(
        &mut self,
        source: Source,
        points: &Points<S>,
    ) -> ([Probes<S>; BLOCK], usize) {
        let Source { texture, filter, coordinates } = source;
        let mut probes = [Probes::default(); BLOCK];
        let (mut blends, mut most) = (Ints::default(), Floats::default());
        for (span, surface, hit) in points.iter() {
            let uvs = surface.uvs(coordinates);
            let [across, down] = surface.slopes(points.paint, hit);
            let (across, down) = (uvs.change(across), uvs.change(down));
            let (width, height) =
                (in_texels(texture, across.x, across.y), in_texels(texture, down.x, down.y));
            let (long, short) = (width.max(height), width.min(height).at_least(1.0));
            let squared_ratio = (long / short).clamp(1.0, MAX_ANISOTROPY * MAX_ANISOTROPY);
            self.choices[span] = MipChoice::new(texture, filter, long / squared_ratio);
            blends = blends | self.choices[span].blend;
            most = most.max(squared_ratio);

            let (is_tall, share) = (width.less(height), squared_ratio.rough_rsqrt());
            let u = Floats::select(is_tall, down.x, across.x);
            let v = Floats::select(is_tall, down.y, across.y);
            let outer = (-share + 1.0) * 0.5;
            let (inner, centre) = (outer.min(share * 0.5), uvs.at(hit.weights));
            let reaches = [[u * outer, v * outer], [u * inner, v * inner]];
            probes[span] = Probes { centre: [centre.x, centre.y], reaches };
        }
        self.blends = blends.greater(Ints::default()).signs() != 0;
        let exceeds =
            [Floats::splat(1.0).less(most).signs(), Floats::splat(4.0).less(most).signs()];
        (probes, 1 << (u8::from(exceeds[0] != 0) + u8::from(exceeds[1] != 0)))
    }

    /// Finds the texels of one of the four probes.
    #[inline(always)]
    pub fn aim_probe(&mut self, source: Source, probes: &[Probes<S>], probe: usize) {
        let mut uvs = [[Floats::default(); 2]; BLOCK];
        let sign = Floats::splat([1.0, -1.0][probe % 2]);
        for (uv, Probes { centre, reaches }) in uvs.iter_mut().zip(probes) {
            let [u, v] = reaches[probe / 2];
            *uv = [u.mul_add(sign, centre[0]), v.mul_add(sign, centre[1])];
        }
        self.aim_at(source, &uvs[..probes.len()]);
    }

    #[inline(always)]
    fn aim_at(&mut self, source: Source, uvs: &[[Floats<S>; 2]]) {
        let (texture, plane) = (source.texture, Plane::colors(source.texture));
        let [first, second] = &mut self.taps;
        for (span, (choice, &uv)) in self.choices.iter().zip(uvs).enumerate() {
            let (mipmap, [x, y]) = (choice.mipmap(texture), position(source, uv, choice.scale()));
            first.aim_span(span, &mipmap, x, y);
            if self.blends && texture.is_clamped() {
                let [x, y] = position(source, uv, choice.scale() * 0.5);
                second.aim_span(span, &mipmap.next(), x, y);
            } else if self.blends {
                second.aim_next_span(span, &mipmap.next(), x, y);
            }
        }
        std::hint::black_box(&mut self.taps);
        let [first, second] = &self.taps;
        for span in 0..uvs.len().min(BLOCK) {
            first.prefetch_every(plane, span, 2);
            if self.blends {
                second.prefetch_every(plane, span, 4);
            }
        }
    }

    /// Reads a texture's colours, and the other half of its texels if they are wide.
    ///
    /// # Safety
    ///
    /// It must last have been aimed at `source`, for at least `spans` spans.
    #[inline(always)]
    pub unsafe fn read(&self, source: Source, spans: usize, halves: &mut [[Colors<S>; BLOCK]; 2]) {
        let Source { texture, filter, .. } = source;
        let ([first, second], [colors, surfaces]) = (&self.taps, halves);
        // SAFETY: the caller vouches for the aim.
        unsafe {
            if texture.layout != Layout::Wide {
                return self.read_plane(Plane::colors(texture), filter, &mut colors[..spans]);
            }
            for span in 0..spans.min(BLOCK) {
                [colors[span], surfaces[span]] =
                    first.both_halves(&texture.words, span, filter != Filter::Nearest);
            }
            for span in 0..if self.blends { spans.min(BLOCK) } else { 0 } {
                let [color, surface] = second.both_halves(&texture.words, span, true);
                let blend = Colors::spread(self.choices[span].blend);
                colors[span] = colors[span].lerp(color, blend);
                surfaces[span] = surfaces[span].lerp(surface, blend);
            }
        }
    }

    /// # Safety
    ///
    /// It must last have been aimed at the texture that `plane` is of, for all of `texels`.
    #[inline(always)]
    pub unsafe fn read_plane(&self, plane: Plane, filter: Filter, texels: &mut [Colors<S>]) {
        let [first, second] = &self.taps;
        for (span, (choice, texels)) in self.choices.iter().zip(texels).enumerate() {
            // SAFETY: the caller vouches for the aim.
            *texels = unsafe {
                if filter == Filter::Nearest {
                    first.nearest(plane, span)
                } else if self.blends {
                    let blend = Colors::spread(choice.blend);
                    first.bilinear(plane, span).lerp(second.bilinear(plane, span), blend)
                } else {
                    first.bilinear(plane, span)
                }
            };
        }
    }
}

/// The squared length of a step in texture coordinates, in texels of the largest mipmap.
#[inline(always)]
pub fn in_texels<S: Simd>(texture: &Texture, u: Floats<S>, v: Floats<S>) -> Floats<S> {
    let (x, y) = (u * texture.size.x, v * texture.size.y);
    x.mul_add(x, y * y)
}

/// In 128ths of a texel, in the mipmaps that are `scale` times as large as the largest.
#[inline(always)]
fn position<S: Simd>(source: Source, uv: [Floats<S>; 2], scale: Floats<S>) -> [Ints<S>; 2] {
    let to_texel = Floats::splat(if source.filter == Filter::Nearest { -0.5 } else { -64.0 });
    let mut position = [Ints::default(); 2];
    for axis in 0..2 {
        let steps = scale * (source.texture.size[axis] * 128.0);
        let mut along = uv[axis].mul_add(steps, to_texel);
        if source.texture.sampler.wrap[axis] == Wrap::Clamp {
            along = along.min(steps - 128.0).at_least(0.0);
        }
        position[axis] = along.round();
    }
    position
}
