//! The surface of the fluid: where a field that each drop adds to crosses a level, found by surface
//! nets (Gibson, 1998). The field is kept in bricks, so that only wet places cost anything.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, IVec3, Quat, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use super::WorldFrame;
use super::jet::Jet;
use crate::raster::{Fog, Instance, Mesh, MeshPool, Vertex};

/// In metres: between samples of the field, and how far a drop reaches.
const CELL: f32 = 0.17;
const REACH: f32 = 0.46;
/// The field is 1 at a lone drop, and about 2.8 within the fluid.
const LEVEL: f32 = 0.7;
/// A drop is spray, and is drawn by itself, where others add less than this for each metre a second.
const LONE: f32 = 0.15;
const DROP_RADIUS: f32 = 0.05;
/// A brick has this many cells each way, and the samples of one more on its low sides.
const CELLS: i32 = 8;
const SIDE: usize = CELLS as usize + 2;
const STEPS: [usize; 3] = [1, SIDE, SIDE * SIDE];
/// The edges of a cell: the corner that each starts from, with a bit for each axis, and its axis.
#[rustfmt::skip] // A line for each axis.
const EDGES: [(usize, usize); 12] = [
    (0, 0), (2, 0), (4, 0), (6, 0),
    (0, 1), (1, 1), (4, 1), (5, 1),
    (0, 2), (1, 2), (2, 2), (3, 2),
];
/// The metres after which the water's texture repeats.
const REPEAT: f32 = 2.0;
/// In metres: more than either eye of a stereo picture is from the middle.
const EYE_ROOM: f32 = 0.3;
const UNDER_WATER: Vec3 = vec3(0.06, 0.3, 0.5);

/// Keeps the surface for as long as the drops lie still.
#[derive(Debug, Default)]
pub struct Liquid {
    /// Places and velocities: of all, and of those that have flown free.
    drops: Vec<(Vec3, Vec3)>,
    spray: Vec<(Vec3, Vec3)>,
    bricks: Vec<Brick>,
    places: HashMap<IVec3, usize>,
    surface: Option<Arc<Mesh>>,
    eye: Option<Vec3>,
    /// The indices of the drops that jets stand for.
    streaming: Vec<usize>,
    surfaces: MeshPool,
    jets: MeshPool,
}

#[derive(Debug)]
struct Brick {
    /// In cells, of its first sample.
    corner: IVec3,
    field: [f32; SIDE * SIDE * SIDE],
}

impl WorldFrame<'_> {
    pub(super) fn show_fluid(&mut self, liquid: &mut Liquid) {
        let (drops, pale) = (&self.state.fluid.drops, Vec4::new(1.9, 1.5, 1.3, 1.0));
        let water = |mesh| Instance::new(mesh, self.models.water.clone(), Affine3A::IDENTITY);
        let mut streaming = std::mem::take(&mut liquid.streaming);
        streaming.clear();
        for (plan, state) in self.plan.spouts.iter().zip(&self.state.spouts) {
            let turn = Quat::from_rotation_arc(Vec3::Z, plan.velocity.normalize_or(Vec3::NEG_Y));
            self.put(&self.models.nozzle, Vec3::ONE, turn, plan.at);
            if let Some(jet) = Jet::of(plan, state, self.plan.gravity, self.space) {
                streaming.extend(jet.drops(drops));
                let tube = jet.mesh(self.clock, &mut liquid.jets);
                self.scene.instances.push(water(tube).with_tint(pale));
            }
        }
        // A fluid that sleeps keeps its last step, and would tremble between the ends of it.
        let (moment, is_asleep) = (self.moment, self.state.fluid.is_asleep());
        let free = || {
            let all = moment.arena.drops_at(moment.blend).zip(drops).enumerate();
            (all.filter(|(index, _)| !streaming.contains(index)))
                .map(|(_, (at, drop))| (if is_asleep { drop.position } else { at }, drop.velocity))
        };
        // A surface that serves only one frame needs only the side that is seen.
        let eye = (!is_asleep).then_some(self.scene.camera.position);
        if eye != liquid.eye || !free().eq(liquid.drops.iter().copied()) {
            liquid.reshape(free(), eye);
        }
        liquid.streaming = streaming;
        self.scene.instances.extend(liquid.surface.clone().map(water));
        for &(at, velocity) in &liquid.spray {
            let (way, speed) = velocity.normalize_and_length();
            let scale = DROP_RADIUS * vec3(1.0, 1.0 + 0.35 * speed, 1.0);
            self.put(&self.models.drop, scale, Quat::from_rotation_arc(Vec3::Y, way), at).tint =
                pale;
        }
        if liquid.field_at(self.scene.camera.position) > LEVEL {
            (self.scene.fog, self.scene.fog_color) = (Fog::Exp { density: 0.45 }, UNDER_WATER);
        }
    }
}

