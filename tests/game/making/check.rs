//! `carom check`, and `carom sim` in a level with a world.

use serde_json::json;

use super::{level_with, sample};
use crate::commands::{carom, carom_in};

#[test]
fn every_kind_of_file_is_checked() {
    let kinds = [
        ("v2.zip", "v2.zip/levels/easy.ron: ok, a level"),
        ("v2/pack.ron", "everything.ron: ok, a level"),
        ("v2/weapons.ron", "ok, weapons"),
        ("v2/art/tiles.ron", "ok, a material"),
        ("v2/art/spire.obj", "ok, a model"),
        ("v2/sounds/hum.ogg", "ok, a sound"),
        ("v2/sounds/ding.wav", "ok, a sound"),
    ];
    let checked = carom_in(&sample(""), &format!("check {}", kinds.map(|it| it.0).join(" ")));
    assert_eq!((checked.status, &*checked.stderr), (0, ""));
    assert!(kinds.iter().all(|kind| checked.stdout.contains(kind.1)), "{}", checked.stdout);
}

#[test]
fn one_bad_file_does_not_hide_the_next() {
    let files = [
        ("arms.ron", "(version: 1, weapons: [(name: \"a\", rate: 0)])"),
        ("good.ron", &level_with("")),
        ("stone.ron", "(version: 1, textrue: \"a.png\")"),
        ("noise.wav", "RIFF"),
    ];
    let checked = carom("check arms.ron good.ron stone.ron noise.wav absent.ron", &files);
    assert_eq!((checked.status, &*checked.stdout), (1, "good.ron: ok, a level\n"));
    let causes = ["column 36, at `rate: 0`", "mean \"texture\"?", "noise.wav", "absent", "4 of 5"];
    assert!(causes.iter().all(|cause| checked.stderr.contains(cause)), "{}", checked.stderr);
}

#[test]
fn a_saved_file_is_not_taken_for_a_material() {
    let checked = carom("check scores.ron", &[("scores.ron", "(version: 1, data: (games: []))")]);
    assert!(checked.status == 1 && checked.stderr.contains("`carom status`"), "{}", checked.stderr);
}

#[test]
fn the_bot_fails_a_level_that_cannot_be_won() {
    let wall = "solids: [(shape: Box(size: (16, 6, 1)), at: (0, 3, -2))]";
    let walled = level_with(wall).replace("time_limit: 30", "time_limit: 2");
    let files = [("open.ron", &*level_with("par: 9")), ("walled.ron", &walled)];
    let checked = carom("check --bot open.ron walled.ron", &files);
    assert!(checked.status == 1 && checked.stdout.contains("for gold"), "{}", checked.stdout);
    assert!(checked.stderr.contains("walled.ron: the bot ran out of time"), "{}", checked.stderr);
}

#[test]
fn sim_walks_jumps_and_traces_the_world() {
    let level = level_with("pickups: [(at: (4, 1, -3), item: Key(\"red\"))]");
    let arguments = "sim --level a.ron --at=4,1.6,-5 --forward 1-200 --jump 100 --fire 150 \
                     --ticks 200 --trace";
    let last = &carom(arguments, &[("a.ron", &level)]).json_lines()[199];
    assert!(last["player"][1].as_f64().unwrap() > 2.0, "{last}");
    assert_eq!(last["balls"].as_array().unwrap().len(), 1);
    assert_eq!(last["world"]["keys"], json!(["red"]));
}
