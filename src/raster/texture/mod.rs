//! Mipmapped pictures, and sets of maps that are read together.

mod bends;
mod cutout;
mod layout;
mod maps;
mod mipmaps;
mod silhouette;
mod store;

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
pub(crate) use cutout::Coverage;
pub(crate) use mipmaps::Mean;
use mipmaps::{Chain, size_at};
use store::Store;

/// The longest side that a texture keeps, so that sampling can multiply in 16 bits.
const MAX_SIDE: usize = 8192;
/// A colour picture of up to this many texels is kept in [`Layout::Paired`]. It stays in the cache
/// either way, so the quicker filter is worth the memory. A [veil](is_veil) may have a quarter as many.
const MAX_PAIRED_TEXELS: usize = 512 * 512;
/// A cut-out has this many mipmaps fewer, since under 4 × 4 texels could only pass or fail together.
const CUTOUT_LEVELS: usize = 2;
/// Finding the bends of a larger light map would hold up its first frame for too long.
const MAX_BEND_TEXELS: f32 = 2048.0 * 2048.0;

/// A mipmapped picture, or [several maps](Self::from_maps) of one material.
///
/// With its mipmaps, a picture takes about 6 bytes a texel. One of up to 512 × 512 whose sides are
/// powers of two takes 11 bytes and 100 kB more, and is quicker to read, unless it is
/// [compact](field@Maps::is_compact).
#[derive(Debug)]
pub struct Texture {
    pub(super) layout: Layout,
    /// Every mipmap, and the last one twice.
    pub(super) words: Store<u64>,
    /// The specular and the emissive map, if it holds them, with a texel for each one of `words`.
    /// Occlusion is in the [alpha of one](Self::occlusion_extra).
    pub(super) extras: [Store<u32>; 2],
    /// Which kinds of [`Map`] it holds.
    held: [bool; Map::COUNT],
    /// The offset of each mipmap's first texel.
    pub(super) first_texels: [i32; 16],
    /// Each mipmap's last column, and in the upper half its last row.
    pub(super) last_texels: [i32; 16],
    pub(super) last_level: i32,
    /// In texels of the largest mipmap.
    pub(super) size: Vec2,
    pub(super) sampler: Sampler,
    /// Whether its sides are powers of two and it is not mirrored, so that a mask can wrap positions.
    pub(super) is_regular: bool,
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

    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0). A side of
    /// more than 8192 is first shrunk to that. An empty image gives a white texture.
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
    /// an emissive map 6 more. So does an occlusion map, unless it has one of those to share with.
    /// `None` unless there are maps, all of one size and not empty.
    pub fn from_maps(maps: &Maps, sampler: Sampler) -> Option<Self> {
        let mut sizes = maps.all().into_iter().flatten().map(|map| [map.width(), map.height()]);
        let size = sizes.next().filter(|size| !size.contains(&0))?;
        sizes.all(|other| other == size).then(|| Self::build(maps, size, sampler))
    }

    /// About how many bytes [`from_maps`](Self::from_maps) makes of opaque maps of one `size`. `held`
    /// says which kinds of [`Map`] there are.
    pub fn bytes_for(size: [usize; 2], held: [bool; Map::COUNT], sampler: Sampler) -> usize {
        let size = size.map(|side| side.clamp(1, MAX_SIDE));
        let layout = layout_for(size, held, sampler);
        let levels = 0..size[0].max(size[1]).ilog2() as usize + 2;
        let texels: usize = levels.map(|level| layout.texels_in(size_at(size, level))).sum();
        let extras = extras_for(held).into_iter().filter(|&is_held| is_held).count();
        size_of::<Self>() + 4 * texels * (1 + usize::from(layout != Layout::Narrow) + extras)
    }

    fn build(maps: &Maps, whole: [usize; 2], sampler: Sampler) -> Self {
        let size = whole.map(|side| side.min(MAX_SIDE));
        let held = maps.all().map(|map| map.is_some());
        let is_large = size[0] * size[1] > MAX_PAIRED_TEXELS / 4;
        let layout = match layout_for(size, held, sampler) {
            Layout::Paired if maps.is_compact || is_large && maps.color.is_some_and(is_veil) => {
                Layout::Narrow
            }
            layout => layout,
        };
        let coverage = maps.color.zip(maps.cutoff).and_then(|(it, cut)| Coverage::of(it, cut));
        let last_level = (size[0].max(size[1]).ilog2() as usize)
            .saturating_sub(if coverage.is_some() { CUTOUT_LEVELS } else { 0 });

        let [mut first_texels, mut last_texels] = [[0; 16]; 2];
        let mut texels = 0;
        for level in 0..last_level + 2 {
            let [width, height] = size_at(size, level);
            first_texels[level] = texels as i32;
            last_texels[level] = ((width - 1) | (height - 1) << 16) as i32;
            texels += layout.texels_in([width, height]);
        }
        let mut texture = Self {
            layout,
            words: Store::zeroed(if layout == Layout::Narrow {
                texels.div_ceil(2)
            } else {
                texels
            }),
            extras: extras_for(held).map(|is_held| Store::zeroed(if is_held { texels } else { 0 })),
            held,
            first_texels,
            last_texels,
            last_level: last_level as i32,
            size: Vec2::from_array(size.map(|side| side as f32)),
            sampler,
            is_regular: is_regular(size, sampler),
            visible: [None; 16],
            bends: OnceLock::new(),
        };
        let mean = Mean { in_linear_light: maps.linear_light, is_weighted: false };
        let is_weighted = maps.is_see_through || maps.cutoff.is_some();
        let color = Chain::new(maps.colors(whole, is_weighted), size, Mean { is_weighted, ..mean });
        let surface = maps.surface().map(|it| Chain::new(Cow::Owned(it), size, Mean::default()));
        texture.store_color(color, surface, coverage);
        for index in 0..2 {
            let Some(map) = maps.extra(index, texture.occlusion_extra()) else { continue };
            let mut chain = Chain::new(map, size, mean);
            for &first in &first_texels[..last_level + 2] {
                layout::store_narrow(chain.level(), &mut texture.extras[index][first as usize..]);
                chain.halve();
            }
        }
        texture
    }

    fn store_color(
        &mut self,
        mut color: Chain,
        mut surface: Option<Chain>,
        coverage: Option<Coverage>,
    ) {
        let mut diagonals = silhouette::LEAST;
        for level in 0..self.last_level as usize + 2 {
            let restored = coverage.filter(|_| level > 0).map(|it| it.restored(color.level()));
            let image = restored.as_ref().unwrap_or(color.level());
            let first = self.first_texels[level] as usize;
            diagonals = silhouette::widened(image, diagonals);
            self.visible[level] = Some(diagonals).filter(silhouette::is_worth_cutting);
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

    /// Which of `extras` has any occlusion map in its alpha.
    #[inline(always)]
    pub(super) fn occlusion_extra(&self) -> usize {
        self.holds(Map::Emissive).into()
    }

    /// How it is read.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    #[inline(always)]
    pub(super) fn is_clamped(&self) -> bool {
        self.sampler.wrap[0] == Wrap::Clamp || self.sampler.wrap[1] == Wrap::Clamp
    }

    /// Whether a mask is all that it takes to bring positions into it.
    #[inline(always)]
    pub(super) fn wraps_by_mask(&self) -> bool {
        self.is_regular && !self.is_clamped()
    }

    /// Whether it was made with this kind of map. If not, its colours serve as one.
    #[inline(always)]
    pub(super) fn holds(&self, map: Map) -> bool {
        self.held[map as usize]
    }

    /// See [`bends::bends`]. There are none for a picture that is irregular or very large.
    pub(super) fn bends(&self) -> &[u8] {
        self.bends.get_or_init(|| {
            let is_wanted = self.size.element_product() <= MAX_BEND_TEXELS && self.is_regular;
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
            (Map::Specular, _) => self.extras[0][offset],
            (Map::Occlusion, _) => {
                ((self.extras[self.occlusion_extra()][offset] >> 24) * 0x1_0101) | 0xFF00_0000
            }
            (Map::Emissive, _) => self.extras[1][offset],
        };
        let mipmap = |level: usize| {
            let [width, height] = size_at(self.size.to_array().map(|side| side as usize), level);
            let first = self.first_texels[level] as usize;
            let offset = |x, y| first + self.layout.offset(width, x, y);
            Image::from_fn(width, height, |x, y| texel(offset(x, y)))
        };
        (0..=self.last_level as usize).map(mipmap).collect()
    }
}

fn is_regular(size: [usize; 2], sampler: Sampler) -> bool {
    size.iter().all(|side| side.is_power_of_two()) && !sampler.wrap.contains(&Wrap::Mirror)
}

fn layout_for(size: [usize; 2], held: [bool; Map::COUNT], sampler: Sampler) -> Layout {
    let is_small = size[0] * size[1] <= MAX_PAIRED_TEXELS;
    match held {
        [_, true, ..] | [_, _, true, ..] => Layout::Wide,
        [.., false, false, false] if is_small && is_regular(size, sampler) => Layout::Paired,
        _ => Layout::Narrow,
    }
}

/// Which of a texture's `extras` these maps need.
fn extras_for([.., specular, emissive, occlusion]: [bool; Map::COUNT]) -> [bool; 2] {
    [specular || occlusion && !emissive, emissive]
}

/// Whether a picture is seen through, and so shares the cache with the layers behind it. One with a
/// clear corner is taken for a sprite instead, which is mostly read from its small mipmaps.
fn is_veil(image: &Image) -> bool {
    let mut alphas = image.pixels().iter().map(|texel| texel >> 24);
    image.pixel(0, 0) >> 24 != 0 && alphas.any(|alpha| (1..255).contains(&alpha))
}
