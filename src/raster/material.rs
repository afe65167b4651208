//! How surfaces look.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::{CubeMap, Map, Texture};

/// How a surface looks. Before fog, its colour is
///
/// ```text
/// texture * light_map * vertex colour * tint * diffuse * (ambient + Σ light * n·L)
///     + specular_map * (specular * Σ light * highlight + reflection)
///     + emissive_map * emissive
/// ```
///
/// and its alpha is `opacity` times those of the texture, the vertex colour and the tint. An absent
/// map is white, and what scales the texture is cut off at 6. [`Lighting::MetallicRoughness`] has an
/// equation of its own.
///
/// Maps other than `texture` and `light_map`, and reflections, rule out lighting a flat surface on a
/// grid, as does a texture that is mirrored or whose sides are not powers of two. Several maps are quickest as one texture, from [`Texture::from_maps`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Its colour and alpha.
    pub texture: Option<Arc<Texture>>,
    /// Where it is lit. A normal map, a reflection or Phong highlights turn lighting at the
    /// vertices into [`Lighting::PerPixel`].
    pub lighting: Lighting,
    /// How much of each colour it scatters.
    pub diffuse: Vec3,
    /// The strength of its highlights.
    pub specular: f32,
    /// The exponent of its highlights, at least 1.
    pub power: u32,
    /// The shape of its highlights.
    pub highlight: Highlight,
    /// For [`Lighting::MetallicRoughness`], from 0 to 1: how far it is metal. 0 by default.
    pub metallic: f32,
    /// For the same, from 0, a mirror, to 1, the default. Less than 1/16 counts as that.
    pub roughness: f32,
    /// For the same with [`Blend::Alpha`], from 0, the default, to 1: the share of the light that it
    /// would scatter that passes through it instead, as through glass. Its reflections stay as bright.
    pub transmission: f32,
    /// The light that it gives off itself.
    pub emissive: Vec3,
    /// Normals as glTF and OpenGL store them: red toward greater u, green toward the top of the
    /// picture (lesser v) and blue outward. Red follows the way that u grows on each triangle, and
    /// green is at right angles to that, unless the mesh [has tangents](super::Mesh::with_tangents).
    pub normal_map: Option<Arc<Texture>>,
    /// Scales highlights and the reflection.
    pub specular_map: Option<Arc<Texture>>,
    /// Scales `emissive`.
    pub emissive_map: Option<Arc<Texture>>,
    /// Its green scales `roughness`, and its blue `metallic`.
    pub metallic_roughness_map: Option<Arc<Texture>>,
    /// For [`Lighting::MetallicRoughness`]: its red scales ambient light and that of the environment.
    pub occlusion_map: Option<Arc<Texture>>,
    /// For each [`Map`], in that order, the [set of coordinates](super::Mesh::with_more_uvs) at which
    /// it is read. Set 0, the default, stands in for any that the mesh lacks.
    pub uv_sets: [u8; Map::COUNT],
    /// Scales the scattered light. It is read at the mesh's
    /// [coordinates](super::Mesh::with_more_uvs) of set 1, or else of set 0, as they are.
    pub light_map: Option<Arc<Texture>>,
    /// The surroundings that it mirrors.
    pub reflection: Option<Reflection>,
    /// Multiplies the mesh's texture coordinates, for all maps but `light_map`.
    pub uv_scale: Vec2,
    /// Is then added to them.
    pub uv_offset: Vec2,
    /// From 0 to 1. It matters only with a `blend` or a `cutoff`.
    pub opacity: f32,
    /// How it combines with what lies behind it.
    pub blend: Blend,
    /// Pixels of less alpha than this are left out, of shadows too.
    pub cutoff: Option<f32>,
    /// Which sides are left out.
    pub cull: Cull,
    /// What it hides and is hidden by.
    pub depth: Depth,
    /// Whether it casts shadows. Only a surface that hides others can.
    pub casting: Casting,
    /// Whether the scene's fog hides it.
    pub fogged: bool,
    /// The width in pixels of a mesh's [lines and points](super::Mesh::with_segments), from 1 to 256.
    /// Lines have round ends, and points are square. 1 by default.
    pub line_width: f32,
    /// Further passes over the same triangles, each drawn as a blended surface that lies just above
    /// this one. Their own `passes` are ignored.
    pub passes: Vec<Material>,
}

