//! Which maps a glTF material uses, and what is done to them.

use anyhow::Result;
use glam::{Vec3, Vec4};
use gltf_json::Material;
use gltf_json::extensions::material::PbrSpecularGlossiness;
use gltf_json::material::AlphaMode;
use gltf_json::texture::Info;

use super::asset::{Asset, valid};
use super::textures::{Mapping, Slot};
use crate::import::model::glossy::Glossy;
use crate::import::model::pictures::{Use, Uses};
use crate::import::model::treatment::{GlossyMaps, Transmission, Treatment};
use crate::import::picture::Alpha;

/// A material's maps, and the factors that go with them once they are treated.
pub struct Maps {
    /// Each way in which its maps are laid on, once. A use's `uv_set` is an index into these.
    pub mappings: Vec<Mapping>,
    pub uses: Uses,
    pub factors: Factors,
}

/// In linear light.
#[derive(Clone, Copy)]
pub struct Factors {
    pub color: Vec4,
    pub metallic: f32,
    pub roughness: f32,
    pub transmission: f32,
}

/// The base colour map and the metallic-roughness map.
type BaseSlots = [Option<Slot>; 2];

impl Maps {
    pub fn new(asset: &Asset, material: &Material) -> Result<Self> {
        let extensions = material.extensions.as_ref();
        let is_lit = extensions.is_none_or(|it| it.unlit.is_none());
        let glossy = extensions.and_then(|it| it.pbr_specular_glossiness.as_ref());
        let ([color, finish], mut factors) = match glossy {
            Some(glossy) => specular_glossiness(asset, glossy, is_lit)?,
            None => metallic_roughness(asset, material, is_lit)?,
        };
        let alpha = alpha(material, factors.color.w)?;
        let mut color = color.map(|it| Slot { used: Use { alpha, ..it.used }, ..it });
        let glass = extensions.and_then(|it| it.transmission.as_ref()).filter(|_| is_lit);
        if let Some(glass) = glass.filter(|it| it.transmission_factor.0 > 0.0) {
            factors.transmission = glass.transmission_factor.0.min(1.0);
            let map = slot(asset, &glass.transmission_texture, true)?;
            color = transmit(asset, color, map, &mut factors);
        }
        let glows = is_lit && material.emissive_factor.0 != [0.0; 3];
        let emissive = slot(asset, &material.emissive_texture, glows)?;
        let [normal, occlusion] = if is_lit { relief(asset, material)? } else { [None; 2] };
        let mut mappings = Vec::new();
        let uses = [color, normal, finish, None, emissive, occlusion].map(|slot| {
            let Slot { used, mapping } = slot?;
            let set = mappings.iter().position(|it| *it == mapping).unwrap_or_else(|| {
                mappings.push(mapping);
                mappings.len() - 1
            });
            Some(Use { uv_set: set as u8, ..used })
        });
        Ok(Self { mappings, uses, factors })
    }
}

fn slot(asset: &Asset, info: &Option<Info>, is_used: bool) -> Result<Option<Slot>> {
    info.as_ref().filter(|_| is_used).map(|info| Slot::new(asset, info)).transpose()
}

fn treated(slot: Slot, treatment: Treatment) -> Slot {
    Slot { used: Use { treatment, ..slot.used }, ..slot }
}

/// What becomes of the alpha of the colour map, which is multiplied by `opacity`.
fn alpha(material: &Material, opacity: f32) -> Result<Alpha> {
    let cutoff = material.alpha_cutoff.unwrap_or_default().0;
    Ok(match valid("alphaMode", &material.alpha_mode)? {
        AlphaMode::Blend => Alpha::Blended,
        AlphaMode::Mask if cutoff > 0.0 => Alpha::cut_at(cutoff, opacity),
        _ => Alpha::Ignored,
    })
}

fn metallic_roughness(
    asset: &Asset,
    material: &Material,
    is_lit: bool,
) -> Result<(BaseSlots, Factors)> {
    let pbr = &material.pbr_metallic_roughness;
    let color = slot(asset, &pbr.base_color_texture, true)?;
    let finish = slot(asset, &pbr.metallic_roughness_texture, is_lit)?;
    let factors = Factors {
        color: pbr.base_color_factor.0.into(),
        metallic: pbr.metallic_factor.0,
        roughness: pbr.roughness_factor.0,
        transmission: 0.0,
    };
    Ok(([color, finish], factors))
}

