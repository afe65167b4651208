//! The pictures of one model, within one budget of memory.
//!
//! The maps of a material that have one size, sampler and set of coordinates become one texture.

mod detail;
mod load;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::limits;
use super::remap::Remap;
use crate::import::LoadOptions;
use crate::import::picture::{Header, KEPT_SIDE, TextureBudget, fingerprint, holds_colors};
use crate::raster::Map;
use uses::{Sizes, pictures_of};
pub use uses::{Textures, Use, Uses};

/// Maps share a texture while that takes at most this many times the memory. It draws much faster.
const SHARING_COST: f64 = 1.5;

/// The pictures of a model, and the sizes at which they fit its budget.
#[derive(Clone)]
pub struct PictureSet {
    materials: Vec<Uses>,
    headers: BTreeMap<usize, Header>,
    sizes: Sizes,
    /// For each material, the sets of its maps that each become one texture.
    groups: Vec<Vec<Uses>>,
    options: LoadOptions,
    /// Says that pictures were shrunk further than was asked, if any were.
    pub notice: Option<String>,
    pub textures: TextureBudget,
    /// What is done to some pictures before any treatment.
    pub remaps: BTreeMap<usize, Remap>,
}

impl PictureSet {
    /// `header` gives `None` for a picture that will be left out.
    pub fn new(
        materials: Vec<Uses>,
        options: &LoadOptions,
        header: impl FnMut(usize) -> Result<Option<Header>>,
    ) -> Result<Self> {
        let headers = headers(materials.iter().flat_map(pictures_of).collect(), header)?;
        let fit = |(&at, it): (&usize, &Header)| (at, it.fitted(options.max_texture.unwrap_or(!0)));
        let asked: Sizes = headers.iter().map(fit).collect();
        let (sizes, groups, notice, textures, remaps) = Default::default();
        let options = options.clone();
        let mut set = Self { materials, headers, sizes, groups, options, notice, textures, remaps };
        let mut longest = KEPT_SIDE;
        loop {
            set.resize(asked.iter().map(|(&at, it)| (at, it.map(|it| it.min(longest)))).collect());
            if longest == 1 || (set.texels() <= limits::TEXELS && set.textures.check().is_ok()) {
                break;
            }
            longest /= 2;
        }
        set.textures.check()?;
        set.notice = (set.sizes != asked)
            .then(|| format!("pictures were shrunk to {longest} pixels a side, to save memory"));
        Ok(set)
    }

    fn texels(&self) -> usize {
        self.sizes.values().fold(0, |sum, [width, height]| sum.saturating_add(width * height))
    }

    /// Materials that have a picture in common each copy it into their shared texture. If that takes
    /// too much memory, every map gets a texture of its own.
    fn resize(&mut self, sizes: Sizes) {
        self.sizes = sizes;
        let [shared, apart] = [true, false].map(|shares| {
            let groups = Vec::from_iter(self.materials.iter().map(|it| self.group(it, shares)));
            (self.budget(&groups), groups)
        });
        let is_cheap = shared.0.bytes() as f64 <= SHARING_COST * apart.0.bytes() as f64;
        let shares = is_cheap && shared.0.check().is_ok();
        (self.textures, self.groups) = if shares { shared } else { apart };
    }

    /// Splits a material's maps into those that can be one texture if it `shares`, or else into
    /// single ones.
    fn group(&self, uses: &Uses, shares: bool) -> Vec<Uses> {
        let shape = |it: &Use| (it.size(&self.sizes), it.sampler, it.uv_set);
        let mut groups = Vec::<Uses>::new();
        for (map, it) in uses.iter().enumerate().filter_map(|(map, it)| Some((map, (*it)?))) {
            let suits = |group: &Uses| group.iter().flatten().all(|one| shape(one) == shape(&it));
            let index = groups.iter().position(suits).filter(|_| shares).unwrap_or(groups.len());
            groups.resize(groups.len().max(index + 1), [None; Map::COUNT]);
            groups[index][map] = Some(it);
        }
        groups
    }

    fn budget(&self, groups: &[Vec<Uses>]) -> TextureBudget {
        let identity = |it: Use| {
            let headers = Vec::from_iter(it.pictures().map(|picture| self.headers.get(&picture)));
            fingerprint((headers, it.treatment.anonymous(), it.alpha, it.graded))
        };
        let mut textures = TextureBudget::default();
        for uses in groups.iter().flatten() {
            let shape = |it: &Use| Some((it.size(&self.sizes)?, it.sampler));
            let Some((size, sampler)) = uses.iter().flatten().find_map(shape) else { continue };
            let maps = uses.map(|it| it.map(identity));
            match Vec::from_iter((0..Map::COUNT).filter(|&map| maps[map].is_some()))[..] {
                // The mipmaps of normals and roughness are not averaged as those of colours are.
                [map] => textures.add((maps[map], holds_colors(map)), size, sampler),
                _ => textures.add_together(maps, maps.map(|it| it.is_some()), size, sampler),
            }
        }
        textures
    }
}

/// Refuses pictures that would take too long to decode.
fn headers(
    pictures: BTreeSet<usize>,
    mut header: impl FnMut(usize) -> Result<Option<Header>>,
) -> Result<BTreeMap<usize, Header>> {
    let (mut headers, mut pixels, mut bytes) = (BTreeMap::new(), 0, 0);
    for picture in pictures {
        let Some(header) = header(picture)? else { continue };
        pixels += header.size.iter().product::<usize>() as u64;
        bytes += header.bytes;
        let (millions, megabytes) = (limits::PIXELS / 1_000_000, limits::PICTURE_MEGABYTES);
        ensure!(pixels <= limits::PIXELS, "its pictures have more than {millions} million pixels");
        ensure!(bytes <= megabytes << 20, "its pictures' files take more than {megabytes} MB");
        headers.insert(picture, header);
    }
    Ok(headers)
}
