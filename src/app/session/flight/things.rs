//! All that can be pointed at in a level whose clock is stopped, and where its file has each thing.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Affine3A, Mat3, Vec3};

use super::model_pieces::ModelPieces;
use crate::app::session::OwnLevel;
use crate::arena::{Arena, Body, TargetState, Turret};
use crate::files::{Document, Excerpt, printable};
use crate::levels::Looks;
use crate::physics::{Bounds, Hull, Piece, Pose, Shape, Turn};
use crate::textures::Surface;
use crate::view::Sighted;

/// How far the crosshair reaches, in metres.
const REACH: f32 = 1000.0;
/// Of what has a place but no shape, such as a pick-up.
const SMALL_THING: Hull = Hull::Capsule { radius: 0.35, half: 0.0 };

#[derive(Debug)]
pub(super) struct Things {
    pub room: Bounds,
    /// Its floor, its ceiling and its walls, and whether each is drawn.
    sides: [(Label, bool); 3],
    things: Vec<Thing>,
}

#[derive(Debug)]
struct Thing {
    label: Label,
    /// In its own frame, as are its bounds.
    pieces: Rc<[Piece]>,
    bounds: Bounds,
    from_world: Affine3A,
}

#[derive(Debug, Default)]
struct Label {
    /// As `carom check` calls it, with its name, its file and its line.
    title: String,
    /// How its entry starts.
    text: String,
}

impl Default for Things {
    fn default() -> Self {
        Self { room: Bounds::of([Vec3::ZERO]), sides: Default::default(), things: Vec::new() }
    }
}

impl Things {
    pub fn of(arena: &Arena, looks: &Looks, level: OwnLevel) -> Self {
        let mut stock = Stock::new(level);
        stock.add_bodies(arena);
        stock.add_decor(arena, looks);
        stock.add_world(arena);
        let sides = [("floor", &looks.floor), ("ceiling", &looks.ceiling), ("walls", &looks.walls)];
        let sides = sides.map(|(side, material)| {
            (stock.field_label("room", format!("the room’s {side}")), material != Surface::NONE)
        });
        let room = Bounds { min: arena.level.room.min, max: arena.level.room.max };
        Self { room, sides, things: stock.things }
    }

    /// What is under the crosshair. A side of the room that is not drawn hides nothing.
    pub fn sighted(&self, eye: Pose) -> Option<Sighted<'_>> {
        let (from, way) = (eye.position, eye.forward() * REACH);
        let things = self.things.iter().filter_map(|thing| thing.cast(from, way));
        let (side, is_drawn) = self.cast_at_room(from, way).unzip();
        let all = things.chain(side.filter(|_| is_drawn == Some(true)));
        all.min_by(|one, other| one.distance.total_cmp(&other.distance)).or(side)
    }

    /// Its sides are seen only from within, so this is where the way leaves it.
    fn cast_at_room(&self, from: Vec3, way: Vec3) -> Option<(Sighted<'_>, bool)> {
        let leaving = shares_through(self.room, from, way)?;
        let (axis, share) = (leaving.min_position(), leaving.min_element());
        let normal = -Vec3::AXES[axis] * way[axis].signum();
        let (label, is_drawn) = &self.sides[if axis == 1 { usize::from(way.y > 0.0) } else { 2 }];
        Some((label.at(from, from + way * share, normal), *is_drawn))
    }
}

impl Thing {
    fn cast(&self, eye: Vec3, way: Vec3) -> Option<Sighted<'_>> {
        let (from, way) =
            (self.from_world.transform_point3(eye), self.from_world.transform_vector3(way));
        shares_through(self.bounds.grown(0.01), from, way)?;
        let near = self
            .pieces
            .iter()
            .filter(|it| shares_through(it.bounds.grown(0.01), from, way).is_some());
        // What the eye is inside of is not seen.
        let touches = near.filter_map(|piece| piece.cast(from, way, 0.0)).filter(|it| it.0 > 0.0);
        let (share, gap) = touches.min_by(|one, other| one.0.total_cmp(&other.0))?;
        let to_world = self.from_world.inverse();
        let point = to_world.transform_point3(from + way * share - gap.normal * gap.distance);
        Some(self.label.at(eye, point, to_world.transform_vector3(gap.normal).normalize_or_zero()))
    }
}

impl Label {
    fn at(&self, eye: Vec3, point: Vec3, normal: Vec3) -> Sighted<'_> {
        Sighted {
            point,
            normal,
            distance: eye.distance(point),
            title: &self.title,
            text: &self.text,
        }
    }
}

/// If a ray passes through `bounds`, the share of `way` at which it leaves them along each axis.
fn shares_through(bounds: Bounds, from: Vec3, way: Vec3) -> Option<Vec3> {
    let [low, high] = [bounds.min, bounds.max].map(|corner| (corner - from) / way);
    let (entering, leaving) = (low.min(high), low.max(high));
    (entering.max_element().max(0.0) <= leaving.min_element()).then_some(leaving)
}

/// Gathers the things, each with its entry.
struct Stock {
    file: String,
    /// `None` if the file has gone since it was loaded.
    document: Option<Document>,
    entries: HashMap<&'static str, Vec<Excerpt>>,
    things: Vec<Thing>,
}

/// The field that holds a kind of thing, and what one of them is called.
type Kind = (&'static str, &'static str);

