//! The title, and the bot's endless game behind it.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use super::Session;
use crate::app::menu::Screen;
use crate::app::profile::Profile;
use crate::app::shell::{Clock, Shell};
use crate::arena::{Bot, Event, Game};
use crate::levels::LevelSequence;
use crate::physics::Pose;
use crate::replay::GameState;
use crate::view::Moment;

/// The bot's aim jumps from target to target, so the camera trails it by about this many seconds.
const CAMERA_LAG: f32 = 0.35;

#[derive(Debug)]
pub struct TitleSession {
    levels: LevelSequence,
    game: Game,
    bot: Bot,
    clock: Clock,
    camera: Pose,
    events: Vec<Event>,
}

impl Default for TitleSession {
    fn default() -> Self {
        let levels = LevelSequence::classic();
        let (game, (bot, clock, events)) = (levels.new_game(), Default::default());
        Self { camera: game.arena.player, levels, game, bot, clock, events }
    }
}

impl TitleSession {
    fn state(&self) -> GameState<'_> {
        GameState::Arena {
            game: &self.game,
            looks: self.levels.looks(&self.game),
            events: &self.events,
        }
    }
}

impl Session for TitleSession {
    fn name(&self) -> &'static str {
        "demo"
    }

    fn moment(&self, _: &Shell) -> Moment<'_> {
        Moment { blend: self.clock.blend(), aim: Some(self.camera), ..Moment::latest(self.state()) }
    }

    fn enter(&mut self, shell: &mut Shell, _: &Profile) {
        shell.show(Screen::Title);
    }

    fn moves_by_itself(&self, shell: &Shell) -> bool {
        shell.screen == Screen::Title && !shell.settings.view.less_motion
    }

    fn animate(&mut self, elapsed: Duration, shell: &mut Shell) {
        self.clock.add(elapsed);
        while self.clock.take_tick() {
            self.events.clear();
            self.game.arena.tick(self.bot.command(&self.game.arena), &mut self.events);
            // It is seen, and not heard.
            shell.draw.view.witness(self.state());
            if self.game.arena.outcome.is_some() && !self.levels.advance(&mut self.game) {
                self.game = self.levels.new_game();
            }
        }
        let (aim, camera) = (self.game.arena.player, &mut self.camera);
        let share = 1.0 - (-elapsed.as_secs_f32() / CAMERA_LAG).exp();
        camera.yaw += ((aim.yaw - camera.yaw + PI).rem_euclid(TAU) - PI) * share;
        camera.pitch += (aim.pitch - camera.pitch) * share;
    }
}
