//! Where a ray meets a triangle, and what lies there.
//!
//! Shading starts again from the mesh's own triangle in view space. So it needs nothing from the
//! earlier stages but an id, and is the same for triangles that were clipped.

use bytemuck::cast_ref;

use super::Paint;
use super::corners::at_corners;
use super::sources::MAX_TEXTURES;
use super::varying::Varying;
use crate::raster::cells::cell_origin;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};
use crate::raster::{Lighting, Map};

/// One triangle in each lane. Fields that few surfaces use come last, to keep the rest together.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Surface<S: Simd> {
    pub position: Varying<S>,
    /// What `at_corners` has made of the normals.
    pub lighting: Varying<S>,
    /// Set only if the material has a normal map: the way that u grows, of any length. A back's is
    /// turned round, as its normal is.
    tangent: Vectors<S>,
    /// With it, a number that is negative where v grows against the normal's cross product with it.
    pub(super) handedness: Floats<S>,
    /// Set only if the normals are even: the way to the top of the normal map.
    bitangent: Vectors<S>,
    /// A ray's dot products with these, divided by that with `face`, are the weights of the second
    /// and third corners.
    pub weights: [Vectors<S>; 2],
    /// Square on the triangle, or in a parallel view on the screen. Of any length.
    pub face: Vectors<S>,
    /// The dot product of `face` with any point of the triangle.
    pub(super) height: Floats<S>,
    normals: Normals,
    is_parallel: bool,
    /// The texture coordinates in each slot that the paint's sources name.
    pub slots: [Uvs<S>; 1 + MAX_TEXTURES],
    /// Set only if the mesh has colours. They are linear if the lighting is.
    pub colors: Varying<S>,
    /// Set only if the mesh has tangents and the material a normal map.
    pub(super) tangents: Varying<S>,
}

#[derive(Clone, Copy, Default)]
pub struct Uvs<S: Simd> {
    /// In x and y. The first slot has the vertex colours' alpha in z.
    pub at: Varying<S>,
    /// What [`Varying::change`] makes of the x, and of the y, of the weights: for u and for v.
    planes: [[Floats<S>; 2]; 2],
}

/// How far a surface's normals are ready.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Normals {
    #[default]
    InMesh,
    InView,
    /// The first serves for all. It has length 1, and so have the axes of the normal map.
    Even,
}

/// Normals that differ by less than this many radians count as even.
const EVEN_NORMALS: f32 = 1e-3;

/// Where a ray in each lane meets the plane of that lane's triangle.
#[derive(Clone, Copy, Default)]
pub struct Hit<S: Simd> {
    /// The x and y of its direction, where z is 1.
    pub ray: [Floats<S>; 2],
    /// Of the second and third corners.
    pub weights: [Floats<S>; 2],
    /// It may be left unset unless the paint needs positions.
    pub position: Vectors<S>,
    /// One over the ray's dot product with `face`.
    pub per_face: Floats<S>,
}

/// A pixel in a texture.
#[derive(Clone, Copy)]
pub struct Place<S: Simd> {
    pub uv: [Floats<S>; 2],
    /// The steps to the next pixel across and to the next one down, in texels of the largest mipmap.
    pub sides: [[Floats<S>; 2]; 2],
}

/// How the weights change from one pixel to the next, in x and in y.
pub type Slopes<S> = [[Floats<S>; 2]; 2];

impl<S: Simd> Hit<S> {
    /// From the camera.
    #[inline(always)]
    pub fn distance(&self, paint: &Paint) -> Floats<S> {
        if paint.context.lens.is_parallel {
            return self.position.z;
        }
        let squared = self.position.dot(self.position);
        squared * squared.rsqrt()
    }
}

impl<S: Simd> Surface<S> {
    /// Becomes the same triangle in every lane.
    #[inline(always)]
    pub fn splat(&mut self, paint: &Paint, number: usize) {
        for (part, fields) in paint.mesh.record(number).0.iter().enumerate() {
            self.set_part(paint, part, Floats::splat_each(fields));
        }
        self.finish(paint, &[number; 8]);
        if matches!(paint.lighting, Lighting::PerPixel | Lighting::MetallicRoughness) {
            for part in 0..3 {
                *self.lighting.part(part) =
                    self.lighting.part(part).transform(&paint.normals_to_view);
            }
            self.normals = Normals::InView;
            let Varying { first, changes: [second, third] } = self.lighting;
            let (turn, length) = (second.dot(second).max(third.dot(third)), first.dot(first));
            let least = if paint.context.options.exact { 1e-12 } else { EVEN_NORMALS.powi(2) };
            if turn.less(length * least).signs() != 0 && !paint.has_tangents {
                self.make_even(paint);
            }
        }
    }

