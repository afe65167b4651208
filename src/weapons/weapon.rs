//! A weapon is nothing but its attributes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::physics::Filter;

/// Saves and replays embed these, so fields can be added but their defaults cannot change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    /// Shots a second.
    pub rate: f32,
    /// How many rounds it comes with. With `None` it never runs out.
    pub rounds: Option<u32>,
    /// The most rounds that can be carried.
    pub capacity: u32,
    pub speed: f32,
    /// The seconds for which a round lasts.
    pub lifetime: f32,
    pub radius: f32,
    /// The share of gravity that a round feels.
    pub weight: f32,
    /// In kilograms, for pushing things.
    pub mass: f32,
    /// How many bounces a round survives. With `None`, any number.
    pub bounces: Option<u32>,
    /// Scales the speed with which a round leaves a surface, up to the speed with which it came.
    pub liveliness: f32,
    /// The damage of a direct hit.
    pub damage: f32,
    pub splash_radius: f32,
    /// At the middle of an explosion. It falls evenly to 0 at the splash radius.
    pub splash_damage: f32,
    pub explosion: Explosion,
    /// What its rounds and explosions touch. They pass through all else.
    pub hits: Vec<Group>,
    /// Its rounds leave every surface as light leaves a mirror, and lose no speed.
    #[serde(skip_serializing_if = "is_default")]
    pub true_banks: bool,
    /// The speed that the player gains by catching a charged round of it.
    #[serde(skip_serializing_if = "is_default")]
    pub kick: f32,
}

/// A field that is at its default is not written, so that old levels keep their checksums.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// When a round explodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Explosion {
    #[default]
    Never,
    /// On touching anything.
    Impact,
    /// At the end of its lifetime or its bounces, or on touching a target or something alive.
    Fuse,
}

/// A kind of thing that a round may hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    Solids,
    Targets,
    Crates,
    Enemies,
    Player,
    /// Other rounds, if their weapon lists this group too.
    Rounds,
}

impl Group {
    /// The bit that bodies of this group have among their layers.
    pub const fn layer(self) -> u8 {
        1 << self as u8
    }
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            name: String::new(),
            rate: 4.0,
            rounds: None,
            capacity: 100,
            speed: 18.0,
            lifetime: 6.0,
            radius: 0.1,
            weight: 0.33,
            mass: 1.0,
            bounces: None,
            liveliness: 1.0,
            damage: 10.0,
            splash_radius: 0.0,
            splash_damage: 0.0,
            explosion: Explosion::Never,
            hits: vec![Group::Solids, Group::Targets, Group::Crates, Group::Enemies],
            true_banks: false,
            kick: 0.0,
        }
    }
}

impl Weapon {
    /// The weapons in `assets/weapons.ron`.
    pub fn standard() -> Vec<Self> {
        ron::from_str(include_str!("../../assets/weapons.ron")).expect("a test reads the file")
    }

    /// The weapon of the trials. Only a level that names it has it.
    pub fn cue() -> Self {
        ron::from_str(include_str!("../../assets/cue.ron")).expect("a test reads the file")
    }

    pub fn may_hit(&self, group: Group) -> bool {
        self.hits.contains(&group)
    }

    /// The layers of all the groups that it may hit.
    pub fn layers(&self) -> u8 {
        self.hits.iter().fold(0, |layers, group| layers | group.layer())
    }

    /// What a round of it that `shooter` fired may touch.
    pub fn filter(&self, shooter: usize) -> Filter {
        Filter { layers: self.layers(), except: Some(shooter) }
    }

    /// How many bounces a round survives, if there is a limit.
    pub fn most_bounces(&self) -> Option<u32> {
        if self.explosion == Explosion::Impact { Some(0) } else { self.bounces }
    }

    /// The acceleration of its rounds.
    pub fn fall(&self, gravity: f32) -> Vec3 {
        Vec3::NEG_Y * gravity * self.weight
    }

    /// The harm of a direct hit at `speed`. It is less from a round that has lost over half its speed.
    pub fn direct_damage(&self, speed: f32) -> f32 {
        self.damage * (2.0 * speed / self.speed).min(1.0)
    }
}
