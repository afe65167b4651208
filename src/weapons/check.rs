//! The limits on weapons that come from a file.

use std::ops::RangeInclusive;

use super::Weapon;
use crate::check::{Checked, Quantity, check_each, length_of, require, within};

pub const DAMAGES: RangeInclusive<f32> = 0.0..=10_000.0;
pub const MAX_AMMUNITION: u32 = 9999;
const MAX_NAME_CHARS: usize = 40;

pub fn check_weapons(weapons: &[Weapon]) -> Checked {
    check_each("weapons", "weapon", weapons, 32, |weapon| {
        let namesakes = weapons.iter().filter(|other| other.name == weapon.name);
        require!(namesakes.count() == 1, at "name", "name {:?} is another weapon's too", weapon.name);
        check_weapon(weapon)
    })
}

fn check_weapon(weapon: &Weapon) -> Checked {
    within(length_of("name"), weapon.name.chars().count(), 1..=MAX_NAME_CHARS)?;
    within("rate", weapon.rate, 0.05..=50.0)?;
    within("capacity", weapon.capacity, 1..=MAX_AMMUNITION)?;
    within("rounds", weapon.rounds.unwrap_or(0), 0..=weapon.capacity)?;
    within("speed", weapon.speed, 0.5..=500.0)?;
    within("lifetime", weapon.lifetime, 0.01..=120.0)?;
    within("radius", weapon.radius, 0.01..=0.4)?;
    within("weight", weapon.weight, 0.0..=4.0)?;
    within("mass", weapon.mass, 0.001..=100.0)?;
    within("liveliness", weapon.liveliness, 0.0..=4.0)?;
    within("kick", weapon.kick, 0.0..=30.0)?;
    within("damage", weapon.damage, DAMAGES)?;
    within("splash_radius", weapon.splash_radius, 0.0..=20.0)?;
    within("splash_damage", weapon.splash_damage, DAMAGES)?;
    within(Quantity::of("the number of groups in ", "hits"), weapon.hits.len(), 0..=6)
}
