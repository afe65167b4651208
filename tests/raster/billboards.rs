//! Billboards and sprites are drawn many at a time, and without their transparent corners.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::raster::*;
use glam::{Vec2, Vec3, vec2};

use crate::support::{Random, draw, every_backend, seeded};

const SIZE: [usize; 2] = [200, 150];

/// A hard-edged blot anywhere in a transparent picture, even across its edge.
fn blot(random: &mut Random) -> Material {
    let [width, height] = [0; 2].map(|_| random.pick(&[4, 16, 64, 100]));
    let centre = random.pick(&[Vec2::splat(0.5), vec2(0.02, 0.5), vec2(0.3, 0.7), Vec2::ZERO]);
    let radius = random.between(0.05, 0.5);
    let texel = |x, y| {
        let uv = (vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32);
        if uv.distance(centre) < radius { 0xFFFF_C080 } else { 0x0040_FFFF }
    };
    let wrap = [0; 2].map(|_| random.pick(&[Wrap::Repeat, Wrap::Repeat, Wrap::Clamp]));
    let image = Image::from_fn(width, height, texel);
    let texture = Texture::with_sampler(&image, Sampler::default().with_wrap(wrap));
    let blend = random.pick(&[Blend::Alpha, Blend::Add, Blend::Multiply]);
    Material::default().with_texture(Some(Arc::new(texture))).with_blend(blend)
}

fn sprite(random: &mut Random, material: &Arc<Material>) -> Sprite {
    let size = vec2(random.magnitude(3.0, 250.0), random.magnitude(3.0, 250.0));
    Sprite::new(material.clone(), random.vector(0.0, 170.0).truncate(), size)
        .with_rotation(random.between(0.0, TAU))
}

fn over_grey(sprites: Vec<Sprite>) -> Scene {
    Scene::default().with_background(Vec3::splat(0.4)).with_sprites(sprites)
}

fn largest_gap(a: &[u32], b: &[u32]) -> u8 {
    let bytes = |pixels: &[u32]| bytemuck::cast_slice::<_, u8>(pixels).to_vec();
    bytes(a).into_iter().zip(bytes(b)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

seeded!(only_what_is_transparent_is_left_out, 60 of 400);
fn only_what_is_transparent_is_left_out(seed: u64) {
    let random = &mut Random::new(seed);
    let material = Arc::new(blot(random));
    let trimmed = sprite(random, &material);
    // Coordinates that reach outside the picture at all keep it whole.
    let whole = trimmed.clone().with_uv([Vec2::splat(-1e-9), Vec2::ONE]);
    for options in every_backend() {
        let [trimmed, whole] =
            [&trimmed, &whole].map(|it| draw(&over_grey(vec![it.clone()]), SIZE, options));
        assert_eq!(largest_gap(&trimmed, &whole), 0, "seed {seed}, {options:?}");
    }
}

seeded!(a_batch_looks_like_its_members_drawn_one_by_one, 10 of 100);
fn a_batch_looks_like_its_members_drawn_one_by_one(seed: u64) {
    let random = &mut Random::new(seed);
    let material = Arc::new(blot(random));
    let batch: Vec<_> =
        (0..40).map(|_| sprite(random, &material).with_color(random.tint())).collect();
    let mut apart = batch.clone();
    for sprite in &mut apart {
        sprite.material = Arc::new(Material::clone(&material));
    }
    let [batch, apart] = [batch, apart].map(over_grey);
    for options in every_backend() {
        assert!(draw(&batch, SIZE, options) == draw(&apart, SIZE, options), "seed {seed}");
    }
}

#[test]
fn sprites_whose_edges_meet_on_pixel_centres_cover_each_pixel_once() {
    let material = Material::default().with_blend(Blend::Add).with_diffuse(Vec3::splat(0.2));
    let (material, size) = (Arc::new(material), vec2(21.0, 13.0));
    let at = |index: i32| vec2((index % 11) as f32, (index / 11) as f32) * size;
    let sprites = (0..11 * 13).map(|index| Sprite::new(material.clone(), at(index), size));
    for options in every_backend() {
        let pixels = draw(&over_grey(sprites.clone().collect()), SIZE, options);
        assert!(pixels.iter().all(|&pixel| pixel == 0x99_9999), "{options:?}");
    }
}

#[test]
fn sprites_that_abut_leave_no_crack() {
    let white = Arc::new(Material::default().with_emissive(Vec3::ONE));
    for shift in [-0.001, 0.0, 0.0005, 0.001, 0.003] {
        let at = |x: f32, y: f32| Sprite::new(white.clone(), vec2(x, y) + shift, Vec2::splat(12.0));
        let sprites = vec![at(16.5, 16.5), at(28.5, 16.5), at(16.5, 28.5), at(28.5, 28.5)];
        let mut image = Image::new(50, 50);
        Renderer::default().draw(&over_grey(sprites), &mut image.frame());
        let lit = image.pixels().iter().filter(|&&pixel| pixel & 0xFF == 0xFF).count();
        assert_eq!(lit, 24 * 24, "{shift}");
    }
}
