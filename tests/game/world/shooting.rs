//! Weapons and their rounds.

use carom::internals::arena::*;
use carom::internals::physics::*;
use carom::internals::weapons::*;
use glam::{Vec3, vec3};

use super::yard::*;

fn armed(weapon: &str) -> String {
    format!(r#"inventory: [Weapon("{weapon}"), Weapon("launcher")]"#)
}

#[test]
fn every_shape_bounces_a_ball_as_the_wall_does() {
    let rebound = |solids: Vec<Body>| {
        let mut yard = yard(solids, "gravity: 0");
        yard.shoot(vec3(0.0, 1.6, 9.0));
        while yard.state().rounds[0].bounces == 0 {
            yard.wait(TICK);
        }
        yard.state().rounds[0].velocity
    };
    assert!(rebound(vec![]).distance(vec3(0.0, 0.0, -14.4)) < 1e-3);
    let (size, turn) = (Vec3::splat(2.0), Turn { yaw: std::f32::consts::PI, ..Turn::default() });
    let cylinder = Shape::Cylinder { radius: 1.0, height: 2.0 };
    for shape in
        [Shape::Box { size }, Shape::Ramp { size }, cylinder, Shape::Sphere { radius: 1.0 }]
    {
        let body = Body { turn, ..solid(shape, vec3(0.0, 1.47, 5.0)) };
        assert!(rebound(vec![body]).distance(rebound(vec![])) < 0.05, "{shape:?}");
    }
}

#[test]
fn a_ball_comes_to_rest_on_a_solid_and_can_be_swept_off_it() {
    let shelf = block([-3.0, 0.5, -3.0], [3.0, 1.0, 3.0]);
    let sweeper = Body {
        motion: Motion::Line {
            from: vec3(0.0, 1.5, -4.0),
            to: vec3(0.0, 1.5, 4.0),
            duration: 4.0,
            start: 20.0,
        },
        ..block([-0.3, 1.0, 0.0], [0.3, 2.0, 0.2])
    };
    let world = r#"weapons: [(name: "launcher", speed: 2, lifetime: 60)]"#;
    let mut level = yard_level([shelf, sweeper], world);
    level.start.position.y = 2.6;
    let mut yard = Yard::new(level);
    let ball = yard.shoot(Vec3::ZERO).hold(going(1.0, 0.0), 0.4).wait(15.0).state().rounds[0];
    assert_eq!((ball.resting, ball.velocity), (Some(Thing::Body(0)), Vec3::ZERO));
    assert_near(ball.position.y, 1.1, 0.005);
    assert_near(yard.wait(25.0).state().rounds[0].position.y, 0.1, 0.005);
}

#[test]
fn the_fastest_round_does_not_pass_through_the_thinnest_wall() {
    let world =
        r#"weapons: [(name: "launcher", speed: 500, radius: 0.01, rate: 50, hits: [Solids])]"#;
    let mut yard = yard([block([-20.0, 0.0, 5.0], [20.0, 10.0, 5.01])], world);
    for shot in 0..100 {
        yard.shoot(vec3(shot as f32 * 0.37 - 18.0, 2.0, 5.0)).wait(0.021);
        assert!(yard.state().rounds.iter().all(|round| round.position.z < 5.0));
    }
    assert_eq!(yard.arena.shots, 100);
}

#[test]
fn a_carom_target_counts_only_a_round_that_has_bounced() {
    let mut level = yard_level([block([3.0, 0.0, -5.0], [4.0, 5.0, 15.0])], &armed("glancer"));
    level.targets.push(Body { bounces: 1, ..target(vec3(0.0, 1.5, 10.0)) });
    let mut yard = Yard::new(level);
    assert_eq!(yard.shoot(vec3(0.0, 1.6, 10.0)).wait(0.4).arena.hits, 0);
    assert_eq!(yard.count(|it| matches!(it, Event::TooDirect { target: 1, bounces: 0, .. })), 1);
    assert_eq!(yard.wait(4.0).shoot(vec3(2.92, 1.6, 5.0)).wait(0.5).arena.hits, 1);
}

#[test]
fn a_weapon_keeps_its_rate_runs_out_and_gives_way_to_another() {
    let mut yard = yard([], &armed("needler"));
    let fire = Command { fire: true, ..Command::default() };
    assert_eq!(yard.hold(fire, 2.95).arena.shots, 30);
    assert_eq!(yard.hold(fire, 3.2).arena.shots, 60);
    assert_eq!(yard.count(|it| matches!(it, Event::Struck { .. })), 60);
    assert_eq!((yard.count(|it| *it == Event::Empty), yard.state().inventory.weapon), (1, Some(0)));
    for (choice, in_hand) in [(2, 0), (200, 0), (1, 1)] {
        yard.hold(Command { weapon: Some(choice), ..Command::default() }, TICK);
        assert_eq!(yard.state().inventory.weapon, Some(in_hand));
    }
}

#[test]
fn splash_fades_with_distance_and_is_stopped_by_cover() {
    let world = r#"weapons: [(name: "launcher", weight: 0, explosion: Impact, splash_radius: 4,
            splash_damage: 40, hits: [Solids, Enemies, Player]), (name: "sentry")],
        turrets: [(at: (1.4, 0, 2.9), range: 1), (at: (-3.4, 0, 2.9), range: 1), (at: (0, 0, 4), range: 1)]"#;
    let mut yard = yard([block([-0.5, 0.0, 3.0], [0.5, 3.0, 3.2])], world);
    yard.shoot(vec3(0.0, 1.3, 3.0)).wait(0.3);
    for (turret, health) in yard.state().turrets.iter().zip([30.0, 50.0, 60.0]) {
        assert_near(turret.health, health, 0.3);
    }
    assert_near(yard.state().health, 92.5, 0.3);
    assert!(yard.state().rounds.is_empty());
}

