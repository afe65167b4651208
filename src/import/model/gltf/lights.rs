//! The lights of `KHR_lights_punctual`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use anyhow::{Context, Result};
use glam::Vec3;
use serde::Deserialize;

use super::asset::{Asset, item};
use super::extensions;
use super::nodes::Tree;
use crate::raster::Light;

const NAME: &str = "KHR_lights_punctual";

#[derive(Default, Deserialize)]
#[serde(default)]
struct List {
    lights: Vec<Written>,
}

#[derive(Deserialize)]
struct Reference {
    light: usize,
}

#[derive(Deserialize)]
struct Written {
    #[serde(rename = "type")]
    kind: String,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    range: Option<f32>,
    #[serde(default)]
    spot: Cone,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Cone {
    inner_cone_angle: f32,
    outer_cone_angle: Option<f32>,
}

/// Each light in the scene, in the frame of the node that carries it.
pub fn read(asset: &Asset, tree: &Tree) -> Result<Vec<(usize, Light)>> {
    let others = asset.root.extensions.as_ref().map(|it| &it.others);
    let List { lights } = extensions::read(others, NAME)?.unwrap_or_default();
    let mut carried = Vec::new();
    for (node, written) in tree.shown(asset) {
        let others = written.extensions.as_ref().map(|it| &it.others);
        let Some(Reference { light }) = extensions::read(others, NAME).context("a node")? else {
            continue;
        };
        let written = item("light", &lights, light)?;
        match written.light() {
            Some(light) => carried.push((node, light)),
            None => asset.notice(format!("lights of the type \"{}\" are left out", written.kind)),
        }
    }
    Ok(carried)
}

impl Written {
    /// glTF's lights shine along -z, which is our +z.
    fn light(&self) -> Option<Light> {
        let color = self.color.map_or(Vec3::ONE, Vec3::from) * self.intensity.unwrap_or(1.0);
        let color = color.max(Vec3::ZERO).min(Vec3::MAX);
        let outer = self.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(0.0, FRAC_PI_2);
        let cone = [self.spot.inner_cone_angle.clamp(0.0, outer), outer];
        let light = match self.kind.as_str() {
            "directional" => return Some(Light::directional(Vec3::Z, color)),
            "point" => Light::point(Vec3::ZERO, color),
            "spot" => Light::spot(Vec3::ZERO, Vec3::Z, cone, color),
            _ => return None,
        };
        let range = self.range.filter(|&range| range > 0.0).unwrap_or(f32::INFINITY);
        Some(light.with_range(range).with_attenuation([0.0, 0.0, 1.0]))
    }
}
