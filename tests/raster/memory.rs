//! What the renderer allocates.

use carom::raster::{Image, Renderer};

use crate::allocations;
use crate::support::Random;

#[test]
fn no_feature_allocates_in_a_steady_frame() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let scenes = [0, 1, 2].map(|seed| Random::new(seed).rich_scene());
    let (mut renderer, mut image) = (Renderer::default(), Image::new(160, 120));
    let mut run = || scenes.iter().for_each(|scene| _ = renderer.draw(scene, &mut image.frame()));
    let [first, second] = [(); 2].map(|()| pool.install(|| allocations::count(&mut run)));
    assert!(first > 0 && second == 0, "{first}, then {second}");
}
