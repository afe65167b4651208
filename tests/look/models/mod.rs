//! Models and materials, from their files to the picture.

mod animation;
mod broken;
mod cases;
mod commands;
mod compressed;
mod embedded;
mod flying;
mod frames;
mod gltf;
mod legal;
mod light;
mod limits;
mod maker;
mod maps;
mod materials;
mod morphs;
mod nodes;
mod obj;
mod obj_faces;
mod obj_materials;
mod paths;
mod pictures;
mod samples;
mod surfaces;
mod viewer;

use std::sync::Arc;

use anyhow::Result;
use carom::internals::files::Files;
use carom::internals::import::{Cache, Figure, Model};
use carom::internals::view::Showcase;
use carom::raster::{Image, Renderer};
use glam::{Vec3, vec3};

const SIDE: usize = 100;
const BACKGROUND: u32 = 0x33_3842;
const RED: u32 = 0xff_0000;
const GREEN: u32 = 0x00_ff00;
const BLUE: u32 = 0x00_00ff;
const WHITE: u32 = 0xff_ffff;

/// A folder called `here`.
fn folder(files: &[(&str, &[u8])]) -> Files {
    Files::in_memory("here", files.iter().map(|&(name, bytes)| (name.into(), bytes.into())))
}

/// Loads the first of `files`.
fn load(files: &[(&str, &[u8])]) -> Result<Arc<Model>> {
    Cache::default().model(&folder(files), files[0].0)
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, file: &str, cause: &str) {
    let message = format!("{:#}", result.err().expect(cause));
    assert!(message.starts_with(file) && message.contains(cause), "{cause}: {message}");
}

/// Compares with triangles as files give them: right-handed and anticlockwise.
#[track_caller]
fn assert_triangles(figure: &Figure, expected: &[[[f32; 3]; 3]]) {
    let as_written = |[a, b, c]: [Vec3; 3]| [a, c, b].map(|it| vec3(it.x, it.y, -it.z));
    let found: Vec<_> = figure.triangles().map(as_written).collect();
    let is_same = |found: &[Vec3; 3], expected: &[[f32; 3]; 3]| {
        let agrees =
            |at: usize, turn: usize| found[(at + turn) % 3].distance(expected[at].into()) < 2e-3;
        (0..3).any(|turn| (0..3).all(|at| agrees(at, turn)))
    };
    let has_all = expected.iter().all(|one| found.iter().any(|other| is_same(other, one)));
    assert!(has_all && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

fn draw(showcase: &mut Showcase, seconds: f32, side: usize) -> Image {
    let mut image = Image::new(side, side);
    showcase.fit([side; 2], 0.0);
    Renderer::default().draw(showcase.scene(seconds), &mut image.frame());
    Image::from_fn(side, side, |x, y| image.pixel(x, y) & WHITE)
}

/// A flat square reaches from pixel 6 to pixel 93 of this picture.
fn show(model: Arc<Model>) -> Image {
    draw(&mut Showcase::new(model), 0.0, SIDE)
}

/// The middles of a flat square's quarters, in reading order.
fn quarters(image: &Image) -> [u32; 4] {
    [(28, 28), (72, 28), (28, 72), (72, 72)].map(|(x, y)| image.pixel(x, y))
}

#[track_caller]
fn assert_colors<const N: usize>(found: [u32; N], expected: [u32; N], levels: u8) {
    let bytes = |colors: [u32; N]| colors.into_iter().flat_map(u32::to_be_bytes);
    let is_near = bytes(found).zip(bytes(expected)).all(|(a, b)| a.abs_diff(b) <= levels);
    assert!(is_near, "{found:06x?} is not {expected:06x?}");
}

/// `paint` gives 0xRRGGBB, with how clear the pixel is in the top byte.
fn png(width: u32, height: u32, paint: impl Fn(u32, u32) -> u32) -> Vec<u8> {
    let rgba = |at| (paint(at % width, at / width).rotate_left(8) ^ 0xff).to_be_bytes();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = (0..width * height).flat_map(rgba).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// What [`flag`] shows, in reading order.
const FLAG: [u32; 4] = [RED, GREEN, BLUE, WHITE];

fn flag(width: u32, height: u32) -> Vec<u8> {
    png(width, height, |x, y| FLAG[(2 * x / width + 2 * (2 * y / height)) as usize])
}
