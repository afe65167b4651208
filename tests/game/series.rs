//! The campaign, Endless and the player's own levels, from the menu: their saves and records.

use std::fs;
use std::path::Path;

use crate::commands::carom_in;
use crate::making::{level_with, sample};
use crate::peek::Peek;
use crate::saving::{FIRST_SAVE, folder_with};
use crate::support::{at_title, choose, focused, launch, tap, wait};
use carom::internals::app::{
    App, Bookmark, DataFolder, Input, Key, Screen, Series, SeriesPosition,
};
use carom::internals::arena::{Arena, Bot};
use carom::internals::levels::{Medal, Pack};
use carom::internals::view::{Block, Widget};
use tempfile::tempdir;

pub fn after(folder: &Path, choices: &[&str]) -> App {
    let mut app = at_title(folder);
    choices.iter().for_each(|text| choose(&mut app, text));
    app
}

/// Resumes, and walks and fires for `ticks`.
pub fn roam(app: &mut App, ticks: u32) {
    tap(app, Key::Enter);
    [Key::W, Key::Space, Key::FIRE].into_iter().for_each(|key| app.handle(Input::Pressed(key)));
    wait(app, ticks);
    tap(app, Key::Escape);
}

/// A saved game at the briefing of `place`.
pub fn bookmark_at(folder: &Path, series: Series, place: SeriesPosition) {
    let bookmark = Bookmark { place: Some(place), ..Bookmark::default() };
    DataFolder::new(folder).bookmarks[series as usize].write(&bookmark, &mut Vec::new()).unwrap();
}

/// Plays a tick of `series`, makes `change` to its save, continues it, and walks on for a moment.
fn continue_after(folder: &Path, series: Series, change: impl FnOnce(&mut Arena)) -> App {
    begin(folder, &["Continue"]);
    let slot = &DataFolder::new(folder).bookmarks[series as usize];
    let mut bookmark = slot.peek(&mut Vec::new()).unwrap();
    change(&mut bookmark.play.as_mut().unwrap().game.arena);
    slot.write(&bookmark, &mut Vec::new()).unwrap();
    let mut app = launch(folder);
    tap(&mut app, Key::Enter);
    app.handle(Input::Pressed(Key::W));
    wait(&mut app, 100);
    app
}

/// The bot plays all but the last tick.
fn win(folder: &Path, series: Series) -> App {
    let app = continue_after(folder, series, |arena| {
        let (mut bot, mut ahead, mut events) = (Bot::default(), arena.clone(), Vec::new());
        loop {
            let command = bot.command(&ahead);
            ahead.tick(command, &mut events);
            if ahead.outcome.is_some() {
                break;
            }
            arena.tick(command, &mut events);
            events.clear();
        }
    });
    assert_eq!(app.page().unwrap().heading, "Level won!");
    app
}

pub fn begin(folder: &Path, choices: &[&str]) {
    let mut app = after(folder, choices);
    tap(&mut app, Key::Enter);
    wait(&mut app, 1);
    assert!(app.finish());
}

#[test]
fn the_campaign_resumes_bit_for_bit_and_leaves_the_classic_game_alone() {
    let (folder, other) = (folder_with(&[("save.ron", FIRST_SAVE)]), tempdir().unwrap());
    let [mut quitter, mut stayer] =
        [&folder, &other].map(|it| after(it.path(), &["Campaign", "1"]));
    [&mut quitter, &mut stayer].into_iter().for_each(|app| roam(app, 400));
    assert!(quitter.finish());
    let mut resumed = launch(folder.path());
    assert_eq!(resumed.screen(), Screen::Paused);
    [&mut resumed, &mut stayer].into_iter().for_each(|app| roam(app, 400));
    assert_eq!(resumed.game().state_hash(), stayer.game().state_hash());
    assert!(resumed.game().ticks() >= 800 && resumed.finish());

    assert_eq!(fs::read_to_string(folder.path().join("save.ron")).unwrap(), FIRST_SAVE);
    assert_eq!(after(folder.path(), &["Classic save"]).game().level_index(), 5);
    let status = &carom_in(folder.path(), "status --json").json_lines()[0];
    assert_eq!(status["campaign"]["saved_game"]["level"], 1);
}

