//! `--level race:SEED`, through the real binary.

use std::fs;

use carom::internals::replay::Replay;

use super::*;
use crate::commands::{carom, carom_in};
use carom::internals::replay::GameState;

#[test]
fn a_recorded_race_replays_to_the_same_hash_and_a_cut_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| carom_in(folder.path(), arguments);
    let played = run("sim --level race:18446744073709551615 --bot --ship Mastiff --difficulty easy --record a.replay").json_lines();
    assert_eq!(played, run("replay a.replay --headless").json_lines());
    let winner = &played[0]["racers"][0];
    assert!(
        played[0]["outcome"] == "won" && winner["name"] == "You" && winner["ship"] == "Mastiff"
    );

    let bytes = fs::read(folder.path().join("a.replay")).unwrap();
    fs::write(folder.path().join("a.replay"), &bytes[..bytes.len() / 2]).unwrap();
    let cut = run("replay a.replay --headless");
    assert!(cut.status == 1 && cut.stderr.contains("a.replay: it is cut short"), "{}", cut.stderr);
}

#[test]
fn the_first_race_replay_still_plays() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = fs::read("tests/data/replays/v1/race.replay").unwrap();
    fs::write(folder.path().join("a.replay"), &bytes).unwrap();
    let result = carom_in(folder.path(), "replay a.replay --headless").json_lines();
    assert_eq!(result[0]["state_hash"], "c0f307b12964ee2d");
    assert_eq!(Replay::decode(&bytes).unwrap().plan().unwrap().seed, 4);
}

#[test]
fn a_race_replay_is_timed_at_60_frames_for_each_of_its_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| carom_in(folder.path(), arguments).json_lines();
    run("sim --level race:1 --bot --ticks 100 --record a.replay");
    let result = &run("bench a.replay --size 64x48 --warm-up 2 --json")[0]["results"][0];
    assert!(result["frames"] == 18 && result["triangles"].as_u64() > Some(1000), "{result}");
}

#[test]
fn a_replay_with_an_impossible_plan_is_refused() {
    type Spoil = (fn(&mut Plan), &'static str);
    let spoils: [Spoil; 4] = [
        (|plan| plan.rules.gravity = f32::NAN, "gravity is NaN"),
        (|plan| plan.rules.ships[1].min_speed = 0.0, "ship 2: min_speed"),
        (|plan| plan.trail[40].0.x += 50.0, "segment 40"),
        (|plan| plan.rules.templates[2].design.weapon = Some("pea".into()), "no weapon is called"),
    ];
    for (spoil, cause) in spoils {
        let mut plan = Plan::new(Rules { length: 100.0, ..Rules::standard() }, 1, 0);
        spoil(&mut plan);
        let bytes = Replay::new(GameState::of_race(&Race::new(plan.into()))).encode().unwrap();
        let error = format!("{:#}", Replay::decode(&bytes).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_scripted_race_is_traced_and_wrong_options_are_refused() {
    let lines =
        carom("sim --level race:3 --forward 1-2000 --fire 1001-2340 --ticks 2500 --trace", &[])
            .json_lines();
    assert!(
        lines.len() == 2501 && lines[2500]["outcome"] == "unfinished" && lines[2500]["shots"] == 1
    );
    assert!(
        lines[999]["racers"][0]["speed"] == 0.0
            && lines[1499]["racers"][0]["speed"].as_f64() > Some(50.0)
    );
    for (arguments, status, cause) in [
        ("sim --level race:fast", 1, "the seed \"fast\" is not a whole number"),
        ("sim --level race:1 --ship bus", 2, "kestrel, stiletto, mastiff"),
        ("sim --level race:1 --yaw 1", 2, "not for a race"),
        ("sim --level 1 --difficulty hard", 2, "need --level race:SEED"),
    ] {
        let refused = carom(arguments, &[]);
        assert!(refused.status == status && refused.stderr.contains(cause), "{}", refused.stderr);
    }
}
