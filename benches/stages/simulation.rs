//! The cost of simulating a large world.

use carom::internals::arena::{self, Arena, Body, Command, Level, Rule, WorldDef};
use carom::internals::physics::{Bounce, Motion, Pose, Room, Shape};
use carom::internals::weapons::Round;
use divan::Bencher;
use glam::{Vec3, vec3};

/// A hall with a solid for every 4 square metres, one in fifty of them moving, and a ball in flight
/// for every ten solids.
fn crowded_hall(solids: usize) -> Arena {
    let across = solids.isqrt() + 1;
    let far = 2.0 * across as f32;
    let room = Room { min: Vec3::ZERO, max: vec3(far, 6.0, far), restitution: 0.8, friction: 0.9 };
    let place = |index: usize| {
        vec3((index % across) as f32, 0.3, (index / across) as f32) * 2.0 + vec3(1.0, 0.0, 1.0)
    };
    let size = Vec3::splat(1.2);
    let cylinder = Shape::Cylinder { radius: 0.5, height: 4.0 };
    let shapes =
        [Shape::Box { size }, Shape::Ramp { size }, cylinder, Shape::Sphere { radius: 0.6 }];
    let solid = |index: usize| {
        let (shape, at) = (shapes[index % shapes.len()], place(index));
        let bobbing =
            Motion::Path { points: vec![at, at + Vec3::Y, at], duration: 2.0, start: 0.0 };
        let motion = if index.is_multiple_of(50) { bobbing } else { Motion::Still { at } };
        Body::new(shape, motion, Bounce::usual(shape, &room))
    };
    let exit = Some(arena::Zone::Sphere { at: room.max, radius: 1.0 });
    let level = Level {
        rule: Rule::Any,
        time_limit: 60.0,
        start: Pose { position: vec3(2.0, 1.6, 2.0), ..Pose::default() },
        keep_position: false,
        room,
        solids: (0..solids).map(solid).collect(),
        targets: Vec::new(),
        world: Some(WorldDef { exit, ..WorldDef::default() }),
    };
    level.check().expect("it is within the limits");
    let mut arena = Arena::new(level);
    let player = arena.world_parts().expect("it has a world").2.bodies.len() - 1;
    let ball = |index: usize| {
        let (position, turn) = (place(10 * index) + vec3(0.9, 1.0, 0.9), index as f32 * 2.4);
        Round::new(index as u32, 0, player, position, vec3(turn.sin(), -0.2, turn.cos()) * 18.0)
    };
    arena.world.iter_mut().for_each(|state| state.rounds = (0..solids / 10).map(ball).collect());
    arena
}

/// One second of play, so any time under a second is faster than real time.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 10, sample_size = 1)]
fn simulate_a_second(bencher: Bencher, solids: usize) {
    let (start, mut events) = (crowded_hall(solids), Vec::new());
    bencher.with_inputs(|| start.clone()).bench_local_refs(|arena| {
        for _ in 0..arena::ticks_in(1.0) {
            events.clear();
            arena.tick(Command::default(), &mut events);
        }
        let balls = arena.world.iter().flat_map(|state| &state.rounds);
        assert_eq!(balls.filter(|ball| ball.resting.is_none()).count(), solids / 10);
    });
}
