//! The room of the benchmark scenes: the classic game's fifth level after 25 seconds.
//!
//! It is a copy of the level's figures, because a published scene must not change with the game.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::textures;
use crate::raster::{Camera, Instance, Light, Lighting, Material, Mesh, Texture, shapes};

/// Each pillar's radius, and the x and z of its axis.
const PILLARS: [[f32; 3]; 5] =
    [[0.25, -2.0, 0.0], [0.25, 2.0, 0.0], [0.25, 0.0, -2.0], [0.25, -1.5, -4.0], [0.5, 1.5, -4.0]];

/// Each target's corner, its width as a vector, and its height.
const TARGETS: [(Vec3, Vec3, f32); 9] = [
    (vec3(-0.5, -0.6303, 1.0), vec3(1.0, 0.0, -0.5), 2.0),
    (vec3(1.5, -2.5, -2.0136), vec3(1.0, 0.0, 0.0), 1.0),
    (vec3(1.5, -2.3333, -5.5), vec3(1.0, 0.0, 1.0), 2.0),
    (vec3(-0.8333, 1.0, -5.5), vec3(2.0, 0.0, 0.0), 2.0),
    (vec3(-2.5, 0.0, -5.0), vec3(1.0, 0.0, 0.0), 2.0),
    (vec3(-0.1667, 1.0, -5.5), vec3(1.0, 0.0, 0.5), 2.0),
    (vec3(-1.0833, -2.691, 0.0), vec3(0.5, 0.0, 0.0), 0.5),
    (vec3(0.3762, -1.4663, 0.0), vec3(0.5, 0.0, 0.0), 0.5),
    (vec3(0.707, -3.3426, 0.0), vec3(0.5, 0.0, 0.0), 0.5),
];

const SEGMENTS: u32 = 26;

pub fn lights(brightness: f32) -> Vec<Light> {
    let light = |(x, z)| Light::point(vec3(x, 2.5, z), Vec3::splat(brightness));
    [(3.5, 5.5), (3.5, -5.5), (-3.5, -5.5), (-3.5, 5.5)].map(light).to_vec()
}

/// The pillars, the targets and the balls.
pub fn contents(lighting: Lighting, ball_count: usize) -> impl Iterator<Item = Instance> {
    pillars(lighting).into_iter().chain(targets(lighting)).chain(balls(lighting).take(ball_count))
}

pub fn material(texture: Arc<Texture>, lighting: Lighting, specular: f32, power: u32) -> Material {
    let diffuse = Vec3::splat(0.8);
    Material { texture: Some(texture), lighting, diffuse, specular, power, ..Material::default() }
}

pub fn in_place(mesh: Mesh, material: &Arc<Material>) -> Instance {
    Instance::new(Arc::new(mesh), material.clone(), Affine3A::IDENTITY)
}

/// The floor, the ceiling and then the four walls.
pub fn shell(lighting: Lighting) -> Vec<Instance> {
    let [floor, ceiling, walls] = [textures::floor(), textures::ceiling(), textures::walls()]
        .map(|texture| Arc::new(material(texture, lighting, 0.15, 150)));
    let side = |material, top_left: Vec3, across: Vec3, down: Vec3, first_u: f32, last_uv: Vec2| {
        let corners = [top_left, top_left + across, top_left + down, top_left + across + down];
        in_place(shapes::quad(corners, vec2(first_u, 0.0), last_uv), material)
    };
    let (x, down, z) = (Vec3::X * 8.0, Vec3::NEG_Y * 6.0, Vec3::Z * 12.0);
    vec![
        side(&floor, vec3(-4.0, -3.0, 6.0), x, -z, 0.0, vec2(1.0, 1.5)),
        side(&ceiling, vec3(-4.0, 3.0, -6.0), x, z, -0.15, vec2(1.25, 2.1)),
        side(&walls, vec3(-4.0, 3.0, 6.0), x, down, 0.0, vec2(2.0, 1.5)),
        side(&walls, vec3(4.0, 3.0, 6.0), -z, down, 0.0, vec2(3.0, 1.5)),
        side(&walls, vec3(4.0, 3.0, -6.0), -x, down, 0.0, vec2(2.0, 1.5)),
        side(&walls, vec3(-4.0, 3.0, -6.0), z, down, 0.0, vec2(3.0, 1.5)),
    ]
}

pub fn pillars(lighting: Lighting) -> [Instance; 5] {
    let metal = Arc::new(material(textures::metal(), lighting, 1.0, 15));
    let unit = in_place(shapes::cylinder(SEGMENTS), &metal);
    PILLARS.map(|[radius, x, z]| {
        let scale = Affine3A::from_scale(vec3(radius, 6.0, radius));
        unit.clone().with_transform(Affine3A::from_translation(vec3(x, -3.0, z)) * scale)
    })
}

fn targets(lighting: Lighting) -> impl Iterator<Item = Instance> {
    (1..).zip(TARGETS).flat_map(move |(number, (corner, width, height))| {
        let rings = Arc::new(material(textures::target(number), lighting, 0.3, 5));
        let up = Vec3::Y * height;
        [(corner + width, corner), (corner, corner + width)].map(|(left, right)| {
            let corners = [left + up, right + up, left, right];
            in_place(shapes::quad(corners, Vec2::ZERO, Vec2::ONE), &rings)
        })
    })
}

fn balls(lighting: Lighting) -> impl Iterator<Item = Instance> {
    let sand =
        Material { diffuse: vec3(0.8, 0.4, 0.0), ..material(textures::sand(), lighting, 1.0, 50) };
    let unit = in_place(shapes::sphere(SEGMENTS), &Arc::new(sand));
    let mut between = dice(1);
    std::iter::repeat_with(move || {
        let centre = vec3(between(-3.8, 3.8), between(-2.8, 2.8), between(-5.8, 3.0));
        let transform = Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(0.1));
        Instance { transform, ..unit.clone() }
    })
}

/// The room with a pale, paved floor, on which light and shadow show well. It is lit per pixel.
pub fn paved_shell() -> Vec<Instance> {
    let mut shell = shell(Lighting::PerPixel);
    let paving = material(textures::paving(), Lighting::PerPixel, 0.15, 150);
    shell[0].material = Arc::new(paving.with_uv_scale(Vec2::splat(2.0)));
    shell
}

/// An eye at `height` over the start, turned by `turn` radians and looking up by the slope `rise`.
pub fn camera(height: f32, turn: f32, rise: f32) -> Camera {
    let (sin, cos) = libm::sincosf(PI + turn);
    Camera::default().with_position(vec3(0.0, height, 4.0)).with_forward(vec3(sin, rise, cos))
}

/// The level unit vector that is this share of a full turn from x.
pub fn around(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(TAU * turns);
    vec3(cos, 0.0, sin)
}

/// A full colour, this share of the way round the colour wheel.
pub fn hue(turns: f32) -> Vec3 {
    Vec3::from_array([0.0, 1.0, 2.0].map(|third| around(turns - third / 3.0).x * 0.5 + 0.5))
}

/// Gives numbers between two bounds, the same ones for the same seed.
pub fn dice(seed: u64) -> impl FnMut(f32, f32) -> f32 {
    let mut random = Pcg32::new(seed, 1);
    move |low, high| low + (high - low) * (random.next_u32() >> 8) as f32 / 16_777_216.0
}
