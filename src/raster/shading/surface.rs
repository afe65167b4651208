//! Where a ray meets a triangle, and what lies there.
//!
//! Shading starts again from the mesh's own triangle in view space. So it needs nothing from the
//! earlier stages but an id, and is the same for triangles that were clipped.

use super::{Paint, light};
use crate::raster::mesh::Record;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};
use crate::raster::{Lighting, Texture};

/// A vector that varies across a triangle.
#[derive(Clone, Copy, Default)]
pub struct Varying<S: Simd> {
    /// At the first corner.
    pub first: Vectors<S>,
    /// From there to the second corner, and to the third.
    pub changes: [Vectors<S>; 2],
}

/// One triangle in each lane.
#[derive(Clone, Copy, Default)]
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
#[derive(Clone, Copy, Default)]
pub struct Hit<S: Simd> {
    /// Its x and y at z = 1.
    pub ray: [Floats<S>; 2],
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
    fn part(&mut self, part: usize) -> &mut Vectors<S> {
        if part == 0 { &mut self.first } else { &mut self.changes[part - 1] }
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
    pub fn splat(paint: &Paint, record: &Record) -> Self {
        let mut surface = Self::default();
        for (part, fields) in record.0.iter().enumerate() {
            surface.set_part(paint, part, Floats::splat_each(fields));
        }
        surface.finish(paint);
        surface
    }

    /// Becomes eight triangles.
    #[inline(always)]
    pub fn gather(&mut self, paint: &Paint, [a, b, c, d, e, f, g, h]: [&Record; 8]) {
        for at in 0..3 {
            self.set_part(
                paint,
                at,
                Floats::columns([
                    &a.0[at], &b.0[at], &c.0[at], &d.0[at], &e.0[at], &f.0[at], &g.0[at], &h.0[at],
                ]),
            );
        }
        self.finish(paint);
    }

    /// Takes in one of a [`Record`]'s three parts.
    #[inline(always)]
    fn set_part(
        &mut self,
        paint: &Paint,
        part: usize,
        [x, y, z, nx, ny, nz, u, v]: [Floats<S>; 8],
    ) {
        *self.position.part(part) = Vectors::new(x, y, z).transform(&paint.to_view.matrix3);
        *self.lighting.part(part) = Vectors::new(nx, ny, nz);
        (self.uv.part(part).x, self.uv.part(part).y) = (u, v);
    }

    #[inline(always)]
    fn finish(&mut self, paint: &Paint) {
        self.position.first = self.position.first + Vectors::splat(&paint.to_view.translation);
        let Varying { first, changes: [to_second, to_third] } = self.position;
        self.weights = [to_third.cross(first), first.cross(to_second)];
        self.face = to_second.cross(to_third);
        if matches!(paint.material.lighting, Lighting::PerVertex | Lighting::VertexDirections) {
            kernel!(S, self.lighting = light::at_corners(paint, &self.position, &self.lighting));
        }
    }

    #[inline(always)]
    pub fn hit(&self, [x, y]: [Floats<S>; 2]) -> Hit<S> {
        let ray = Vectors::new(x, y, Floats::splat(1.0));
        let per_face = self.face.dot_ray(x, y).recip();
        let weights =
            [self.weights[0].dot_ray(x, y) * per_face, self.weights[1].dot_ray(x, y) * per_face];
        let position = ray * (self.face.dot(self.position.first) * per_face);
        Hit { ray: [x, y], weights, position, per_face }
    }

    #[inline(always)]
    pub fn slopes(&self, paint: &Paint, hit: &Hit<S>) -> Slopes<S> {
        let scale = hit.per_face * paint.pixel;
        let second = self.face.mul_add(-hit.weights[0], self.weights[0]) * scale;
        let third = self.face.mul_add(-hit.weights[1], self.weights[1]) * scale;
        [[second.x, third.x], [second.y, third.y]]
    }

    /// The square of the longer of a pixel's two sides, in texels.
    #[inline(always)]
    pub fn footprint(&self, paint: &Paint, texture: &Texture, hit: &Hit<S>) -> Floats<S> {
        let mut longest = Floats::default();
        for slope in self.slopes(paint, hit) {
            let step = self.uv.change(slope);
            let (u, v) = (step.x * texture.size.x, step.y * texture.size.y);
            longest = u.mul_add(u, v * v).max(longest);
        }
        longest
    }
}

/// The triangles of a block: some for each span, or the same for all.
#[derive(Clone, Copy)]
pub struct Surfaces<'a, S: Simd> {
    all: &'a [Surface<S>],
    /// Zero or one.
    stride: usize,
}

impl<'a, S: Simd> Surfaces<'a, S> {
    #[inline(always)]
    pub fn each(all: &'a [Surface<S>]) -> Self {
        Self { all, stride: 1 }
    }

    #[inline(always)]
    pub fn one(surface: &'a Surface<S>) -> Self {
        Self { all: std::slice::from_ref(surface), stride: 0 }
    }

    #[inline(always)]
    pub fn of(&self, span: usize) -> &'a Surface<S> {
        &self.all[span * self.stride]
    }

    /// The triangle of every span, if they have the same.
    #[inline(always)]
    pub fn shared(&self) -> Option<&'a Surface<S>> {
        self.all.first().filter(|_| self.stride == 0)
    }
}
