//! The lists of levels, their sets and pictures, and a run through a whole pack.

use std::fs;
use std::time::Duration;

use carom::internals::app::{App, DataFolder, Key, Screen};
use carom::internals::levels::Pack;
use carom::internals::view::Stopwatch;
use tempfile::{TempDir, tempdir};

use super::{attack, choose_all, figure, folder_with_level, win_after};
use crate::commands::carom;
use crate::levels::load;
use crate::making::level_with;
use crate::peek::Peek;
use crate::series::after;
use crate::support::{focused, picture, tap, wait};

const TO_THE_PACK: [&str; 2] = ["Your levels", "tour"];

/// With a pack of three levels in two sets.
fn folder_with_pack() -> TempDir {
    let folder = tempdir().unwrap();
    let pack = DataFolder::new(folder.path()).levels.join("tour");
    fs::create_dir_all(&pack).unwrap();
    let sets = r#"(version: 1, sets: [(name: "Easy", from: 1), (name: "Hard", from: 3)])"#;
    fs::write(pack.join("pack.ron"), sets).unwrap();
    for number in 1..=3 {
        let fields = format!("name: \"Hole\", par: 5, health: {number}0");
        fs::write(pack.join(format!("{number}.ron")), level_with(&fields)).unwrap();
    }
    folder
}

#[test]
fn a_pack_is_listed_by_its_sets() {
    let folder = folder_with_pack();
    let mut app = after(folder.path(), &TO_THE_PACK);
    let texts = |app: &App, row: usize| {
        Vec::from_iter(app.page().unwrap().rows[row].cells.iter().map(|it| it.text.clone()))
    };
    assert_eq!([texts(&app, 0), texts(&app, 1)], [["Easy", "Hard"], ["1  Hole", "2  Hole"]]);
    tap(&mut app, Key::PageDown);
    assert_eq!(focused(&app), "3  Hole");
}

#[test]
fn a_full_run_counts_failed_tries_outlasts_a_relaunch_and_keeps_its_record() {
    let folder = folder_with_pack();
    let mut app = after(folder.path(), &TO_THE_PACK);
    choose_all(&mut app, &["Full run", "Start"]);
    wait(&mut app, 70);
    tap(&mut app, Key::R);
    let mut total = win_after(&mut app, 10);
    tap(&mut app, Key::R);
    assert_eq!((attack(&app).full_run, app.screen()), (Some(total), Screen::Over));
    choose_all(&mut app, &["Next level", "Start"]);
    wait(&mut app, 500);
    tap(&mut app, Key::R);
    total += 500 + win_after(&mut app, 10);
    assert!(app.finish());

    let mut app = after(folder.path(), &TO_THE_PACK);
    choose_all(&mut app, &["Easy", "1", "Keep my game", "Continue run", "Start"]);
    total += win_after(&mut app, 10);
    let time = Stopwatch::of(total).to_string();
    assert!(figure(&app, "FULL RUN") == time && app.finish());

    let mut app = after(folder.path(), &TO_THE_PACK);
    let totals = format!("total time {} · full run {time}", Stopwatch::of(total - 500));
    assert!(app.page().unwrap().subheading.ends_with(&totals), "{:?}", app.page());
    choose_all(&mut app, &["Full run", "Start"]);
    win_after(&mut app, 110);
    assert_eq!(figure(&app, "TO YOUR BEST RUN"), "+0.30");
}

#[test]
fn a_full_run_outlasts_a_saved_comment_and_a_flight_between_its_levels() {
    let folder = folder_with_pack();
    let mut app = after(folder.path(), &TO_THE_PACK);
    choose_all(&mut app, &["Full run", "Start"]);
    let first = win_after(&mut app, 10);
    choose_all(&mut app, &["Next level"]);
    let file = folder.path().join("levels/tour/2.ron");
    fs::write(&file, fs::read_to_string(&file).unwrap() + "// A note").unwrap();
    (0..20).for_each(|_| app.update(Duration::from_millis(100)));
    assert_eq!(app.session.edit(), Some(&Ok(())));
    assert_eq!(attack(&app).full_run, Some(first));
    [Key::F2; 2].into_iter().for_each(|key| tap(&mut app, key));
    choose_all(&mut app, &["Start"]);
    assert_eq!(app.screen(), Screen::Playing);
}

#[test]
fn a_list_is_drawn_before_its_pictures_which_are_then_kept() {
    let folder = folder_with_level("sky: \"day\"");
    let thumbnail = || {
        let mut app = after(folder.path(), &["Your levels"]);
        let thumbnail = app.page().unwrap().thumbnails().next().unwrap().clone();
        assert!(!thumbnail.is_settled());
        picture(&mut app, 64, 48);
        while !thumbnail.is_settled() {
            std::thread::sleep(Duration::from_millis(1));
        }
        thumbnail.image().unwrap().clone()
    };
    let level = load(fs::read_to_string(folder.path().join("levels/mine.ron")).unwrap()).unwrap();
    let painted = thumbnail();
    assert!(painted == carom::internals::view::paint_thumbnail(&level));
    assert!(painted.pixel(160, 90) != painted.pixel(160, 179));
    let kept = folder.path().join("thumbnails").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(thumbnail() == painted);
    fs::write(&kept, "not a picture").unwrap();
    assert!(thumbnail() == painted && fs::read(kept).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_trials_are_named_for_the_command_line_and_listed_by_status() {
    let (pack, status) = (Pack::trials(), carom("status --json", &[]).json_lines().remove(0));
    let levels = status["trials"]["levels"].as_array().unwrap();
    assert_eq!(levels.len(), pack.levels.len());
    for (index, level) in levels.iter().enumerate() {
        let name = pack.id(index);
        assert!(level["name"] == name && level["par_shots"].is_u64() && level["set"].is_string());
        assert_eq!(Pack::built_in().index_of(&name), None);
        assert_eq!(
            carom(&format!("sim --level {name} --ticks 1"), &[]).json_lines()[0]["ticks"],
            1
        );
    }
}
