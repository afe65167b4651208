//! The settings, and their file.

use std::fs;
use std::path::Path;

use crate::levels::load as load_level;
use crate::making::level_with;
use crate::peek::Peek;
use crate::saving::folder_with;
use crate::support::{at_title, choose, in_a_window, picture, playing, tap, wait};
use carom::internals::app::InputSettings;
use carom::internals::app::Stereo;
use carom::internals::app::{
    Action, App, Control, Input, Key, QualityChoice, SETTINGS, Settings, SettingsFile,
};
use carom::internals::levels::{LevelSequence, Selection};
use carom::internals::textures::TextureSet;
use tempfile::tempdir;

/// Written by version 1 of the format. It must load for ever, so never change it.
const FIRST_SETTINGS: &str = include_str!("../data/settings/v1/settings.ron");

fn read(folder: &Path) -> String {
    fs::read_to_string(folder.join("settings.ron")).unwrap()
}

/// The settings that a launch finds in `folder`, and what it says about them.
fn load(folder: &Path) -> (Settings, Vec<String>) {
    let mut app = at_title(folder);
    (app.settings().clone(), app.take_notices().collect())
}

fn load_text(text: &str) -> (Settings, Vec<String>) {
    load(folder_with(&[("settings.ron", text)]).path())
}

fn toggle_fullscreen(app: &mut App) {
    app.handle(Input::Pressed(Key::LeftAlt));
    tap(app, Key::Enter);
    app.handle(Input::Released(Key::LeftAlt));
    wait(app, 1);
}

/// On the screen, one step of every setting, and a new first control for every action.
fn change_everything(app: &mut App) {
    let taps = |app: &mut App, keys: &[Key]| keys.iter().for_each(|&key| tap(app, key));
    let rows = |app: &App| app.page().unwrap().rows.len();
    choose(app, "Settings");
    let mut bound = 0;
    while bound < Action::all().count() {
        choose(app, "Controls");
        taps(app, &[Key::Down, Key::Right]);
        for _ in 3..rows(app) {
            taps(app, &[Key::Down, Key::Enter]);
            // One row is a switch, which waits for no key.
            if app.shell.cursor.capture.is_some() {
                tap(app, Key::Keypad5);
            }
        }
        bound += app.page().unwrap().rows[2..].iter().filter(|row| row.cells.len() == 4).count();
    }
    // By keys, since stereo and the retro look move what a click would land on.
    for _ in ["View", "HUD", "Picture", "Sound", "Aim"] {
        tap(app, Key::PageDown);
        for _ in 2..rows(app) {
            let before = app.settings().clone();
            taps(app, &[Key::Down, Key::Left]);
            if *app.settings() == before {
                tap(app, Key::Right);
            }
        }
    }
}

fn assert_nothing_is_default(settings: &Settings) {
    for setting in SETTINGS {
        assert_ne!(setting.get(settings), setting.get(&Settings::default()), "{}", setting.name);
    }
    assert!(
        Action::all().all(|it| settings.input.bindings.of(it)[0] == Control::Key(Key::Keypad5))
    );
}

#[test]
fn every_setting_that_is_changed_on_the_screen_survives_a_restart() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    change_everything(&mut app);
    assert_nothing_is_default(app.settings());
    // With no orderly end.
    wait(&mut app, 1);
    assert_eq!(load(folder.path()), (app.settings().clone(), vec![]));
    ron::from_str::<ron::Value>(&read(folder.path())).unwrap();

    // Each tab in turn: down to Restore the defaults, and over to Restore.
    for _ in 0..6 {
        let keys = [Key::PageDown, Key::Up, Key::Right, Key::Enter, Key::Right, Key::Enter];
        keys.into_iter().for_each(|key| tap(&mut app, key));
    }
    assert!(app.finish());
    assert_eq!(load(folder.path()), (Settings::default(), vec![]));
}

