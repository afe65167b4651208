//! When triggers go off, and what they do.

use glam::Vec3;

use super::tick::Tick;
use super::{BARRIERS, Heading, Hint, Part};
use crate::arena::{Action, Cause, Event, TargetState, Zone, ticks_in};
use crate::physics::{Hull, SKIN, Walker};

/// A trigger that was shot takes no notice of shots for this long, so one round sets it off once.
const DEAF_TICKS: u32 = ticks_in(0.2);

impl Tick<'_> {
    pub(super) fn run_triggers(&mut self) {
        for (index, trigger) in self.plan.triggers.iter().enumerate() {
            let point = Hull::sphere(0.0);
            let has_crate =
                |zone: &Zone| self.state.crates.iter().any(|it| zone.touches(point, it.position));
            let is_cleared = |number: &usize| self.targets[number - 1] == TargetState::Cleared;
            let (holds, fires_when) = match &trigger.on {
                Cause::Enter(zone) => (self.state.is_in(*zone), true),
                Cause::Leave(zone) => (self.state.is_in(*zone), false),
                Cause::CrateEnter(zone) => (has_crate(zone), true),
                Cause::CrateLeave(zone) => (has_crate(zone), false),
                Cause::Cleared(numbers) => (numbers.iter().all(is_cleared), true),
                Cause::Shot(_) => continue,
            };
            // One that lacks only its key goes off when the key is found.
            let holds = holds && self.state.inventory.opens(&trigger.key);
            let held = std::mem::replace(&mut self.state.triggers[index].holds, holds);
            if holds != held && holds == fires_when {
                self.set_off(index);
            }
        }
    }

    pub(super) fn blast_triggers(&mut self, centre: Vec3, radius: f32) {
        self.shoot_triggers(|tick, zone| {
            let gap = zone.gap(Hull::sphere(0.0), centre);
            let distance = gap.distance.max(0.0);
            let nearest = (centre - gap.normal * distance, distance);
            distance < radius && tick.rules.is_exposed(tick.space, centre, nearest, None)
        });
    }

    /// Sets off each trigger that waits for a shot, if the shot `reaches` its zone.
    pub(super) fn shoot_triggers(&mut self, reaches: impl Fn(&Self, Zone) -> bool) {
        for (index, trigger) in self.plan.triggers.iter().enumerate() {
            if let Cause::Shot(zone) = trigger.on
                && self.state.triggers[index].fired.is_none_or(|tick| self.now - tick > DEAF_TICKS)
                && self.state.inventory.opens(&trigger.key)
                && reaches(self, zone)
            {
                self.set_off(index);
            }
        }
    }

    fn set_off(&mut self, index: usize) {
        let (trigger, state) = (&self.plan.triggers[index], &mut self.state.triggers[index]);
        if !(trigger.once && state.fired.is_some()) {
            state.fired = Some(self.now);
            self.events.push(Event::Triggered { trigger: index });
            trigger.actions.iter().for_each(|action| self.act(action));
        }
    }

    fn act(&mut self, action: &Action) {
        let feet = self.state.player.walker.feet;
        match action {
            Action::Start(name) => self.power(name, true),
            Action::Stop(name) => self.power(name, false),
            Action::Close(name) => self.head_all(name, Heading::Back),
            Action::SwitchOn(name) => self.switch(name, true),
            Action::SwitchOff(name) => self.switch(name, false),
            Action::Toggle(name) => self.switch(name, !self.state.is_on(name)),
            &Action::Hint(index) => {
                self.state.hint = Some(Hint { index, tick: self.now });
                self.events.push(Event::Hint { hint: index });
            }
            &Action::Hurt(damage) => self.harm(Part::Player, damage, feet),
            &Action::Launch(velocity) => {
                self.state.player.walker.launch(velocity);
                self.events.push(Event::Launched { position: feet });
            }
            &Action::Teleport(to) => self.teleport(to),
        }
    }

    fn power(&mut self, name: &str, on: bool) {
        self.head_all(name, if on { Heading::Forward } else { Heading::Stopped });
        let turrets = self.plan.turrets.iter().zip(&mut self.state.turrets);
        turrets.filter(|(plan, _)| plan.name == name).for_each(|(_, turret)| turret.powered = on);
        let spouts = self.plan.spouts.iter().zip(&mut self.state.spouts);
        spouts.filter(|(plan, _)| plan.name == name).for_each(|(_, spout)| spout.open = on);
    }

    fn switch(&mut self, name: &str, on: bool) {
        if self.state.is_on(name) != on {
            self.state.switches_on.retain(|other| other != name);
            self.state.switches_on.extend(on.then(|| name.into()));
            self.events.push(Event::Switched { on });
        }
    }

    fn teleport(&mut self, to: Vec3) {
        let Walker { feet: from, radius, height, .. } = self.state.player.walker;
        let arrived = Walker::new(to + Vec3::Y * SKIN, radius, height);
        if arrived.fits(self.space, BARRIERS) {
            self.state.player.walker = arrived;
            self.place_player();
            self.events.push(Event::Teleported { from, to });
        }
    }
}
