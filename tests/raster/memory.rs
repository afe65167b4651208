//! What the renderer allocates.

use carom::internals::bench::{Benchmark, SceneName};
use carom::raster::{Image, Renderer};
use clap::ValueEnum;

use crate::allocations;
use crate::support::Random;

const SIZE: [usize; 2] = [640, 360];

#[test]
fn steady_frames_allocate_nothing() {
    // With one thread, all the work is done where it is counted.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    // `race` simulates between its frames. The race's own tests count what a frame of it takes.
    for &name in SceneName::value_variants().iter().filter(|&&name| name != SceneName::Race) {
        let mut benchmark = Benchmark::new(name, SIZE, 300);
        let (mut renderer, mut image) = (Renderer::default(), Image::new(SIZE[0], SIZE[1]));
        let mut run = || {
            for frame in 0..5 {
                renderer.draw(benchmark.at(frame as f32 / 4.0), &mut image.frame());
            }
        };
        let [first, second] = [(); 2].map(|()| pool.install(|| allocations::count(&mut run)));
        assert!(first > 0 && second == 0, "{name}: {first}, then {second}");
    }
}

#[test]
fn no_feature_allocates_in_a_steady_frame() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let scenes = [0, 1, 2].map(|seed| Random::new(seed).rich_scene());
    let (mut renderer, mut image) = (Renderer::default(), Image::new(160, 120));
    let mut run = || scenes.iter().for_each(|scene| _ = renderer.draw(scene, &mut image.frame()));
    let [first, second] = [(); 2].map(|()| pool.install(|| allocations::count(&mut run)));
    assert!(first > 0 && second == 0, "{first}, then {second}");
}

#[test]
fn ten_times_the_balls_take_at_most_ten_times_the_memory() {
    let [few, many] = [1000, 10_000].map(|balls| {
        let mut renderer = Renderer::default();
        let mut benchmark = Benchmark::new(SceneName::Dense, SIZE, balls);
        renderer.draw(benchmark.at(0.5), &mut Image::new(SIZE[0], SIZE[1]).frame());
        renderer.bytes()
    });
    assert!(few < many && many <= 10 * few, "{few} and {many} bytes");
}
