//! No ordinary action drops a saved game or a replay, in any mode.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use carom::internals::app::{App, Cup, DataFolder, Input, Key, ReplaySlot, SavedRace, Screen};
use carom::internals::arena::Outcome;
use carom::internals::levels::Selection;
use carom::internals::replay::{Playback, Replay};
use tempfile::{TempDir, tempdir};

use crate::commands::carom_in;
use crate::making::level_with;
use crate::peek::Peek;
use crate::release::released_folder;
use crate::saving::folder_with;
use crate::series::{after, begin, roam};
use crate::support::{at_title, choose, focused, in_a_window, tap, wait};

/// For each mode, the way to one game, and the way to another that would replace it.
const MODES: [[&[&str]; 2]; 5] = [
    [&["Classic game"], &["Classic game"]],
    [&["Campaign", "1"], &["Campaign", "2"]],
    [&["Endless", "Start"], &["Endless", "Start"]],
    [&["Your levels", "One"], &["Your levels", "Two"]],
    [&["Beam race", "The cup"], &["Beam race", "Ember Reach"]],
];

fn with_two_levels() -> TempDir {
    let folder = tempdir().unwrap();
    ["One", "Two"].into_iter().for_each(|name| write_level(folder.path(), name, ""));
    folder
}

/// Its target is out of the way.
fn write_level(folder: &Path, name: &str, fields: &str) {
    let text =
        level_with(&format!("name: \"{name}\", {fields}")).replace("(-1, 0.5, 0)", "(4, 3, 0)");
    fs::create_dir_all(folder.join("levels")).unwrap();
    fs::write(folder.join(format!("levels/{name}.ron")), text).unwrap();
}

