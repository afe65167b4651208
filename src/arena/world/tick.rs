//! The rules of a world: one tick, phase by phase.

use glam::Vec3;

use super::{BARRIERS, Numbering, RulesVersion, WorldState};
use crate::arena::target::apply_rule;
use crate::arena::{Command, Event, Level, Outcome, TICK, TargetState, WorldDef};
use crate::physics::{Pose, Space, Surroundings};

/// An arena taken apart for one tick.
pub(in crate::arena) struct Tick<'a> {
    pub level: &'a Level,
    pub plan: &'a WorldDef,
    pub first: Numbering,
    pub rules: RulesVersion,
    pub now: u32,
    pub state: &'a mut WorldState,
    pub space: &'a mut Space,
    pub view: &'a mut Pose,
    pub targets: &'a mut [TargetState],
    pub hits: &'a mut u32,
    pub shots: &'a mut u32,
    pub reload: &'a mut u32,
    pub events: &'a mut Vec<Event>,
}

impl Tick<'_> {
    /// All that follows the clock and the turning of the view. Returns how the level ends, if it does.
    pub fn run(&mut self, command: Command) -> Option<Outcome> {
        let was_cleared = self.targets.iter().all(|&state| state == TargetState::Cleared);
        self.choose_weapon(command);
        self.fire(command);
        self.throw_bait(command);

        self.note_places();
        self.move_movers();
        self.move_crates();
        self.move_player(command);
        self.move_creatures();
        self.run_turrets();
        self.move_rounds();
        self.move_baits();
        self.move_fluid();

        self.collect_pickups();
        self.open_doors();
        self.run_triggers();
        self.view.position = self.state.player.eye();

        let is_cleared = apply_rule(self.level.rule, self.targets, self.now);
        self.remove_cleared_targets();
        if is_cleared && !was_cleared && self.plan.exit.is_some() {
            self.events.push(Event::ExitOpened);
        }
        let has_won = is_cleared && self.plan.exit.is_none_or(|exit| self.state.is_in(exit));
        if has_won {
            Some(Outcome::Won)
        } else {
            (self.state.health <= 0.0).then_some(Outcome::Lost)
        }
    }

    /// Notes where crates and creatures are before a mover can push them.
    fn note_places(&mut self) {
        for (body, block) in (self.first.crates..).zip(&mut self.state.crates) {
            block.before = block.position;
            self.space.bodies[body].shift = Vec3::ZERO;
        }
        for creature in &mut self.state.creatures {
            creature.before = creature.walker.feet;
        }
    }

    fn remove_cleared_targets(&mut self) {
        for (body, state) in self.space.bodies[self.first.targets..].iter_mut().zip(&*self.targets)
        {
            if *state == TargetState::Cleared {
                body.layers = 0;
            }
        }
    }
}

/// What a walker moves in.
pub(super) fn surroundings<'a>(space: &'a Space, plan: &WorldDef) -> Surroundings<'a> {
    Surroundings { space, filter: BARRIERS, gravity: plan.gravity, seconds: TICK }
}
