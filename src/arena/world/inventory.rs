//! What the player carries, and how they come by it.

use glam::Vec3;

use super::bodies::FENCES;
use super::tick::Tick;
use super::{Inventory, RulesVersion, Slot, WorldState};
use crate::arena::level::{MAX_PLAY_SECONDS, MAX_SECONDS};
use crate::arena::{Command, Event, Item, WorldDef, Zone, ticks_in};
use crate::physics::{Filter, Hull, SKIN, TICK, Thing, Touch, Walker};
use crate::weapons::Group;

/// A pick-up is taken when any part of the player is this near it.
pub const PICKUP_REACH: f32 = 0.5;
const DRAW_TICKS: u32 = ticks_in(0.2);
pub const MAX_BAIT: u32 = 9;

impl Inventory {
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

    /// Takes `item` if it is of any use, and says whether it was. It is of none for the extra time
    /// to pass `most_time`.
    pub(super) fn take(&mut self, item: &Item, most_time: f32, plan: &WorldDef) -> bool {
        let Self { inventory, health, extra_time, .. } = self;
        match item {
            Item::Key(name) => {
                if !inventory.keys.contains(name) {
                    inventory.keys.push(name.clone());
                }
                true
            }
            Item::Time(seconds) => top_up(extra_time, *extra_time + seconds, most_time),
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
        // The limit is on the time in hand, and not on what has been used up.
        let used = if self.rules == RulesVersion::V1 { 0.0 } else { self.now as f32 * TICK };
        let most_time = (MAX_SECONDS + used).min(MAX_PLAY_SECONDS) - self.level.time_limit;
        for (index, pickup) in self.plan.pickups.iter().enumerate() {
            let taken = &mut self.state.pickups[index].taken;
            let is_back = |tick| pickup.respawn.is_some_and(|it| self.now - tick >= ticks_in(it));
            *taken = taken.filter(|&tick| !is_back(tick));
            let is_at_hand = taken.is_none()
                && self.state.health > 0.0
                && self.state.is_in(Zone::Sphere { at: pickup.at, radius: PICKUP_REACH })
                && (self.rules == RulesVersion::V1 || self.can_grasp(pickup.at));
            if is_at_hand && self.state.take(&pickup.item, most_time, self.plan) {
                self.state.pickups[index].taken = Some(self.now);
                self.events.push(Event::PickedUp { pickup: index, position: pickup.at });
            }
        }
    }

    /// Whether any part of the player has no solid between it and `place`. A solid that a pick-up is
    /// sunk in does not count.
    fn can_grasp(&self, place: Vec3) -> bool {
        let solids = Filter { layers: Group::Solids.layer() | FENCES, except: None };
        let except = match self.space.nearest(Hull::sphere(0.0), place, -SKIN, solids) {
            Some(Touch { thing: Thing::Body(body), .. }) => Some(body),
            _ => None,
        };
        let Walker { feet, radius, height, .. } = self.state.player.walker;
        let mut parts =
            [radius, height / 2.0, height - radius].into_iter().map(|up| feet + Vec3::Y * up);
        parts.any(|part| !self.space.is_shielded(part, place, Filter { except, ..solids }))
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
