//! A game that is played from the command line's options instead of by a person.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::Vec3;

use super::parse;
use crate::arena::{Bot, Command, Event, Game};
use crate::levels::LevelSequence;
use crate::physics::Pose;
use crate::race::Difficulty;

#[derive(Debug, clap::Args)]
pub struct Script {
    /// Play only this: 1 to 6, a campaign level's name, random:SEED, race:SEED, a level file or a pack
    /// [default: the whole classic game]
    #[arg(long, value_name = "L")]
    pub(super) level: Option<PathBuf>,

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
    pub(super) bot: bool,

    /// The player's ship in a race: kestrel, stiletto or mastiff [default: kestrel]
    #[arg(long, value_name = "NAME")]
    pub(super) ship: Option<String>,

    /// How well the opponents in a race fly [default: normal]
    #[arg(long, value_enum)]
    pub(super) difficulty: Option<Difficulty>,
}

/// A script under way.
pub struct Run<'a> {
    script: &'a Script,
    bot: Bot,
    pub campaign: LevelSequence,
    pub game: Game,
    /// What happened on the latest tick.
    pub events: Vec<Event>,
}

impl Script {
    /// Whether fire, forward, jump and crouch are held.
    pub(super) fn held_on(&self, tick: u32) -> [bool; 4] {
        let Self { fire, forward, jump, crouch, .. } = self;
        [fire, forward, jump, crouch].map(|held| held.iter().any(|ticks| ticks.contains(&tick)))
    }

    /// Whether it has options that only the shooting game has a use for.
    pub(super) fn places_a_walker(&self) -> bool {
        let is_posed = self.at.is_some() || self.yaw.is_some() || self.pitch.is_some();
        is_posed || !self.jump.is_empty() || !self.crouch.is_empty()
    }

    pub fn start(&self) -> Result<Run<'_>> {
        let campaign = super::campaign(self.level.as_deref())?;
        let mut game = campaign.new_game();
        let start = game.arena.player;
        let pose = start.facing(self.yaw.unwrap_or(start.yaw), self.pitch.unwrap_or(start.pitch));
        match self.at {
            Some(position) => game.arena.place_player(Pose { position, ..pose }).context("--at")?,
            None => game.arena.player = pose,
        }
        Ok(Run { script: self, bot: Bot::default(), campaign, game, events: Vec::new() })
    }
}

impl Run<'_> {
    /// Plays a tick, unless the game has ended or reached `last_tick`, and returns its command.
    pub fn tick(&mut self, last_tick: u32) -> Option<Command> {
        let game = &mut self.game;
        if game.outcome().is_some() || game.ticks() >= last_tick {
            return None;
        }
        self.campaign.advance(game);
        let command = if self.script.bot {
            self.bot.command(&game.arena)
        } else {
            let [fire, forward, jump, crouch] = self.script.held_on(game.ticks() + 1);
            let movement = Vec3::Z * f32::from(forward);
            Command { movement, fire, jump, crouch, ..Command::looking(game.arena.player) }
        };
        self.events.clear();
        game.arena.tick(command, &mut self.events);
        Some(command)
    }
}
