//! Movers, crates, doors, triggers and pick-ups.

use carom::internals::arena::*;
use carom::internals::physics::Motion;
use glam::{Vec3, vec3};

use super::yard::*;

fn gate(drive: Drive) -> Body {
    let gate = sliding(block([-20.0, 0.0, 4.0], [20.0, 3.0, 4.3]), Vec3::Y * 3.0, 0.5);
    Body { name: "gate".into(), drive, ..gate }
}

#[test]
fn a_platform_carries_the_player_a_stack_of_crates_and_a_ball_in_any_direction() {
    for way in [vec3(6.0, 0.0, 2.0), vec3(0.0, 4.0, 0.0), vec3(3.0, -2.0, 0.0)] {
        let mut platform = sliding(block([-4.0, 2.0, -4.0], [4.0, 2.5, 4.0]), way, 2.0);
        (platform.name, platform.drive) = ("lift".into(), Drive::Waiting);
        let world = r#"crates: [(at: (2, 4, 0)), (at: (2, 3, 0))],
            triggers: [(on: Enter(Sphere(at: (-2, 3, 0), radius: 0.5)), actions: [Start("lift")])]"#;
        let mut level = yard_level([platform], world);
        level.start.position = vec3(0.0, 4.1, 1.0);
        level.solids[0].bounce.transfer = 0.9;
        let mut yard = Yard::new(level);
        yard.shoot(vec3(0.0, 0.0, 1.0)).wait(1.5).hold(going(-1.0, -0.5), 0.33);
        let places = |yard: &Yard| {
            let state = yard.state();
            let places = [
                yard.feet(),
                state.crates[0].position,
                state.crates[1].position,
                state.rounds[0].position,
            ];
            places.map(|place| place - yard.arena.solid_origin(0, 1.0))
        };
        let before = places(yard.wait(0.2));
        assert!(yard.state().rounds[0].resting.is_some());
        let after = places(yard.wait(2.5));
        assert_eq!(yard.arena.solid_origin(0, 1.0), vec3(0.0, 2.25, 0.0) + way);
        for (before, after) in before.into_iter().zip(after) {
            assert!(before.distance(after) < 0.01, "{way}: {before} became {after}");
        }
    }
}

#[test]
fn platforms_carry_the_player_round_a_circle_and_along_a_path() {
    let (centre, from, toward) = (vec3(-3.0, 1.0, 0.0), Vec3::X * 3.0, Vec3::Z * 3.0);
    let circle = Motion::Circle { centre, from, toward, duration: 8.0, start: 0.3 };
    // Its sides are 3, 4 and 5 m long, so it goes at 1.5 m/s.
    let points = [[0.0, 1.0, 0.0], [3.0, 1.0, 0.0], [3.0, 5.0, 0.0], [0.0, 1.0, 0.0]];
    let path = Motion::Path { points: points.map(Vec3::from).into(), duration: 8.0, start: 0.3 };
    for (motion, quarters) in [
        (circle, [vec3(-3.0, 0.0, 3.0), vec3(-6.0, 0.0, 0.0), vec3(-3.0, 0.0, -3.0)]),
        (path, [vec3(3.0, 0.0, 0.0), vec3(3.0, 3.0, 0.0), vec3(1.8, 2.4, 0.0)]),
    ] {
        let mut level = yard_level([Body { motion, ..block([0.0; 3], [1.0, 0.2, 1.0]) }], "");
        level.start.position.y = 2.71;
        let mut yard = Yard::new(level);
        yard.wait(0.3);
        for offset in quarters {
            assert_near(yard.wait(2.0).feet().distance(Vec3::Y * 1.1 + offset), 0.0, 0.02);
        }
    }
}

#[test]
fn a_press_stops_on_the_players_head_and_goes_on_when_they_leave() {
    let mut yard =
        yard([sliding(block([-1.0, 3.0, -1.0], [1.0, 4.0, 1.0]), Vec3::NEG_Y * 3.0, 1.0)], "");
    assert_near(yard.wait(2.0).arena.solid_origin(0, 1.0).y, 2.3, 0.02);
    assert!(yard.feet().length() < 0.01);
    assert_near(yard.hold(going(0.0, 1.0), 1.5).arena.solid_origin(0, 1.0).y, 0.5, 1e-4);
}

