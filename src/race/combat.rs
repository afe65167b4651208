//! Firing, rounds, harm and power-ups.

use glam::Vec3;

use super::{Course, Event, Gift, Life, Race, Role};
use crate::physics::{Surroundings, TICK, Thing, ticks_in};
use crate::weapons::{Explosion, Group, Round, Weapon, blast};

/// With so many in flight, nothing more is fired.
const MAX_ROUNDS: usize = 128;
/// The spin, in radians a second, that each point of damage gives a ship, and the most.
const JOLT: f32 = 0.35;
const MAX_JOLT: f32 = 7.0;
/// However hard the hit, a ship keeps this share of its speed.
const LEAST_KEPT: f32 = 0.6;
/// A turret holds its fire at a racer that is nearer than this, and so could not dodge.
const POINT_BLANK: f32 = 90.0;

impl Race {
    pub(super) fn pull_trigger(&mut self, index: usize, events: &mut Vec<Event>) {
        let racer = &mut self.state.racers[index];
        let (weapon, lock) = (racer.weapon, racer.lock);
        if racer.ammunition[weapon] == 0 {
            self.state.bodies[index].reload = ticks_in(0.4);
            events.push(Event::Empty { body: index });
        } else {
            racer.ammunition[weapon] -= u32::from(self.plan.rules.weapons[weapon].rounds.is_some());
            self.fire(index, weapon, lock, events);
        }
        let racer = &mut self.state.racers[index];
        if racer.ammunition[weapon] == 0 {
            racer.weapon = racer.ammunition.iter().rposition(|&it| it > 0).unwrap_or(weapon);
        }
    }

    /// Each turret fires at the nearest racer that is coming along its beam.
    pub(super) fn run_turrets(&mut self, events: &mut Vec<Event>) {
        for index in self.state.racers.len()..self.state.bodies.len() {
            if !self.is_in_play(index) || !self.role(index).is_turret() {
                continue;
            }
            let reload = &mut self.state.bodies[index].reload;
            *reload = reload.saturating_sub(1);
            if *reload == 0
                && let Some(target) = self.quarry(index)
                && let Some(weapon) = self.plan.rules.weapon_of(self.design(index))
            {
                self.fire(index, weapon, Some(target), events);
            }
        }
    }

