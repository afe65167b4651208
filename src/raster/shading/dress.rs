//! What most surfaces do without: further, moved or far texture coordinates, backs, vertex colours
//! and tangents.

use bytemuck::cast;
use glam::{Vec2, Vec4};

use super::Paint;
use super::surface::Surface;
use super::varying::Varying;
use crate::raster::simd::{Floats, Simd, Vectors};
use crate::raster::{Lighting, srgb};

impl<S: Simd> Surface<S> {
    #[inline(always)]
    pub(super) fn dress(&mut self, paint: &Paint, numbers: &[usize; 8]) {
        for (slot, coordinates) in paint.sources.more_slots() {
            self.slots[slot].at = match paint.mesh.uv_set(coordinates.set) {
                Some(set) => gather_uvs(paint, numbers, set),
                None => self.slots[0].at,
            };
            self.move_uvs(paint, slot, coordinates.is_moved);
            self.find_uv_planes(slot);
        }
        self.move_uvs(paint, 0, true);
        let side = Floats::splat(1.0).times_sign(self.facing(paint));
        for part in 0..3 {
            *self.lighting.part(part) = *self.lighting.part(part) * side;
        }
        if paint.has_colors() {
            self.find_colors(paint, numbers);
        }
        if paint.has_tangents {
            self.find_tangents(paint, numbers, side);
        }
    }

    #[inline(always)]
    fn move_uvs(&mut self, paint: &Paint, slot: usize, is_moved: bool) {
        let (uvs, material) = (&mut self.slots[slot].at, paint.material);
        if is_moved {
            for part in 0..3 {
                let uv = uvs.part(part);
                (uv.x, uv.y) = (uv.x * material.uv_scale.x, uv.y * material.uv_scale.y);
            }
            uvs.first.x = uvs.first.x + material.uv_offset.x;
            uvs.first.y = uvs.first.y + material.uv_offset.y;
        }
        if paint.sources.are_far {
            for (axis, first) in [&mut uvs.first.x, &mut uvs.first.y].into_iter().enumerate() {
                if paint.sources.repeats(slot, axis) {
                    *first = *first - (*first * 0.5).round().to_floats() * 2.0;
                }
            }
        }
    }

    #[inline(always)]
    fn find_colors(&mut self, paint: &Paint, numbers: &[usize; 8]) {
        let (mut colors, [a, b, c]) = gather(paint, numbers, &paint.mesh.colors);
        if paint.lighting == Lighting::MetallicRoughness {
            for color in &mut colors {
                *color = srgb::decode_color(*color);
            }
        }
        self.colors = Varying::between(colors);
        let alpha = &mut self.slots[0].at;
        (alpha.first.z, alpha.changes[0].z, alpha.changes[1].z) = (a, b - a, c - a);
    }

    /// `side` is -1 where a back is seen, and 1 elsewhere.
    #[inline(always)]
    fn find_tangents(&mut self, paint: &Paint, numbers: &[usize; 8], side: Floats<S>) {
        let (mut tangents, [sign, ..]) = gather(paint, numbers, &paint.mesh.tangents);
        let matrix = paint.to_view.matrix3;
        for tangent in &mut tangents {
            let turned = tangent.transform(&matrix);
            *tangent = turned * (turned.dot(turned).at_least(1e-30).rough_rsqrt() * side);
        }
        self.tangents = Varying::between(tangents);
        self.handedness = sign * side * 1.0_f32.copysign(matrix.determinant());
    }
}

/// The first three parts and the last of each vertex's value, at each corner of eight triangles.
#[inline(always)]
fn gather<S: Simd>(
    paint: &Paint,
    numbers: &[usize; 8],
    values: &[Vec4],
) -> ([Vectors<S>; 3], [Floats<S>; 3]) {
    let corners = |number: usize| {
        let [a, b, c] = paint.mesh.triangles[number];
        [values[a as usize], values[b as usize], values[c as usize]]
    };
    let [[x0, y0, z0, w0, x1, y1, z1, w1], [x2, y2, z2, w2, ..]] = if *numbers == [numbers[0]; 8] {
        let [a, b, c] = corners(numbers[0]);
        [Floats::splat_each(&cast([a, b])), Floats::splat_each(&cast([c, c]))]
    } else {
        let [mut firsts, mut lasts] = [[[0.0; 8]; 8]; 2];
        for (lane, &number) in numbers.iter().enumerate() {
            let [a, b, c] = corners(number);
            (firsts[lane], lasts[lane]) = (cast([a, b]), cast([c, c]));
        }
        [Floats::columns(firsts.each_ref()), Floats::columns(lasts.each_ref())]
    };
    ([Vectors::new(x0, y0, z0), Vectors::new(x1, y1, z1), Vectors::new(x2, y2, z2)], [w0, w1, w2])
}

#[inline(always)]
fn gather_uvs<S: Simd>(paint: &Paint, numbers: &[usize; 8], uvs: &[Vec2]) -> Varying<S> {
    let mut corners = [Vectors::default(); 3];
    for (index, corner) in corners.iter_mut().enumerate() {
        let [mut u, mut v] = [[0.0; 8]; 2];
        for (lane, &number) in numbers.iter().enumerate() {
            (u[lane], v[lane]) = uvs[paint.mesh.triangles[number][index] as usize].into();
        }
        (corner.x, corner.y) = (Floats::new(u), Floats::new(v));
    }
    Varying::between(corners)
}
