//! The limits on a race that comes from a file. Within them the rules cannot overflow, index out of
//! bounds or make a NaN, and every racer reaches the finish.

use glam::Vec3;

use super::course::SEGMENT;
use super::{Course, Design, Gift, MAX_RACERS, Plan, Role, Rules};
use crate::check::{
    Checked, Diagnostic, called, check_each, length_of, number_of, require, within,
};
use crate::weapons::check_weapons;

/// 120 km.
const MAX_KNOTS: usize = 20_000;
const MAX_SPEED: f32 = 400.0;

impl Plan {
    pub fn check(&self) -> Checked {
        self.rules.check()?;
        require!(!self.entrants.is_empty(), "it has no entrants");
        check_each("entrants", "entrant", &self.entrants, MAX_RACERS, |entrant| {
            within(length_of("name"), entrant.name.chars().count(), 1..=16)?;
            within("ship", entrant.ship, 0..=self.rules.ships.len() - 1)
        })?;
        within(number_of("knots"), self.trail.len(), Course::FEWEST_KNOTS..=MAX_KNOTS)?;
        require!(self.trail[0].0 == Vec3::ZERO, "its trail does not start at the origin");
        let pairs: Vec<_> = self.trail.windows(2).collect();
        check_each("trail", "segment", &pairs, MAX_KNOTS, |pair| {
            let way = pair[1].0 - pair[0].0;
            within(called("its length"), way.length(), 0.9 * SEGMENT..=1.1 * SEGMENT)?;
            within(called("its run along z"), way.z, 0.1..=f32::MAX)?;
            within(called("its twist"), pair[1].1 - pair[0].1, -0.2..=0.2)
        })
    }
}

impl Rules {
    fn check(&self) -> Checked {
        within("gravity", self.gravity, 0.0..=50.0)?;
        within("turn_drag", self.turn_drag.1, 0.0..=1.0)?;
        within("turn_drag", self.turn_drag.0, 0.0..=self.turn_drag.1)?;
        within("boost_thrust", self.boost_thrust, 1.0..=10.0)?;
        within("boost_seconds", self.boost_seconds, 0.1..=60.0)?;
        within("boost_for_leaning", self.boost_for_leaning, 0.0..=10.0)?;
        within("truce_seconds", self.truce_seconds, 0.0..=3600.0)?;
        within("hop_seconds", self.hop_seconds, 0.05..=5.0)?;
        within("slowing", self.slowing, 0.0..=1.0)?;
        within("ram_damage", self.ram_damage, 0.0..=100.0)?;
        within("return_seconds", self.return_seconds, 0.1..=10.0)?;
        within("shield_seconds", self.shield_seconds, 1.0..=60.0)?;
        within(number_of("weapons"), self.weapons.len(), 1..=15)?;
        check_weapons(&self.weapons)?;
        require!(!self.ships.is_empty(), "it has no ships");
        check_each("ships", "ship", &self.ships, 16, |ship| {
            within("min_speed", ship.min_speed, 20.0..=ship.top_speed)?;
            within("acceleration", ship.acceleration, 10.0..=500.0)?;
            within("roll_rate", ship.roll_rate, 0.1..=20.0)?;
            self.check_design(ship)
        })?;
        check_each("templates", "template", &self.templates, 12, |template| {
            within("every", template.every, 10.0..=1e6)?;
            within("cap", template.cap, 0..=20)?;
            match &template.role {
                Role::Racer => Err(Diagnostic::new("a racer cannot be made from a template"))?,
                Role::Traffic | Role::Turret => {}
                Role::PowerUp(Gift::Weapon(name)) => self.check_weapon_name(name)?,
                Role::PowerUp(Gift::Ammunition(it) | Gift::Health(it) | Gift::Boost(it)) => {
                    within(called("its gift"), *it, 0.0..=10_000.0)?;
                }
            }
            self.check_design(&template.design)
        })
    }

    fn check_design(&self, design: &Design) -> Checked {
        within(length_of("name"), design.name.chars().count(), 1..=16)?;
        within("max_speed", design.max_speed, 0.0..=MAX_SPEED)?;
        within("top_speed", design.top_speed, 0.0..=design.max_speed)?;
        within("acceleration", design.acceleration, 0.0..=500.0)?;
        within("roll_rate", design.roll_rate, 0.0..=20.0)?;
        within("aim_range", design.aim_range, 0.0..=1000.0)?;
        within(length_of("mount"), design.mount.length(), 0.0..=10.0)?;
        within("health", design.health, 1.0..=10_000.0)?;
        within("radius", design.radius, 0.5..=4.0)?;
        within("mass", design.mass, 0.1..=10.0)?;
        within(called("its explosion's radius"), design.explosion.radius, 0.0..=50.0)?;
        within(called("its explosion's damage"), design.explosion.damage, 0.0..=10_000.0)?;
        design.weapon.iter().try_for_each(|name| self.check_weapon_name(name))
    }

    fn check_weapon_name(&self, name: &str) -> Checked {
        require!(self.weapon_named(name).is_some(), "no weapon is called {name:?}");
        Ok(())
    }
}
