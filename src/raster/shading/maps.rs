//! Reads all of a material's maps for a block of pixels. Those that share a texture are found once.

use super::BLOCK;
use super::pixel_sampler::PixelSampler;
use super::points::Points;
use super::reader::Planes;
use super::sources::{MAX_TEXTURES, Source, Sources};
use crate::raster::simd::{Colors, Simd, kernel};
use crate::raster::{Filter, Map};

/// Where the texels of one block lie in each texture.
#[derive(Default)]
pub struct Samplers<S: Simd>([PixelSampler<S>; MAX_TEXTURES]);

/// The filtered texels of one block.
#[derive(Default)]
pub struct Texels<S: Simd>([Planes<S>; MAX_TEXTURES]);

impl<S: Simd> Samplers<S> {
    /// Finds the texels of `points`, and asks for them to be cached.
    #[inline(always)]
    pub fn aim(&mut self, points: &Points<S>) {
        for (index, source) in points.paint.sources.iter() {
            if source.filter != Filter::Anisotropic {
                self.0[index].aim(source, points);
            }
        }
    }

    /// # Safety
    ///
    /// It must last have been aimed at the same `points`.
    #[inline(always)]
    pub unsafe fn read(&mut self, points: &Points<S>, texels: &mut Texels<S>) {
        for (index, source) in points.paint.sources.iter() {
            let (sampler, planes) = (&mut self.0[index], &mut texels.0[index]);
            if source.filter == Filter::Anisotropic {
                kernel!(S, read_anisotropic(sampler, source, points, planes));
            } else {
                // SAFETY: the caller vouches for the aim.
                unsafe { sampler.read(source, points.len(), planes) };
            }
        }
    }
}

impl<S: Simd> Texels<S> {
    /// Reads the light map alone, if there is one.
    pub fn read_light_map(
        &mut self,
        sampler: &mut PixelSampler<S>,
        points: &Points<S>,
    ) -> Option<&[Colors<S>; BLOCK]> {
        let sources = &points.paint.sources;
        let (index, source) = sources.light_map()?;
        sampler.aim(source, points);
        // SAFETY: it has just been aimed.
        unsafe { sampler.read(source, points.len(), &mut self.0[index]) };
        self.light_map(sources)
    }

    #[inline(always)]
    pub fn of(&self, sources: &Sources, map: Map) -> Option<&[Colors<S>; BLOCK]> {
        self.at(sources.place_of(map))
    }

    #[inline(always)]
    pub fn light_map(&self, sources: &Sources) -> Option<&[Colors<S>; BLOCK]> {
        self.at(Some((sources.light_map()?.0 as u8, 0)))
    }

    #[inline(always)]
    fn at(&self, place: Option<(u8, u8)>) -> Option<&[Colors<S>; BLOCK]> {
        let (index, plane) = place?;
        self.0.get(usize::from(index))?.as_flattened().get(usize::from(plane))
    }
}

#[inline(always)]
fn read_anisotropic<S: Simd>(
    sampler: &mut PixelSampler<S>,
    source: Source,
    points: &Points<S>,
    means: &mut Planes<S>,
) {
    let ((probes, count), spans) = (sampler.plan_probes(source, points), points.len());
    let [specular, emissive] = source.texture.extras.each_ref().map(|extra| !extra.is_empty());
    let is_wide = source.texture.holds(Map::Normal) || source.texture.holds(Map::MetallicRoughness);
    let mut planes = Planes::<S>::default();
    for probe in 0..count {
        sampler.aim_probe(source, &probes[..spans], probe);
        // SAFETY: it has just been aimed.
        unsafe { sampler.read(source, spans, if probe == 0 { means } else { &mut planes }) };
        let share = Colors::splat((32768 / (probe + 1)) as i16);
        let pairs = means.as_flattened_mut().iter_mut().zip(planes.as_flattened());
        for ((means, plane), is_held) in pairs.zip([true, is_wide, specular, emissive]) {
            for span in 0..if is_held && probe > 0 { spans } else { 0 } {
                means[span] = means[span].lerp(plane[span], share);
            }
        }
    }
}
