//! Reads all of a material's maps for a block of pixels. Those that share a texture are found once.

use super::BLOCK;
use super::pixel_sampler::{PixelSampler, Source};
use super::points::Points;
use super::reader::Planes;
use super::surface::Coordinates;
use crate::raster::simd::{Colors, Simd, kernel};
use crate::raster::{Filter, Lighting, Map, Material, Texture};

/// Each kind of [`Map`], and the light map.
const MOST_TEXTURES: usize = 6;
const LIGHT_MAP: usize = 5;

/// The textures that a draw reads, each once.
#[derive(Clone, Copy, Default)]
pub struct Sources<'a> {
    /// The first are set.
    textures: [Option<Source<'a>>; MOST_TEXTURES],
    /// For each map, where [`Texels`] will have it: a texture, and one of its planes.
    places: [Option<(u8, u8)>; MOST_TEXTURES],
}

/// Where the texels of one block lie in each texture.
#[derive(Default)]
pub struct Samplers<S: Simd>([PixelSampler<S>; MOST_TEXTURES]);

/// The filtered texels of one block.
#[derive(Default)]
pub struct Texels<S: Simd>([Planes<S>; MOST_TEXTURES]);

impl<'a> Sources<'a> {
    /// Only the colours, for their alpha.
    pub fn colors(material: &'a Material, filter: Filter) -> Self {
        let mut sources = Self::default();
        sources.add(Map::Color, material.texture.as_deref(), filter);
        sources
    }

    /// All that the material's lighting uses.
    pub fn all(material: &'a Material, filter: Filter) -> Self {
        let mut sources = Self::colors(material, filter);
        if material.lighting != Lighting::Unlit {
            sources.add(Map::Normal, material.normal_map.as_deref(), filter);
        }
        if material.lighting == Lighting::MetallicRoughness {
            sources.add(Map::MetallicRoughness, material.metallic_roughness_map.as_deref(), filter);
        } else {
            sources.add(Map::Specular, material.specular_map.as_deref(), filter);
        }
        sources.add(Map::Emissive, material.emissive_map.as_deref(), filter);
        if let Some(texture) = &material.light_map {
            // It is too smooth to gain from more samples.
            let index = sources.find(texture, filter.min(Filter::Trilinear), Coordinates::Second);
            sources.places[LIGHT_MAP] = Some((index, 0));
        }
        sources
    }

    #[inline]
    fn add(&mut self, map: Map, texture: Option<&'a Texture>, filter: Filter) {
        let Some(texture) = texture else { return };
        let plane = if texture.holds(map) { [0, 1, 1, 2, 3][map as usize] } else { 0 };
        let index = self.find(texture, filter, Coordinates::First);
        self.places[map as usize] = Some((index, plane));
        if let Some(source) = &mut self.textures[usize::from(index)] {
            source.is_whole |= plane != 0;
        }
    }

    /// The number of a texture, which is added if it is new.
    fn find(&mut self, texture: &'a Texture, filter: Filter, coordinates: Coordinates) -> u8 {
        let is_other =
            |it: &Source| !std::ptr::eq(it.texture, texture) || it.coordinates != coordinates;
        let index = self.textures.iter().flatten().take_while(|it| is_other(it)).count();
        let filter = filter.min(texture.sampler.filter);
        self.textures[index].get_or_insert(Source {
            texture,
            filter,
            coordinates,
            is_whole: false,
        });
        index as u8
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Source<'a>)> {
        self.textures.iter().map_while(|&source| source).enumerate()
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.textures[0].is_some()
    }

    /// Whether a map is held in the form that `Maps` gives it, and not as colours.
    #[inline(always)]
    pub fn is_packed(&self, map: Map) -> bool {
        self.places[map as usize].is_some_and(|(_, plane)| plane != 0)
    }
}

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
        let index = usize::from(sources.places[LIGHT_MAP]?.0);
        let source = sources.textures[index]?;
        sampler.aim(source, points);
        // SAFETY: it has just been aimed.
        unsafe { sampler.read(source, points.len(), &mut self.0[index]) };
        self.light_map(sources)
    }

    #[inline(always)]
    pub fn of(&self, sources: &Sources, map: Map) -> Option<&[Colors<S>; BLOCK]> {
        self.at(sources.places[map as usize])
    }

    #[inline(always)]
    pub fn light_map(&self, sources: &Sources) -> Option<&[Colors<S>; BLOCK]> {
        self.at(sources.places[LIGHT_MAP])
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
