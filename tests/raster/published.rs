//! The published benchmark scenes, which come with the game: their pictures and their memory.

use carom::internals::bench::{Benchmark, SceneName};
use carom::raster::{Filter, Image, Options, Renderer};
use clap::ValueEnum;

use crate::agreement::{SIZE, SMALL, assert_any_thread_count_agrees};
use crate::support::{difference, draw, every_backend};
use crate::{allocations, reference};

const LARGE: [usize; 2] = [640, 360];
const ENGINE_SCENES: [SceneName; 4] =
    [SceneName::Shadows, SceneName::Lights, SceneName::Particles, SceneName::Skinned];

#[test]
fn the_engines_benchmark_scenes_match_the_reference() {
    for name in ENGINE_SCENES {
        let mut benchmark = Benchmark::new(name, SMALL, 0);
        let scene = benchmark.at(0.3);
        let reference = reference::render(scene, SMALL[0], SMALL[1], Filter::Trilinear);
        for options in every_backend() {
            let difference = difference(&draw(scene, SMALL, options), &reference);
            assert!(
                difference.psnr > 52.0 && difference.compared > 0.85,
                "{name}, {options:?}: {difference:?}"
            );
        }
    }
}

#[test]
fn the_basic_benchmark_scenes_match_the_reference_with_every_filter() {
    // Where one mipmap or texel ends and the next begins, a small step in position is a large one in colour.
    let filters = [(Filter::Trilinear, 52.0), (Filter::Bilinear, 48.0), (Filter::Nearest, 42.0)];
    for name in [SceneName::Classic, SceneName::Lit, SceneName::Dense, SceneName::Overdraw] {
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
fn any_thread_count_gives_the_same_bits() {
    for name in ENGINE_SCENES {
        let mut benchmark = Benchmark::new(name, SIZE, 0);
        assert_any_thread_count_agrees(&name, benchmark.at(0.7), Options::default());
    }
}

#[test]
fn steady_frames_allocate_nothing() {
    // With one thread, all the work is done where it is counted.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    // `race` simulates between its frames. The race's own tests count what a frame of it takes.
    for &name in SceneName::value_variants().iter().filter(|&&name| name != SceneName::Race) {
        let mut benchmark = Benchmark::new(name, LARGE, 300);
        let (mut renderer, mut image) = (Renderer::default(), Image::new(LARGE[0], LARGE[1]));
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
fn ten_times_the_balls_take_at_most_ten_times_the_memory() {
    let [few, many] = [1000, 10_000].map(|balls| {
        let mut renderer = Renderer::default();
        let mut benchmark = Benchmark::new(SceneName::Dense, LARGE, balls);
        renderer.draw(benchmark.at(0.5), &mut Image::new(LARGE[0], LARGE[1]).frame());
        renderer.bytes()
    });
    assert!(few < many && many <= 10 * few, "{few} and {many} bytes");
}
