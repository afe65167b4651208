//! The first minute: the title's choices, its tour, its music, and what menus sound like.

use std::collections::BTreeSet;
use std::time::Duration;

use carom::internals::app::{App, Audio, Input, Key, QualityChoice, Screen};
use carom::internals::physics::{Filter, Hull};
use carom::internals::sound::{Music, Sound};
use carom::internals::view::FreeCamera;
use carom::raster::Image;
use tempfile::tempdir;

use crate::peek::Peek;
use crate::series::begin;
use crate::support::{at_title, choose, focused, picture, tap};

const FRAME: Duration = Duration::from_millis(50);

fn choices(app: &App) -> Vec<String> {
    let cells = app.page().unwrap().rows.into_iter().flat_map(|row| row.cells);
    cells.map(|cell| cell.text).collect()
}

fn camera(app: &App) -> FreeCamera {
    app.session.moment(&app.shell).camera.unwrap()
}

fn sounds_of(app: &mut App, key: Key) -> Vec<Sound> {
    app.take_audio().count();
    tap(app, key);
    let sound = |order| if let Audio::Play(cue) = order { Some(cue.sound) } else { None };
    app.take_audio().filter_map(sound).collect()
}

/// Of a part of the window that no page covers.
fn is_dark(image: &Image) -> bool {
    (0..image.height()).all(|y| image.pixel(image.width() - 1, y) & 0xf0_f0f0 == 0)
}

#[test]
fn the_title_has_five_rows_and_the_rest_is_under_more() {
    let folder = tempdir().unwrap();
    let rest = ["Trials", "Campaign", "More", "Settings", "Quit"];
    let app = at_title(folder.path());
    assert!(focused(&app) == "Classic game" && choices(&app)[1..] == rest);

    begin(folder.path(), &["Classic game"]);
    let mut app = at_title(folder.path());
    assert!(focused(&app) == "Continue" && choices(&app)[1..] == rest);
    assert_eq!(app.page().unwrap().rows.len(), 5);
    choose(&mut app, "More");
    let more =
        "Endless,Beam race,Your levels,Classic save,Classic game,Practice,Scores,Back,Credits";
    assert_eq!(choices(&app).join(","), more);
    tap(&mut app, Key::Escape);
    assert_eq!((app.screen(), focused(&app).as_str()), (Screen::Title, "More"));
}

#[test]
fn the_tour_glides_clear_of_walls_and_changes_level_only_in_the_dark_to_one_tune() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    let (first, mut levels) = (app.game().arena.level.clone(), BTreeSet::new());
    while levels.len() < 2 || app.game().arena.level != first {
        let (before, ticks) = (camera(&app), app.game().ticks());
        app.update(FRAME);
        let (after, (_, _, space)) = (camera(&app), app.game().arena.world_parts().unwrap());
        let (eye, all) = (after.pose.position, Filter { layers: u8::MAX, except: None });
        assert!(space.has_room(Hull::sphere(0.5), eye, all), "shot {} at {eye}", levels.len());
        assert!((after.fade - before.fade).abs() < 0.1);
        if app.game().ticks() < ticks {
            assert!(before.fade > 0.98 && after.fade == 1.0);
            levels.insert(format!("{:?}", app.game().arena.level.start));
            assert!(matches!(app.soundtrack().music, Some(Music::Tune(it)) if it.name == "title"));
        } else {
            assert!(eye.distance(before.pose.position) < 1.5 * FRAME.as_secs_f32());
        }
    }
    assert!(levels.len() >= 6 && app.music_gain() == 1.0);
}

#[test]
fn the_title_answers_before_its_level_is_painted_and_a_still_one_is_not_left_dark() {
    let folder = tempdir().unwrap();
    let (mut app, mut image) = (at_title(folder.path()), Image::new(160, 120));
    app.draw(&mut image.frame());
    assert!(is_dark(&image) && image.pixels().iter().any(|it| it & 0xff_ffff == 0xffa226));
    tap(&mut app, Key::Down);
    assert_eq!(focused(&app), "Trials");

    app.handle(Input::Focus(false));
    app.shell.draw.stale = true;
    assert!(!is_dark(&picture(&mut app, 160, 120)));
    app.handle(Input::Focus(true));
    choose(&mut app, "Settings");
    (0..40).for_each(|_| app.update(FRAME));
    assert!(!app.is_animating() && camera(&app).fade == 0.0);
}

#[test]
fn a_briefing_never_shows_over_the_level_before() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    app.override_settings(|settings| settings.picture.quality = QualityChoice::Low);
    app.update(Duration::ZERO);
    (0..30).for_each(|_| app.update(FRAME));
    let mut image = picture(&mut app, 160, 90);
    assert!(!is_dark(&image));
    ["Campaign", "7"].into_iter().for_each(|text| choose(&mut app, text));
    let mut unpainted = 0;
    while app.needs_drawing() {
        app.draw(&mut image.frame());
        let is_loading = app.showing().screen == "loading";
        assert_eq!((app.screen(), is_dark(&image)), (Screen::Briefing, is_loading));
        unpainted += u32::from(is_loading);
    }
    assert!(unpainted > 0);
}

#[test]
fn menus_sound_as_they_move_choose_change_and_go_back() {
    let folder = tempdir().unwrap();
    let mut app = at_title(folder.path());
    for (key, sounds) in [
        (Key::Escape, &[][..]),
        (Key::Left, &[]),
        (Key::Up, &[Sound::MenuMove]),
        (Key::Enter, &[Sound::MenuChoose]),
        (Key::Down, &[Sound::MenuMove]),
        (Key::Right, &[Sound::MenuChange]),
        (Key::Enter, &[]),
        (Key::Escape, &[Sound::MenuBack]),
    ] {
        assert_eq!(sounds_of(&mut app, key), sounds, "{key:?}");
    }
}
