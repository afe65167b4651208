//! A game that is played from the command line's options instead of by a person.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use super::parse::{self, misuse};
use crate::arena::{self, Game};
use crate::levels::{LevelSequence, Pack, Selection, Venue};
use crate::physics::Pose;
use crate::race::{self, Difficulty, MAX_RACERS, PLAYER, Plan, Race, Rules};
use crate::replay::{GameState, Simulation, Words};

#[derive(Debug, clap::Args)]
pub struct Script {
    /// Play only this: 1 to 6, a campaign level's or a trial's name, random:SEED, race:SEED, a level file or a pack
    /// [default: the whole classic game]
    #[arg(long, value_name = "L")]
    level: Option<PathBuf>,

    /// Start here instead of at the level's start
    #[arg(long, value_name = "X,Y,Z", value_parser = parse::point, allow_hyphen_values = true)]
    at: Option<Vec3>,

    /// Look this way, in radians; 0 is along +z and more is to the right
    #[arg(long, value_name = "R", value_parser = parse::finite, allow_hyphen_values = true)]
    yaw: Option<f32>,

    /// Look this far up, in radians
    #[arg(long, value_name = "R", value_parser = parse::finite, allow_hyphen_values = true)]
    pitch: Option<f32>,

    /// Hold fire from tick A to tick B; the first tick is 1, and each lasts 0.003 s
    #[arg(long, value_name = "A-B", value_delimiter = ',', value_parser = parse::ticks)]
    fire: Vec<RangeInclusive<u32>>,

    /// Move forward, or in a race thrust, during these ticks
    #[arg(long, value_name = "A-B", value_delimiter = ',', value_parser = parse::ticks)]
    forward: Vec<RangeInclusive<u32>>,

    /// Hold jump during these ticks, in a level where the player walks
    #[arg(long, value_name = "A-B", value_delimiter = ',', value_parser = parse::ticks)]
    jump: Vec<RangeInclusive<u32>>,

    /// Crouch during these ticks, in a level where the player walks
    #[arg(long, value_name = "A-B", value_delimiter = ',', value_parser = parse::ticks)]
    crouch: Vec<RangeInclusive<u32>>,

    /// Let the bot play
    #[arg(long, conflicts_with_all = ["fire", "forward", "jump", "crouch"])]
    bot: bool,

    /// The player's ship in a race: kestrel, stiletto or mastiff [default: kestrel]
    #[arg(long, value_name = "NAME")]
    ship: Option<String>,

    /// How well the opponents in a race fly [default: normal]
    #[arg(long, value_enum)]
    difficulty: Option<Difficulty>,
}

/// A script under way.
pub struct Run<'a> {
    script: &'a Script,
    bot: arena::Bot,
    pub simulation: Simulation,
    /// What its levels were read from.
    pub pack: Option<Box<Pack>>,
}

impl Script {
    pub fn start(&self) -> Result<Run<'_>> {
        let classic = || Ok(Selection::Levels(LevelSequence::classic(), None));
        let (simulation, pack) =
            match self.level.as_deref().map_or_else(classic, Selection::named)? {
                Selection::Levels(levels, pack) => {
                    (Simulation::of_game(self.game(&levels)?, levels), pack)
                }
                Selection::Race(venue) => (Simulation::of_race(self.race(venue)?), None),
            };
        Ok(Run { script: self, bot: arena::Bot::default(), simulation, pack })
    }

    fn game(&self, levels: &LevelSequence) -> Result<Game> {
        let is_stray = self.ship.is_some() || self.difficulty.is_some();
        ensure!(!is_stray, misuse("--ship and --difficulty need --level race:SEED"));
        let mut game = levels.new_game();
        let start = game.arena.player;
        let pose = start.facing(self.yaw.unwrap_or(start.yaw), self.pitch.unwrap_or(start.pitch));
        match self.at {
            Some(position) => game.arena.place_player(Pose { position, ..pose }).context("--at")?,
            None => game.arena.player = pose,
        }
        Ok(game)
    }

    fn race(&self, venue: Venue) -> Result<Race> {
        let is_posed = self.at.is_some() || self.yaw.is_some() || self.pitch.is_some();
        let is_stray = is_posed || !self.jump.is_empty() || !self.crouch.is_empty();
        ensure!(!is_stray, misuse("--at, --yaw, --pitch, --jump and --crouch are not for a race"));
        let rules = Rules::standard();
        let names: Vec<_> = rules.ships.iter().map(|ship| ship.name.to_lowercase()).collect();
        let wanted = self.ship.as_ref().unwrap_or(&names[0]).to_lowercase();
        let Some(ship) = names.iter().position(|name| *name == wanted) else {
            return Err(misuse(format!("there is no ship '{wanted}'; try {}", names.join(", "))));
        };
        Ok(Race::new(Plan::new(rules, venue.0, ship).into()))
    }

    /// Whether fire, forward, jump and crouch are held.
    fn held_on(&self, tick: u32) -> [bool; 4] {
        let Self { fire, forward, jump, crouch, .. } = self;
        [fire, forward, jump, crouch].map(|held| held.iter().any(|ticks| ticks.contains(&tick)))
    }

    fn command(&self, game: &Game) -> arena::Command {
        let [fire, forward, jump, crouch] = self.held_on(game.ticks() + 1);
        let movement = Vec3::Z * f32::from(forward);
        arena::Command {
            movement,
            fire,
            jump,
            crouch,
            ..arena::Command::looking(game.arena.player)
        }
    }

    fn race_commands(&self, race: &Race) -> [race::Command; MAX_RACERS] {
        let mut commands = race::Bot::from(self.difficulty.unwrap_or_default()).commands(race);
        let [fire, forward, ..] = self.held_on(race.state.ticks + 1);
        commands[PLAYER] = match self.bot {
            true => race::Bot::from(Difficulty::Hard).command(race, PLAYER),
            false => race::Command {
                fire,
                throttle: race::Command::level(forward.into()),
                ..Default::default()
            },
        };
        commands
    }
}

impl Run<'_> {
    pub fn state(&self) -> GameState<'_> {
        self.simulation.state()
    }

    /// Plays a tick, unless the game has ended or reached `last_tick`, and returns its commands.
    pub fn tick(&mut self, last_tick: u32) -> Option<Words> {
        let is_over = match self.state() {
            GameState::Arena { game, .. } => game.outcome().is_some(),
            GameState::Race { race, .. } => race.is_over(),
        };
        let Self { script, bot, simulation, .. } = self;
        (!is_over && simulation.state().ticks() < last_tick).then(|| {
            simulation.tick(|state| match state {
                GameState::Arena { game, .. } if script.bot => bot.command(&game.arena).into(),
                GameState::Arena { game, .. } => script.command(game).into(),
                GameState::Race { race, .. } => script.race_commands(race).into(),
            })
        })
    }
}
