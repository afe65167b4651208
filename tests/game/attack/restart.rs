//! The one key that starts again.

use carom::internals::app::{App, Button, Input, Key, Phase, Screen, Touch};
use carom::internals::levels::{Selection, Venue};
use carom::internals::view::TouchBoxes;
use carom::raster::Image;
use glam::Vec2;
use tempfile::tempdir;

use super::{folder_with_level, in_mine, win_after};
use crate::peek::Peek;
use crate::saving::folder_with;
use crate::series::after;
use crate::support::{choose, focused, in_a_window, launch, picture, tap, wait};

#[track_caller]
fn assert_at_the_start(app: &App) {
    assert_eq!((app.screen(), app.state().ticks(), app.banner()), (Screen::Playing, 0, None));
}

#[test]
fn one_key_restarts_from_play_a_pause_a_win_and_a_loss() {
    let folder = folder_with_level("par: 5");
    let mut app = in_mine(folder.path());
    let start = app.state().state_hash();
    let ways: [(fn(&mut App), _); 4] = [
        (|app| wait(app, 50), Screen::Playing),
        (|app| tap(app, Key::Escape), Screen::Paused),
        (|app| _ = win_after(app, 0), Screen::Over),
        (|app| wait(app, 10_001), Screen::Over),
    ];
    for key in [Key::R, Key::Pad(Button::Select)] {
        for (go, screen) in ways {
            wait(&mut app, 1);
            go(&mut app);
            assert_eq!(app.screen(), screen);
            tap(&mut app, key);
            assert_at_the_start(&app);
            assert_eq!(app.state().state_hash(), start);
        }
    }
}

#[test]
fn a_finger_restarts_and_so_does_a_key_of_the_players_choice() {
    let folder = folder_with(&[("settings.ron", "(version: 1, restart: [Key(T)])")]);
    let mut app = after(folder.path(), &["Campaign", "1", "Start"]);
    wait(&mut app, 9);
    tap(&mut app, Key::R);
    assert_eq!(app.game().ticks(), 9);
    tap(&mut app, Key::T);
    assert_at_the_start(&app);

    wait(&mut app, 9);
    let at = TouchBoxes::new(Vec2::new(640.0, 480.0)).restart.centre();
    for phase in [Phase::Landed, Phase::Lifted] {
        app.handle(Input::Touch(Touch { finger: 1, phase, at }));
    }
    assert_at_the_start(&app);
}

#[test]
fn a_restart_keeps_the_scenery_and_the_keys_that_move_but_fires_no_shot() {
    let folder = folder_with_level("par: 5");
    let mut app = in_mine(folder.path());
    picture(&mut app, 64, 48);
    let start = app.game().arena.player.position;
    [Key::S, Key::FIRE].into_iter().for_each(|key| app.handle(Input::Pressed(key)));
    wait(&mut app, 9);
    tap(&mut app, Key::R);
    app.draw(&mut Image::new(64, 48).frame());
    assert!(app.showing().screen == "playing" && !app.needs_drawing());
    wait(&mut app, 100);
    assert!(app.game().arena.player.position.z < start.z - 0.5 && app.game().arena.shots == 0);
}

#[test]
fn a_slip_of_the_finger_drops_no_classic_endless_or_cup_game() {
    for way in [&[][..], &["Endless", "Start"], &["Beam race", "The cup"]] {
        let folder = tempdir().unwrap();
        let mut app =
            if way.is_empty() { launch(folder.path()) } else { after(folder.path(), way) };
        tap(&mut app, Key::Enter);
        wait(&mut app, 50);
        [Key::R, Key::R].into_iter().for_each(|key| tap(&mut app, key));
        assert_eq!(focused(&app), "Keep my game", "{way:?}");
        tap(&mut app, Key::Enter);
        assert!(app.screen() == Screen::Paused && app.state().ticks() >= 50, "{way:?}");
        tap(&mut app, Key::R);
        choose(&mut app, "Start anew");
        assert_eq!((app.screen(), app.state().ticks()), (Screen::Briefing, 0), "{way:?}");
    }
}

#[test]
fn a_race_restarts_at_its_countdown() {
    let mut app = in_a_window(App::new(Selection::Race(Venue(4))));
    let grid = app.state().state_hash();
    tap(&mut app, Key::Enter);
    wait(&mut app, 1200);
    tap(&mut app, Key::R);
    assert_at_the_start(&app);
    assert_eq!(app.state().state_hash(), grid);
}

#[test]
fn a_level_that_has_been_won_gives_no_hints() {
    let hint = r#"triggers: [(on: Enter(Sphere(at: (0, 1, -4), radius: 2)), hint: "Look ahead")]"#;
    let is_hinted = |is_won: bool| {
        let folder = folder_with_level(hint);
        let mut app = in_mine(folder.path());
        if is_won {
            win_after(&mut app, 0);
            tap(&mut app, Key::R);
            super::await_rival(&app);
        }
        wait(&mut app, 20);
        let [with, without] = [true, false].map(|hints| {
            app.override_settings(|settings| settings.view.hints = hints);
            app.shell.draw.stale = true;
            picture(&mut app, 320, 240)
        });
        with != without
    };
    assert_eq!([false, true].map(is_hinted), [true, false]);
}