#[test]
fn another_level_replaces_the_one_under_way_only_after_a_question() {
    let folder = tempdir().unwrap();
    begin(folder.path(), &["Campaign", "1"]);
    let mut app = after(folder.path(), &["Campaign", "2"]);
    assert_eq!(focused(&app), "Keep my game");
    choose(&mut app, "Start this one");
    assert_eq!(app.game().arena.level, Pack::built_in().load(1).unwrap().level);
}

#[test]
fn a_win_in_the_campaign_is_recorded_and_leads_on() {
    let folder = tempdir().unwrap();
    begin(folder.path(), &["Campaign", "1"]);
    let mut app = win(folder.path(), Series::Campaign);
    assert!(focused(&app) == "Next level" && app.finish());
    let status = &carom_in(folder.path(), "status --json").json_lines()[0];
    assert_eq!(status["campaign"]["next_level"], Pack::built_in().id(1));
    assert!(status["campaign"]["levels"][0]["medal"].is_string() && status["high_score"].is_null());
    assert!(focused(&after(folder.path(), &["Campaign"])).starts_with('2'));
}

#[test]
fn endless_goes_on_to_another_arena_and_ends_with_a_loss() {
    let folder = tempdir().unwrap();
    let files = DataFolder::new(folder.path());
    begin(folder.path(), &["Endless", "Start"]);
    let place = || files.bookmarks[Series::Endless as usize].peek(&mut Vec::new()).unwrap().place;
    assert!(matches!(place(), Some(SeriesPosition::Endless { cleared: 0, .. })));
    bookmark_at(folder.path(), Series::Endless, SeriesPosition::Endless { seed: 7, cleared: 0 });
    let mut app = win(folder.path(), Series::Endless);
    let first = app.game().arena.level.clone();
    choose(&mut app, "Next level");
    assert!(app.game().arena.level != first && app.finish());
    assert_eq!(place(), Some(SeriesPosition::Endless { seed: 7, cleared: 1 }));

    let mut app = continue_after(folder.path(), Series::Endless, |it| it.level.time_limit = 0.1);
    assert_eq!(focused(&app), "Start anew");
    assert!(app.finish() && place().is_none());
    assert_eq!(files.records.peek(&mut Vec::new()).unwrap().endless, 1);
}

#[test]
fn the_players_own_levels_and_packs_are_in_the_menu_with_their_medals() {
    let folder = tempdir().unwrap();
    let levels = DataFolder::new(folder.path()).levels;
    fs::create_dir(&levels).unwrap();
    fs::write(levels.join("a.ron"), level_with("name: \"Mine\", par: 5")).unwrap();
    fs::write(levels.join("broken.ron"), level_with("par: x")).unwrap();
    fs::write(levels.join("stone.ron"), "(version: 1, texture: \"a.png\")").unwrap();
    fs::copy(sample("v2.zip"), levels.join("café.zip")).unwrap();

    let mut app = after(folder.path(), &["Your levels", "broken.ron"]);
    assert!(app.screen() == Screen::Yours && app.banner().unwrap().contains("line 5"));
    ["Mine", "Start"].into_iter().for_each(|text| choose(&mut app, text));
    tap(&mut app, Key::FIRE);
    wait(&mut app, 200);
    let is_gold = |it: &Block| matches!(it, Block::Medals { earned: Some(Medal::Gold), .. });
    assert!(app.page().unwrap().blocks.iter().any(is_gold) && app.finish());

    let mut app = after(folder.path(), &["Your levels"]);
    let cells: Vec<_> = app.page().unwrap().rows.into_iter().flat_map(|row| row.cells).collect();
    assert!(cells.iter().map(|it| &it.text).eq(["Mine", "broken.ron", "Café carom …", "Back"]));
    assert!(matches!(
        cells[0].widget,
        Widget::Level { best: Some(Some(Medal::Gold)), is_outdated: false }
    ));
    ["Café", "1  Déjà vu"].into_iter().for_each(|text| choose(&mut app, text));
    assert!(app.screen() == Screen::Briefing && app.soundtrack().music.is_some());
}

