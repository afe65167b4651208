//! The pages that wait for the player to go on: the briefing and the pause.

use super::{ArenaSession, Kind, Session};
use crate::app::menu::{Choice, GHOSTS_BUTTON, Menu, SETTINGS_BUTTON, Screen};
use crate::app::profile::SeriesPosition;
use crate::app::shell::Shell;
use crate::levels::Pack;
use crate::view::{Block, Form, with_weapon_keys};

impl ArenaSession {
    pub(super) fn waiting_menu(&self, shell: &Shell) -> Menu {
        let (mut menu, go) = match shell.screen {
            Screen::Briefing => (self.briefing(shell), "Start"),
            _ => (Menu::new(Form::Panel, "Paused"), "Resume"),
        };
        menu.block(shell.legend().of_arena(self.game.arena.level.world.as_ref()));
        let mut buttons = vec![(go, Choice::Play)];
        let is_a_run =
            matches!(self.kind, Kind::Classic | Kind::Series(SeriesPosition::Endless { .. }));
        if !is_a_run && self.is_under_way() {
            buttons.push(("Restart", Choice::Restart));
        }
        buttons.extend(self.attack.key.as_ref().map(|_| GHOSTS_BUTTON));
        buttons.push(SETTINGS_BUTTON);
        menu.buttons(buttons.into_iter().chain(shell.ways_out()));
        let advice = "{fly} flies through walls, and reads off places and names";
        menu.page.hint = self.level_in_file().map(|_| shell.legend().spell_out(advice));
        menu.backdrop = Some(Choice::Play);
        menu
    }

    fn briefing(&self, shell: &Shell) -> Menu {
        let (game, looks) = (&self.game, self.looks());
        let number = match (&self.kind, &self.source) {
            (Kind::Series(_), Some((pack, index))) if pack.levels.len() > 1 => Some(*index),
            _ => Some(game.level_index()).filter(|_| game.level_count > 1),
        };
        let noun = if self.pack().is_some_and(Pack::is_trials) { "Trial" } else { "Level" };
        let heading = match (number, looks.name.as_str()) {
            (None, "") => "Get ready".into(),
            (None, name) => name.into(),
            (Some(index), "") => format!("{noun} {}", index + 1),
            (Some(index), name) => format!("{noun} {} · {name}", index + 1),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.page.subheading.extend(self.source.as_ref().and_then(|(pack, _)| pack.credit()));
        let briefing = with_weapon_keys(&looks.briefing, game.arena.level.world.as_ref());
        menu.block(Block::Text(shell.legend().spell_out(&briefing)));
        let mut figures = vec![(seconds(game.arena.level.time_limit), "SECONDS")];
        if game.arena.bonus > 0.0 {
            figures.push((format!("+{}", seconds(game.arena.bonus)), "BONUS SECONDS"));
        }
        figures.extend(looks.par.map(|par| (seconds(par.gold), "FOR GOLD")));
        figures
            .extend(looks.par.and_then(|par| par.shots).map(|it| (it.to_string(), "PAR IN SHOTS")));
        menu.block(Block::Figures(figures));
        menu
    }
}

/// To the hundredth, with no zeros at the end.
fn seconds(seconds: f32) -> String {
    format!("{seconds:.2}").trim_end_matches('0').trim_end_matches('.').into()
}
