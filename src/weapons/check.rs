//! The limits on weapons that come from a file.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::Weapon;
use crate::physics::{check_each, within};

pub const DAMAGES: RangeInclusive<f32> = 0.0..=10_000.0;
pub const MAX_AMMUNITION: u32 = 9999;
const MAX_NAME_CHARS: usize = 40;

pub fn check_weapons(weapons: &[Weapon]) -> Result<()> {
    check_each("weapon", weapons, 32, |weapon| {
        let namesakes = weapons.iter().filter(|other| other.name == weapon.name);
        ensure!(namesakes.count() == 1, "name {:?} is another weapon's too", weapon.name);
        check_weapon(weapon)
    })
}

fn check_weapon(weapon: &Weapon) -> Result<()> {
    within("the length of name", weapon.name.chars().count(), 1..=MAX_NAME_CHARS)?;
    within("rate", weapon.rate, 0.05..=50.0)?;
    within("capacity", weapon.capacity, 1..=MAX_AMMUNITION)?;
    within("rounds", weapon.rounds.unwrap_or(0), 0..=weapon.capacity)?;
    within("speed", weapon.speed, 0.5..=500.0)?;
    within("lifetime", weapon.lifetime, 0.01..=120.0)?;
    within("radius", weapon.radius, 0.01..=0.4)?;
    within("weight", weapon.weight, 0.0..=4.0)?;
    within("mass", weapon.mass, 0.001..=100.0)?;
    within("liveliness", weapon.liveliness, 0.0..=4.0)?;
    within("damage", weapon.damage, DAMAGES)?;
    within("splash_radius", weapon.splash_radius, 0.0..=20.0)?;
    within("splash_damage", weapon.splash_damage, DAMAGES)?;
    within("the number of groups in hits", weapon.hits.len(), 0..=6)
}
