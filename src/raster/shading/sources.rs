//! The textures that a draw reads. Maps that share one name it once.

use crate::raster::{Filter, Lighting, Map, Material, Texture};

/// Each kind of [`Map`], and the light map.
pub const MAX_TEXTURES: usize = 6;
const LIGHT_MAP: usize = 5;

/// The textures that a draw reads, each once.
#[derive(Clone, Copy, Default)]
pub struct Sources<'a> {
    /// The first are set.
    textures: [Option<Source<'a>>; MAX_TEXTURES],
    /// For each map, where it is: a texture, and one of its planes.
    places: [Option<(u8, u8)>; MAX_TEXTURES],
}

/// A texture, and how a draw reads it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub texture: &'a Texture,
    pub filter: Filter,
    pub coordinates: Coordinates,
    /// Whether any map but its colours is wanted.
    pub is_whole: bool,
}

/// One of a mesh's two sets of texture coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coordinates {
    First,
    Second,
}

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

    /// The number of the texture that has a map, and which of its planes that is.
    #[inline(always)]
    pub fn place_of(&self, map: Map) -> Option<(u8, u8)> {
        self.places[map as usize]
    }

    /// The light map and its number.
    #[inline(always)]
    pub fn light_map(&self) -> Option<(usize, Source<'a>)> {
        let index = usize::from(self.places[LIGHT_MAP]?.0);
        Some((index, (*self.textures.get(index)?)?))
    }
}
