//! Quitting and coming back, and what happens to files that cannot be trusted.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use carom::internals::app::{App, DataFolder, Input, Key, Record, Scores, Screen};
use carom::internals::arena::{Score, TargetState};
use tempfile::{TempDir, tempdir};

use crate::peek::Peek;
use crate::support::{launch, playing, tap, wait};

/// Written by version 1 of the formats. They must load for ever, so never change them.
pub const FIRST_SAVE: &str = include_str!("../data/saves/v1/save.ron");
pub const FIRST_SCORES: &str = include_str!("../data/saves/v1/scores.ron");
const FIRST_SAVE_HASH: u64 = 0x02c6_3211_485c_95b9;

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn notices(app: &mut App) -> String {
    app.take_notices().collect::<Vec<_>>().join("\n")
}

fn fire_for(app: &mut App, ticks: u32) {
    tap(app, Key::Enter);
    app.handle(Input::Pressed(Key::FIRE));
    app.handle(Input::Pressed(Key::A));
    wait(app, ticks);
}

#[test]
fn a_resumed_game_goes_on_bit_for_bit_under_any_folder_name() {
    let mut unbroken = playing();
    fire_for(&mut unbroken, 2000);

    let mut names = vec![OsString::from("René 游戏")];
    #[cfg(target_os = "linux")]
    names.push(std::os::unix::ffi::OsStringExt::from_vec(b"caf\xe9".to_vec()));
    for name in names.drain(..) {
        let parent = tempdir().unwrap();
        let folder = parent.path().join(name).join("new");
        for ticks in [1, 700, 299, 1000] {
            let mut app = launch(&folder);
            fire_for(&mut app, ticks);
            assert!(app.finish());
            assert_eq!(notices(&mut app), "");
        }
        let resumed = launch(&folder);
        assert_eq!((resumed.screen(), resumed.game().arena.balls.len()), (Screen::Paused, 10));
        assert_eq!(resumed.game().state_hash(), unbroken.game().state_hash());
    }
}

#[test]
fn files_of_the_first_version_load() {
    let folder = folder_with(&[("save.ron", FIRST_SAVE), ("scores.ron", FIRST_SCORES)]);
    let mut app = launch(folder.path());
    assert_eq!(notices(&mut app), "");
    let game = app.game();
    assert_eq!((game.level_index(), game.state_hash()), (5, FIRST_SAVE_HASH));
    assert!(game.arena.targets.iter().any(|state| matches!(state, TargetState::Hit { .. })));
    let scores = DataFolder::new(folder.path()).scores.peek(&mut Vec::new()).unwrap();
    assert_eq!(scores.best(), Some(Score { hits: 52, shots: 140, levels: 6 }));
}

#[test]
fn a_save_cut_at_any_length_gives_way_to_the_last_good_one() {
    let folder = folder_with(&[("save.backup.ron", FIRST_SAVE)]);
    let slot = DataFolder::new(folder.path()).game;
    for length in 0..FIRST_SAVE.trim_end().len() {
        fs::write(slot.path(), &FIRST_SAVE[..length]).unwrap();
        let mut notices = Vec::new();
        let game = slot.peek(&mut notices).unwrap().game.unwrap();
        assert_eq!((game.state_hash(), notices.len()), (FIRST_SAVE_HASH, 2), "{length}");
    }
}

#[test]
fn a_bad_save_is_kept_aside_and_explained() {
    let faults = [
        ("arena: (", "arena: ((", "damaged"),
        ("level_count: 6", "level_count: 60", "level_count is 60"),
        ("results: [", "results: [(hits: 9, shots: 9, ticks: 9),", "the level is 7"),
        ("hits: 9", "hits: 4294967295", "a count of an earlier level"),
        ("time_limit: 20.0", "time_limit: NaN", "time_limit is NaN"),
        ("bonus: ", "bonus: -", "bonus is -"),
        ("balls: [", "balls: [(position: (0,0,0), velocity: (0,0,0), resting: true),", "11 balls"),
        ("Armed,", "", "8 target states"),
        ("Armed,", "Hit(tick: 4000000),", "cannot be Hit"),
        ("outcome: None", "outcome: Some(Won)", "already over"),
    ];
    for (right, wrong, cause) in faults {
        let bad = FIRST_SAVE.replacen(right, wrong, 1);
        let folder = folder_with(&[("save.ron", &bad), ("save.backup.ron", FIRST_SAVE)]);
        let mut app = launch(folder.path());
        assert_eq!(app.game().state_hash(), FIRST_SAVE_HASH);
        let said = notices(&mut app);
        assert!([cause, "save.kept-1.ron", "last good"].iter().all(|s| said.contains(s)), "{said}");

        fire_for(&mut app, 10);
        assert!(app.finish());
        assert_eq!(read(folder.path(), "save.kept-1.ron"), bad);
        assert_eq!(notices(&mut launch(folder.path())), "");
    }
}

#[test]
fn the_high_score_and_older_kept_files_survive_a_save_with_no_good_copy() {
    let folder = folder_with(&[
        ("save.ron", "junk"),
        ("save.backup.ron", ""),
        ("save.kept-1.ron", "older junk"),
        ("scores.ron", FIRST_SCORES),
    ]);
    assert_eq!(launch(folder.path()).game().ticks(), 0);
    let kept = ["save.kept-1.ron", "save.kept-2.ron", "scores.ron"];
    assert_eq!(kept.map(|name| read(folder.path(), name)), ["older junk", "junk", FIRST_SCORES]);
}

#[test]
fn a_lost_game_is_forgotten_and_only_more_hits_make_a_record() {
    let lose = |best_before: Option<Score>| {
        let folder = tempdir().unwrap();
        let (files, mut app) = (DataFolder::new(folder.path()), launch(folder.path()));
        // As another running copy of the game might.
        let record = |score| Record { name: "Other".into(), score, ticks: 1, ended: 1 };
        let games = Vec::from_iter(best_before.map(record));
        files.scores.write(&Scores { games }, &mut Vec::new()).unwrap();
        fire_for(&mut app, 7000);
        assert!(app.screen() == Screen::Over && app.finish());
        assert!(files.game.peek(&mut Vec::new()).unwrap().game.is_none());
        (app.game().score(), files.scores.peek(&mut Vec::new()).unwrap().best())
    };
    let (score, best) = lose(None);
    assert_eq!((best, score.levels), (Some(score), 0));
    let equal = Some(Score { shots: 999, ..score });
    assert_eq!(lose(equal).1, equal);
}

#[test]
fn a_folder_that_cannot_be_written_is_named_once_and_play_goes_on() {
    let parent = folder_with(&[("a file", "")]);
    let mut app = launch(&parent.path().join("a file"));
    fire_for(&mut app, 3500);
    assert!(app.is_playing() && !app.finish());
    let said = notices(&mut app);
    assert!(said.starts_with("cannot write") && said.contains("a file"), "{said}");
    assert_eq!(said.lines().count(), 1);
}
