//! What changes in a world.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::*;
use crate::arena::{Arena, Level, TargetState};
use crate::physics::{Block, Fluid, Neighbours, Pose, Space, Walker};
use crate::weapons::Round;

/// A list that the [`World`] has too matches it item for item.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// These are rounds of [`BAIT`].
    pub baits: Vec<Round>,
    /// The next round's id.
    pub launched: u32,
    pub fluid: Fluid,
    pub spouts: Vec<SpoutState>,
    #[serde(skip)]
    pub(super) neighbours: Neighbours,
}

impl WorldState {
    /// With the player not yet placed, and no fluid.
    pub(super) fn new(level: &Level, plan: &World) -> Self {
        let mut state = Self {
            player: PlayerState::at(level.start.position, plan.movement),
            health: plan.health,
            inventory: Inventory::empty(plan),
            extra_time: 0.0,
            hint: None,
            switches_on: plan.switches_on.clone(),
            movers: Mover::all(level),
            crates: plan.crates.iter().map(|it| Block::new(it.at)).collect(),
            pickups: vec![PickupState::default(); plan.pickups.len()],
            triggers: vec![TriggerState::default(); plan.triggers.len()],
            turrets: plan.turrets.iter().map(TurretState::new).collect(),
            creatures: plan.creatures.iter().map(CreatureState::new).collect(),
            rounds: Vec::new(),
            baits: Vec::new(),
            launched: 0,
            fluid: Fluid::default(),
            spouts: plan.spouts.iter().map(SpoutState::new).collect(),
            neighbours: Neighbours::default(),
        };
        for item in &plan.inventory {
            state.take(item, level, plan);
        }
        state.inventory.weapon = plan.inventory.iter().find_map(|item| match item {
            Item::Weapon(name) => plan.weapon_named(name),
            _ => None,
        });
        state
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

impl Arena {
    /// Gives a level that has a world its state at the start.
    pub(in crate::arena) fn populate(&mut self) {
        let Some(plan) = &self.level.world else { return };
        let mut state = WorldState::new(&self.level, plan);
        let mut space = state.space(&self.level, plan, &self.targets);
        state.seat_on_the_ground(&self.level, plan, &mut space);
        state.fill_pools(plan, &space);
        (self.world, self.space) = (Some(state), space.into());
        // A level's check refuses a start that has no room.
        let _ = self.place_player(self.player);
    }

    /// The level's world, its state and where everything is. `None` under the classic rules.
    pub fn world_parts(&self) -> Option<(&World, &WorldState, &Space)> {
        let (plan, state) = (self.level.world.as_ref()?, self.world.as_ref()?);
        Some((
            plan,
            state,
            self.space.get_or_init(|| state.space(&self.level, plan, &self.targets)),
        ))
    }

    /// Puts the player's eye at `pose`, or above it if their feet would be in the ground. Refuses a
    /// place with no room for them.
    pub fn place_player(&mut self, pose: Pose) -> Result<()> {
        self.level.check_pose(pose)?;
        let mut position = pose.position;
        if let Some((plan, _, space)) = self.world_parts() {
            let player = PlayerState::find_room(position, plan.movement, space);
            ensure!(player.is_some(), "position {position} is inside a wall, or too near one");
            if let (Some(player), Some(state), Some(space)) =
                (player, &mut self.world, self.space.get_mut())
            {
                space.place_loose(
                    space.bodies.len() - 1,
                    player.walker.hull(),
                    player.walker.centre(),
                );
                (state.player, position) = (player, player.eye());
            }
        }
        self.player = Pose { position, ..pose }.facing(pose.yaw, pose.pitch);
        self.previous = None;
        Ok(())
    }

    /// Whether the level has an exit, and no target is left.
    pub fn exit_is_open(&self) -> bool {
        let has_exit = self.level.world.as_ref().is_some_and(|plan| plan.exit.is_some());
        has_exit && self.targets.iter().all(|&state| state == TargetState::Cleared)
    }

    /// Where the solid at `index` has its origin, `blend` of the way through the latest tick.
    pub fn solid_origin(&self, index: usize, blend: f32) -> Vec3 {
        let time = match &self.world {
            Some(state) => state.mover(index).map_or(0.0, |mover| mover.time_at(blend)),
            None => self.time_at(blend),
        };
        self.level.body(index).motion.at(time)
    }

    /// As [`Arena::solid_origin`], for a target.
    pub fn target_origin(&self, index: usize, blend: f32) -> Vec3 {
        self.solid_origin(self.level.solids.len() + index, blend)
    }
}