#[test]
fn a_round_passes_through_the_groups_that_its_weapon_leaves_out() {
    for (hits, scored) in
        [("[Targets]", 1), ("[Targets, Solids]", 0), ("[Targets, Crates]", 0), ("[]", 0)]
    {
        let world = format!(
            r#"weapons: [(name: "launcher", weight: 0, bounces: 0, hits: {hits})],
            crates: [(at: (0, 1, 4), size: (2, 2, 1))]"#
        );
        let mut level = yard_level([block([-1.0, 0.0, 2.0], [1.0, 3.0, 3.0])], &world);
        level.targets.push(target(vec3(0.0, 1.5, 6.0)));
        assert_eq!(
            Yard::new(level).shoot(vec3(0.0, 1.6, 6.0)).wait(1.0).arena.hits,
            scored,
            "{hits}"
        );
    }
}

#[test]
fn balls_that_meet_keep_their_momentum() {
    let ball = |x: f32, speed: f32| Round::new(0, 0, 0, Vec3::X * x, Vec3::X * speed);
    let mut balls = [ball(0.0, 5.0), ball(7.0, -1.0), ball(0.15, 0.0)];
    collide_rounds(&mut balls, &Weapon::standard(), &mut Neighbours::default(), |_, _| {});
    for (ball, speed) in balls.iter().zip([0.5, -1.0, 4.5]) {
        assert_near(ball.velocity.x, speed, 1e-5);
    }
}

#[test]
fn a_led_shot_meets_a_moving_target_and_one_out_of_range_is_refused() {
    let fall = Vec3::NEG_Y * 9.0;
    let target = |seconds: f32| vec3(4.0 * seconds, 2.0, 15.0);
    let aim = lead(Vec3::ZERO, 20.0, fall, target).unwrap();
    let (direction, seconds) = (aim.direction, aim.seconds);
    let round = direction * 20.0 * seconds + fall * seconds * seconds / 2.0;
    assert!(round.distance(target(seconds)) < 0.01);
    assert_eq!(lead(Vec3::ZERO, 8.0, fall, target), None);
}
