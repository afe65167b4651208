//! The pages after a shooting game has ended.

use super::{ArenaSession, Kind, Session};
use crate::app::menu::{
    Choice, GHOSTS_BUTTON, Launch, Menu, Screen, accuracy, duration, golf_name,
};
use crate::app::profile::{Profile, SeriesPosition};
use crate::app::shell::Shell;
use crate::arena::{Arena, Game, LevelResult, Outcome};
use crate::levels::LevelSequence;
use crate::view::{Block, Column, Form, Gap, Tone};

const MAX_LINES: usize = 12;
const RESULT_COLUMNS: [Column; 5] = [
    Column::words("LEVEL", 0.44),
    Column::numbers("HITS", 0.12),
    Column::numbers("SHOTS", 0.13),
    Column::numbers("ACCURACY", 0.17),
    Column::numbers("TIME", 0.14),
];

impl ArenaSession {
    pub(super) fn results_menu(&self, shell: &Shell, profile: &Profile) -> Menu {
        let is_timed = self.looks().par.is_some() || self.game.arena.level.world.is_some();
        match self.kind {
            Kind::Series(_) => self.time_menu(shell, profile),
            _ if is_timed && self.game.level_count == 1 => self.time_menu(shell, profile),
            _ => self.score_menu(shell, profile),
        }
    }

    /// The result of a game that is played for its hits.
    fn score_menu(&self, shell: &Shell, profile: &Profile) -> Menu {
        let (game, score) = (&self.game, self.game.score());
        let mut menu = self.outcome_menu("You win!");
        let mut figures = vec![
            (score.hits.to_string(), "HITS"),
            (accuracy(score.hits + game.enemy_hits(), score.shots), "ACCURACY"),
            (score.levels.to_string(), "LEVELS FINISHED"),
        ];
        let best = profile.scores.best().filter(|_| self.kind == Kind::Classic);
        figures.extend(best.map(|best| (best.hits.to_string(), "BEST HITS")));
        menu.block(Block::Figures(figures));
        menu.block(level_table(game, &self.levels));

        let mut buttons = vec![("Play again", Choice::Launch(Launch::Again))];
        let entry = self.score_entry.as_ref();
        if let Some(place) = entry.and_then(|it| profile.scores.place_of(&it.record)) {
            menu.block(Block::Text(match place {
                0 => "A new high score!".into(),
                _ => format!("This game is number {} in the top ten.", place + 1),
            }));
            buttons.insert(0, ("Enter name", Choice::Open(Screen::Name)));
        }
        if shell.has_title {
            buttons.push(("Scores", Choice::Open(Screen::Scores)));
        }
        menu.buttons(buttons.into_iter().chain(shell.ways_out()));
        menu
    }

    /// The result of a level that is played for its time, and perhaps for its shots.
    fn time_menu(&self, shell: &Shell, profile: &Profile) -> Menu {
        let Arena { shots, ticks, outcome, .. } = self.game.arena;
        let won = outcome == Some(Outcome::Won);
        let next = self.next_position().filter(|_| won);
        let mut menu = self.outcome_menu(&self.praise(next.is_none()));
        if let Some(par) = self.looks().par.filter(|_| won && !self.editing.has_jumped_in) {
            menu.block(Block::Medals { par, earned: par.medal(ticks, shots) });
        }
        menu.block(Block::Figures(self.figures(profile)));
        let splits = Vec::from_iter(self.attack.splits().filter(|_| self.attack.key.is_some()));
        if !splits.is_empty() {
            menu.block(Block::Splits(splits));
        }

        let mut buttons =
            Vec::from_iter(next.map(|_| ("Next level", Choice::Launch(Launch::Next))));
        if let Kind::Series(SeriesPosition::Endless { .. }) = self.kind {
            buttons.extend((!won).then_some(("Start anew", Choice::Launch(Launch::Endless))));
        } else if self.restart().is_some() {
            buttons.push((if won { "Play again" } else { "Try again" }, Choice::Restart));
            menu.page.hint = shell.legend().restart_hint();
        }
        if self.attack.key.is_some() {
            buttons.extend((self.kind != Kind::Single).then_some(("Levels", Choice::Levels)));
            buttons.extend(self.restart().map(|_| GHOSTS_BUTTON));
        }
        menu.buttons(buttons.into_iter().chain(shell.ways_out()));
        menu
    }

