//! The page after a level that is a game by itself, and is played against a par.

use super::{Choice, Menu, accuracy, duration};
use crate::app::run::Mode;
use crate::app::{App, Records};
use crate::arena::{Arena, Outcome};
use crate::view::{Block, Form, Tone};

impl App {
    pub(super) fn level_result_menu(&self) -> Menu {
        let Arena { hits, shots, ticks, outcome, .. } = self.game().arena;
        let (won, mode) = (outcome == Some(Outcome::Won), &self.run.mode);
        let next = mode.next().filter(|_| won);
        let mut menu = self.outcome_menu(match mode {
            Mode::Level { path: None, .. } if next.is_none() => "That was the last level!",
            _ => "Level won!",
        });
        let mut figures = vec![(duration(ticks), "TIME"), (accuracy(hits, shots), "ACCURACY")];
        let mut buttons = vec![(if won { "Play again" } else { "Try again" }, Choice::StartOver)];
        match mode {
            Mode::Plain => {}
            Mode::Level { pack, index, .. } => {
                let key = Records::key(&pack.id(*index), &self.game().arena.level);
                let best = self.journal.records.levels.get(&key);
                let is_new = won && self.journal.best_before.is_some_and(|it| ticks < it.ticks);
                let label = if is_new { "NEW BEST!" } else { "BEST" };
                figures.extend(best.map(|best| (duration(best.ticks), label)));
                buttons.push(("Levels", Choice::Levels));
            }
            Mode::Endless { cleared, .. } => {
                figures.push(((cleared + u32::from(won)).to_string(), "CLEARED"));
                figures.push((self.journal.records.endless.to_string(), "MOST CLEARED"));
                buttons = Vec::from_iter((!won).then_some(("Start anew", Choice::StartEndless)));
            }
        }
        if next.is_some() {
            buttons.insert(0, ("Next level", Choice::GoOn));
        }
        if let Some(par) = self.run.looks().par.filter(|_| won && !self.run.has_jumped_in()) {
            menu.block(Block::Medals { par, earned: par.medal(ticks) });
        }
        menu.block(Block::Figures(figures));
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    /// An empty page under `praise`, or else under the cause of the loss.
    pub(super) fn outcome_menu(&self, praise: &str) -> Menu {
        let arena = &self.game().arena;
        let (heading, tone) = match arena.outcome {
            Some(Outcome::Won) => (praise, Tone::Good),
            _ if arena.is_player_dead() => ("Knocked out", Tone::Bad),
            _ => ("Time’s up", Tone::Bad),
        };
        let mut menu = Menu::new(Form::Panel, heading);
        menu.page.tone = tone;
        menu
    }
}
