//! The bot in worlds. In each level only one way leads to the exit or the target.

use carom::internals::arena::*;
use carom::internals::physics::*;
use glam::{Vec3, vec3};

use super::yard::*;

/// Plays to the end, and says what the bot was doing if it lost.
pub fn play(level: Level) -> Result<Yard, String> {
    let (mut yard, mut bot) = (Yard::new(level), Bot::default());
    while yard.arena.outcome.is_none() {
        yard.hold(bot.command(&yard.arena), TICK);
    }
    if yard.arena.outcome == Some(Outcome::Won) {
        return Ok(yard);
    }
    let (time, health) = (yard.arena.time(), yard.state().health);
    Err(format!("lost after {time} s at {} with {health} health, {}", yard.feet(), bot.activity()))
}

/// A hall 8 m wide, with no target and an exit at `height` at its far end.
fn hall(solids: impl Into<Vec<Body>>, height: f32, world: &str) -> Level {
    let exit = format!("exit: Box(at: (0, {}, 19), size: (2, 2, 2))", height + 1.0);
    let room = Room { min: vec3(-4.0, 0.0, -4.0), max: vec3(4.0, 10.0, 20.0), ..ROOM };
    let level = yard_level(solids, &format!("{exit}, {world}"));
    Level { room, targets: Vec::new(), time_limit: 60.0, ..level }
}

/// From wall to wall of the hall.
fn across(near: f32, far: f32, height: f32) -> Body {
    block([-4.0, 0.0, near], [4.0, height, far])
}

fn gate(drive: Drive) -> Body {
    Body { name: "gate".into(), drive, ..sliding(across(12.0, 12.3, 4.0), Vec3::Y * 3.0, 1.0) }
}

/// Two cliffs 3 m high, with the player on the first.
fn chasm(width: f32, more: &[Body], world: &str) -> Level {
    let cliffs = [across(-4.0, 2.0, 3.0), across(2.0 + width, 20.0, 3.0)];
    let mut level = hall([&cliffs, more].concat(), 3.0, world);
    level.start.position.y += 3.0;
    level
}

fn shuttle(from: Vec3, to: Vec3, duration: f32) -> Body {
    let motion = Motion::Path { points: vec![from, to, from], duration, start: 0.0 };
    Body { motion, ..block([0.0; 3], [2.0, 0.3, 2.0]) }
}

#[test]
fn it_takes_a_straight_line_across_open_ground() {
    // The player touches the exit after 17.6 m, at 5 m/s.
    assert_near(play(hall([], 0.0, "")).unwrap().arena.time(), 3.6, 0.15);
}

#[test]
fn it_crosses_a_room_that_is_too_large_to_search() {
    let room = Room { min: vec3(-1000.0, 0.0, -1000.0), max: vec3(1000.0, 10.0, 1000.0), ..ROOM };
    let level = yard_level([], "exit: Box(at: (100, 1, 80), size: (2, 2, 2))");
    let yard = play(Level { room, targets: Vec::new(), time_limit: 40.0, ..level }).unwrap();
    // It is 128 m away, and a search of open ground reaches 95 m at most.
    assert!(yard.arena.time() < 30.0, "{}", yard.arena.time());
}

#[test]
fn it_climbs_ramps_stairs_and_ledges() {
    let ramp = solid(Shape::Ramp { size: vec3(1.5, 3.0, 3.2) }, vec3(3.0, 1.5, 8.4));
    let step =
        |n: u8| block([-4.0, 0.0, 5.8 + 0.35 * f32::from(n)], [-2.8, 0.25 * f32::from(n), 10.0]);
    let stairs = (1..12).map(step).chain([block([-2.8, 0.0, 6.0], [-2.6, 9.0, 10.0])]).collect();
    let ledges = vec![across(6.0, 10.0, 1.0), across(8.0, 10.0, 2.1)];
    for (way, jumps) in [(vec![ramp], false), (stairs, false), (ledges, true)] {
        let yard = play(hall([way, vec![across(10.0, 20.0, 3.0)]].concat(), 3.0, "")).unwrap();
        assert_eq!(yard.count(|it| matches!(it, Event::Jumped { .. })) > 0, jumps);
    }
}

