//! The files that the game keeps: saves, records and settings.

use std::fs;
use std::path::Path;

use super::{Trial, bundle, files_in, play, read, replays};
use anyhow::{Context, Result, ensure};
use carom::internals::app::{App, DataFolder, Key, SETTINGS, SavedRace, Settings, SettingsFile};
use carom::internals::arena::Game;
use carom::internals::levels::Selection;
use carom::internals::levels::{LevelSequence, Looks};
use carom::internals::physics::Dice;
use carom::internals::replay::Replay;

pub fn save_seeds() -> Vec<Vec<u8>> {
    let unsigned = |(name, text): (String, Vec<u8>)| {
        let text = String::from_utf8(text).unwrap();
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("checksum:"));
        (name.replace("-with-replay", ""), lines.collect::<String>())
    };
    // The long recordings in two of them would slow every mutant.
    let samples = files_in("tests/data/saves/v1").into_iter().filter(|it| it.1.len() < 20_000);
    let mut saves: Vec<_> = samples.map(unsigned).collect();
    let envelope = |data: String| format!("(version: 1, data: {data})");
    for (game, looks) in replays::games_under_way() {
        let replay = ron::to_string(&Replay::resume(None, &game, &looks)).unwrap();
        let (game, looks) = (ron::to_string(&game).unwrap(), ron::to_string(&looks).unwrap());
        let play = format!("Some((game: {game}, looks: {looks}, replay: {replay}))");
        let bookmark = format!("(place: Some(Campaign(level: \"siege\")), play: {play})");
        saves.push(("campaign.ron".into(), envelope(bookmark)));
    }
    let (cup, replay) = (Some(Default::default()), Some(replays::race_of(5)));
    let race = ron::to_string(&SavedRace { cup, replay, ..SavedRace::default() }).unwrap();
    saves.push(("race.ron".into(), envelope(race)));
    saves.into_iter().map(|(name, text)| bundle::join(&[(name, text.into())])).collect()
}

/// A bundle of one file of a data folder. It needs no checksum.
pub fn save(input: &[u8], Trial { folder, is_thorough }: Trial) -> Result<()> {
    let (name, text) = bundle::split(input).into_iter().next().context("there is no file")?;
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte == b'-';
    ensure!(name.strip_suffix(".ron").is_some_and(|it| it.bytes().all(is_plain)), "it is no save");
    let files = emptied(folder);
    fs::write(folder.join(&name), text)?;

    let mut notices = Vec::new();
    let classic = files.game.peek(&mut notices).and_then(|saved| saved.game);
    let classic = classic.map(|game| (game, Looks::default()));
    let bookmarks = files.bookmarks.iter().filter_map(|slot| slot.peek(&mut notices)?.play);
    let games: Vec<(Game, Looks)> = bookmarks.map(|it| (it.game, it.looks)).collect();
    files.scores.peek(&mut notices);
    files.records.peek(&mut notices);
    files.race.peek(&mut notices);
    files.race_times.peek(&mut notices);
    let has_game = classic.is_some() || !games.is_empty();
    classic.into_iter().for_each(|(game, looks)| play::game(game, &looks, false));
    games.into_iter().for_each(|(game, looks)| play::game(game, &looks, is_thorough));
    if is_thorough {
        fs::create_dir_all(&files.levels)?;
        fs::write(files.levels.join("a.ron"), read("assets/levels/classic/1.ron"))?;
        // Continue and play, or else look at the pages that show records.
        let page = if has_game || name == "race.ron" { 0 } else { input.len() % 8 };
        // From the fourth on they are under More, and the last is Scores.
        let more = |downs| [vec![Key::Down; 3], vec![Key::Enter], vec![Key::Down; downs]].concat();
        let way = match page {
            0..3 => vec![Key::Down; page],
            3..7 => more(page - 3),
            _ => [more(4), vec![Key::Right]].concat(),
        };
        let keys = [way, vec![Key::Enter, Key::Enter, Key::W, Key::Escape]];
        let mut app = App::resume(files)?;
        play::app(&mut app, &keys.concat());
        assert!(app.finish(), "what was loaded cannot be saved");
    }
    ensure!(notices.is_empty(), notices.concat());
    Ok(())
}

pub fn settings_seeds() -> Vec<Vec<u8>> {
    let short = "// Mine\r\nSettings(/* a /* b */ */ sensitivity: 2, fire: [\"A\"], gamma: 1.2,)";
    let wide = format!("\u{feff}{short}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![read("tests/data/settings/v1/settings.ron"), short.into(), wide]
}

/// Any text is accepted. A change that is then made must be in the file, whatever else is.
pub fn settings(input: &[u8], Trial { folder, is_thorough }: Trial) -> Result<()> {
    let files = emptied(folder);
    fs::write(folder.join("settings.ron"), input)?;
    let load = || {
        let (mut file, mut settings) = (SettingsFile::new(folder), Settings::default());
        file.sync(&mut settings, &mut Vec::new());
        (file, settings)
    };
    let ((mut file, mut settings), dice) = (load(), &mut Dice::new(input.len() as u64, 0));
    SETTINGS.iter().for_each(|setting| _ = (setting.show(&settings), setting.share(&settings)));
    let setting = &SETTINGS[dice.below(SETTINGS.len())];
    setting.step(&mut settings, dice.pick(&[-1, 1]))?;
    assert!(file.sync(&mut settings, &mut Vec::new()), "a change was not written");
    assert_eq!(setting.get(&load().1), setting.get(&settings), "{} was lost", setting.name);
    if is_thorough {
        let mut app =
            App::new(Selection::Levels(LevelSequence::classic(), None)).keeping_in(files)?;
        play::app(&mut app, &[Key::Enter, Key::W, Key::Left, Key::Escape]);
        app.finish();
    }
    Ok(())
}

fn emptied(folder: &Path) -> DataFolder {
    for path in folder.read_dir().unwrap().flatten().map(|entry| entry.path()) {
        fs::remove_file(&path).ok();
    }
    DataFolder::new(folder)
}
