//! A race as a player meets it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::*;
use crate::peek::Peek;
use crate::support::{at_title, choose, focused, in_a_window, tap, wait};
use carom::internals::app::{App, DataFolder, Input, Key, ReplaySlot, Screen};
use carom::internals::levels::Selection;
use carom::internals::levels::Venue;
use carom::internals::replay::{Playback, Replay};
use carom::internals::view::race::Viewpoint;
use glam::Vec2;

fn on_the_grid(folder: &Path, what: &str) -> App {
    let mut app = at_title(folder);
    choose(&mut app, "Beam race");
    choose(&mut app, what);
    assert_eq!(app.screen(), Screen::Briefing);
    app
}

/// Holds the thrust from the grid or a pause to the results.
fn race_to_the_end(app: &mut App) -> f32 {
    tap(app, Key::Enter);
    app.handle(Input::Pressed(Key::W));
    while app.is_playing() {
        app.update(Duration::from_millis(100));
        app.take_audio().count();
    }
    assert!(app.screen() == Screen::Over && app.race().unwrap().is_over());
    app.race().unwrap().state.racers[PLAYER].time.unwrap()
}

fn hash(app: &App) -> u64 {
    app.race().unwrap().state_hash()
}

#[test]
fn the_controls_fly_the_chosen_ship() {
    let mut app = in_a_window(App::new(Selection::Race(Venue(9))));
    [Key::Up, Key::Up, Key::Right, Key::Down, Key::Down]
        .into_iter()
        .for_each(|key| tap(&mut app, key));
    assert_eq!(focused(&app), "Start");
    assert_eq!(app.engine().volume, 0.0);
    tap(&mut app, Key::Enter);
    assert_eq!(app.race().unwrap().design(PLAYER).name, "Stiletto");
    let body = |app: &App| app.race().unwrap().state.bodies[PLAYER];

    app.handle(Input::Pressed(Key::W));
    wait(&mut app, COUNTDOWN_TICKS);
    let idling = app.engine();
    // The second tap comes in the midst of the first hop.
    for _ in 0..2 {
        tap(&mut app, Key::A);
        wait(&mut app, 30);
    }
    wait(&mut app, 200);
    assert_eq!(body(&app).place.lane, 0.0);
    assert!(app.engine().hertz > idling.hertz + 10.0 && idling.volume > 0.0);

    app.handle(Input::Pressed(Key::Left));
    wait(&mut app, 50);
    app.handle(Input::Released(Key::Left));
    let roll = body(&app).place.roll;
    app.handle(Input::Motion(Vec2::new(200.0, 0.0)));
    wait(&mut app, 100);
    assert!(roll < -0.5 && (body(&app).place.roll - roll - 0.9).abs() < 0.05, "{roll}");

    wait(&mut app, 1000);
    app.handle(Input::Pressed(Key::Space));
    tap(&mut app, Key::LeftButton);
    wait(&mut app, 2);
    assert!(app.race().unwrap().state.racers[PLAYER].is_boosting && body(&app).shots == 1);

    tap(&mut app, Key::C);
    app.handle(Input::Pressed(Key::X));
    assert_eq!(app.shell.camera(), Viewpoint::Back);
    app.handle(Input::Released(Key::X));
    wait(&mut app, 1);
    assert_eq!(app.shell.camera(), Viewpoint::Cockpit);
}

#[test]
fn a_race_that_is_paused_quit_and_resumed_goes_on_as_if_it_had_not_been() {
    let fly = |app: &mut App, ticks| {
        tap(app, Key::Enter);
        app.handle(Input::Pressed(Key::W));
        app.handle(Input::Pressed(Key::FIRE));
        wait(app, ticks);
    };
    let mut unbroken = in_a_window(App::new(Selection::Race(Venue::CUP[1])));
    fly(&mut unbroken, 4000);

    let folder = tempfile::tempdir().unwrap();
    let mut app = on_the_grid(folder.path(), "Ember Reach");
    fly(&mut app, 2500);
    tap(&mut app, Key::Escape);
    let paused = hash(&app);
    wait(&mut app, 100);
    assert!(hash(&app) == paused && app.engine().volume == 0.0 && app.finish());

    let mut app = at_title(folder.path());
    assert_eq!(focused(&app), "Continue");
    tap(&mut app, Key::Enter);
    assert_eq!((app.screen(), hash(&app)), (Screen::Paused, paused));
    fly(&mut app, 1500);
    assert_eq!(hash(&app), hash(&unbroken));

    tap(&mut app, Key::Escape);
    for text in ["Title", "Beam race", "The cup"] {
        choose(&mut app, text);
    }
    assert_eq!(focused(&app), "Keep my race");
}

