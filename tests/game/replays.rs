//! Recording games, playing them back, and replay files that cannot be trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;

use crate::support::{in_a_window, tap};
use crate::{allocations, binary};
use carom::internals::app::{App, DataFolder, Key, ReplaySlot};
use carom::internals::arena::{Bot, Command, Game};
use carom::internals::levels::LevelSequence;
use carom::internals::replay::{Divergence, GameState, Playback, Replay};
use glam::Vec3;
use serde_json::Value;
use tempfile::tempdir;

/// The file, its ticks and its last state hash.
const COMMITTED: [(&str, u32, u64); 6] = [
    ("classic-bot", 53_334, 0x6224_f82c_8ace_e298),
    ("lost", 10_000, 0xe9b6_9885_6cf7_1ae9),
    ("keys-and-mouse", 4046, 0x98ac_512a_53fd_0ecc),
    ("blast-through-wall", 21, 0x19d6_4d11_5afe_1176),
    ("pickup-through-wall", 6667, 0x75b3_7d4b_7b68_895a),
    ("largest-room", 667, 0xbc51_ab5c_9186_f8e8),
];

pub fn committed(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/replays/v1/{name}.replay"))
}

/// A classic game that is being recorded.
pub struct Take {
    campaign: LevelSequence,
    pub game: Game,
    pub recording: Replay,
    bot: Bot,
}

impl Take {
    pub fn new() -> Self {
        Self::resume(LevelSequence::classic().new_game(), None)
    }

    pub fn resume(game: Game, earlier: Option<Replay>) -> Self {
        let campaign = LevelSequence::classic();
        let recording = Replay::resume(earlier, &game, campaign.looks(&game));
        Self { campaign, game, recording, bot: Bot::default() }
    }

    pub fn let_the_bot_play(mut self, ticks: u32) -> Self {
        for _ in 0..ticks {
            let command = self.bot.command(&self.game.arena);
            self.tick(command);
        }
        self
    }

    fn tick(&mut self, command: Command) {
        self.game.arena.tick(command, &mut Vec::new());
        self.recording
            .record(command, GameState::of_game(&self.game, self.campaign.looks(&self.game)));
        self.campaign.advance(&mut self.game);
    }

    pub fn replay(&self) -> Replay {
        Replay::decode(&self.recording.encode().unwrap()).unwrap()
    }
}

pub fn last_hash(replay: Replay) -> u64 {
    Playback::new(replay).finish().unwrap().state_hash()
}

/// A recording whose command on `tick` is not the one that was played.
fn diverging_at(tick: u32) -> Replay {
    let mut take = Take::new().let_the_bot_play(tick - 1);
    let played = Command::looking(take.game.arena.player);
    take.game.arena.tick(played, &mut Vec::new());
    let recorded = Command { movement: Vec3::X * 0.01, ..played };
    take.recording
        .record(recorded, GameState::of_game(&take.game, take.campaign.looks(&take.game)));
    take.let_the_bot_play(50).replay()
}

fn carom(arguments: &str, file: &Path) -> Output {
    binary::carom(arguments).arg(file).output().unwrap()
}

fn printed(output: Output) -> Value {
    serde_json::from_str(&binary::stdout_of(output)).unwrap()
}

