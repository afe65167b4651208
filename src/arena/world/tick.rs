//! The rules of a world: one tick, phase by phase.

use super::{BARRIERS, Numbering, World, WorldState};
use crate::arena::{Arena, Command, Event, Level, Outcome, TICK, TargetState};
use crate::physics::{Pose, Space, Surroundings};

/// An arena taken apart for one tick.
pub(super) struct Tick<'a> {
    pub level: &'a Level,
    pub plan: &'a World,
    pub first: Numbering,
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
    fn run(&mut self, command: Command) {
        self.choose_weapon(command);
        self.fire(command);
        self.throw_bait(command);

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
    }
}

/// What a walker moves in.
pub(super) fn surroundings<'a>(space: &'a Space, plan: &World) -> Surroundings<'a> {
    Surroundings { space, filter: BARRIERS, gravity: plan.gravity, seconds: TICK }
}

impl Arena {
    /// All of a tick that follows the clock and the turning of the view.
    pub(in crate::arena) fn tick_world(&mut self, command: Command, events: &mut Vec<Event>) {
        // A game that has just been loaded gets its space here.
        self.world_parts();
        let was_open = self.exit_is_open();
        let Self { level, world, space, player: view, targets, hits, shots, reload, .. } = self;
        let (Some(plan), Some(state), Some(space)) = (&level.world, world, space.get_mut()) else {
            return;
        };
        let (first, now) = (Numbering::of(level, plan), self.ticks);
        Tick { level, plan, first, now, state, space, view, targets, hits, shots, reload, events }
            .run(command);
        let (is_alive, is_out) = (state.health > 0.0, plan.exit.is_none_or(|it| state.is_in(it)));

        let all_cleared = self.apply_rule();
        self.remove_cleared_targets();
        if self.exit_is_open() && !was_open {
            events.push(Event::ExitOpened);
        }
        if all_cleared && is_out {
            self.outcome = Some(Outcome::Won);
        } else if !is_alive {
            self.outcome = Some(Outcome::Lost);
        }
    }

    fn remove_cleared_targets(&mut self) {
        let Some(space) = self.space.get_mut() else { return };
        for (body, state) in space.bodies[self.level.solids.len()..].iter_mut().zip(&self.targets) {
            if *state == TargetState::Cleared {
                body.layers = 0;
            }
        }
    }
}
