//! Draws the glTF or OBJ file that is its argument to `model.png`, half a second into its first clip.
//! It needs `carom` with the feature `import`, and `png`.

use std::error::Error;
use std::fs::File;

use carom::import::{self, Figure};
use carom::raster::glam::{Affine3A, Vec3, vec3};
use carom::raster::{Camera, Environment, Image, Light, Renderer, Scene, ToneMapping};

fn main() -> Result<(), Box<dyn Error>> {
    let model = import::load(std::env::args_os().nth(1).ok_or("name a model")?)?;
    for notice in model.notices() {
        eprintln!("warning: {}", notice.escape_debug());
    }
    let mut figure = Figure::new(model);
    figure.play(0, 0.5);

    // The model's own camera, or else one that sees all of it.
    let [low, high] = figure.bounds().ok_or("there is nothing to see")?;
    let (middle, size) = (low.midpoint(high), low.distance(high));
    let outside = Camera::looking_at(middle + size * vec3(0.6, 0.4, -1.1), middle)
        .with_vertical_fov(0.7)
        .with_near(0.1 * size)
        .with_far(3.0 * size);
    // Metal needs something to mirror: here a bright sky over dark ground.
    let sky = Environment::from_fn(|way| Vec3::splat(if way.y > 0.0 { 0.9 } else { 0.1 }));
    let mut scene = Scene::default()
        .with_camera(figure.camera(0).unwrap_or(outside))
        .with_background(Vec3::splat(0.2))
        .with_ambient(Vec3::splat(0.5))
        .with_environment(Some(sky.into()))
        .with_tone_mapping(ToneMapping::RollOff)
        .with_lights(vec![Light::directional(vec3(1.0, -2.0, 2.0), Vec3::splat(0.6))]);
    figure.append(Affine3A::IDENTITY, &mut scene);

    let mut image = Image::new(640, 480);
    Renderer::default().draw(&scene, &mut image.frame());

    // A pixel is 0xAARRGGBB.
    let rgb = image.pixels().iter().flat_map(|pixel| [16, 8, 0].map(|bit| (pixel >> bit) as u8));
    let mut png = png::Encoder::new(File::create("model.png")?, 640, 480);
    png.set_color(png::ColorType::Rgb);
    Ok(png.write_header()?.write_image_data(&Vec::from_iter(rgb))?)
}