fn failure(output: Output) -> String {
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn committed_replays_play_to_their_hashes() {
    for (name, ticks, hash) in COMMITTED {
        let replay = Replay::load(&committed(name)).unwrap();
        assert_eq!((replay.ticks(), last_hash(replay)), (ticks, hash), "{name}");
    }
}

#[test]
fn a_save_of_the_first_version_loads_with_its_replay_and_not_if_it_is_cut() {
    let text = include_str!("../data/saves/v1/save-with-replay.ron");
    let folder = tempdir().unwrap();
    let slot = DataFolder::new(folder.path()).game;
    let load = |text: &str| {
        fs::write(slot.path(), text).unwrap();
        slot.peek(&mut Vec::new())
    };
    let saved = load(text).unwrap();
    let hashes = [saved.game.unwrap().state_hash(), last_hash(saved.replay.unwrap())];
    assert_eq!(hashes, [COMMITTED[2].2; 2]);
    for length in text.find("replay:").unwrap()..text.trim_end().len() {
        assert!(load(&text[..length]).is_none(), "{length}");
    }
}

#[test]
fn sim_records_what_replay_checks_even_once_the_level_file_is_gone() {
    let folder = tempdir().unwrap();
    let [level, file] = ["mine.ron", "René 游戏.replay"].map(|name| folder.path().join(name));
    fs::write(&level, include_str!("../../assets/levels/classic/3.ron")).unwrap();
    let mut sim = binary::carom("sim --bot --at=1,0,3 --level");
    sim.arg(&level).arg("--record").arg(&file);
    let played = printed(sim.output().unwrap());
    fs::remove_file(level).unwrap();
    assert_eq!(played["outcome"], "won");
    assert_eq!(printed(carom("replay --headless", &file)), played);

    let unplayed = printed(carom("sim --ticks 0 --record", &file));
    assert_eq!(printed(carom("replay --headless", &file)), unplayed);
    assert!(failure(carom("sim --record", &file.join("inside"))).contains("cannot write"));
}

#[test]
fn the_first_tick_that_diverges_is_named() {
    for tick in [1, 300, 2000] {
        let mut player = Playback::new(diverging_at(tick));
        assert_eq!((player.finish().err(), player.position()), (Some(Divergence { tick }), tick));
    }
}

#[test]
fn commands_fail_on_a_diverging_cut_or_missing_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("bad.replay");
    let fails_with = |cause: &str| {
        for command in ["replay --headless", "bench"] {
            let said = failure(carom(command, &file));
            assert!(said.contains(cause) && said.contains("bad.replay"), "{said}");
        }
    };
    fails_with("no such file");
    diverging_at(300).save(&file).unwrap();
    fails_with("diverges at tick 300");
    fs::write(&file, &fs::read(committed("lost")).unwrap()[..999]).unwrap();
    fails_with("cut short");
    fs::write(&file, "(version: 1)").unwrap();
    fails_with("not a Carom replay");
    fs::write(&file, b"CAROMREP\x09\0\0\0 and who knows what").unwrap();
    fails_with("newer Carom");
}

#[test]
fn a_replay_cut_at_any_length_or_changed_in_any_byte_is_refused() {
    let bytes = fs::read(committed("lost")).unwrap();
    for place in 0..bytes.len() {
        let said = Replay::decode(&bytes[..place]).unwrap_err().to_string();
        assert!(said.contains("cut short"), "{place}: {said}");
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert!(Replay::decode(&changed).is_err(), "{place}");
    }
}

#[test]
fn a_replay_of_an_impossible_game_is_refused() {
    let mut game = LevelSequence::classic().new_game();
    game.arena.targets.pop();
    let bytes = Take::resume(game, None).recording.encode().unwrap();
    assert!(format!("{:#}", Replay::decode(&bytes).unwrap_err()).contains("8 target states"));
}

#[test]
fn a_recording_goes_on_across_a_resume_within_a_level_or_between_two() {
    let mut take = Take::new();
    let mut resumed_between_levels = 0;
    while take.game.level_index() < 3 {
        take = take.let_the_bot_play(1);
        let ticks = take.game.arena.ticks;
        if ticks.is_multiple_of(400) {
            resumed_between_levels += u32::from(ticks == 0);
            take = Take::resume(take.game.clone(), Some(take.replay()));
        }
    }
    let take = take.let_the_bot_play(10);
    assert_eq!((resumed_between_levels, take.replay().ticks()), (3, take.game.ticks()));
    assert_eq!(last_hash(take.replay()), take.game.state_hash());
}

#[test]
fn a_game_with_no_recording_or_the_wrong_one_is_recorded_from_where_it_stands() {
    let game = Take::new().let_the_bot_play(1500).game;
    for earlier in [None, Some(Take::new().let_the_bot_play(7).replay())] {
        let take = Take::resume(game.clone(), earlier).let_the_bot_play(2000);
        assert_eq!(take.replay().ticks(), 2000);
        assert_eq!(last_hash(take.replay()), take.game.state_hash());
    }
}