#[test]
fn a_ram_pushes_the_player_and_a_crate_to_the_wall_and_stops() {
    for (world, room_left) in [("", 0.8), ("crates: [(at: (0, 0.5, -1))]", 1.8)] {
        let ram = sliding(block([-3.0, 0.0, -3.0], [3.0, 3.0, -2.0]), Vec3::Z * 8.0, 2.0);
        let mut yard = yard([ram, block([-3.0, 0.0, 4.0], [3.0, 3.0, 4.1])], world);
        assert_near(yard.wait(3.0).feet().z, 3.6, 0.02);
        assert_near(yard.arena.solid_origin(0, 1.0).z + 0.5, 4.0 - room_left, 0.03);
    }
}

#[test]
fn the_player_pushes_a_light_crate_further_than_a_heavy_one_and_never_into_a_wall() {
    let pushed = |mass: u32, seconds| {
        let mut yard = yard([], &format!("crates: [(at: (0, 0.5, 1), mass: {mass})]"));
        yard.hold(going(0.0, 1.0), seconds).wait(2.0).state().crates[0]
    };
    assert_near(pushed(20, 2.0).position.z, 6.0, 0.4);
    assert_near(pushed(100, 2.0).position.z, 2.0, 0.2);
    assert_near(pushed(5, 6.0).position.z, 19.5, 0.01);
    assert_eq!(pushed(20, 1.0).velocity, Vec3::ZERO);
}

#[test]
fn crates_push_each_other_fall_off_ledges_and_are_moved_by_balls() {
    let mut row = yard([], "crates: [(at: (0, 0.5, 1)), (at: (0, 0.5, 2))]");
    assert!(row.hold(going(0.0, 1.0), 2.0).state().crates[1].position.z > 3.5);

    let mut shelf =
        yard([block([-1.0, 0.0, 3.0], [1.0, 1.0, 4.0])], "crates: [(at: (0, 1.5, 4), mass: 8)]");
    assert_near(shelf.wait(1.0).state().crates[0].position.y, 1.5, 0.01);
    assert_near(shelf.shoot(vec3(0.0, 1.7, 3.5)).wait(2.0).state().crates[0].position.y, 0.5, 0.01);
    assert_eq!(shelf.count(|it| matches!(it, Event::CrateBumped { .. })), 1);
}

#[test]
fn a_locked_door_opens_only_for_its_key() {
    let door = gate(Drive::Door { key: Some("red".into()) });
    let mut yard = yard([door], r#"pickups: [(at: (0, 1, -3), item: Key("red"))]"#);
    assert!(yard.hold(going(0.0, 1.0), 2.0).feet().z < 4.0);
    assert_eq!(yard.count(|it| matches!(it, Event::Locked { solid: 0, .. })), 1);
    assert_eq!(yard.hold(going(0.0, -1.0), 1.5).state().inventory.keys, ["red"]);
    assert!(yard.hold(going(0.0, 1.0), 3.0).feet().z > 8.0);
    assert_eq!(yard.count(|it| matches!(it, Event::Moving { solid: 0, .. })), 2);
}

#[test]
fn triggers_go_off_on_entering_and_leaving_and_once_if_they_say_so() {
    let zone = "Box(at: (0, 1, 2), size: (2, 2, 1))";
    let world = format!(
        r#"triggers: [(on: Enter({zone}), actions: [Open("gate"), SwitchOn("lamp")]),
            (on: Leave({zone}), actions: [Close("gate"), SwitchOff("lamp")]),
            (on: Enter({zone}), actions: [Hint(3), Hurt(7)], once: true)]"#
    );
    let mut yard = yard([gate(Drive::Waiting)], &world);
    for _ in 0..2 {
        assert!(yard.hold(going(0.0, 1.0), 0.4).wait(1.0).state().is_on("lamp"));
        assert_eq!(yard.arena.solid_origin(0, 1.0).y, 4.5);
        assert!(!yard.hold(going(0.0, -1.0), 0.4).wait(1.0).state().is_on("lamp"));
        assert_eq!(yard.arena.solid_origin(0, 1.0).y, 1.5);
    }
    assert_eq!((yard.count(|it| *it == Event::Hint { hint: 3 }), yard.state().health), (1, 93.0));
}

