//! What holds of a whole world, whatever the player does.

use super::yard::*;
use carom::internals::arena::random::generate;
use carom::internals::arena::*;
use carom::internals::levels::Pack;
use carom::internals::physics::*;
use glam::{Vec3, vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A small room that has one of everything, and much that pushes and squeezes.
fn junkyard(movement: &str) -> Level {
    let tilted = |body: Body| Body { turn: Turn { yaw: 0.5, pitch: 0.4, roll: 0.9 }, ..body };
    let shuttle = |body: Body, way: Vec3, duration| {
        let from = body.motion.at(0.0);
        let points = vec![from, from + way, from];
        Body { motion: Motion::Path { points, duration, start: 0.0 }, ..body }
    };
    let (centre, from, toward) = (vec3(0.0, 0.8, 0.0), Vec3::X * 3.0, Vec3::Z * 3.0);
    let orbit = Motion::Circle { centre, from, toward, duration: 5.0, start: 0.0 };
    let door = sliding(block([3.0, 0.0, -2.0], [5.0, 2.5, -1.98]), Vec3::Y * 1.2, 1.0);
    let solids = [
        shuttle(block([-2.0, 2.5, 1.0], [0.0, 3.0, 3.0]), Vec3::NEG_Y * 2.5, 2.0),
        shuttle(block([-3.0, 0.0, -4.0], [-2.9, 2.0, -1.0]), Vec3::NEG_X * 2.1, 1.5),
        shuttle(block([1.0, -0.3, 1.0], [2.5, 0.0, 2.5]), Vec3::Y * 4.0, 3.0),
        Body { motion: orbit, ..solid(Shape::Sphere { radius: 0.6 }, Vec3::ZERO) },
        Body { drive: Drive::Door { key: Some("red".into()) }, ..door },
        solid(Shape::Ramp { size: vec3(2.0, 3.0, 3.0) }, vec3(4.0, 1.5, 3.5)),
        tilted(solid(Shape::Cylinder { radius: 0.5, height: 3.0 }, vec3(-3.5, 1.0, 3.5))),
        tilted(block([1.0, 0.0, -4.0], [2.0, 2.0, -3.0])),
        block([-2.0, 1.15, -5.0], [0.5, 1.3, -3.0]),
        solid(Shape::Mesh { index: 0 }, vec3(-4.0, 0.0, 0.5)),
    ];
    let world = format!(
        r#"movement: {movement}, health: 10000,
        inventory: [Weapon("launcher"), Weapon("mortar"), Weapon("glancer"), Bait(9)],
        meshes: [(vertices: [(-1, 0, -1), (1, 0, -1), (0, 0, 1), (0, 2, 0)], triangles: [(0, 1, 3), (1, 2, 3), (2, 0, 3)])],
        crates: [(at: (1.5, 0.5, -1), mass: 3), (at: (1.5, 1.5, -1)), (at: (-1.5, 0.3, -1.5), size: (0.6, 0.6, 0.6))],
        pickups: [(at: (0, 1, 1), item: Key("red")), (at: (1, 1, 0), item: Ammo("mortar", 5), respawn: 2)],
        triggers: [(on: Enter(Sphere(at: (4, 0, 0), radius: 0.5)), actions: [Launch((-30, 20, 10)), Toggle("lamp")]),
            (on: Enter(Sphere(at: (4, 0, -4), radius: 0.5)), actions: [Teleport((-1, 0, 2))])],
        turrets: [(at: (0, 0, 4.5), health: 1000)], creatures: [(at: (3, 0, -3.5), damage: 1)],
        spouts: [(at: (0, 3, -2), drops: 40, endless: true)]"#
    );
    let room = Room { min: vec3(-5.0, 0.0, -5.0), max: vec3(5.0, 4.5, 5.0), ..ROOM };
    Level { room, ..yard_level(solids, &world) }
}

/// Commands that are each held for a while. A few have numbers that no device should give.
fn flailing(seed: u64) -> impl Iterator<Item = Command> {
    let mut random = Pcg32::new(seed, 6);
    let held = std::iter::repeat_with(move || {
        let mut number = || match random.next_u32() % 400 {
            odd @ 0..4 => [f32::NAN, f32::INFINITY, f32::MIN, 1e-40][odd as usize],
            usual => usual as f32 / 50.0 - 4.0,
        };
        let (yaw, pitch, movement) = (number(), number() / 4.0, vec3(number(), number(), number()));
        let [fire, jump, crouch, throw_bait] = [1, 0, 2, 3].map(|it| number() > it as f32);
        let weapon = Some((random.next_u32() % 6) as u8);
        let command = Command { yaw, pitch, movement, fire, jump, crouch, throw_bait, weapon };
        std::iter::repeat_n(command, 1 + random.next_u32() as usize % 300)
    });
    held.flatten()
}

fn assert_stays_sound(level: Level, seed: u64, seconds: f32) {
    let (mut game, mut events) = (Game::new(level, 1), Vec::new());
    for command in flailing(seed).take(ticks_in(seconds) as usize) {
        events.clear();
        game.arena.tick(command, &mut events);
        let (_, state, space) = game.arena.world_parts().unwrap();
        let (walker, eye, tick) =
            (state.player.walker, game.arena.player.position, game.arena.ticks);
        // The room's sides count as solids, however far beyond them the player is.
        let inside = space.nearest(walker.hull(), walker.centre(), -SKIN, BARRIERS);
        assert!(inside.is_none(), "seed {seed}, tick {tick}: {walker:?} is in {inside:?}");
        assert!(
            walker.feet.is_finite() && space.has_room(Hull::sphere(0.05), eye, BARRIERS),
            "seed {seed}, tick {tick}: the eye is at {eye}"
        );
    }
    // The check refuses every number that is not finite.
    game.check().unwrap_or_else(|error| panic!("seed {seed}: {error:#}"));
}

fn flail_in_all(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        assert_stays_sound(junkyard(if seed % 4 == 3 { "Fly" } else { "Walk" }), seed, 30.0);
        assert_stays_sound(generate(seed, 8), seed, 15.0);
    }
}

