//! A level's solids, decor and crates, each in its look.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::factory::{Factory, TiledMaterial};
use super::mesh_builder::{MeshBuilder, join};
use super::shade::{self, CASTS, LightMap, Lighting, OCCLUDES};
use super::solids::{self, CurvedMeshes, Face};
use super::{Atmosphere, cushions, light_map, machines};
use crate::arena::{Body, Drive, Level};
use crate::import::Figure;
use crate::levels::{Look, Looks};
use crate::physics::{
    self, Bounce, Bounds, Cushion, Fixture, Motion, Piece, Room, Shape, Space, Spin, Turn,
};
use crate::raster::{Blend, Casting, Instance};
use crate::textures::Surface;

/// The space that shade is found in reaches this far beyond the room.
const SURROUNDINGS: f32 = 3.0;
/// Faces that reach further than this out of the room get no shade.
const OVERHANG: f32 = 0.9;
/// A level in which every solid has its own tint must not search them all.
const SEARCHED_BATCHES: usize = 64;
/// The most triangles of models that throw painted shadows.
const MAX_TRACED: usize = 16_000;

/// What says where a thing is: an index into one of the level's lists.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Solid(usize),
    Decor(usize),
    Crate(usize),
}

/// One use of a model.
#[derive(Clone, Copy, Debug)]
pub struct ModelInstance {
    /// An index into [`SolidInstances::figures`].
    pub figure: usize,
    pub transform: Affine3A,
    pub tint: Vec4,
}

/// Whatever has an anchor is at the origin, in its right size and attitude.
#[derive(Debug, Default)]
pub struct SolidInstances {
    /// The flat solids that never move, in one mesh for each look in the shade and one out of it.
    pub fixed: Vec<Instance>,
    /// The opaque things that are in no batch, such as those that move or are curved.
    pub loose: Vec<(Anchor, Instance)>,
    /// The solids that are seen through, and so must be drawn from the farthest.
    pub clear: Vec<(Anchor, Instance)>,
    pub models: Vec<(Anchor, ModelInstance)>,
    /// Each model, with whether it plays its first clip. One that is solid must not.
    pub figures: Vec<(Figure, bool)>,
}