#[test]
fn it_squeezes_through_a_narrow_gap_crawls_under_a_roof_and_drops_off_a_cliff() {
    let sides =
        [block([-4.0, 0.0, 5.0], [1.25, 9.0, 6.0]), block([2.25, 0.0, 5.0], [4.0, 9.0, 6.0])];
    let roof = block([-4.0, 1.2, 9.0], [4.0, 10.0, 12.0]);
    let mut level = hall([&sides[..], &[roof, across(-4.0, 2.0, 4.0)]].concat(), 0.0, "");
    level.start.position.y += 4.0;
    play(level).unwrap();
}

#[test]
fn it_jumps_a_gap_that_can_be_jumped_and_stays_out_of_one_that_cannot() {
    play(chasm(3.4, &[], "")).unwrap();
    let loss = play(Level { time_limit: 10.0, ..chasm(6.0, &[], "") }).err().unwrap();
    assert!(loss.contains("[0, 3.00") && loss.contains("unable to find a way"), "{loss}");
}

#[test]
fn it_rides_a_ferry_a_lift_and_two_ferries_in_turn() {
    let at = |z: f32| vec3(0.0, 2.85, z);
    play(chasm(12.0, &[shuttle(at(12.5), at(3.5), 8.0)], "")).unwrap();
    let ferries = [shuttle(at(3.5), at(7.5), 4.0), shuttle(at(14.5), at(10.5), 5.0)];
    play(chasm(14.0, &ferries, "")).unwrap();
    let lift = shuttle(vec3(2.0, 5.0, 8.9), vec3(2.0, 0.15, 8.9), 7.0);
    play(hall([lift, across(10.0, 20.0, 5.0)], 5.0, "")).unwrap();
}

