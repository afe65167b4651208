//! Level files, good and bad.

use std::fs;

use crate::support::hold;
use anyhow::Result;
use carom::internals::arena::{Command, Event};
use carom::internals::levels::{LevelSequence, LoadedLevel, Pack};

const FIFTH: &str = include_str!("../../assets/levels/classic/5.ron");

pub fn load(contents: impl AsRef<[u8]>) -> Result<LoadedLevel> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("mine.ron");
    fs::write(&path, contents)?;
    Pack::open(&path)?.load(0)
}

pub fn refusal(contents: impl AsRef<[u8]>) -> String {
    let message = format!("{:#}", load(contents).unwrap_err());
    assert!(message.contains("mine.ron"), "{message}");
    message
}

#[test]
fn a_classic_level_copied_elsewhere_is_the_same_level_even_from_notepad() {
    for text in [FIFTH.to_owned(), format!("\u{feff}{}", FIFTH.replace('\n', "\r\n"))] {
        assert_eq!(load(text).unwrap(), LevelSequence::classic().levels()[4]);
    }
}

#[test]
fn the_room_and_the_bounces_are_the_levels_to_choose() {
    let speed_after_a_bounce = |room: &str, bounce: &str| {
        let text = format!(
            "(version: 1, time_limit: 9, start: (position: (0, 0, 0)), room: ({room}), targets: [
                (width: (4, 0, 0), height: (0, 4, 0), motion: Still(at: (-2, -2, 4)), {bounce})],
                rule: Endless)"
        );
        let mut arena = LevelSequence::single(load(text).unwrap()).new_game().arena;
        let mut events = hold(&mut arena, Command { fire: true, ..Command::default() }, 1);
        while !events.iter().any(|event| matches!(event, Event::Bounce { .. })) {
            events = hold(&mut arena, Command::default(), 1);
        }
        -arena.balls[0].velocity.z.round()
    };
    assert_eq!(speed_after_a_bounce("", ""), 3.0);
    assert_eq!(speed_after_a_bounce("", "bounce: (keep: 1, transfer: 0)"), 15.0);
    assert_eq!(speed_after_a_bounce("max: (4, 3, 2), restitution: 0.4", ""), 6.0);
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    let mistakes = [
        ("version: 1", "version: 3, lasers: [Red(power: 3)]", "version 3"),
        ("version: 1,", "", "version"),
        ("rule: Any", "rulez: Any", "line 5, column 5"),
        ("time_limit: 30", "time_limit: NaN", "time_limit is NaN"),
        ("time_limit: 30", "time_limit: 0", "time_limit is 0"),
        ("(0, -1.3, 4)", "(0, -1.3, 40)", "start: position"),
        ("max: (4, 3, 6)", "max: (-4, 3, 6)", "room: max must exceed min"),
        ("restitution: 0.8", "restitution: 2", "restitution is 2"),
        ("radius: 0.5", "radius: -1", "solid 5: radius is -1"),
        ("to: (2, -3, 0)", "to: (1e99, -3, 0)", "solid 2: a point of the motion"),
        ("width: (2, 0, 0)", "width: (0, 0, 0)", "target 4: the length of width is 0"),
        ("width: (2, 0, 0)", "width: (2, 2, 0)", "right angles"),
        ("duration: 9", "duration: 0", "target 7: duration is 0"),
        ("metal", "mettle", "mettle"),
        ("rule: Any", "lights: []", "the number of lights is 0"),
    ];
    for (right, wrong, cause) in mistakes {
        let message = refusal(FIFTH.replacen(right, wrong, 1));
        assert!(message.contains(cause), "{wrong}: {message}");
    }
}

#[test]
fn a_file_that_is_no_level_is_refused() {
    assert!(refusal("").contains("line 1"));
    assert!(refusal([0xff, 0xfe]).contains("empty"));
    assert!(refusal([0xff, 0xfe, 0]).contains("line 1"));
    assert!(refusal(vec![b' '; 5 << 20]).contains("larger than 4 MB"));
    assert!(refusal(format!("(junk: {}", "[".repeat(100_000))).contains("nested"));
}
