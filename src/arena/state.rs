//! One level in play.

use std::sync::OnceLock;

use anyhow::Result;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::world::{RulesVersion, WorldState};
use super::{Body, Level, MAX_BALLS, Outcome, Rule, TICK, TargetState, WorldDef};
use crate::physics::{Ball, Bounce, Contact, Pose, Shape, Space};

/// The whole state of a level. [`Arena::tick`] advances it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    pub level: Level,
    #[serde(default)]
    pub rules: RulesVersion,
    /// Seconds left over from the level before.
    pub bonus: f32,
    pub ticks: u32,
    pub player: Pose,
    /// By slot: shot number n, from 0, takes slot n mod [`MAX_BALLS`].
    pub balls: Vec<Ball>,
    /// One for each of the level's targets.
    pub targets: Vec<TargetState>,
    pub hits: u32,
    pub shots: u32,
    /// Ticks until the gun can fire again.
    pub reload: u32,
    pub outcome: Option<Outcome>,
    /// If the level has a world. Its rounds then take the place of `balls`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<WorldState>,
    /// Where the world's bodies are. It is built from the state when first needed.
    #[serde(skip)]
    pub(super) space: OnceLock<Space>,
    #[serde(skip)]
    pub(super) previous: Option<Positions>,
    /// The bodies that are in play on this tick. It is kept only for its allocation.
    #[serde(skip)]
    pub(super) placed: Vec<Placed>,
}

/// Where things were a tick ago, for drawing between ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Positions {
    pub eye: Vec3,
    pub balls: [Option<Vec3>; MAX_BALLS],
}

/// A body at its place for some time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub shape: Shape,
    pub bounce: Bounce,
    pub origin: Vec3,
    /// Its index among the targets, if it is one.
    pub target: Option<usize>,
}

impl Arena {
    /// The level at its start, with no bonus.
    pub fn new(level: Level) -> Self {
        let waits = |target| level.rule == Rule::Ordered && target > 0;
        let state = |target| if waits(target) { TargetState::Waiting } else { TargetState::Armed };
        let mut arena = Self {
            rules: RulesVersion::LATEST,
            bonus: 0.0,
            ticks: 0,
            player: level.start.facing(level.start.yaw, level.start.pitch),
            balls: Vec::with_capacity(MAX_BALLS),
            targets: (0..level.targets.len()).map(state).collect(),
            hits: 0,
            shots: 0,
            reload: 0,
            outcome: None,
            world: None,
            space: OnceLock::new(),
            previous: None,
            placed: Vec::new(),
            level,
        };
        if let Some(plan) = &arena.level.world {
            let (state, space) = WorldState::start(&arena.level, plan, &arena.targets);
            (arena.world, arena.space) = (Some(state), space.into());
            // A level's check refuses a start that has no room.
            let _ = arena.place_player(arena.player);
        }
        arena
    }

    /// The level's world, its state and where everything is. `None` under the classic rules.
    pub fn world_parts(&self) -> Option<(&WorldDef, &WorldState, &Space)> {
        let (plan, state) = (self.level.world.as_ref()?, self.world.as_ref()?);
        let space = self.space.get_or_init(|| state.space(&self.level, plan, &self.targets));
        Some((plan, state, space))
    }

    fn world_mut(&mut self) -> Option<(&WorldDef, &mut WorldState, &mut Space)> {
        self.world_parts()?;
        Some((self.level.world.as_ref()?, self.world.as_mut()?, self.space.get_mut()?))
    }

    /// Puts the player's eye at `pose`, or above it if their feet would be in the ground. Refuses a
    /// place with no room for them.
    pub fn place_player(&mut self, pose: Pose) -> Result<()> {
        self.level.check_pose(pose)?;
        let position = match self.world_mut() {
            Some((plan, state, space)) => state.place_player(pose.position, plan, space)?,
            None => pose.position,
        };
        self.player = Pose { position, ..pose }.facing(pose.yaw, pose.pitch);
        self.previous = None;
        Ok(())
    }

    /// Whether the level has an exit, and no target is left.
    pub fn exit_is_open(&self) -> bool {
        let has_exit = self.level.world.as_ref().is_some_and(|plan| plan.exit.is_some());
        has_exit && self.targets.iter().all(|&state| state == TargetState::Cleared)
    }

    /// Seconds played. It is a product because a running sum would drift.
    pub fn time(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    pub fn time_left(&self) -> f32 {
        (self.time_allowed() - self.time()).max(0.0)
    }

    pub fn is_player_dead(&self) -> bool {
        self.world.as_ref().is_some_and(|world| world.health <= 0.0)
    }

    pub(super) fn time_allowed(&self) -> f32 {
        self.level.time_limit + self.bonus + self.world.as_ref().map_or(0.0, |it| it.extra_time)
    }

    /// The solids and then the targets that are not cleared, where they are at `time`.
    pub(super) fn bodies_at(&self, time: f32) -> impl Iterator<Item = Placed> {
        let place = move |body: &Body, target| Placed {
            shape: body.shape,
            bounce: body.bounce,
            origin: body.motion.at(time),
            target,
        };
        let solids = self.level.solids.iter().map(move |body| place(body, None));
        let targets = (self.level.targets.iter().enumerate())
            .filter(|&(index, _)| self.targets[index] != TargetState::Cleared)
            .map(move |(index, body)| place(body, Some(index)));
        solids.chain(targets)
    }
}

impl Placed {
    pub fn contact(&self, centre: Vec3, radius: f32) -> Option<Contact> {
        self.shape.contact(self.origin, centre, radius)
    }
}
