//! What every stage of one pass over a scene reads.

use glam::{Affine3A, Vec2};

use super::cells::TILE;
use super::draws::{Draw, Draws};
use super::lamps::Lamps;
use super::lens::Lens;
use super::shadow::ShadowMap;
use super::{Casting, Cull, Options, Scene};

#[derive(Debug)]
pub struct Context<'a> {
    pub scene: &'a Scene,
    pub options: Options,
    pub lens: &'a Lens,
    pub draws: &'a Draws<'a>,
    pub lamps: &'a Lamps,
    pub shadows: &'a [ShadowMap],
    /// Whether this pass draws a shadow map, and so only the depths of what casts shadows.
    pub is_shadow: bool,
}

/// The triangles that are drawn, by the way that their corners run on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winding {
    Clockwise,
    Anticlockwise,
    Either,
}

impl Context<'_> {
    #[inline]
    pub fn tiles_across(&self) -> i32 {
        (self.lens.width + TILE - 1) / TILE
    }

    pub fn tile_count(&self) -> usize {
        (self.tiles_across() * ((self.lens.height + TILE - 1) / TILE)) as usize
    }

    /// The position of a tile's top left pixel.
    pub fn tile_origin(&self, tile: usize) -> (i32, i32) {
        (tile as i32 % self.tiles_across() * TILE, tile as i32 / self.tiles_across() * TILE)
    }

    /// The ray through the centre of a pixel.
    pub fn ray(&self, (x, y): (i32, i32)) -> Vec2 {
        self.lens.ray(Vec2::new(x as f32, y as f32) + 0.5)
    }

    /// From a draw's mesh to view space.
    #[inline]
    pub fn to_view(&self, draw: &Draw) -> Affine3A {
        self.lens.place(draw.transform)
    }

    /// The sides of a draw that this pass leaves out.
    #[inline]
    pub fn cull(&self, draw: &Draw) -> Cull {
        if self.is_shadow && draw.material.casting == Casting::BothSides {
            Cull::None
        } else {
            draw.cull
        }
    }

    #[inline]
    pub fn winding(&self, draw: &Draw) -> Winding {
        match (self.cull(draw), draw.is_mirrored()) {
            (Cull::Back, false) | (Cull::Front, true) => Winding::Clockwise,
            (Cull::Back, true) | (Cull::Front, false) => Winding::Anticlockwise,
            (Cull::None, _) => Winding::Either,
        }
    }
}