#[test]
fn triggers_answer_to_shots_crates_and_cleared_targets() {
    let world = r#"crates: [(at: (0, 0.5, 1))], triggers: [
        (on: Shot(Sphere(at: (5, 1.4, 0), radius: 0.5)), actions: [Toggle("shot")]),
        (on: CrateEnter(Box(at: (0, 0.5, 3), size: (1, 1, 1))), actions: [SwitchOn("plate")]),
        (on: CrateLeave(Box(at: (0, 0.5, 3), size: (1, 1, 1))), actions: [SwitchOff("plate")]),
        (on: Cleared([2]), actions: [SwitchOn("cleared")])]"#;
    let mut level = yard_level([], world);
    level.targets.push(target(vec3(0.0, 1.5, -3.0)));
    let mut yard = Yard::new(level);
    assert_eq!(yard.shoot(vec3(5.0, 1.6, 0.0)).wait(0.5).state().switches_on, ["shot"]);
    assert!(yard.shoot(vec3(0.0, 1.6, -3.0)).wait(0.5).state().is_on("cleared"));
    assert!(yard.hold(going(0.0, 1.0), 1.0).state().is_on("plate"));
    assert!(!yard.hold(going(0.0, 1.0), 1.0).state().is_on("plate"));
}

#[test]
fn a_pad_throws_the_player_and_a_teleport_needs_room() {
    let pad = |action| {
        format!("triggers: [(on: Enter(Sphere(at: (0, 0, 0), radius: 1)), actions: [{action}])]")
    };
    let mut thrown = yard([], &pad("Launch((0, 12, 3))"));
    assert!(thrown.wait(0.8).feet().distance(vec3(0.0, 4.8, 2.4)) < 0.05);
    let wall = || [block([4.0, 0.0, 4.0], [6.0, 2.0, 6.0])];
    assert!(
        yard(wall(), &pad("Teleport((5, 2, 5))")).wait(0.1).feet().distance(vec3(5.0, 2.0, 5.0))
            < 0.01
    );
    assert!(yard(wall(), &pad("Teleport((5, 0, 5))")).wait(0.1).feet().length() < 0.01);
}

#[test]
fn pickups_are_taken_only_when_they_are_of_use_and_may_come_back() {
    let world = r#"pickups: [(at: (0, 1, 0), item: Health(30)), (at: (0, 1, 0), item: Time(10)),
        (at: (0, 1, 0), item: Weapon("mortar")), (at: (0, 1, 0), item: Bait(2)),
        (at: (0, 1, 0), item: Ammo("mortar", 5), respawn: 1)]"#;
    let mut yard = yard([], world);
    let mortar = yard.arena.level.world.as_ref().unwrap().weapon_named("mortar");
    let rounds = |yard: &Yard| yard.state().inventory.slots[mortar.unwrap()].rounds;
    assert_eq!(rounds(yard.wait(0.5)), 11);
    assert_eq!((yard.state().inventory.weapon, yard.state().inventory.bait), (mortar, 2));
    assert_near(yard.arena.time_left(), 609.5, 0.01);
    assert_eq!(rounds(yard.wait(5.0)), 18);
    assert_eq!((yard.state().pickups[0].taken, yard.state().pickups[4].taken), (None, None));
}

#[test]
fn an_exit_counts_once_the_targets_are_cleared() {
    let mut level = yard_level([], "exit: Box(at: (0, 1, 3), size: (2, 2, 2))");
    level.targets = vec![target(vec3(0.0, 1.5, -3.0))];
    let mut yard = Yard::new(level);
    assert_eq!(yard.hold(going(0.0, 1.0), 1.2).arena.outcome, None);
    assert_eq!(yard.shoot(vec3(0.0, 2.2, -3.0)).wait(1.0).arena.outcome, None);
    assert!(yard.arena.exit_is_open() && yard.events.contains(&Event::ExitOpened));
    assert_eq!(yard.hold(going(0.0, -1.0), 1.0).arena.outcome, Some(Outcome::Won));
}