    #[inline(always)]
    fn make_even(&mut self, paint: &Paint) {
        let normal = self.lighting.first.unit();
        (self.lighting.first, self.normals) = (normal, Normals::Even);
        if paint.material.normal_map.is_some() {
            let up = self.tangent.cross(normal);
            let up = up * up.dot(up).at_least(1e-30).rsqrt();
            self.tangent = normal.cross(up);
            self.bitangent = up * Floats::splat(1.0).times_sign(self.handedness);
        }
    }

    /// Becomes eight triangles.
    #[inline(always)]
    pub fn gather(&mut self, paint: &Paint, numbers: [usize; 8]) {
        let Some(first) = paint.mesh.records.first() else {
            return kernel!(S, self.gather_vertices(paint, numbers));
        };
        let mut records = [first; 8];
        for (record, &number) in records.iter_mut().zip(&numbers) {
            *record = &paint.mesh.records[number];
        }
        let [a, b, c, d, e, f, g, h] = records;
        for at in 0..3 {
            let parts =
                [&a.0[at], &b.0[at], &c.0[at], &d.0[at], &e.0[at], &f.0[at], &g.0[at], &h.0[at]];
            self.set_part(paint, at, Floats::columns(parts));
        }
        self.finish(paint, &numbers);
    }

    /// The same for a mesh that has no records.
    #[inline(always)]
    fn gather_vertices(&mut self, paint: &Paint, numbers: [usize; 8]) {
        let mut corners = [[&[0.0; 8]; 8]; 3];
        for (lane, number) in numbers.into_iter().enumerate() {
            for (corner, index) in corners.iter_mut().zip(paint.mesh.triangles[number]) {
                corner[lane] = cast_ref(&paint.mesh.vertices[index as usize]);
            }
        }
        let first = Floats::columns(corners[0]);
        self.set_part(paint, 0, first);
        for (part, corner) in [(1, corners[1]), (2, corners[2])] {
            let mut changes = Floats::columns(corner);
            for (change, &first) in changes.iter_mut().zip(&first) {
                *change = *change - first;
            }
            self.set_part(paint, part, changes);
        }
        self.finish(paint, &numbers);
    }

    /// Takes in one of a record's three parts.
    #[inline(always)]
    fn set_part(
        &mut self,
        paint: &Paint,
        part: usize,
        [x, y, z, nx, ny, nz, u, v]: [Floats<S>; 8],
    ) {
        *self.position.part(part) = Vectors::new(x, y, z).transform(&paint.to_view.matrix3);
        *self.lighting.part(part) = Vectors::new(nx, ny, nz);
        let uv = self.slots[0].at.part(part);
        (uv.x, uv.y) = (u, v);
    }

    #[inline(always)]
    fn finish(&mut self, paint: &Paint, numbers: &[usize; 8]) {
        self.position.first = self.position.first + Vectors::splat(&paint.to_view.translation);
        let Varying { mut first, changes: [mut to_second, mut to_third] } = self.position;
        self.is_parallel = paint.context.lens.is_parallel;
        if self.is_parallel {
            // Parallel rays meet it where spreading ones would meet its shadow on the plane z = 1.
            (first.z, to_second.z, to_third.z) =
                (Floats::splat(1.0), Floats::default(), Floats::default());
        }
        self.weights = [to_third.cross(first), first.cross(to_second)];
        self.face = to_second.cross(to_third);
        (self.height, self.normals) = (self.face.dot(first), Normals::InMesh);
        if paint.is_dressed {
            kernel!(S, self.dress(paint, numbers));
        }
        if paint.sources.has_any() {
            self.find_uv_planes(0);
        }
        if let Some(map) = paint.sources.of(Map::Normal).filter(|_| !paint.has_tangents) {
            self.find_tangent(paint, map.slot);
        }
        if matches!(paint.lighting, Lighting::PerVertex | Lighting::VertexDirections) {
            kernel!(S, self.lighting = at_corners(paint, &self.position, &self.lighting));
        }
    }

