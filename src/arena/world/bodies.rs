//! How the things of a level become the bodies of a [`Space`].

use glam::Vec3;

use super::WorldState;
use crate::arena::{Body, Level, TargetState, Turret, WorldDef};
use crate::physics::{Bounce, Bounds, Cushion, Filter, Fixture, Piece, Shape, Space, Thing, Turn};
use crate::weapons::Group;

/// The layer of the targets that rounds pass through, and that of the solids.
pub const OPEN_TARGETS: u8 = 1 << 6;
pub(super) const FENCES: u8 = 1 << 7;
/// What nobody can walk or see through.
pub const BARRIERS: Filter = Filter {
    layers: Group::Solids.layer() | Group::Targets.layer() | Group::Crates.layer() | FENCES,
    except: None,
};
const CRATE_BOUNCE: Bounce = Bounce { keep: 0.9, transfer: 0.6 };
const FLESH_BOUNCE: Bounce = Bounce { keep: 0.5, transfer: 0.6 };

/// What a body is, with its index among its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Room,
    Solid(usize),
    Target(usize),
    Turret(usize),
    Crate(usize),
    Creature(usize),
    Player,
}

/// The first body of each kind. Solids start at 0. Saves hold these numbers, so the order stays.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub targets: usize,
    pub turrets: usize,
    pub crates: usize,
    pub creatures: usize,
    pub player: usize,
}

impl Numbering {
    pub fn of(level: &Level, plan: &WorldDef) -> Self {
        let targets = level.solids.len();
        let turrets = targets + level.targets.len();
        let crates = turrets + plan.turrets.len();
        let creatures = crates + plan.crates.len();
        Self { targets, turrets, crates, creatures, player: creatures + plan.creatures.len() }
    }

    pub fn part(self, thing: Thing) -> Part {
        match thing {
            Thing::Room => Part::Room,
            Thing::Body(body) if body < self.targets => Part::Solid(body),
            Thing::Body(body) if body < self.turrets => Part::Target(body - self.targets),
            Thing::Body(body) if body < self.crates => Part::Turret(body - self.turrets),
            Thing::Body(body) if body < self.creatures => Part::Crate(body - self.crates),
            Thing::Body(body) if body < self.player => Part::Creature(body - self.creatures),
            Thing::Body(_) => Part::Player,
        }
    }
}

impl WorldState {
    /// Where everything is. It follows from the state, so it is never saved.
    pub(in crate::arena) fn space(
        &self,
        level: &Level,
        plan: &WorldDef,
        targets: &[TargetState],
    ) -> Space {
        let bodies = || level.solids.iter().chain(&level.targets).enumerate();
        let time = |body| self.mover(body).map_or(0.0, |mover| mover.time_at(1.0));
        let fixtures = bodies().map(|(index, body)| {
            let state = index.checked_sub(level.solids.len()).map(|target| targets[target]);
            fixture(body, time(index), state, plan)
        });
        let turrets = plan.turrets.iter().map(|turret| post(turret.at));
        let mut space = Space::new(level.room, fixtures.chain(turrets));
        for ((index, body), placement) in bodies().zip(&mut space.bodies) {
            placement.cushion = body.cushion;
            if let Some(spin) = &body.spin {
                placement.rotation = Some(spin.at(time(index)));
                let radius = placement.extent.radius();
                placement.extent = Bounds::around(Vec3::ZERO, Vec3::splat(radius));
            }
        }
        plan.dead_sides.iter().for_each(|&side| space.sides[side as usize] = Cushion::Dead);
        for (block, plan) in self.crates.iter().zip(&plan.crates) {
            space.add_loose(plan.hull(), block.position, CRATE_BOUNCE, Group::Crates.layer());
        }
        let creatures = self.creatures.iter().map(|it| (it.walker, it.layers()));
        for (walker, layers) in creatures.chain([(self.player.walker, Group::Player.layer())]) {
            space.add_loose(walker.hull(), walker.centre(), FLESH_BOUNCE, layers);
        }
        space
    }
}

/// A solid, or a target in its `state`, when its own clock shows `time`.
fn fixture(body: &Body, time: f32, state: Option<TargetState>, plan: &WorldDef) -> Fixture {
    let pieces = Piece::of(body.shape, body.turn, &plan.meshes);
    let layers = match state {
        None if body.through => FENCES,
        None => Group::Solids.layer(),
        Some(TargetState::Cleared) => 0,
        Some(_) if body.through => OPEN_TARGETS,
        Some(_) => Group::Targets.layer(),
    };
    let mut travel = body.motion.bounds();
    if body.spin.is_some() {
        // Turning takes no point further than across the circle that it goes round.
        travel = travel.grown(2.0 * pieces.iter().map(|it| it.bounds.radius()).fold(0.0, f32::max));
    }
    Fixture { pieces, origin: body.motion.at(time), travel, bounce: body.bounce, layers }
}

fn post(foot: Vec3) -> Fixture {
    let shape = Shape::Pillar { radius: Turret::RADIUS, height: Turret::HEIGHT };
    Fixture {
        pieces: Piece::of(shape, Turn::default(), &[]),
        origin: foot,
        travel: Bounds::of([foot]),
        bounce: CRATE_BOUNCE,
        layers: Group::Solids.layer() | Group::Enemies.layer(),
    }
}
