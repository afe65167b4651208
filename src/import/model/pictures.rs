//! The pictures of one model, within one budget of memory.
//!
//! The maps of a material that have one size and one sampler become one texture. Each picture is
//! decoded once, and kept only until its last texture is made.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Error, Result, ensure};
use rayon::prelude::*;

use super::limits;
use super::treatment::{Picture, Treatment};
use crate::import::picture::{self, Alpha, Header, KEPT_SIDE, TextureBudget, fingerprint};
use crate::import::{Cache, LoadOptions, Stage};
use crate::raster::{Map, Sampler, Texture};

/// One map that a material makes of one of the model's pictures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub picture: usize,
    pub sampler: Sampler,
    pub treatment: Treatment,
    /// The set of coordinates at which it is read. Only maps of one set can share a texture.
    pub uv_set: u8,
    /// Only that of the colours counts.
    pub alpha: Alpha,
}

impl Use {
    pub fn new(picture: usize, sampler: Sampler) -> Self {
        Self { picture, sampler, treatment: Treatment::None, uv_set: 0, alpha: Alpha::Ignored }
    }
}

/// A material's maps, in the order of [`Map`].
pub type Uses = [Option<Use>; Map::COUNT];

/// A material's textures, in the same order.
#[derive(Clone, Default)]
pub struct Textures {
    pub maps: [Option<Arc<Texture>>; Map::COUNT],
    /// Whether its colours have any alpha under 1, or a mask.
    pub has_alpha: bool,
}

/// The pictures of a model, and the size at which they fit its budget.
pub struct PictureSet {
    /// For each material, the sets of its maps that each become one texture.
    groups: Vec<Vec<Uses>>,
    longest: usize,
    options: LoadOptions,
    /// Says that pictures were shrunk, if any were.
    pub notice: Option<String>,
    pub textures: TextureBudget,
}

impl PictureSet {
    /// `header` gives `None` for a picture that will be left out.
    pub fn new(
        materials: Vec<Uses>,
        options: &LoadOptions,
        header: impl FnMut(usize) -> Result<Option<Header>>,
    ) -> Result<Self> {
        let headers = headers(materials.iter().flat_map(pictures_of).collect(), header)?;
        let ways = [true, false].map(|shares| {
            Vec::from_iter(materials.iter().map(|uses| group(uses, &headers, shares)))
        });
        let mut longest = options.max_texture.unwrap_or(KEPT_SIDE).clamp(1, KEPT_SIDE);
        let (groups, textures) = loop {
            // Materials that have a picture in common each copy it into their shared texture. If that
            // takes more memory, every map gets a texture of its own.
            let [shared, apart] =
                ways.each_ref().map(|it| (it.clone(), budget(it, &headers, longest)));
            let (groups, textures) =
                if shared.1.bytes() <= apart.1.bytes() { shared } else { apart };
            let texels: usize = headers.values().map(|header| header.texels(longest)).sum();
            if longest == 1 || (texels <= limits::TEXELS && textures.check().is_ok()) {
                break (groups, textures);
            }
            longest /= 2;
        };
        textures.check()?;
        let notice = (headers.values().flat_map(|it| it.size).any(|side| side > longest))
            .then(|| format!("pictures were shrunk to {longest} pixels a side, to save memory"));
        Ok(Self { groups, longest, options: options.clone(), notice, textures })
    }

    /// The textures of each material, and why any pictures were left out. `is_linear` says whether
    /// mipmaps are averaged in linear light.
    pub fn load<'a>(
        &self,
        cache: &Cache,
        is_linear: bool,
        read: impl Fn(usize) -> Result<Cow<'a, [u8]>> + Sync,
    ) -> (Vec<Textures>, BTreeMap<usize, Error>) {
        let mut seen = HashSet::new();
        let distinct = Vec::from_iter(self.groups.iter().flatten().filter(|&it| seen.insert(it)));
        let mut pending = BTreeMap::<usize, Mutex<Pending>>::new();
        for index in distinct.iter().flat_map(|uses| pictures_of(uses)) {
            let picture = pending.entry(index).or_default();
            picture.get_mut().unwrap_or_else(PoisonError::into_inner).uses_left += 1;
        }
        let decode = |index| {
            let bytes = read(index)?;
            let image = picture::decode(&bytes, self.longest)?;
            Ok(Picture::new(image, cache.digest((bytes, self.longest))))
        };
        let take = |index| {
            pending[&index].lock().unwrap_or_else(PoisonError::into_inner).take(|| decode(index))
        };
        let step = self.options.start(Stage::Pictures, distinct.len());
        let build = |&uses| {
            let textures = make(cache, uses, is_linear, take);
            step();
            (uses, textures)
        };
        let made: HashMap<&Uses, _> = distinct.par_iter().with_max_len(1).map(build).collect();
        let join = |groups: &Vec<Uses>| {
            let mut all = Textures::default();
            for Textures { maps, has_alpha } in groups.iter().map(|group| &made[group]) {
                all.has_alpha |= has_alpha;
                all.maps = std::array::from_fn(|map| all.maps[map].take().or(maps[map].clone()));
            }
            all
        };
        let errors =
            pending.into_iter().filter_map(|(at, it)| Some((at, it.into_inner().ok()?.error?)));
        (self.groups.iter().map(join).collect(), errors.collect())
    }
}

