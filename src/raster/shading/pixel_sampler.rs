//! Reads one texture for a block of pixels, with a choice of mipmaps for each.

use super::BLOCK;
use super::points::{Points, spans};
use super::sample::{MipChoice, Mipmap, Plane, Taps};
use super::surface::Coordinates;
use crate::raster::simd::{Colors, Floats, Ints, Simd, kernel};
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
    uvs: [[Floats<S>; 2]; BLOCK],
    choices: [MipChoice<S>; BLOCK],
    /// Whether any pixel reads a second mipmap.
    blends: bool,
    /// Whether all have the same first mipmap.
    is_even: bool,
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
        kernel!(S, {
            let (Source { texture, filter, coordinates }, paint) = (source, points.paint);
            for (span, surface, hit) in points.iter() {
                let place = surface.place(paint, texture.size, coordinates, hit);
                let choice = MipChoice::rough(texture, filter, place.footprint());
                (self.uvs[span], self.choices[span]) = (place.uv, choice);
            }
            self.survey_choices(points.len());
        });
        self.aim_at_uvs(source, points.len());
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
        let mut most = Floats::default();
        for (span, surface, hit) in points.iter() {
            let place = surface.place(points.paint, texture.size, coordinates, hit);
            let ([across, down], [width, height]) = (place.sides, place.squared_sides());
            let (long, short) = (width.max(height), width.min(height).at_least(1.0));
            let squared_ratio = (long / short).clamp(1.0, MAX_ANISOTROPY * MAX_ANISOTROPY);
            self.choices[span] = MipChoice::rough(texture, filter, long / squared_ratio);
            most = most.max(squared_ratio);

            let (is_tall, share) = (width.less(height), squared_ratio.rough_rsqrt());
            let u = Floats::select(is_tall, down[0], across[0]) * texture.size.x.recip();
            let v = Floats::select(is_tall, down[1], across[1]) * texture.size.y.recip();
            let outer = (-share + 1.0) * 0.5;
            let inner = outer.min(share * 0.5);
            let reaches = [[u * outer, v * outer], [u * inner, v * inner]];
            probes[span] = Probes { centre: place.uv, reaches };
        }
        self.survey_choices(points.len());
        let exceeds =
            [Floats::splat(1.0).less(most).signs(), Floats::splat(4.0).less(most).signs()];
        (probes, 1 << (u8::from(exceeds[0] != 0) + u8::from(exceeds[1] != 0)))
    }

    #[inline(always)]
    fn survey_choices(&mut self, len: usize) {
        let first = Ints::splat(self.choices[0].level().to_array()[0]);
        let (mut blends, mut differences) = (Ints::default(), Ints::default());
        for choice in &self.choices[spans(len)] {
            (blends, differences) = (blends | choice.blend, differences | (choice.level() ^ first));
        }
        self.blends = blends.greater(Ints::default()).signs() != 0;
        self.is_even = differences.greater(Ints::default()).signs() == 0;
    }

    /// Finds the texels of one of the four probes.
    #[inline(always)]
    pub fn aim_probe(&mut self, source: Source, probes: &[Probes<S>], probe: usize) {
        let sign = Floats::splat([1.0, -1.0][probe % 2]);
        for (uv, Probes { centre, reaches }) in self.uvs.iter_mut().zip(probes) {
            let [u, v] = reaches[probe / 2];
            *uv = [u.mul_add(sign, centre[0]), v.mul_add(sign, centre[1])];
        }
        self.aim_at_uvs(source, probes.len());
    }

    /// Each arm compiles to a loop with no choice in it but that of a second mipmap.
    fn aim_at_uvs(&mut self, source: Source, len: usize) {
        // SAFETY: each arm is for its layout.
        unsafe {
            match (source.texture.layout == Layout::Paired, source.texture.is_clamped()) {
                (true, false) => kernel!(S, self.find_taps::<true, false>(source, len)),
                (true, true) => kernel!(S, self.find_taps::<true, true>(source, len)),
                (false, false) => kernel!(S, self.find_taps::<false, false>(source, len)),
                (false, true) => kernel!(S, self.find_taps::<false, true>(source, len)),
            }
        }
    }

    /// # Safety
    ///
    /// `PAIRED` must say whether that is the texture's layout.
    #[inline(always)]
    unsafe fn find_taps<const PAIRED: bool, const CLAMPS: bool>(
        &mut self,
        source: Source,
        len: usize,
    ) {
        let Self { ref mut taps, ref uvs, ref choices, blends, is_even } = *self;
        // SAFETY: the caller vouches for the layout.
        unsafe {
            if is_even {
                let levels = Levels::<S, CLAMPS>::new(source, &choices[0], PAIRED);
                for span in spans(len) {
                    levels.aim(taps, span, uvs[span], blends);
                }
            } else {
                for span in spans(len) {
                    Levels::<S, CLAMPS>::new(source, &choices[span], PAIRED)
                        .aim(taps, span, uvs[span], blends);
                }
            }
        }
        let plane = Plane::colors(source.texture);
        let [first, second] = std::hint::black_box(&self.taps);
        for span in spans(len) {
            first.prefetch_sides(plane, span);
            if blends {
                first.prefetch_middle(plane, span);
                second.prefetch_sides(plane, span);
            }
        }
    }

    /// Reads a texture's colours, and the other half of its texels if they are wide.
    ///
    /// # Safety
    ///
    /// It must last have been aimed at `source`, for at least `len` spans.
    #[inline(always)]
    pub unsafe fn read(&self, source: Source, len: usize, halves: &mut [[Colors<S>; BLOCK]; 2]) {
        let Source { texture, filter, .. } = source;
        // SAFETY: the caller vouches for the aim.
        unsafe {
            // Each arm compiles to loops with no choice in them.
            match Plane::colors(texture) {
                Plane::Paired(words) => {
                    kernel!(S, self.read_plane(Plane::Paired(words), filter, len, &mut halves[0]))
                }
                Plane::Narrow(texels) => self.read_narrow(texels, filter, len, &mut halves[0]),
                Plane::Wide(words) => kernel!(S, self.read_wide(words, filter, len, halves)),
            }
        }
    }

    /// # Safety
    ///
    /// It must last have been aimed, for `len` spans, at a texture whose strips `plane` matches.
    pub unsafe fn read_narrow(
        &self,
        plane: &[u32],
        filter: Filter,
        len: usize,
        texels: &mut [Colors<S>; BLOCK],
    ) {
        // SAFETY: the caller vouches for the aim.
        kernel!(S, unsafe { self.read_plane(Plane::Narrow(plane), filter, len, texels) });
    }

    #[inline(always)]
    unsafe fn read_plane(
        &self,
        plane: Plane,
        filter: Filter,
        len: usize,
        texels: &mut [Colors<S>; BLOCK],
    ) {
        let [first, second] = &self.taps;
        // SAFETY: the caller vouches for the aim.
        unsafe {
            if filter == Filter::Nearest {
                for span in spans(len) {
                    texels[span] = first.nearest(plane, span);
                }
                return;
            }
            for span in spans(len) {
                texels[span] = first.bilinear(plane, span);
            }
            for span in spans(if self.blends { len } else { 0 }) {
                let blend = Colors::spread(self.choices[span].blend);
                texels[span] = texels[span].lerp(second.bilinear(plane, span), blend);
            }
        }
    }

    #[inline(always)]
    unsafe fn read_wide(
        &self,
        words: &[u64],
        filter: Filter,
        len: usize,
        [colors, surfaces]: &mut [[Colors<S>; BLOCK]; 2],
    ) {
        let [first, second] = &self.taps;
        // SAFETY: the caller vouches for the aim.
        unsafe {
            if filter == Filter::Nearest {
                for span in spans(len) {
                    [colors[span], surfaces[span]] = first.both_halves(words, span, false);
                }
                return;
            }
            for span in spans(len) {
                [colors[span], surfaces[span]] = first.both_halves(words, span, true);
            }
            for span in spans(if self.blends { len } else { 0 }) {
                let [color, surface] = second.both_halves(words, span, true);
                let blend = Colors::spread(self.choices[span].blend);
                colors[span] = colors[span].lerp(color, blend);
                surfaces[span] = surfaces[span].lerp(surface, blend);
            }
        }
    }
}

