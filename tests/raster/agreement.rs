//! Every back end draws what the reference renderer draws, on any number of threads.

use std::fmt::Display;

use carom::raster::{Filter, Options, Renderer, Scene, View};

use crate::reference;
use crate::support::{Random, difference, draw, draw_with, every_backend, psnr, seeded};

pub const SIZE: [usize; 2] = [421, 299];
pub const SMALL: [usize; 2] = [261, 171];

seeded!(random_scenes_match_the_reference, 6 of 40);
fn random_scenes_match_the_reference(seed: u64) {
    let scene = Random::new(seed).scene();
    let reference = reference::render(&scene, SIZE[0], SIZE[1], Filter::Trilinear);
    assert!(reference.covered > 2000, "seed {seed} shows too little");
    for options in every_backend().flat_map(|options| [options, options.with_exact(true)]) {
        let difference = difference(&draw(&scene, SIZE, options), &reference);
        let is_close =
            difference.psnr > 50.0 && difference.largest < 16.0 && difference.compared > 0.9;
        assert!(is_close, "seed {seed}, {options:?}: {difference:?}");
    }
}

seeded!(scenes_with_every_feature_match_the_reference, 6 of 60);
fn scenes_with_every_feature_match_the_reference(seed: u64) {
    assert_matches_the_reference(seed, Random::rich_scene);
}

seeded!(orthographic_views_match_the_reference, 4 of 24);
fn orthographic_views_match_the_reference(seed: u64) {
    assert_matches_the_reference(seed, |random| {
        let mut scene = if seed.is_multiple_of(2) { random.scene() } else { random.rich_scene() };
        scene.camera.orthographic_height = Some(random.between(1.0, 7.0));
        scene
    });
}

seeded!(scenes_like_models_match_the_reference, 4 of 24);
fn scenes_like_models_match_the_reference(seed: u64) {
    assert_matches_the_reference(seed, Random::model_scene);
}

fn assert_matches_the_reference(seed: u64, make: impl Fn(&mut Random) -> Scene) {
    let mut random = Random::new(seed);
    let mut scene = make(&mut random);
    let mut reference = reference::render(&scene, SMALL[0], SMALL[1], Filter::Trilinear);
    // A scene of which the reference is mostly in doubt could show little, so the next is taken.
    if reference.pixels.iter().flatten().count() <= reference.pixels.len() / 2 {
        scene = make(&mut random);
        reference = reference::render(&scene, SMALL[0], SMALL[1], Filter::Trilinear);
    }
    assert!(reference.covered > 2000, "seed {seed} shows too little");
    for options in every_backend().flat_map(|options| [options, options.with_exact(true)]) {
        let difference = difference(&draw(&scene, SMALL, options), &reference);
        // A pixel here and there, at a crease or the rim of a shadow, may take its neighbour's colour.
        let is_close =
            difference.psnr > 46.0 && difference.outliers < 20 && difference.compared > 0.5;
        assert!(is_close, "seed {seed}, {options:?}: {difference:?}");
    }
}

#[test]
fn back_ends_agree_with_each_other_on_edges_too() {
    for (seed, scene) in plain_and_rich(4) {
        let pictures: Vec<_> = every_backend().map(|options| draw(&scene, SIZE, options)).collect();
        for picture in &pictures {
            assert!(psnr(picture, &pictures[0]) > 45.0, "seed {seed}");
        }
    }
}

#[test]
fn any_thread_count_gives_the_same_bits() {
    for (seed, scene) in plain_and_rich(3) {
        every_backend().for_each(|options| assert_any_thread_count_agrees(&seed, &scene, options));
    }
}

#[test]
fn nothing_carries_over_from_earlier_frames() {
    let mut renderer = Renderer::default();
    let sizes = [[640, 480], [0, 0], [1, 1], [333, 77], [65, 129], [640, 480], [64, 64]];
    let views = [View::Shaded, View::Overdraw, View::Wireframe].into_iter().cycle();
    for ((seed, size), view) in (0..).zip(sizes).zip(views) {
        renderer.options.view = view;
        for scene in [Random::new(seed).rich_scene(), Random::new(seed).scene()] {
            let fresh = draw(&scene, size, renderer.options);
            assert!(draw_with(&mut renderer, &scene, size) == fresh, "{size:?}");
        }
    }
}

pub fn assert_any_thread_count_agrees(name: &dyn Display, scene: &Scene, options: Options) {
    let pictures = [1, 2, 3, 7, 32].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| draw(scene, SIZE, options))
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]), "{name}, {options:?}");
}

/// Some plain scenes, two with every feature and one like a model, each with its seed.
fn plain_and_rich(count: u64) -> impl Iterator<Item = (u64, Scene)> {
    let rich = (count..count + 2).map(|seed| (seed, Random::new(seed).rich_scene()));
    (0..count)
        .map(|seed| (seed, Random::new(seed).scene()))
        .chain(rich)
        .chain([(0, Random::new(0).model_scene())])
}

#[test]
#[cfg(target_arch = "x86")]
fn a_32_bit_x86_draws_with_ssse3_if_it_has_that() {
    let fastest = if is_x86_feature_detected!("ssse3") { "ssse3" } else { "portable" };
    assert_eq!(Options::default().backend.name(), fastest);
}
