//! Hundredths, golf, and records from before either.

use std::fs;

use carom::internals::app::{App, DataFolder, Input, Key, Records};
use carom::internals::arena::LevelResult;
use carom::internals::levels::{Medal, Par};
use carom::internals::replay::Replay;
use carom::internals::view::{Block, Widget};
use glam::Vec2;

use super::{figure, folder_with_level, in_mine, runs_in, win_after};
use crate::levels::load;
use crate::making::{level_with, sample};
use crate::peek::Peek;
use crate::saving::folder_with;
use crate::series::{after, roam};
use crate::support::{launch, tap, wait};

fn earned(app: &App) -> Option<Medal> {
    app.page().unwrap().blocks.iter().find_map(|block| match block {
        Block::Medals { earned, .. } => *earned,
        _ => None,
    })
}

/// Fires at the sky, and looks ahead again.
fn miss(app: &mut App) {
    app.handle(Input::Motion(Vec2::new(0.0, -700.0)));
    tap(app, Key::FIRE);
    wait(app, 200);
    app.handle(Input::Motion(Vec2::new(0.0, 700.0)));
}

#[test]
fn a_medal_takes_both_its_time_to_the_hundredth_and_its_shots() {
    let par = Par { shots: Some(3), author: Some(6.0), ..Par::of(9.0) };
    for (ticks, shots, medal) in [
        (2001, 3, Some(Medal::Author)),
        (2002, 3, Some(Medal::Gold)),
        (3001, 1, Some(Medal::Gold)),
        (3002, 3, Some(Medal::Silver)),
        (100, 4, Some(Medal::Silver)),
        (100, 6, Some(Medal::Bronze)),
        (100, 8, None),
    ] {
        assert_eq!(par.medal(ticks, shots), medal, "{ticks} ticks, {shots} shots");
    }
}

#[test]
fn a_quicker_run_with_more_shots_takes_the_time_but_not_the_medal_or_the_ghost() {
    let folder = folder_with_level("par: 5, shots: 1");
    let mut app = in_mine(folder.path());
    let careful = win_after(&mut app, 600);
    assert_eq!((earned(&app), &*app.page().unwrap().heading), (Some(Medal::Gold), "Hole in one!"));
    tap(&mut app, Key::R);
    miss(&mut app);
    assert!(win_after(&mut app, 0) < careful);
    assert_eq!((earned(&app), &*app.page().unwrap().heading), (Some(Medal::Silver), "Bogey"));
    assert_eq!([figure(&app, "SHOTS / PAR"), figure(&app, "FEWEST SHOTS")], ["2 / 1", "1"]);
    let time = figure(&app, "TIME");
    assert!(app.finish());

    let cell = after(folder.path(), &["Your levels"]).page().unwrap().rows[0].cells[0].clone();
    assert_eq!(cell.widget, Widget::Level { best: Some(Some(Medal::Gold)), is_outdated: false });
    assert_eq!(cell.card.unwrap().figures, format!("{time} · 1 shot"));
    assert_eq!(Replay::load(&runs_in(folder.path())[0]).unwrap().ticks(), careful);
}

#[test]
fn a_medal_that_was_earned_by_tenths_outlasts_the_change_to_hundredths() {
    let (key, par) = ("a#0", Some(Par { author: Some(9.0), ..Par::of(10.0) }));
    // 10.04 s.
    let old =
        r#"(version: 2, data: (levels: {"a#0": (hits: 1, shots: 1, ticks: 3346)}, endless: 4))"#;
    let folder = folder_with(&[("records.ron", old)]);
    let slot = DataFolder::new(folder.path()).records;
    let quicker = Records::of_win(key.into(), LevelResult { hits: 1, shots: 1, ticks: 3340 });
    assert_eq!(quicker.best(key, par).unwrap().medal, Some(Medal::Silver));
    slot.update(|all| all.merge(&quicker), &mut Vec::new()).unwrap();

    assert!(fs::read_to_string(slot.path()).unwrap().contains("version: 3"));
    let records = slot.peek(&mut Vec::new()).unwrap();
    let best = records.best(key, par).unwrap();
    assert_eq!((best.ticks, best.medal, records.endless), (3340, Some(Medal::Gold), 4));
}

#[test]
fn a_par_that_cannot_be_is_refused() {
    for (fields, why) in [
        ("shots: 3", "needs a par"),
        ("par: 5, shots: 0", "shots"),
        (r#"author: (time: 3, run: "a.replay")"#, "needs a par"),
        (r#"par: 5, author: (time: 5, run: "a.replay")"#, "less than the par"),
    ] {
        let message = format!("{:#}", load(level_with(fields)).unwrap_err());
        assert!(message.contains(why) && message.contains("line 5"), "{message}");
    }
}

/// The files were written by version 2 of their formats, and must load for ever.
#[test]
fn the_saves_and_records_of_version_2_open_and_are_saved_again() {
    let read = |name| fs::read_to_string(sample("../saves/v2").join(name)).unwrap();
    for (name, game) in
        [("campaign.ron", "campaign"), ("race.ron", "race"), ("save.ron", "classic")]
    {
        let folder = folder_with(&[(name, &read(name))]);
        let mut app = launch(folder.path());
        assert_eq!(
            (app.showing().game, app.showing().screen, app.banner()),
            (game, "paused", None)
        );
        let ticks = app.state().ticks();
        roam(&mut app, 20);
        assert!(app.finish() && launch(folder.path()).state().ticks() >= ticks + 20, "{name}");
    }
    let folder = folder_with_level("par: 5");
    fs::write(folder.path().join("records.ron"), read("records.ron")).unwrap();
    let cell = after(folder.path(), &["Your levels"]).page().unwrap().rows[0].cells[0].clone();
    assert_eq!(cell.widget, Widget::Level { best: Some(Some(Medal::Gold)), is_outdated: false });
}
