//! What one thing looks like.

use std::fmt;
use std::sync::LazyLock;

use glam::Vec3;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::light::check_color;
use crate::arena::Body;
use crate::check::{Checked, Diagnostic, require, within};
use crate::textures::Surface;

const DEFAULT_MATERIAL: &str = "metal";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, remote = "Self")]
pub struct Look {
    /// The name of a built-in material, or a path that ends in `.ron`.
    pub material: String,
    /// Multiplies the material's colour.
    #[serde(skip_serializing_if = "is_white")]
    pub tint: Vec3,
    /// The path of a model that is drawn at the origin, in its own materials, in place of the shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// The scale of the model.
    #[serde(skip_serializing_if = "is_one")]
    pub scale: f32,
}

/// Something that is drawn as a solid is, but that nothing touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decor {
    /// Only its shape, motion, turn and spin count.
    pub body: Body,
    pub look: Look,
}

impl Default for Look {
    fn default() -> Self {
        Self::of(DEFAULT_MATERIAL)
    }
}

impl Look {
    pub fn of(material: &str) -> Self {
        Self { material: material.into(), tint: Vec3::ONE, model: None, scale: 1.0 }
    }

    /// Whether `material` is the path of a file, and not a name.
    pub fn is_file(material: &str) -> bool {
        material.rsplit_once('.').is_some_and(|(_, kind)| kind.eq_ignore_ascii_case("ron"))
    }

    pub(super) fn plain() -> &'static Self {
        static PLAIN: LazyLock<Look> = LazyLock::new(Look::default);
        &PLAIN
    }

    pub(in crate::levels) fn check(&self) -> Checked {
        check_material(&self.material)?;
        check_color("tint", self.tint)?;
        require!(self.model.is_some() || self.scale == 1.0, at "scale", "only a model has a scale");
        within("scale", self.scale, 0.0001..=1000.0)
    }
}

impl Decor {
    pub(super) fn check(&self) -> Checked {
        self.body.check()?;
        self.look.check()
    }
}

pub(super) fn check_material(material: &str) -> Checked {
    if Look::is_file(material) || [Surface::NONE, Surface::FLAME].contains(&material) {
        return Ok(());
    }
    if material.contains(['.', '/']) {
        let advice = "that is a .ron file, which names a picture as its texture";
        let message = format!("\"{material}\" is no material: {advice}");
        return Err(Diagnostic::new(message).quoting(material).into());
    }
    Surface::named(material).map(drop)
}

fn is_white(tint: &Vec3) -> bool {
    *tint == Vec3::ONE
}

fn is_one(scale: &f32) -> bool {
    *scale == 1.0
}

/// A look that is only a material is stored as its name, as all are in the first replays.
impl Serialize for Look {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match is_white(&self.tint) && self.model.is_none() {
            true => self.material.serialize(serializer),
            false => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Look {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrFields)
    }
}

struct NameOrFields;

impl<'de> Visitor<'de> for NameOrFields {
    type Value = Look;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a material or a look")
    }

    fn visit_str<E>(self, material: &str) -> Result<Look, E> {
        Ok(Look::of(material))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Look, A::Error> {
        Look::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// A key's colour as `0xRRGGBB`: the one that its name holds, or else gold.
pub fn key_color(name: &str) -> u32 {
    const COLORS: [(&str, u32); 8] = [
        ("red", 0xff5a4a),
        ("green", 0x58e07a),
        ("blue", 0x58a8ff),
        ("orange", 0xff9a30),
        ("purple", 0xc080ff),
        ("pink", 0xff8ad0),
        ("white", 0xffffff),
        ("silver", 0xd5dde8),
    ];
    let is_named =
        |color: &str| name.split([' ', '-', '_']).any(|it| it.eq_ignore_ascii_case(color));
    COLORS.into_iter().find(|(color, _)| is_named(color)).map_or(0xffd23e, |(_, rgb)| rgb)
}
