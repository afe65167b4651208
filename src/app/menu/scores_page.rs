//! The top ten, the chart of the latest games, and the replays that are kept.

use super::{Choice, Menu, accuracy, duration};
use crate::app::profile::{Profile, Record, ReplaySlot, TOP};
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

pub fn scores_menu(profile: &Profile) -> Menu {
    let mut menu = Menu::new(Form::Panel, "Scores");
    let history = profile.scores.history();
    if history.is_empty() {
        menu.block(Block::Text("Finish a classic game, won or lost, and it will be here.".into()));
    } else {
        let mut top = profile.scores.top();
        let lines = (1..=TOP).map(|place| top_line(place, top.next())).collect();
        let highlight = history.last().and_then(|latest| profile.scores.place_of(latest));
        menu.block(Block::Table { columns: &TOP_COLUMNS, lines, highlight });
        let values = history.iter().map(|game| game.score.hits).collect();
        menu.block(Block::Chart { title: "HITS IN EACH GAME, OLDEST FIRST".into(), values });
    }
    let replays = [
        ("Watch the last game", ReplaySlot::Last),
        ("Watch the best game", ReplaySlot::Best),
        ("Watch the last level", ReplaySlot::Practice),
        ("Watch the last win", ReplaySlot::Won),
    ];
    let replays = replays.into_iter().filter(|replay| profile.has_replay(replay.1));
    let replays = replays.map(|(text, slot)| (text, Choice::Watch(slot)));
    let buttons = Vec::from_iter([("Back", Choice::Back)].into_iter().chain(replays));
    let per_row = if buttons.len() > 4 { 3 } else { 4 };
    buttons.chunks(per_row).for_each(|row| menu.buttons(row.iter().copied()));
    menu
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
