//! What the rasterizer draws.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{
    Beam, Billboards, Camera, CubeMap, Environment, Fog, Instance, Light, Sprite, ToneMapping,
};

/// Everything in one picture. Colours and strengths are not negative.
///
/// Opaque instances are drawn first, then blended ones, beams, billboards and sprites, each in the
/// order of its list. [`Depth::Sorted`](super::Depth::Sorted) puts blended ones in order by itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Where it is seen from.
    pub camera: Camera,
    /// Any number. Lights of a short range cost only where they reach.
    pub lights: Vec<Light>,
    /// Light that reaches every lit surface alike.
    pub ambient: Vec3,
    /// Takes the place of `ambient` on [glTF's material](super::Lighting::MetallicRoughness). It is
    /// not drawn itself.
    pub environment: Option<Arc<Environment>>,
    /// Turns it.
    pub environment_rotation: Quat,
    /// What becomes of light beyond white on that material.
    pub tone_mapping: ToneMapping,
    /// Opaque ones may come in any order.
    pub instances: Vec<Instance>,
    /// Glowing strips.
    pub beams: Vec<Beam>,
    /// Pictures that face the eye.
    pub billboards: Vec<Billboards>,
    /// Pictures on the screen, over everything else.
    pub sprites: Vec<Sprite>,
    /// The colour where nothing is drawn and there is no sky.
    pub background: Vec3,
    /// What is seen, infinitely far off, where nothing is drawn. Fog does not hide it.
    pub sky: Option<Arc<CubeMap>>,
    /// How the air hides things.
    pub fog: Fog,
    /// What the fog fades things to. Those that add to or multiply the picture fade away instead.
    pub fog_color: Vec3,
}

builders!(Scene {
    with_camera(camera: Camera),
    with_lights(lights: Vec<Light>),
    with_ambient(ambient: Vec3),
    with_environment(environment: Option<Arc<Environment>>),
    with_environment_rotation(environment_rotation: Quat),
    with_tone_mapping(tone_mapping: ToneMapping),
    with_instances(instances: Vec<Instance>),
    with_beams(beams: Vec<Beam>),
    with_billboards(billboards: Vec<Billboards>),
    with_sprites(sprites: Vec<Sprite>),
    with_background(background: Vec3),
    with_sky(sky: Option<Arc<CubeMap>>),
    with_fog(fog: Fog),
    with_fog_color(fog_color: Vec3),
});
