//! Best runs, their ghosts and splits, and the files that friends swap.

use std::fs;
use std::path::Path;

use carom::internals::app::{App, DataFolder, Input, Key, Screen};
use carom::internals::arena::Outcome;
use carom::internals::levels::{Selection, Venue};
use carom::internals::replay::{GameState, Ghost, Playback, Replay};
use carom::internals::view::{Block, Moment, RivalKind, Split, TimeAttack, View};
use tempfile::tempdir;

use super::{attack, await_rival, choose_all, figure, folder_with_level, in_mine};
use super::{runs_in, win_after, write_level};
use crate::commands::carom_in;
use crate::peek::Peek;
use crate::replays::committed;
use crate::series::after;
use crate::support::{choose, in_a_window, picture, tap, wait};

fn ticks_of(file: &Path) -> u32 {
    Replay::load(file).unwrap().ticks()
}

#[test]
fn only_a_better_run_replaces_the_best_which_is_raced_and_watched_after_a_relaunch() {
    let folder = folder_with_level("par: 5");
    let mut app = in_mine(folder.path());
    let first = win_after(&mut app, 200);
    tap(&mut app, Key::R);
    await_rival(&app);
    let best = win_after(&mut app, 100);
    assert_eq!(figure(&app, "NEW BEST!"), "−0.30");
    let splits = Block::Splits(vec![Split { ticks: best, rival: Some(first) }]);
    assert!(app.page().unwrap().blocks.contains(&splits));
    tap(&mut app, Key::R);
    win_after(&mut app, 300);
    assert!(app.finish());

    let [file] = &runs_in(folder.path())[..] else { panic!("one level has one best run") };
    assert_eq!(ticks_of(file), best);
    let mut app = after(folder.path(), &["Your levels", "Mine"]);
    await_rival(&app);
    assert_eq!(attack(&app).rival, Some((RivalKind::Best, best)));
    choose(&mut app, "Ghosts");
    assert!(app.page().unwrap().hint.unwrap().ends_with(&*file.to_string_lossy()));
    choose(&mut app, "Watch");
    wait(&mut app, best + 9);
    assert_eq!((app.screen(), app.state().outcome()), (Screen::Watching, Some(Outcome::Won)));
}

#[test]
fn a_best_run_that_is_damaged_or_of_an_earlier_version_is_kept() {
    let folder = folder_with_level("par: 5");
    let win = || {
        let mut app = in_mine(folder.path());
        win_after(&mut app, 0);
        assert!(app.finish());
        app.take_notices().collect::<String>()
    };
    win();
    let file = runs_in(folder.path()).remove(0);
    fs::write(&file, "CAROM").unwrap();
    assert!(win().contains(&*file.to_string_lossy()));
    assert_eq!(fs::read(file.with_extension("kept-1.replay")).unwrap(), b"CAROM");
    let run = fs::read(&file).unwrap();
    write_level(folder.path(), "gravity: 9");
    assert_eq!((win(), runs_in(folder.path()).len()), (String::new(), 3));
    assert_eq!(fs::read(&file).unwrap(), run);
}

#[test]
fn a_ghost_is_where_its_player_was_and_has_their_shots_and_splits() {
    for name in ["siege", "classic-bot"] {
        let replay = Replay::load(&committed(name)).unwrap();
        let (ghost, mut playback) = (Ghost::trace(replay.clone(), || true), Playback::new(replay));
        let mut shots = 0;
        while playback.step() && playback.position() < 6000 {
            let GameState::Arena { game, .. } = playback.state() else { panic!() };
            let (arena, track) = (&game.arena, &ghost.tracks[game.level_index()]);
            let tick = arena.ticks as f32;
            assert!(track.pose_at(tick).position.distance(arena.player.position) < 0.2, "{name}");
            shots += track.shots_at(tick).count();
        }
        assert!(shots > 0 && ghost.tracks[0].splits.count() > 1 && ghost.divergence.is_none());
    }
}

#[test]
fn a_run_that_was_lost_is_no_time_to_beat() {
    let finishes = |name| {
        let ghost = Ghost::trace(Replay::load(&committed(name)).unwrap(), || true);
        ghost.tracks.last().unwrap().finish
    };
    assert_eq!([finishes("lost"), finishes("siege")], [None, Some(ticks_of(&committed("siege")))]);
}

#[test]
fn a_ghost_is_seen_ahead_but_not_where_it_overlaps_the_player_or_when_it_is_off() {
    let folder = folder_with_level("par: 5");
    let mut app = in_mine(folder.path());
    win_after(&mut app, 900);
    tap(&mut app, Key::R);
    await_rival(&app);
    let is_seen = |app: &mut App| {
        let [with, without] = [true, false].map(|ghost| {
            app.override_settings(|settings| settings.ghost = ghost);
            app.shell.draw.stale = true;
            picture(app, 160, 120)
        });
        with != without
    };
    wait(&mut app, 9);
    assert!(!is_seen(&mut app));
    app.handle(Input::Pressed(Key::S));
    wait(&mut app, 300);
    assert!(is_seen(&mut app));
}

