//! The words of a material file. Users' files hold them, so they can be added to but not changed.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer};

use super::maps::{CubeMapSource, MapName};
use crate::check::{Checked, require};
use crate::import::picture::Alpha;
use crate::levels::Quality;
use crate::raster::{self, Map, Sampler};

const DEFAULT_RELIEF: f32 = 0.01;

/// Defines [`Fields`], with each of these as an `Option` that is `None` if the file leaves it out.
macro_rules! fields {
    ($($name:ident: $kind:ty,)+) => {
        /// A whole file, one of its techniques or one of its passes, which are written alike.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(rename = "Material", default, deny_unknown_fields)]
        pub struct Fields {
            pub version: Option<u32>,
            pub techniques: Vec<Fields>,
            pub needs: Option<Quality>,
            $(#[serde(deserialize_with = "given")] pub $name: Option<$kind>,)+
        }

        impl Fields {
            /// These, with what they leave out taken from `common`.
            pub fn over(&self, common: &Self) -> Self {
                let (own, common) = (self.clone(), common.clone());
                Self { $($name: own.$name.or(common.$name),)+ ..Self::default() }
            }
        }
    };
}

fields! {
    texture: Option<String>,
    normal_map: Option<String>,
    height_map: Option<String>,
    relief: f32,
    specular_map: Option<String>,
    emissive_map: Option<String>,
    wrap: Wrap,
    wrap_v: Wrap,
    filter: Filter,
    uv_scale: Vec2,
    uv_offset: Vec2,
    lighting: Lighting,
    diffuse: Vec3,
    specular: f32,
    power: f32,
    highlight: Highlight,
    emissive: Vec3,
    reflection: Option<Reflection>,
    opacity: f32,
    blend: Blend,
    cutoff: Option<f32>,
    cull: Cull,
    depth: Depth,
    casting: Casting,
    fogged: bool,
    passes: Vec<Fields>,
}

impl Fields {
    /// Those of a whole file's best technique that `quality` allows.
    pub fn at(&self, quality: Quality) -> Self {
        let allowed = self.techniques.iter().find(|it| it.needs.unwrap_or_default() <= quality);
        allowed.unwrap_or(self).over(self)
    }

    pub fn sampler(&self) -> Sampler {
        let wrap = [self.wrap, self.wrap_v.or(self.wrap)].map(choice);
        let sampler = Sampler::default().with_wrap(wrap);
        self.filter.map_or(sampler, |filter| sampler.with_filter(filter.into()))
    }

    pub fn alpha(&self) -> Alpha {
        match (self.cutoff.flatten(), choice(self.blend)) {
            (Some(cutoff), _) => Alpha::cut_at(cutoff, self.opacity.unwrap_or(1.0)),
            (None, raster::Blend::Alpha) => Alpha::Blended,
            _ => Alpha::Ignored,
        }
    }

    /// In the order of [`raster::Map`].
    pub fn maps(&self) -> Checked<[Option<MapName<'_>>; Map::COUNT]> {
        let [texture, normals, heights, specular, emissive] = [
            &self.texture,
            &self.normal_map,
            &self.height_map,
            &self.specular_map,
            &self.emissive_map,
        ]
        .map(|name| Some((name.as_ref()?.as_deref()?, None)));
        require!(
            normals.is_none() || heights.is_none(),
            at "height_map", "height_map and normal_map cannot be used together"
        );
        let heights = heights.map(|(name, _)| (name, Some(self.relief.unwrap_or(DEFAULT_RELIEF))));
        Ok([texture, normals.or(heights), None, specular, emissive, None])
    }
}

pub fn choice<T: Default>(written: Option<impl Into<T>>) -> T {
    written.map(Into::into).unwrap_or_default()
}

/// Tells `texture: None`, which takes a texture away, from saying nothing.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reflection {
    pub map: CubeMapSource,
    pub color: Option<Vec3>,
    #[serde(default)]
    pub blur: f32,
}

/// Gives the file enums of its own, so that the rasterizer's names are not part of the format.
macro_rules! choices {
    ($($name:ident { $($choice:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, Deserialize)]
        pub enum $name { $($choice),+ }

        impl From<$name> for raster::$name {
            fn from(choice: $name) -> Self {
                match choice { $($name::$choice => Self::$choice),+ }
            }
        }
    )+};
}

choices! {
    Wrap { Repeat, Clamp, Mirror }
    Filter { Nearest, Bilinear, Trilinear, Anisotropic }
    Lighting { Unlit, PerVertex, VertexDirections, PerPixel }
    Highlight { BlinnPhong, Phong }
    Blend { Opaque, Alpha, Add, Multiply }
    Cull { Back, Front, None }
    Depth { Normal, ReadOnly, Ignored }
    Casting { Never, AsSeen, BothSides }
}
