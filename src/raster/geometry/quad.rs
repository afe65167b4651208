//! Billboards and sprites, as parallelograms on the screen.

use std::ops::Range;

use glam::{Affine2, Mat2, Vec2, Vec3A, Vec4};

use super::{Bins, Entry, Kind};
use crate::raster::cells::TILE;
use crate::raster::context::Context;
use crate::raster::lens::{Lens, Rect};
use crate::raster::simd::{Floats, Simd};
use crate::raster::{Billboard, Blend, Depth, Material, Scene, Sprite};

/// A depth that nothing hides.
pub const FOREMOST: f32 = 1e30;

#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// The pixels of the frame that it may cover.
    pub pixels: Rect,
    /// From a pixel to the unit square.
    pub to_square: Affine2,
    pub depth: f32,
    pub uv: [Vec2; 2],
    /// Its colour is `texel * color + glow`.
    pub color: Vec4,
    pub glow: Vec3A,
}

/// The billboards and sprites of a scene.
pub fn count_quads(scene: &Scene) -> usize {
    scene.billboards.iter().map(|batch| batch.items.len()).sum::<usize>() + scene.sprites.len()
}

/// The material of a quad's entry, which counts batches of billboards and then sprites.
pub fn quad_material<'a>(scene: &'a Scene, entry: &Entry) -> &'a Material {
    match (entry.draw as usize).checked_sub(scene.billboards.len()) {
        Some(sprite) => &scene.sprites[sprite].material,
        None => &scene.billboards[entry.draw as usize].material,
    }
}

/// Bins a range of the scene's billboards, which are numbered through all batches, and sprites.
#[inline(always)]
pub fn bin_quads<S: Simd>(context: &Context, quads: Range<usize>, bins: &mut Bins) {
    let Context { scene, lens, .. } = context;
    let mut first = 0;
    let mut own = |count: usize| {
        let [start, end] = [quads.start, quads.end].map(|at| at.saturating_sub(first).min(count));
        first += count;
        start..end
    };
    for (index, batch) in scene.billboards.iter().enumerate() {
        for billboard in &batch.items[own(batch.items.len())] {
            if let Some(quad) = Quad::of_billboard::<S>(billboard, &batch.material, scene, lens) {
                quad.bin(index, context, bins);
            }
        }
    }
    for index in own(scene.sprites.len()) {
        if let Some(quad) = Quad::of_sprite(&scene.sprites[index], lens) {
            quad.bin(scene.billboards.len() + index, context, bins);
        }
    }
}

impl Quad {
    #[inline(always)]
    fn of_billboard<S: Simd>(
        billboard: &Billboard,
        material: &Material,
        scene: &Scene,
        lens: &Lens,
    ) -> Option<Self> {
        let &Billboard { position, size, rotation, stretch, color, uv } = billboard;
        let centre = lens.world_to_view.transform_point3a(position.into());
        if !(centre.z > lens.near && centre.z < lens.far) {
            return None;
        }
        let (ray, scale) = (centre.truncate() / centre.z, lens.focal / centre.z);
        let stretch = lens.world_to_view.transform_vector3a(stretch.into());
        let streak = stretch.truncate() - ray * stretch.z;
        let along = streak.try_normalize().unwrap_or_else(|| turned(rotation));
        let sides = Mat2::from_cols(along * size.x + streak, along.perp() * size.y) * scale;
        let mut quad = Self::new(ray * lens.focal + lens.half_size(), sides, uv, lens)?;
        quad.color = color * material.color();
        if material.depth != Depth::Ignored {
            quad.depth = centre.z.recip();
        }
        if material.fogged && scene.fog.is_some() {
            let distance = Floats::<S>::splat(centre.length() - lens.setback);
            quad.add_fog(scene.fog.clearness(distance).to_array()[0], material.blend, scene);
        }
        Some(quad)
    }

    fn of_sprite(sprite: &Sprite, lens: &Lens) -> Option<Self> {
        let (along, material) = (turned(sprite.rotation), &sprite.material);
        let sides = Mat2::from_cols(along * sprite.size.x, along.perp() * sprite.size.y);
        let quad = Self::new(sprite.position, sides, sprite.uv, lens)?;
        Some(Self { color: sprite.color * material.color(), ..quad })
    }

    /// `None` if it covers no pixel for certain.
    #[inline(always)]
    fn new(centre: Vec2, sides: Mat2, uv: [Vec2; 2], lens: &Lens) -> Option<Self> {
        let (centre, reach) = (centre - 0.5, (sides.x_axis.abs() + sides.y_axis.abs()) / 2.0);
        let (first, last) =
            ((centre - reach).ceil().as_ivec2(), (centre + reach).floor().as_ivec2());
        let pixels = Rect { left: first.x, top: first.y, right: last.x, bottom: last.y };
        let pixels = pixels.within(lens.width, lens.height)?;
        let inverse = sides.inverse();
        let to_square = Affine2::from_mat2_translation(inverse, 0.5 - inverse * centre);
        let (color, glow) = (Vec4::ONE, Vec3A::ZERO);
        to_square.is_finite().then_some(Self {
            pixels,
            to_square,
            depth: FOREMOST,
            uv,
            color,
            glow,
        })
    }

    fn add_fog(&mut self, clearness: f32, blend: Blend, scene: &Scene) {
        if blend.fades_in_fog() {
            self.color.w *= clearness;
        } else {
            self.color *= Vec4::splat(clearness).with_w(1.0);
            self.glow = Vec3A::from(scene.fog_color) * (1.0 - clearness);
        }
    }

    #[inline(always)]
    fn bin(self, material: usize, context: &Context, bins: &mut Bins) {
        let (draw, index) = (material as u32, bins.quads.len() as u32);
        let tiles = self.pixels.in_squares(TILE);
        for y in tiles.top..tiles.bottom + 1 {
            for x in tiles.left..tiles.right + 1 {
                let entry = Entry { draw, index, kind: Kind::Quad, ..Entry::default() };
                bins.add(y * context.tiles_across() + x, entry);
            }
        }
        bins.quads.push(self);
    }
}

/// The direction of a quad's width, on a screen whose y is down.
#[inline(always)]
fn turned(rotation: f32) -> Vec2 {
    if rotation == 0.0 { Vec2::X } else { Vec2::from_angle(rotation) }
}
