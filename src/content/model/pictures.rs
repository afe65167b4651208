//! The pictures of one model, within one budget of memory.
//!
//! The maps of a material that have one size and one sampler become one texture. Pictures are
//! decoded for one texture at a time, so few are in memory at once.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use rayon::prelude::*;

use super::limits;
use super::treatment::{Picture, Treatment};
use crate::content::Cache;
use crate::content::image_file::{Header, ImageFile, KEPT_SIDE, Tally, fingerprint};
use crate::raster::{Sampler, Texture};

/// Materials that share a picture each get a copy of it in their own texture. If that would
/// multiply the texels by more than this, every map gets a texture of its own.
const MOST_COPIES: usize = 2;

/// One map that a material makes of the picture `K`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use<K> {
    pub picture: K,
    pub sampler: Sampler,
    pub treatment: Treatment<K>,
}

/// A material's maps, in the order of [`Map`](crate::raster::Map).
pub type Uses<K> = [Option<Use<K>>; 5];

/// A material's textures, in the same order.
#[derive(Clone, Default)]
pub struct Textures {
    pub maps: [Option<Arc<Texture>>; 5],
    /// Whether its colours have any alpha under 1, or a mask.
    pub has_alpha: bool,
}

/// The pictures of a model, and the size at which they fit its budget.
pub struct Album<K> {
    materials: Vec<Uses<K>>,
    headers: BTreeMap<K, Header>,
    longest: usize,
    /// If that costs any detail.
    pub notice: Option<String>,
    pub textures: Tally,
}

impl<K: Copy + Ord + Hash + Send + Sync> Album<K> {
    /// `header` gives `None` for a picture that will be left out.
    pub fn new(
        materials: Vec<Uses<K>>,
        header: impl FnMut(K) -> Result<Option<Header>>,
    ) -> Result<Self> {
        let uses = || materials.iter().flatten().flatten();
        let pictures = uses().flat_map(|it| [Some(it.picture), it.treatment.mask()]).flatten();
        let headers = headers(&Vec::from_iter(BTreeSet::from_iter(pictures)), header)?;
        let mut longest = KEPT_SIDE;
        let textures = loop {
            let mut textures = Tally::default();
            for (it, header) in uses().filter_map(|it| Some((it, headers.get(&it.picture)?))) {
                textures.add(
                    (header, fingerprint(it.treatment)),
                    header.texels(longest),
                    it.sampler,
                );
            }
            let texels: usize = headers.values().map(|header| header.texels(longest)).sum();
            if longest == 1 || (texels <= limits::TEXELS && textures.check().is_ok()) {
                break textures;
            }
            longest /= 2;
        };
        textures.check()?;
        let notice = (headers.values().flat_map(|it| it.size).any(|side| side > longest))
            .then(|| format!("pictures were shrunk to {longest} pixels a side, to save memory"));
        Ok(Self { materials, headers, longest, notice, textures })
    }

    /// The textures of each material, and why any pictures were left out. `is_linear` says whether
    /// mipmaps are averaged in linear light.
    pub fn load<'a>(
        &self,
        cache: &Cache,
        is_linear: bool,
        read: impl Fn(K) -> Result<Cow<'a, [u8]>> + Sync,
    ) -> (Vec<Textures>, BTreeMap<K, Error>) {
        let groups = self.groups();
        let distinct = Vec::from_iter(HashSet::<&Uses<K>>::from_iter(groups.iter().flatten()));
        let decode = |key| {
            let bytes = read(key)?;
            let image = ImageFile::open(&bytes)?.decode(self.longest)?;
            Ok(Picture::new(image, cache.digest((bytes, self.longest))))
        };
        let made =
            distinct.par_iter().with_max_len(1).map(|uses| make(cache, uses, is_linear, &decode));
        let (made, errors): (Vec<_>, Vec<_>) = made.unzip();
        let made: HashMap<_, _> = distinct.into_iter().zip(made).collect();
        let join = |groups: &Vec<Uses<K>>| {
            let mut all = Textures::default();
            for Textures { maps, has_alpha } in groups.iter().map(|group| &made[group]) {
                all.has_alpha |= has_alpha;
                all.maps = std::array::from_fn(|map| all.maps[map].take().or(maps[map].clone()));
            }
            all
        };
        (groups.iter().map(join).collect(), errors.into_iter().flatten().collect())
    }

    /// For each material, the sets of its maps that can share a texture.
    fn groups(&self) -> Vec<Vec<Uses<K>>> {
        let shape = |it: &Use<K>| (self.headers.get(&it.picture).map(|it| it.size), it.sampler);
        let split = |shares: bool| -> Vec<Vec<Uses<K>>> {
            let of_material = |uses: &Uses<K>| {
                let mut groups = Vec::<Uses<K>>::new();
                for (map, it) in uses.iter().enumerate().filter_map(|(map, it)| Some((map, (*it)?)))
                {
                    let suits = |group: &Uses<K>| {
                        shares && group.iter().flatten().all(|other| shape(other) == shape(&it))
                    };
                    let index = groups.iter().position(suits).unwrap_or(groups.len());
                    groups.resize(groups.len().max(index + 1), [None; 5]);
                    groups[index][map] = Some(it);
                }
                groups
            };
            self.materials.iter().map(of_material).collect()
        };
        let texels = |groups: &[Vec<Uses<K>>]| -> usize {
            let uses =
                HashSet::<&Uses<K>>::from_iter(groups.iter().flatten()).into_iter().flatten();
            let headers = uses.filter_map(|it| self.headers.get(&it.as_ref()?.picture));
            headers.map(|header| header.texels(self.longest)).sum()
        };
        let (shared, apart) = (split(true), split(false));
        if texels(&shared) <= MOST_COPIES * texels(&apart) { shared } else { apart }
    }
}

/// The textures of one group of maps, and its pictures that could not be decoded.
fn make<K: Copy>(
    cache: &Cache,
    uses: &Uses<K>,
    is_linear: bool,
    decode: &impl Fn(K) -> Result<Picture>,
) -> (Textures, Vec<(K, Error)>) {
    let mut errors = Vec::new();
    let mut decode = |key| decode(key).map_err(|error| errors.push((key, error))).ok();
    let pictures = uses.map(|it| it?.treatment.apply(it?.picture, &mut decode));
    let sampler = uses.iter().flatten().map(|it| it.sampler).next().unwrap_or_default();
    let images = pictures.each_ref().map(|it| it.as_ref().map(|it| (it.digest, &it.image)));
    let has_alpha = pictures[0].as_ref().is_some_and(|it| !it.is_opaque);
    (Textures { maps: cache.maps(images, sampler, is_linear), has_alpha }, errors)
}

/// Refuses pictures that would take too long to decode.
fn headers<K: Copy + Ord>(
    pictures: &[K],
    mut header: impl FnMut(K) -> Result<Option<Header>>,
) -> Result<BTreeMap<K, Header>> {
    let (mut headers, mut pixels, mut bytes) = (BTreeMap::new(), 0, 0);
    for &picture in pictures {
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
