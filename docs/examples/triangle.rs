//! Draws a triangle to `triangle.png`. It needs `carom` with no features, and `png`.

use std::error::Error;
use std::fs::File;

use carom::raster::glam::{Affine3A, Vec3, vec3};
use carom::raster::{Camera, Image, Instance, Lighting, Material, Mesh, Renderer, Scene, Vertex};

fn main() -> Result<(), Box<dyn Error>> {
    // The corners run clockwise, as seen from the front.
    let corners = [vec3(0.0, 1.0, 0.0), vec3(1.2, -1.0, 0.0), vec3(-1.2, -1.0, 0.0)];
    let vertices = corners.map(|position| Vertex { position, ..Vertex::default() });
    let colors = Vec3::AXES.map(|color| color.extend(1.0));
    let mesh = Mesh::new(vertices.into(), vec![[0, 1, 2]]).with_colors(colors.into());
    let material = Material::default().with_lighting(Lighting::Unlit);
    let scene = Scene::default()
        .with_camera(Camera::looking_at(vec3(0.0, 0.0, -1.3), Vec3::ZERO))
        .with_instances(vec![Instance::new(mesh.into(), material.into(), Affine3A::IDENTITY)]);

    let mut image = Image::new(640, 480);
    Renderer::default().draw(&scene, &mut image.frame());

    // A pixel is 0xAARRGGBB.
    let rgb = image.pixels().iter().flat_map(|pixel| [16, 8, 0].map(|bit| (pixel >> bit) as u8));
    let mut png = png::Encoder::new(File::create("triangle.png")?, 640, 480);
    png.set_color(png::ColorType::Rgb);
    Ok(png.write_header()?.write_image_data(&Vec::from_iter(rgb))?)
}
