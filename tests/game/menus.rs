//! The menus, worked by each device, with no window.

use std::time::Duration;

use carom::internals::app::{
    App, Axis, Button, DataFolder, Group, Input, Key, Record, Scores, Screen,
};
use carom::internals::app::{QualityChoice, Retro, Stereo};
use carom::internals::arena::Score;
use carom::internals::view::Block;
use carom::raster::Image;
use glam::Vec2;
use tempfile::tempdir;

use crate::peek::Peek;
use crate::support::{at_title, choose, click_at, focused, launch, lose, picture, tap, wait};

const FRAME: Duration = Duration::from_millis(16);
/// The colour of a button that has the focus.
const LIT: u32 = 0xffa226;

fn table(app: &App) -> Vec<Vec<String>> {
    let mut blocks = app.page().unwrap().blocks.into_iter();
    let lines = |block| if let Block::Table { lines, .. } = block { Some(lines) } else { None };
    blocks.find_map(lines).unwrap()
}

/// The middle of the first long run of lit pixels, a little below the top of its button.
fn lit_button(image: &Image) -> Vec2 {
    let is_lit = |run: &[u32]| run.iter().all(|pixel| pixel & 0xff_ffff == LIT);
    let start = image.pixels().windows(60).position(is_lit).unwrap();
    Vec2::new((start % image.width() + 30) as f32, (start / image.width() + 4) as f32)
}

#[test]
fn play_goes_on_in_the_old_art_while_that_of_another_quality_is_painted() {
    let mut app = crate::support::playing();
    app.override_settings(|settings| settings.picture.quality = QualityChoice::Original);
    let mut image = picture(&mut app, 64, 48);
    let plain = app.draw(&mut image.frame()).raster.triangles;
    app.override_settings(|settings| settings.picture.quality = QualityChoice::Low);
    assert_eq!(app.draw(&mut image.frame()).raster.triangles, plain);
    assert!(app.needs_drawing());
    wait(&mut app, 5);
    assert_eq!(app.game().ticks(), 5);
    picture(&mut app, 64, 48);
    assert!(app.draw(&mut image.frame()).raster.triangles > plain);
}

#[test]
fn on_a_first_launch_enter_twice_is_playing_and_a_third_does_nothing() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    for screen in [Screen::Briefing, Screen::Playing, Screen::Playing] {
        // A pointer that lies on another button changes nothing.
        app.handle(Input::Pointer(Vec2::new(120.0, 380.0)));
        tap(&mut app, Key::Enter);
        assert_eq!(app.screen(), screen);
    }
}

#[test]
fn starting_anew_over_a_save_asks_first_and_enter_keeps_the_save() {
    let folder = tempdir().unwrap();
    let mut app = launch(folder.path());
    tap(&mut app, Key::Enter);
    wait(&mut app, 50);
    assert!(app.finish());

    let mut app = at_title(folder.path());
    assert_eq!(focused(&app), "Continue");
    choose(&mut app, "Classic game");
    tap(&mut app, Key::Enter);
    assert_eq!(app.screen(), Screen::More);
    choose(&mut app, "Continue");
    assert_eq!(app.game().ticks(), 50);
    choose(&mut app, "Title");
    choose(&mut app, "Classic game");
    choose(&mut app, "Start anew");
    assert_eq!((app.screen(), app.game().ticks()), (Screen::Briefing, 0));
}

#[test]
fn every_route_back_into_a_game_matches_an_unbroken_one() {
    let fire = |app: &mut App| {
        tap(app, Key::Enter);
        app.handle(Input::Pressed(Key::FIRE));
        wait(app, 300);
        app.game().state_hash()
    };
    let routes: [fn(&mut App); 4] = [
        |_| {},
        |app| ["Title", "Continue"].into_iter().for_each(|text| choose(app, text)),
        |app| {
            ["Settings", "Back"].into_iter().for_each(|text| choose(app, text));
            tap(app, Key::Left);
        },
        |app| {
            ["Title", "Practice", "Level 5"].into_iter().for_each(|text| choose(app, text));
            tap(app, Key::Enter);
            wait(app, 2000);
            tap(app, Key::Escape);
            ["Title", "Continue"].into_iter().for_each(|text| choose(app, text));
        },
    ];
    let unbroken = &mut crate::support::playing();
    fire(unbroken);
    let expected = fire(unbroken);
    for (route, relaunch) in routes.into_iter().flat_map(|route| [(route, false), (route, true)]) {
        let folder = tempdir().unwrap();
        let mut app = launch(folder.path());
        fire(&mut app);
        tap(&mut app, Key::Escape);
        route(&mut app);
        if relaunch {
            assert!(app.finish());
            app = launch(folder.path());
        }
        assert!(app.screen() == Screen::Paused && !app.game().arena.balls.is_empty());
        assert_eq!(fire(&mut app), expected);
    }
}

