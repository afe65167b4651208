//! Things that are drawn without a mesh. None is lit, casts a shadow or hides anything.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::Material;

/// Billboards that share a material.
///
/// Of the material they use `texture`, `diffuse`, `opacity`, `blend`, `depth` and `fogged`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Billboards {
    /// How they all look.
    pub material: Arc<Material>,
    /// In the order that they are drawn.
    pub items: Vec<Billboard>,
}

impl Billboards {
    /// A batch of `items`.
    pub fn new(material: Arc<Material>, items: Vec<Billboard>) -> Self {
        Self { material, items }
    }
}

/// A rectangle that is parallel to the screen. It is left out if its centre is not beyond the near
/// plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// Its centre in the world.
    pub position: Vec3,
    /// Its width and height in the world.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Unless this is zero, it takes the place of `rotation`: the billboard's width runs along this
    /// vector as it is seen, and grows by its length. It makes streaks of things that move.
    pub stretch: Vec3,
    /// Scales the material's colour and alpha.
    pub color: Vec4,
    /// The texture coordinates of its top left and bottom right corners.
    pub uv: [Vec2; 2],
}

builders!(Billboard {
    with_rotation(rotation: f32),
    with_stretch(stretch: Vec3),
    with_color(color: Vec4),
    with_uv(uv: [Vec2; 2]),
});

impl Billboard {
    /// An upright one that shows the whole texture.
    pub fn new(position: Vec3, size: Vec2) -> Self {
        let uv = [Vec2::ZERO, Vec2::ONE];
        Self { position, size, rotation: 0.0, stretch: Vec3::ZERO, color: Vec4::ONE, uv }
    }
}

/// A rectangle on the screen. Of its material it uses `texture`, `diffuse`, `opacity` and `blend`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// How it looks.
    pub material: Arc<Material>,
    /// Its centre, in pixels from the frame's top left corner.
    pub position: Vec2,
    /// In pixels.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Scales the material's colour and alpha.
    pub color: Vec4,
    /// The texture coordinates of its top left and bottom right corners.
    pub uv: [Vec2; 2],
}

builders!(Sprite {
    with_rotation(rotation: f32),
    with_color(color: Vec4),
    with_uv(uv: [Vec2; 2]),
});

impl Sprite {
    /// An upright one that shows the whole texture.
    pub fn new(material: Arc<Material>, position: Vec2, size: Vec2) -> Self {
        let uv = [Vec2::ZERO, Vec2::ONE];
        Self { material, position, size, rotation: 0.0, color: Vec4::ONE, uv }
    }
}

/// A strip that follows a curve and turns about it to face the eye.
///
/// Its texture's u runs across it from 0 to 1, and v is each point's `along`. The material is
/// usually unlit, with [`Blend::Add`](super::Blend::Add); both sides are always drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Beam {
    /// How it looks.
    pub material: Arc<Material>,
    /// The curve.
    pub points: Vec<BeamPoint>,
    /// Between these two distances from the eye, the alpha of its points falls evenly to zero.
    pub fade: Option<[f32; 2]>,
}

builders!(Beam { with_fade(fade: Option<[f32; 2]>) });

impl Beam {
    /// A beam that does not fade.
    pub fn new(material: Arc<Material>, points: Vec<BeamPoint>) -> Self {
        Self { material, points, fade: None }
    }
}

/// One point of a beam's curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BeamPoint {
    /// In the world.
    pub position: Vec3,
    /// From edge to edge.
    pub width: f32,
    /// Scales the material's colour and alpha.
    pub color: Vec4,
    /// The texture's v.
    pub along: f32,
}

builders!(BeamPoint { with_color(color: Vec4), with_along(along: f32) });

impl BeamPoint {
    /// A white point.
    pub fn new(position: Vec3, width: f32) -> Self {
        Self { position, width, color: Vec4::ONE, along: 0.0 }
    }
}
