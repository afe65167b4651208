//! The materials of an OBJ file, and their pictures.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::doubles::{Layer, Showing};
use super::library::{Libraries, find};
use super::map::{MapStatement, Mapping};
use super::mtl::Mtl;
use super::notices::Notices;
use super::surface::PLAIN_GREY;
use crate::files::{FileId, Files};
use crate::import::model::pictures::{PictureSet, Textures, Use, Uses};
use crate::import::model::remap::{Remap, Source};
use crate::import::model::treatment::Treatment;
use crate::import::picture::{self, Alpha, Header};
use crate::import::{Cache, LoadOptions};
use crate::raster::{Blend, Cull, Lighting, Map, Material, Sampler, Wrap};

/// What a part is made of.
#[derive(Clone, Copy)]
pub enum Element {
    Faces(Showing),
    Segments,
}

/// A material, for each kind of part.
pub struct Look {
    one_sided: Arc<Material>,
    two_sided: Arc<Material>,
}

/// The materials that a model uses, with their pictures found but not yet decoded.
pub struct MaterialSet<'a> {
    libraries: &'a Libraries,
    sources: Sources<'a>,
    /// By the materials' indices, which is the order that `pictures` has them in.
    plans: BTreeMap<usize, (Uses, Vec<Mapping>)>,
    pub pictures: PictureSet,
}

/// Each picture once, however many materials name it.
#[derive(Default)]
struct Sources<'a> {
    paths: Vec<(&'a Files, &'a str)>,
    indices: HashMap<(FileId, Remap), usize>,
}

impl Look {
    fn new(material: Material) -> Self {
        Self {
            two_sided: material.clone().with_cull(Cull::None).into(),
            one_sided: material.into(),
        }
    }

    pub fn for_part(&self, element: Element) -> Arc<Material> {
        let unlit = || Material::default().with_lighting(Lighting::Unlit);
        let Element::Faces(showing) = element else {
            // Lines and points have no normals to be lit by.
            let Material { diffuse, opacity, blend, .. } = *self.one_sided;
            return Material { diffuse, opacity, blend, ..unlit() }.into();
        };
        let material = if showing.has_back { &self.two_sided } else { &self.one_sided };
        if showing.layer != Layer::Decal {
            return material.clone();
        }
        // A pass is drawn just above its surface, which itself is clear.
        let (cull, passes) = (material.cull, vec![Material::clone(material)]);
        Material { blend: Blend::Alpha, opacity: 0.0, cull, passes, ..unlit() }.into()
    }
}

impl<'a> MaterialSet<'a> {
    pub fn new(
        libraries: &'a Libraries,
        used: BTreeSet<usize>,
        options: &LoadOptions,
        notices: &mut Notices,
    ) -> Result<Self> {
        let mut sources = Sources::default();
        let plan = |index: usize| {
            let (files, mappings) = (&libraries.folders[index], Vec::new());
            let mut planner = Planner { files, sources: &mut sources, mappings, notices };
            (index, (planner.uses(&libraries.materials[index]), planner.mappings))
        };
        let plans: BTreeMap<_, _> = used.into_iter().map(plan).collect();
        let header = |at: usize| Ok(Header::read(sources.paths[at].0, sources.paths[at].1).ok());
        let mut pictures =
            PictureSet::new(plans.values().map(|plan| plan.0).collect(), options, header)?;
        let remaps = sources.indices.iter().map(|((_, remap), &index)| (index, *remap));
        pictures.remaps.extend(remaps.filter(|it| it.1 != Remap::NONE));
        pictures.notice.iter().for_each(|it| notices.add(it));
        Ok(Self { libraries, sources, plans, pictures })
    }

    /// One for each set of texture coordinates that a material needs, and at least one.
    pub fn mappings(&self, material: Option<usize>) -> &[Mapping] {
        let mappings = material.map(|index| &self.plans[&index].1[..]);
        mappings.filter(|it| !it.is_empty()).unwrap_or(&[Mapping::PLAIN])
    }

    /// Whether it is sure to hide what it covers. A picture might have holes.
    pub fn is_opaque(&self, material: Option<usize>) -> bool {
        material.is_none_or(|index| {
            let has_picture = self.plans[&index].0[Map::Color as usize].is_some();
            !has_picture && !self.libraries.materials[index].is_blended()
        })
    }

    /// The textures of each material. `pictures` is its own set, or that set shrunk.
    pub fn textures(
        &self,
        pictures: &PictureSet,
        cache: &Cache,
        notices: &mut Notices,
    ) -> Vec<Textures> {
        let paths = &self.sources.paths;
        let read = |at: usize| Ok(picture::read(paths[at].0, paths[at].1)?.into());
        let (textures, errors) = pictures.load(cache, false, read);
        for (source, error) in errors {
            notices.add(format!("the texture \"{}\" is left out: {error:#}", paths[source].1));
        }
        textures
    }

    /// Each material by its index, and the plain one under `None`.
    pub fn looks(&self, textures: Vec<Textures>) -> BTreeMap<Option<usize>, Look> {
        let plain = Look::new(Material::default().with_diffuse(PLAIN_GREY));
        let mut looks = BTreeMap::from([(None, plain)]);
        for ((&index, (uses, _)), textures) in self.plans.iter().zip(textures) {
            let material = self.libraries.materials[index].material(textures);
            let uv_sets = uses.map(|it| it.map_or(0, |it| it.uv_set));
            looks.insert(Some(index), Look::new(material.with_uv_sets(uv_sets)));
        }
        looks
    }
}

