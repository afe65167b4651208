//! Looks round a level, to learn which colours it has.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;

use super::eye_renderer::EyeRenderer;
use super::palette::Histogram;
use super::stereo::Eye;
use crate::raster::Image;
use crate::replay::GameState;

/// The side of each look, in pixels.
const SIDE: usize = 40;
/// Of the places that a level leads its player to.
const MAX_PLACES: usize = 4;
/// How far in front of a target, or above an exit or a pick-up, the level is looked at from.
const STAND_OFF: f32 = 1.5;

/// Where a level is best looked at from. A race has no such places, as its track is only built
/// round the camera.
pub fn vantage_points(state: GameState) -> Vec<Vec3> {
    let GameState::Arena { game, .. } = state else { return Vec::new() };
    let level = &game.arena.level;
    let (start, world) = (level.start.position, level.world.as_ref());
    let targets = level.targets.iter().map(|it| it.motion.at(0.0).move_towards(start, STAND_OFF));
    let pickups = world.into_iter().flat_map(|it| &it.pickups).map(|it| it.at);
    let exit = world.and_then(|it| it.exit).map(|it| it.centre());
    let places = Vec::from_iter(
        exit.into_iter().chain(pickups).map(|it| it + Vec3::Y * STAND_OFF).chain(targets),
    );
    let spread = places.iter().step_by(places.len().div_ceil(MAX_PLACES).max(1));
    spread.copied().chain([start]).collect()
}

/// The colours that `eye` sees all round each of `places`, or round the camera if there are none.
pub(super) fn survey(renderer: &mut EyeRenderer, eye: Eye, places: &[Vec3]) -> Histogram {
    let (own, post) = (renderer.scene.camera, renderer.post.with_scanlines(0.0));
    let (mut histogram, mut look, mut spare) =
        (Histogram::default(), Image::new(SIDE, SIDE), [0; SIDE * SIDE]);
    for &position in if places.is_empty() { std::slice::from_ref(&own.position) } else { places } {
        for forward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let (up, mut camera) = (forward.any_orthonormal_vector(), own);
            (camera.position, camera.forward, camera.up) = (position, forward, up);
            camera.vertical_fov = FRAC_PI_2;
            renderer.scene.camera = camera;
            renderer.shoot(eye, &post, &mut look.frame(), &mut spare);
            histogram.add(look.pixels());
        }
    }
    renderer.scene.camera = own;
    histogram
}
