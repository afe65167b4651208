//! The statements of an MTL file. A mistake costs its line and no more.

use anyhow::{Context, Result};
use glam::Vec3;

use super::map::MapStatement;
use super::notices::Notices;
use super::text::{lines, number, split_keyword, words};
use crate::import::model::limits;

/// A material as it is written.
#[derive(Default)]
pub struct Mtl {
    pub name: String,
    /// Blender gives some statements meanings of its own.
    pub is_from_blender: bool,
    pub illum: Option<u32>,
    pub ambient: Option<Vec3>,
    pub diffuse: Option<Vec3>,
    pub specular: Option<Vec3>,
    pub emissive: Option<Vec3>,
    /// `Tf`.
    pub filter: Option<Vec3>,
    pub shininess: Option<f32>,
    pub refractive_index: Option<f32>,
    /// `d`, which is opacity.
    pub dissolve: Option<f32>,
    pub transparency: Option<f32>,
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    pub color_map: Option<MapStatement>,
    pub alpha_map: Option<MapStatement>,
    pub specular_map: Option<MapStatement>,
    pub emissive_map: Option<MapStatement>,
    pub bump_map: Option<MapStatement>,
    pub normal_map: Option<MapStatement>,
    pub roughness_map: Option<MapStatement>,
    pub metallic_map: Option<MapStatement>,
}

/// The materials of the library at `path`. `count` is how many the model has already.
pub fn parse(text: &str, path: &str, mut count: usize, notices: &mut Notices) -> Result<Vec<Mtl>> {
    let is_from_blender = text.trim_start().starts_with("# Blender");
    let mut materials = Vec::<Mtl>::new();
    for (line_number, line) in lines(text) {
        let (keyword, rest) = split_keyword(line);
        let keyword = keyword.to_ascii_lowercase();
        if keyword == "newmtl" {
            limits::spend("materials", &mut count, 1, limits::MATERIALS)?;
            materials.push(Mtl { name: rest.into(), is_from_blender, ..Mtl::default() });
        } else if let Some(material) = materials.last_mut()
            && words(rest).next().is_some()
            && let Err(error) = material.statement(&keyword, rest)
        {
            notices.add_line(format_args!("line {line_number} of \"{path}\": {error}"));
        }
    }
    Ok(materials)
}

impl Mtl {
    fn statement(&mut self, keyword: &str, rest: &str) -> Result<()> {
        let scalar = || {
            let word = words(rest).find(|&word| word != "-halo").context("a number is missing")?;
            anyhow::Ok(Some(number(word)? as f32))
        };
        let map = || MapStatement::parse(rest);
        match keyword {
            "illum" => self.illum = scalar()?.map(|it| it as u32),
            "ka" => self.ambient = Some(color(rest)?),
            "kd" => self.diffuse = Some(color(rest)?),
            "ks" => self.specular = Some(color(rest)?),
            "ke" => self.emissive = Some(color(rest)?),
            "tf" | "kt" => self.filter = Some(color(rest)?),
            "ns" => self.shininess = scalar()?,
            "ni" => self.refractive_index = scalar()?,
            "d" => self.dissolve = scalar()?,
            "tr" => self.transparency = scalar()?,
            "pr" => self.roughness = scalar()?,
            "pm" => self.metallic = scalar()?,
            "map_kd" => self.color_map = map(),
            "map_d" => self.alpha_map = map(),
            "map_ks" => self.specular_map = map(),
            "map_ke" => self.emissive_map = map(),
            "bump" | "map_bump" => self.bump_map = map(),
            "norm" | "map_kn" => self.normal_map = map(),
            "map_pr" => self.roughness_map = map(),
            "map_pm" => self.metallic_map = map(),
            _ => {}
        }
        Ok(())
    }
}

/// From 0 to 1. A short one repeats its last number.
fn color(text: &str) -> Result<Vec3> {
    let (mut words, mut color, mut last) = (words(text), Vec3::ZERO, 0.0);
    for channel in color.as_mut() {
        last = words.next().map_or(Ok(last), number)?;
        *channel = last.clamp(0.0, 1.0) as f32;
    }
    Ok(color)
}
