//! Fluid.

use carom::internals::arena::*;
use carom::internals::physics::Bounds;
use glam::vec3;

use super::yard::*;

/// Four thin walls round x from -2 to 2 and z from 2 to 6.
fn basin() -> [Body; 4] {
    [
        block([-2.1, 0.0, 1.98], [2.1, 0.9, 2.0]),
        block([-2.1, 0.0, 6.0], [2.1, 0.9, 6.02]),
        block([-2.02, 0.0, 1.9], [-2.0, 0.9, 6.1]),
        block([2.0, 0.0, 1.9], [2.02, 0.9, 6.1]),
    ]
}

const POOL: &str = "pools: [(at: (0, 0.28, 4), size: (4, 0.56, 4))]";

fn extent(yard: &Yard) -> Bounds {
    Bounds::of(yard.arena.drops_at(1.0))
}

#[test]
fn a_spout_fills_a_basin_to_a_level_surface_that_settles() {
    let mut yard =
        yard(basin(), "spouts: [(at: (-1, 2.5, 3), velocity: (1, 0, 1), drops: 400, rate: 40)]");
    assert_eq!(yard.wait(1.0).state().fluid.drops.len(), 39);
    assert!(yard.wait(25.0).state().fluid.is_asleep());
    let Bounds { min, max } = extent(&yard);
    assert!(min.distance(vec3(-1.88, 0.12, 2.12)) < 0.01 && max.x < 1.89 && max.z < 5.89);
    for corner in [vec3(-1.4, 0.0, 2.6), vec3(1.4, 0.0, 5.4), vec3(0.0, 0.0, 4.0)] {
        assert_near(yard.state().fluid.depth_at(corner, 2.0), 0.63, 0.03);
    }
}

#[test]
fn a_pool_runs_out_when_its_wall_is_lifted() {
    let mut walls = basin();
    walls[1] = Body {
        name: "sluice".into(),
        drive: Drive::Waiting,
        ..sliding(walls[1].clone(), vec3(0.0, 2.0, 0.0), 1.0)
    };
    let world =
        r#"triggers: [(on: Leave(Sphere(at: (0, 0, 0), radius: 1)), actions: [Open("sluice")])]"#;
    let mut yard = yard(walls, &format!("{POOL}, {world}"));
    assert!(yard.wait(10.0).state().fluid.is_asleep() && extent(&yard).max.z < 6.0);
    assert!(extent(yard.hold(going(0.0, -1.0), 1.0).wait(5.0)).max.z > 7.0);
}

#[test]
fn a_shot_splashes_and_is_slowed() {
    let mut yard = yard(basin(), POOL);
    let calm = extent(yard.wait(5.0)).max.y;
    let speed = yard.shoot(vec3(0.0, 1.0, 3.5)).wait(0.5).state().rounds[0].velocity.length();
    assert!(yard.count(|it| matches!(it, Event::Splash { .. })) >= 1);
    assert!(extent(&yard).max.y > calm + 0.4 && speed < 7.0, "{speed}");
}

#[test]
fn wading_is_slow() {
    let mut level = yard_level(basin(), POOL);
    level.start.position = vec3(-1.5, 1.6, 4.0);
    let mut yard = Yard::new(level);
    assert_near(yard.wait(3.0).hold(going(1.0, 0.0), 1.0).feet().x + 1.5, 2.4, 0.4);
    assert!(yard.hold(Command { jump: true, ..going(1.0, 0.0) }, 2.0).feet().x > 2.5);
}

#[test]
fn an_endless_spout_takes_its_drops_back() {
    let mut yard =
        yard([], "spouts: [(at: (5, 1, 5), velocity: (1.5, 4, 0), drops: 50, endless: true)]");
    assert_eq!(yard.wait(10.0).state().fluid.drops.len(), 50);
    assert!(extent(&yard).max.y > 1.3);
}

#[test]
fn a_wader_leaves_the_fluid_behind() {
    let deck =
        [block([-9.0, 0.0, 4.0], [9.0, 0.6, 20.0]), block([-9.0, 0.0, 3.6], [9.0, 0.3, 4.0])];
    let rim = [[-1.6, -1.5, -1.5, 4.0], [1.5, -1.5, 1.6, 4.0], [-1.6, -1.6, 1.6, -1.5]];
    let rim = rim.map(|[left, near, right, far]| block([left, 0.0, near], [right, 0.9, far]));
    let mut yard =
        yard([&deck[..], &rim].concat(), "pools: [(at: (0, 0.28, 1), size: (3, 0.56, 5))]");
    assert!(yard.wait(2.0).state().player.depth > 0.4);
    while yard.feet().z < 6.0 {
        yard.hold(going(0.0, 1.0), TICK);
    }
    let start = yard.feet().z;
    assert_near(yard.hold(going(0.0, 1.0), 1.0).feet().z - start, 5.0, 0.05);
}