    fn praise(&self, is_last: bool) -> String {
        let golf = self.looks().par.and_then(|par| par.shots);
        match (&self.kind, golf) {
            _ if is_last && self.full_run.is_some() => "The full run is won!".into(),
            (_, Some(par)) => golf_name(self.game.arena.shots, par),
            (Kind::Series(SeriesPosition::Campaign { .. }), _) if is_last => {
                "That was the last level!".into()
            }
            _ => "Level won!".into(),
        }
    }

    fn figures(&self, profile: &Profile) -> Vec<(String, &'static str)> {
        let Arena { hits, shots, ticks, outcome, .. } = self.game.arena;
        let (par, won) = (self.looks().par, outcome == Some(Outcome::Won));
        let golf = par.and_then(|par| par.shots);
        let mut figures = vec![
            (duration(ticks), "TIME"),
            golf.map_or((accuracy(hits + self.game.enemy_hits(), shots), "ACCURACY"), |par| {
                (format!("{shots} / {par}"), "SHOTS / PAR")
            }),
        ];
        let best = self.attack.key.as_ref().and_then(|key| profile.records.best(key, par));
        if let Some(best) = best.filter(|best| !best.is_outdated) {
            let earlier = self.earlier_best.unwrap_or(best);
            figures.push(match Gap::between(best.ticks, earlier.ticks) {
                Gap(0) => (duration(best.ticks), "BEST"),
                gap => (gap.to_string(), "NEW BEST!"),
            });
            let label = if best.shots < earlier.shots { "FEWEST YET!" } else { "FEWEST SHOTS" };
            let has_room = golf.is_some() && self.full_run.is_none();
            figures.extend(has_room.then(|| (best.shots.to_string(), label)));
        }
        if let Some((run, ticks)) = self.full_run.as_ref().zip(self.full_run_ticks()) {
            figures.push((duration(ticks), "FULL RUN"));
            // Five figures do not fit, and here the run's gap matters more than the shots.
            if let Some(&best) = self.earlier_full_run.get(run.splits.len()) {
                figures.remove(1);
                figures.push((Gap::between(ticks, best).to_string(), "TO YOUR BEST RUN"));
            }
        }
        if let Kind::Series(SeriesPosition::Endless { cleared, .. }) = self.kind {
            figures.push(((cleared + u32::from(won)).to_string(), "CLEARED"));
            figures.push((profile.records.endless.to_string(), "MOST CLEARED"));
        }
        figures
    }

    /// An empty page under `praise`, or else under the cause of the loss.
    fn outcome_menu(&self, praise: &str) -> Menu {
        let arena = &self.game.arena;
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

fn level_table(game: &Game, sequence: &LevelSequence) -> Block {
    let arena = &game.arena;
    let last = LevelResult { hits: arena.hits, shots: arena.shots, ticks: arena.ticks };
    let levels = game.results.iter().chain([&last]).zip(sequence.levels()).zip(1..);
    // A long pack shows its latest levels.
    let levels = levels.skip((game.results.len() + 1).saturating_sub(MAX_LINES));
    let lines = levels.map(|((&LevelResult { hits, shots, ticks }, level), number)| {
        let name = &level.looks.name;
        let name = if game.level_count > 1 { format!("{number}  {name}") } else { name.clone() };
        let accuracy = accuracy(hits + game.enemy_hits_in(number - 1), shots);
        vec![name, hits.to_string(), shots.to_string(), accuracy, duration(ticks)]
    });
    Block::Table { columns: &RESULT_COLUMNS, lines: lines.collect(), highlight: None }
}
