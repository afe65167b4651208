//! The pages after a shooting game has ended.

use super::{Choice, Menu, accuracy, duration};
use crate::app::run::Mode;
use crate::app::{App, Records, Screen};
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

impl App {
    pub(super) fn results_menu(&self) -> Menu {
        if self.is_against_par() { self.time_menu() } else { self.score_menu() }
    }

    /// The result of a game that is played for its hits.
    fn score_menu(&self) -> Menu {
        let (game, score) = (self.game(), self.game().score());
        let mut menu = self.outcome_menu("You win!");
        let mut figures = vec![
            (score.hits.to_string(), "HITS"),
            (accuracy(score.hits, score.shots), "ACCURACY"),
            (score.levels.to_string(), "LEVELS FINISHED"),
        ];
        let best = self.scores.best().filter(|_| self.is_ranked());
        figures.extend(best.map(|best| (best.hits.to_string(), "BEST HITS")));
        menu.block(Block::Figures(figures));
        menu.block(level_table(game, &self.run.campaign));

        let mut buttons = vec![("Play again", Choice::StartOver)];
        let signature = self.signature.as_ref();
        if let Some(place) = signature.and_then(|it| self.scores.place_of(&it.record)) {
            menu.block(Block::Text(match place {
                0 => "A new high score!".into(),
                _ => format!("This game is number {} in the top ten.", place + 1),
            }));
            buttons.insert(0, ("Enter name", Choice::Open(Screen::Name)));
        }
        if self.demo.is_some() {
            buttons.push(("Scores", Choice::Open(Screen::Scores)));
        }
        menu.buttons(buttons.into_iter().chain(self.ways_out()));
        menu
    }

    /// Whether the game at hand is one level that is played for its time, and not for its hits.
    fn is_against_par(&self) -> bool {
        let is_timed = self.run.looks().par.is_some() || self.game().arena.level.world.is_some();
        !matches!(self.run.mode, Mode::Plain) || (is_timed && self.game().level_count == 1)
    }

    /// The result of a level that is played for its time.
    fn time_menu(&self) -> Menu {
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
    fn outcome_menu(&self, praise: &str) -> Menu {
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

fn level_table(game: &Game, campaign: &LevelSequence) -> Block {
    let arena = &game.arena;
    let last = LevelResult { hits: arena.hits, shots: arena.shots, ticks: arena.ticks };
    let levels = game.results.iter().chain([&last]).zip(campaign.levels()).zip(1..);
    // A long pack shows its latest levels.
    let levels = levels.skip((game.results.len() + 1).saturating_sub(MAX_LINES));
    let lines = levels.map(|((&LevelResult { hits, shots, ticks }, stage), number)| {
        let name = &stage.looks.name;
        let name = if game.level_count > 1 { format!("{number}  {name}") } else { name.clone() };
        vec![name, hits.to_string(), shots.to_string(), accuracy(hits, shots), duration(ticks)]
    });
    Block::Table { columns: &RESULT_COLUMNS, lines: lines.collect(), highlight: None }
}