#[test]
fn a_level_of_the_players_is_saved_and_keeps_its_record_through_edits_and_renaming() {
    let folder = tempdir().unwrap();
    let file = DataFolder::new(folder.path()).levels.join("a.ron");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, level_with("name: \"Mine\"")).unwrap();
    begin(folder.path(), &["Your levels", "Mine"]);
    assert_eq!(after(folder.path(), &["Your levels", "Mine"]).screen(), Screen::Paused);
    let mut app = launch(folder.path());
    assert!(app.game().ticks() > 0 && app.game().arena.world.is_some());
    [Key::Enter, Key::FIRE].into_iter().for_each(|key| tap(&mut app, key));
    wait(&mut app, 200);
    assert!(app.screen() == Screen::Over && app.finish());

    let mut path = file;
    for (name, fields, is_outdated) in [
        ("a.ron", "sky: \"day\", par: 5", false),
        ("b.ron", "name: \"Renamed\", par: 5", false),
        ("b.ron", "gravity: 9, par: 5", true),
        ("c.ron", "gravity: 9, par: 5", true),
        ("c.ron", "gravity: 8, par: 5", true),
        ("d.ron", "par: 5", false),
    ] {
        fs::remove_file(&path).unwrap();
        path.set_file_name(name);
        fs::write(&path, level_with(fields)).unwrap();
        let mut app = after(folder.path(), &["Your levels"]);
        let (page, best) = (app.page().unwrap(), Some(Some(Medal::Gold)));
        assert_eq!(page.rows[0].cells[0].widget, Widget::Level { best, is_outdated }, "{name}");
        assert_eq!(page.hint.unwrap().contains("on an earlier version"), is_outdated);
        assert!(app.finish());
    }
    fs::write(path.with_file_name("another.ron"), level_with("gravity: 7")).unwrap();
    let page = after(folder.path(), &["Your levels"]).page().unwrap();
    assert_eq!(page.rows[0].cells[0].widget, Widget::Level { best: None, is_outdated: false });
}

/// They were written by version 1 of their formats, and must load for ever.
#[test]
fn the_first_saves_and_records_open_and_play_on() {
    for (name, level) in [("campaign.ron", "The summit"), ("endless.ron", "Endless · arena 1")] {
        let text = fs::read_to_string(sample("../saves/v1").join(name)).unwrap();
        let folder = folder_with(&[(name, &text)]);
        let mut app = launch(folder.path());
        let ticks = app.game().ticks();
        assert_eq!((app.screen(), app.banner()), (Screen::Paused, None), "{name}");
        roam(&mut app, 100);
        assert!(app.game().ticks() >= ticks + 100 && app.finish(), "{name}");
        let saves = DataFolder::new(folder.path()).bookmarks;
        let play = saves.iter().find_map(|slot| slot.peek(&mut Vec::new())?.play).unwrap();
        assert_eq!(play.looks.name, level);
    }
    let files = DataFolder::new(&sample("../saves/v1"));
    assert!(files.bookmarks[Series::Yours as usize].peek(&mut Vec::new()).unwrap().play.is_some());
}

#[test]
fn a_damaged_campaign_save_is_kept_and_its_backup_is_used() {
    let folder = tempdir().unwrap();
    begin(folder.path(), &["Campaign", "1"]);
    fs::write(folder.path().join("campaign.ron"), "(version: 1, da").unwrap();
    let app = launch(folder.path());
    assert!(app.screen() == Screen::Paused && app.game().arena.world.is_some());
    assert!(folder.path().join("campaign.kept-1.ron").exists());
}