fn continued_ticks(folder: &Path) -> u32 {
    after(folder, &["Continue"]).state().ticks()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

#[test]
fn a_copy_that_waits_on_a_menu_asks_before_it_replaces_another_copy_s_game() {
    for [first, second] in MODES {
        let folder = with_two_levels();
        let (last, way) = second.split_last().unwrap();
        let mut waiting = after(folder.path(), way);
        begin(folder.path(), first);
        choose(&mut waiting, last);
        assert!(focused(&waiting).starts_with("Keep my"), "{second:?}");
        tap(&mut waiting, Key::Enter);
        assert!(waiting.finish());
        assert_eq!(continued_ticks(folder.path()), 1, "{second:?}");
    }
}

#[test]
fn a_copy_that_waits_in_a_game_asks_before_it_plays_on() {
    for ([first, _], (answer, ticks)) in
        MODES.into_iter().flat_map(|it| [(it, ("Play the saved", 11)), (it, ("Play this", 41))])
    {
        let folder = with_two_levels();
        begin(folder.path(), first);
        let mut waiting = after(folder.path(), &["Continue"]);
        let mut other = after(folder.path(), &["Continue", "Resume"]);
        wait(&mut other, 10);
        assert!(other.finish());
        ["Resume", answer].into_iter().for_each(|text| choose(&mut waiting, text));
        wait(&mut waiting, 40);
        assert!(waiting.finish());
        assert_eq!(continued_ticks(folder.path()), ticks, "{first:?}");
    }
}

#[test]
fn a_copy_s_own_saves_raise_no_question() {
    for [first, _] in MODES {
        let folder = with_two_levels();
        let mut app = after(folder.path(), first);
        for _ in 0..20 {
            tap(&mut app, Key::Enter);
            assert!(app.is_playing(), "{first:?}");
            wait(&mut app, 2);
            tap(&mut app, Key::Escape);
        }
    }
}

#[test]
fn a_level_under_way_outlasts_an_edit_and_the_loss_of_its_file() {
    let folder = with_two_levels();
    begin(folder.path(), &["Your levels", "One"]);
    write_level(folder.path(), "One", "gravity: 3");
    assert_eq!(focused(&after(folder.path(), &["Your levels", "One"])), "Keep my game");

    let file = folder.path().join("levels/One.ron");
    let spoilers: [fn(&Path); 2] =
        [|it| fs::write(it, "(").unwrap(), |it| fs::remove_file(it).unwrap()];
    for spoil in spoilers {
        spoil(&file);
        let (ticks, mut app) =
            (continued_ticks(folder.path()), after(folder.path(), &["Continue"]));
        roam(&mut app, 50);
        assert!(app.finish() && ticks > 0 && continued_ticks(folder.path()) >= ticks + 50);
    }
    let mut app = after(folder.path(), &["Continue"]);
    assert!(app.banner().unwrap().contains("the saved copy is played"));
    choose(&mut app, "Restart");
    assert_eq!((app.screen(), app.game().ticks()), (Screen::Playing, 0));
}

#[test]
fn an_edit_in_mid_game_leaves_the_save_as_it_was() {
    let folder = with_two_levels();
    let mut app = after(folder.path(), &["Your levels", "One", "Start"]);
    wait(&mut app, 500);
    tap(&mut app, Key::Escape);
    for (fields, ticks) in [("sky: \"day\"", 500), ("gravity: 3", 0)] {
        write_level(folder.path(), "One", fields);
        (0..2).for_each(|_| app.update(Duration::from_secs(1)));
        assert!(app.banner().unwrap().contains("reloaded") && app.game().ticks() == ticks);
    }
    roam(&mut app, 1500);
    choose(&mut app, "Restart");
    assert!(focused(&app) == "Keep my game" && app.finish());
    assert_eq!(continued_ticks(folder.path()), 500);
}

#[test]
fn the_files_of_a_newer_carom_are_left_where_they_are() {
    let folder = released_folder();
    for (path, mut bytes) in contents(folder.path()) {
        match String::from_utf8(bytes.clone()) {
            Ok(text) => bytes = text.replacen("version: 1,", "version: 9, pets: [Cat],", 1).into(),
            Err(_) => bytes[8] = 9,
        }
        fs::write(path, bytes).unwrap();
    }
    let newer = contents(folder.path());
    let mut app = after(folder.path(), &["Classic game"]);
    assert!(
        app.take_notices().all(|notice| notice.contains("is from a newer Carom and is left alone"))
    );
    crate::support::lose(&mut app);
    assert!(app.finish());
    begin(folder.path(), &["Campaign", "1"]);
    assert_eq!(continued_ticks(folder.path()), 1);

    let now = contents(folder.path());
    assert!(newer.iter().all(|(path, bytes)| now[path] == *bytes));
    for name in ["campaign.v3.ron", "scores.v1.ron", "last.v3.replay"] {
        assert!(now.contains_key(&folder.path().join(name)), "{name}");
    }
}

#[test]
fn a_newer_save_that_appears_during_play_is_not_touched() {
    let folder = tempdir().unwrap();
    let mut app = after(folder.path(), &["Classic game", "Start"]);
    fs::write(folder.path().join("save.ron"), "(version: 9)").unwrap();
    wait(&mut app, 10);
    assert!(app.finish() && continued_ticks(folder.path()) == 10);
    assert_eq!(fs::read_to_string(folder.path().join("save.ron")).unwrap(), "(version: 9)");
}

#[test]
fn a_recorded_game_is_replaced_only_by_one_that_ended_as_well() {
    let folder =
        folder_with(&[("l.ron", &level_with("").replace("time_limit: 30", "time_limit: 1"))]);
    let path = |name: &str| folder.path().join(name);
    let play = |fires: bool, ticks| {
        let app = App::new(Selection::named(&path("l.ron")).unwrap());
        let mut app = in_a_window(app.keeping_in(DataFolder::new(&path("data"))).unwrap());
        app.record_to(path("mine.replay"));
        tap(&mut app, Key::Enter);
        app.handle(Input::Pressed(if fires { Key::FIRE } else { Key::J }));
        wait(&mut app, ticks);
        assert!(app.finish());
        String::from_iter(app.take_notices())
    };
    let outcome =
        |path: PathBuf| Playback::new(Replay::load(&path).unwrap()).finish().unwrap().outcome();
    for (fires, ticks, expected) in
        [(false, 9, None), (false, 400, Some(Outcome::Lost)), (true, 400, Some(Outcome::Won))]
    {
        assert_eq!((play(fires, ticks), outcome(path("mine.replay"))), (String::new(), expected));
    }
    let won = fs::read(path("mine.replay")).unwrap();
    for (ticks, name, expected) in
        [(400, "mine.lost.replay", Some(Outcome::Lost)), (9, "mine.unfinished.replay", None)]
    {
        assert!(play(false, ticks).contains(name));
        assert_eq!(
            (outcome(path(name)), &fs::read(path("mine.replay")).unwrap()),
            (expected, &won)
        );
    }
    let kept = [ReplaySlot::Won, ReplaySlot::Practice]
        .map(|it| outcome(DataFolder::new(&path("data")).replay(it)));
    assert_eq!(kept, [Some(Outcome::Won), Some(Outcome::Lost)]);
}

#[test]
fn a_long_loss_outlasts_a_short_one_and_sim_moves_a_better_game_aside() {
    let folder =
        folder_with(&[("l.ron", &level_with("").replace("time_limit: 30", "time_limit: 1"))]);
    let path = |name: &str| folder.path().join(name);
    let app = App::new(Selection::named(&path("l.ron")).unwrap());
    let mut app = in_a_window(app.keeping_in(DataFolder::new(&path("data"))).unwrap());
    app.record_to(path("r.replay"));
    carom_in(folder.path(), "sim --level 1 --record r.replay");
    tap(&mut app, Key::Enter);
    wait(&mut app, 400);
    assert!(app.finish());
    assert!(carom_in(folder.path(), "sim --ticks 5 --record r.replay").stderr.contains("r.kept-1"));
    let ticks = ["r", "r.kept-1", "r.lost"]
        .map(|it| Replay::load(&path(&format!("{it}.replay"))).unwrap().ticks());
    assert_eq!(ticks, [5, 6667, 334]);
}

#[test]
fn a_cup_race_that_was_saved_after_the_last_ship_finished_is_still_scored() {
    let folder = tempdir().unwrap();
    let files = DataFolder::new(folder.path());
    let replay = Replay::load(&crate::replays::committed("race")).ok();
    let saved = SavedRace { cup: Some(Cup::default()), replay, ..SavedRace::default() };
    files.race.write(&saved, &mut Vec::new()).unwrap();
    let mut app = after(folder.path(), &["Continue", "Resume"]);
    wait(&mut app, 1000);
    assert!(app.screen() == Screen::Over && app.finish());
    assert_eq!(files.race.peek(&mut Vec::new()).unwrap().cup.unwrap().raced, 1);
}

#[test]
fn the_ship_that_was_chosen_on_the_grid_is_remembered() {
    let folder = tempdir().unwrap();
    let mut app = after(folder.path(), &["Beam race", "The cup", "Kestrel", "Title"]);
    ["Beam race", "The cup"].into_iter().for_each(|text| choose(&mut app, text));
    assert_eq!(app.race().unwrap().design(0).name, "Stiletto");
}

#[test]
fn levels_are_listed_among_any_number_of_other_files_and_a_limit_that_bites_is_reported() {
    let folder = with_two_levels();
    (0..2000).for_each(|index| {
        fs::write(folder.path().join(format!("levels/{index}.png")), "").unwrap()
    });
    let listed = |count: usize| {
        (2..count).for_each(|index| write_level(folder.path(), &format!("{index}"), ""));
        let mut app = at_title(folder.path());
        choose(&mut app, "Your levels");
        (app.shell.found.len(), String::from_iter(app.take_notices()))
    };
    assert_eq!(listed(8), (8, String::new()));
    let (count, notice) = listed(1001);
    assert!(
        count == 1000 && notice.contains("only 1000") && notice.contains("Two.ron"),
        "{notice}"
    );
}
