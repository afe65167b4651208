//! What one game may replace of another's save, score and replays.

use std::fs;

use carom::internals::app::{
    App, DataFolder, Input, Key, Record, ReplaySlot, Saver, Scores, Screen,
};
use carom::internals::arena::Score;
use carom::internals::replay::Replay;
use carom::internals::store::read_text;
use tempfile::tempdir;

use crate::peek::Peek;
use crate::saving::{FIRST_SAVE, folder_with};
use crate::support::{at_title, choose, focused, launch, lose, tap, wait};
use carom::internals::app::Save;

fn has_save(files: &DataFolder) -> bool {
    files.game.peek(&mut Vec::new()).unwrap().game.is_some()
}

fn play_a_little(app: &mut App) {
    tap(app, Key::Enter);
    wait(app, 50);
    assert!(app.finish());
}

#[test]
fn the_save_stays_until_the_score_is_written() {
    let folder = folder_with(&[("save.ron", FIRST_SAVE), ("a file", "")]);
    let files = DataFolder::new(folder.path());
    for (scores_folder, is_writable) in [("a file", false), ("a folder", true)] {
        let scores = DataFolder::new(&folder.path().join(scores_folder)).scores;
        let saver = Saver::start(DataFolder { scores, ..files.clone() }).unwrap();
        saver.keep_score(|folder, notices| folder.scores.update(|_| {}, notices));
        saver.save(Save::Classic(Default::default()));
        assert_eq!(saver.finish(&mut Vec::new()), is_writable);
        assert_eq!(has_save(&files), !is_writable);
    }
}

#[test]
fn the_title_takes_up_a_game_that_another_copy_has_saved() {
    let folder = tempdir().unwrap();
    let (mut refocused, mut returning) = (at_title(folder.path()), launch(folder.path()));
    play_a_little(&mut launch(folder.path()));
    refocused.handle(Input::Focus(true));
    choose(&mut returning, "Title");
    for mut app in [refocused, returning] {
        choose(&mut app, "Classic game");
        ["Keep my game", "Continue"].into_iter().for_each(|text| choose(&mut app, text));
        assert_eq!(app.game().ticks(), 50);
    }
}

#[test]
fn starting_anew_is_saved_at_once() {
    let folder = folder_with(&[("save.ron", FIRST_SAVE)]);
    let mut app = at_title(folder.path());
    ["Classic game", "Start anew", "Title"].into_iter().for_each(|text| choose(&mut app, text));
    assert!(app.finish() && focused(&app) == "Classic game");
    assert!(!has_save(&DataFolder::new(folder.path())));
}

#[test]
fn practice_has_a_replay_of_its_own() {
    let folder = tempdir().unwrap();
    let (files, mut app) = (DataFolder::new(folder.path()), at_title(folder.path()));
    ["Practice", "Level 1"].into_iter().for_each(|text| choose(&mut app, text));
    lose(&mut app);
    ["Scores", "Watch the last level"].into_iter().for_each(|text| choose(&mut app, text));
    assert!(app.screen() == Screen::Watching && app.finish());
    assert!(
        files.replay(ReplaySlot::Practice).exists() && !files.replay(ReplaySlot::Last).exists()
    );
}

#[test]
fn a_recorded_game_that_ended_outlasts_one_that_did_not() {
    let folder = tempdir().unwrap();
    let (path, mut app) = (folder.path().join("mine.replay"), launch(folder.path()));
    app.record_to(path.clone());
    lose(&mut app);
    let ticks = app.game().ticks();
    choose(&mut app, "Play again");
    play_a_little(&mut app);
    assert_eq!(Replay::load(&path).unwrap().ticks(), ticks);
}

#[test]
fn a_lesser_game_does_not_stand_in_for_a_missing_best_replay() {
    let folder = tempdir().unwrap();
    let (files, score) = (DataFolder::new(folder.path()), Score { hits: 52, shots: 99, levels: 6 });
    let games = vec![Record { name: "Other".into(), score, ticks: 1, ended: 1 }];
    files.scores.write(&Scores { games }, &mut Vec::new()).unwrap();
    let mut app = launch(folder.path());
    lose(&mut app);
    assert!(
        app.finish()
            && files.replay(ReplaySlot::Last).exists()
            && !files.replay(ReplaySlot::Best).exists()
    );
}

#[test]
fn an_authors_run_finds_its_level_one_folder_up() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/campaign/runs/siege.replay");
    let decoded = Replay::decode(&fs::read(path).unwrap()).unwrap();
    assert!(decoded.stand_in_notice().is_some());
    assert_eq!(Replay::load(path.as_ref()).unwrap().stand_in_notice(), None);
}

#[test]
fn text_is_read_as_powershell_writes_it() {
    let folder = tempdir().unwrap();
    let (path, marked) = (folder.path().join("text"), "\u{feff}René");
    for bytes in [marked.into(), Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes))] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(read_text(&path, 1).unwrap().unwrap(), "René");
    }
}