#[test]
fn seeking_either_way_reaches_the_state_that_playing_does() {
    let replay = Take::new().let_the_bot_play(5000).replay();
    let mut player = Playback::new(replay.clone());
    for position in [4000, 10, 3999, 4999, 0, 645, 646, 2500, 9999] {
        let mut fresh = Playback::new(replay.clone());
        (0..position).for_each(|_| _ = fresh.step());
        player.seek(position);
        assert_eq!(player.state().state_hash(), fresh.state().state_hash(), "{position}");
        let GameState::Arena { game, looks, .. } = player.state() else { panic!("it is a race") };
        assert_eq!(looks, LevelSequence::classic().looks(game));
    }
    assert!(player.is_over());
}

#[test]
fn pause_and_speed_set_how_many_ticks_a_second_plays() {
    let ticks_after = |key, presses| {
        let mut app = in_a_window(App::watching(Replay::load(&committed("lost")).unwrap()));
        (0..presses).for_each(|_| tap(&mut app, key));
        (0..50).for_each(|_| app.update(Duration::from_micros(12_001)));
        app.state().ticks()
    };
    assert_eq!(ticks_after(Key::PageDown, 0), 200);
    assert_eq!(ticks_after(Key::PageDown, 9), 1600);
    assert_eq!(ticks_after(Key::PageUp, 9), 50);
    assert_eq!(ticks_after(Key::P, 1), 0);
}

#[test]
fn recording_allocates_nothing_and_takes_a_few_bytes_a_tick() {
    let mut take = Take::new();
    let mut command = Command::looking(take.game.arena.player);
    take.tick(command);
    let made = allocations::count(|| {
        for tick in 0..6000 {
            // A mouse that is read at 60 frames a second.
            command.yaw += if tick % 6 == 0 { (tick % 77) as f32 * 0.0015 } else { 0.0 };
            take.tick(command);
        }
    });
    assert_eq!(made, 0);
    assert!(take.replay().encode().unwrap().len() < 6000 * 3);
}

#[test]
fn the_last_and_the_best_are_kept_and_a_bad_one_is_set_aside() {
    let folder = tempdir().unwrap();
    let (files, mut notices) = (DataFolder::new(folder.path()), Vec::new());
    let mut keep = |ticks, ranked| {
        let replay = Take::new().let_the_bot_play(ticks).replay();
        let slots: &[_] =
            if ranked { &[ReplaySlot::Best, ReplaySlot::Last] } else { &[ReplaySlot::Practice] };
        slots.iter().for_each(|&slot| files.keep_replay(slot, &replay, &mut notices).unwrap());
        [&files.replay(ReplaySlot::Last), &files.replay(ReplaySlot::Best)]
            .map(|path| Replay::load(path).unwrap().ticks())
    };
    assert_eq!(keep(500, true), [500, 500]);
    assert_eq!(keep(300, true), [300, 500]);
    assert_eq!(keep(2000, false), [300, 500]);
    assert_eq!(Replay::load(&files.replay(ReplaySlot::Practice)).unwrap().ticks(), 2000);
    assert_eq!(keep(1500, true), [1500, 1500]);
    fs::write(files.replay(ReplaySlot::Best), "junk").unwrap();
    assert_eq!(keep(300, true), [300, 300]);
    assert_eq!(fs::read(folder.path().join("best.kept-1.replay")).unwrap(), b"junk");
    assert!(notices.len() == 1 && notices[0].contains("best.kept-1.replay"), "{notices:?}");
}

#[test]
fn bench_times_sixty_frames_for_each_second_of_a_replay() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("short.replay");
    Take::new().let_the_bot_play(200).replay().save(&file).unwrap();
    let report = printed(carom("bench --json --size 64x48 --warm-up 0 --threads 1,2", &file));
    let [one, two] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&one["frames"], &one["checksum"]), (&36.into(), &two["checksum"]));
    assert!(one["scene"].as_str().unwrap().ends_with("short.replay"));
    assert!(one["triangles"].as_u64().unwrap() > 0);
}
