//! What the player carries, and how they come by it.

use serde::{Deserialize, Serialize};

use super::WorldState;
use super::tick::Tick;
use crate::arena::level::MAX_SECONDS;
use crate::arena::{Command, Event, Item, Level, WorldDef, Zone, ticks_in};

/// A pick-up is taken when any part of the player is this near it.
pub const PICKUP_REACH: f32 = 0.5;
const DRAW_TICKS: u32 = ticks_in(0.2);
pub const MAX_BAIT: u32 = 9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inventory {
    /// The one in hand, among the world's weapons.
    pub weapon: Option<usize>,
    /// One for each of the world's weapons.
    pub slots: Vec<Slot>,
    /// Opening a door does not use its key up.
    pub keys: Vec<String>,
    pub bait: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub owned: bool,
    /// Always 0 for a weapon that never runs out.
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupState {
    /// The tick on which it was taken, or `None` while it is there.
    pub taken: Option<u32>,
}

impl Inventory {
    pub(super) fn empty(plan: &WorldDef) -> Self {
        let slots = vec![Slot::default(); plan.weapons.len()];
        Self { weapon: None, slots, keys: Vec::new(), bait: 0 }
    }

    /// Whether it holds `key`, if one is needed.
    pub fn opens(&self, key: &Option<String>) -> bool {
        key.as_ref().is_none_or(|key| self.keys.contains(key))
    }

    /// Whether the player has that weapon, and something to fire from it.
    pub fn can_fire(&self, weapon: usize, plan: &WorldDef) -> bool {
        let Slot { owned, rounds } = self.slots[weapon];
        owned && (rounds > 0 || plan.weapons[weapon].rounds.is_none())
    }

    /// Says whether there was room for any.
    fn load(&mut self, weapon: usize, more: u32, plan: &WorldDef) -> bool {
        let (rounds, weapon) = (&mut self.slots[weapon].rounds, &plan.weapons[weapon]);
        top_up(rounds, *rounds + more, weapon.rounds.map_or(0, |_| weapon.capacity))
    }
}

/// Raises `amount` to `wanted`, but not past `most`, and says whether it rose.
fn top_up<T: Copy + PartialOrd>(amount: &mut T, wanted: T, most: T) -> bool {
    let before = std::mem::replace(amount, if wanted < most { wanted } else { most });
    *amount > before
}

impl WorldState {
    /// Whether the player is in `zone`, even in part.
    pub fn is_in(&self, zone: Zone) -> bool {
        zone.touches(self.player.walker.hull(), self.player.walker.centre())
    }

    /// Takes `item` if it is of any use, and says whether it was.
    pub(super) fn take(&mut self, item: &Item, level: &Level, plan: &WorldDef) -> bool {
        let Self { inventory, health, extra_time, .. } = self;
        match item {
            Item::Key(name) => {
                if !inventory.keys.contains(name) {
                    inventory.keys.push(name.clone());
                }
                true
            }
            Item::Time(seconds) => {
                top_up(extra_time, *extra_time + seconds, MAX_SECONDS - level.time_limit)
            }
            Item::Health(more) => top_up(health, *health + more, plan.health),
            Item::Bait(more) => {
                let wanted = inventory.bait + more;
                top_up(&mut inventory.bait, wanted, MAX_BAIT)
            }
            Item::Ammo(name, more) => {
                plan.weapon_named(name).is_some_and(|weapon| inventory.load(weapon, *more, plan))
            }
            Item::Weapon(name) => plan.weapon_named(name).is_some_and(|weapon| {
                let is_new = !std::mem::replace(&mut inventory.slots[weapon].owned, true);
                if is_new {
                    inventory.weapon = Some(weapon);
                }
                inventory.load(weapon, plan.weapons[weapon].rounds.unwrap_or(0), plan) || is_new
            }),
        }
    }
}

impl Tick<'_> {
    pub(super) fn collect_pickups(&mut self) {
        for (index, pickup) in self.plan.pickups.iter().enumerate() {
            let taken = &mut self.state.pickups[index].taken;
            let is_back = |tick| pickup.respawn.is_some_and(|it| self.now - tick >= ticks_in(it));
            *taken = taken.filter(|&tick| !is_back(tick));
            let is_at_hand = taken.is_none()
                && self.state.health > 0.0
                && self.state.is_in(Zone::Sphere { at: pickup.at, radius: PICKUP_REACH });
            if is_at_hand && self.state.take(&pickup.item, self.level, self.plan) {
                self.state.pickups[index].taken = Some(self.now);
                self.events.push(Event::PickedUp { pickup: index, position: pickup.at });
            }
        }
    }

    pub(super) fn choose_weapon(&mut self, command: Command) {
        let slots = &self.state.inventory.slots;
        let is_owned = |weapon: &usize| slots.get(*weapon).is_some_and(|slot| slot.owned);
        if let Some(weapon) = command.weapon.map(usize::from).filter(is_owned) {
            self.wield(weapon);
        }
    }

    pub(super) fn wield(&mut self, weapon: usize) {
        if self.state.inventory.weapon.replace(weapon) != Some(weapon) {
            *self.reload = DRAW_TICKS.max(*self.reload);
            self.events.push(Event::WeaponChosen { weapon });
        }
    }
}
