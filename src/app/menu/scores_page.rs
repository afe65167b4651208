//! The top ten, the chart of the latest games, and the replays that are kept.

use super::{Choice, Menu, accuracy, duration};
use crate::app::App;
use crate::app::keeping::Kept;
use crate::app::scores::{Record, TOP};
use crate::view::{Block, Column, Form};

const TOP_COLUMNS: [Column; 7] = [
    Column::numbers("", 0.06),
    Column::words("NAME", 0.34),
    Column::numbers("HITS", 0.09),
    Column::numbers("SHOTS", 0.11),
    Column::numbers("ACCURACY", 0.15),
    Column::numbers("LEVELS", 0.12),
    Column::numbers("TIME", 0.13),
];

impl App {
    pub(super) fn scores_menu(&self) -> Menu {
        let mut menu = Menu::new(Form::Panel, "Scores");
        let history = self.scores.history();
        if history.is_empty() {
            menu.block(Block::Text(
                "Finish a classic game, won or lost, and it will be here.".into(),
            ));
        } else {
            let mut top = self.scores.top();
            let lines = (1..=TOP).map(|place| top_line(place, top.next())).collect();
            let highlight = history.last().and_then(|latest| self.scores.place_of(latest));
            menu.block(Block::Table { columns: &TOP_COLUMNS, lines, highlight });
            let values = history.iter().map(|game| game.score.hits).collect();
            menu.block(Block::Chart { title: "HITS IN EACH GAME, OLDEST FIRST".into(), values });
        }
        let replays = [
            ("Watch the last game", Kept::Last),
            ("Watch the best game", Kept::Best),
            ("Watch the last level", Kept::Practice),
        ];
        let replays = (replays.into_iter())
            .filter(|replay| self.keeping.as_ref().is_some_and(|it| it.has_replay(replay.1)))
            .map(|(text, kept)| (text, Choice::Watch(kept)));
        menu.buttons([("Back", Choice::Back)].into_iter().chain(replays));
        menu
    }
}

fn top_line(place: usize, record: Option<&Record>) -> Vec<String> {
    let Some(Record { name, score, ticks, .. }) = record else { return vec![place.to_string()] };
    vec![
        place.to_string(),
        name.clone(),
        score.hits.to_string(),
        score.shots.to_string(),
        accuracy(score.hits, score.shots),
        score.levels.to_string(),
        duration(*ticks),
    ]
}
