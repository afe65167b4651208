//! What the page of ghosts says of each run, and whether that can be raced.

use std::sync::Arc;

use anyhow::Result;

use super::menu::{GhostEntry, duration, shots};
use super::profile::{Profile, Rival};
use crate::arena::Level;
use crate::levels::{Looks, Medal};
use crate::replay::{GameState, Replay};
use crate::view::RivalKind;

pub fn best_entry(key: &str, profile: &mut Profile) -> GhostEntry {
    let Some(rival) = profile.best_run(key) else {
        return closed("Your best run · none yet", "finish a run, and it will be here".into());
    };
    let file = profile.folder().map(|it| it.best_run(key).unwrap_or_else(|| it.runs.clone()));
    let hint = file.map(|file| format!("To share: {}", file.display()));
    open("Your best run", rival, hint.unwrap_or_default())
}

pub fn author_entry(
    key: &str,
    level: &Level,
    looks: &Looks,
    profile: &Profile,
) -> Option<GhostEntry> {
    let by = Some(&looks.author_run.as_ref()?.by).filter(|by| !by.is_empty());
    let title = by.map_or("The author’s run".into(), |by| format!("The author’s run, by {by}"));
    let best = profile.records.best(key, looks.par).filter(|best| !best.is_outdated);
    if best.and_then(|best| best.medal) < Some(Medal::Gold) {
        let why = "win gold to race or watch the author’s run";
        return Some(closed(&format!("{title} · needs gold"), why.into()));
    }
    Some(match Replay::of_author(level, looks)? {
        Ok(replay) => {
            let rival = Rival::new(RivalKind::Author, "the author’s run".into(), replay);
            open(&title, rival, "It earns the author’s medal".into())
        }
        Err(error) => closed(&format!("{title} · cannot be used"), format!("{error:#}")),
    })
}

/// `state` is that of the game at hand.
pub fn file_entry(name: String, rival: Result<Arc<Rival>>, state: Option<GameState>) -> GhostEntry {
    let rival = match rival {
        Ok(rival) => rival,
        Err(error) => return closed(&format!("{name} · cannot be read"), format!("{error:#}")),
    };
    let venue = rival.venue();
    match state.map(|state| rival.track_for(state)) {
        Some(Ok(_)) => open(&name, rival, "Race it from the start".into()),
        Some(Err(error)) => {
            let why = error.to_string();
            let text = why.replacen(&format!("{name} is"), &format!("{name} ·"), 1);
            GhostEntry { text, hint: why.clone(), rival: Some(rival), obstacle: Some(why) }
        }
        None => open(&format!("{name} · {venue}"), rival, format!("Race it on {venue}")),
    }
}

fn open(title: &str, rival: Arc<Rival>, hint: String) -> GhostEntry {
    // A race's replay goes on after the player's finish, unless it is kept as their best.
    let is_timed = rival.replay.plan().is_none() || rival.kind == RivalKind::Best;
    let time = is_timed.then(|| match rival.replay.score() {
        Some(score) if score.levels == 0 => "did not finish".into(),
        _ if rival.replay.levels().len() == 1 && !rival.replay.is_of_a_whole_level() => {
            "part of a run".into()
        }
        _ => duration(rival.ticks()),
    });
    let parts = [Some(title.into()), time, rival.replay.score().map(|score| shots(score.shots))];
    let text = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
    GhostEntry { text, hint, rival: Some(rival), obstacle: None }
}

fn closed(text: &str, why: String) -> GhostEntry {
    let mut hint = why.clone();
    hint.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    GhostEntry { text: text.into(), hint, rival: None, obstacle: Some(why) }
}
