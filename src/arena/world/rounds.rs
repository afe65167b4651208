//! Firing, what rounds and explosions do, and damage.

use std::sync::LazyLock;

use glam::Vec3;

use super::tick::{Tick, surroundings};
use super::{BARRIERS, Part, RulesVersion};
use crate::arena::{Command, Event, TargetState, Victim, ticks_in};
use crate::physics::{Cushion, Pose, Space, Surroundings, Thing};
use crate::weapons::{Explosion, Group, Impact, Round, Weapon, blast, collide_rounds};

/// One more shot takes the oldest round away.
pub const MAX_ROUNDS: usize = 2048;
pub const MAX_THROWN_BAITS: usize = 16;
const EMPTY_TICKS: u32 = ticks_in(0.4);
/// The share of their own explosions' damage that the player takes.
const OWN_SPLASH: f32 = 0.5;
/// The push of an explosion on a crate, in newton seconds for each point of damage.
const BLAST_IMPULSE: f32 = 2.0;

/// How bait flies: a gentle lob that hardly bounces.
pub static BAIT: LazyLock<Weapon> = LazyLock::new(|| Weapon {
    rate: 2.0,
    speed: 11.0,
    lifetime: 30.0,
    radius: 0.12,
    weight: 0.7,
    liveliness: 0.35,
    hits: vec![Group::Solids, Group::Targets, Group::Crates],
    ..Weapon::default()
});

/// Where a round of the player's starts: just ahead of the eye, and never beyond a wall.
pub fn muzzle(view: Pose, weapon: &Weapon, space: &Space) -> Vec3 {
    let below = (1.3 * weapon.radius).min(0.15);
    let way = view.forward() * (0.3 + weapon.radius) - view.up() * below;
    let wall = space.cast(view.position, way, weapon.radius, weapon.filter(space.bodies.len() - 1));
    view.position + way * wall.map_or(1.0, |(share, _)| share)
}

impl Part {
    /// Whether a round of `weapon` ends on striking it.
    pub(in crate::arena) fn stops(self, weapon: &Weapon) -> bool {
        match self {
            _ if weapon.explosion == Explosion::Impact => true,
            Self::Room | Self::Solid(_) | Self::Crate(_) => false,
            Self::Target(_) => weapon.explosion == Explosion::Fuse,
            // Only what can bounce for ever bounces off the living.
            _ => weapon.explosion == Explosion::Fuse || weapon.bounces.is_some(),
        }
    }
}

