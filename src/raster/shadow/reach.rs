//! Which tiles of a shadow map the eye's view can fall on. The others need not be drawn.

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use crate::raster::cells::{CELL, TILE};
use crate::raster::lens::Lens;

/// The texels beyond a point's own that may be read for it. Lifting it in the widest cone moves it by
/// 21, and a search for a shadow's edge goes 26 further.
const MARGIN: f32 = 48.0;

/// Lines across the map. The view lies where the dot product of each with (x, y, 1) is not negative,
/// for the centre (x, y) of a tile, measured from the middle of the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach([Vec3; 4]);

impl Reach {
    /// Seen from the light, the view's outline runs along two of its four edges, or else along none.
    pub fn new(eye: &Lens, light: &Lens, to_light: &Affine3A) -> Self {
        if eye.is_parallel {
            return Self::default();
        }
        // A grid is lit right across its tile, even where that overhangs the frame.
        let corner =
            (eye.half_size() + Vec2::new((TILE + CELL) as f32, 2.0 * CELL as f32)) / eye.focal;
        let edges = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)]
            .map(|signs| to_light.matrix3 * Vec3A::from((corner * signs, 1.0)));
        Self(std::array::from_fn(|index| {
            let normal = to_light.translation.cross(edges[index]);
            let others = Vec3::from([1, 2, 3].map(|step| normal.dot(edges[(index + step) % 4])));
            let side = f32::from(others.cmpgt(Vec3::ZERO).all())
                - f32::from(others.cmplt(Vec3::ZERO).all());
            let Vec3 { x, y, z } = (normal * side).into();
            Vec3::new(x, y, z * light.focal + (x.abs() + y.abs()) * (TILE as f32 / 2.0 + MARGIN))
        }))
    }

    /// For a map that is `tiles` wide. It is true on NaN.
    pub fn touches(&self, tiles: usize, index: usize) -> bool {
        let tile = Vec2::new((index % tiles) as f32, (index / tiles) as f32);
        let centre = ((tile + 0.5 - tiles as f32 / 2.0) * TILE as f32).extend(1.0);
        !self.0.iter().any(|line| line.dot(centre) < 0.0)
    }
}