pub(super) struct Builder<'a, 'b> {
    factory: &'a mut Factory<'b>,
    level: &'a Level,
    built: SolidInstances,
    /// The faces that never move, by material and tint.
    batches: Vec<(TiledMaterial, Vec3, Vec<Face>)>,
    figures: HashMap<(&'a str, bool), Option<usize>>,
    curved: CurvedMeshes,
    occluders: Vec<Fixture>,
    /// How many triangles of models are among them.
    traced: usize,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(factory: &'a mut Factory<'b>, level: &'a Level, looks: &'a Looks) -> Self {
        let (built, batches, figures, curved, occluders) = Default::default();
        let mut builder =
            Self { factory, level, built, batches, figures, curved, occluders, traced: 0 };
        for (index, body) in level.solids.iter().enumerate() {
            builder.add(Anchor::Solid(index), body, looks.solid(index));
        }
        for (index, decor) in looks.decor.iter().enumerate() {
            builder.add(Anchor::Decor(index), &decor.body, &decor.look);
        }
        for (index, it) in level.world.iter().flat_map(|world| &world.crates).enumerate() {
            let (shape, motion) = (Shape::Box { size: it.size }, Motion::Still { at: it.at });
            let body = Body::new(shape, motion, Bounce::default());
            builder.add(Anchor::Crate(index), &body, looks.of_crate(index));
        }
        builder
    }

    /// Shades all that is still, and the drawn sides with which `room` starts. `sides` has the face
    /// of each, and whether it is lit.
    pub fn finish(
        mut self,
        room: &mut Vec<Instance>,
        sides: &[(Face, bool)],
        atmosphere: &Atmosphere,
    ) -> SolidInstances {
        let batches = std::mem::take(&mut self.batches);
        let lit_sides = sides.iter().enumerate().filter(|(_, (_, is_lit))| *is_lit);
        let lit_solids = batches.iter().filter(|(tiled, ..)| tiled.is_lit()).flat_map(|it| &it.2);
        let faces =
            Vec::from_iter(lit_sides.clone().map(|(_, side)| &side.0).chain(lit_solids).copied());
        let (map, charts) = self.paint_shade(&faces, sides, atmosphere).unzip();
        let mut charts = charts.into_iter().flatten();
        for ((side, _), chart) in lit_sides.zip(&mut charts) {
            let shade = |(chart, map)| light_map::shade_side(&mut room[side], chart, map);
            let land = chart.zip(map.as_ref()).and_then(shade);
            room.extend(land);
        }
        for (tiled, tint, faces) in batches {
            let [mut plain, mut shaded] = [Vec::new(), Vec::new()];
            for face in faces {
                let builder = face.textured(tiled.repeat, self.level.room.min.y);
                match tiled.is_lit().then(|| charts.next()).flatten().flatten() {
                    Some(chart) => shaded.push(chart.apply(builder)),
                    None => plain.push(builder),
                }
            }
            let batch = |parts: Vec<MeshBuilder>| {
                (!parts.is_empty()).then(|| tiled.on(join(parts).mesh().into(), tint))
            };
            if let Some((batch, map)) = batch(shaded).zip(map.as_ref()) {
                self.built.fixed.push(batch.with_material(light_map::lit_by(&tiled.material, map)));
            }
            self.built.fixed.extend(batch(plain));
        }
        self.built
    }

    /// A world's light map, and where each of `faces` lies in it.
    fn paint_shade(
        &mut self,
        faces: &[Face],
        sides: &[(Face, bool)],
        atmosphere: &Atmosphere,
    ) -> Option<LightMap> {
        let world = self.level.world.as_ref()?;
        for (face, _) in sides {
            let shape = Shape::Rectangle { width: face.across, height: face.down };
            self.occlude(Piece::of(shape, Turn::default(), &[]), face.corner, OCCLUDES);
        }
        let Room { min, max, .. } = self.level.room;
        let room = Room { min: min - SURROUNDINGS, max: max + SURROUNDINGS, ..self.level.room };
        let is_on = |switch: &str| world.switches_on.iter().any(|it| it == switch);
        // A shadow that is painted must not outlast its light.
        let mut lights: Vec<_> = atmosphere.shining(is_on).collect();
        lights[atmosphere.lights.len()..].iter_mut().for_each(|light| light.shadow = None);
        let lighting = Lighting {
            space: &Space::new(room, std::mem::take(&mut self.occluders)),
            reach: Bounds { min, max }.grown(OVERHANG),
            ambient: atmosphere.ambient,
            paints_shadows: !atmosphere.has_shadow_maps
                && lights.iter().any(|it| it.shadow.is_some()),
            lights: &lights,
        };
        shade::paint(faces, &lighting)
    }

    fn add(&mut self, anchor: Anchor, body: &Body, look: &'a Look) {
        let (origin, turn) = (body.motion.at(0.0), Affine3A::from_mat3(body.turn.matrix()));
        if self.mark(anchor, body, look) {
            return;
        }
        let is_still = body.is_still() && !matches!(anchor, Anchor::Crate(_));
        let meshes = self.level.world.as_ref().map_or(&[][..], |world| &world.meshes);
        let pieces = || Piece::of(body.shape, body.turn, meshes);
        let is_decor = matches!(anchor, Anchor::Decor(_));
        if let Some(figure) = look.model.as_deref().and_then(|path| self.figure(path, is_decor)) {
            let own = Affine3A::from_translation(self.built.figures[figure].0.origin().as_vec3());
            let transform = turn * Affine3A::from_scale(Vec3::splat(look.scale)) * own;
            let tint = look.tint.extend(1.0);
            self.built.models.push((anchor, ModelInstance { figure, transform, tint }));
            let is_traced = is_still && self.trace(figure, transform, origin);
            if is_still && !is_decor {
                self.occlude(pieces(), origin, if is_traced { OCCLUDES } else { OCCLUDES | CASTS });
            }
            return;
        }
        let classic = Surface::find(&look.material).filter(|it| it.is_classic());
        if let (None, Anchor::Solid(_), Some(surface)) = (&self.level.world, anchor, classic) {
            let solid = self.factory.classic_solid(body, surface).with_tint(look.tint.extend(1.0));
            return self.built.loose.push((anchor, solid));
        }
        let Some(tiled) = self.factory.named(&look.material) else { return };
        if let (Drive::Door { key }, Shape::Box { size }) = (&body.drive, body.shape) {
            let marks = machines::door_marks(size, key.as_deref()).moved(turn);
            self.built.loose.push((anchor, self.factory.model(marks, "shining")));
        }
        let place = Affine3A::from_translation(origin) * turn;
        let faces = match body.shape {
            Shape::Mesh { index } => {
                solids::collision_faces(&meshes[index]).map(|it| it.moved(place)).collect()
            }
            shape => Face::all(shape, place),
        };
        let is_opaque = tiled.material.blend == Blend::Opaque;
        if is_still && is_opaque {
            let layers =
                if tiled.material.casting == Casting::Never { 0 } else { OCCLUDES | CASTS };
            self.occlude(pieces(), origin, layers);
        }
        let instance = match self.curved.get(body.shape, tiled.repeat) {
            Some((mesh, stretch)) => tiled.on(mesh, look.tint).with_transform(turn * stretch),
            None if is_still && is_opaque => return self.batch(tiled, look.tint, faces),
            None => {
                let floor = self.level.room.min.y;
                let builder = join(faces.iter().map(|it| it.textured(tiled.repeat, floor)));
                tiled.on(builder.at(-origin.x, -origin.y, -origin.z).mesh().into(), look.tint)
            }
        };
        let list = if is_opaque { &mut self.built.loose } else { &mut self.built.clear };
        list.push((anchor, instance));
    }

    /// Adds the marks that tell what a solid does. Says whether they are all that is seen of it.
    fn mark(&mut self, anchor: Anchor, body: &Body, look: &Look) -> bool {
        let turn = Affine3A::from_mat3(body.turn.matrix());
        let is_bars = body.through && look.material == "glow" && look.model.is_none();
        let mut marks = Vec::new();
        if is_bars {
            marks.push(cushions::fence(body.shape).moved(turn));
        } else if body.cushion == Cushion::Lively && look.material != Surface::NONE {
            let meshes = self.level.world.as_ref().map_or(&[][..], |world| &world.meshes);
            marks.push(cushions::lively_edges(body.shape, meshes).moved(turn));
        }
        if let (Some(spin @ Spin::Stops { .. }), Anchor::Solid(_)) = (&body.spin, anchor) {
            marks.push(cushions::axle(body.shape, body.turn, spin.axis()));
        }
        let marks = join(marks);
        if !marks.points.is_empty() {
            let tint = if is_bars { look.tint } else { Vec3::ONE };
            let instance = self.factory.model(marks, "shining").with_tint(tint.extend(1.0));
            self.built.loose.push((anchor, instance));
        }
        is_bars
    }

    /// Has a model's own triangles throw its shadow, unless it is animated, far off or too fine.
    fn trace(&mut self, figure: usize, transform: Affine3A, origin: Vec3) -> bool {
        let (figure, plays) = &self.built.figures[figure];
        let (count, Room { min, max, .. }) = (figure.model().triangle_count(), self.level.room);
        let is_animated = *plays && !figure.model().clips().is_empty();
        let is_near = Bounds { min, max }.grown(SURROUNDINGS).contains(origin);
        if is_animated || !is_near || self.traced + count > MAX_TRACED {
            return false;
        }
        let vertices: Vec<_> =
            figure.triangles().flatten().map(|it| transform.transform_point3(it)).collect();
        let has_area = |ends: &[u32; 3]| {
            let [a, b, c] = ends.map(|end| vertices[end as usize]);
            (1e-4..1e6).contains(&(b - a).cross(c - a).length())
        };
        let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]);
        let triangles = triangles.filter(has_area).collect();
        let meshes = [physics::Mesh { vertices, triangles }];
        self.occlude(Piece::of(Shape::Mesh { index: 0 }, Turn::default(), &meshes), origin, CASTS);
        self.traced += count;
        true
    }

    /// Adds a body to the space in which shade is found.
    fn occlude(&mut self, pieces: Vec<Piece>, origin: Vec3, layers: u8) {
        let (travel, bounce) = (Bounds::of([origin]), Bounce::default());
        self.occluders.push(Fixture { pieces, origin, travel, bounce, layers });
    }

    fn batch(&mut self, tiled: TiledMaterial, tint: Vec3, faces: Vec<Face>) {
        let is_same = |it: &&mut (TiledMaterial, Vec3, _)| {
            Arc::ptr_eq(&it.0.material, &tiled.material) && it.1 == tint
        };
        match self.batches.iter_mut().rev().take(SEARCHED_BATCHES).find(is_same) {
            Some((.., all)) => all.extend(faces),
            None => self.batches.push((tiled, tint, faces)),
        }
    }

    fn figure(&mut self, path: &'a str, plays: bool) -> Option<usize> {
        *self.figures.entry((path, plays)).or_insert_with(|| {
            self.built.figures.push((Figure::new(self.factory.load_model(path)?), plays));
            Some(self.built.figures.len() - 1)
        })
    }
}
