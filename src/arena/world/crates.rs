//! Crates: how they slide, and how they are pushed.

use glam::Vec3;

use super::tick::{Tick, surroundings};
use super::{Numbering, Part, PlayerState, WorldState};
use crate::arena::{Event, Level, TICK, WorldDef};
use crate::physics::{Bounds, Filter, Piece, SKIN, Space, Surroundings};

/// In newtons. The usual crate goes at half of the player's speed.
const PLAYER_FORCE: f32 = 200.0;
/// The player pushes a crate that is nearer than this.
const ARMS_LENGTH: f32 = 0.02;
const AUDIBLE_BUMP: f32 = 1.0;
pub const MAX_CRATES: usize = 64;

impl WorldState {
    /// The crates' indices, in an order in which each comes after what it stands on.
    pub(super) fn crates_from_below(&self) -> impl Iterator<Item = usize> + use<> {
        let mut order: [u8; MAX_CRATES] = std::array::from_fn(|index| index as u8);
        let height = |index: &u8| self.crates[usize::from(*index)].position.y;
        order[..self.crates.len()].sort_by(|a, b| height(a).total_cmp(&height(b)));
        order.into_iter().take(self.crates.len()).map(usize::from)
    }

    /// Levels put crates and creatures exactly on the ground and on each other. This opens the
    /// gap that they keep from then on.
    pub(super) fn seat_on_the_ground(&mut self, level: &Level, plan: &WorldDef, space: &mut Space) {
        let first = Numbering::of(level, plan);
        for (rank, index) in (1..).zip(self.crates_from_below()) {
            let block = &mut self.crates[index];
            block.position.y += rank as f32 * SKIN;
            block.before = block.position;
            space.bodies[first.crates + index].origin = block.position;
        }
        for (body, creature) in (first.creatures..).zip(&mut self.creatures) {
            creature.walker.give_way(surroundings(space, plan));
            space.bodies[body].origin = creature.walker.centre();
        }
    }
}

impl Tick<'_> {
    pub(super) fn move_crates(&mut self) {
        for index in self.state.crates_from_below() {
            let (plan, body) = (&self.plan.crates[index], self.first.crates + index);
            let block = &mut self.state.crates[index];
            // Everything else stops a crate.
            let filter = Filter { layers: u8::MAX, except: Some(body) };
            let around = Surroundings { filter, ..surroundings(self.space, self.plan) };
            let bump = block.slide(plan.hull(), plan.damping, around);
            let placement = &mut self.space.bodies[body];
            (placement.origin, placement.shift) = (block.position, block.position - block.before);

            let Some((touch, impact)) = bump else { continue };
            if impact > AUDIBLE_BUMP {
                self.events.push(Event::CrateBumped { position: block.position, impact });
            }
            // Two crates that meet side on go on together.
            if let Part::Crate(other) = self.first.part(touch.thing) {
                let level = touch.normal.with_y(0.0);
                let ahead = -self.state.crates[other].velocity.dot(level);
                let share = plan.mass / (plan.mass + self.plan.crates[other].mass);
                let gain = (impact - ahead).max(0.0) * share;
                self.state.crates[other].push(-level * gain);
                self.state.crates[index].push(-level * (ahead + gain).min(impact));
            }
        }
    }

    /// Pushes the crates that the player is up against, as they try to go `way`.
    pub(super) fn push_crates(&mut self, way: Vec3) {
        let walker = self.state.player.walker;
        let reach = Bounds::around(walker.centre(), walker.hull().half()).grown(ARMS_LENGTH);
        for (index, block) in self.state.crates.iter_mut().enumerate() {
            let plan = &self.plan.crates[index];
            if !self.space.bounds(self.first.crates + index).overlaps(reach) {
                continue;
            }
            let gap = Piece::from(plan.hull()).gap(walker.hull(), walker.centre() - block.position);
            if gap.distance < ARMS_LENGTH && gap.normal.y < 0.05 {
                let into = -gap.normal.with_y(0.0).normalize_or_zero();
                let effort = way.dot(into);
                let lacking = effort * PlayerState::SPEED - block.velocity.dot(into);
                block.push(into * (effort * PLAYER_FORCE / plan.mass * TICK).min(lacking).max(0.0));
            }
        }
    }
}
