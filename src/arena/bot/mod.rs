//! A player that sees the arena and answers with the same [`Command`] as a person.
//!
//! In a world it first follows the level's route, if there is one. Then it runs errands, the nearest
//! first, and shoots what it can on the way. It tries each jump and each shot in a forecast before
//! it makes it, by the game's own physics.

mod ballistics;
mod classic;
mod errands;
mod forecast;
mod gunner;
mod legs;
mod map;
mod moves;
mod navigator;
mod pushing;
mod rehearsal;
mod route;
mod search;
mod survey;
mod world_bot;

use self::classic::ClassicBot;
use self::world_bot::WorldBot;
use super::{Arena, Command, Numbering, WorldDef, WorldState};
use crate::physics::{Space, Walker};

/// In radians a second: brisk, but watchable.
const TURN_SPEED: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct Bot {
    classic: ClassicBot,
    world_bot: WorldBot,
    /// The tick that follows its latest command. Any other belongs to a level that is new to it.
    expected: u32,
}

impl Bot {
    /// What to do on the next tick of `arena`.
    pub fn command(&mut self, arena: &Arena) -> Command {
        let Some((plan, state, space)) = arena.world_parts() else {
            return self.classic.command(arena);
        };
        if std::mem::replace(&mut self.expected, arena.ticks + 1) != arena.ticks {
            self.world_bot = WorldBot::default();
        }
        let first = Numbering::of(&arena.level, plan);
        self.world_bot.command(Sight { arena, plan, state, space, first })
    }

    /// How many steps of the level's route are behind it.
    pub fn steps_done(&self) -> usize {
        self.world_bot.steps_done()
    }

    /// What it is doing, in a few words.
    pub fn activity(&self) -> String {
        self.world_bot.activity()
    }
}

/// What the bot sees: an arena that has a world, taken apart.
#[derive(Clone, Copy)]
struct Sight<'a> {
    arena: &'a Arena,
    plan: &'a WorldDef,
    state: &'a WorldState,
    space: &'a Space,
    first: Numbering,
}

impl Sight<'_> {
    fn walker(self) -> Walker {
        self.state.player.walker
    }

    fn seconds_since(self, tick: u32) -> f32 {
        (self.arena.ticks - tick) as f32 * super::TICK
    }
}
