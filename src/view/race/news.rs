//! What has lately happened to the player, for the HUD to tell.

use crate::physics::TICK;
use crate::race::{Event, PLAYER, Race, Role};

/// An event to announce, with the index of the body that it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Headline {
    Collected(usize),
    Destroyed(usize),
    DestroyedBy(usize),
}

/// The latest event of each kind, with its tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub headline: Option<(Headline, u32)>,
    pub hurt: Option<u32>,
    pub scored: Option<u32>,
}

impl News {
    pub(super) fn note(&mut self, race: &Race, event: Event) {
        let now = race.state.ticks;
        let headline = match event {
            Event::Hurt { body: PLAYER, .. } => return self.hurt = Some(now),
            Event::Hurt { by: PLAYER, .. } => return self.scored = Some(now),
            Event::Collected { body: PLAYER, power_up } => Headline::Collected(power_up),
            Event::Destroyed { body: PLAYER, by } => Headline::DestroyedBy(by),
            Event::Destroyed { body, by: PLAYER } if *race.role(body) != Role::Traffic => {
                Headline::Destroyed(body)
            }
            _ => return,
        };
        self.headline = Some((headline, now));
    }

    /// From 1 at `tick` to 0 after `seconds`.
    pub fn freshness(race: &Race, tick: Option<u32>, seconds: f32) -> f32 {
        let age = |tick| race.state.ticks.saturating_sub(tick) as f32 * TICK;
        tick.map_or(0.0, |tick| (1.0 - age(tick) / seconds).max(0.0))
    }
}
