//! What a level file can hold, and what is said of its mistakes.

use std::fs;

use super::{level_with, sample};
use crate::levels::{load, refusal};
use crate::support::hold;
use carom::internals::arena::{Arena, Command, TICK};
use carom::internals::levels::{Medal, Pack, Par};

#[test]
fn the_sample_with_every_field_opens_and_plays() {
    let stage = Pack::open(&sample("v2")).unwrap().load(1).unwrap();
    let world = stage.level.world.as_ref().unwrap();
    let names: Vec<_> = world.weapons.iter().map(|weapon| weapon.name.as_str()).collect();
    assert_eq!(names[..3], ["cracker", "popgun", "launcher"]);
    assert_eq!((stage.level.solids.len(), world.meshes.len(), world.triggers.len()), (7, 1, 7));
    assert_eq!(stage.looks.hints, ["Press {jump} to jump"]);

    let mut arena = Arena::new(stage.level);
    hold(&mut arena, Command { movement: glam::Vec3::Z, ..Command::default() }, 1200);
    assert_eq!(arena.world.unwrap().inventory.keys, ["red"]);
    assert!(arena.player.position.z > -5.0, "the red door stayed shut");
}

#[test]
fn a_mistake_has_its_place_its_text_and_its_cause() {
    const BOX: &str = "shape: Box(size: (1, 1, 1)), at: (5, 1, 5)";
    let solid = |fields: &str| format!("solids: [({BOX}, {fields})]");
    let trigger = |action: &str| {
        let lift = solid("slide: (0, 1, 0), name: \"lift\"");
        format!("triggers: [(on: Cleared([1]), actions: [{action}])], {lift}")
    };
    let mistakes = [
        ("solid: []".into(), "column 5, at `solid: []`", "did you mean \"solids\"?"),
        (solid("materal: \"sand\""), "at `materal", "did you mean \"material\"?"),
        (solid("material: \"snad\""), "at `\"snad\"`", "did you mean \"sand\"?"),
        (solid("material: \"a.ron\""), "at `\"a.ron\"`", "there is no file"),
        (solid("model: \"../a.glb\""), "at `\"../a.glb\"`", "leads outside"),
        (solid("").replace("Box", "Bx"), "at `Bx", "did you mean \"Box\"?"),
        (solid("").replace("(1, 1, 1)", "(1, 0, 1)"), "at `size: (1, 0, 1)`", "size is 0"),
        (solid("").replace("(5, 1, 5)", "(5, NaN, 5)"), "at `at: (5, NaN, 5)`", "NaN"),
        (solid("slide: (0, 1, 0), drive: Door(key: \"red\")"), "at `\"red\"`", "no key"),
        (trigger("Open(\"lfit\")"), "at `\"lfit\"`", "did you mean \"lift\"?"),
        ("inventory: [Weapon(\"morter\")]".into(), "at `\"morter\"`", "mean \"mortar\"?"),
        ("lights: [(switch: \"lamp\")]".into(), "at `\"lamp\"`", "there is no switch"),
        ("music: \"brite\"".into(), "at `\"brite\"`", "did you mean \"bright\"?"),
        ("sky: \"dust\"".into(), "at `\"dust\"`", "did you mean \"dusk\"?"),
        ("par: 10, silver: 5".into(), "at `silver: 5`", "from 10"),
        (solid("").replace("(5, 1, 5)", "(5, 1)"), "at `(5, 1)", "three numbers"),
        (solid("").replace("(5, 1, 5)", "[5, 1, 5]"), "at `[5, 1, 5]", "three numbers"),
        (solid("").replace("(5, 1, 5)", "(5, 1,5, 7)"), "at `7)", "a fraction has a point"),
        ("name: \"Mine,\nsky: \"day\"".into(), "at `\"Mine,`", "no closing quote"),
        ("inventory: [Key(red)]".into(), "at `red)]`", "double quotes"),
        ("briefing: \"{jmup}!\"".into(), "at `briefing: ", "did you mean \"jump\"?"),
        ("triggers: [(on: Cleared([1]), hint: \"{run}\")]".into(), "at `hint: ", "no control"),
        ("# mine".into(), "at `# mine`", "starts with //"),
        ("exit: Sphere(at: (0, 1, 40), radius: 1)".into(), "at `exit: ", "outside the room"),
        ("gravity: inf".into(), "at `gravity: inf`", "from 0 to 50"),
    ];
    for (fields, place, cause) in mistakes {
        let message = refusal(level_with(&fields));
        assert!(["line 5, ", place, cause].iter().all(|it| message.contains(it)), "{message}");
    }
    let walled_in = refusal(level_with("solids: [(shape: Sphere(radius: 3), at: (0, 3, -4))]"));
    assert!(walled_in.contains("line 3, ") && walled_in.contains("inside a wall"), "{walled_in}");
    let sunk = refusal(level_with("solids: [(shape: Box(size: (2, 1, 2)), at: (0, 0.5, -4))]"));
    assert!(sunk.contains("line 3, ") && sunk.contains("1.0 m inside a solid"), "{sunk}");
    let astray = refusal(level_with("").replace("(-1, 0.5, 0)", "(-11, 0.5, 0)"));
    assert!(
        astray.contains("line 4, ") && astray.contains("target 1: it is wholly out"),
        "{astray}"
    );
    let timeless = refusal(level_with("").replace("time_limit: 30,", ""));
    assert!(timeless.contains("line 1, column 1, at `(`: the field \"time_limit\""), "{timeless}");
    let classic = refusal(level_with("crates: []").replace("version: 2", "version: 1"));
    assert!(classic.contains("crates needs `version: 2`"), "{classic}");
}