/// The two mipmaps that each lane reads. `CLAMPS` must be set if the texture is clamped.
struct Levels<S: Simd, const CLAMPS: bool> {
    mipmap: Mipmap<S>,
    /// The first one's width and height, in 128ths of a texel.
    steps: [Floats<S>; 2],
    /// From a texel's corner to where it is read from.
    to_texel: Floats<S>,
    wrap: [Wrap; 2],
}

impl<S: Simd, const CLAMPS: bool> Levels<S, CLAMPS> {
    /// # Safety
    ///
    /// `is_paired` must say whether that is the texture's layout.
    #[inline(always)]
    unsafe fn new(
        Source { texture, filter, .. }: Source,
        choice: &MipChoice<S>,
        is_paired: bool,
    ) -> Self {
        let size = texture.size * 128.0;
        Self {
            // SAFETY: the caller vouches for the layout.
            mipmap: unsafe { choice.mipmap(texture).known(is_paired) },
            steps: [choice.scale() * size.x, choice.scale() * size.y],
            to_texel: Floats::splat(if filter == Filter::Nearest { -0.5 } else { -64.0 }),
            wrap: texture.sampler.wrap,
        }
    }

    #[inline(always)]
    fn aim(
        &self,
        [first, second]: &mut [Taps<S>; 2],
        span: usize,
        uv: [Floats<S>; 2],
        blends: bool,
    ) {
        let [x, y] = self.position(uv, 1.0);
        first.aim_span(span, &self.mipmap, x, y);
        if blends && CLAMPS {
            let [x, y] = self.position(uv, 0.5);
            second.aim_span(span, &self.mipmap.next(), x, y);
        } else if blends {
            second.aim_next_span(span, &self.mipmap.next(), x, y);
        }
    }

    /// In 128ths of a texel, in the mipmap that is `scale` times as large as the first.
    #[inline(always)]
    fn position(&self, uv: [Floats<S>; 2], scale: f32) -> [Ints<S>; 2] {
        let mut position = [Ints::default(); 2];
        for axis in 0..2 {
            let steps = self.steps[axis] * scale;
            let mut along = uv[axis].mul_add(steps, self.to_texel);
            if CLAMPS && self.wrap[axis] == Wrap::Clamp {
                along = along.min(steps - 128.0).at_least(0.0);
            }
            position[axis] = along.round();
        }
        position
    }
}
