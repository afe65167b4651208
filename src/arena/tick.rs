//! What every tick does, whichever rules it then follows.

use std::array;

use super::state::Positions;
use super::world::Tick;
use super::{Arena, Command, Event, Numbering, Outcome, Rule};

impl Arena {
    /// Advances by one [`super::TICK`] and adds what happened to `events`. A finished level stands still.
    pub fn tick(&mut self, command: Command, events: &mut Vec<Event>) {
        if self.outcome.is_some() {
            return;
        }
        self.advance_clock();
        if self.outcome.is_none() {
            if command.yaw.is_finite() && command.pitch.is_finite() {
                self.player = self.player.facing(command.yaw, command.pitch);
            }
            match self.world {
                Some(_) => self.tick_world(command, events),
                None => self.tick_classic(command, events),
            }
        }
        if let Some(outcome) = self.outcome {
            self.balls.clear();
            events.push(Event::LevelEnded(outcome));
        }
    }

    fn advance_clock(&mut self) {
        self.previous = Some(Positions {
            eye: self.player.position,
            balls: array::from_fn(|slot| self.balls.get(slot).map(|ball| ball.position)),
        });
        self.ticks += 1;
        self.reload = self.reload.saturating_sub(1);
        if self.time_left() <= 0.0 {
            let endless = self.level.rule == Rule::Endless;
            self.outcome = Some(if endless { Outcome::Won } else { Outcome::Lost });
        }
    }

    fn tick_world(&mut self, command: Command, events: &mut Vec<Event>) {
        // A game that has just been loaded gets its space here.
        self.world_parts();
        let Self { level, world, space, player: view, targets, hits, shots, reload, .. } = self;
        let (Some(plan), Some(state), Some(space)) = (&level.world, world, space.get_mut()) else {
            return;
        };
        let (first, now) = (Numbering::of(level, plan), self.ticks);
        let mut tick = Tick {
            level,
            plan,
            first,
            rules: self.rules,
            now,
            state,
            space,
            view,
            targets,
            hits,
            shots,
            reload,
            events,
        };
        self.outcome = tick.run(command);
    }
}
