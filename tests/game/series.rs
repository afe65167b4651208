//! The campaign, Endless and the player's own levels, from the menu: their saves and records.

use std::fs;
use std::path::Path;

use carom::internals::app::{App, Files, Input, Key, Screen};
use carom::internals::content::{Medal, Pack};
use carom::internals::view::{Block, Widget};
use tempfile::tempdir;

use crate::commands::carom_in;
use crate::making::{level_with, sample};
use crate::saving::{FIRST_SAVE, folder_with};
use crate::support::{at_title, choose, focused, launch, tap, wait};

fn after(folder: &Path, choices: &[&str]) -> App {
    let mut app = at_title(folder);
    choices.iter().for_each(|text| choose(&mut app, text));
    app
}

/// Resumes, and walks and fires for `ticks`.
fn roam(app: &mut App, ticks: u32) {
    tap(app, Key::Enter);
    [Key::W, Key::Space, Key::LeftControl]
        .into_iter()
        .for_each(|key| app.handle(Input::Pressed(key)));
    wait(app, ticks);
    tap(app, Key::Escape);
}

fn begin(folder: &Path, choices: &[&str]) {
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
    assert_eq!(app.game().arena.level, Pack::built_in().stage(1).unwrap().level);
}

#[test]
fn the_players_own_levels_and_packs_are_in_the_menu_with_their_medals() {
    let folder = tempdir().unwrap();
    let levels = Files::new(folder.path()).levels;
    fs::create_dir(&levels).unwrap();
    fs::write(levels.join("a.ron"), level_with("name: \"Mine\", par: 5")).unwrap();
    fs::write(levels.join("broken.ron"), level_with("par: x")).unwrap();
    fs::write(levels.join("stone.ron"), "(version: 1, texture: \"a.png\")").unwrap();
    fs::copy(sample("v2.zip"), levels.join("café.zip")).unwrap();

    let mut app = after(folder.path(), &["Your levels", "broken.ron"]);
    assert!(app.screen() == Screen::Yours && app.banner().unwrap().contains("line 5"));
    ["Mine", "Start"].into_iter().for_each(|text| choose(&mut app, text));
    tap(&mut app, Key::LeftControl);
    wait(&mut app, 200);
    let is_gold = |it: &Block| matches!(it, Block::Medals { earned: Some(Medal::Gold), .. });
    assert!(app.page().unwrap().blocks.iter().any(is_gold) && app.finish());

    let mut app = after(folder.path(), &["Your levels"]);
    let cells: Vec<_> = app.page().unwrap().rows.into_iter().flat_map(|row| row.cells).collect();
    assert!(cells.iter().map(|it| &it.text).eq(["Mine", "broken.ron", "café.zip …", "Back"]));
    assert!(matches!(cells[0].widget, Widget::Level { best: Some(Some(Medal::Gold)) }));
    ["café", "1  Déjà vu"].into_iter().for_each(|text| choose(&mut app, text));
    assert!(app.screen() == Screen::Briefing && app.soundtrack().music.is_some());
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
