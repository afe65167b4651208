//! The numbers of a race: its ships, weapons, traffic and forces. A stored race embeds them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::weapons::{Group, Weapon};

/// Distances are in metres and times in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// From the start to the finish.
    pub length: f32,
    pub gravity: f32,
    /// The share of a turn's acceleration that is lost as drag when leaning right into it, and when
    /// leaning right out of it.
    pub turn_drag: (f32, f32),
    /// Boost multiplies a ship's thrust by this.
    pub boost_thrust: f32,
    /// How long a full charge of boost lasts.
    pub boost_seconds: f32,
    /// The share of a full charge that leaning well through a radian earns.
    pub boost_for_leaning: f32,
    /// For so long after the start no racer can fire, so that the pack can spread out.
    pub truce_seconds: f32,
    pub hop_seconds: f32,
    /// The share of its speed that a ship loses for each point of damage.
    pub slowing: f32,
    /// The damage for each metre a second of a collision.
    pub ram_damage: f32,
    /// How long a destroyed racer or a taken power-up is away.
    pub return_seconds: f32,
    /// How long a racer that has returned cannot be harmed.
    pub shield_seconds: f32,
    pub weapons: Vec<Weapon>,
    /// The ships that racers choose from.
    pub ships: Vec<Design>,
    pub templates: Vec<Template>,
    /// The opponents' names.
    pub rivals: Vec<String>,
}

/// The attributes of a ship, a turret or a power-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// It also picks the model.
    pub name: String,
    /// The engine never lets it stay slower than this.
    pub min_speed: f32,
    /// Where full thrust leads on a level straight. Traffic holds this speed.
    pub top_speed: f32,
    /// Not even boost or a dive takes it past this.
    pub max_speed: f32,
    pub acceleration: f32,
    /// In radians a second.
    pub roll_rate: f32,
    pub aim_range: f32,
    /// The weapon that it starts with.
    pub weapon: Option<String>,
    /// Where rounds leave it: right, up and forward. Every other shot is from the mirror image.
    pub mount: Vec3,
    pub health: f32,
    pub radius: f32,
    pub mass: f32,
    pub explosion: Blast,
}

/// What its destruction does to those nearby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blast {
    pub radius: f32,
    pub damage: f32,
}

/// Something that is made again and again, out of sight ahead of the racers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub role: Role,
    /// The mean distance from one to the next.
    pub every: f32,
    /// How many there can be at once.
    pub cap: usize,
    pub design: Design,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Racer,
    Traffic,
    Turret,
    /// It goes to the racer that touches it or shoots it down.
    PowerUp(Gift),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    /// With the rounds that it comes with.
    Weapon(String),
    /// This share of its capacity, for the ship's own weapon and each other that is not empty.
    Ammunition(f32),
    Health(f32),
    /// A share of a full charge.
    Boost(f32),
}

impl Role {
    /// The group by which weapons know it.
    pub fn group(&self) -> Group {
        match self {
            Self::Racer => Group::Player,
            Self::Traffic | Self::Turret => Group::Enemies,
            Self::PowerUp(_) => Group::Crates,
        }
    }

    pub fn is_turret(&self) -> bool {
        *self == Self::Turret
    }

    pub fn is_ship(&self) -> bool {
        matches!(self, Self::Racer | Self::Traffic)
    }
}

impl Rules {
    /// The rules in `assets/race/rules.ron`.
    pub fn standard() -> Self {
        ron::from_str(include_str!("../../assets/race/rules.ron")).expect("a test reads the file")
    }

    pub fn weapon_named(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// The weapon that `design` starts with.
    pub fn weapon_of(&self, design: &Design) -> Option<usize> {
        self.weapon_named(design.weapon.as_ref()?)
    }
}
