//! The `shadows` scene: the room without its ceiling, by a sun and a spot light that both move.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use super::room;
use crate::raster::{Casting, CubeMap, Instance, Light, Lighting, Scene, Shadow, shapes};

const BALLS: usize = 100;

pub fn scene() -> Scene {
    let mut instances = room::paved_shell();
    instances.remove(1);
    let outsides: Vec<_> = instances[1..].iter().map(outside).collect();
    // Nothing lies beyond the floor or the insides of the walls.
    for side in &mut instances {
        Arc::make_mut(&mut side.material).casting = Casting::Never;
    }
    instances.extend(outsides);
    instances.extend(room::contents(Lighting::PerPixel, BALLS));

    let whole_room = Shadow::default().with_size(2048).with_region(Some((Vec3::ZERO, 8.0)));
    let sun = Light::directional(Vec3::NEG_Y, vec3(0.95, 0.85, 0.68)).with_shadow(Some(whole_room));
    let spot = Light::spot(vec3(3.5, 1.5, 3.0), Vec3::NEG_Y, [0.4, 0.55], vec3(0.5, 0.65, 0.9))
        .with_range(16.0)
        .with_shadow(Some(Shadow::default()));
    Scene::default()
        .with_instances(instances)
        .with_lights(vec![sun, spot])
        .with_ambient(vec3(0.3, 0.33, 0.4))
        .with_sky(Some(Arc::new(CubeMap::from_fn(256, sky))))
}

pub fn animate(scene: &mut Scene, progress: f32) {
    scene.lights[0].direction = room::around(0.6 + 0.06 * progress) * 0.55 - Vec3::Y;
    scene.lights[1].direction = room::around(0.58 + 0.08 * progress) - Vec3::Y * 0.75;
}

/// The other side of a wall, which is what the sun sees.
fn outside(wall: &Instance) -> Instance {
    let corners = [1, 0, 3, 2].map(|corner| wall.mesh.vertices()[corner].position);
    let mesh = shapes::quad(corners.map(|at| at * vec3(1.02, 1.0, 1.02)), Vec2::ZERO, Vec2::ONE);
    wall.clone().with_mesh(Arc::new(mesh))
}

fn sky(direction: Vec3) -> Vec3 {
    vec3(0.78, 0.87, 0.97).lerp(vec3(0.2, 0.42, 0.85), direction.y.max(0.0).sqrt())
}
