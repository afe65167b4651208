//! Mipmapped pictures, and sets of maps that are read together.

mod bends;
mod layout;
mod maps;
mod mipmaps;
mod silhouette;

use std::borrow::Cow;
use std::sync::OnceLock;

use bytemuck::{cast_slice, cast_slice_mut};
use glam::Vec2;

pub(super) use bends::BEND_REACH;
pub(super) use layout::{APRON, Layout, STRIP_COLUMN};
pub use maps::{Map, Maps};
pub(super) use mipmaps::{mix, narrow, widen};
pub(super) use silhouette::Diagonals;

use super::{Filter, Image};
use mipmaps::Chain;

/// The longest side that a texture keeps, so that sampling can multiply in 16 bits.
const MAX_SIDE: usize = 8192;
/// A colour picture of up to this many texels is kept in [`Layout::Paired`]. It stays in the cache
/// either way, so the quicker filter is worth the memory. A [veil](is_veil) may have a quarter as many.
const MAX_PAIRED_TEXELS: usize = 512 * 512;
/// Finding the bends of a larger light map would hold up its first frame for too long.
const MAX_BEND_TEXELS: f32 = 2048.0 * 2048.0;

/// A mipmapped picture, or [several maps](Self::from_maps) of one material.
///
/// With its mipmaps, a picture of up to 512 × 512 takes about 11 bytes a texel, and a larger one
/// 6, as a translucent one may from 256 × 256 on. Each mirrored axis doubles that.
#[derive(Debug)]
pub struct Texture {
    pub(super) layout: Layout,
    /// Every mipmap, and the last one twice.
    pub(super) words: Vec<u64>,
    /// The specular and the emissive map, if it holds them, with a texel for each one of `words`.
    pub(super) extras: [Vec<u32>; 2],
    /// Which kinds of [`Map`] it holds.
    held: [bool; Map::COUNT],
    /// The offset of each mipmap's first texel.
    pub(super) first_texels: [i32; 16],
    /// Each mipmap's last column, and in the upper half its last row.
    pub(super) last_texels: [i32; 16],
    pub(super) last_level: i32,
    /// In texels of the largest mipmap, without any mirror image.
    pub(super) size: Vec2,
    pub(super) sampler: Sampler,
    /// Where each mipmap or a larger one has any alpha, if that leaves out much.
    pub(super) visible: [Option<Diagonals>; 16],
    /// Found when it is first used as a light map.
    bends: OnceLock<Vec<u8>>,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// For u, and for v.
    pub wrap: [Wrap; 2],
    /// The best filter that is used, whatever the renderer's is.
    pub filter: Filter,
}

builders!(Sampler { with_wrap(wrap: [Wrap; 2]), with_filter(filter: Filter) });

impl Default for Sampler {
    /// It repeats, and allows every filter.
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], filter: Filter::Anisotropic }
    }
}

/// What lies beyond texture coordinates 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// Its outermost texels.
    Clamp,
    /// The picture again, with every second copy mirrored.
    Mirror,
}