#[test]
fn no_commands_put_the_player_in_a_solid_or_outside_or_make_a_nan() {
    flail_in_all(0..4);
}

#[test]
#[ignore = "plays for 45 minutes of game time"]
fn no_commands_of_many_put_the_player_in_a_solid_or_outside_or_make_a_nan() {
    flail_in_all(4..64);
}

#[test]
#[ignore = "plays every level of the campaign"]
fn no_commands_break_a_level_of_the_campaign() {
    let pack = Pack::built_in();
    for index in 0..pack.levels.len() {
        assert_stays_sound(pack.load(index).unwrap().level, index as u64, 30.0);
    }
}

#[test]
fn a_world_that_is_saved_and_resumed_again_and_again_keeps_to_the_same_bits() {
    for (seed, level) in (0..).zip([junkyard("Walk"), junkyard("Fly"), generate(5, 8)]) {
        let mut straight = Game::new(level, 1);
        let mut resumed = straight.clone();
        for (tick, command) in flailing(seed).take(6000).enumerate() {
            if tick % 397 == 0 {
                resumed = read(&ron::to_string(&resumed).unwrap());
                resumed.check().unwrap();
            }
            let mut events = [Vec::new(), Vec::new()];
            straight.arena.tick(command, &mut events[0]);
            resumed.arena.tick(command, &mut events[1]);
            assert_eq!(events[0], events[1], "level {seed}, tick {tick}");
            assert_eq!(straight.state_hash(), resumed.state_hash(), "level {seed}, tick {tick}");
        }
        assert_eq!(ron::to_string(&straight), ron::to_string(&resumed));
    }
}

#[test]
fn the_broad_phase_finds_all_that_a_look_at_every_solid_finds() {
    let mut random = Pcg32::new(1, 1);
    let mut point = || Vec3::from([0; 3].map(|_| (random.next_u32() % 1000) as f32 / 1000.0));
    let boxes: Vec<_> = (0..500)
        .map(|_| {
            Bounds::around(
                point() * vec3(44.0, 6.0, 44.0) + vec3(-22.0, 4.0, -22.0),
                point() * 2.0 + 0.01,
            )
        })
        .collect();
    let yard =
        yard(boxes.iter().map(|it| block(it.min.into(), it.max.into())).collect::<Vec<_>>(), "");
    let (_, _, space) = yard.arena.world_parts().unwrap();
    for _ in 0..500 {
        let query =
            Bounds::around(point() * vec3(40.0, 10.0, 40.0) - vec3(20.0, 0.0, 20.0), point() * 3.0);
        let mut found = Vec::new();
        space.each_near(query, BARRIERS, |body, _, _| found.extend((body < 500).then_some(body)));
        found.sort();
        assert_eq!(found, (0..500).filter(|&it| boxes[it].overlaps(query)).collect::<Vec<_>>());
    }
}
