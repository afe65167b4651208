//! What a level adds to the classic game, as data. Saves embed it, so fields can be added but their
//! defaults cannot change.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Trigger, Zone};
use crate::physics::{Hull, Mesh, Side};
use crate::weapons::{Weapon, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldDef {
    pub movement: Movement,
    /// In metres a second squared.
    pub gravity: f32,
    /// What the player starts with, and the most that they can have.
    pub health: f32,
    /// Every weapon that the player, a pick-up or a turret names.
    pub weapons: Vec<Weapon>,
    /// What the player starts with. The first weapon is in hand.
    pub inventory: Vec<Item>,
    /// With an exit, the level is won by reaching it once the targets are cleared.
    pub exit: Option<Zone>,
    /// For solids whose shape is a mesh.
    pub meshes: Vec<Mesh>,
    pub crates: Vec<Crate>,
    pub pickups: Vec<Pickup>,
    pub triggers: Vec<Trigger>,
    /// The switches that are on at the start.
    pub switches_on: Vec<String>,
    pub turrets: Vec<Turret>,
    pub creatures: Vec<Creature>,
    pub pools: Vec<Pool>,
    pub spouts: Vec<Spout>,
    /// What the bot does first, in a level that it cannot work out by itself.
    pub route: Vec<Step>,
    /// The sides of the room that swallow rounds.
    #[serde(skip_serializing_if = "is_default")]
    pub dead_sides: Vec<Side>,
    /// The seconds that a target gives for each bounce of the round that scores it.
    #[serde(skip_serializing_if = "is_default")]
    pub bounce_time: f32,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self {
            movement: Movement::Walk,
            gravity: 15.0,
            health: 100.0,
            weapons: Weapon::standard(),
            inventory: vec![Item::Weapon("launcher".into())],
            exit: None,
            meshes: Vec::new(),
            crates: Vec::new(),
            pickups: Vec::new(),
            triggers: Vec::new(),
            switches_on: Vec::new(),
            turrets: Vec::new(),
            creatures: Vec::new(),
            pools: Vec::new(),
            spouts: Vec::new(),
            route: Vec::new(),
            dead_sides: Vec::new(),
            bounce_time: 0.0,
        }
    }
}

impl WorldDef {
    /// The index of the weapon called `name`.
    pub fn weapon_named(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// All that the player starts with, and then all that lies about.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.inventory.iter().chain(self.pickups.iter().map(|pickup| &pickup.item))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Movement {
    #[default]
    Walk,
    Fly,
}

/// A box that slides and falls, but never turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crate {
    /// Its centre.
    pub at: Vec3,
    #[serde(default = "unit_size")]
    pub size: Vec3,
    /// In kilograms.
    #[serde(default = "number::<20>")]
    pub mass: f32,
    /// The share of its speed that it loses in a second on the ground.
    #[serde(default = "number::<4>")]
    pub damping: f32,
}

impl Crate {
    pub fn hull(&self) -> Hull {
        Hull::Box { half: self.size / 2.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    pub at: Vec3,
    pub item: Item,
    /// The seconds after which it comes back, if it does.
    #[serde(default)]
    pub respawn: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Item {
    Key(String),
    /// Seconds.
    Time(f32),
    /// A weapon's name, and how many rounds.
    Ammo(String, u32),
    Health(f32),
    Weapon(String),
    Bait(u32),
}

/// A gun on a post, which turns to the player and aims ahead of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turret {
    /// The middle of its foot.
    pub at: Vec3,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default = "sentry")]
    pub weapon: String,
    #[serde(default = "number::<14>")]
    pub range: f32,
    /// In radians a second.
    #[serde(default = "number::<2>")]
    pub turn_speed: f32,
    #[serde(default = "number::<60>")]
    pub health: f32,
    /// For triggers that stop and start it.
    #[serde(default)]
    pub name: String,
}

impl Turret {
    /// It is solid as an upright cylinder, even when wrecked.
    pub const RADIUS: f32 = 0.4;
    pub const HEIGHT: f32 = 1.4;
    /// How far above its foot the barrel pivots.
    pub const PIVOT: f32 = 1.1;
}

/// An animal that patrols, chases the player on sight and bites. It cannot resist bait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    /// Its feet.
    pub at: Vec3,
    #[serde(default)]
    pub yaw: f32,
    /// Places to which it walks in turn, in straight lines, before it returns to `at`.
    #[serde(default)]
    pub patrol: Vec<Vec3>,
    /// When chasing.
    #[serde(default = "number::<4>")]
    pub speed: f32,
    /// How far it sees.
    #[serde(default = "number::<10>")]
    pub sight: f32,
    /// For each bite.
    #[serde(default = "number::<20>")]
    pub damage: f32,
    /// With `None`, shots only stun it.
    #[serde(default)]
    pub health: Option<f32>,
}

impl Creature {
    /// It collides as an upright capsule.
    pub const RADIUS: f32 = 0.45;
    pub const HEIGHT: f32 = 1.2;
}

/// A box that is full of fluid at the start. Only solids keep it there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    /// Its centre.
    pub at: Vec3,
    pub size: Vec3,
}

/// Where fluid pours from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spout {
    pub at: Vec3,
    #[serde(default)]
    pub velocity: Vec3,
    /// How many drops it holds.
    pub drops: u32,
    /// Drops a second.
    #[serde(default = "number::<25>")]
    pub rate: f32,
    /// Whether it then takes its oldest drops back, and so pours for ever.
    #[serde(default)]
    pub endless: bool,
    /// Whether it waits for a trigger to start it.
    #[serde(default)]
    pub waiting: bool,
    #[serde(default)]
    pub name: String,
}

/// One thing for the bot to do. A place is where its feet should be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step {
    /// Finds a way there.
    Go(Vec3),
    /// Walks straight there: onto a platform, over a launch pad, or pushing a crate.
    Walk(Vec3),
    /// Runs straight there, and jumps at the edge or at what is in the way.
    Jump(Vec3),
    /// Stands for some seconds.
    Wait(f32),
    /// Stands until the origin of a solid with this name is within half a metre of a point.
    Await(String, Vec3),
    /// Fires one round at a point.
    Shoot(Vec3),
    /// Clears the target with this number, from where it stands.
    Clear(usize),
    /// Throws bait toward a point.
    Bait(Vec3),
    /// Takes up a weapon, and keeps to it while it can.
    Wield(String),
    /// Fires one round with just this view, and not before `time` on the level's clock. Meanwhile
    /// it runs or steers toward `run`.
    Fire {
        yaw: f32,
        pitch: f32,
        #[serde(default)]
        time: f32,
        #[serde(default)]
        run: Option<Vec3>,
    },
    /// Stands until this time on the level's clock.
    Until(f32),
    /// Jumps where it is.
    Hop,
}

/// Serde takes a default only from a function.
fn number<const N: u16>() -> f32 {
    N.into()
}

fn unit_size() -> Vec3 {
    Vec3::ONE
}

fn sentry() -> String {
    "sentry".into()
}