impl Texture {
    /// A texture that repeats; see [`with_sampler`](Self::with_sampler).
    pub fn new(image: &Image) -> Self {
        Self::with_sampler(image, Sampler::default())
    }

    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0). Each side is
    /// first stretched to the next power of two, at most 8192, or 4096 if it is mirrored. An empty
    /// image gives a white texture.
    pub fn with_sampler(image: &Image, sampler: Sampler) -> Self {
        let white = Image::from_fn(1, 1, |_, _| u32::MAX);
        let image = if image.pixels().is_empty() { &white } else { image };
        Self::build(
            &Maps::default().with_color(Some(image)),
            [image.width(), image.height()],
            sampler,
        )
    }

    /// One texture for several maps of a material, which is then given it for each of them. All are
    /// found with one address, so that draws much faster than a texture for each map does.
    ///
    /// Colour, normals, roughness and metalness together take 12 bytes a texel, and a specular or
    /// an emissive map 6 more. `None` unless there are maps, all of one size and not empty.
    pub fn from_maps(maps: &Maps, sampler: Sampler) -> Option<Self> {
        let mut sizes = maps.all().into_iter().flatten().map(|map| [map.width(), map.height()]);
        let size = sizes.next().filter(|size| !size.contains(&0))?;
        sizes.all(|other| other == size).then(|| Self::build(maps, size, sampler))
    }

    fn build(maps: &Maps, [width, height]: [usize; 2], sampler: Sampler) -> Self {
        let is_mirrored = sampler.wrap.map(|wrap| wrap == Wrap::Mirror);
        let size = [(width, is_mirrored[0]), (height, is_mirrored[1])]
            .map(|(side, mirrored)| side.next_power_of_two().min(MAX_SIDE >> u8::from(mirrored)));
        let last_level = size[0].max(size[1]).ilog2() as usize;
        let stored = [0, 1].map(|axis| size[axis] << u8::from(is_mirrored[axis]));
        let held = maps.all().map(|map| map.is_some());
        let is_small = match stored[0] * stored[1] {
            texels if texels > MAX_PAIRED_TEXELS => false,
            texels => texels <= MAX_PAIRED_TEXELS / 4 || !maps.color.is_some_and(is_veil),
        };
        let layout = match held {
            [_, true, ..] | [_, _, true, ..] => Layout::Wide,
            [.., false, false, false] if is_small => Layout::Paired,
            _ => Layout::Narrow,
        };

        let [mut first_texels, mut last_texels] = [[0; 16]; 2];
        let mut texels = 0;
        for level in 0..last_level + 2 {
            let [width, height] = stored.map(|side| (side >> level).max(1));
            first_texels[level] = texels as i32;
            last_texels[level] = ((width - 1) | (height - 1) << 16) as i32;
            texels += layout.texels_in([width, height]);
        }
        let words = vec![0; if layout == Layout::Narrow { texels.div_ceil(2) } else { texels }];
        let extras = [maps.specular, maps.emissive].map(|map| vec![0; map.map_or(0, |_| texels)]);
        let mut texture = Self {
            layout,
            words,
            extras,
            held,
            first_texels,
            last_texels,
            last_level: last_level as i32,
            size: Vec2::from_array(size.map(|side| side as f32)),
            sampler,
            visible: [None; 16],
            bends: OnceLock::new(),
        };
        let chain = |image, is_linear| Chain::new(image, size, is_mirrored, is_linear);
        let white = || Cow::Owned(Image::from_fn(width, height, |_, _| u32::MAX));
        let color = chain(maps.color.map_or_else(white, Cow::Borrowed), maps.linear_light);
        texture.store_color(color, maps.surface().map(|it| chain(Cow::Owned(it), false)));
        for (index, map) in [maps.specular, maps.emissive].into_iter().enumerate() {
            let Some(map) = map else { continue };
            let mut chain = chain(Cow::Borrowed(map), maps.linear_light);
            for &first in &first_texels[..last_level + 2] {
                layout::store_narrow(chain.level(), &mut texture.extras[index][first as usize..]);
                chain.halve();
            }
        }
        texture
    }

    fn store_color(&mut self, mut color: Chain, mut surface: Option<Chain>) {
        let mut diagonals = silhouette::LEAST;
        for level in 0..self.last_level as usize + 2 {
            let (image, first) = (color.level(), self.first_texels[level] as usize);
            if !self.sampler.wrap.contains(&Wrap::Mirror) {
                diagonals = silhouette::widened(image, diagonals);
                self.visible[level] = Some(diagonals).filter(silhouette::is_worth_cutting);
            }
            if let Some(surface) = &mut surface {
                layout::store_wide(image, surface.level(), &mut self.words[first..]);
                surface.halve();
            } else if self.layout == Layout::Narrow {
                layout::store_narrow(image, &mut cast_slice_mut(&mut self.words)[first..]);
            } else {
                layout::store_paired(image, &mut self.words[first..]);
            }
            color.halve();
        }
    }

    /// About how many bytes [`from_maps`](Self::from_maps) makes of opaque maps of one `size`. `held`
    /// says which kinds of [`Map`] there are.
    pub fn bytes_for(size: [usize; 2], held: [bool; Map::COUNT], sampler: Sampler) -> usize {
        let mirrors = sampler.wrap.iter().filter(|&&wrap| wrap == Wrap::Mirror).count();
        let planes =
            1 + usize::from(held[1] || held[2]) + usize::from(held[3]) + usize::from(held[4]);
        (size[0] * size[1] * planes * 6) << mirrors
    }

    /// How it is read.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    #[inline(always)]
    pub(super) fn is_clamped(&self) -> bool {
        self.sampler.wrap[0] == Wrap::Clamp || self.sampler.wrap[1] == Wrap::Clamp
    }

    /// Whether it was made with this kind of map. If not, its colours serve as one.
    #[inline(always)]
    pub(super) fn holds(&self, map: Map) -> bool {
        self.held[map as usize]
    }

    /// See [`bends::bends`]. There are none for a picture that is mirrored or very large.
    pub(super) fn bends(&self) -> &[u8] {
        self.bends.get_or_init(|| {
            let is_wanted = self.size.element_product() <= MAX_BEND_TEXELS
                && !self.sampler.wrap.contains(&Wrap::Mirror);
            if is_wanted { bends::bends(&self.mipmaps()[0]) } else { Vec::new() }
        })
    }

    /// The mipmaps as pictures, largest first.
    pub fn mipmaps(&self) -> Vec<Image> {
        self.mipmaps_of(Map::Color)
    }

    /// The same, as a material reads them that has this texture for `map`.
    pub fn mipmaps_of(&self, map: Map) -> Vec<Image> {
        let map = if self.holds(map) { map } else { Map::Color };
        let texel = |offset: usize| match (map, self.layout) {
            (Map::Color, Layout::Paired) => narrow(self.words[offset]),
            (Map::Color, Layout::Narrow) => cast_slice(&self.words)[offset],
            (Map::Color, Layout::Wide) => self.words[offset] as u32,
            (Map::Normal, _) => maps::normal_of((self.words[offset] >> 32) as u32),
            (Map::MetallicRoughness, _) => (self.words[offset] >> 32) as u32 | 0xFFFF_0000,
            (Map::Specular | Map::Occlusion, _) => self.extras[0][offset],
            (Map::Emissive, _) => self.extras[1][offset],
        };
        let mipmap = |level: usize| {
            let [width, height] = self.size.to_array().map(|side| (side as usize >> level).max(1));
            let stored_width = self.last_texels[level] as usize % 0x1_0000 + 1;
            let first = self.first_texels[level] as usize;
            let offset = |x, y| first + self.layout.offset(stored_width, x, y);
            Image::from_fn(width, height, |x, y| texel(offset(x, y)))
        };
        (0..=self.last_level as usize).map(mipmap).collect()
    }
}

/// Whether a picture is seen through, and so shares the cache with the layers behind it. One with a
/// clear corner is taken for a sprite instead, which is mostly read from its small mipmaps.
fn is_veil(image: &Image) -> bool {
    let mut alphas = image.pixels().iter().map(|texel| texel >> 24);
    image.pixel(0, 0) >> 24 != 0 && alphas.any(|alpha| (1..255).contains(&alpha))
}
