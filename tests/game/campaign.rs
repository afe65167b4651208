//! What holds of every level that we ship.

use std::path::Path;

use crate::commands::carom;
use crate::peek::Peek;
use crate::series::{bookmark_at, roam};
use crate::support::launch;
use carom::internals::app::{Series, SeriesPosition};
use carom::internals::arena::{Game, Outcome};
use carom::internals::levels::Pack;
use carom::internals::replay::{GameState, Playback, Replay};
use tempfile::tempdir;

/// Between them they have fluid, crates, movers, turrets, creatures and every weapon.
#[test]
fn the_first_replays_of_worlds_play_as_they_were_recorded() {
    for name in ["heavy-cargo", "the-baths", "siege", "the-summit"] {
        let mut player = Playback::new(Replay::load(&crate::replays::committed(name)).unwrap());
        assert_eq!(player.finish().unwrap().outcome(), Some(Outcome::Won), "{name}");
    }
}

/// A level that is beyond the bot has a replay, named after it, of a win of the level as it is now.
#[test]
#[ignore = "plays every level of the campaign"]
fn every_level_is_won_by_the_bot_or_in_a_replay() {
    let pack = Pack::built_in();
    let replays = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/replays/campaign");
    for index in 0..pack.levels.len() {
        let (name, level) = (pack.id(index), pack.load(index).unwrap().level);
        let replay = replays.join(&name).with_extension("replay");
        if !replay.exists() {
            let checked = carom(&format!("check --bot {name}"), &[]);
            assert!(checked.stdout.contains("the bot wins"), "{}", checked.stderr);
            continue;
        }
        let mut player = Playback::new(Replay::load(&replay).unwrap());
        let start = Game::new(level, 1);
        let GameState::Arena { game, .. } = player.state() else { panic!("{name} is a race") };
        let is_same =
            game.arena.level == start.arena.level && game.state_hash() == start.state_hash();
        assert!(is_same, "{name} has changed, or its replay is not from the start");
        assert_eq!(player.finish().unwrap().outcome(), Some(Outcome::Won), "{name}");
    }
}

#[test]
#[ignore = "plays every level of the campaign"]
fn every_level_resumes_bit_for_bit_after_a_restart() {
    let pack = Pack::built_in();
    for level in (0..pack.levels.len()).map(|index| pack.id(index)) {
        let folders = [tempdir().unwrap(), tempdir().unwrap()];
        let [mut quitter, mut stayer] = folders.each_ref().map(|folder| {
            bookmark_at(
                folder.path(),
                Series::Campaign,
                SeriesPosition::Campaign { level: level.clone() },
            );
            let mut app = launch(folder.path());
            roam(&mut app, 200);
            app
        });
        assert!(quitter.finish());
        let mut resumed = launch(folders[0].path());
        assert_eq!((resumed.game().ticks(), resumed.banner()), (stayer.game().ticks(), None));
        [&mut resumed, &mut stayer].into_iter().for_each(|app| roam(app, 200));
        assert_eq!(resumed.game().state_hash(), stayer.game().state_hash(), "{level}");
    }
}
