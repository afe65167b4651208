//! `carom check` tells all the mistakes that it can, and warns of what is doubtful.

use super::level_with;
use crate::commands::carom;
use crate::saving::folder_with;
use carom::internals::levels::Pack;

const BLOCK: &str = "shape: Box(size: (2, 2, 2)), at: (5, 1, 5)";

fn review(level: &str) -> Result<Vec<String>, Vec<String>> {
    let folder = folder_with(&[("a.ron", level)]);
    let reviewed = Pack::open(&folder.path().join("a.ron")).unwrap().review(0);
    let words = |errors: Vec<_>| errors.iter().map(|error| format!("{error:#}")).collect();
    reviewed.map(|(_, warnings)| warnings).map_err(words)
}

#[track_caller]
fn assert_says(lines: &[String], expected: &[&[&str]]) {
    let agrees = |(line, parts): (&String, &&[&str])| parts.iter().all(|it| line.contains(it));
    assert!(lines.len() == expected.len() && lines.iter().zip(expected).all(agrees), "{lines:#?}");
}

#[test]
fn every_mistake_is_told_with_its_own_line_and_number() {
    let level = level_with(&format!(
        "solids: [
            ({BLOCK}, material: \"sablé\"), ({BLOCK}, colour: 1),
            ({BLOCK}),
            ({BLOCK}, tint: (255, 0, 0)),
            ({BLOCK}, material: \"sablé\"),
        ],
        sky: \"dust\",
        pickups: [(at: (0, 1, 99), item: Time(5))],"
    ));
    assert_says(
        &review(&level).unwrap_err(),
        &[
            &["line 6, ", "solid 1: there is no material"],
            &["line 6, column 123, at `colour: 1),`", "no field"],
            &["line 8, ", "solid 4: tint is 255"],
            &["line 9, ", "solid 5: there is no material"],
            &["line 11, ", "\"dusk\""],
            &["line 12, ", "pickup 1: at"],
        ],
    );
    let material = "(version: 1, opacity: 2,\ntexture: \"gone.png\", passes: [(), (power: 0)])";
    let checked = carom("check a.ron", &[("a.ron", material)]);
    let lines = Vec::from_iter(checked.stderr.lines().map(String::from));
    assert_says(
        &lines,
        &[&["opacity is 2"], &["gone.png"], &["pass 2: power"], &["1 of 1 failed"]],
    );
}

#[test]
fn one_mistake_does_not_seem_to_be_several() {
    let far = "pickups: [(at: (20, 1, 0), item: Time(5))]";
    let opener = "triggers: [(on: Cleared([1]), actions: [Open(\"gate\")])]";
    for level in [
        level_with(&format!(
            "solids: [({BLOCK}, slide: (0, 1, 0), name: \"gate\", x: 1)], {opener}"
        )),
        level_with(&format!("rooom: (max: (30, 6, 8)), {far}")),
        level_with(&format!("room: (max: (30, 6, 8), friction: 2), {far}")),
        level_with(&format!("solids: [({BLOCK}, ({BLOCK})], sky: \"day\"")),
        level_with("par: 0, silver: 5"),
        level_with("lights: [(range: 0)]"),
        level_with("").replace("(2, 0, 0)", "(0, 0, 0)"),
    ] {
        assert_says(&review(&level).unwrap_err(), &[&["line "]]);
    }
}

#[test]
fn what_is_doubtful_earns_a_warning_and_still_loads() {
    let block = |rest: &str| format!("solids: [({BLOCK})], {rest}");
    let trigger = |on: &str, action: &str| format!("triggers: [(on: {on}, actions: [{action}])]");
    let zone = "Sphere(at: (5, 1, 5), radius: 0.5)";
    let waiting = format!("solids: [({BLOCK}, slide: (0, 1, 0), drive: Waiting, name: \"lift\")]");
    let doubts = [
        (
            block("pickups: [(at: (5, 1, 5), item: Time(1))]"),
            "pickup 1: it is inside solid 1, and out",
        ),
        (block("pickups: [(at: (5, 1.8, 5), item: Time(1))]"), "hard to see"),
        (block("turrets: [(at: (5, 0, 5))]"), "turret 1: it is inside solid 1"),
        (block(&format!("exit: {zone}")), "exit is inside solid 1"),
        (block(&trigger("Cleared([1])", "Teleport(5, 1, 5)")), "leads into solid 1"),
        ("par: 31".into(), "at `par: 31`: par is 31 s and the level lasts 30"),
        (waiting.clone(), "solid 1: it waits, but no trigger has Start(\"lift\")"),
        ("spouts: [(at: (0, 3, 3), drops: 9, waiting: true)]".into(), "needs a name"),
        (format!("solids: [({BLOCK}, turn: (yaw: 45))]"), "45 degrees would be 0.785"),
        ("pickups: [(at: (0, 1, 3), item: Key(\"red\"))]".into(), "asks for the key \"red\""),
        ("pickups: [(at: (0, 1, 3), item: Ammo(\"mortar\", 1))]".into(), "never gets"),
        ("inventory: []".into(), "no weapon"),
        (trigger(&format!("CrateEnter({zone})"), "Hurt(1)"), "no crate"),
        (trigger("Cleared([1])", "Hurt(1)") + ", rule: Endless", "in Endless"),
        (trigger("Cleared([1])", "Toggle(\"lamp\")"), "no light follows \"lamp\""),
    ];
    for (fields, doubt) in doubts {
        assert_says(&review(&level_with(&fields)).unwrap(), &[&["line 5, ", doubt]]);
    }
    let buried = level_with("solids: [(shape: Box(size: (3, 3, 1)), at: (0, 1.5, 0))]");
    assert_says(&review(&buried).unwrap(), &[&["line 4, ", "target 1: it is inside solid 1"]]);
    for fields in [
        format!("{waiting}, {}", trigger("Cleared([1])", "Open(\"lift\")")),
        block("par: 31, pickups: [(at: (5, 2, 5), item: Time(1))]"),
    ] {
        assert_says(&review(&level_with(&fields)).unwrap(), &[]);
    }
    let checked = carom("check a.ron", &[("a.ron", &level_with("par: 31"))]);
    assert_eq!((checked.status, &*checked.stdout), (0, "a.ron: ok, a level\n"));
    assert!(checked.stderr.starts_with("warning: a.ron: line 5, "), "{}", checked.stderr);
}

#[test]
fn our_own_levels_earn_no_warning() {
    let pack = Pack::built_in();
    let warnings = (0..pack.levels.len()).flat_map(|index| {
        let warnings = pack.review(index).unwrap().1;
        warnings.into_iter().map(move |warning| format!("level {}: {warning}", index + 1))
    });
    assert_says(&warnings.collect::<Vec<_>>(), &[]);
}

#[test]
fn files_that_a_pack_leaves_out_and_parts_of_a_model_are_warned_of() {
    let level = level_with("");
    let files = [
        ("pack.ron", "(version: 1, levels: [\"1.ron\"])"),
        ("1.ron", &level),
        ("2.ron", &level),
        ("3.ron.txt", &level),
        ("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
    ];
    let checked = carom("check pack.ron a.obj", &files);
    assert_eq!(checked.status, 0);
    let lines = Vec::from_iter(checked.stderr.lines().map(String::from));
    assert_says(&lines, &[&["3.ron.txt"], &["\"2.ron\" is not among"], &["a.obj: ", "a.mtl"]]);
    assert!(carom("check 3.ron", &files).stderr.contains("did you mean \"3.ron.txt\"?"));
}

#[test]
fn a_settings_file_is_checked_too() {
    let check = |text| carom("check settings.ron", &[("settings.ron", text)]);
    assert_eq!(
        check("(\r\u{a0}gamma:\u{a0}2\rvolume: 0\r)").stdout,
        "settings.ron: ok, settings\n"
    );
    let lines = check("(version: 1,\rgama: 2,\rvolume: 0,5\r").stderr;
    assert_says(
        &Vec::from_iter(lines.lines().map(String::from)),
        &[&["line 2: ", "\"gamma\"?"], &["line 3: ", "from 0 to 1"], &["closing"], &["failed"]],
    );
}