impl Liquid {
    /// Finds the surface round drops that have these places and velocities: all of it, or the
    /// part that faces `eye`.
    pub fn reshape(&mut self, drops: impl Iterator<Item = (Vec3, Vec3)>, eye: Option<Vec3>) {
        self.eye = eye;
        self.drops.clear();
        self.drops.extend(drops);
        self.bricks.clear();
        self.places.clear();
        (0..self.drops.len()).for_each(|index| self.splat(self.drops[index].0, 1.0));
        let mut spray = std::mem::take(&mut self.spray);
        let is_spray = |&&(at, velocity): &&(Vec3, Vec3)| {
            let others =
                self.field_at(at) - weight(at.distance_squared((at / CELL).round() * CELL));
            others < LONE * velocity.length().min(3.0)
        };
        spray.clear();
        spray.extend(self.drops.iter().filter(is_spray));
        spray.iter().for_each(|&(at, _)| self.splat(at, -1.0));
        self.spray = spray;

        self.surface = None;
        let triangulate = |vertices: &mut Vec<_>, triangles: &mut Vec<_>| {
            self.bricks.iter().for_each(|brick| brick.triangulate(vertices, triangles));
            if let Some(eye) = eye {
                triangles.retain(|&ends| may_face(vertices, ends, eye));
            }
        };
        self.surface = (!self.drops.is_empty()).then(|| self.surfaces.make(triangulate));
    }

    #[cfg(feature = "internals")]
    pub fn surface(&self) -> Option<&Mesh> {
        self.surface.as_deref()
    }

    /// The field at the sample that is nearest to `point`.
    fn field_at(&self, point: Vec3) -> f32 {
        let sample = (point / CELL).round().as_ivec3();
        let brick =
            self.places.get(&sample.div_euclid(IVec3::splat(CELLS))).map(|&it| &self.bricks[it]);
        brick.map_or(0.0, |brick| brick.field[index_of(sample - brick.corner)])
    }

    /// Adds `amount` times a drop's field to every brick that it reaches.
    fn splat(&mut self, drop: Vec3, amount: f32) {
        let (low, high) =
            (((drop - REACH) / CELL).ceil().as_ivec3(), ((drop + REACH) / CELL).floor().as_ivec3());
        let [first, last] = [low - 1, high + 1].map(|it| it.div_euclid(IVec3::splat(CELLS)));
        for place in places(first, last) {
            let index = *self.places.entry(place).or_insert_with(|| {
                self.bricks.push(Brick { corner: place * CELLS - 1, field: [0.0; _] });
                self.bricks.len() - 1
            });
            let Brick { corner, field } = &mut self.bricks[index];
            let (from, to) =
                ((low - *corner).max(IVec3::ZERO), (high - *corner).min(IVec3::splat(CELLS + 1)));
            let origin = corner.as_vec3() * CELL - drop;
            // Whole rows are filled, which vectorises. What is out of reach gets nothing.
            let along: [f32; SIDE] = std::array::from_fn(|x| (origin.x + CELL * x as f32).powi(2));
            for z in from.z..to.z + 1 {
                for y in from.y..to.y + 1 {
                    let aside = (origin.yz() + CELL * vec2(y as f32, z as f32)).length_squared();
                    let row = &mut field[index_of(IVec3::new(0, y, z))..][..SIDE];
                    for x in 0..SIDE {
                        row[x] += amount * weight(aside + along[x]);
                    }
                }
            }
        }
    }
}