fn specular_glossiness(
    asset: &Asset,
    written: &PbrSpecularGlossiness,
    is_lit: bool,
) -> Result<(BaseSlots, Factors)> {
    let color = Vec4::from(written.diffuse_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
    let mut glossy = Glossy {
        diffuse: color.truncate(),
        specular: Vec3::from(written.specular_factor.0).clamp(Vec3::ZERO, Vec3::ONE),
        glossiness: written.glossiness_factor.0.clamp(0.0, 1.0),
    };
    let diffuse = slot(asset, &written.diffuse_texture, true)?;
    let specular = slot(asset, &written.specular_glossiness_texture, is_lit)?;
    let mut factors = Factors { color, metallic: 1.0, roughness: 1.0, transmission: 0.0 };
    if !is_lit {
        return Ok(([diffuse, None], factors));
    } else if diffuse.zip(specular).is_some_and(|(one, other)| one.mapping != other.mapping) {
        asset.notice("specular colours with other coordinates than the diffuse map's are ignored");
        glossy.specular = Vec3::ZERO;
    }
    let maps = |diffuse: Option<Slot>| {
        let [diffuse, specular] = [diffuse, specular].map(|it| Some(it?.used.picture));
        GlossyMaps { factors: glossy, diffuse, specular }
    };
    // Metalness depends on both maps, and the base colour on that.
    if let Some(first) = diffuse.or(specular).filter(|_| !glossy.is_dielectric()) {
        factors.color = Vec3::ONE.extend(color.w);
        let both = [Treatment::BaseColor, Treatment::MetallicRoughness];
        return Ok((both.map(|it| Some(treated(first, it(maps(diffuse))))), factors));
    }
    (factors.color, factors.metallic) = (glossy.base_color().extend(color.w), glossy.metallic());
    factors.roughness = if specular.is_some() { 1.0 } else { glossy.roughness() };
    let finish = specular.map(|it| treated(it, Treatment::MetallicRoughness(maps(None))));
    Ok(([diffuse, finish], factors))
}

/// The colour map of glass. A material has one transmission, so a `map` of it goes into the alpha.
fn transmit(
    asset: &Asset,
    color: Option<Slot>,
    map: Option<Slot>,
    factors: &mut Factors,
) -> Option<Slot> {
    let with_alpha = |it: Slot, alpha| Slot { used: Use { alpha, ..it.used }, ..it };
    let keeps_alpha = color.is_some_and(|it| it.used.alpha != Alpha::Ignored);
    let suits = |map: &Slot| {
        color.is_none_or(|it| it.mapping == map.mapping && it.used.treatment == Treatment::None)
    };
    let Some(map) = map.filter(suits) else {
        map.inspect(|_| asset.notice("a transmission map unlike the base colour's is ignored"));
        return color.map(|it| if keeps_alpha { it } else { with_alpha(it, Alpha::Opaque) });
    };
    let treatment = Treatment::Transmit(Transmission {
        factor: std::mem::take(&mut factors.transmission).to_bits(),
        map: color.and(Some(map.used.picture)),
        keeps_alpha,
    });
    Some(with_alpha(treated(color.unwrap_or(map), treatment), Alpha::Blended))
}

/// The normal map and the occlusion map.
fn relief(asset: &Asset, material: &Material) -> Result<[Option<Slot>; 2]> {
    let scaled = |slot, by: f32, treatment: fn(u32) -> Treatment| {
        if by == 1.0 { slot } else { treated(slot, treatment(by.to_bits())) }
    };
    let normal = material.normal_texture.as_ref().filter(|it| it.scale != 0.0).map(|it| {
        let others = it.extensions.as_ref().map(|it| &it.others);
        let slot = Slot::with_raw_extensions(asset, it.index, it.tex_coord, others);
        slot.map(|slot| scaled(slot, it.scale, Treatment::Steepen))
    });
    let occlusion =
        material.occlusion_texture.as_ref().filter(|it| it.strength.0 > 0.0).map(|it| {
            let others = it.extensions.as_ref().map(|it| &it.others);
            let slot = Slot::with_raw_extensions(asset, it.index, it.tex_coord, others);
            slot.map(|slot| scaled(slot, it.strength.0.min(1.0), Treatment::Weaken))
        });
    Ok([normal.transpose()?, occlusion.transpose()?])
}