    /// The racer that `turret` is after.
    pub fn quarry(&self, turret: usize) -> Option<usize> {
        let (own, range) = (&self.state.bodies[turret], self.design(turret).aim_range);
        let racers = self.in_play().take_while(|it| it.0 < self.state.racers.len());
        let gaps = racers
            .filter(|(_, body)| body.beam == own.beam)
            .map(|(racer, body)| (racer, Course::gap(body.place.station, own.place.station)));
        let in_range = gaps.filter(|(_, gap)| (POINT_BLANK..range).contains(gap));
        in_range.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    fn fire(&mut self, body: usize, weapon: usize, at: Option<usize>, events: &mut Vec<Event>) {
        let Weapon { speed, rate, .. } = self.plan.rules.weapons[weapon];
        let (position, velocity) = (self.muzzle(body), self.aim(body, weapon, at) * speed);
        let shooter = &mut self.state.bodies[body];
        (shooter.reload, shooter.shots) = (ticks_in(1.0 / rate), shooter.shots + 1);
        if self.state.rounds.len() < MAX_ROUNDS {
            let id = self.state.ticks << 8 | body as u32;
            self.state.rounds.push(Round::new(id, weapon, body, position, velocity));
            events.push(Event::Fired { body, weapon, position });
        }
    }

    pub(super) fn fly_rounds(&mut self, events: &mut Vec<Event>) {
        let (plan, mut rounds) = (self.plan.clone(), std::mem::take(&mut self.state.rounds));
        rounds.retain_mut(|round| {
            let (weapon, by) = (&plan.rules.weapons[round.weapon], round.shooter);
            let (filter, gravity) = (weapon.filter(by), plan.rules.gravity);
            let around = Surroundings { space: &self.space, filter, gravity, seconds: TICK };
            let Some(impact) = round.fly(weapon, around) else { return !round.is_spent(weapon) };
            if let Thing::Body(body) = impact.thing {
                if let Some(shooter) = self.state.racers.get_mut(by) {
                    shooter.hits += 1;
                }
                self.hit(body, by, weapon.damage, events);
            }
            if weapon.explosion != Explosion::Never {
                events.push(Event::Burst { position: impact.point, radius: weapon.splash_radius });
                self.splash(weapon, impact.point, by, events);
            }
            false
        });
        self.state.rounds = rounds;
    }

    /// An explosion, which spares the body that caused it.
    fn splash(&mut self, weapon: &Weapon, centre: Vec3, by: usize, events: &mut Vec<Event>) {
        for caught in blast(weapon, centre, &self.space, |_, _| true) {
            if caught.body != by {
                self.hit(caught.body, by, weapon.splash_damage * caught.share, events);
            }
        }
    }

    /// Harms a body and slows it.
    fn hit(&mut self, body: usize, by: usize, damage: f32, events: &mut Vec<Event>) {
        if self.harm(body, by, damage, events) {
            self.state.bodies[body].speed *=
                (1.0 - damage * self.plan.rules.slowing).max(LEAST_KEPT);
        }
    }

    /// Takes health from a body and jolts it, and says whether it could be harmed.
    pub(super) fn harm(
        &mut self,
        index: usize,
        by: usize,
        damage: f32,
        events: &mut Vec<Event>,
    ) -> bool {
        let is_shielded = self.state.racers.get(index).is_some_and(|racer| racer.shield > 0);
        if is_shielded || !self.is_in_play(index) {
            return false;
        }
        let body = &mut self.state.bodies[index];
        let way = if self.state.ticks.is_multiple_of(2) { 1.0 } else { -1.0 };
        body.spin = (body.spin + way * JOLT * damage).clamp(-MAX_JOLT, MAX_JOLT);
        body.health = (body.health - damage).max(0.0);
        events.push(Event::Hurt { body: index, by, damage });
        if body.health == 0.0 {
            self.destroy(index, by, events);
        }
        true
    }

    fn destroy(&mut self, body: usize, by: usize, events: &mut Vec<Event>) {
        let is_by_racer = by < self.state.racers.len();
        if let Role::PowerUp(_) = self.role(body) {
            return if is_by_racer { self.collect(by, body, events) } else { self.send_away(body) };
        }
        events.push(Event::Destroyed { body, by });
        if is_by_racer {
            self.state.racers[by].kills += 1;
        }
        if let Some(racer) = self.state.racers.get_mut(body) {
            racer.wrecks += 1;
            self.send_away(body);
        } else {
            self.state.bodies[body].life = Life::Gone;
            self.locate(body);
        }
        let explosion = self.design(body).explosion;
        let (splash_radius, splash_damage) = (explosion.radius, explosion.damage);
        let hits = vec![Group::Player, Group::Enemies];
        let wreck = Weapon { splash_radius, splash_damage, hits, ..Weapon::default() };
        self.splash(&wreck, self.position(body), by, events);
    }

    fn send_away(&mut self, body: usize) {
        let back_on = self.state.ticks + ticks_in(self.plan.rules.return_seconds);
        self.state.bodies[body].life = Life::Away(back_on);
        self.locate(body);
    }

    pub(super) fn collect(&mut self, index: usize, power_up: usize, events: &mut Vec<Event>) {
        let Role::PowerUp(gift) = self.role(power_up).clone() else { return };
        let (rules, design) = (&self.plan.rules, self.design(index));
        let (own_weapon, full_health) = (rules.weapon_of(design), design.health);
        let (racer, body) = (&mut self.state.racers[index], &mut self.state.bodies[index]);
        match gift {
            Gift::Health(more) => body.health = (body.health + more).min(full_health),
            Gift::Boost(more) => racer.charge = (racer.charge + more).min(1.0),
            Gift::Weapon(name) => {
                racer.weapon = rules.weapon_named(&name).unwrap_or(racer.weapon);
                let (weapon, left) = (&rules.weapons[racer.weapon], racer.ammunition[racer.weapon]);
                racer.ammunition[racer.weapon] =
                    (left + weapon.rounds.unwrap_or(1)).min(weapon.capacity);
            }
            Gift::Ammunition(share) => {
                for (weapon, left) in racer.ammunition.iter_mut().enumerate() {
                    let capacity = rules.weapons[weapon].capacity;
                    if *left > 0 || Some(weapon) == own_weapon {
                        *left = (*left + (capacity as f32 * share) as u32).min(capacity);
                    }
                }
                if racer.ammunition[racer.weapon] == 0 {
                    racer.weapon = own_weapon.unwrap_or(racer.weapon);
                }
            }
        }
        events.push(Event::Collected { body: index, power_up });
        self.send_away(power_up);
    }
}
