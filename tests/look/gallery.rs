//! A small picture of each particle operator, effect, post-process and quality, compared with one in
//! `tests/data/looks/pictures`.
//!
//! With `CAROM_NEW_PICTURES` set, those are written anew. Look at them before you commit them.

use std::path::Path;
use std::{env, fs};

use super::worlds::Tour;
use carom::internals::app::{Picture, PictureSettings};
use carom::internals::bench::psnr;
use carom::internals::import::picture;
use carom::internals::levels::{Effect, Quality};
use carom::internals::physics::Room;
use carom::internals::physics::particles::Source;
use carom::internals::view::Particles;
use carom::raster::{Bloom, Camera, Image, Options, Post, Scene};
use glam::{Vec3, vec3};

const SIZE: [usize; 2] = [128, 96];
/// Back ends differ on a few pixels, and platforms in their sines.
const LEAST_PSNR: f64 = 36.0;

fn finished(scene: &Scene, post: Post, settings: PictureSettings, size: [usize; 2]) -> Image {
    let (mut picture, mut image) =
        (Picture::new(Options::default(), settings), Image::new(size[0], size[1]));
    picture.post = post;
    picture.set_scene(scene);
    picture.draw(&mut image.frame(), |_| {});
    image
}

fn compare(name: &str, image: &Image) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/looks/pictures/{name}.png"));
    if env::var_os("CAROM_NEW_PICTURES").is_some() {
        std::fs::write(&path, picture::encode(image, &path).unwrap()).unwrap();
    }
    let expected = picture::decode(&fs::read(path).unwrap(), image.width()).unwrap();
    let psnr = psnr(image.pixels(), expected.pixels());
    assert!(psnr > LEAST_PSNR, "{name}: {psnr:.1} dB");
}

/// Seen from 2 m away, where the picture is 4 m high.
fn compare_particles(name: &str, particles: &Particles) {
    let mut scene = Scene::default().with_background(vec3(0.1, 0.12, 0.2));
    scene.camera = Camera::looking_at(Vec3::Z * -2.0, Vec3::ZERO);
    let draw = |scene: &Scene| finished(scene, Post::default(), PictureSettings::default(), SIZE);
    let empty = draw(&scene);
    particles.show(&mut scene);
    let image = draw(&scene);
    assert!(psnr(image.pixels(), empty.pixels()) < LEAST_PSNR, "{name} is too faint to be missed");
    compare(name, &image);
}

#[test]
fn each_particle_operator_bends_or_paints_a_jet_as_it_did() {
    let room =
        Room { min: Vec3::splat(-2.2), max: vec3(1.0, 0.6, 1.0), restitution: 1.0, friction: 1.0 };
    for (name, operator) in [
        ("none", ""),
        ("force", "Force(acceleration: (0, -1.5, 0))"),
        ("attract", "Attract(strength: 0.12), Force(acceleration: (0.5, -0.3, 0))"),
        ("drag", "Drag(rate: 0.9)"),
        ("spring", "Spring(stiffness: 2), Force(acceleration: (2, 0, 0))"),
        ("plane", "Plane(point: (0, 0.3, 0), normal: (0, -1, 0), restitution: 1)"),
        ("sphere", "Sphere(centre: (0.9, 0, 0), radius: 0.8, restitution: 1)"),
        ("room", "Room(restitution: 1)"),
        ("color", "Color(keys: [(1, 0, 0), (0, 1, 0), (0, 0, 1)])"),
        ("size", "Size(keys: [0.3, 3])"),
        ("fade", "Fade(rise: 0.5, fall: 0.5)"),
        ("animate", "Animate(frames: 8, cycles: 1), Size(keys: [2.5])"),
    ] {
        let text = format!(
            "(version: 1, layers: [(sprite: Puff, covers: true, capacity: 30, integrator: Rk4,
                emitter: (life: (2.5, 2.5), speed: (2, 2), spread: 0, size: (0.4, 0.4)),
                operators: [{operator}])])"
        );
        let mut particles =
            Particles::new(vec![("jet".into(), Effect::parse(text.as_bytes()).unwrap())]);
        for step in 0..150 {
            if step % 10 == 0 {
                particles
                    .play("jet", Source::at(vec3(-2.0, -1.5, 0.0)).toward(vec3(0.8, 0.6, 0.0)));
            }
            particles.advance(1.0 / 60.0, Some(&room));
        }
        compare_particles(&format!("operator-{name}"), &particles);
    }
}

#[test]
fn each_effect_looks_as_it_did() {
    for (name, _) in Effect::built_in() {
        let mut particles = Particles::default();
        let scale = match name.as_str() {
            "explosion" | "hit" => 1.8,
            "embers" => 12.0,
            _ => 3.5,
        };
        let source = Source { scale, ..Source::at(Vec3::NEG_Y * 0.5) };
        for _ in 0..30 {
            particles.stream(&name, source, 0.03);
            particles.advance(0.03, None);
        }
        particles.play(&name, source);
        particles.advance(if name == "muzzle" { 0.03 } else { 0.1 }, None);
        compare_particles(&format!("effect-{name}"), &particles);
    }
}

#[test]
fn a_world_and_each_post_process_look_as_they_did() {
    let (mut tour, plain) = (Tour::yard(Quality::Low), PictureSettings::default());
    tour.wait(0.5);
    compare("yard-low", &finished(tour.scene(), Post::default(), plain, [320, 180]));
    tour.view.quality = Quality::High;
    let post = tour.view.post();
    compare("yard-high", &finished(tour.scene(), post, plain, [320, 180]));

    let (bloom, none) = (Bloom::default().with_threshold(0.85).with_strength(2.0), Post::default());
    for (name, post, settings) in [
        ("none", none, plain),
        ("bloom", none.with_bloom(Some(bloom)), plain),
        ("anti-aliasing", none, PictureSettings { anti_aliasing: true, ..plain }),
        ("vignette", none.with_vignette(0.8), plain),
        ("brightness", none, PictureSettings { brightness: 0.6, ..plain }),
        ("gamma", none, PictureSettings { gamma: 1.8, ..plain }),
        ("scanlines", none, PictureSettings { scanlines: 0.6, ..plain }),
    ] {
        compare(&format!("post-{name}"), &finished(tour.scene(), post, settings, SIZE));
    }
}
