//! Keeps billboards and flashes of light from filling the picture, in either game.
//!
//! A billboard's size on the screen goes with its depth, not its distance: one that passes beside
//! the eye is metres away, and yet as wide as the window.

use glam::Vec3;

use crate::raster::{Billboard, Blend, Camera, Scene};
use crate::textures::ramp;

/// A billboard fades out between these shares of the picture's height.
const TOO_LARGE: [f32; 2] = [0.3, 0.85];
/// A streak fades out as its depth falls through these shares of its own extent in depth. At a
/// half, its end has reached the eye.
const TOO_LONG: [f32; 2] = [0.55, 0.35];
/// The most light that billboards add in all: this many squares as high as the picture, of white
/// sprites. A sprite fills about a fifth of its square.
const MAX_ADDED: f32 = 0.16;
/// Between these shares of the picture's height, a billboard comes to be dimmed for that.
const NOTICEABLE: [f32; 2] = [0.02, 0.08];
/// A flash of light fades out as the eye comes within these shares of its range.
const WITHIN_FLASH: [f32; 2] = [2.0, 0.5];
/// The most that flashes add to the light on a surface.
pub const MAX_FLASH: f32 = 0.7;

/// Fades the billboards of `scene` that are too large, and then all large ones that add light, if
/// together they add too much.
pub fn limit_glare(scene: &mut Scene) {
    let (camera, mut added) = (scene.camera, 0.0);
    let lens = Lens { camera, height: 2.0 * (camera.vertical_fov / 2.0).tan() };
    for batch in &mut scene.billboards {
        batch.items.retain_mut(|billboard| {
            billboard.color.w *= lens.presence(billboard);
            billboard.color.w > 0.0
        });
        if batch.material.blend == Blend::Add {
            added += batch.items.iter().map(|billboard| lens.light(billboard)).sum::<f32>();
        }
    }
    if added > MAX_ADDED {
        let adding = scene.billboards.iter_mut().filter(|it| it.material.blend == Blend::Add);
        for billboard in adding.flat_map(|batch| &mut batch.items) {
            let largeness = ramp(NOTICEABLE[0], NOTICEABLE[1], lens.share(billboard));
            billboard.color.w *= 1.0 - largeness * (1.0 - MAX_ADDED / added);
        }
    }
}

/// The share that is left of a flash at `position`. From within its range, it would light all that
/// is seen.
pub fn flash_presence(position: Vec3, range: f32, eye: Vec3) -> f32 {
    ramp(WITHIN_FLASH[1], WITHIN_FLASH[0], position.distance(eye) / range)
}

pub fn lightness(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

struct Lens {
    camera: Camera,
    /// Of the picture, a metre from the eye.
    height: f32,
}

impl Lens {
    fn depth(&self, billboard: &Billboard) -> f32 {
        (billboard.position - self.camera.position).dot(self.camera.forward)
    }

    /// Its size, as a share of the picture's height.
    fn share(&self, billboard: &Billboard) -> f32 {
        billboard.size.max_element() / (self.depth(billboard) * self.height)
    }

    fn presence(&self, billboard: &Billboard) -> f32 {
        let (depth, extent) = (self.depth(billboard), billboard.stretch.dot(self.camera.forward));
        if depth <= self.camera.near {
            return 0.0;
        }
        ramp(TOO_LARGE[1], TOO_LARGE[0], self.share(billboard))
            * ramp(TOO_LONG[1], TOO_LONG[0], depth / extent.abs())
    }

    /// In the units of [`MAX_ADDED`]. One that is far to the side is out of any window.
    fn light(&self, billboard: &Billboard) -> f32 {
        let ahead = self.depth(billboard) / billboard.position.distance(self.camera.position);
        let area = self.share(billboard).powi(2) * ramp(0.3, 0.55, ahead);
        area * billboard.color.w * lightness(billboard.color.truncate())
    }
}
