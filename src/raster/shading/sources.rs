//! The textures that a draw reads. Maps that share one name it once.

use std::sync::Arc;

use glam::Vec2;

use crate::raster::draws::Draw;
use crate::raster::{Filter, Lighting, Map, Texture, Wrap};

/// Each kind of [`Map`], and the light map.
pub const MAX_TEXTURES: usize = Map::COUNT + 1;
const LIGHT_MAP: usize = Map::COUNT;

/// Texture coordinates beyond this lose bits that show, unless they are measured from a nearer origin.
const FAR: f32 = 64.0;
/// Beyond this, 128ths of a texel may not fit an `i32`.
const VERY_FAR: f32 = 2000.0;

/// The textures that a draw reads, each once.
#[derive(Clone, Copy, Default)]
pub struct Sources<'a> {
    /// The first are set.
    textures: [Option<Source<'a>>; MAX_TEXTURES],
    /// For each map, where it is: a texture, and one of its planes.
    places: [Option<(u8, u8)>; MAX_TEXTURES],
    /// What a surface holds in each slot after its first, which has [`Coordinates::USUAL`].
    more_slots: [Option<Coordinates>; MAX_TEXTURES],
    /// Whether coordinates get far from zero.
    pub are_far: bool,
}

/// A texture, and how a draw reads it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub texture: &'a Texture,
    pub filter: Filter,
    /// Which of a surface's coordinates it is read at.
    pub slot: u8,
    /// Whether any map but its colours is wanted.
    pub is_whole: bool,
    /// Whether coordinates must be brought into it by more than a mask.
    pub folds: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coordinates {
    /// One of the mesh's sets.
    pub set: u8,
    /// Whether the material's scale and offset apply.
    pub is_moved: bool,
}

impl Coordinates {
    const USUAL: Self = Self { set: 0, is_moved: true };
}

impl<'a> Sources<'a> {
    /// Only the colours, for their alpha.
    #[inline]
    pub fn colors(draw: &Draw<'a>, filter: Filter) -> Self {
        let mut sources = Self { are_far: reach(draw) > FAR, ..Self::default() };
        sources.add(draw, Map::Color, &draw.material.texture, filter);
        sources
    }

    /// All that the material's lighting uses.
    pub fn all(draw: &Draw<'a>, filter: Filter) -> Self {
        let (mut sources, material) = (Self::colors(draw, filter), draw.material);
        if material.lighting != Lighting::Unlit {
            sources.add(draw, Map::Normal, &material.normal_map, filter);
        }
        if material.lighting == Lighting::MetallicRoughness {
            sources.add(draw, Map::MetallicRoughness, &material.metallic_roughness_map, filter);
            sources.add(draw, Map::Occlusion, &material.occlusion_map, filter);
        }
        sources.add(draw, Map::Specular, &material.specular_map, filter);
        sources.add(draw, Map::Emissive, &material.emissive_map, filter);
        if let Some(texture) = &material.light_map {
            let coordinates = Coordinates { set: 1, is_moved: false };
            // It is too smooth to gain from more samples.
            let index = sources.find(draw, texture, filter.min(Filter::Trilinear), coordinates);
            sources.places[LIGHT_MAP] = Some((index, 0));
        }
        sources
    }

    #[inline]
    fn add(&mut self, draw: &Draw, map: Map, texture: &'a Option<Arc<Texture>>, filter: Filter) {
        let Some(texture) = texture else { return };
        let planes = [0, 1, 1, 2, 3, 2 + texture.occlusion_extra() as u8];
        let plane = if texture.holds(map) { planes[map as usize] } else { 0 };
        let coordinates = Coordinates { set: draw.material.uv_sets[map as usize], is_moved: true };
        let index = self.find(draw, texture, filter, coordinates);
        self.places[map as usize] = Some((index, plane));
        if let Some(source) = &mut self.textures[usize::from(index)] {
            source.is_whole |= plane != 0;
        }
    }

    /// The number of a texture, which is added if it is new.
    fn find(&mut self, draw: &Draw, texture: &'a Texture, filter: Filter, at: Coordinates) -> u8 {
        let mut slot = 0;
        if at != Coordinates::USUAL {
            let index = self.more_slots.iter().flatten().take_while(|&&it| it != at).count();
            (self.more_slots[index], slot) = (Some(at), index as u8 + 1);
        }
        let is_other = |it: &Source| !std::ptr::eq(it.texture, texture) || it.slot != slot;
        let index = self.textures.iter().flatten().take_while(|it| is_other(it)).count();
        let filter = filter.min(texture.sampler.filter);
        let folds = !texture.wraps_by_mask() || self.are_far && reach(draw) > VERY_FAR;
        self.textures[index].get_or_insert(Source {
            texture,
            filter,
            slot,
            is_whole: false,
            folds,
        });
        index as u8
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Source<'a>)> {
        self.textures.iter().map_while(|&source| source).enumerate()
    }

    /// The coordinates of a surface's slots after its first.
    #[inline(always)]
    pub fn more_slots(&self) -> impl Iterator<Item = (usize, Coordinates)> {
        (1..).zip(self.more_slots.iter().map_while(|&it| it))
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        self.textures[0].is_some()
    }

    #[inline(always)]
    pub fn has_more_slots(&self) -> bool {
        self.more_slots[0].is_some()
    }

    /// Whether the coordinates of a slot can be moved by an even number along an axis, unseen.
    #[inline(always)]
    pub fn repeats(&self, slot: usize, axis: usize) -> bool {
        let mut here = self.iter().filter(|(_, source)| usize::from(source.slot) == slot);
        here.all(|(_, source)| source.texture.sampler.wrap[axis] != Wrap::Clamp)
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

    /// The texture that has a map.
    #[inline(always)]
    pub fn of(&self, map: Map) -> Option<Source<'a>> {
        *self.textures.get(usize::from(self.place_of(map)?.0))?
    }

    /// The light map and its number.
    #[inline(always)]
    pub fn light_map(&self) -> Option<(usize, Source<'a>)> {
        let index = usize::from(self.places[LIGHT_MAP]?.0);
        Some((index, (*self.textures.get(index)?)?))
    }
}

/// About the most that any texture coordinate of a draw is from zero.
#[inline]
fn reach(draw: &Draw) -> f32 {
    let scale = draw.material.uv_scale.abs().max(Vec2::ONE);
    (scale * draw.uv_reach + draw.material.uv_offset.abs()).max_element()
}
