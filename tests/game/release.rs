//! A whole data folder that the first release wrote. It must open whole for ever, so never change it.

use std::fs;
use std::path::{Path, PathBuf};

use carom::internals::app::{Action, Control, Key, Screen};
use carom::internals::levels::Medal;
use carom::internals::view::{Block, Widget};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::commands::carom_in;
use crate::peek::Peek;
use crate::series::{after, roam};
use crate::support::at_title;

const SAVES: [(&[&str], &str); 5] = [
    (&["Classic save"], "classic"),
    (&["Campaign", "3"], "campaign"),
    (&["Endless", "Continue"], "endless"),
    (&["Your levels", "Continue"], "yours"),
    (&["Beam race", "Continue"], "race"),
];

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/releases/cf30662").join(name)
}

/// The classic save is made the oldest, as it was.
pub fn released_folder() -> TempDir {
    let copy = tempdir().unwrap();
    for inner in ["", "levels"] {
        fs::create_dir_all(copy.path().join(inner)).unwrap();
        let entries = kept("folder").join(inner).read_dir().unwrap().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.path().is_file()) {
            fs::copy(entry.path(), copy.path().join(inner).join(entry.file_name())).unwrap();
        }
    }
    let save = fs::File::options().append(true).open(copy.path().join("save.ron")).unwrap();
    save.set_modified(std::time::UNIX_EPOCH).unwrap();
    copy
}

/// Keys may have been added since.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(key, it)| assert_holds(&now[key], it))
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn status_and_the_replays_give_what_they_gave_then() {
    let folder = released_folder();
    let status = carom_in(folder.path(), "status --json");
    let then = fs::read_to_string(kept("status.json")).unwrap();
    let then = then.replace("./", &format!(".{}", std::path::MAIN_SEPARATOR.escape_default()));
    assert_holds(&status.json_lines()[0], &serde_json::from_str(&then).unwrap());
    assert!(status.stderr.is_empty() && !status.stdout.contains(r#""outdated":true"#));
    let summaries = fs::read_to_string(kept("replays.jsonl")).unwrap();
    for (name, then) in ["best", "last", "practice", "race"].into_iter().zip(summaries.lines()) {
        let now = carom_in(folder.path(), &format!("replay --headless {name}.replay"));
        assert_holds(&now.json_lines()[0], &serde_json::from_str(then).unwrap());
    }
}

#[test]
fn every_saved_game_goes_on_and_is_saved_again() {
    let folder = released_folder();
    for (choices, game) in SAVES {
        let mut app = after(folder.path(), choices);
        assert_eq!((app.screen(), app.showing().game, app.banner()), (Screen::Paused, game, None));
        let ticks = app.state().ticks();
        roam(&mut app, 20);
        let hash = app.state().state_hash();
        assert!(ticks > 0 && app.state().ticks() >= ticks + 20 && app.finish(), "{game}");
        assert_eq!(after(folder.path(), &["Continue"]).state().state_hash(), hash, "{game}");
    }
}

#[test]
fn the_medals_the_scores_and_the_settings_are_shown() {
    let folder = released_folder();
    let medals = |choices: &[&str]| {
        let cells = after(folder.path(), choices)
            .page()
            .unwrap()
            .rows
            .into_iter()
            .flat_map(|row| row.cells);
        Vec::from_iter(cells.filter_map(|cell| match cell.widget {
            Widget::Level { best, is_outdated: false } => best,
            _ => None,
        }))
    };
    assert_eq!(medals(&["Campaign"]), [Some(Medal::Gold); 2]);
    assert_eq!(medals(&["Your levels"]), [Some(Medal::Gold)]);
    assert_eq!(medals(&["Your levels", "Café carom"]).len(), 1);

    let Block::Table { lines, .. } = &after(folder.path(), &["Scores"]).page().unwrap().blocks[0]
    else {
        panic!("there are no scores")
    };
    assert_eq!(lines[0][..3], ["1", "Zoë", "421"]);
    let input = at_title(folder.path()).settings().input.clone();
    assert_eq!((input.sensitivity, input.invert_mouse), (1.15, true));
    assert_eq!(input.bindings.of(Action::Forward)[0], Control::Key(Key::I));
}