#[test]
fn a_friends_file_is_raced_from_the_folder_and_one_that_does_not_fit_says_why() {
    let (friend, folder) = (folder_with_level("par: 5"), folder_with_level("par: 5"));
    let ghosts = DataFolder::new(folder.path()).ghosts;
    fs::create_dir(&ghosts).unwrap();
    for (name, fields) in [("ann.replay", "par: 5"), ("old.replay", "gravity: 9")] {
        write_level(friend.path(), fields);
        let mut app = in_mine(friend.path());
        win_after(&mut app, 50);
        assert!(app.finish());
        fs::rename(&runs_in(friend.path())[0], ghosts.join(name)).unwrap();
    }
    for name in ["siege", "race"] {
        fs::copy(committed(name), ghosts.join(name).with_extension("replay")).unwrap();
    }
    fs::write(ghosts.join("cut.replay"), "CAROM").unwrap();

    let mut app = after(folder.path(), &["Your levels", "Mine", "Ghosts"]);
    for (name, why) in [
        ("old", "old.replay is of another version of Mine"),
        ("siege", "siege.replay is of another level: Siege"),
        ("race", "race.replay is of a race"),
        ("cut", "cut.replay: it is cut short"),
    ] {
        choose(&mut app, name);
        assert!(app.take_notices().any(|it| it.contains(why)) && app.screen() == Screen::Ghosts);
    }
    choose(&mut app, "ann");
    for _ in ["chosen", "restarted"] {
        await_rival(&app);
        let rival = Some((RivalKind::File, ticks_of(&ghosts.join("ann.replay"))));
        assert_eq!((attack(&app).rival, app.screen()), (rival, Screen::Playing));
        tap(&mut app, Key::R);
    }
    tap(&mut app, Key::Escape);
    choose_all(&mut app, &["Title", "Campaign", "Ghosts", "siege"]);
    await_rival(&app);
    assert!(app.page().unwrap().heading.contains("Siege") && app.finish());
}

#[test]
fn the_command_line_races_any_replay_or_refuses_it_before_a_window_opens() {
    let folder = tempdir().unwrap();
    let race = |name, level| {
        let mut app = App::against(&committed(name), level, folder.path()).unwrap();
        wait(&mut app, 1);
        await_rival(&app);
    };
    for name in ["heavy-cargo", "classic-bot", "race"] {
        race(name, None);
        fs::copy(committed(name), folder.path().join(name).with_extension("replay")).unwrap();
    }
    race("classic-bot", Selection::named(Path::new("3")).ok());
    for (arguments, why) in [
        ("--level orbit --ghost heavy-cargo.replay", "is of another level: Heavy cargo"),
        ("--level race:99 --ghost race.replay", "is of another course"),
        ("--level race:4 --ghost heavy-cargo.replay", "and not of a race"),
        ("--ghost none.replay", "none.replay: there is no such file"),
    ] {
        let refused = carom_in(folder.path(), &format!("play {arguments}"));
        assert!(refused.status == 1 && refused.stderr.contains(why), "{}", refused.stderr);
    }
}

#[test]
fn a_level_that_is_played_by_itself_keeps_its_best_run_and_writes_no_records() {
    let folder = tempdir().unwrap();
    let (file, files) = (write_level(folder.path(), "par: 5"), DataFolder::new(folder.path()));
    let open = || {
        let app = App::new(Selection::named(&file).unwrap());
        in_a_window(app.keeping_in(files.clone()).unwrap())
    };
    let mut app = open();
    tap(&mut app, Key::Enter);
    let best = win_after(&mut app, 20);
    assert!(app.finish() && !files.records.path().exists());
    let app = open();
    await_rival(&app);
    assert!(attack(&app).rival == Some((RivalKind::Best, best)) && attack(&app).won.is_some());
}

#[test]
fn a_course_keeps_its_best_run_whose_ship_is_seen_in_the_next_race() {
    let folder = tempdir().unwrap();
    let app = App::new(Selection::Race(Venue(4))).keeping_in(DataFolder::new(folder.path()));
    let mut app = in_a_window(app.unwrap());
    tap(&mut app, Key::Enter);
    app.handle(Input::Pressed(Key::W));
    while app.state().outcome().is_none() {
        wait(&mut app, 1);
        app.take_audio().count();
    }
    let time = app.state().run_ticks();
    app.handle(Input::Released(Key::W));
    tap(&mut app, Key::R);
    await_rival(&app);
    assert_eq!(attack(&app).rival, Some((RivalKind::Best, time)));

    wait(&mut app, 1900);
    let (moment, mut view) = (app.session.moment(&app.shell), View::default());
    let alone = Moment { attack: TimeAttack::default(), ..moment };
    let [with, without] = [moment, alone].map(|it| view.scene(it).instances.len());
    assert!(with > without && app.finish() && runs_in(folder.path()).len() == 1);
}
