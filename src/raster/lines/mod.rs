//! Lines and points: the segments of meshes, whose width is in pixels.
//!
//! The geometry stage projects and clips them in `setup`, and sorts them into `bins`. Each tile then
//! draws its own in `tile::lines`, against the depths that its triangles left.

mod bins;
mod setup;

use glam::{U8Vec4, Vec2, Vec3, Vec4};

pub use bins::LineBins;
pub use setup::bin_lines;

use super::bounds::Bounds;
use super::{Material, Mesh, Vertex};

/// No line is wider than this many pixels.
const MAX_WIDTH: f32 = 256.0;

/// A segment on the screen, where whole numbers are the centres of pixels.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ends: [Vec2; 2],
    pub depths: [f32; 2],
    /// As pixels are packed.
    pub colors: [u32; 2],
    /// How many times as large things look at its second end as at its first.
    pub perspective: f32,
    pub draw: u32,
}

impl Mesh {
    /// A mesh of lines between pairs of `positions`: see [`with_segments`](Self::with_segments).
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use carom::raster::glam::{Affine3A, Vec3, vec3};
    /// use carom::raster::{Camera, Image, Instance, Material, Mesh, Renderer, Scene};
    ///
    /// let axes = Mesh::lines(&[Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1], [0, 2]]);
    /// let green = Material::default().with_diffuse(Vec3::Y).with_line_width(3.0);
    /// let scene = Scene::default()
    ///     .with_camera(Camera::looking_at(vec3(0.0, 0.0, -3.0), Vec3::ZERO))
    ///     .with_instances(vec![Instance::new(Arc::new(axes), green.into(), Affine3A::IDENTITY)]);
    /// let mut image = Image::new(99, 99);
    /// Renderer::default().draw(&scene, &mut image.frame());
    /// assert_eq!(image.pixel(60, 48) & 0xFF_FFFF, 0x00_FF00);
    /// ```
    pub fn lines(positions: &[Vec3], segments: Vec<[u32; 2]>) -> Self {
        let vertex = |&position| Vertex { position, normal: Vec3::Y, uv: Vec2::ZERO };
        Self::new(positions.iter().map(vertex).collect(), Vec::new()).with_segments(segments)
    }

    /// A mesh with a point at each of `positions`: see [`with_segments`](Self::with_segments).
    pub fn points(positions: &[Vec3]) -> Self {
        Self::lines(positions, (0..positions.len() as u32).map(|index| [index; 2]).collect())
    }

    /// The same, with lines between pairs of its vertices. A pair that names one vertex twice is a
    /// point. Those that name a missing vertex, or one whose position is not finite, are left out.
    ///
    /// They follow an instance's transform, pose and morph weights, but an effect leaves them out.
    /// They are not lit or textured, and cast no shadows. Their colour is the vertices' times the sum
    /// of the material's `diffuse` and `emissive`, and they use its `opacity`, `cutoff`, `blend`,
    /// `depth`, `fogged` and [`line_width`](field@Material::line_width). A line that lies on a
    /// surface shows in front of it.
    #[must_use]
    pub fn with_segments(mut self, mut segments: Vec<[u32; 2]>) -> Self {
        let is_usable =
            |&it: &u32| self.vertices.get(it as usize).is_some_and(|it| it.position.is_finite());
        segments.retain(|segment| segment.iter().all(is_usable));
        self.segments = segments;
        self.bound_segments();
        self
    }

    /// Its lines and points, in the order that they are drawn.
    pub fn segments(&self) -> &[[u32; 2]] {
        &self.segments
    }

    /// Widens its bounds from its triangles to its segments.
    pub(super) fn bound_segments(&mut self) {
        if !self.segments.is_empty() {
            let ends = self.segments.as_flattened().iter();
            let ends = ends.map(|&index| self.vertices[index as usize].position);
            let corners = (!self.triangles.is_empty()).then(|| self.bounds.corners());
            self.bounds = Bounds::around(ends.chain(corners.into_iter().flatten()));
        }
    }
}

#[inline(always)]
pub fn width_of(material: &Material) -> f32 {
    if material.line_width > 1.0 { material.line_width.min(MAX_WIDTH) } else { 1.0 }
}

/// A pixel's blue, green, red and alpha, from 0 to 255.
#[inline(always)]
pub fn unpack(color: u32) -> Vec4 {
    U8Vec4::from(color.to_le_bytes()).as_vec4()
}

#[inline(always)]
pub fn pack(color: Vec4) -> u32 {
    // Adding 2^23 leaves the nearest whole number in the lowest bits.
    let rounded = color.max(Vec4::ZERO).min(Vec4::splat(255.0)) + 8_388_608.0;
    let [blue, green, red, alpha]: [u32; 4] = bytemuck::cast(rounded);
    u32::from_le_bytes([blue as u8, green as u8, red as u8, alpha as u8])
}