/// Finds the pictures of one material, and the sets of coordinates that they need.
struct Planner<'a, 'b> {
    files: &'a Files,
    sources: &'b mut Sources<'a>,
    mappings: Vec<Mapping>,
    notices: &'b mut Notices,
}

impl<'a> Planner<'a, '_> {
    fn uses(&mut self, mtl: &'a Mtl) -> Uses {
        let alpha = if mtl.is_blended() { Alpha::Blended } else { Alpha::cut_at(0.5, 1.0) };
        // With no `map_d`, such alpha is more likely to be gloss or height.
        let graded = if mtl.alpha_map.is_some() { Alpha::Blended } else { Alpha::Opaque };
        let graded = (!mtl.is_blended()).then_some(graded);
        let color = self.color(mtl).map(|it| Use { alpha, graded, ..it });
        let bumps = mtl.normal_map.as_ref().or(mtl.bump_map.as_ref());
        let normal = bumps.filter(|map| map.bump_scale != 0.0).and_then(|map| {
            Some(Use { treatment: Treatment::Bumps(map.bump_scale.to_bits()), ..self.plain(map)? })
        });
        let specular =
            mtl.specular_map.as_ref().filter(|_| mtl.shine() > 0.0 && !mtl.is_physical());
        let [specular, emissive] = [specular, mtl.emissive_map.as_ref()].map(|it| self.plain(it?));
        [color, normal, self.finish(mtl), specular, emissive, None]
    }

    /// The mask becomes the colours' alpha.
    fn color(&mut self, mtl: &'a Mtl) -> Option<Use> {
        let mask = mtl.alpha_map.as_ref().and_then(|map| Some((self.source(map, map.remap)?, map)));
        let color =
            mtl.color_map.as_ref().and_then(|map| Some((self.source(map, map.remap)?, map)));
        match (color, mask) {
            (Some((color, map)), Some((mask, mask_map))) => {
                let mapping = self.join([map.mapping, mask_map.mapping], ["map_Kd", "map_d"]);
                Some(Use { treatment: Treatment::Mask(mask), ..self.lay(color, mapping) })
            }
            (None, Some((mask, map))) => {
                Some(Use { treatment: Treatment::MaskAlone, ..self.lay(mask, map.mapping) })
            }
            (color, None) => color.map(|(color, map)| self.lay(color, map.mapping)),
        }
    }

    /// One map, with roughness in its green and metal in its blue.
    fn finish(&mut self, mtl: &'a Mtl) -> Option<Use> {
        let [rough, metal] =
            [(&mtl.roughness_map, 1), (&mtl.metallic_map, 2)].map(|(map, target)| {
                let map = map.as_ref()?;
                // A picture that holds both has them in the channels that glTF does.
                let source = Some(map.remap.source).filter(|&it| it != Source::Color);
                let source = source.unwrap_or(Source::Channel(target));
                let remap = Remap { source, target: Some(target), ..map.remap };
                Some((self.source(map, remap)?, map.mapping))
            });
        let ((picture, mapping), (_, other)) = (rough.or(metal)?, metal.or(rough)?);
        let mapping = self.join([mapping, other], ["map_Pr", "map_Pm"]);
        let treatment = rough.and(metal).map_or(Treatment::None, |it| Treatment::Multiply(it.0));
        Some(Use { treatment, ..self.lay(picture, mapping) })
    }

    /// Two pictures that become one map both lie where the first does.
    fn join(&mut self, [mut first, mut second]: [Mapping; 2], [kept, lost]: [&str; 2]) -> Mapping {
        first.is_clamped |= second.is_clamped;
        second.is_clamped = first.is_clamped;
        if first != second {
            self.notices.add(format!("a {lost} takes the -s and -o of its material's {kept}"));
        }
        first
    }

    fn plain(&mut self, map: &'a MapStatement) -> Option<Use> {
        let picture = self.source(map, map.remap)?;
        Some(self.lay(picture, map.mapping))
    }

    fn lay(&mut self, picture: usize, mapping: Mapping) -> Use {
        let uv_set = self.mappings.iter().position(|&it| it == mapping).unwrap_or_else(|| {
            self.mappings.push(mapping);
            self.mappings.len() - 1
        });
        let wrap = if mapping.is_clamped { Wrap::Clamp } else { Wrap::Repeat };
        Use { uv_set: uv_set as u8, ..Use::new(picture, Sampler::default().with_wrap([wrap; 2])) }
    }

    /// The index of a map's picture, if there is such a file.
    fn source(&mut self, map: &'a MapStatement, remap: Remap) -> Option<usize> {
        let Some(path) = find(self.files, &map.path) else {
            self.notices.add(format!("a texture is left out: there is no file \"{}\"", map.path));
            return None;
        };
        let Sources { paths, indices } = &mut *self.sources;
        Some(*indices.entry((self.files.id(path).ok()?, remap)).or_insert_with(|| {
            paths.push((self.files, path));
            paths.len() - 1
        }))
    }
}