#[test]
fn a_practised_level_is_not_scored() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    choose(&mut app, "Practice");
    choose(&mut app, "Level 1");
    lose(&mut app);
    assert_eq!(focused(&app), "Play again");
    assert!(app.finish());
    assert_eq!(DataFolder::new(folder.path()).scores.peek(&mut Vec::new()), None);
}

#[test]
fn a_gamepad_alone_works_the_menus() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    (0..2).for_each(|_| tap(&mut app, Key::Pad(Button::Down)));
    for tilt in [-0.3, -0.9, -1.0, 0.0, -0.8, 0.0] {
        app.handle(Input::Axis(Axis::LeftStickY, tilt));
    }
    assert_eq!(focused(&app), "Settings");
    for (button, screen) in [
        (Button::South, Screen::Settings(Group::Aim)),
        (Button::LeftBumper, Screen::Settings(Group::Sound)),
        (Button::East, Screen::Title),
    ] {
        tap(&mut app, Key::Pad(button));
        assert_eq!(app.screen(), screen);
    }
    assert_eq!(focused(&app), "Settings");
}

#[test]
fn clicks_land_on_what_is_drawn_at_any_scale_shape_and_look() {
    let sizes = [(640, 480), (960, 720), (1280, 960), (1920, 300), (540, 960)];
    let plain = sizes.map(|size| (size, Stereo::Off, Retro::Off));
    let others = [
        ((1280, 480), Stereo::SideBySide, Retro::Off),
        ((1280, 480), Stereo::SideBySide, Retro::Size320x200),
        ((1366, 768), Stereo::Off, Retro::Size320x200),
    ];
    for ((width, height), stereo, retro) in plain.into_iter().chain(others) {
        let folder = tempdir().unwrap();
        let mut app = at_title(folder.path());
        app.override_settings(|settings| {
            (settings.picture.stereo, settings.picture.retro) = (stereo, retro)
        });
        app.handle(Input::Resized { width, height });
        (0..2).for_each(|_| tap(&mut app, Key::Up));
        let more = lit_button(&picture(&mut app, width, height));
        tap(&mut app, Key::Down);
        click_at(&mut app, more.x, more.y);
        assert_eq!(app.screen(), Screen::More, "{width}x{height}");
    }
}

#[test]
fn a_slider_follows_a_drag_that_strays_off_it() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    choose(&mut app, "Settings");
    app.handle(Input::Resized { width: 800, height: 680 });
    app.handle(Input::Pointer(Vec2::new(500.0, 222.0)));
    app.handle(Input::Pressed(Key::LeftButton));
    assert!((1.5..3.0).contains(&app.settings().input.sensitivity));
    app.handle(Input::Pointer(Vec2::new(799.0, 600.0)));
    app.handle(Input::Released(Key::LeftButton));
    assert_eq!(
        (app.screen(), app.settings().input.sensitivity),
        (Screen::Settings(Group::Aim), 6.0)
    );
}

#[test]
fn the_tour_moves_behind_the_title_only_while_it_can_be_watched() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    let moves = |app: &mut App| {
        let before = picture(app, 160, 120);
        (0..20).for_each(|_| app.update(FRAME));
        app.needs_drawing() && picture(app, 160, 120) != before
    };
    assert!(moves(&mut app));
    for (away, back) in [
        (Input::Focus(false), Input::Focus(true)),
        (Input::Resized { width: 0, height: 0 }, Input::Resized { width: 640, height: 480 }),
    ] {
        app.handle(away);
        assert!(!moves(&mut app) && !app.needs_drawing());
        app.handle(back);
        assert!(moves(&mut app));
    }
    app.override_settings(|settings| settings.view.less_motion = true);
    assert!(!moves(&mut app) && !app.needs_drawing());
    assert_eq!((app.take_audio().count(), focused(&app).as_str()), (0, "Classic game"));
}

#[test]
fn the_clock_waits_while_art_is_painted() {
    let mut app = crate::support::playing();
    let mut image = Image::new(64, 48);
    loop {
        app.draw(&mut image.frame());
        let is_loading = app.needs_drawing();
        app.update(FRAME);
        assert_eq!(app.game().ticks() == 0, is_loading);
        if !is_loading {
            break;
        }
    }
}

#[test]
fn a_typed_name_stays_text_in_any_script() {
    for name in ["René 游戏", "\"),(\\", "007", "Пётр p", "مريم"] {
        let folder = tempdir().unwrap();
        let mut app = launch(folder.path());
        lose(&mut app);
        choose(&mut app, "Enter name");
        for letter in format!(" {name}x").chars() {
            tap(&mut app, Key::P);
            app.handle(Input::Text(letter));
        }
        tap(&mut app, Key::Backspace);
        tap(&mut app, Key::Enter);
        assert_eq!(focused(&app), "Play again");
        assert!(app.finish());

        let mut app = at_title(folder.path());
        choose(&mut app, "Scores");
        assert_eq!((table(&app)[0][1].as_str(), table(&app)[1].len()), (name, 1));
    }
}

