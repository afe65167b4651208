//! Lights fade in and out when their switch turns, since a whole room that lights at once is a flash.

use crate::arena::{Arena, TICK};
use crate::textures::ramp;

const FADE_SECONDS: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Dimmer {
    /// Each switch that has been on, and how far on it is, from 0 to 1.
    levels: Vec<(String, f32)>,
    /// The latest tick that was witnessed.
    tick: u32,
}

impl Dimmer {
    /// After a jump in time, all is as the switches say at once.
    pub fn witness(&mut self, arena: &Arena) {
        let Some(state) = &arena.world else { return };
        let is_next = arena.ticks > 1 && arena.ticks == self.tick + 1;
        let step = if is_next { TICK / FADE_SECONDS } else { 1.0 };
        if !is_next {
            self.levels.retain(|(name, _)| state.is_on(name));
        }
        for name in &state.switches_on {
            if self.levels.iter().all(|(known, _)| known != name) {
                self.levels.push((name.clone(), 0.0));
            }
        }
        for (name, level) in &mut self.levels {
            *level = (*level + if state.is_on(name) { step } else { -step }).clamp(0.0, 1.0);
        }
        self.tick = arena.ticks;
    }

    /// How far on `switch` is, from 0 to 1.
    pub fn level(&self, switch: &str, arena: &Arena) -> f32 {
        if arena.ticks != self.tick || arena.ticks == 0 {
            return f32::from(arena.world.as_ref().is_some_and(|it| it.is_on(switch)));
        }
        self.levels.iter().find(|(name, _)| name == switch).map_or(0.0, |it| ramp(0.0, 1.0, it.1))
    }
}
