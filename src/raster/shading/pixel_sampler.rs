//! Reads one texture for a block of pixels, with a choice of mipmaps for each.

use super::BLOCK;
use super::points::{Points, spans};
use super::reader::{Planes, Reader};
use super::sample::{Chooser, MipChoice, Mipmap, Plane, Taps, fold, to_texel};
use super::sources::Source;
use crate::raster::simd::{Floats, Ints, Simd, kernel};
use crate::raster::texture::Layout;
use crate::raster::{Filter, Wrap};

/// The most times that the anisotropic filter takes a pixel to be longer than it is wide.
const MAX_ANISOTROPY: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct PixelSampler<S: Simd> {
    taps: [Taps<S>; 2],
    uvs: [[Floats<S>; 2]; BLOCK],
    /// Each pixel's first mipmap, and the share of the next.
    levels: [Ints<S>; BLOCK],
    shares: [Ints<S>; BLOCK],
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

/// The bits that are set in any of a block's choices of mipmaps, and in all its levels.
struct Survey<S: Simd> {
    any: MipChoice<S>,
    all_levels: Ints<S>,
}

impl<S: Simd> Survey<S> {
    #[inline(always)]
    fn new() -> Self {
        Self { any: MipChoice::default(), all_levels: Ints::splat(-1) }
    }
}

impl<S: Simd> PixelSampler<S> {
    /// Finds the texels of `points`, and asks for them to be cached.
    #[inline(always)]
    pub fn aim(&mut self, source: Source, points: &Points<S>) {
        kernel!(S, {
            let Source { texture, filter, slot, .. } = source;
            let (scale, chooser) =
                (points.paint.texel_scale(texture), Chooser::new(texture, filter));
            let mut survey = Survey::new();
            for (span, surface, hit) in points.iter() {
                let place = surface.place(scale, slot, hit);
                let choice = chooser.choose(place.footprint());
                self.uvs[span] = place.uv;
                self.set_choice(span, choice, &mut survey);
            }
            self.sum_up(survey);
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
        let Source { texture, filter, slot, .. } = source;
        let mut probes = [Probes::default(); BLOCK];
        let (mut most, mut survey) = (Floats::default(), Survey::new());
        for (span, surface, hit) in points.iter() {
            let place = surface.place(points.paint.texel_scale(texture), slot, hit);
            let ([across, down], [width, height]) = (place.sides, place.squared_sides());
            let (long, short) = (width.max(height), width.min(height).at_least(1.0));
            let squared_ratio = (long / short).clamp(1.0, MAX_ANISOTROPY * MAX_ANISOTROPY);
            let choice = Chooser::new(texture, filter).choose(long / squared_ratio);
            self.set_choice(span, choice, &mut survey);
            most = most.max(squared_ratio);

            let (is_tall, share) = (width.less(height), squared_ratio.rough_rsqrt());
            let u = Floats::select(is_tall, down[0], across[0]) * texture.size.x.recip();
            let v = Floats::select(is_tall, down[1], across[1]) * texture.size.y.recip();
            let outer = (-share + 1.0) * 0.5;
            let inner = outer.min(share * 0.5);
            let reaches = [[u * outer, v * outer], [u * inner, v * inner]];
            probes[span] = Probes { centre: place.uv, reaches };
        }
        self.sum_up(survey);
        let exceeds =
            [Floats::splat(1.0).less(most).signs(), Floats::splat(4.0).less(most).signs()];
        (probes, 1 << (u8::from(exceeds[0] != 0) + u8::from(exceeds[1] != 0)))
    }

    #[inline(always)]
    fn set_choice(&mut self, span: usize, choice: MipChoice<S>, survey: &mut Survey<S>) {
        let (MipChoice { level, blend }, any) = (choice, survey.any);
        (self.levels[span], self.shares[span]) = (level, blend);
        survey.any = MipChoice { level: any.level | level, blend: any.blend | blend };
        survey.all_levels = survey.all_levels & level;
    }

    #[inline(always)]
    fn sum_up(&mut self, Survey { any, all_levels }: Survey<S>) {
        let first = Ints::splat(any.level.to_array()[0]);
        self.blends = any.blend.greater(Ints::default()).signs() != 0;
        self.is_even = (any.level.equal(first) & all_levels.equal(first)).signs() == 0xFF;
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
            match (source.texture.layout == Layout::Paired, source.folds) {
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
    unsafe fn find_taps<const PAIRED: bool, const FOLDS: bool>(
        &mut self,
        source: Source,
        len: usize,
    ) {
        let Self { ref mut taps, ref uvs, ref levels, blends, is_even, .. } = *self;
        // SAFETY: the caller vouches for the layout.
        unsafe {
            if is_even {
                let even = Levels::<S, FOLDS>::new(source, levels[0], PAIRED);
                for span in spans(len) {
                    even.aim(taps, span, uvs[span], blends);
                }
            } else {
                for span in spans(len) {
                    Levels::<S, FOLDS>::new(source, levels[span], PAIRED)
                        .aim(taps, span, uvs[span], blends);
                }
            }
        }
        self.prefetch(Plane::colors(source.texture), len);
    }

    /// A cache line holds so few wide texels that a cell's diagonals miss many of its lines.
    #[inline(always)]
    fn prefetch(&self, plane: Plane, len: usize) {
        let [first, second] = std::hint::black_box(&self.taps);
        let seconds = spans(if self.blends { len } else { 0 });
        if matches!(plane, Plane::Wide(_)) {
            for span in spans(len) {
                first.prefetch_pixels(plane, span, [0, 1, 2, 3, 4, 5, 6, 7]);
            }
            for span in seconds {
                second.prefetch_pixels(plane, span, [0, 2, 5, 7]);
            }
        } else {
            for span in spans(len) {
                first.prefetch_across(plane, span);
            }
            for span in seconds {
                second.prefetch_diagonal(plane, span);
            }
        }
    }

    /// Reads all the maps that a texture holds.
    ///
    /// # Safety
    ///
    /// It must last have been aimed at `source`, for at least `len` spans.
    #[inline(always)]
    pub unsafe fn read(&self, source: Source, len: usize, planes: &mut Planes<S>) {
        let (filter, blends) = (source.filter, self.blends.then_some(&self.shares));
        // SAFETY: the caller vouches for the aim.
        unsafe {
            Reader { taps: &self.taps, len, filter, blends }.read(
                source.texture,
                source.is_whole,
                planes,
            )
        };
    }
}

/// The two mipmaps that each lane reads. `FOLDS` must be set unless a mask can wrap positions.
struct Levels<S: Simd, const FOLDS: bool> {
    mipmaps: [Mipmap<S>; 2],
    /// The first one's width and height, in 128ths of a texel.
    steps: [Floats<S>; 2],
    wrap: [Wrap; 2],
    filter: Filter,
}

impl<S: Simd, const FOLDS: bool> Levels<S, FOLDS> {
    /// # Safety
    ///
    /// `level` must have been chosen for the texture, and `is_paired` say whether that is its layout.
    #[inline(always)]
    unsafe fn new(Source { texture, filter, .. }: Source, level: Ints<S>, is_paired: bool) -> Self {
        let choice = MipChoice { level, blend: Ints::default() };
        let size = texture.size * 128.0;
        // SAFETY: the caller vouches for the layout.
        let mipmaps = unsafe {
            let first = choice.mipmap(texture).known(is_paired);
            [
                first,
                if FOLDS { choice.second_mipmap(texture).known(is_paired) } else { first.next() },
            ]
        };
        let steps = [choice.scale() * size.x, choice.scale() * size.y];
        Self { mipmaps, steps, wrap: texture.sampler.wrap, filter }
    }

    #[inline(always)]
    fn aim(
        &self,
        [first, second]: &mut [Taps<S>; 2],
        span: usize,
        [u, v]: [Floats<S>; 2],
        blends: bool,
    ) {
        if FOLDS {
            let uv = fold(self.wrap, [u, v]);
            first.aim_folded(span, &self.mipmaps[0], (self.wrap, self.filter), uv);
            if blends {
                second.aim_folded(span, &self.mipmaps[1], (self.wrap, self.filter), uv);
            }
            return;
        }
        let to_texel = Floats::splat(to_texel(self.filter));
        let x = u.mul_add(self.steps[0], to_texel).round();
        let y = v.mul_add(self.steps[1], to_texel).round();
        first.aim_span(span, &self.mipmaps[0], x, y);
        if blends {
            second.aim_next_span(span, &self.mipmaps[1], x, y);
        }
    }
}
