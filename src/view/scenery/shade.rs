//! The shade that a level's still solids throw on each other, painted once into a light map.
//!
//! Corners and crevices get less light at every quality. Where no shadow maps are drawn, the shadows
//! of the lights that have them are painted in too.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::mesh_builder::MeshBuilder;
use super::solids::Face;
use crate::physics::{Bounds, Filter, Hull, Space, Thing};
use crate::raster::{Image, Light, LightKind, Texture, pack_color, parallel};
use crate::textures::brush::{IS_FUZZING, ramp};

/// The layers of bodies that occlude ambient light, and of those that cast shadows.
pub const OCCLUDES: u8 = 1;
pub const CASTS: u8 = 2;
const AMBIENT: Filter = Filter { layers: OCCLUDES, except: None };
const DIRECT: Filter = Filter { layers: CASTS, except: None };

/// Texels are this many metres apart, or further if there would be more than the most.
const SPACING: f32 = 0.16;
const MAX_TEXELS: f32 = if IS_FUZZING { 300.0 } else { 130_000.0 };
/// The smaller faces of a level that has more go without.
const MAX_FACES: usize = 1500;
const LEAST_AREA: f32 = 0.2;
const ATLAS_WIDTH: u32 = 1024;
/// The texels round each face in the atlas, so that smaller mipmaps keep faces apart.
const MARGIN: u32 = 2;
/// How far above a face light is looked for.
const PROBE_LIFT: f32 = 0.02;
/// How far out the room over a point is measured, and how much of its light each measure can take.
const REACHES: [(f32, f32); 2] = [(1.0, 0.3), (0.3, 0.24)];

pub struct Lighting<'a> {
    pub space: &'a Space,
    /// Faces that reach out of this get no shade.
    pub reach: Bounds,
    pub ambient: Vec3,
    pub lights: &'a [Light],
    pub paints_shadows: bool,
}

struct Patch {
    /// Which of the faces it is of.
    face: usize,
    size: UVec2,
    texels: Vec<Vec3>,
}

/// Where a face lies in the light map.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    pub face: Face,
    first: Vec2,
    span: Vec2,
}

impl Chart {
    /// Gives the points of `builder`, which lie on the face, their places in the light map.
    pub fn apply(self, builder: MeshBuilder) -> MeshBuilder {
        let uv = |position| self.first + self.span * self.face.shares_of(position);
        builder.with(|point| point.second_uv = uv(point.vertex.position))
    }
}

/// An atlas, and the chart of each face that is in any shade.
pub type LightMap = (Arc<Texture>, Vec<Option<Chart>>);

/// `None` if no face is in any shade.
pub fn paint(faces: &[Face], lighting: &Lighting) -> Option<LightMap> {
    let area = |&index: &usize| faces[index].across.cross(faces[index].down).length();
    let mut chosen = Vec::from_iter(0..faces.len());
    chosen.retain(|&index| area(&index) > LEAST_AREA && lighting.is_exposed(faces[index]));
    chosen.sort_by(|one, other| area(other).total_cmp(&area(one)));
    chosen.truncate(MAX_FACES);
    let spacing = (chosen.iter().map(area).sum::<f32>() / MAX_TEXELS).sqrt().max(SPACING);
    let mut patches = parallel::map(chosen.iter(), |&it| lighting.patch(it, faces[it], spacing));
    patches.retain(|patch| patch.texels.iter().any(|texel| texel.min_element() < 0.98));
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.size.y));
    (!patches.is_empty()).then(|| pack(&patches, faces))
}

/// Lays the patches, tallest first, side by side on shelves.
fn pack(patches: &[Patch], faces: &[Face]) -> LightMap {
    let (mut next, mut bottom, mut places) = (UVec2::ZERO, 0, Vec::new());
    for padded in patches.iter().map(|patch| patch.size + 2 * MARGIN) {
        if next.x + padded.x > ATLAS_WIDTH {
            next = UVec2::new(0, bottom);
        }
        places.push(next);
        (next.x, bottom) = (next.x + padded.x, bottom.max(next.y + padded.y));
    }
    let size = UVec2::new(ATLAS_WIDTH, bottom.next_power_of_two());
    let mut atlas = Image::from_fn(size.x as usize, size.y as usize, |_, _| u32::MAX);
    let mut frame = atlas.frame();
    let mut charts = vec![None; faces.len()];
    for (patch, place) in patches.iter().zip(places) {
        let padded = patch.size + 2 * MARGIN;
        for at in (0..padded.element_product()).map(|it| UVec2::new(it % padded.x, it / padded.x)) {
            let from = at.saturating_sub(UVec2::splat(MARGIN)).min(patch.size - 1);
            frame.pixels_mut()[((place.y + at.y) * size.x + place.x + at.x) as usize] =
                pack_color(patch.texels[(from.y * patch.size.x + from.x) as usize], 1.0);
        }
        let (first, span) = ((place + MARGIN).as_vec2() + 0.5, (patch.size - 1).as_vec2());
        let [first, span] = [first, span].map(|texels| texels / size.as_vec2());
        charts[patch.face] = Some(Chart { face: faces[patch.face], first, span });
    }
    (Arc::new(Texture::new(&atlas)), charts)
}