    #[inline(always)]
    pub(super) fn find_uv_planes(&mut self, slot: usize) {
        let (uvs, [second, third]) = (&mut self.slots[slot], self.weights);
        let across = uvs.at.change([second.x, third.x]);
        let down = uvs.at.change([second.y, third.y]);
        uvs.planes = [[across.x, across.y], [down.x, down.y]];
    }

    #[inline(always)]
    fn find_tangent(&mut self, paint: &Paint, slot: u8) {
        let ([to_second, to_third], [second, third]) =
            (self.position.changes, self.uvs(slot).at.changes);
        let area = second.x * third.y - third.x * second.y;
        let along_u = to_second.mul_add(third.y, to_third * -second.y);
        // Its length is brought near 1, so that its square neither overflows nor vanishes.
        let longest = along_u.x.abs().max(along_u.y.abs()).max(along_u.z.abs()) + 1e-30;
        self.tangent = along_u * longest.recip().times_sign(area).times_sign(self.facing(paint));
        self.handedness = (-area).times_sign(self.height);
    }

    #[inline(always)]
    pub fn uvs(&self, slot: u8) -> &Uvs<S> {
        &self.slots[usize::from(slot) % self.slots.len()]
    }

    /// The vertex colours' alpha, if the mesh has any.
    #[inline(always)]
    pub fn alpha(&self, hit: &Hit<S>) -> Floats<S> {
        self.slots[0].at.at(hit.weights).z
    }

    /// The mesh's unit normal in view space. For lighting that is not done at the corners.
    #[inline(always)]
    pub fn unit_normal(&self, paint: &Paint, hit: &Hit<S>) -> Vectors<S> {
        if self.normals == Normals::Even {
            self.lighting.first
        } else {
            self.normal(paint, hit).unit()
        }
    }

    #[inline(always)]
    fn normal(&self, paint: &Paint, hit: &Hit<S>) -> Vectors<S> {
        let normal = self.lighting.at(hit.weights);
        if self.normals == Normals::InMesh {
            normal.transform(&paint.normals_to_view)
        } else {
            normal
        }
    }

    /// A normal map's vector in view space. The map's axes come from the mesh's tangents, or else
    /// from each triangle's texture coordinates. They are at right angles, or highlights sparkle.
    #[inline(always)]
    pub fn bend(&self, paint: &Paint, hit: &Hit<S>, Vectors { x, y, z }: Vectors<S>) -> Vectors<S> {
        if self.normals == Normals::Even {
            return self.tangent.mul_add(x, self.bitangent.mul_add(y, self.lighting.first * z));
        }
        let normal = self.normal(paint, hit);
        let tangent = if paint.has_tangents { self.tangents.at(hit.weights) } else { self.tangent };
        let (squared, up) = (normal.dot(normal), tangent.cross(normal));
        let per_length = squared.rough_rsqrt();
        let scale = up.dot(up).at_least(1e-30).rough_rsqrt();
        let (x, y) = (x * scale, y.times_sign(self.handedness) * scale);
        // The tangent's part along the normal is taken off again.
        let outward = normal * ((-x).mul_add(normal.dot(tangent), z) * per_length);
        tangent.mul_add(x * (squared * per_length), up.mul_add(y, outward))
    }

    /// The triangle's own unit normal, on the side that the eye is on.
    #[inline(always)]
    pub fn seen_normal(&self) -> Vectors<S> {
        let face = self.position.changes[0].cross(self.position.changes[1]);
        face * -face.dot(face).rsqrt().times_sign(self.height)
    }

    /// Negative where a back is seen.
    #[inline(always)]
    pub(super) fn facing(&self, paint: &Paint) -> Floats<S> {
        // View space is a mirror image, so a front's `face` points away from the eye.
        match paint.handedness {
            Some(handedness) => self.height * handedness,
            None => Floats::splat(1.0),
        }
    }

    /// About the most radians that the mesh's normal turns by from one pixel to the next.
    #[inline(always)]
    pub fn curvature(&self, paint: &Paint, hit: &Hit<S>) -> Floats<S> {
        let [across, down] = self.slopes(paint, hit);
        let (across, down) = (self.lighting.change(across), self.lighting.change(down));
        let normal = self.lighting.first;
        (across.dot(across).max(down.dot(down)) / normal.dot(normal)).rough_sqrt()
    }

