//! Replays. An input is a header, a zero and the commands, which are packed into a file here.

use std::fs;
use std::io::{Read, Write};

use super::{Trial, content, play};
use anyhow::{Context, Result};
use carom::internals::app::{App, Key};
use carom::internals::arena::{Command, Game};
use carom::internals::levels::{LevelSequence, LoadedLevel, Looks};
use carom::internals::race::{self, COUNTDOWN_TICKS, Difficulty, Plan, Race, Rules};
use carom::internals::replay::{GameState, Playback, Replay};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use glam::Vec3;

/// With the version.
const START: &[u8] = b"CAROMREP\x01\0\0\0";
const MAX_TICKS: usize = 2000;

pub fn seeds() -> Vec<Vec<u8>> {
    let arena = |(game, looks): (Game, Looks)| {
        record(game, &LevelSequence::single(LoadedLevel { looks, ..content::everything() }))
            .unwrap()
    };
    let mut files: Vec<_> = games_under_way().into_iter().map(arena).collect();
    // It is won on the first tick, and so goes on to the next level.
    let classic = LevelSequence::classic();
    let mut game = classic.new_game();
    game.arena.targets.fill(carom::internals::arena::TargetState::Cleared);
    files.push(record(game, &classic).unwrap());
    files.extend([20, COUNTDOWN_TICKS + 400].map(|ticks| race_of(ticks).encode().unwrap()));
    let mut seeds: Vec<_> = files.iter().map(|file| unpacked(file)).collect();
    seeds.extend(files.into_iter().min_by_key(Vec::len));
    seeds
}

pub fn replay(input: &[u8], Trial { folder, is_thorough }: Trial) -> Result<()> {
    let path = folder.join("it.replay");
    let mut file = match input.starts_with(&START[..8]) {
        true => input[..input.len() - 4].into(),
        false => packed(input)?,
    };
    file.extend(crc32fast::hash(&file).to_le_bytes());
    fs::write(&path, file)?;
    let replay = Replay::load(&path)?;
    if is_thorough {
        play::app(&mut App::watching(replay), &[Key::W, Key::Right, Key::W, Key::Left, Key::Right]);
    } else {
        let mut playback = Playback::new(replay);
        playback.finish().ok();
        playback.seek(playback.length() / 2);
    }
    Ok(())
}

/// The level that has one of everything, at its start and with rounds and fluid in the air.
pub fn games_under_way() -> [(Game, Looks); 2] {
    [1, 300].map(|ticks| {
        let LoadedLevel { level, looks } = content::everything();
        let mut game = Game::new(level, 1);
        (0..ticks).for_each(|tick| game.arena.tick(charge(tick), &mut Vec::new()));
        (game, looks)
    })
}

pub fn race_of(ticks: u32) -> Replay {
    let mut race = Race::new(Plan::new(Rules::standard(), 1, 0).into());
    let mut replay = Replay::new(GameState::of_race(&race));
    for _ in 0..ticks {
        let commands = race::Bot::from(Difficulty::default()).commands(&race);
        let commands = commands.map(|it| race::Command { fire: true, ..it });
        race.tick(&commands, &mut Vec::new());
        replay.record(commands, GameState::of_race(&race));
    }
    replay
}

fn charge(tick: u32) -> Command {
    let yaw = (tick / 8) as f32 * 0.01;
    Command { yaw, movement: Vec3::Z, fire: true, throw_bait: tick > 250, ..Command::default() }
}

fn record(mut game: Game, campaign: &LevelSequence) -> Result<Vec<u8>> {
    let mut replay = Replay::resume(None, &game, campaign.looks(&game));
    for tick in 0..40 {
        game.arena.tick(charge(tick), &mut Vec::new());
        replay.record(charge(tick), GameState::of_game(&game, campaign.looks(&game)));
        campaign.advance(&mut game);
    }
    replay.encode()
}

fn unpacked(file: &[u8]) -> Vec<u8> {
    let mut contents = ZlibDecoder::new(&file[START.len()..]);
    let mut part = || {
        let mut length = [0; 4];
        contents.read_exact(&mut length).unwrap();
        let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
        contents.read_exact(&mut bytes).unwrap();
        bytes
    };
    [part(), vec![0], part()].concat()
}

/// All but the checksum. The hashes are wrong, which only a fuzzer's build overlooks.
fn packed(input: &[u8]) -> Result<Vec<u8>> {
    let end = input.iter().position(|&byte| byte == 0).context("there are no commands")?;
    let (commands, ticks) = whole_ticks(&input[end + 1..]);
    let mut packer = ZlibEncoder::new(START.to_vec(), Compression::none());
    for part in [&input[..end], commands, &vec![0; ticks]] {
        packer.write_all(&(part.len() as u32).to_le_bytes())?;
        packer.write_all(part)?;
    }
    Ok(packer.finish()?)
}

/// A tick is a byte, and then a varint for each of that byte's lowest six bits.
fn whole_ticks(commands: &[u8]) -> (&[u8], usize) {
    let end_of_tick = |&start: &usize| {
        let varints = (commands.get(start)? & 0x3f).count_ones() as usize;
        let last_bytes = (start + 1..commands.len()).filter(|&at| commands[at] < 0x80);
        Some(std::iter::once(start).chain(last_bytes).nth(varints)? + 1)
    };
    let ends = std::iter::successors(Some(0), end_of_tick).take(MAX_TICKS + 1);
    let (ticks, end) = ends.enumerate().last().unwrap_or_default();
    (&commands[..end], ticks)
}
