//! Figures and progress in words, as several pages give them.

use crate::app::profile::{Cup, SaveSlot, Saves, SeriesPosition};
use crate::arena::TICK;
use crate::levels::{Pack, Venue};
use crate::race::COUNTDOWN_TICKS;
use crate::view::Stopwatch;

pub fn duration(ticks: u32) -> String {
    Stopwatch::of(ticks).to_string()
}

/// What a golfer calls a win in so many `shots`.
pub fn golf_name(shots: u32, par: u32) -> String {
    match i64::from(shots) - i64::from(par) {
        _ if shots == 1 => "Hole in one!".into(),
        ..-2 => "Albatross!".into(),
        -2 => "Eagle!".into(),
        -1 => "Birdie!".into(),
        0 => "Par!".into(),
        1 => "Bogey".into(),
        2 => "Double bogey".into(),
        over => format!("{over} over par"),
    }
}

pub fn shots(count: u32) -> String {
    format!("{count} shot{}", if count == 1 { "" } else { "s" })
}

/// Balls that score twice make up for misses, as far as 100%.
pub fn accuracy(hits: u32, shots: u32) -> String {
    let hits = hits.min(shots);
    if shots == 0 { "–".into() } else { format!("{:.0}%", 100.0 * hits as f32 / shots as f32) }
}

pub fn race_title(venue: Venue, cup: Option<Cup>) -> String {
    let round = cup.map(|cup| format!("Race {} of {} · ", cup.raced + 1, Venue::CUP.len()));
    round.unwrap_or_default() + &venue.name()
}

/// How far the game in `slot` has got.
pub(super) fn progress(saves: &Saves, slot: SaveSlot) -> Option<String> {
    let (place, game) = match slot {
        SaveSlot::Classic => {
            let game = saves.classic.game.as_ref()?;
            (format!("Level {} · score {}", game.level_index() + 1, game.score().hits), Some(game))
        }
        SaveSlot::Series(series) => {
            let bookmark = saves.bookmark(series);
            let place = match bookmark.place.as_ref()? {
                SeriesPosition::Endless { cleared, .. } => {
                    format!("Endless, arena {}", cleared + 1)
                }
                SeriesPosition::Campaign { level } => {
                    format!("Campaign, level {}", Pack::built_in().index_of(level).unwrap_or(0) + 1)
                }
                SeriesPosition::Trials { level } => {
                    format!("Trial {}", Pack::trials().index_of(level).unwrap_or(0) + 1)
                }
                SeriesPosition::Yours { file, .. } => file.clone(),
            };
            let run = if bookmark.full_run.is_some() { " of a full run" } else { "" };
            (place + run, bookmark.play.as_ref().map(|play| &play.game))
        }
        SaveSlot::Race => {
            let ticks =
                saves.race.replay.as_ref().map(|it| it.ticks().saturating_sub(COUNTDOWN_TICKS));
            let time = ticks.map(|ticks| format!(" · {}", Stopwatch(ticks as f32 * TICK)));
            (race_title(saves.race.venue()?, saves.race.cup) + &time.unwrap_or_default(), None)
        }
    };
    let left = game.map(|game| format!(" · {:.1} s left", game.arena.time_left()));
    Some(place + &left.unwrap_or_default())
}
