//! Takes segments from their meshes to the screen.

use std::ops::Range;

use glam::{Affine3A, DVec2, Vec2, Vec3A, Vec4, Vec4Swizzles};

use super::{LineBins, Segment, pack, width_of};
use crate::raster::context::Context;
use crate::raster::draws::{Draw, Role};
use crate::raster::simd::{Floats, Simd};
use crate::raster::{Lighting, srgb};

/// What all the segments of one draw share.
struct Setup<'a> {
    context: &'a Context<'a>,
    draw: &'a Draw<'a>,
    index: u32,
    to_view: Affine3A,
    color: Vec4,
    is_fogged: bool,
    /// How many pixels from its middle a segment may colour.
    reach: f32,
    /// The corners of the part of the screen in which a segment can show.
    window: [Vec2; 2],
}

/// One end of a segment, in view space.
#[derive(Clone, Copy)]
struct End {
    position: Vec3A,
    color: Vec4,
}

/// The same on the screen, where all of this but the colour changes evenly.
#[derive(Clone, Copy)]
struct Projected {
    pixel: Vec2,
    depth: f32,
    /// The pixels that a unit covers here.
    scale: f32,
    color: Vec4,
}

/// Bins a range of the scene's segments, which are numbered through all draws.
#[inline(always)]
pub fn bin_lines<S: Simd>(context: &Context, wanted: Range<usize>, bins: &mut LineBins) {
    if wanted.is_empty() {
        return;
    }
    let mut first = 0;
    for (index, draw) in context.draws.list.iter().enumerate() {
        let all = draw.mesh.segments();
        let [start, end] =
            [wanted.start, wanted.end].map(|at| at.saturating_sub(first).min(all.len()));
        first += all.len();
        if start < end && draw.role != Role::Coat {
            let setup = Setup::new(context, index);
            for &pair in &all[start..end] {
                if let Some(segment) = setup.segment::<S>(pair) {
                    bins.add(segment, setup.reach, context);
                }
            }
        }
    }
    bins.sort(context.tile_count());
}

impl<'a> Setup<'a> {
    fn new(context: &'a Context<'a>, index: usize) -> Self {
        let draw = &context.draws.list[index];
        let mut color = Vec3A::from_vec4(draw.color) + draw.emissive;
        if draw.material.lighting == Lighting::MetallicRoughness {
            color = color.map(srgb::to_shown);
        }
        let reach = width_of(draw.material) / 2.0 + 1.0;
        let window = [Vec2::splat(-reach), 2.0 * context.lens.half_size() + reach];
        let (to_view, color) = (context.to_view(draw), color.extend(draw.color.w));
        let is_fogged = draw.material.fogged && context.scene.fog.is_some();
        Self { context, draw, index: index as u32, to_view, color, is_fogged, reach, window }
    }

    /// `None` if none of it shows.
    #[inline(always)]
    fn segment<S: Simd>(&self, [first, second]: [u32; 2]) -> Option<Segment> {
        let [from, to] = if first == second {
            let (point, lens) = (self.end(first), self.context.lens);
            let is_seen = (lens.near..=lens.far).contains(&point.position.z);
            let point = self.project::<S>(point);
            (is_seen && self.holds(point.pixel)).then_some([point; 2])?
        } else {
            let [from, to] = self.clip_depth(self.end(first), self.end(second))?;
            self.clip_to_window(self.project::<S>(from), self.project::<S>(to))?
        };
        Some(Segment {
            ends: [from.pixel, to.pixel],
            depths: [from.depth, to.depth],
            colors: [pack(from.color.zyxw() * 255.0), pack(to.color.zyxw() * 255.0)],
            perspective: to.scale / from.scale,
            draw: self.index,
        })
    }

    #[inline(always)]
    fn end(&self, vertex: u32) -> End {
        let (mesh, vertex) = (self.draw.mesh, vertex as usize);
        End {
            position: self.to_view.transform_point3a(mesh.vertices[vertex].position.into()),
            color: mesh.colors.get(vertex).map_or(self.color, |&own| own * self.color),
        }
    }

    /// The part between the near plane and the far one.
    #[inline(always)]
    fn clip_depth(&self, from: End, to: End) -> Option<[End; 2]> {
        let (near, far) = (self.context.lens.near, self.context.lens.far);
        let (one, other) = (from.position.z, to.position.z);
        if one >= near && other >= near && one <= far && other <= far {
            return Some([from, to]);
        }
        let cut = |end: End, other: End| {
            let z = end.position.z.clamp(near, far);
            if z == end.position.z {
                return end;
            }
            // Measured from the other end, which may be the only one that is near.
            let share = (z - other.position.z) / (end.position.z - other.position.z);
            let position = other.position.lerp(end.position, share).with_z(z);
            End { position, color: other.color.lerp(end.color, share) }
        };
        (one.max(other) >= near && one.min(other) <= far).then(|| [cut(from, to), cut(to, from)])
    }

    #[inline(always)]
    fn project<S: Simd>(&self, End { position, mut color }: End) -> Projected {
        let (Context { lens, scene, .. }, material) = (self.context, self.draw.material);
        if self.is_fogged {
            let distance = Floats::<S>::splat(lens.distance_to(position));
            let clearness = scene.fog.clearness(distance).to_array()[0];
            color = match material.blend.fades_in_fog() {
                true => color.with_w(color.w * clearness),
                false => scene.fog_color.extend(color.w).lerp(color, clearness),
            };
        }
        let size = lens.pixel_size(position.z);
        // A surface that it lies on comes about this much nearer across its width.
        let nearest = if lens.is_parallel { f32::MIN } else { position.z.midpoint(lens.near) };
        let lifted = (position.z - 2.0 * self.reach * size).max(nearest);
        let scale = size.recip();
        let pixel = position.truncate() * scale + (lens.half_size() - 0.5);
        Projected { pixel, depth: lens.depth(lifted), scale, color }
    }

    #[inline(always)]
    fn holds(&self, pixel: Vec2) -> bool {
        (pixel.cmpge(self.window[0]) & pixel.cmple(self.window[1])).all()
    }

    /// An end on the near plane can be millions of pixels out, so this works in `f64`.
    #[inline(always)]
    fn clip_to_window(&self, from: Projected, to: Projected) -> Option<[Projected; 2]> {
        if self.holds(from.pixel) && self.holds(to.pixel) {
            return Some([from, to]);
        }
        let start = from.pixel.as_dvec2();
        let step = to.pixel.as_dvec2() - start;
        let low = (self.window[0].as_dvec2() - start) / step;
        let high = (self.window[1].as_dvec2() - start) / step;
        let enters = low.min(high).max_element().max(0.0);
        let leaves = low.max(high).min_element().min(1.0);
        let at = |share: f64| {
            let mix = |a: f32, b: f32| DVec2::new(1.0 - share, share).dot(Vec2::new(a, b).into());
            let scale = mix(from.scale, to.scale);
            Projected {
                pixel: (start + step * share).as_vec2().clamp(self.window[0], self.window[1]),
                depth: mix(from.depth, to.depth) as f32,
                scale: scale as f32,
                color: from.color.lerp(to.color, (share * f64::from(to.scale) / scale) as f32),
            }
        };
        (step.is_finite() && enters <= leaves).then(|| [at(enters), at(leaves)])
    }
}