#[test]
fn a_name_can_be_picked_with_no_keyboard_and_is_offered_next_time() {
    let folder = tempdir().unwrap();
    let mut app = launch(folder.path());
    lose(&mut app);
    for text in ["Enter name", "A", "L", "Space", "B", "Done", "Play again"] {
        choose(&mut app, text);
    }
    lose(&mut app);
    assert!(app.finish());
    let scores = DataFolder::new(folder.path()).scores.peek(&mut Vec::new()).unwrap();
    assert_eq!(Vec::from_iter(scores.games.iter().map(|game| &game.name)), ["Al B"; 2]);
}

#[test]
fn the_results_give_accuracy_and_time_by_level() {
    let mut app = crate::support::playing();
    lose(&mut app);
    let Score { hits, shots, .. } = app.game().score();
    let accuracy = format!("{:.0}%", f64::from(100 * hits) / f64::from(shots));
    assert_eq!(
        table(&app)[0][1..],
        [hits.to_string(), shots.to_string(), accuracy, "0:20.00".into()]
    );
}

#[test]
fn the_top_ten_outlast_the_history() {
    let mut scores = Scores::default();
    for (ended, hits) in (0..).zip([90, 95, 90].into_iter().chain((0..300).map(|game| game % 50))) {
        let score = Score { hits, shots: 100, levels: 1 };
        scores.add(&Record { name: ended.to_string(), score, ticks: 1, ended });
    }
    let top = Vec::from_iter(scores.top().map(|game| game.ended));
    assert_eq!(top, [1, 0, 2, 52, 102, 152, 202, 252, 302, 51]);
    assert_eq!((scores.history().len(), scores.history()[0].ended), (100, 203));
}

#[test]
fn a_replay_is_watched_from_the_scores_with_pause_speed_and_seek() {
    let folder = tempdir().unwrap();
    let mut app = launch(folder.path());
    lose(&mut app);
    let end = app.game().state_hash();
    assert!(app.finish());

    let mut app = at_title(folder.path());
    choose(&mut app, "Scores");
    let position_after = |app: &mut App, key| {
        tap(app, key);
        app.update(Duration::from_micros(30_100));
        // A seek may take more than one frame.
        while matches!(key, Key::Left | Key::Right) && app.is_animating() {
            app.update(Duration::ZERO);
        }
        app.game().ticks()
    };
    for replay in ["Watch the last game", "Watch the best game"] {
        choose(&mut app, replay);
        while app.screen() != Screen::Watching {
            assert_eq!(app.take_notices().next(), None);
            app.update(Duration::ZERO);
        }
        let keys = [Key::W, Key::PageDown, Key::Enter, Key::Right, Key::Left];
        assert_eq!(keys.map(|key| position_after(&mut app, key)), [10, 30, 30, 1697, 30]);
        (0..5).for_each(|_| _ = position_after(&mut app, Key::Right));
        assert_eq!(app.game().state_hash(), end);
        tap(&mut app, Key::Escape);
        assert_eq!(app.screen(), Screen::Scores);
    }
}

#[test]
fn escape_drops_a_typed_name_and_a_name_can_be_entered_again() {
    let folder = tempdir().unwrap();
    let mut app = launch(folder.path());
    lose(&mut app);
    for (letter, key, offered) in
        [('a', Key::Escape, "Player"), ('b', Key::Enter, "Player"), ('c', Key::Escape, "b")]
    {
        choose(&mut app, "Enter name");
        assert_eq!(focused(&app), offered);
        app.handle(Input::Text(letter));
        tap(&mut app, key);
    }
    assert!(app.finish());
    assert_eq!(
        DataFolder::new(folder.path()).scores.peek(&mut Vec::new()).unwrap().latest_name(),
        "b"
    );
}

#[test]
fn only_a_click_on_the_waiting_cell_binds_the_left_button() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    choose(&mut app, "Settings");
    tap(&mut app, Key::PageDown);
    let before = app.settings().clone();
    for (clicked, binds) in [("Back", false), ("Press…", true)] {
        choose(&mut app, "W");
        assert_eq!(focused(&app), "Press…");
        choose(&mut app, clicked);
        assert_ne!(focused(&app), "Press…");
        assert_eq!(*app.settings() != before, binds);
    }
}

#[test]
fn notices_that_do_not_fit_wait_their_turn_and_show_over_a_debug_view() {
    let folder = tempdir().unwrap();
    let mut app = launch(folder.path());
    tap(&mut app, Key::F4);
    let plain = picture(&mut app, 320, 240);
    ["A", "B"].into_iter().for_each(|letter| app.shell.notify(letter.repeat(400)));
    assert!(picture(&mut app, 320, 240) != plain);
    let mut shown = Vec::new();
    while let Some(banner) = app.banner() {
        shown.push(banner.to_owned());
        app.update(Duration::from_secs(1));
    }
    shown.dedup();
    assert_eq!(shown, ["A", "B"].map(|letter| letter.repeat(400) + "."));
}