    #[inline(always)]
    pub fn hit(&self, [x, y]: [Floats<S>; 2]) -> Hit<S> {
        let per_face = self.face.dot_ray(x, y).recip();
        let weights =
            [self.weights[0].dot_ray(x, y) * per_face, self.weights[1].dot_ray(x, y) * per_face];
        let mut hit = Hit { ray: [x, y], weights, position: Vectors::default(), per_face };
        self.locate(&mut hit);
        hit
    }

    /// Finds the position of a hit. In a parallel view, also points its ray straight ahead.
    #[inline(always)]
    pub fn locate(&self, hit: &mut Hit<S>) {
        if self.is_parallel {
            (hit.position, hit.ray) = (self.position.at(hit.weights), [Floats::default(); 2]);
            return;
        }
        // Even a ray that misses by far stays within the view, where shadow maps have been drawn.
        let ([x, y], depth) = (hit.ray, (self.height * hit.per_face).at_least(0.0));
        hit.position = Vectors::new(x * depth, y * depth, depth);
    }

    /// The hits of the rows of a cell.
    #[inline(always)]
    pub fn hit_cell(&self, paint: &Paint, cell: usize, hits: &mut [Hit<S>; 8]) {
        let ((left, top), needs_positions) = (cell_origin(cell), paint.needs_positions());
        let [x, mut y] = paint.rays(Floats::counting() + left as f32, Floats::splat(top as f32));
        if self.is_parallel {
            for hit in hits {
                (*hit, y) = (self.hit([x, y]), y + paint.pixel);
            }
            return;
        }
        let (face, [second, third]) = (self.face, self.weights);
        let starts =
            [face.x.mul_add(x, face.z), second.x.mul_add(x, second.z), third.x.mul_add(x, third.z)];
        let (height, step) = (self.height, Floats::splat(paint.pixel));
        for hit in hits {
            let per_face = face.y.mul_add(y, starts[0]).recip();
            hit.ray = [x, y];
            hit.weights = [
                second.y.mul_add(y, starts[1]) * per_face,
                third.y.mul_add(y, starts[2]) * per_face,
            ];
            hit.per_face = per_face;
            if needs_positions {
                let depth = (height * per_face).at_least(0.0);
                hit.position = Vectors::new(x * depth, y * depth, depth);
            }
            y = y + step;
        }
    }

    #[inline(always)]
    pub fn slopes(&self, paint: &Paint, hit: &Hit<S>) -> Slopes<S> {
        let scale = hit.per_face * paint.pixel;
        let second = self.face.mul_add(-hit.weights[0], self.weights[0]) * scale;
        let third = self.face.mul_add(-hit.weights[1], self.weights[1]) * scale;
        [[second.x, third.x], [second.y, third.y]]
    }

    /// Where a hit lies in a texture. `scale` is from [`Paint::texel_scale`].
    #[inline(always)]
    pub fn place(&self, scale: [Floats<S>; 2], slot: u8, hit: &Hit<S>) -> Place<S> {
        let Uvs { at: uvs, planes: [across, down] } = self.uvs(slot);
        let change = uvs.change(hit.weights);
        let mut place = Place {
            uv: [uvs.first.x + change.x, uvs.first.y + change.y],
            sides: Default::default(),
        };
        for (axis, change) in [change.x, change.y].into_iter().enumerate() {
            let scale = hit.per_face * scale[axis];
            place.sides[0][axis] = (-change).mul_add(self.face.x, across[axis]) * scale;
            place.sides[1][axis] = (-change).mul_add(self.face.y, down[axis]) * scale;
        }
        place
    }
}

impl<S: Simd> Place<S> {
    /// The squared lengths of the pixel's sides.
    #[inline(always)]
    pub fn squared_sides(&self) -> [Floats<S>; 2] {
        let [[a, b], [c, d]] = self.sides;
        [a.mul_add(a, b * b), c.mul_add(c, d * d)]
    }

    /// The greater of those.
    #[inline(always)]
    pub fn footprint(&self) -> Floats<S> {
        let [across, down] = self.squared_sides();
        across.max(down)
    }
}
