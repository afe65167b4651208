//! Every back end draws what the reference renderer draws, on any number of threads.

use carom::internals::bench::{Benchmark, SceneName, psnr};
use carom::raster::{Filter, Renderer, View};
use clap::ValueEnum;

use crate::reference;
use crate::support::{Random, difference, draw, draw_with, every_backend, seeded};

const SIZE: [usize; 2] = [421, 299];

seeded!(random_scenes_match_the_reference, 6 of 100);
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

#[test]
fn benchmark_scenes_match_the_reference_with_every_filter() {
    // Where one mipmap or texel ends and the next begins, a small step in position is a large one in colour.
    let filters = [(Filter::Trilinear, 52.0), (Filter::Bilinear, 48.0), (Filter::Nearest, 42.0)];
    for &name in &SceneName::value_variants()[..4] {
        let mut benchmark = Benchmark::new(name, SIZE, 100);
        let scene = benchmark.at(0.3);
        for (filter, least) in filters {
            let reference = reference::render(scene, SIZE[0], SIZE[1], filter);
            for options in every_backend().map(|options| options.with_filter(filter)) {
                let difference = difference(&draw(scene, SIZE, options), &reference);
                assert!(
                    difference.psnr > least && difference.compared > 0.9,
                    "{name}, {options:?}: {difference:?}"
                );
            }
        }
    }
}

#[test]
fn back_ends_agree_with_each_other_on_edges_too() {
    for seed in 0..4 {
        let scene = Random::new(seed).scene();
        let pictures: Vec<_> = every_backend().map(|options| draw(&scene, SIZE, options)).collect();
        for picture in &pictures {
            assert!(psnr(picture, &pictures[0]) > 45.0, "seed {seed}");
        }
    }
}

#[test]
fn any_thread_count_gives_the_same_bits() {
    let pools = [1, 2, 3, 7, 32]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for (seed, options) in
        (0..3).flat_map(|seed| every_backend().map(move |options| (seed, options)))
    {
        let scene = Random::new(seed).scene();
        let pictures = pools.each_ref().map(|pool| pool.install(|| draw(&scene, SIZE, options)));
        assert!(pictures.iter().all(|picture| *picture == pictures[0]), "seed {seed}, {options:?}");
    }
}

#[test]
fn nothing_carries_over_from_earlier_frames() {
    let mut renderer = Renderer::default();
    let sizes = [[640, 480], [0, 0], [1, 1], [333, 77], [65, 129], [640, 480], [64, 64]];
    let views = [View::Shaded, View::Overdraw, View::Wireframe].into_iter().cycle();
    for ((seed, size), view) in (0..).zip(sizes).zip(views) {
        let scene = Random::new(seed).scene();
        renderer.options.view = view;
        assert!(
            draw_with(&mut renderer, &scene, size) == draw(&scene, size, renderer.options),
            "{size:?}"
        );
    }
}
