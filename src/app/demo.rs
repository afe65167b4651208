//! The bot's endless game behind the title.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use glam::Vec2;

use super::clock::Clock;
use crate::arena::{Bot, Event, Game};
use crate::levels::LevelSequence;
use crate::view::{Moment, View};

/// The bot's aim jumps from target to target, so the camera trails it by about this many seconds.
const CAMERA_LAG: f32 = 0.35;

#[derive(Debug)]
pub(super) struct Demo {
    campaign: LevelSequence,
    game: Game,
    bot: Bot,
    clock: Clock,
    /// The camera's yaw and pitch.
    view: Vec2,
    unheard: Vec<Event>,
}

impl Demo {
    pub fn new(campaign: LevelSequence) -> Self {
        let game = campaign.new_game();
        let view = Vec2::new(game.arena.player.yaw, game.arena.player.pitch);
        let (bot, clock, unheard) = Default::default();
        Self { campaign, game, bot, clock, view, unheard }
    }

    pub fn update(&mut self, elapsed: Duration, view: &mut View) {
        self.clock.add(elapsed);
        while self.clock.take_tick() {
            let command = self.bot.command(&self.game.arena);
            self.game.arena.tick(command, &mut self.unheard);
            view.witness(&self.game.arena, &self.unheard);
            self.unheard.clear();
            if self.game.arena.outcome.is_some() && !self.campaign.advance(&mut self.game) {
                self.game = self.campaign.new_game();
            }
        }
        let aim = self.game.arena.player;
        let shorter_way = (aim.yaw - self.view.x + PI).rem_euclid(TAU) - PI;
        let share = 1.0 - (-elapsed.as_secs_f32() / CAMERA_LAG).exp();
        self.view += Vec2::new(shorter_way, aim.pitch - self.view.y) * share;
    }

    pub fn moment(&self) -> Moment<'_> {
        let (arena, looks) = (&self.game.arena, self.campaign.looks(&self.game));
        Moment { arena, looks, blend: self.clock.blend(), yaw: self.view.x, pitch: self.view.y }
    }
}
