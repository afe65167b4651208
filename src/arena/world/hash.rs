//! What a world adds to the state hash. The fields and their order must stay, and a list that a
//! level leaves empty adds nothing.

use glam::Vec3;

use super::WorldState;
use crate::physics::{Hasher, Walker};

fn add_walker(hasher: &mut Hasher, walker: &Walker) {
    hasher.vectors([walker.feet, walker.velocity]);
    hasher.floats([walker.height, walker.footing]);
}

fn add_names(hasher: &mut Hasher, names: &[String]) {
    hasher.words(names.iter().flat_map(|name| name.chars().map(u32::from).chain([0])));
}

/// A tick or an index that may be missing.
fn word(number: Option<u32>) -> u32 {
    number.unwrap_or(u32::MAX)
}

impl WorldState {
    pub(in crate::arena) fn hash(&self, hasher: &mut Hasher) {
        let inventory = &self.inventory;
        add_walker(hasher, &self.player.walker);
        hasher.floats([self.health, self.extra_time]);
        hasher.words([word(inventory.weapon.map(|it| it as u32)), inventory.bait]);
        hasher.words(inventory.slots.iter().filter(|slot| slot.owned).map(|slot| slot.rounds));
        add_names(hasher, &inventory.keys);
        add_names(hasher, &self.switches_on);
        hasher.words(self.movers.iter().map(|it| it.ticks << 2 | it.heading as u32));
        hasher.words(self.pickups.iter().map(|it| word(it.taken)));
        hasher.words(self.triggers.iter().map(|it| word(it.fired) << 1 | u32::from(it.holds)));
        hasher.vectors(self.crates.iter().flat_map(|it| [it.position, it.velocity]));
        for turret in &self.turrets {
            hasher.floats([turret.barrel.yaw, turret.barrel.pitch, turret.health]);
            hasher.words([turret.alarm, turret.reload, turret.powered.into()]);
        }
        for creature in &self.creatures {
            add_walker(hasher, &creature.walker);
            hasher.floats([creature.yaw].into_iter().chain(creature.health));
            hasher.words([creature.activity as u32, creature.since]);
        }
        for round in self.rounds.iter().chain(&self.baits) {
            hasher.vectors([round.position, round.velocity]);
            hasher.words([round.weapon as u32, round.bounces | u32::from(round.charged) << 31]);
        }
        hasher.words(self.spouts.iter().map(|it| it.poured << 1 | u32::from(it.open)));
        // A recording takes the hash on every tick, so hundreds of drops are first mixed cheaply.
        let mix = |all: u32, bits: u32| all.rotate_left(5).wrapping_add(bits);
        let digest = |at: Vec3| at.to_array().map(f32::to_bits).into_iter().fold(0, mix);
        hasher.words(self.fluid.drops.iter().map(|drop| digest(drop.position)).reduce(mix));
    }
}