builders!(Material {
    with_texture(texture: Option<Arc<Texture>>),
    with_lighting(lighting: Lighting),
    with_diffuse(diffuse: Vec3),
    with_specular(specular: f32),
    with_power(power: u32),
    with_highlight(highlight: Highlight),
    with_metallic(metallic: f32),
    with_roughness(roughness: f32),
    with_transmission(transmission: f32),
    with_emissive(emissive: Vec3),
    with_normal_map(normal_map: Option<Arc<Texture>>),
    with_specular_map(specular_map: Option<Arc<Texture>>),
    with_emissive_map(emissive_map: Option<Arc<Texture>>),
    with_metallic_roughness_map(metallic_roughness_map: Option<Arc<Texture>>),
    with_occlusion_map(occlusion_map: Option<Arc<Texture>>),
    with_uv_sets(uv_sets: [u8; Map::COUNT]),
    with_light_map(light_map: Option<Arc<Texture>>),
    with_reflection(reflection: Option<Reflection>),
    with_uv_scale(uv_scale: Vec2),
    with_uv_offset(uv_offset: Vec2),
    with_opacity(opacity: f32),
    with_blend(blend: Blend),
    with_cutoff(cutoff: Option<f32>),
    with_cull(cull: Cull),
    with_depth(depth: Depth),
    with_casting(casting: Casting),
    with_fogged(fogged: bool),
    with_line_width(line_width: f32),
    with_passes(passes: Vec<Material>),
});

impl Default for Material {
    /// Matt, opaque white, lit at each pixel.
    fn default() -> Self {
        Self {
            texture: None,
            lighting: Lighting::PerPixel,
            diffuse: Vec3::ONE,
            specular: 0.0,
            power: 1,
            highlight: Highlight::default(),
            metallic: 0.0,
            roughness: 1.0,
            transmission: 0.0,
            emissive: Vec3::ZERO,
            normal_map: None,
            specular_map: None,
            emissive_map: None,
            metallic_roughness_map: None,
            occlusion_map: None,
            uv_sets: [0; Map::COUNT],
            light_map: None,
            reflection: None,
            uv_scale: Vec2::ONE,
            uv_offset: Vec2::ZERO,
            opacity: 1.0,
            blend: Blend::default(),
            cutoff: None,
            cull: Cull::default(),
            depth: Depth::default(),
            casting: Casting::default(),
            fogged: true,
            line_width: 1.0,
            passes: Vec::new(),
        }
    }
}

impl Material {
    /// Its diffuse colour and its opacity.
    #[inline]
    pub(super) fn color(&self) -> Vec4 {
        self.diffuse.extend(self.opacity)
    }

    /// Whether light passes through it as through glass.
    #[inline]
    pub(super) fn transmits(&self) -> bool {
        self.transmission > 0.0
            && self.blend == Blend::Alpha
            && self.lighting == Lighting::MetallicRoughness
    }

    /// The lighting that it gets.
    #[inline]
    pub(super) fn true_lighting(&self) -> Lighting {
        let needs_unit_vectors = self.normal_map.is_some()
            || self.reflection.is_some()
            || self.highlight == Highlight::Phong;
        match self.lighting {
            Lighting::PerVertex | Lighting::VertexDirections if needs_unit_vectors => {
                Lighting::PerPixel
            }
            lighting => lighting,
        }
    }

