//! The `lights` scene: the room in the dark, with 24 point lights and 8 spot lights on the move.

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};

use super::room;
use crate::raster::{Light, LightKind, Lighting, Material, Scene, shapes};

const POINTS: usize = 24;
const SPOTS: usize = 8;

pub fn scene() -> Scene {
    let light = |index: usize| {
        let color = room::hue(index as f32 * 0.382) * 1.5 + 0.1;
        if index < POINTS {
            Light::point(Vec3::ZERO, color).with_range(2.0).with_attenuation([1.0, 0.0, 0.25])
        } else {
            Light::spot(Vec3::ZERO, Vec3::NEG_Y, [0.3, 0.5], color * 1.5).with_range(4.0)
        }
    };
    let lights: Vec<_> = (0..POINTS + SPOTS).map(light).collect();
    let glowing = Arc::new(Material::default().with_lighting(Lighting::Unlit));
    let bulb = room::in_place(shapes::sphere(12), &glowing);
    let mut instances: Vec<_> =
        lights.iter().map(|light| bulb.clone().with_tint(light.color.extend(1.0))).collect();
    instances.extend(room::paved_shell());
    instances.extend(room::contents(Lighting::PerPixel, 10));
    Scene::default().with_instances(instances).with_lights(lights).with_ambient(Vec3::splat(0.16))
}

/// Point lights circle over the floor and along the walls, and spot lights sweep the floor.
pub fn animate(scene: &mut Scene, progress: f32) {
    for (index, (light, bulb)) in scene.lights.iter_mut().zip(&mut scene.instances).enumerate() {
        let circle = room::around(index as f32 * 0.27 + progress);
        let (side, row) = ((index % 2) as f32 * 2.0 - 1.0, (index % 8 / 2) as f32);
        if light.kind == LightKind::Point {
            let home = match index / 8 {
                0 => vec3(side * 0.9, -2.4, 2.2 - 2.4 * row),
                1 => vec3(side * 3.1, -2.2, 2.2 - 2.4 * row),
                _ => vec3(side * 3.1, 0.4, 2.2 - 2.4 * row),
            };
            light.position = home + circle * 0.4;
        } else {
            light.position = vec3(side * 2.4, -0.7, 1.2 - 2.0 * row);
            light.direction = circle * 0.5 - Vec3::Y;
        }
        bulb.transform =
            Affine3A::from_translation(light.position) * Affine3A::from_scale(Vec3::splat(0.04));
    }
}