impl Lighting<'_> {
    fn is_solid(&self, point: Vec3) -> bool {
        !self.space.has_room(Hull::sphere(0.0), point, AMBIENT)
    }

    /// Whether `face` is in or near the room, and not all inside other solids.
    fn is_exposed(&self, face: Face) -> bool {
        let is_inside = |step: u32| {
            let shares = 0.02 + 0.24 * UVec2::new(step % 5, step / 5).as_vec2();
            self.is_solid(face.at(shares) + PROBE_LIFT * face.normal())
        };
        let ends = [face.corner, face.at(Vec2::ONE)];
        ends.into_iter().all(|end| self.reach.contains(end)) && !(0..25).all(is_inside)
    }

    /// Bakes the light of one face. The outermost texels lie on its edges.
    fn patch(&self, index: usize, face: Face, spacing: f32) -> Patch {
        let metres = Vec2::new(face.across.length(), face.down.length());
        let size =
            ((metres / spacing).ceil().as_uvec2() + 1).min(UVec2::splat(ATLAS_WIDTH - 2 * MARGIN));
        let (normal, inset) = (face.normal(), (PROBE_LIFT / metres).min(Vec2::splat(0.5)));
        let point = |texel: Vec2| {
            face.at((texel / (size - 1).as_vec2()).clamp(inset, 1.0 - inset)) + PROBE_LIFT * normal
        };
        let texel = |index: usize| UVec2::new(index as u32 % size.x, index as u32 / size.x);
        let paint = |light: &(dyn Fn(UVec2) -> Vec3 + Sync)| {
            parallel::tabulate(size.element_product() as usize, 256, |index| light(texel(index)))
        };
        let rough = paint(&|at| self.light_share(point(at.as_vec2()), normal));
        let rough_at =
            |at: UVec2| rough[(at.y.min(size.y - 1) * size.x + at.x.min(size.x - 1)) as usize];
        let texels = paint(&|at| {
            let around = UVec2::AXES.map(|axis| [at + axis, at.saturating_sub(axis)]);
            let mut light = rough_at(at);
            // The edge of a shadow gets more rays, or it would show the texels as steps.
            if around.iter().flatten().any(|&other| !rough_at(other).abs_diff_eq(light, 0.1)) {
                let offset = |ray: f32| Vec2::from_angle(2.4 * ray) * (0.08 * ray + 0.3);
                let points = (0..8).map(|ray| point(at.as_vec2() + offset(ray as f32)));
                light = points.map(|point| self.light_share(point, normal)).sum::<Vec3>() / 8.0;
            }
            light * self.openness(point(at.as_vec2()), normal)
        });
        Patch { face: index, size, texels }
    }

    /// 1 in the open, and less where a ball over the point would not fit.
    fn openness(&self, point: Vec3, normal: Vec3) -> f32 {
        let crowding = REACHES.into_iter().map_while(|(reach, weight)| {
            let touch =
                self.space.nearest(Hull::sphere(0.0), point + normal * reach, reach, AMBIENT)?;
            Some(weight * (1.0 - touch.distance / reach).min(1.0).powi(2))
        });
        1.0 - crowding.sum::<f32>()
    }

    /// The share of the light that the rasterizer will give a point that truly gets there.
    fn light_share(&self, point: Vec3, normal: Vec3) -> Vec3 {
        if !self.paints_shadows {
            return Vec3::ONE;
        }
        let (mut all, mut lost) = (self.ambient + 1e-4, Vec3::ZERO);
        for light in self.lights {
            let (way, share) = self.way_to(light, point);
            let color = light.color * share * normal.dot(way.normalize_or_zero()).max(0.0);
            all += color;
            if light.shadow.is_some() && color != Vec3::ZERO {
                let touch = self.space.cast(point, way, 0.0, DIRECT);
                lost += color * f32::from(touch.is_some_and(|(_, it)| it.thing != Thing::Room));
            }
        }
        (all - lost) / all
    }

    /// The vector to `light`, and the share of it that its range, attenuation and cone leave.
    fn way_to(&self, light: &Light, point: Vec3) -> (Vec3, f32) {
        let (axis, way) = (light.direction.normalize_or_zero(), light.position - point);
        let cone = match light.kind {
            LightKind::Directional => {
                return (-axis * self.space.room.min.distance(self.space.room.max), 1.0);
            }
            LightKind::Spot { inner, outer } => {
                let cosine = -axis.dot(way.normalize_or_zero());
                ramp(outer.cos(), inner.cos() + 1e-4, cosine)
            }
            LightKind::Point => 1.0,
        };
        let (distance, [constant, linear, square]) = (way.length(), light.attenuation);
        let window = (1.0 - (distance / light.range).powi(2)).max(0.0).powi(2);
        (way, cone * window / (constant + (linear + square * distance) * distance))
    }
}