    /// Whether a flat surface of it can be lit on a grid, and textured cell by cell.
    #[inline]
    pub(super) fn suits_grid(&self) -> bool {
        self.lighting != Lighting::MetallicRoughness
            && self.normal_map.is_none()
            && self.specular_map.is_none()
            && self.emissive_map.is_none()
            && self.reflection.is_none()
            && [&self.texture, &self.light_map].into_iter().flatten().all(|it| it.is_regular)
    }
}

/// Where the lighting equation is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// Nowhere: the light on the surface is white, and it has no highlights.
    Unlit,
    /// At the vertices, with no highlights or shadows, and interpolated.
    PerVertex,
    /// At each pixel, from normals that were made unit length at the vertices and not again, as
    /// Microsoft's sample does. So are the directions to lights with no range, attenuation,
    /// cone or shadow.
    VertexDirections,
    /// At each pixel, from unit vectors.
    #[default]
    PerPixel,
    /// glTF 2.0's metallic-roughness material, at each pixel and in linear light: a GGX highlight
    /// with Smith's masking and Schlick's Fresnel term, over a matt base.
    ///
    /// The base colour is `texture * vertex colour * tint * diffuse`. Each of these, the emissive
    /// terms, the light map and the reflection are sRGB, as everywhere. The green of `specular_map`
    /// scales the 4% that all but metal mirrors. `specular`, `power` and `highlight` are not used.
    /// Ambient light comes evenly from all sides, unless the
    /// scene has an [`Environment`](super::Environment). Without one, a `reflection`, blurred by the
    /// roughness, is mirrored in its place.
    ///
    /// So that this model can share a scene with the others, a light gives as much linear light as
    /// brightens matt white from `ambient` to `ambient + color`. Beyond white, that of a point or
    /// spot light counts as it is. Fog and blending are applied to the colour as it is shown.
    MetallicRoughness,
}

/// The cosine that a highlight is a power of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// Between the normal and the direction halfway between the light and the eye.
    #[default]
    BlinnPhong,
    /// Between the light and the mirrored line of sight.
    Phong,
}

/// How a surface combines with what lies behind it. All but opaque ones hide nothing themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It replaces it.
    #[default]
    Opaque,
    /// It is mixed with it by its alpha.
    Alpha,
    /// Its colour times its alpha is added.
    Add,
    /// Its colour, mixed with white by its alpha, scales it.
    Multiply,
}

impl Blend {
    /// Whether fog takes from its alpha, where otherwise it mixes its own colour in.
    pub(super) fn fades_in_fog(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }
}

/// The side of each triangle that is not drawn. A back that is drawn has its normals turned round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cull {
    /// Only fronts are drawn.
    #[default]
    Back,
    /// Only backs are drawn.
    Front,
    /// Both sides are drawn.
    None,
}

/// How a surface uses the depth buffer. Any but the first is drawn in order with blended surfaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Nearer surfaces hide it, and if it is opaque it hides farther ones.
    #[default]
    Normal,
    /// Nearer surfaces hide it, and it hides nothing.
    ReadOnly,
    /// It is drawn over whatever is there.
    Ignored,
    /// As `ReadOnly`, but each pixel blends its triangles from far to near, together with those of
    /// the sorted instances next to it among the scene's blended ones. Of more than 128 layers, the order may be rough.
    Sorted,
}

/// Which triangles are drawn into shadow maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Casting {
    /// None, which saves time for floors and outer walls.
    Never,
    /// Those that a camera at the light would show.
    #[default]
    AsSeen,
    /// All, as a sheet with only one side needs.
    BothSides,
}

/// A cube map, looked up along the mirrored line of sight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reflection {
    /// The surroundings.
    pub map: Arc<CubeMap>,
    /// Scales what is mirrored.
    pub color: Vec3,
    /// From 0, a mirror, to 1, the map's smallest mipmap.
    pub blur: f32,
}

builders!(Reflection { with_blur(blur: f32) });

impl Reflection {
    /// A sharp reflection of `map`, scaled by `color`.
    pub fn new(map: Arc<CubeMap>, color: Vec3) -> Self {
        Self { map, color, blur: 0.0 }
    }
}
