//! The billboards that belong to things, and are made anew for each frame.

use std::sync::{Arc, LazyLock};

use crate::raster::{Billboard, Blend, Material, Scene};
use crate::textures::Sprite;
use crate::view::particles::empty_batch;

/// They are painted when first needed, and shared by every view.
static HALO: LazyLock<Arc<Material>> = LazyLock::new(|| Sprite::Glow.glowing().into());
static FLAME: LazyLock<Arc<Material>> = LazyLock::new(|| covering(Sprite::Flame));
static PLASMA: LazyLock<Arc<Material>> = LazyLock::new(|| covering(Sprite::Plasma));

#[derive(Debug, Default)]
pub struct Glows {
    pub halos: Vec<Billboard>,
    pub flames: Vec<Billboard>,
    pub plasma: Vec<Billboard>,
}

impl Glows {
    /// Moves them to the batches of `scene` from `first` on. Only a world has fire.
    pub fn show(&mut self, first: usize, is_world: bool, scene: &mut Scene) {
        let all =
            [(&mut self.halos, &HALO), (&mut self.flames, &FLAME), (&mut self.plasma, &PLASMA)];
        for (index, (glows, material)) in (first..).zip(all).take(if is_world { 3 } else { 1 }) {
            let batch = empty_batch(scene, index, material);
            batch.reserve(glows.capacity());
            batch.append(glows);
        }
    }
}

fn covering(sprite: Sprite) -> Arc<Material> {
    sprite.glowing().with_blend(Blend::Alpha).into()
}
