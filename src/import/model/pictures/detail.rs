//! Leaves out the mipmaps that one frame cannot show.
//!
//! A filter chooses its mipmap by a pixel's longer side in the texture, which is at least the root
//! of the pixel's area there. Over a triangle that area is least at the corner nearest to the eye.
//! So each triangle in view sets a finest mipmap, whether or not anything hides it.
//!
//! Every mipmap is kept for a nearest filter, and for cut-outs when there are shadows.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::{PictureSet, Textures, Use};
use crate::import::Shot;
use crate::import::model::Model;
use crate::import::model::footprint::for_each_footprint;
use crate::import::model::treatment::Treatment;
use crate::raster::{Filter, Image, Instance, Material, Texture};

/// Textures that take less than this together are left as they are.
const LEAST_BYTES: u64 = 8 << 20;
/// A picture may be coarser than so many pixels of the frame ask. Nearly every model has a few
/// slivers whose coordinates are squeezed to nothing.
const SPARED_PIXELS: f32 = 32.0;
/// A smaller picture would save nothing.
const LEAST_SIDE: usize = 16;
const LEVELS: usize = 13;

/// How many pixels need each of a picture's mipmaps, and no finer one.
type Needs = [f32; LEVELS];

impl PictureSet {
    /// The same pictures, shrunk for the options' shot, if that is worth it. `assemble` makes the
    /// model with the given textures for each material.
    pub fn fitted_to_shot(
        &self,
        assemble: impl FnOnce(Vec<Textures>) -> Result<Model>,
    ) -> Result<Option<Self>> {
        let shoot = self.options.shot.clone().filter(|_| self.textures.bytes() > LEAST_BYTES);
        let Some(shoot) = shoot else { return Ok(None) };
        // A texture of one texel stands for each material's maps, and tells which material it is.
        let marks = Vec::from_iter(
            self.materials.iter().map(|_| Arc::new(Texture::new(&Image::default()))),
        );
        let stand_ins = self.materials.iter().zip(&marks).map(|(uses, mark)| Textures {
            maps: uses.map(|it| it.map(|_| mark.clone())),
            has_alpha: true,
            is_graded: false,
        });
        let model = assemble(stand_ins.collect())?;
        // Measuring a triangle takes about as long as making a texel.
        if model.triangle_count() > self.texels() {
            return Ok(None);
        }
        let Some(shot) = shoot(Arc::new(model)) else { return Ok(None) };
        let materials: HashMap<_, _> = marks.iter().map(Arc::as_ptr).zip(&self.materials).collect();
        let mut needs = BTreeMap::from_iter(self.sizes.keys().map(|&it| (it, [0.0; LEVELS])));
        for instance in &shot.scene.instances {
            let Some(uses) = mark_of(&instance.material).and_then(|it| materials.get(&it)) else {
                continue;
            };
            let uses = Vec::from_iter(uses.iter().flatten());
            let last_set = uses.iter().map(|it| it.uv_set).max().unwrap_or(0);
            for set in 0..=last_set {
                let of_set = Vec::from_iter(uses.iter().copied().filter(|it| it.uv_set == set));
                self.measure(&shot, instance, &of_set, &mut needs);
            }
        }
        let whole = self.unshrinkable();
        let halved = |(&picture, size): (&usize, &[usize; 2])| {
            let coarsest = (size[0].max(size[1]) / LEAST_SIDE).max(1).ilog2() as usize;
            let level =
                if whole.contains(&picture) { 0 } else { finest(&needs[&picture]).min(coarsest) };
            (picture, size.map(|side| (side >> level).max(1)))
        };
        let mut fitted = self.clone();
        fitted.resize(self.sizes.iter().map(halved).collect());
        Ok(Some(fitted))
    }

    /// The pictures whose small maps would not be the mipmaps of their large ones: heights, and those
    /// whose colours count by their alpha in one material and not in another.
    fn unshrinkable(&self) -> BTreeSet<usize> {
        let uses = || self.materials.iter().flatten().flatten();
        let [weighted, plain] = [true, false].map(|is_weighted| {
            let alike = uses().filter(|it| it.alpha.is_opacity() == is_weighted);
            BTreeSet::from_iter(alike.map(|it| it.picture))
        });
        let heights = uses().filter(|it| matches!(it.treatment, Treatment::Bumps(_)));
        heights.map(|it| it.picture).chain(&weighted & &plain).collect()
    }

    /// Adds what `instance` needs of the pictures of `uses`, which have one set of coordinates.
    fn measure(
        &self,
        shot: &Shot,
        instance: &Instance,
        uses: &[&Use],
        needs: &mut BTreeMap<usize, Needs>,
    ) {
        let Some(set) = uses.first().map(|it| it.uv_set) else { return };
        // A light sees a cut-out from elsewhere.
        let casts_cut_shadow = instance.material.cutoff.is_some()
            && shot.scene.lights.iter().any(|light| light.shadow.is_some());
        let is_unmeasured = casts_cut_shadow || !instance.mesh.segments().is_empty();
        let mut found = Vec::new();
        for (it, picture) in uses.iter().flat_map(|it| it.pictures().map(move |at| (it, at))) {
            let Some([width, height]) = self.sizes.get(&picture) else { continue };
            let share = match it.sampler.filter.min(shot.filter) {
                _ if is_unmeasured || it.sampler.filter == Filter::Nearest => 0.0,
                // It goes by the shorter side, but by no less than a quarter of the longer.
                Filter::Anisotropic => 0.25,
                _ => 1.0,
            };
            let mut pixels = [0.0; LEVELS];
            pixels[0] = if share == 0.0 { f32::INFINITY } else { 0.0 };
            found.push((picture, (width * height) as f32 * share, pixels));
        }
        for_each_footprint(shot, instance, set, |footprint| {
            for (_, texels, pixels) in &mut found {
                let level = ((footprint.least_area * *texels) as u32).max(1).ilog2() / 2;
                pixels[(level as usize).min(LEVELS - 1)] += footprint.pixels;
            }
        });
        for (picture, _, pixels) in found {
            let sums = needs.get_mut(&picture).into_iter().flatten();
            sums.zip(pixels).for_each(|(sum, more)| *sum += more);
        }
    }
}

/// Any texture of a material or of its passes.
fn mark_of(it: &Material) -> Option<*const Texture> {
    let colors = [&it.texture, &it.specular_map, &it.emissive_map];
    let others = [&it.normal_map, &it.metallic_roughness_map, &it.occlusion_map];
    let own = colors.into_iter().chain(others).flatten().next().map(Arc::as_ptr);
    own.or_else(|| it.passes.iter().find_map(mark_of))
}

/// The finest mipmap that is kept. A thing that is small in the frame is spared in proportion.
fn finest(needs: &Needs) -> usize {
    let spared = SPARED_PIXELS.min(needs.iter().sum::<f32>() / 100.0);
    let mut pixels = 0.0;
    let is_needed = |more: &f32| {
        pixels += more;
        pixels > spared || pixels.is_nan()
    };
    needs.iter().position(is_needed).unwrap_or(LEVELS - 1)
}
