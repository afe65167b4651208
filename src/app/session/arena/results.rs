//! The pages after a shooting game has ended.

use super::{ArenaSession, Kind};
use crate::app::menu::{Choice, Launch, Menu, Screen, accuracy, duration};
use crate::app::profile::{Profile, SeriesPosition};
use crate::app::shell::Shell;
use crate::arena::{Arena, Game, LevelResult, Outcome};
use crate::levels::LevelSequence;
use crate::view::{Block, Column, Form, Tone};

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
            (accuracy(score.hits, score.shots), "ACCURACY"),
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

    /// The result of a level that is played for its time.
    fn time_menu(&self, shell: &Shell, profile: &Profile) -> Menu {
        let Arena { hits, shots, ticks, outcome, .. } = self.game.arena;
        let won = outcome == Some(Outcome::Won);
        let next = self.next_position().filter(|_| won);
        let mut menu = self.outcome_menu(match self.kind {
            Kind::Series(SeriesPosition::Campaign { .. } | SeriesPosition::Trials { .. })
                if next.is_none() =>
            {
                "That was the last level!"
            }
            _ => "Level won!",
        });
        let mut figures = vec![(duration(ticks), "TIME"), (accuracy(hits, shots), "ACCURACY")];
        let mut buttons =
            vec![(if won { "Play again" } else { "Try again" }, Choice::Launch(Launch::Again))];
        if let Some(key) = self.record_key() {
            let best = profile.records.best(&key).filter(|best| !best.is_outdated);
            let label = if self.is_new_best { "NEW BEST!" } else { "BEST" };
            figures.extend(best.map(|best| (duration(best.ticks), label)));
            buttons.push(("Levels", Choice::Levels));
        } else if let Kind::Series(SeriesPosition::Endless { cleared, .. }) = self.kind {
            figures.push(((cleared + u32::from(won)).to_string(), "CLEARED"));
            figures.push((profile.records.endless.to_string(), "MOST CLEARED"));
            buttons =
                Vec::from_iter((!won).then_some(("Start anew", Choice::Launch(Launch::Endless))));
        }
        if next.is_some() {
            buttons.insert(0, ("Next level", Choice::Launch(Launch::Next)));
        }
        if let Some(par) = self.looks().par.filter(|_| won && !self.editing.has_jumped_in) {
            menu.block(Block::Medals { par, earned: par.medal(ticks, shots) });
        }
        menu.block(Block::Figures(figures));
        menu.buttons(buttons.into_iter().chain(shell.ways_out()));
        menu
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
        vec![name, hits.to_string(), shots.to_string(), accuracy(hits, shots), duration(ticks)]
    });
    Block::Table { columns: &RESULT_COLUMNS, lines: lines.collect(), highlight: None }
}