#[test]
fn the_first_version_loads() {
    let (settings, notices) = load_text(FIRST_SETTINGS);
    assert_eq!(notices, [""; 0]);
    assert_eq!((settings.input.sensitivity, settings.max_fps), (0.95, 30));
    assert_eq!((settings.textures, settings.picture.stereo), (TextureSet::Day, Stereo::SideBySide));
    let first_actions = Action::all().take_while(|&action| action != Action::NextWeapon);
    let mut first_actions = first_actions.filter(|it| ![Action::Restart, Action::Fly].contains(it));
    assert!(
        first_actions.all(|it| settings.input.bindings.of(it)[0] == Control::Key(Key::Keypad5))
    );
}

#[test]
fn one_bad_line_costs_one_setting_and_is_named_and_kept() {
    for bad in [
        "field_of_view: 500,",
        "field_of_view: NaN,",
        "field_of_view: 60,5,",
        "field_of_view: ,",
        "field_of_view:",
        "field_of_view: (60,",
        "field_of_view = 60",
        "feild_of_view: 60,",
        "max_fps: 1001,",
        "render_scale: Percent(3),",
        "crosshair: \"游戏\",",
        "fire: [Key(Nope)],",
        "fire: [Key(Q),",
        "fire: [Key(A), Key(B), Key(C), Key(D), Key(E)],",
        "sensitivity: 3,",
        "version: 0,",
    ] {
        let text =
            format!("(\n    sensitivity: 2, // mine\n    {bad}\n    invert_mouse: true,\n)\n");
        let folder = folder_with(&[("settings.ron", &text)]);
        let (settings, notices) = load(folder.path());
        assert_eq!(settings, inverted(2.0));
        assert!(notices.len() == 1 && notices[0].contains("settings.ron, line 3"), "{notices:?}");

        toggle_fullscreen(&mut at_title(folder.path()));
        assert_eq!(read(folder.path()), text.replacen('(', "(\n    fullscreen: true,", 1));
    }
}

#[test]
fn files_load_as_editors_save_them() {
    let text =
        "/* é */ (sensitivity:2,\r\n\tfire: [\r\n Key(J), // volume: 0\r\n], invert_mouse: true)";
    let utf16 = Vec::from_iter([0xfeff].into_iter().chain(text.encode_utf16()));
    let mut expected = inverted(2.0);
    expected.input.bindings.set(Action::Fire, vec![Control::Key(Key::J)]);
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16.iter().flat_map(|unit| unit.to_le_bytes()).collect(),
        utf16.iter().flat_map(|unit| unit.to_be_bytes()).collect(),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("settings.ron"), bytes).unwrap();
        assert_eq!(load(folder.path()), (expected.clone(), vec![]));
    }
}

#[test]
fn an_edit_made_while_the_game_runs_is_applied_and_never_silently_overwritten() {
    let folder = folder_with(&[("settings.ron", "(volume: 1, max_fps: 60)")]);
    let mut app = at_title(folder.path());
    fs::write(folder.path().join("settings.ron"), "(volume: 0.5, max_fps: 60)").unwrap();
    app.handle(Input::Focus(true));
    wait(&mut app, 1);
    assert_eq!(app.window_request().volumes.master, 0.5);

    fs::write(folder.path().join("settings.ron"), "(volume: 0.2, max_fps: 45) // hi").unwrap();
    ["Settings", "Picture", "60"].into_iter().for_each(|text| choose(&mut app, text));
    assert!(app.finish());
    assert_eq!(read(folder.path()), "(volume: 0.2, max_fps: 75) // hi");
    assert!(app.take_notices().any(|notice| notice.contains("replaces `max_fps: 45`")));
}

#[test]
fn two_copies_keep_each_others_changes_and_options_are_not_stored() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| at_title(folder.path()));
    first.override_settings(|settings| settings.max_fps = 10);
    ["Settings", "Off"].into_iter().for_each(|text| choose(&mut second, text));
    toggle_fullscreen(&mut first);
    assert!(second.finish() && first.finish());
    let expected = Settings { fullscreen: true, ..inverted(1.0) };
    assert_eq!((load(folder.path()).0, first.settings().max_fps), (expected, 10));
}

