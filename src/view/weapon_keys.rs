//! Which number key takes up which weapon. A command names a weapon by its place in the level, so
//! the keys are no part of a replay.

use std::borrow::Cow;

use crate::arena::{Item, WorldDef};

/// These have the first keys, in every level.
pub const STANDARD_WEAPONS: [&str; 5] = ["launcher", "needler", "mortar", "glancer", "cue"];
/// How many number keys there are.
pub const WEAPON_KEYS: usize = 9;

/// The weapons that the player can come by: those of the inventory, and then of the pick-ups.
pub fn arsenal(world: &WorldDef) -> impl Iterator<Item = usize> {
    let mut is_listed = [false; 256];
    let weapons = world.items().filter_map(|item| match item {
        Item::Weapon(name) => world.weapon_named(name),
        _ => None,
    });
    weapons.filter(move |&weapon| !std::mem::replace(&mut is_listed[weapon], true))
}

/// The key of one of the [`arsenal`], from 0. A level's own weapons follow ours, in the order in
/// which they are defined. From [`WEAPON_KEYS`] on, it is only a place in the order.
pub fn weapon_key(world: &WorldDef, weapon: usize) -> usize {
    let standard =
        |it: usize| STANDARD_WEAPONS.iter().position(|name| *name == world.weapons[it].name);
    let earlier = || arsenal(world).filter(|&it| it < weapon && standard(it).is_none()).count();
    standard(weapon).unwrap_or_else(|| STANDARD_WEAPONS.len() + earlier())
}

/// The weapon of the [`arsenal`] that has this key.
pub fn weapon_on_key(world: &WorldDef, key: usize) -> Option<usize> {
    arsenal(world).find(|&weapon| weapon_key(world, weapon) == key)
}

/// In a level's words, `{weapon_2}` is the second weapon of its [`arsenal`]. This puts the action
/// that takes it up in its place.
pub fn with_weapon_keys<'a>(text: &'a str, world: Option<&WorldDef>) -> Cow<'a, str> {
    const START: &str = "{weapon_";
    let Some(world) = world.filter(|_| text.contains(START)) else { return text.into() };
    let renamed = |part: &str| {
        let (number, rest) = part.split_once('}')?;
        let weapon = arsenal(world).nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(match weapon_key(world, weapon) {
            key @ ..WEAPON_KEYS => format!("{START}{}}}{rest}", key + 1),
            _ => format!("{{weapon}}{rest}"),
        })
    };
    let mut parts = text.split(START);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| done + &renamed(part).unwrap_or(START.to_owned() + part)).into()
}
