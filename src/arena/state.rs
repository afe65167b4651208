//! One level in play.

use std::sync::OnceLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Body, Level, MAX_BALLS, Rule, TICK, WorldState};
use crate::physics::{Ball, Bounce, Contact, Pose, Shape, Space};

/// The whole state of a level. [`Arena::tick`] advances it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    pub level: Level,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum TargetState {
    /// A contact scores.
    Armed,
    /// Solid, but its turn has not come.
    Waiting,
    /// Scored on this tick of an endless level, and is not armed again yet.
    Hit { tick: u32 },
    /// Gone: neither drawn nor solid.
    Cleared,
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
        let state = |index| match level.rule {
            Rule::Ordered if index > 0 => TargetState::Waiting,
            _ => TargetState::Armed,
        };
        let mut arena = Self {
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
        arena.populate();
        arena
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

    /// The time to give each body's motion when drawing. `blend` runs from 0, the tick before, to
    /// 1, the latest tick.
    pub fn time_at(&self, blend: f32) -> f32 {
        let behind = if self.previous.is_some() { 1.0 - blend } else { 0.0 };
        self.time() - behind * TICK
    }

    /// The player's position, `blend` of the way through the latest tick.
    pub fn eye_at(&self, blend: f32) -> Vec3 {
        let now = self.player.position;
        let teleported = |previous: &Positions| previous.eye.distance(now) > 1.0;
        self.previous.filter(|it| !teleported(it)).map_or(now, |it| it.eye.lerp(now, blend))
    }

    /// Each ball's position by slot, `blend` of the way through the latest tick.
    pub fn balls_at(&self, blend: f32) -> impl Iterator<Item = Vec3> {
        self.balls.iter().enumerate().map(move |(slot, ball)| {
            let before = self.previous.as_ref().and_then(|previous| previous.balls[slot]);
            before.map_or(ball.position, |before| before.lerp(ball.position, blend))
        })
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