#[test]
fn the_settings_of_a_newer_carom_hold_and_are_not_touched() {
    let newer = "(version: 9, invert_mouse: true, smell: Pine)";
    let folder = folder_with(&[("settings.ron", newer), ("settings.backup.ron", newer)]);
    let mut app = at_title(folder.path());
    assert_eq!(*app.settings(), inverted(1.0));
    toggle_fullscreen(&mut app);
    assert!(app.finish() && app.banner().unwrap().contains("settings.v1.ron"));
    for name in ["settings.ron", "settings.backup.ron"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), newer);
    }
    assert_eq!(load(folder.path()).0, Settings { fullscreen: true, ..inverted(1.0) });
}

fn inverted(sensitivity: f32) -> Settings {
    let input = InputSettings { sensitivity, invert_mouse: true, ..InputSettings::default() };
    Settings { input, ..Settings::default() }
}

#[test]
fn a_file_cut_at_any_length_is_made_whole_from_its_backup() {
    let whole = load_text(FIRST_SETTINGS).0;
    let folder = folder_with(&[("settings.backup.ron", FIRST_SETTINGS)]);
    for length in 0..FIRST_SETTINGS.trim_end().len() {
        fs::write(folder.path().join("settings.ron"), &FIRST_SETTINGS[..length]).unwrap();
        let (mut settings, mut notices) = (Settings::default(), Vec::new());
        SettingsFile::new(folder.path()).sync(&mut settings, &mut notices);
        assert!(settings == whole && notices[0].contains("ends before"), "{length}: {notices:?}");
    }
    let mut app = at_title(folder.path());
    // To the settings, and a step of the first.
    for key in [Key::Up, Key::Enter, Key::Down, Key::Right] {
        tap(&mut app, key);
    }
    assert!(app.finish() && folder.path().join("settings.kept-1.ron").exists());
    assert_eq!(load(folder.path()), (app.settings().clone(), vec![]));
}

#[test]
fn settings_that_cannot_be_written_still_apply_and_the_path_is_named() {
    let parent = folder_with(&[("a file", "")]);
    let mut app = at_title(&parent.path().join("a file"));
    toggle_fullscreen(&mut app);
    assert!(app.window_request().fullscreen && !app.finish());
    let notices = Vec::from_iter(app.take_notices());
    assert!(notices.len() == 1 && notices[0].contains("settings.ron"), "{notices:?}");
}

#[test]
fn each_setting_of_the_view_shows_in_the_next_frame() {
    let mut app = playing();
    for name in [
        "classic_field_of_view",
        "crosshair",
        "textures",
        "stereo",
        "render_scale",
        "filter",
        "retro",
    ] {
        let before = picture(&mut app, 320, 240);
        let setting = SETTINGS.iter().find(|setting| setting.name == name).unwrap();
        app.override_settings(|settings| setting.step(settings, 1).unwrap());
        app.update(Default::default());
        assert!(picture(&mut app, 320, 240) != before, "{name}");
    }
}

#[test]
fn a_field_of_view_that_was_stored_alone_holds_in_every_game() {
    let both = |text| {
        let view = load_text(text).0.view;
        [view.field_of_view, view.classic_field_of_view]
    };
    assert_eq!(both("(version: 1)"), [73.0, 90.0]);
    assert_eq!(both("(version: 1, field_of_view: 100)"), [100.0, 100.0]);
    assert_eq!(both("(version: 1, classic_field_of_view: 80, field_of_view: 100)"), [100.0, 80.0]);
}

#[test]
fn the_settings_of_the_hud_and_of_bloom_show_in_the_next_frame() {
    let level = level_with(
        r#"ambient: (3, 3, 3), triggers: [(on: Enter(Sphere(at: (0, 1, -4), radius: 2)), hint: "Go")]"#,
    );
    let levels = LevelSequence::single(load_level(level).unwrap());
    let mut app = in_a_window(App::new(Selection::Levels(levels, None)));
    app.override_settings(|settings| settings.picture.quality = QualityChoice::High);
    tap(&mut app, Key::Enter);
    wait(&mut app, 100);
    for name in ["hud_size", "crosshair_color", "hints", "bloom"] {
        let before = picture(&mut app, 320, 240);
        let setting = SETTINGS.iter().find(|setting| setting.name == name).unwrap();
        app.override_settings(|settings| setting.step(settings, 1).unwrap());
        app.update(Default::default());
        assert!(picture(&mut app, 320, 240) != before, "{name}");
    }
}
