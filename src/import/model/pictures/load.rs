//! Makes the textures of a model. Each picture is decoded once, and kept only until its last
//! texture is made.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Error, Result};

use super::{PictureSet, Textures, Uses, pictures_of};
use crate::import::model::treatment::{Picture, Treatment};
use crate::import::picture::{Alpha, Decoded, KEPT_SIDE, holds_colors};
use crate::import::{Cache, Stage, TextureStyle};
use crate::raster::{Mean, parallel};

/// A texture is made of about three maps of four bytes a texel.
const WORKING_TEXEL_BYTES: u64 = 12;
/// The workers may hold this much together, however small the textures are.
const LEAST_WORKING_BYTES: u64 = 16 << 20;
/// A model with more has compact textures. So many would not stay in the processor's cache anyway.
const MAX_QUICK_TEXTURES: usize = 256;

impl PictureSet {
    /// The textures of each material, and why any pictures were left out. `is_linear` says whether
    /// colours are averaged in linear light.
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
        let means = means(&self.materials, is_linear);
        let decode = |index| {
            let (bytes, mean) = (read(index)?, means[&index]);
            let size = self.sizes.get(&index).copied().unwrap_or([KEPT_SIDE; 2]);
            let (mut decoded, remap) = (Decoded::new(&bytes, size, mean)?, self.remaps.get(&index));
            remap.inspect(|it| it.apply(&mut decoded));
            let shrinking = (size != decoded.full_size).then_some((size, mean));
            Ok(Picture::new(decoded, cache.digest((bytes, shrinking, remap))))
        };
        let take = |index| {
            pending[&index].lock().unwrap_or_else(PoisonError::into_inner).take(|| decode(index))
        };
        let (next, step) =
            (AtomicUsize::new(0), self.options.start(Stage::Pictures, distinct.len()));
        let is_compact = distinct.len() > MAX_QUICK_TEXTURES;
        let style = TextureStyle { is_linear, is_compact, ..TextureStyle::default() };
        let build = || {
            let uses = *distinct.get(next.fetch_add(1, Ordering::Relaxed))?;
            let textures = make(cache, uses, style, take);
            step();
            Some((uses, textures))
        };
        let made = parallel::map(0..self.workers(), |_| Vec::from_iter(std::iter::from_fn(build)));
        let made: HashMap<&Uses, _> = made.into_iter().flatten().collect();
        let join = |groups: &Vec<Uses>| {
            let mut all = Textures::default();
            for Textures { maps, has_alpha, is_graded } in groups.iter().map(|group| &made[group]) {
                all.has_alpha |= has_alpha;
                all.is_graded |= is_graded;
                all.maps = std::array::from_fn(|map| all.maps[map].take().or(maps[map].clone()));
            }
            all
        };
        let errors =
            pending.into_iter().filter_map(|(at, it)| Some((at, it.into_inner().ok()?.error?)));
        (self.groups.iter().map(join).collect(), errors.collect())
    }

    /// How many textures may be made at once, so that making them takes no more memory than they do.
    fn workers(&self) -> usize {
        let decoder = self.headers.values().map(|it| it.bytes + it.working_bytes).max();
        let texels = self.sizes.values().map(|[width, height]| (width * height) as u64).max();
        let each = decoder.unwrap_or(0) + texels.unwrap_or(0) * WORKING_TEXEL_BYTES;
        let most = self.textures.bytes().max(LEAST_WORKING_BYTES) / each.max(1);
        most.clamp(1, rayon::current_num_threads() as u64) as usize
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

/// How each picture is shrunk. One that any material takes for colours is treated as those.
fn means(materials: &[Uses], is_linear: bool) -> BTreeMap<usize, Mean> {
    let mut all = BTreeMap::<usize, Mean>::new();
    let uses = materials.iter().flat_map(|uses| uses.iter().enumerate());
    for (map, it) in uses.filter_map(|(map, it)| Some((map, (*it)?))) {
        let glossy = match it.treatment {
            Treatment::BaseColor(maps) | Treatment::MetallicRoughness(maps) => Some(maps),
            _ => None,
        };
        for picture in it.pictures() {
            let mean = all.entry(picture).or_default();
            if let Treatment::Transmit(glass) = it.treatment {
                let is_colors = glass.map.is_some_and(|map| map != picture);
                mean.in_linear_light |= is_linear && is_colors;
                mean.is_weighted |= glass.keeps_alpha && is_colors;
                continue;
            }
            // The alpha of a specular map is its glossiness.
            let is_specular = glossy.is_some_and(|maps| maps.specular == Some(picture));
            mean.in_linear_light |= is_linear && (holds_colors(map) || glossy.is_some());
            mean.is_weighted |= it.alpha.is_opacity() && !is_specular;
        }
    }
    all
}

/// The textures of one group of maps. `take` gives `None` for a picture that is left out.
fn make(
    cache: &Cache,
    uses: &Uses,
    style: TextureStyle,
    take: impl Fn(usize) -> Option<Arc<Picture>>,
) -> Textures {
    let mut graded = None;
    let pictures = uses.map(|it| {
        let (picture, other) = (take(it?.picture), it?.treatment.other().and_then(&take));
        let picture = it?.treatment.apply(picture, other)?;
        let instead = it?.graded.filter(|_| picture.is_graded());
        graded = graded.or(instead);
        Some(picture.for_alpha(instead.unwrap_or(it?.alpha)))
    });
    let sampler = uses.iter().flatten().map(|it| it.sampler).next().unwrap_or_default();
    let images = pictures.each_ref().map(|it| it.as_ref().map(|it| (it.digest, &it.image)));
    let has_alpha = pictures[0].as_ref().is_some_and(|it| !it.is_opaque);
    // Opaque colours are the same texture however they are drawn.
    let alpha =
        uses[0].filter(|_| has_alpha).map_or(Alpha::Ignored, |it| graded.unwrap_or(it.alpha));
    let maps = cache.maps(images, TextureStyle { sampler, alpha, ..style });
    Textures { maps, has_alpha, is_graded: graded.is_some() }
}