impl Tick<'_> {
    pub(super) fn fire(&mut self, command: Command) {
        let inventory = &mut self.state.inventory;
        let Some(index) = inventory.weapon.filter(|_| command.fire && *self.reload == 0) else {
            return;
        };
        if !inventory.can_fire(index, self.plan) {
            *self.reload = EMPTY_TICKS;
            self.events.push(Event::Empty);
            let mut weapons = 0..self.plan.weapons.len();
            if let Some(other) = weapons.find(|&other| inventory.can_fire(other, self.plan)) {
                self.wield(other);
            }
            return;
        }
        let (weapon, slot) = (&self.plan.weapons[index], &mut inventory.slots[index]);
        slot.rounds = slot.rounds.saturating_sub(1);
        *self.shots += 1;
        *self.reload = ticks_in(1.0 / weapon.rate);
        let position = muzzle(*self.view, weapon, self.space);
        self.launch(index, None, Pose { position, ..*self.view });
    }

    /// Fires a round for a turret, or else for the player.
    pub(super) fn launch(&mut self, weapon: usize, turret: Option<usize>, muzzle: Pose) {
        let (position, direction) = (muzzle.position, muzzle.forward());
        let shooter = turret.map_or(self.first.player, |turret| self.first.turrets + turret);
        let velocity = direction * self.plan.weapons[weapon].speed;
        let round = Round::new(self.next_id(), weapon, shooter, position, velocity);
        add_within(&mut self.state.rounds, round, MAX_ROUNDS);
        self.events.push(Event::Fired { weapon, turret, position, direction });
    }

    fn next_id(&mut self) -> u32 {
        let id = self.state.launched;
        self.state.launched = id.wrapping_add(1);
        id
    }

    pub(super) fn throw_bait(&mut self, command: Command) {
        if !command.throw_bait || *self.reload > 0 {
            return;
        }
        *self.reload = ticks_in(1.0 / BAIT.rate);
        let Some(left) = self.state.inventory.bait.checked_sub(1) else {
            return self.events.push(Event::Empty);
        };
        self.state.inventory.bait = left;
        let (position, velocity) =
            (muzzle(*self.view, &BAIT, self.space), self.view.forward() * BAIT.speed);
        let bait = Round::new(self.next_id(), 0, self.first.player, position, velocity);
        add_within(&mut self.state.baits, bait, MAX_THROWN_BAITS);
        self.events.push(Event::BaitThrown { position });
    }

    pub(super) fn move_baits(&mut self) {
        let around = surroundings(self.space, self.plan);
        self.state.baits.retain_mut(|bait| {
            bait.fly(&BAIT, around);
            !bait.is_spent(&BAIT)
        });
    }

    pub(super) fn move_rounds(&mut self) {
        let mut rounds = std::mem::take(&mut self.state.rounds);
        let report = |round: &Round, impact| self.events.push(bounced(round, impact));
        collide_rounds(&mut rounds, &self.plan.weapons, &mut self.state.neighbours, report);
        rounds.retain_mut(|round| self.move_round(round));
        self.state.rounds = rounds;
    }

    /// Says whether it lives on.
    fn move_round(&mut self, round: &mut Round) -> bool {
        let weapon = &self.plan.weapons[round.weapon];
        let filter = weapon.filter(round.shooter);
        let around = Surroundings { filter, ..surroundings(self.space, self.plan) };
        let (is_own, bounces) = (round.shooter == self.first.player, round.bounces);
        let (impact, earlier_events) = (round.fly(weapon, around), self.events.len());
        if is_own && round.resting.is_none() {
            let (from, to) = (round.before, round.position);
            self.shoot_triggers(|_, zone| zone.is_entered(from, to, weapon.radius));
            self.pass_targets(round, weapon, bounces);
        }
        let is_stopped = impact.is_some_and(|impact| self.strike(round, weapon, impact));
        let is_over = is_stopped || round.is_spent(weapon);
        let ball = round.id as usize;
        match impact.filter(|it| it.is_hard() || it.cushion == Cushion::Dead) {
            _ if is_over && weapon.explosion != Explosion::Never => self.explode(round, weapon),
            Some(Impact { cushion: Cushion::Dead, point: position, normal, .. }) => {
                self.events.push(Event::Swallowed { ball, position, normal });
            }
            Some(Impact { point: position, normal, .. }) if is_over => {
                self.events.push(Event::Struck { weapon: round.weapon, position, normal });
            }
            Some(Impact { cushion, point: position, normal, speed, .. }) => {
                self.events.push(bounced(round, speed));
                if cushion == Cushion::Lively {
                    self.events.push(Event::Charged { ball, position, normal });
                }
            }
            None => {}
        }
        let hurts =
            |it: &Event| matches!(it, Event::Hurt { victim, .. } if *victim != Victim::Player);
        if is_own && !round.has_hurt && self.events[earlier_events..].iter().any(hurts) {
            round.has_hurt = true;
            self.state.enemy_hits += 1;
        }
        !(is_over || (is_own && self.catch(round, weapon)))
    }

    /// Does what a direct hit does, and says whether that ends the round.
    fn strike(&mut self, round: &Round, weapon: &Weapon, impact: Impact) -> bool {
        let Impact { point: position, speed, bounces, .. } = impact;
        let part = self.first.part(impact.thing);
        match part {
            Part::Solid(solid) if impact.is_hard() => self.knock(solid),
            Part::Room | Part::Solid(_) => {}
            Part::Crate(index) => {
                self.shove_crate(index, -impact.normal * (1.3 * speed * weapon.mass));
            }
            Part::Target(target) if round.shooter == self.first.player => {
                if bounces >= self.level.targets[target].bounces {
                    self.score(target, position, speed, bounces);
                } else if impact.is_hard() && self.targets[target] == TargetState::Armed {
                    self.events.push(Event::TooDirect { target, position, bounces });
                }
            }
            _ if impact.is_hard() => {
                let from = self.space.bounds(round.shooter).centre();
                self.harm(part, weapon.direct_damage(impact.full_speed), from);
            }
            _ => {}
        }
        part.stops(weapon)
    }

    pub(super) fn score(&mut self, target: usize, position: Vec3, impact: f32, bounces: u32) {
        if self.targets[target].strike(self.now) {
            *self.hits += 1;
            self.events.push(Event::Hit { target, position, impact });
            self.win_time(bounces);
        }
    }

    /// Takes `damage` from the health of `part`, if it has any. `from` is where the harm came from.
    pub(super) fn harm(&mut self, part: Part, damage: f32, from: Vec3) {
        let mut endless = f32::MAX;
        let (victim, health, position) = match part {
            Part::Player => (Victim::Player, &mut self.state.health, self.view.position),
            Part::Turret(index) => {
                let turret = &mut self.state.turrets[index];
                (Victim::Turret(index), &mut turret.health, turret.barrel.position)
            }
            Part::Creature(index) => {
                let creature = &mut self.state.creatures[index];
                let health = creature.health.as_mut().unwrap_or(&mut endless);
                (Victim::Creature(index), health, creature.walker.centre())
            }
            _ => return,
        };
        if *health > 0.0 && damage > 0.0 {
            *health = (*health - damage).max(0.0);
            self.events.push(Event::Hurt { victim, position, from, damage });
            if *health == 0.0 {
                self.events.push(Event::Killed { victim, position });
            }
        }
        if let Part::Creature(index) = part {
            self.react_to_hit(index);
        }
    }

    fn shove_crate(&mut self, index: usize, impulse: Vec3) {
        self.state.crates[index].push(impulse / self.plan.crates[index].mass);
    }

    fn explode(&mut self, round: &Round, weapon: &Weapon) {
        let (position, radius) = (round.position, weapon.splash_radius);
        self.events.push(Event::Exploded { weapon: round.weapon, position, radius });
        let is_own = round.shooter == self.first.player;
        let is_exposed = |spot, body| self.rules.is_exposed(self.space, position, spot, Some(body));
        for caught in blast(weapon, position, self.space, is_exposed) {
            let damage = weapon.splash_damage * caught.share;
            match self.first.part(Thing::Body(caught.body)) {
                Part::Target(target) if is_own && self.level.targets[target].bounces == 0 => {
                    self.score(target, caught.point, weapon.speed * caught.share, 0);
                }
                Part::Crate(index) => {
                    let way = (caught.direction.with_y(0.0) + Vec3::Y * 0.6).normalize();
                    self.shove_crate(index, way * (BLAST_IMPULSE * damage));
                }
                Part::Player if is_own => self.harm(Part::Player, damage * OWN_SPLASH, position),
                part => self.harm(part, damage, position),
            }
        }
        let is_reached = |drop| {
            self.rules == RulesVersion::V1 || !self.space.is_shielded(position, drop, BARRIERS)
        };
        self.state.fluid.splash(position, radius / 2.0, 7.0, is_reached);
        if is_own {
            self.blast_triggers(position, radius);
        }
    }
}

fn bounced(round: &Round, impact: f32) -> Event {
    Event::Bounce { ball: round.id as usize, position: round.position, impact }
}

fn add_within(rounds: &mut Vec<Round>, round: Round, most: usize) {
    if rounds.len() >= most {
        rounds.remove(0);
    }
    rounds.push(round);
}
