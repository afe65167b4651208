//! Making a level of bank shots: its fields, its mistakes, and the commands that solve and prove it.

use super::level_with;
use crate::commands::carom;
use crate::levels::refusal;

const BOARD: &str = "shape: Box(size: (4, 3, 0.2)), at: (0, 1.5, 2)";

/// All is dead but one board, and the target is behind the player.
fn trial(route: &str) -> String {
    format!(
        r#"(version: 2, time_limit: 9, par: 3, shots: 1, cushion: Dead, inventory: [Weapon("cue")],
            start: (position: (0, 1.6, -4)), solids: [({BOARD}, cushion: Plain)],
            targets: [(at: (2, 1, -7), bounces: 1)], route: [{route}])"#
    )
}

#[test]
fn the_line_that_aims_prints_is_a_route_that_prove_accepts() {
    let found = carom("check --aims t.ron", &[("t.ron", &trial(""))]).stdout;
    assert!(found.contains("clears target 1") && found.contains("by 1 line\n"), "{found}");
    let line = found.lines().last().unwrap();
    assert!(line.ends_with("off solid 1"), "{found}");
    let proved = carom("check --prove t.ron", &[("t.ron", &trial(&format!("{line}\n")))]);
    assert!(proved.stdout.contains("with 1 shot, for gold"), "{}", proved.stderr);

    let elsewhere = carom("check --aims t.ron --from 0,0,5 --time 1", &[("t.ron", &trial(""))]);
    assert!(elsewhere.stdout.contains("no aim does anything"), "{}", elsewhere.stdout);
}

#[test]
fn prove_refuses_a_shot_at_the_very_edge_and_a_run_over_par() {
    let prove = |route| carom("check --prove t.ron", &[("t.ron", &trial(route))]).stderr;
    let edge = prove("Fire(yaw: 0.203, pitch: 0)");
    assert!(edge.contains("t.ron: shot 1") && edge.contains("FAILS"), "{edge}");
    let wasteful = prove("Fire(yaw: 0, pitch: 1), Fire(yaw: 0.17, pitch: 0)");
    assert!(wasteful.contains("with 2 shots, for silver, and not for gold"), "{wasteful}");
    assert!(!wasteful.contains("shot 2"), "a shot that passes is no error: {wasteful}");
}

#[test]
fn pieces_that_make_no_sense_are_refused() {
    let solid = |fields: &str| format!("solids: [({BOARD}, {fields})]");
    let closing = r#"triggers: [(on: Cleared([1]), actions: [Close("it")])]"#;
    for (fields, cause) in [
        (solid("spin: Steady(duration: 0.2)"), "its edge at 63 m/s"),
        (solid("spin: Steady(duration: 4, axis: (0, 0, 0))"), "axis"),
        (solid("spin: Stops(angles: [1])"), "angles"),
        (solid("spin: Swing(angle: 45, duration: 900)"), "angle is 45"),
        (solid("through: true, cushion: Lively"), "cannot be a cushion"),
        (solid("slide: (1, 0, 0), drive: OneLap"), "OneLap needs"),
        (solid(r#"spin: Steady(duration: 4), name: "it""#) + ", " + closing, "cannot be closed"),
        ("cushion: Lively".into(), "a whole level cannot be Lively"),
        ("bounce_time: -1".into(), "bounce_time is -1"),
        ("route: [Fire(yaw: 0, pitch: 2)]".into(), "pitch is 2"),
        (r#"weapons: [(name: "it", kick: 99)]"#.into(), "kick is 99"),
    ] {
        let message = refusal(level_with(&fields));
        assert!(message.contains(cause), "{fields}: {message}");
    }
}
