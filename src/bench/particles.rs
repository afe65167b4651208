//! The `particles` scene: four fountains of glowing sparks, and the smoke that rises from them.
//!
//! Each particle's place is a formula of the time, so any frame can be drawn by itself.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use super::{room, textures};
use crate::raster::{Billboard, Billboards, Blend, Lighting, Material, Scene};

const SPARKS: usize = 10_000;
const PUFFS: usize = 400;
const FOUNTAINS: [Vec3; 4] =
    [vec3(-2.7, -3.0, 1.2), vec3(2.7, -3.0, 1.0), vec3(-0.9, -3.0, -0.2), vec3(0.9, -3.0, -0.6)];
const COLORS: [Vec3; 4] =
    [vec3(1.0, 0.5, 0.12), vec3(0.2, 0.55, 1.0), vec3(0.3, 1.0, 0.35), vec3(1.0, 0.25, 0.6)];
const GRAVITY: Vec3 = vec3(0.0, -9.8, 0.0);

pub fn scene() -> Scene {
    let mut instances = room::paved_shell();
    instances.extend(room::pillars(Lighting::PerPixel));
    let batch = |texture, blend, count| {
        let material = Material::default().with_texture(Some(texture)).with_blend(blend);
        Billboards::new(Arc::new(material), vec![Billboard::new(Vec3::ZERO, Vec2::ZERO); count])
    };
    Scene::default().with_instances(instances).with_lights(room::lights(0.17)).with_billboards(
        vec![
            batch(textures::smoke(), Blend::Alpha, PUFFS),
            batch(textures::spark(), Blend::Add, SPARKS),
        ],
    )
}

pub fn animate(scene: &mut Scene, progress: f32) {
    let mut between = room::dice(2);
    let puffs = &mut scene.billboards[0].items;
    for (index, puff) in puffs.iter_mut().enumerate() {
        let age = (between(0.0, 1.0) + progress * 0.5).fract();
        let drift = room::around(between(0.0, 1.0)) * between(0.1, 0.9) + Vec3::Y * 4.5;
        let position = FOUNTAINS[index % 4] + Vec3::Y * 0.3 + drift * age;
        let color = COLORS[index % 4].lerp(Vec3::splat(0.7), (0.4 + age).min(1.0));
        *puff = Billboard::new(position, Vec2::splat(0.3 + 0.9 * age))
            .with_rotation(between(0.0, TAU) + between(-2.0, 2.0) * age)
            .with_color(color.extend(0.5 * (8.0 * age).min(1.0 - age)));
    }
    let ahead = |puff: &Billboard| puff.position.dot(scene.camera.forward);
    puffs.sort_unstable_by(|a, b| ahead(b).total_cmp(&ahead(a)));

    for (index, spark) in scene.billboards[1].items.iter_mut().enumerate() {
        let age = (between(0.0, 1.0) + progress * 2.0).fract();
        let rise = between(4.5, 8.0);
        let launch = room::around(between(0.0, 1.0)) * between(0.1, 0.9) + Vec3::Y * rise;
        // It lives until it is back on the floor.
        let time = age * 2.0 * rise / -GRAVITY.y;
        let position = FOUNTAINS[index % 4] + (launch + GRAVITY * (time / 2.0)) * time;
        *spark = Billboard::new(position, Vec2::splat(between(0.025, 0.06)))
            .with_stretch((launch + GRAVITY * time) * 0.02)
            .with_color(COLORS[index % 4].extend(0.9 - 0.6 * age));
    }
}