#[test]
fn the_cup_is_four_races_for_points_and_survives_a_restart_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let (files, mut app) = (DataFolder::new(folder.path()), on_the_grid(folder.path(), "The cup"));
    for (round, venue) in Venue::CUP.into_iter().enumerate() {
        assert_eq!(app.race().unwrap().plan.seed, venue.0);
        race_to_the_end(&mut app);
        if round == 1 {
            assert!(app.finish());
            let cup = files.race.peek(&mut Vec::new()).unwrap().cup.unwrap();
            assert_eq!((cup.raced, cup.points.iter().sum()), (2, 56));
            app = at_title(folder.path());
        }
        if round < 3 {
            tap(&mut app, Key::Enter);
        }
    }
    assert!(app.page().unwrap().heading.ends_with("in the cup") && app.finish());
    assert!(!files.race.peek(&mut Vec::new()).unwrap().is_under_way());
    let times = files.race_times.peek(&mut Vec::new()).unwrap();
    assert!(times.courses.len() == 4 && times.cups[1].is_some() && times.cups[0].is_none());
}

#[test]
fn a_race_by_seed_keeps_its_best_time_and_its_replay_and_leaves_the_save_alone() {
    let folder = tempfile::tempdir().unwrap();
    let files = DataFolder::new(folder.path());
    let mut app = App::new(Selection::named(Path::new("race:77")).unwrap())
        .keeping_in(files.clone())
        .unwrap();
    app.record_to(folder.path().join("own.replay"));
    let mut app = in_a_window(app);
    let (seconds, end) = (race_to_the_end(&mut app), hash(&app));
    choose(&mut app, "Replay");
    wait(&mut app, 10);
    assert_eq!((app.screen(), app.race().unwrap().state.ticks), (Screen::Watching, 10));
    tap(&mut app, Key::Escape);
    assert!(app.screen() == Screen::Over && app.finish() && !files.race.path().exists());

    let mut times = files.race_times.peek(&mut Vec::new()).unwrap();
    assert_eq!(times.on(Venue(77)).unwrap().seconds, seconds);
    for (change, best) in [(1.0, seconds), (-1.0, seconds - 1.0)] {
        let mut news = times.clone();
        news.courses[0].seconds += change;
        times.merge(&news);
        assert_eq!((times.courses.len(), times.courses[0].seconds), (1, best));
    }
    let own = fs::read(folder.path().join("own.replay")).unwrap();
    assert_eq!(own, fs::read(files.replay(ReplaySlot::Race)).unwrap());
    let mut player = Playback::new(Replay::decode(&own).unwrap());
    assert_eq!(player.finish().map(|state| state.state_hash()), Ok(end));
}

#[test]
fn a_time_is_kept_by_a_player_who_quits_just_past_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = on_the_grid(folder.path(), "Ember Reach");
    tap(&mut app, Key::Enter);
    app.handle(Input::Pressed(Key::W));
    let time = |app: &App| app.race().unwrap().state.racers[PLAYER].time;
    while time(&app).is_none() {
        app.update(Duration::from_millis(100));
        app.take_audio().count();
    }
    assert!(app.is_playing() && app.finish());
    let times = DataFolder::new(folder.path()).race_times.peek(&mut Vec::new()).unwrap();
    assert_eq!(times.on(Venue::CUP[1]).map(|best| best.seconds), time(&app));
}

#[test]
fn the_player_can_lock_on_to_each_thing_in_the_sights_in_turn() {
    let mut app = in_a_window(App::new(Selection::Race(Venue(9))));
    tap(&mut app, Key::Enter);
    wait(&mut app, COUNTDOWN_TICKS + 16);
    let seen: Vec<_> = app.race().unwrap().in_sights(PLAYER).map(|it| Some(it.0)).collect();
    let mut locks = Vec::new();
    for _ in &seen {
        tap(&mut app, Key::F);
        wait(&mut app, 9);
        locks.push(app.race().unwrap().state.racers[PLAYER].lock);
    }
    locks.sort();
    assert!(seen.len() > 1 && locks == seen, "{locks:?} of {seen:?}");
}

#[test]
fn the_first_saved_race_and_best_times_still_open() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["race.ron", "race-times.ron"] {
        fs::copy(Path::new("tests/data/saves/v1").join(name), folder.path().join(name)).unwrap();
    }
    let mut app = at_title(folder.path());
    tap(&mut app, Key::Enter);
    assert_eq!((app.screen(), app.banner()), (Screen::Paused, None));
    assert!(app.race().unwrap().progress(PLAYER) > 0.02);
    let times = DataFolder::new(folder.path()).race_times.peek(&mut Vec::new()).unwrap();
    assert!(times.on(Venue::CUP[0]).is_some());
}