impl Stock {
    fn new(OwnLevel { pack, index, .. }: OwnLevel) -> Self {
        let file = pack.levels[index].clone();
        let document = pack.lone().cloned().or_else(|| Document::load(pack.files(), &file).ok());
        Self { file, document, entries: HashMap::new(), things: Vec::new() }
    }

    fn add_bodies(&mut self, arena: &Arena) {
        let level = &arena.level;
        let meshes = level.world.as_ref().map_or(&[][..], |world| &world.meshes);
        let pieces = |body: &Body| Piece::of(body.shape, body.turn, meshes);
        for (index, solid) in level.solids.iter().enumerate() {
            let place = Affine3A::from_mat3_translation(
                arena.solid_rotation(index, 1.0).unwrap_or(Mat3::IDENTITY),
                arena.solid_origin(index, 1.0),
            );
            let label = self.label(("solids", "solid"), index, &solid.name);
            self.add(label, pieces(solid).into(), place);
        }
        for (index, target) in level.targets.iter().enumerate() {
            if arena.targets[index] != TargetState::Cleared {
                let place = Affine3A::from_translation(arena.target_origin(index, 1.0));
                let label = self.label(("targets", "target"), index, &target.name);
                self.add(label, pieces(target).into(), place);
            }
        }
    }

    fn add_decor(&mut self, arena: &Arena, looks: &Looks) {
        let mut models = ModelPieces::new(looks);
        for (index, decor) in looks.decor.iter().enumerate() {
            let Body { shape, turn, motion, spin, .. } = &decor.body;
            let spun = spin.as_ref().map_or(Mat3::IDENTITY, |spin| spin.at(arena.time()));
            let (pieces, scale) = match models.of(&decor.look) {
                Some(pieces) => (pieces, decor.look.scale),
                None => (Piece::of(*shape, Turn::default(), &[]).into(), 1.0),
            };
            let place = Affine3A::from_mat3_translation(
                spun * turn.matrix() * scale,
                motion.at(arena.time()),
            );
            let label = self.label(("decor", "decor"), index, "");
            self.add(label, pieces, place);
        }
    }

    fn add_world(&mut self, arena: &Arena) {
        let Some((plan, state, _)) = arena.world_parts() else { return };
        for (index, (it, block)) in plan.crates.iter().zip(&state.crates).enumerate() {
            self.add_item(("crates", "crate"), index, "", it.hull().into(), block.position);
        }
        let lying =
            plan.pickups.iter().enumerate().filter(|it| state.pickups[it.0].taken.is_none());
        for (index, pickup) in lying {
            self.add_item(("pickups", "pickup"), index, "", SMALL_THING.into(), pickup.at);
        }
        let post = Shape::Pillar { radius: Turret::RADIUS, height: Turret::HEIGHT };
        for (index, turret) in plan.turrets.iter().enumerate() {
            let piece = Piece::of(post, Turn::default(), &[])[0];
            self.add_item(("turrets", "turret"), index, &turret.name, piece, turret.at);
        }
        for (index, walker) in state.creatures.iter().map(|it| it.walker).enumerate() {
            self.add_item(
                ("creatures", "creature"),
                index,
                "",
                walker.hull().into(),
                walker.centre(),
            );
        }
        for (index, pool) in plan.pools.iter().enumerate() {
            self.add_item(
                ("pools", "pool"),
                index,
                "",
                Hull::Box { half: pool.size / 2.0 }.into(),
                pool.at,
            );
        }
        for (index, spout) in plan.spouts.iter().enumerate() {
            self.add_item(("spouts", "spout"), index, &spout.name, SMALL_THING.into(), spout.at);
        }
        if let Some(exit) = plan.exit {
            let label = self.field_label("exit", "the exit".into());
            self.add(
                label,
                Rc::new([exit.hull().into()]),
                Affine3A::from_translation(exit.centre()),
            );
        }
    }

    fn add_item(&mut self, kind: Kind, index: usize, name: &str, piece: Piece, at: Vec3) {
        let label = self.label(kind, index, name);
        self.add(label, Rc::new([piece]), Affine3A::from_translation(at));
    }

    fn add(&mut self, label: Label, pieces: Rc<[Piece]>, place: Affine3A) {
        let bounds = pieces.iter().fold(Bounds::EMPTY, |all, piece| all.union(piece.bounds));
        self.things.push(Thing { label, pieces, bounds, from_world: place.inverse() });
    }

    fn label(&mut self, (list, noun): Kind, index: usize, name: &str) -> Label {
        let items = || self.document.as_ref().map(|it| it.items(list)).unwrap_or_default();
        let entry = self.entries.entry(list).or_insert_with(items).get(index).cloned();
        let name = if name.is_empty() { String::new() } else { format!(" \"{name}\"") };
        self.located(format!("{noun} {}{name}", index + 1), entry)
    }

    fn field_label(&self, field: &'static str, what: String) -> Label {
        self.located(what, self.document.as_ref().and_then(|it| it.excerpt(field)))
    }

    fn located(&self, what: String, entry: Option<Excerpt>) -> Label {
        let (title, text) = match entry {
            Some(Excerpt { line, text }) => (format!("{what}, {} line {line}", self.file), text),
            None => (what, String::new()),
        };
        Label { title: printable(title), text: printable(text) }
    }
}
