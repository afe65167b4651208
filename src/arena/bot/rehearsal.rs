//! Trying a move out in a forecast, among the triggers that would hurt or throw the player.

use glam::Vec3;

use super::Sight;
use super::forecast::Forecast;
use super::moves::{Attempt, Effort, Move};
use crate::arena::{Action, BARRIERS, Cause, PlayerState, Zone, wading};
use crate::physics::{Surroundings, Walker};

/// A trigger that does something to a player who enters its zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    pub trigger: usize,
    pub zone: Zone,
    pub damage: f32,
    pub launch: Option<Vec3>,
    pub teleport: Option<Vec3>,
}

impl Hazard {
    pub fn all(sight: Sight) -> Vec<Self> {
        let triggers = sight.plan.triggers.iter().zip(&sight.state.triggers).enumerate();
        let hazards = triggers.filter_map(|(trigger, (plan, state))| {
            let Cause::Enter(zone) = plan.on else { return None };
            let harmless = Self { trigger, zone, damage: 0.0, launch: None, teleport: None };
            let hazard = plan.actions.iter().fold(harmless, |it, action| match *action {
                Action::Hurt(damage) => Self { damage: it.damage + damage, ..it },
                Action::Launch(velocity) => Self { launch: Some(velocity), ..it },
                Action::Teleport(to) => Self { teleport: Some(to), ..it },
                _ => it,
            });
            let is_spent = plan.once && state.fired.is_some();
            (hazard != harmless && !is_spent && sight.state.inventory.opens(&plan.key))
                .then_some(hazard)
        });
        hazards.collect()
    }

    pub fn throws(&self) -> bool {
        self.launch.is_some() || self.teleport.is_some()
    }
}

/// The world in which a move is tried out.
pub struct Rehearsal<'a> {
    pub forecast: &'a mut Forecast,
    pub hazards: &'a [Hazard],
    pub gravity: f32,
    pub step: f32,
    /// How deep in fluid the move starts.
    pub depth: f32,
}

impl Rehearsal<'_> {
    /// The walker at the end of a move, and the harm that it came to. `None` if it ends in the air,
    /// or is pushed off its course by a trigger that the move did not count on.
    pub fn run(&mut self, of: Move, mut walker: Walker) -> Option<(Walker, f32)> {
        let (mut attempt, mut harm) = (Attempt::new(of), 0.0);
        let surface = walker.feet.y + self.depth;
        self.forecast.go_to(0.0, self.step);
        while let Some(effort) = attempt.effort(&walker, &self.forecast.space, self.step) {
            self.forecast.go_to(attempt.seconds, self.step);
            let before = walker;
            self.advance(&mut walker, effort, (surface - before.feet.y).clamp(0.0, self.depth))?;
            for hazard in self.hazards {
                let holds = |it: Walker| hazard.zone.touches(it.hull(), it.centre());
                if !holds(walker) || holds(before) {
                    continue;
                }
                harm += hazard.damage;
                if hazard.throws() {
                    of.via?;
                    let feet = hazard.teleport.map_or(walker.feet, |to| to + Vec3::Y * 0.002);
                    walker.launch(hazard.launch.unwrap_or_default());
                    walker.feet = feet;
                    attempt.throw();
                }
            }
        }
        walker.ground.map(|_| (walker, harm))
    }

    /// `None` if something would crush the walker, and so stop.
    fn advance(&self, walker: &mut Walker, effort: Effort, depth: f32) -> Option<()> {
        let (space, gravity) = (&self.forecast.space, self.gravity);
        let around = Surroundings { space, filter: BARRIERS, gravity, seconds: self.step };
        if self.forecast.is_moving() && !walker.give_way(around) {
            return None;
        }
        if effort.jump {
            walker.jump(PlayerState::JUMP_SPEED, around);
        }
        walker.walk(effort.way * (PlayerState::SPEED * wading(depth)), around);
        Some(())
    }
}
