//! The benchmark scenes. A published scene never changes; a new need gets a new name.

use std::f32::consts::PI;
use std::fmt;
use std::sync::Arc;

use clap::ValueEnum;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::beam_race::BeamRace;
use super::{atrium, lights, particles, room, shadows, skinned, textures};
use crate::raster::{Blend, Instance, Lighting, Material, Scene, shapes};

/// The balls in `dense`, unless another count is asked for.
pub const DEFAULT_BALLS: usize = 1000;
const LAYERS: u32 = 8;
/// How far the camera turns to either side over a run, in radians.
const SWING: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SceneName {
    /// Texturing: the game's fifth level, with the room lit per vertex
    Classic,
    /// Shading: the same, with four lights and highlights at every pixel
    Lit,
    /// Geometry: `lit` with 1,000 balls of 624 triangles each
    Dense,
    /// Blending: eight turning, textured layers that each fill the frame
    Overdraw,
    /// Shadow maps: an open room with 100 balls, a sun and a spot light
    Shadows,
    /// Light culling: 32 small, coloured, moving point and spot lights
    Lights,
    /// Billboards: fountains of 10,000 sparks, under 400 puffs of smoke
    Particles,
    /// Skinning: 48 swimming octopuses of 41 joints each
    Skinned,
    /// Sky and beams: ten seconds of the beam race, at Low quality
    Race,
    /// A real scene: a flight through a sunlit court of glTF materials
    Atrium,
}

impl SceneName {
    /// The name to report, which is the published one only for the published scene.
    pub fn with_balls(self, balls: usize) -> String {
        let is_changed = self == Self::Dense && balls != DEFAULT_BALLS;
        if is_changed { format!("{self}-{balls}") } else { self.to_string() }
    }
}

impl fmt::Display for SceneName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// A scene, and how it moves over a run.
#[derive(Debug)]
pub struct Benchmark {
    name: SceneName,
    scene: Scene,
    /// The state of `race`, whose view holds its scene.
    race: Option<Box<BeamRace>>,
}

impl Benchmark {
    /// The scene for a frame of this size, with `balls` balls if it is `dense`.
    pub fn new(name: SceneName, [width, height]: [usize; 2], balls: usize) -> Self {
        let furnished = |room, objects, balls| {
            let instances = room::shell(room).into_iter().chain(room::contents(objects, balls));
            Scene::default().with_lights(room::lights(0.5)).with_instances(instances.collect())
        };
        let scene = match name {
            SceneName::Classic => furnished(Lighting::PerVertex, Lighting::VertexDirections, 10),
            SceneName::Lit => furnished(Lighting::PerPixel, Lighting::PerPixel, 10),
            SceneName::Dense => furnished(Lighting::PerPixel, Lighting::PerPixel, balls),
            SceneName::Overdraw => {
                Scene::default().with_instances(layers(vec2(width as f32, height as f32)))
            }
            SceneName::Shadows => shadows::scene(),
            SceneName::Lights => lights::scene(),
            SceneName::Particles => particles::scene(),
            SceneName::Skinned => skinned::scene(),
            SceneName::Race => Scene::default(),
            SceneName::Atrium => atrium::scene(),
        };
        Self { name, scene: scene.with_background(Vec3::splat(0.1)), race: None }
    }

    /// The scene at `progress` through a run, from 0 to 1.
    pub fn at(&mut self, progress: f32) -> &Scene {
        let (scene, turn) = (&mut self.scene, SWING * (2.0 * progress - 1.0));
        let animate = match self.name {
            SceneName::Classic | SceneName::Lit | SceneName::Dense => {
                scene.camera = room::camera(-1.3, turn, 0.5);
                return scene;
            }
            SceneName::Atrium => {
                scene.camera = atrium::camera(progress);
                return scene;
            }
            SceneName::Overdraw => {
                for (index, layer) in scene.instances.iter_mut().enumerate() {
                    let speed = if index % 2 == 0 { 2.0 } else { -2.0 };
                    layer.transform =
                        Affine3A::from_rotation_z(index as f32 * PI / LAYERS as f32 + turn * speed);
                }
                return scene;
            }
            SceneName::Shadows => shadows::animate,
            SceneName::Lights => lights::animate,
            SceneName::Particles => particles::animate,
            SceneName::Skinned => skinned::animate,
            SceneName::Race => return self.race.get_or_insert_default().at(progress),
        };
        scene.camera = room::camera(-0.4, turn, -0.35);
        animate(scene, progress);
        scene
    }
}

/// Squares that fill the default camera's frame however they turn, at 0.6 to 2 texels a pixel.
fn layers(frame: Vec2) -> Vec<Instance> {
    let side_in_pixels = frame.length() + 2.0;
    let reach = side_in_pixels / frame.y;
    let corners = [(-reach, reach), (reach, reach), (-reach, -reach), (reach, -reach)]
        .map(|(x, y)| vec3(x, y, 1.0));
    let layer = |index: u32| {
        let texels_per_pixel = 0.6 + 1.4 * index as f32 / (LAYERS - 1) as f32;
        let repeats = side_in_pixels * texels_per_pixel / textures::SIDE as f32;
        let unlit = Material::default().with_lighting(Lighting::Unlit).with_blend(Blend::Alpha);
        let material = Arc::new(unlit.with_texture(Some(textures::layer(index))));
        room::in_place(shapes::quad(corners, Vec2::ZERO, Vec2::splat(repeats)), &material)
    };
    (0..LAYERS).map(layer).collect()
}
