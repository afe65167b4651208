//! What changes in a world.

use anyhow::{Context, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{CreatureState, Hint, Inventory, Mover, PickupState, PlayerState, SpoutState};
use super::{Slot, TriggerState, TurretState};
use crate::arena::level::MAX_SECONDS;
use crate::arena::{Item, Level, TargetState, WorldDef};
use crate::physics::{Block, Fluid, Neighbours, Space, Walker};
use crate::weapons::{Round, is_default};

/// A list that the [`WorldDef`] has too matches it item for item.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldState {
    pub player: PlayerState,
    pub health: f32,
    pub inventory: Inventory,
    /// Seconds that were picked up.
    pub extra_time: f32,
    /// The latest one that was shown.
    pub hint: Option<Hint>,
    pub switches_on: Vec<String>,
    /// One for each solid and target that can move, in order.
    pub movers: Vec<Mover>,
    pub crates: Vec<Block>,
    pub pickups: Vec<PickupState>,
    pub triggers: Vec<TriggerState>,
    pub turrets: Vec<TurretState>,
    pub creatures: Vec<CreatureState>,
    /// The oldest first.
    pub rounds: Vec<Round>,
    /// These are rounds of [`super::BAIT`].
    pub baits: Vec<Round>,
    /// The next round's id.
    pub launched: u32,
    /// How many of the player's rounds have hurt an enemy. It has no bearing on play or on the hash.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemy_hits: u32,
    pub fluid: Fluid,
    pub spouts: Vec<SpoutState>,
    #[serde(skip)]
    pub(super) neighbours: Neighbours,
}

impl WorldState {
    /// As its level starts, but with the player not yet placed; and where everything is.
    pub(in crate::arena) fn start(
        level: &Level,
        plan: &WorldDef,
        targets: &[TargetState],
    ) -> (Self, Space) {
        let mut state = Self::new(level, plan);
        let mut space = state.space(level, plan, targets);
        state.seat_on_the_ground(level, plan, &mut space);
        state.fill_pools(plan, &space);
        (state, space)
    }

    /// With nothing yet on the ground, and no fluid.
    pub(in crate::arena) fn new(level: &Level, plan: &WorldDef) -> Self {
        let mut state = Self {
            player: PlayerState::at(level.start.position, plan.movement),
            health: plan.health,
            switches_on: plan.switches_on.clone(),
            movers: Mover::all(level),
            crates: plan.crates.iter().map(|it| Block::new(it.at)).collect(),
            pickups: vec![PickupState::default(); plan.pickups.len()],
            triggers: vec![TriggerState::default(); plan.triggers.len()],
            turrets: plan.turrets.iter().map(TurretState::new).collect(),
            creatures: plan.creatures.iter().map(CreatureState::new).collect(),
            spouts: plan.spouts.iter().map(SpoutState::new).collect(),
            ..Self::default()
        };
        state.inventory.slots = vec![Slot::default(); plan.weapons.len()];
        for item in &plan.inventory {
            state.take(item, MAX_SECONDS - level.time_limit, plan);
        }
        state.inventory.weapon = plan.inventory.iter().find_map(|item| match item {
            Item::Weapon(name) => plan.weapon_named(name),
            _ => None,
        });
        state
    }

    /// Puts the player's eye at `eye` or as little above it as makes room, and returns where.
    pub(in crate::arena) fn place_player(
        &mut self,
        eye: Vec3,
        plan: &WorldDef,
        space: &mut Space,
    ) -> Result<Vec3> {
        self.player = PlayerState::find_room(eye, plan.movement, space)
            .with_context(|| format!("position {eye} is inside a wall, or too near one"))?;
        let walker = self.player.walker;
        space.place_loose(space.bodies.len() - 1, walker.hull(), walker.centre());
        Ok(self.player.eye())
    }

    pub fn is_on(&self, switch: &str) -> bool {
        self.switches_on.iter().any(|name| name == switch)
    }

    /// The creatures and then the player, as among the bodies.
    pub(super) fn walkers(&mut self) -> impl Iterator<Item = &mut Walker> {
        let creatures = self.creatures.iter_mut().map(|creature| &mut creature.walker);
        creatures.chain([&mut self.player.walker])
    }

    /// The state of a solid or target that can move, by its number among the bodies.
    pub fn mover(&self, body: usize) -> Option<&Mover> {
        let index = self.movers.binary_search_by_key(&body, |mover| mover.body);
        index.ok().map(|index| &self.movers[index])
    }
}
