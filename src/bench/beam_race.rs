//! The scene `race`: ten seconds of the beam race, from behind a bot in the thick of it.

use crate::levels::Quality;
use crate::physics::ticks_in;
use crate::race::{Bot, COUNTDOWN_TICKS, Difficulty, Plan, Race, Rules};
use crate::raster::Scene;
use crate::view::race::RaceView;

const SEED: u64 = 4;
const FIRST_TICK: u32 = COUNTDOWN_TICKS + ticks_in(3.0);
const TICKS: u32 = ticks_in(10.0);

#[derive(Debug)]
pub(super) struct BeamRace {
    race: Race,
    view: RaceView,
}

impl Default for BeamRace {
    fn default() -> Self {
        let mut view = RaceView::default();
        view.quality = Quality::Low;
        Self { race: Race::new(Plan::new(Rules::standard(), SEED, 0).into()), view }
    }
}

impl BeamRace {
    /// The same for a `progress`, whatever was shown before.
    pub fn at(&mut self, progress: f32) -> &Scene {
        let Self { race, view } = self;
        let tick = FIRST_TICK + (progress * TICKS as f32) as u32;
        if race.state.ticks > tick {
            *race = Race::new(race.plan.clone());
        }
        let (bot, mut events) = (Bot::from(Difficulty::Hard), Vec::new());
        while race.state.ticks < tick {
            events.clear();
            race.tick(&bot.commands(race), &mut events);
            view.witness(race, &events);
        }
        view.scene(race, 1.0)
    }
}