#[test]
fn it_calls_a_lift_and_waits_for_a_bridge() {
    let waiting = |body: Body| Body { name: "it".into(), drive: Drive::Waiting, ..body };
    let button = |at| {
        format!(r#"triggers: [(on: Enter(Sphere(at: {at}, radius: 0.2)), actions: [Start("it")])]"#)
    };
    let lift = waiting(sliding(block([-1.0, 0.0, 8.0], [1.0, 0.2, 10.0]), Vec3::Y * 4.8, 3.0));
    play(hall([lift, across(10.0, 20.0, 5.0)], 5.0, &button("(0, 0.6, 9)"))).unwrap();
    let bridge = waiting(sliding(block([-0.7, 2.7, 10.0], [0.7, 2.99, 18.0]), Vec3::Z * -8.0, 6.0));
    play(chasm(8.0, &[bridge], &button("(3, 3.6, 0)"))).unwrap();
}

#[test]
fn it_uses_pads_and_teleports_and_jumps_over_what_hurts() {
    let zone = |action| {
        format!("triggers: [(on: Enter(Sphere(at: (2, 0, 7), radius: 0.6)), actions: [{action}])]")
    };
    for action in ["Launch((0, 14, 0))", "Launch((0, 13, 5))", "Teleport((0, 5, 12))"] {
        play(hall([across(10.0, 20.0, 5.0)], 5.0, &zone(action))).expect(action);
    }
    let lava =
        "triggers: [(on: Enter(Box(at: (0, 0, 8), size: (8, 0.1, 1.5))), actions: [Hurt(50)])]";
    assert_eq!(play(hall([], 0.0, lava)).unwrap().state().health, 100.0);
}

#[test]
fn it_opens_a_gate_with_a_key_a_switch_a_shot_or_a_crate() {
    let key = r#"pickups: [(at: (3, 2.8, -3), item: Key("red"))]"#;
    play(hall([gate(Drive::Door { key: Some("red".into()) })], 0.0, key)).unwrap();
    for cause in [
        "Enter(Box(at: (-3, 1, -3), size: (1, 1, 1)))",
        "Shot(Sphere(at: (3, 7, 5), radius: 0.3))",
        "CrateEnter(Box(at: (-2, 0.5, 9), size: (0.8, 1, 0.8)))",
    ] {
        let world = format!(
            r#"crates: [(at: (1, 0.5, 4))], triggers: [(on: {cause}, actions: [Open("gate")])]"#
        );
        play(hall([gate(Drive::Waiting)], 0.0, &world)).expect(cause);
    }
}

#[test]
fn it_banks_shots_as_often_as_a_target_asks_and_round_a_corner() {
    for (weapon, bounces) in [("launcher", 1), ("launcher", 2), ("glancer", 2), ("glancer", 4)] {
        let mut level = hall([], 0.0, &format!(r#"inventory: [Weapon("{weapon}")]"#));
        level.targets.push(Body { bounces, ..target(vec3(1.0, 2.0, 12.0)) });
        let yard = play(level).unwrap_or_else(|loss| panic!("{weapon}, {bounces}: {loss}"));
        assert_eq!(yard.arena.shots, 1, "{weapon}, {bounces}");
    }
    for weapon in ["launcher", "glancer", "mortar"] {
        let pen = [
            block([-4.0, 0.0, 8.0], [0.0, 3.0, 8.2]),
            block([0.0, 0.0, 8.0], [0.2, 3.0, 12.0]),
            block([-4.0, 0.0, 12.0], [0.2, 3.0, 12.2]),
        ];
        let mut level = hall(pen, 0.0, &format!(r#"inventory: [Weapon("{weapon}")]"#));
        level.targets.push(target(vec3(-2.0, 1.0, 11.9)));
        play(level).expect(weapon);
    }
}

#[test]
fn it_gets_past_turrets_and_a_creature_that_cannot_be_killed() {
    let turrets = "turrets: [(at: (-3, 0, 16), yaw: 3), (at: (3, 0, 16), yaw: 3)]";
    assert!(play(hall([], 0.0, turrets)).unwrap().state().health >= 80.0);
    let guard = "creatures: [(at: (0, 0, 14), yaw: 3, damage: 100)], inventory: [Bait(1)]";
    assert_eq!(play(hall([], 0.0, guard)).unwrap().state().inventory.bait, 0);
}

#[test]
fn it_flies_through_a_window() {
    let wall = [
        across(8.0, 9.0, 6.0),
        block([-4.0, 7.5, 8.0], [4.0, 10.0, 9.0]),
        block([-2.0, 6.0, 8.0], [4.0, 7.5, 9.0]),
    ];
    let mut level = hall(wall, 0.0, "movement: Fly");
    level.targets.push(target(vec3(2.0, 1.0, 9.1)));
    play(level).unwrap();
}

#[test]
fn it_follows_a_route_before_it_thinks_for_itself() {
    let world = r#"inventory: [Weapon("launcher"), Weapon("needler"), Bait(1)],
        triggers: [(on: Shot(Sphere(at: (3, 5, 0), radius: 0.3)), actions: [SwitchOn("lamp")])],
        route: [Wield("needler"), Go((-3, 3, -3)), Shoot((3, 5, 0)), Clear(1), Bait((0, 3, 0)), Wait(0.5),
            Walk((0, 3, 1.5)), Await("ferry", (0, 2.85, 3.2)), Walk((0, 3, 3.6)),
            Await("ferry", (0, 2.85, 10.2)), Jump((0, 3, 14))]"#;
    let ferry = shuttle(vec3(0.0, 2.85, 3.1), vec3(0.0, 2.85, 10.3), 12.0);
    let mut level = chasm(11.0, &[Body { name: "ferry".into(), ..ferry }], world);
    level.targets.push(target(vec3(0.0, 7.0, 19.0)));
    let yard = play(level).unwrap();
    assert!(yard.state().is_on("lamp") && yard.state().inventory.bait == 0);
    assert_eq!(yard.state().inventory.slots[1].rounds, 58);
}

#[test]
fn it_says_which_step_of_a_route_it_gave_up() {
    let level = chasm(6.0, &[], "route: [Wait(0.1), Go((0, 3, 15)), Go((0, 3, 16))]");
    let loss = play(Level { time_limit: 1.0, ..level }).err().unwrap();
    assert!(loss.ends_with("having given up step 2 of the route"), "{loss}");
}
