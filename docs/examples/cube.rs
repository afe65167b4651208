//! Turns a cube in a window, until Esc. It needs `carom` with no features, and `minifb`.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use carom::raster::glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec3};
use carom::raster::{Camera, Frame, Instance, Light, Material, Renderer, Scene, shapes};
use minifb::{Key, Window, WindowOptions};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;

/// The side of the cube that faces `outward`.
fn side(outward: Vec3) -> Instance {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let turn = Quat::from_rotation_arc(Vec3::NEG_Z, outward);
    let mesh = shapes::quad(corners.map(|(x, y)| turn * vec3(x, y, -1.0)), Vec2::ZERO, Vec2::ONE);
    let material = Material::default().with_diffuse(0.55 + 0.45 * outward);
    Instance::new(Arc::new(mesh), Arc::new(material), Affine3A::IDENTITY)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut scene = Scene::default()
        .with_camera(Camera::looking_at(vec3(0.0, 0.0, -6.0), Vec3::ZERO).with_vertical_fov(0.7))
        .with_ambient(Vec3::splat(0.3))
        .with_lights(vec![Light::directional(vec3(1.0, -1.0, 2.0), Vec3::splat(0.8))])
        .with_instances(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(side).collect());

    let mut window = Window::new("Cube", WIDTH, HEIGHT, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut renderer, mut pixels) = (Renderer::default(), vec![0; WIDTH * HEIGHT]);
    let start = Instant::now();
    while window.is_open() && !window.is_key_down(Key::Escape) {
        let seconds = start.elapsed().as_secs_f32();
        let turn = Quat::from_euler(EulerRot::XYZ, 0.4 * seconds, seconds, 0.0);
        for side in &mut scene.instances {
            side.transform = Affine3A::from_quat(turn);
        }
        renderer.draw(&scene, &mut Frame::new(&mut pixels, WIDTH, HEIGHT).ok_or("too few pixels")?);
        window.update_with_buffer(&pixels, WIDTH, HEIGHT)?;
    }
    Ok(())
}