impl Brick {
    /// Puts a vertex in each cell that the surface crosses, and joins the four round each edge that
    /// it crosses. The cells on the low sides are also a neighbour's, which joins those edges.
    fn triangulate(&self, vertices: &mut Vec<Vertex>, triangles: &mut Vec<[u32; 3]>) {
        let mut numbers = [0; SIDE * SIDE * SIDE];
        self.each_crossed_cell(|cell| {
            let first = index_of(cell);
            let heights: [f32; 8] = std::array::from_fn(|bits| {
                self.field[first + (bits & 1) + (bits >> 1 & 1) * STEPS[1] + (bits >> 2) * STEPS[2]]
                    - LEVEL
            });
            let is_wet = heights[0] > 0.0;
            numbers[first] = vertices.len() as u32;
            vertices.push(vertex((self.corner + cell).as_vec3(), heights));
            let is_crossed = |&axis: &usize| (heights[1 << axis] > 0.0) != is_wet;
            for axis in (0..3).filter(|_| cell.min_element() > 0).filter(is_crossed) {
                let (one, other) = (STEPS[(axis + 1) % 3], STEPS[(axis + 2) % 3]);
                let [a, b, c, d] = [one + other, other, 0, one].map(|back| numbers[first - back]);
                let pair = if is_wet { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] };
                triangles.extend(pair);
            }
        });
    }

    /// Visits the cells with both wet and dry corners, x running fastest.
    fn each_crossed_cell(&self, mut visit: impl FnMut(IVec3)) {
        // A bit for each sample of each row.
        let mut wet = [0_u32; SIDE * SIDE];
        for (bits, row) in wet.iter_mut().zip(self.field.as_chunks::<SIDE>().0) {
            (0..SIDE).for_each(|x| *bits |= u32::from(row[x] > LEVEL) << x);
        }
        for row in (0..SIDE * (SIDE - 1)).filter(|row| row % SIDE < SIDE - 1) {
            let (a, b, c, d) = (wet[row], wet[row + 1], wet[row + SIDE], wet[row + SIDE + 1]);
            let (any, all) = (a | b | c | d, a & b & c & d);
            let mut crossed = (any | any >> 1) & !(all & all >> 1) & ((1 << (SIDE - 1)) - 1);
            while crossed != 0 {
                let x = crossed.trailing_zeros() as i32;
                visit(IVec3::new(x, (row % SIDE) as i32, (row / SIDE) as i32));
                crossed &= crossed - 1;
            }
        }
    }
}

/// Whether a triangle's front is seen from anywhere within [`EYE_ROOM`] of `eye`.
fn may_face(vertices: &[Vertex], [a, b, c]: [u32; 3], eye: Vec3) -> bool {
    let at = |index: u32| vertices[index as usize].position;
    let normal = (at(b) - at(a)).cross(at(c) - at(a));
    normal.dot(eye - at(a)) > -EYE_ROOM * normal.length()
}

/// A vertex at the mean of the places where the surface crosses the edges of a cell.
fn vertex(corner: Vec3, heights: [f32; 8]) -> Vertex {
    let (mut sum, mut crossings, mut slope) = (Vec3::ZERO, 0.0, Vec3::ZERO);
    for (from, axis) in EDGES {
        let (first, second) = (heights[from], heights[from | 1 << axis]);
        slope[axis] += first - second;
        if (first > 0.0) != (second > 0.0) {
            let start = vec3((from & 1) as f32, (from >> 1 & 1) as f32, (from >> 2) as f32);
            (sum, crossings) =
                (sum + start + Vec3::AXES[axis] * first / (first - second), crossings + 1.0);
        }
    }
    let (position, normal) = ((corner + sum / crossings) * CELL, slope.normalize_or(Vec3::Y));
    // Water lies flatter than its drops do.
    let normal = normal + Vec3::Y * 1.2 * normal.y.max(0.0);
    Vertex { position, normal: normal.normalize(), uv: (position.xz() + 0.6 * position.y) / REPEAT }
}

fn weight(distance_squared: f32) -> f32 {
    let nearness = (1.0 - distance_squared * (1.0 / (REACH * REACH))).max(0.0);
    nearness * nearness * nearness
}

fn index_of(sample: IVec3) -> usize {
    sample.dot(IVec3::from(STEPS.map(|step| step as i32))) as usize
}

/// Every point of a box, x running fastest.
fn places(first: IVec3, last: IVec3) -> impl Iterator<Item = IVec3> {
    let row = move |y, z| (first.x..=last.x).map(move |x| IVec3::new(x, y, z));
    (first.z..=last.z).flat_map(move |z| (first.y..=last.y).flat_map(move |y| row(y, z)))
}