#[test]
fn the_inner_brackets_of_a_point_may_be_left_out() {
    let route = |steps: &str| load(level_with(&format!("route: [{steps}]"))).unwrap().level;
    assert_eq!(route("Go((1, 0, 2)), Jump( (3, 0, 4) )"), route("Go(1, 0, 2), Jump(3, 0, 4)"));
}

#[test]
fn ten_thousand_solids_load_and_one_more_is_refused() {
    let with_solids = |count: usize| {
        let solid = |n| format!("(shape: Sphere(radius: 0.2), at: ({}, 9, {})),", n % 99, n / 99);
        let solids: String = (0..count).map(solid).collect();
        level_with(&format!("room: (max: (110, 10, 110)), solids: [{solids}]"))
    };
    assert_eq!(load(with_solids(10_000)).unwrap().level.solids.len(), 10_000);
    assert!(refusal(with_solids(10_001)).contains("the number of solids is 10001"));
}

#[test]
fn a_level_saved_on_windows_is_the_same_level() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), sample("v2/levels/easy.ron"));
    for name in ["art", "levels", "sounds", ""] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
        let files = fs::read_dir(sample("v2").join(name)).unwrap().map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            fs::copy(file.path(), folder.path().join(name).join(file.file_name())).unwrap();
        }
    }
    let read = || {
        let mut stage = Pack::open(folder.path()).unwrap().load(0).unwrap();
        stage.looks.origin = None;
        stage
    };
    let (clean, text) = (read(), fs::read_to_string(clean).unwrap());
    assert_eq!(clean.looks.name, "Déjà vu");
    let text = text.replace('\n', "\r\n").replace("    ", "\t").replace('/', "\\");
    let (text, marked) = (text.replace("2.0", "2"), format!("\u{feff}{text}"));
    let variants: [Vec<u8>; 3] = [
        text.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ];
    for bytes in variants {
        fs::write(folder.path().join("levels/easy.ron"), bytes).unwrap();
        assert_eq!(read(), clean);
    }
}

#[test]
fn a_medal_goes_by_the_time_as_it_is_shown() {
    let medal = |seconds: f32| Par::of(10.0).medal((seconds / TICK) as u32, 0);
    let expected = [Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None];
    assert_eq!([10.004, 10.009, 25.0, 25.01].map(medal), expected);
    assert_eq!(Par::of(0.25).medal(127, 0), Some(Medal::Silver), "both are shown as 0.38");
}

#[test]
fn each_level_of_the_campaign_goes_by_its_name_and_has_a_par_and_music() {
    let pack = Pack::built_in();
    for index in 0..pack.levels.len() {
        let named = super::levels_named(pack.id(index).as_ref()).unwrap();
        let (stage, mut errors) = (pack.load(index).unwrap(), Vec::new());
        assert_eq!(named.levels(), std::slice::from_ref(&stage));
        let music = stage.looks.soundtrack(&mut errors).music;
        assert!(music.is_some() && stage.looks.par.is_some(), "{}: {errors:?}", pack.id(index));
    }
}