/// A picture that some textures are yet to be made of.
#[derive(Default)]
struct Pending {
    uses_left: usize,
    picture: Option<Arc<Picture>>,
    error: Option<Error>,
}

impl Pending {
    fn take(&mut self, decode: impl FnOnce() -> Result<Picture>) -> Option<Arc<Picture>> {
        if self.picture.is_none() && self.error.is_none() {
            match decode() {
                Ok(picture) => self.picture = Some(picture.into()),
                Err(error) => self.error = Some(error),
            }
        }
        self.uses_left -= 1;
        if self.uses_left == 0 { self.picture.take() } else { self.picture.clone() }
    }
}

/// The pictures of `uses`, each as often as [`make`] asks for it.
fn pictures_of(uses: &Uses) -> impl Iterator<Item = usize> {
    uses.iter().flatten().flat_map(|it| [Some(it.picture), it.treatment.mask()]).flatten()
}

/// Splits a material's maps into those of one size, sampler and set if it `shares`, or else into
/// single ones.
fn group(uses: &Uses, headers: &BTreeMap<usize, Header>, shares: bool) -> Vec<Uses> {
    let shape = |it: &Use| (headers.get(&it.picture).map(|it| it.size), it.sampler, it.uv_set);
    let mut groups = Vec::<Uses>::new();
    for (map, it) in uses.iter().enumerate().filter_map(|(map, it)| Some((map, (*it)?))) {
        let suits =
            |group: &Uses| shares && group.iter().flatten().all(|other| shape(other) == shape(&it));
        let index = groups.iter().position(suits).unwrap_or(groups.len());
        groups.resize(groups.len().max(index + 1), [None; Map::COUNT]);
        groups[index][map] = Some(it);
    }
    groups
}

fn budget(
    groups: &[Vec<Uses>],
    headers: &BTreeMap<usize, Header>,
    longest: usize,
) -> TextureBudget {
    let mut textures = TextureBudget::default();
    for uses in groups.iter().flatten() {
        // Colours that are left out give way to their mask.
        let header =
            |it: &Use| headers.get(&it.picture).or_else(|| headers.get(&it.treatment.mask()?));
        let maps = uses.map(|it| Some((header(&it?)?, fingerprint(it?.treatment), it?.sampler)));
        let Some(&(first, _, sampler)) = maps.iter().flatten().next() else { continue };
        let (held, texels) = (maps.map(|it| it.is_some()), first.texels(longest));
        match Vec::from_iter(maps.iter().flatten())[..] {
            // The mipmaps of normals and roughness are not averaged as those of colours are.
            [map] => textures.add((map, held[1] || held[2]), texels, sampler),
            _ => textures.add_together(maps, held, texels, sampler),
        }
    }
    textures
}

/// The textures of one group of maps. `take` gives `None` for a picture that is left out.
fn make(
    cache: &Cache,
    uses: &Uses,
    is_linear: bool,
    take: impl Fn(usize) -> Option<Arc<Picture>>,
) -> Textures {
    let pictures = uses.map(|it| it?.treatment.apply(it?.picture, &take));
    let sampler = uses.iter().flatten().map(|it| it.sampler).next().unwrap_or_default();
    let images = pictures.each_ref().map(|it| it.as_ref().map(|it| (it.digest, &it.image)));
    let has_alpha = pictures[0].as_ref().is_some_and(|it| !it.is_opaque);
    // Opaque colours are the same texture however they are drawn, unless occlusion needs their alpha.
    let matters = has_alpha || uses[Map::Occlusion as usize].is_some();
    let alpha = uses[0].filter(|_| matters).map_or(Alpha::Ignored, |it| it.alpha);
    Textures { maps: cache.maps(images, sampler, is_linear, alpha), has_alpha }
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
