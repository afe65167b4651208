//! The limits on a world's state that comes from a file. Within them the rules cannot index out of
//! bounds, overflow or make a NaN.

use glam::Vec3;

use crate::arena::level::{Creature, Level, MAX_PLAY_SECONDS, WorldDef};
use crate::arena::world::*;
use crate::check::{Checked, Locate, called, check_each, length_of, require, within};
use crate::physics::{Thing, Walker};
use crate::weapons::Round;

/// No sound position, speed or distance walked comes near this.
const FAR: f32 = 1e7;

struct Limits<'a> {
    plan: &'a WorldDef,
    last_body: usize,
    now: u32,
}

impl WorldState {
    /// Refuses a state that play could not have reached by the tick `now`.
    pub(super) fn check(&self, level: &Level, plan: &WorldDef, now: u32) -> Checked {
        let start = Self::new(level, plan);
        let bodies = |state: &Self| state.movers.iter().map(|it| it.body).collect::<Vec<_>>();
        let matches = self.lengths() == start.lengths() && bodies(self) == bodies(&start);
        require!(matches, "its world does not match its level");
        let limits = Limits { plan, last_body: Numbering::of(level, plan).player, now };
        self.check_player(&limits).under("player")?;
        let all = usize::MAX;
        check_each("movers", "mover", &self.movers, all, |it| limits.ticks([it.ticks, it.before]))?;
        check_each("pickups", "pickup", &self.pickups, all, |it| limits.ticks(it.taken))?;
        check_each("triggers", "trigger", &self.triggers, all, |it| limits.ticks(it.fired))?;
        check_each("crates", "crate", &self.crates, all, |it| {
            limits.thing(it.ground).and(vectors([it.position, it.before, it.velocity]))
        })?;
        check_each("turrets", "turret", &self.turrets, all, |it| {
            within("alarm", it.alarm, 0..=WARNING_TICKS)?;
            numbers([it.barrel.yaw, it.barrel.pitch, it.health].into_iter().chain(it.sighted))?;
            vectors([it.barrel.position])
        })?;
        check_each("creatures", "creature", &self.creatures, all, |it| limits.creature(it))?;
        check_each("rounds", "round", &self.rounds, MAX_ROUNDS, |it| {
            require!(it.weapon < plan.weapons.len(), "the level does not have its weapon");
            limits.round(it)
        })?;
        check_each("baits", "bait", &self.baits, MAX_THROWN_BAITS, |it| limits.round(it))?;
        self.check_fluid(&limits)
    }

    fn lengths(&self) -> [usize; 7] {
        let Self { crates, pickups, triggers, turrets, creatures, spouts, .. } = self;
        let slots = self.inventory.slots.len();
        [
            slots,
            crates.len(),
            pickups.len(),
            triggers.len(),
            turrets.len(),
            creatures.len(),
            spouts.len(),
        ]
    }

    fn check_player(&self, limits: &Limits) -> Checked {
        let (player, inventory, plan) = (&self.player, &self.inventory, limits.plan);
        limits.walker(&player.walker, PlayerState::RADIUS)?;
        numbers([player.eye_lag, player.paces, player.depth])?;
        within("health", self.health, 0.0..=plan.health)?;
        within("extra_time", self.extra_time, 0.0..=MAX_PLAY_SECONDS)?;
        within("bait", inventory.bait, 0..=MAX_BAIT)?;
        let is_owned = |weapon| inventory.slots.get(weapon).is_some_and(|slot: &Slot| slot.owned);
        require!(
            inventory.weapon.is_none_or(is_owned),
            "they do not have the weapon in their hand"
        );
        for (slot, weapon) in inventory.slots.iter().zip(&plan.weapons) {
            within("rounds", slot.rounds, 0..=weapon.capacity)?;
        }
        limits.ticks([self.enemy_hits])?;
        limits.ticks(self.hint.map(|hint| hint.tick))
    }

    fn check_fluid(&self, limits: &Limits) -> Checked {
        let drops = &self.fluid.drops;
        check_each("drops", "drop", drops, MAX_DROPS, |it| {
            vectors([it.position, it.before, it.velocity])
        })?;
        check_each("spouts", "spout", &self.spouts, usize::MAX, |spout| {
            require!(spout.drops.iter().all(|&it| it < drops.len()), "a drop of it is missing");
            within("owed", spout.owed, 0.0..=1.0).and(limits.ticks([spout.poured]))
        })
    }
}

impl Limits<'_> {
    fn ticks(&self, ticks: impl IntoIterator<Item = u32>) -> Checked {
        ticks.into_iter().try_for_each(|tick| within(called("a tick"), tick, 0..=self.now))
    }

    fn thing(&self, thing: Option<Thing>) -> Checked {
        let Some(Thing::Body(body)) = thing else { return Ok(()) };
        within(called("a body's number"), body, 0..=self.last_body)
    }

    fn walker(&self, walker: &Walker, radius: f32) -> Checked {
        within("radius", walker.radius, radius..=radius)?;
        within("height", walker.height, 2.0 * radius..=PlayerState::HEIGHT)?;
        within("footing", walker.footing, 0.0..=1.0)?;
        self.thing(walker.ground).and(vectors([walker.feet, walker.velocity]))
    }

    fn creature(&self, it: &CreatureState) -> Checked {
        self.walker(&it.walker, Creature::RADIUS)?;
        within(length_of("trail"), it.trail.len(), 0..=MAX_TRAIL)?;
        within("stop", it.stop, 0..=MAX_TRAIL)?;
        vectors([it.before, it.goal].into_iter().chain(it.trail.iter().copied()))?;
        numbers([it.yaw, it.walked, it.depth, it.veer].into_iter().chain(it.health))?;
        self.ticks([it.since, it.last_seen].into_iter().chain(it.last_stunned))
    }

    fn round(&self, round: &Round) -> Checked {
        self.thing(round.resting).and(self.thing(Some(Thing::Body(round.shooter))))?;
        self.ticks([round.bounces]).and(numbers([round.age]))?;
        vectors([round.position, round.before, round.velocity])
    }
}

fn numbers(numbers: impl IntoIterator<Item = f32>) -> Checked {
    numbers.into_iter().try_for_each(|number| within(called("a number"), number, -FAR..=FAR))
}

fn vectors(vectors: impl IntoIterator<Item = Vec3>) -> Checked {
    let mut parts = vectors.into_iter().flat_map(|vector| vector.to_array());
    parts.try_for_each(|part| within(called("a part of a vector"), part, -3000.0..=3000.0))
}
