//! Bakes the light of the sky, and the sunlight that bounces, in a grid of probes.

use glam::{IVec3, Vec3, Vec3Swizzles, ivec3, vec3};

use super::builder::around;
use super::building::{BAY, COURT};
use super::sky::{SKY_LIGHT, SUN_LIGHT, TO_SUN};
use super::voxels::{self, ORIGIN, Voxels};
use crate::raster::parallel;

const SPACING: f32 = 2.0 * voxels::SIDE;
const COUNT: IVec3 = ivec3(voxels::COUNT.x / 2, voxels::COUNT.y / 2, voxels::COUNT.z / 2);
const RAYS: usize = 80;
const BOUNCES: usize = 3;
/// A surface is lit as the air this far before it is, clear of its own voxels.
const LIFT: f32 = 0.3;
/// The light on a surface that has no probe near it: in a crevice, and above the grid.
const UNPROBED: [Vec3; 2] = [vec3(0.14, 0.11, 0.08), vec3(0.55, 0.55, 0.62)];

/// The light on surfaces that face each way along each axis: an ambient cube.
type Cube = [[Vec3; 2]; 3];

pub struct Bake {
    voxels: Voxels,
    /// Only those near a surface, and not within one, are there.
    probes: Vec<Option<Cube>>,
}

impl Bake {
    pub fn new(voxels: Voxels) -> Self {
        let directions: [Vec3; RAYS] = std::array::from_fn(|ray| {
            let y = (2 * ray + 1) as f32 / RAYS as f32 - 1.0;
            around(ray as f32 * 2.399_963) * (1.0 - y * y).sqrt() + Vec3::Y * y
        });
        let probe = |cell| Some((cell, cast(&voxels, cell, &directions)?));
        let hits = parallel::map(near_surfaces(&voxels).into_iter(), probe);
        let hits = Vec::from_iter(hits.into_iter().flatten());
        let mut bake = Self { voxels, probes: vec![None; COUNT.element_product() as usize] };
        for bounce in 0..BOUNCES {
            let sent = |patch: &voxels::Patch| {
                let share = if bounce == 0 { 0.5 } else { 1.0 };
                let ambient = bake.ambient(patch.position, patch.normal) * share;
                patch.albedo * (ambient + bake.sun(patch.position, patch.normal))
            };
            let patches = &bake.voxels.patches;
            let sent = parallel::tabulate(patches.len(), 256, |index| sent(&patches[index]));
            let cubes = parallel::map(hits.iter(), |(_, hits)| gather(hits, &directions, &sent));
            for (&(cell, _), cube) in hits.iter().zip(cubes) {
                bake.probes[slot(cell)] = Some(cube);
            }
        }
        bake
    }

    /// The linear light on a surface, but for the sun's own.
    pub fn ambient(&self, position: Vec3, normal: Vec3) -> Vec3 {
        let place = in_grid(position + normal * LIFT);
        let is_high = place.y > COUNT.y as f32 - 4.0;
        let (mut sum, mut total) = (UNPROBED[usize::from(is_high)] * 1e-4, 1e-4);
        // A quadratic B-spline over 27 probes, which hides the noise of so few rays.
        for cell in neighbours(place) {
            let Some(cube) = &self.probes[slot(cell)] else { continue };
            let offset = cell.as_vec3() - place;
            let spline =
                |it: f32| if it < 0.5 { 0.75 - it * it } else { 0.5 * (1.5 - it) * (1.5 - it) };
            let is_behind = offset.dot(normal) * SPACING < -LIFT;
            let weight =
                offset.abs().map(spline).element_product() * if is_behind { 0.02 } else { 1.0 };
            for (axis, pair) in cube.iter().enumerate() {
                sum +=
                    pair[usize::from(normal[axis] > 0.0)] * (normal[axis] * normal[axis] * weight);
            }
            total += weight;
        }
        sum / total
    }

    /// The sun's light on a surface, with shadows as rough as the voxels.
    pub fn sun(&self, position: Vec3, normal: Vec3) -> Vec3 {
        let facing = normal.dot(TO_SUN);
        let start = position + (normal + TO_SUN * 0.5) * LIFT;
        let is_lit = facing > 0.0 && self.voxels.trace(start, TO_SUN).is_none();
        if is_lit { SUN_LIGHT * facing } else { Vec3::ZERO }
    }
}

fn near_surfaces(voxels: &Voxels) -> Vec<IVec3> {
    let mut wanted = vec![None; COUNT.element_product() as usize];
    for patch in &voxels.patches {
        for cell in neighbours(in_grid(patch.position + patch.normal * LIFT)) {
            wanted[slot(cell)] = Some(cell);
        }
    }
    // The light of a probe beyond the outer walls would leak through them.
    let is_indoors = |cell: &IVec3| position(*cell).xz().abs().cmplt(COURT + BAY).all();
    wanted.into_iter().flatten().filter(is_indoors).collect()
}

/// The patch that a probe sees in each direction, unless it sees the backs of many.
fn cast(voxels: &Voxels, cell: IVec3, directions: &[Vec3; RAYS]) -> Option<[Option<u32>; RAYS]> {
    let hits = directions.map(|direction| voxels.trace(position(cell), direction));
    let is_back = |(hit, direction): &(&Option<u32>, &Vec3)| {
        hit.is_some_and(|patch| voxels.patches[patch as usize].normal.dot(**direction) > 0.3)
    };
    (hits.iter().zip(directions).filter(is_back).count() < RAYS / 4).then_some(hits)
}

fn gather(hits: &[Option<u32>; RAYS], directions: &[Vec3; RAYS], sent: &[Vec3]) -> Cube {
    let mut cube = Cube::default();
    for (hit, direction) in hits.iter().zip(directions) {
        let open = if direction.y > 0.0 { SKY_LIGHT } else { vec3(0.3, 0.25, 0.2) };
        let light = hit.map_or(open, |patch| sent[patch as usize]) * (4.0 / RAYS as f32);
        for (axis, pair) in cube.iter_mut().enumerate() {
            pair[usize::from(direction[axis] > 0.0)] += light * direction[axis].abs();
        }
    }
    cube
}

fn position(cell: IVec3) -> Vec3 {
    ORIGIN + cell.as_vec3() * SPACING + voxels::SIDE / 2.0
}

fn in_grid(position: Vec3) -> Vec3 {
    (position - ORIGIN - voxels::SIDE / 2.0) / SPACING
}

fn neighbours(place: Vec3) -> impl Iterator<Item = IVec3> {
    let first = (place + 0.5).floor().as_ivec3() - 1;
    let cells = (0..27).map(move |step| first + ivec3(step % 3, step / 9, step / 3 % 3));
    cells.filter(|cell| cell.as_uvec3().cmplt(COUNT.as_uvec3()).all())
}

fn slot(cell: IVec3) -> usize {
    ((cell.y * COUNT.z + cell.z) * COUNT.x + cell.x) as usize
}
