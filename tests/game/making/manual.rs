//! `docs/levels.md` and `docs/level-reference.md` say what the program does.

use super::level_with;
use crate::commands::carom;
use crate::levels::refusal;
use crate::saving::folder_with;
use carom::internals::files::Document;
use carom::internals::levels::{Pack, review_weapons};
use carom::internals::sound::{Sound, Tune};

const TUTORIAL: &str = include_str!("../../../docs/levels.md");
const REFERENCE: &str = include_str!("../../../docs/level-reference.md");

fn examples(language: &str) -> Vec<&'static str> {
    let blocks =
        [TUTORIAL, REFERENCE].into_iter().flat_map(|it| it.split("```").skip(1).step_by(2));
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.trim())).collect()
}

#[test]
fn every_example_works() {
    let [first, scenery, door, trial, manifest, weapons] = examples("ron")[..] else {
        panic!("a new example")
    };
    assert_eq!(first.lines().count(), 10);
    let outdoors = format!("{}{scenery})", first.strip_suffix(')').unwrap());
    for level in [first, outdoors.as_str(), door] {
        let checked = carom("check --bot first.ron", &[("first.ron", level)]);
        assert!(checked.stdout.contains("the bot wins"), "{}", checked.stderr);
    }
    let proved = carom("check --prove trial.ron", &[("trial.ron", trial)]);
    assert!(proved.stdout.contains("for gold"), "{}", proved.stderr);
    let aims = carom("check --aims trial.ron --step 1", &[("trial.ron", trial)]).stdout;
    assert_eq!(aims.trim(), examples("text")[examples("text").len() - 1]);
    let misspelt = carom("check first.ron", &[("first.ron", &first.replace("sand", "snad"))]);
    assert!(misspelt.stderr.contains(examples("text")[0]), "{}", misspelt.stderr);

    let weapons = review_weapons(&Document::new(weapons.as_bytes()).unwrap()).unwrap();
    assert_eq!(weapons[0].name, "popgun");
    let pack = folder_with(&[
        ("pack.ron", manifest),
        ("first.ron", first),
        ("door.ron", door),
        ("trial.ron", trial),
    ]);
    assert_eq!(Pack::open(pack.path()).unwrap().name, "First tries");
}

/// The parser lists what it would have taken in place of `?`.
#[test]
fn every_field_and_every_choice_is_listed() {
    let lists =
        "solids decor crates pickups triggers weapons turrets creatures pools spouts lights";
    let others = [
        "room: (?: 0)",
        "rule: ?",
        "movement: ?",
        "fog: ?",
        "exit: ?",
        "route: [?]",
        "inventory: [?]",
        "solids: [(shape: ?)]",
        "solids: [(motion: ?)]",
        "solids: [(drive: ?)]",
        "solids: [(spin: ?)]",
        "solids: [(cushion: ?)]",
        "room: (dead: [?])",
        "triggers: [(on: ?)]",
        "triggers: [(actions: [?])]",
        "weapons: [(hits: [?])]",
        "weapons: [(explosion: ?)]",
        "lights: [(kind: ?)]",
    ];
    let probes = lists.split(' ').map(|list| format!("{list}: [(?: 0)]"));
    let mut words: Vec<_> = Sound::ALL.iter().map(|sound| format!("{sound:?}")).collect();
    words.extend(Tune::ALL.iter().map(|tune| tune.name.into()));
    for probe in probes.chain(others.map(String::from)) {
        let message = refusal(level_with(&probe.replace('?', "qqqqqqqqqqqqqqqq")));
        words.extend(message.split_once("choices are ").unwrap().1.split(", ").map(String::from));
    }
    let everything = include_str!("../../data/levels/v2/levels/everything.ron");
    let fields = everything.split([' ', '(', '{']).filter_map(|word| word.strip_suffix(':'));
    words.extend(fields.map(String::from));

    let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
    let code = REFERENCE.split('`').skip(1).step_by(2);
    let listed: Vec<_> = code.flat_map(|code| code.split(|letter| !is_part(letter))).collect();
    // These two are for the game's own use, and a file that has one is told what to write instead.
    words.retain(|word| !listed.contains(&word.as_str()) && word != "Mesh" && word != "Hint");
    assert!(words.is_empty(), "docs/level-reference.md lacks {words:?}");
}
