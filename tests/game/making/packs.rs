//! Packs, good and bad.

use std::fs;
use std::io::{Cursor, Write};

use super::{level_with, sample};
use crate::commands::carom_in;
use crate::saving::folder_with;
use anyhow::Result;
use carom::internals::levels::{LevelSequence, Pack};
use carom::internals::replay::Replay;
use carom::internals::sound::{Music, Sound};
use tempfile::tempdir;
use zip::write::{SimpleFileOptions, ZipWriter};

fn zipped(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in files {
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Beside the zip lies a material that it must not reach.
fn open(zip: &[u8]) -> Result<LevelSequence> {
    let folder = folder_with(&[("outside.ron", "(version: 1)")]);
    fs::write(folder.path().join("mine.zip"), zip)?;
    super::levels_named(&folder.path().join("mine.zip"))
}

fn refusal(zip: &[u8]) -> String {
    let message = format!("{:#}", open(zip).unwrap_err());
    assert!(message.contains("mine.zip"), "{message}");
    message
}

#[test]
fn a_zip_brings_its_levels_materials_models_weapons_and_sounds() {
    let [folder, zip] = ["v2", "v2.zip"].map(|name| Pack::open(&sample(name)).unwrap());
    assert_eq!((zip.name.as_str(), &zip.levels), ("Café carom", &folder.levels));
    let (stage, mut errors) = (zip.load(0).unwrap(), Vec::new());
    assert_eq!(stage.level, folder.load(0).unwrap().level);
    let soundtrack = stage.looks.soundtrack(&mut errors);
    assert!(errors.is_empty() && matches!(soundtrack.music, Some(Music::Recording(_))));
    assert_eq!(soundtrack.clips[0].0, Sound::Hit);
}

#[test]
fn with_no_list_the_levels_go_by_their_numbers_whatever_a_mac_left_behind() {
    let [two, ten] = ["two", "ten"].map(|name| level_with(&format!("name: \"{name}\"")));
    let files = [
        ("Mine/levels/10.ron", &*ten),
        ("Mine\\Levels\\2.RON", &two),
        ("Mine/stone.ron", "(version: 1, texture: \"stone.png\")"),
        ("Mine/.DS_Store", ""),
        ("__MACOSX/Mine/._2.ron", "\0"),
    ];
    let campaign = open(&zipped(&files)).unwrap();
    assert!(campaign.levels().iter().map(|stage| &stage.looks.name).eq(["two", "ten"]));
}

#[test]
fn a_pack_is_found_inside_its_wrappings_and_among_litter() {
    let (level, list) = (level_with(""), "(version: 1, levels: [\"first.ron\"])");
    for files in [
        [("a/a/a/levels/1.ron", &*level), ("a/a/a/._1.ron", "\0"), ("a/desktop.ini", "")],
        [("a/first.ron", &level), ("a/pack.ron", list), ("README.txt", "")],
        [("1.ron", &level), ("1.ron:Zone.Identifier", ""), ("._1.ron", "\0")],
    ] {
        assert_eq!(open(&zipped(&files)).unwrap().levels().len(), 1);
    }
    let copied = folder_with(&[("1.ron", &level), ("._1.ron", "\0")]);
    assert_eq!(Pack::open(copied.path()).unwrap().levels, ["1.ron"]);
    assert!(refusal(&zipped(&[("1.ron.txt", &level)])).contains("until the .txt is taken off"));
}

#[test]
fn a_file_that_cannot_be_unpacked_is_refused_with_the_reason() {
    let zip = zipped(&[("1.ron", &*level_with(""))]);
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (at, byte, cause) in [
        (entry + 8, 1, "has a password"),
        (entry + 10, 14, "zip it again with Deflate"),
        (entry + 24, 9, "not of the size that the zip states"),
        (entry - 3, b'x', "the zip is damaged"),
    ] {
        let mut changed = zip.clone();
        changed[at] = byte;
        assert!(refusal(&changed).contains(cause), "{}", refusal(&changed));
    }
}

#[test]
fn a_path_finds_a_file_whose_accents_a_mac_has_set_apart() {
    let level = level_with("room: (floor: \"Matériaux\\pavé.ron\")");
    open(&zipped(&[("1.ron", &*level), ("Mate\u{301}riaux/pave\u{301}.ron", "(version: 1)")]))
        .unwrap();
}

#[test]
fn no_path_leads_outside() {
    let plain = level_with("");
    for path in ["../outside.ron", "..\\outside.ron", "a/../../outside.ron", "/a.ron", "C:\\a.ron"]
    {
        let level = level_with(&format!("room: (floor: \"{path}\")"));
        let list = format!("(version: 1, levels: [\"{path}\"])");
        for files in [[("1.ron", &*level)], [("pack.ron", &list)], [(path, &plain)]] {
            let message = refusal(&zipped(&files));
            assert!(message.contains("leads outside"), "{message}");
        }
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("1.ron", "outside.ron", SimpleFileOptions::default()).unwrap();
    assert!(refusal(zip.finish().unwrap().get_ref()).contains("is a link"));
}

#[test]
fn a_zip_that_is_cut_or_past_a_limit_is_refused() {
    let level = level_with("");
    let mut zip = zipped(&[("1.ron", &*level)]);
    (0..zip.len()).step_by(7).for_each(|length| drop(refusal(&zip[..length])));
    let many = |count| Vec::from_iter((0..count).map(|n| (format!("{n:0>200}.ron"), &*level)));
    assert!(refusal(&zipped(&many(101))).contains("the number of levels"));
    for count in [4097, 20_000] {
        assert!(refusal(&zipped(&many(count))).contains("more than 4096 files"));
    }
    let size = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    zip[size..size + 4].copy_from_slice(&(300u32 << 20).to_le_bytes());
    assert!(refusal(&zip).contains("unpacks to more than 256 MB"));
}

#[test]
fn a_replay_finds_its_pack_and_plays_without_it_too() {
    let folder = tempdir().unwrap();
    let [zip, replay] = ["mine.zip", "mine.replay"].map(|name| folder.path().join(name));
    fs::copy(sample("v2.zip"), &zip).unwrap();
    let arguments = "sim --level mine.zip --fire 1-400 --forward 1-900 --ticks 900";
    let played = carom_in(folder.path(), &format!("{arguments} --record mine.replay")).json_lines();
    assert_eq!(played[0]["levels"], 1);
    let has_files = || Replay::load(&replay).unwrap().check_files().is_ok();
    assert!(has_files());
    fs::remove_file(zip).unwrap();
    assert!(!has_files());
    assert_eq!(carom_in(folder.path(), "replay --headless mine.replay").json_lines(), played);
}
