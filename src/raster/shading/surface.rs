//! Where a ray meets a triangle, and what lies there.
//!
//! Shading starts again from the mesh's own triangle in view space. So it needs nothing from the
//! earlier stages but an id, and is the same for triangles that were clipped.

use super::{Paint, light};
use crate::raster::mesh::Record;
use crate::raster::simd::{Floats, Simd, Vectors};
use crate::raster::{Lighting, Texture};

/// A vector that varies across a triangle.
#[derive(Clone, Copy)]
pub struct Varying<S: Simd> {
    /// At the first corner.
    pub first: Vectors<S>,
    /// From there to the second corner, and to the third.
    pub changes: [Vectors<S>; 2],
}

/// One triangle in each lane.
#[derive(Clone, Copy)]
pub struct Surface<S: Simd> {
    pub position: Varying<S>,
    /// What `light::at_corners` has made of the normals.
    pub lighting: Varying<S>,
    /// Texture coordinates in x and y.
    pub uv: Varying<S>,
    /// A ray's dot products with these, divided by that with `face`, are the weights of the second
    /// and third corners.
    pub weights: [Vectors<S>; 2],
    /// Square on the triangle, of any length.
    pub face: Vectors<S>,
}

/// Where a ray in each lane meets the plane of that lane's triangle.
#[derive(Clone, Copy)]
pub struct Hit<S: Simd> {
    pub ray: Vectors<S>,
    /// Of the second and third corners.
    pub weights: [Floats<S>; 2],
    pub position: Vectors<S>,
    /// One over the ray's dot product with `face`.
    pub per_face: Floats<S>,
}

/// How the weights change from one pixel to the next, in x and in y.
pub type Slopes<S> = [[Floats<S>; 2]; 2];

impl<S: Simd> Varying<S> {
    #[inline(always)]
    pub fn between([a, b, c]: [Vectors<S>; 3]) -> Self {
        Self { first: a, changes: [b - a, c - a] }
    }

    #[inline(always)]
    pub fn corners(&self) -> [Vectors<S>; 3] {
        [self.first, self.first + self.changes[0], self.first + self.changes[1]]
    }

    #[inline(always)]
    pub fn at(&self, [second, third]: [Floats<S>; 2]) -> Vectors<S> {
        self.changes[0].mul_add(second, self.changes[1].mul_add(third, self.first))
    }

    /// How much it changes when the weights change by this much.
    #[inline(always)]
    pub fn change(&self, [second, third]: [Floats<S>; 2]) -> Vectors<S> {
        self.changes[0].mul_add(second, self.changes[1] * third)
    }
}

impl<S: Simd> Surface<S> {
    /// The same triangle in every lane.
    #[inline(always)]
    pub fn splat(paint: &Paint, Record([first, second, third]): &Record) -> Self {
        Self::new(
            paint,
            [Floats::splat_each(first), Floats::splat_each(second), Floats::splat_each(third)],
        )
    }

    #[inline(always)]
    pub fn gather(paint: &Paint, [a, b, c, d, e, f, g, h]: [&Record; 8]) -> Self {
        let mut fields = [[Floats::splat(0.0); 8]; 3];
        for (at, fields) in fields.iter_mut().enumerate() {
            *fields = Floats::columns([
                &a.0[at], &b.0[at], &c.0[at], &d.0[at], &e.0[at], &f.0[at], &g.0[at], &h.0[at],
            ]);
        }
        Self::new(paint, fields)
    }

    #[inline(always)]
    fn new(paint: &Paint, fields: [[Floats<S>; 8]; 3]) -> Self {
        let Varying { first, changes: [to_second, to_third] } = Self::varying(&fields, [0, 1, 2]);
        let matrix = &paint.to_view.matrix3;
        let first = first.transform(matrix) + Vectors::splat(&paint.to_view.translation);
        let (to_second, to_third) = (to_second.transform(matrix), to_third.transform(matrix));
        let position = Varying { first, changes: [to_second, to_third] };
        let normal = Self::varying(&fields, [3, 4, 5]);
        let lighting = match paint.material.lighting {
            Lighting::Unlit | Lighting::PerPixel => normal,
            Lighting::PerVertex | Lighting::VertexDirections => {
                light::at_corners(paint, &position, &normal)
            }
        };
        Self {
            position,
            lighting,
            uv: Self::varying(&fields, [6, 7, 7]),
            weights: [to_third.cross(first), first.cross(to_second)],
            face: to_second.cross(to_third),
        }
    }

    #[inline(always)]
    fn varying([a, b, c]: &[[Floats<S>; 8]; 3], [x, y, z]: [usize; 3]) -> Varying<S> {
        let changes = [Vectors::new(b[x], b[y], b[z]), Vectors::new(c[x], c[y], c[z])];
        Varying { first: Vectors::new(a[x], a[y], a[z]), changes }
    }

    #[inline(always)]
    pub fn hit(&self, [x, y]: [Floats<S>; 2]) -> Hit<S> {
        let ray = Vectors::new(x, y, Floats::splat(1.0));
        let per_face = self.face.dot(ray).recip();
        let weights = [self.weights[0].dot(ray) * per_face, self.weights[1].dot(ray) * per_face];
        let position = ray * (self.face.dot(self.position.first) * per_face);
        Hit { ray, weights, position, per_face }
    }

    #[inline(always)]
    pub fn slopes(&self, paint: &Paint, hit: &Hit<S>) -> Slopes<S> {
        let scale = hit.per_face * paint.pixel;
        let second = (self.weights[0] - self.face * hit.weights[0]) * scale;
        let third = (self.weights[1] - self.face * hit.weights[1]) * scale;
        [[second.x, third.x], [second.y, third.y]]
    }

    /// The mipmap in which one step of a pixel, at its longest, is one texel. It may be negative.
    #[inline(always)]
    pub fn mip_level(&self, texture: &Texture, slopes: &Slopes<S>) -> Floats<S> {
        let mut longest = Floats::splat(1e-12);
        for &slope in slopes {
            let step = self.uv.change(slope);
            let (u, v) = (step.x * texture.width as f32, step.y * texture.height as f32);
            longest = u.mul_add(u, v * v).max(longest);
        }
        longest.rough_log2() * 0.5
    }
}
