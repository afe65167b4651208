//! The author's medal, and the run that shows how it is won.

use carom::internals::app::{Key, Screen};
use carom::internals::levels::Pack;
use carom::internals::replay::Replay;
use carom::internals::view::RivalKind;

use super::{attack, await_rival, choose_all, folder_with_level, in_mine, win_after, write_level};
use crate::commands::carom_in;
use crate::peek::Peek;
use crate::support::{choose, tap};

const AUTHOR: &str = r#"par: 2, author: (time: 0.5, run: "a.replay")"#;
const RECORD: &str = "sim --level levels/mine.ron --record levels/a.replay";

/// After a change to how one of our levels plays, `.ci/record-authors` makes its run again.
#[test]
fn each_of_our_authors_runs_wins_its_level_within_its_time() {
    for pack in [Pack::built_in(), Pack::trials()] {
        for index in 0..pack.levels.len() {
            let (name, loaded) = (pack.id(index), pack.load(index).unwrap());
            let seconds = Replay::verify_author(&loaded.level, &loaded.looks).expect(&name);
            let par = loaded.looks.par.unwrap();
            let (seconds, time) = seconds.zip(par.author).expect("run .ci/record-authors");
            assert!(seconds < time + 0.005 && time < par.gold, "{name}");
        }
    }
}

#[test]
fn check_plays_the_authors_run() {
    let folder = folder_with_level(AUTHOR);
    let check = || carom_in(folder.path(), "check levels/mine.ron");
    assert!(check().stderr.contains(r#"there is no file "a.replay""#));
    for (script, why) in [
        ("--ticks 9", "does not win"),
        ("--fire 300-300", "more than the author's time"),
        ("--fire 1-1 --at=0,1.6,-2", "does not begin at the level's start"),
    ] {
        carom_in(folder.path(), &format!("{RECORD} {script}"));
        let refused = check();
        assert!(refused.status == 1 && refused.stderr.contains(why), "{}", refused.stderr);
    }
    carom_in(folder.path(), &format!("{RECORD} --fire 1-1"));
    assert!(check().stdout.contains("the author's run wins in 0."), "{}", check().stderr);
    write_level(folder.path(), &format!("gravity: 9, {AUTHOR}"));
    assert!(check().stderr.contains("another version"));
}

#[test]
fn gold_opens_the_authors_run_to_be_watched_and_raced() {
    let folder = folder_with_level(AUTHOR);
    carom_in(folder.path(), &format!("{RECORD} --fire 1-1"));
    let mut app = in_mine(folder.path());
    win_after(&mut app, 700);
    choose_all(&mut app, &["Ghosts", "The author’s run"]);
    assert!(app.screen() == Screen::Ghosts && app.banner().unwrap().starts_with("Win gold"));
    choose_all(&mut app, &["Back", "Play again"]);
    win_after(&mut app, 300);
    choose(&mut app, "Ghosts");
    [Key::Down, Key::Right, Key::Enter].into_iter().for_each(|key| tap(&mut app, key));
    assert_eq!(app.screen(), Screen::Watching);
    choose_all(&mut app, &["Close", "The author’s run"]);
    await_rival(&app);
    assert_eq!(attack(&app).rival.unwrap().0, RivalKind::Author);
    win_after(&mut app, 0);
    choose(&mut app, "Levels");
    assert!(app.page().unwrap().subheading.contains("1 gold · 1 author"));
}
