//! The walking player.

use carom::internals::arena::*;
use carom::internals::physics::*;
use glam::{Vec3, vec3};

use super::yard::*;

fn jumping(command: Command) -> Command {
    Command { jump: true, ..command }
}

fn highest(track: &[Vec3]) -> f32 {
    track.iter().map(|feet| feet.y).fold(0.0, f32::max)
}

/// It rises 3 m from z = 2, to a landing.
fn slope(degrees: f32) -> [Body; 2] {
    let run = 3.0 / degrees.to_radians().tan();
    let ramp = solid(Shape::Ramp { size: vec3(8.0, 3.0, run) }, vec3(0.0, 1.5, 2.0 + run / 2.0));
    [ramp, block([-4.0, 0.0, 2.0 + run], [4.0, 3.0, 20.0])]
}

#[test]
fn the_player_starts_and_stops_briskly_and_is_no_faster_on_a_diagonal() {
    let mut yard = yard([], "");
    let track = yard.track(going(1.0, 1.0), 1.0);
    assert_near(track[50].distance(track[51]) / TICK, 5.0, 0.01);
    assert_near(yard.wait(1.0).feet().distance(track[332]), 0.25, 0.03);
    assert_near(yard.arena.player.position.y, 1.6, 0.01);
    assert_eq!(yard.count(|it| matches!(it, Event::Footstep { .. })), 2);
}

#[test]
fn a_jump_is_a_metre_high_and_cannot_be_repeated_in_the_air() {
    let mut yard = yard([], "");
    assert_near(highest(&yard.wait(0.1).track(jumping(Command::default()), 0.7)), 1.0, 0.02);
    assert_near(yard.wait(0.2).feet().y, 0.0, 0.01);
    assert_eq!(yard.count(|it| matches!(it, Event::Jumped { .. })), 1);
    assert_eq!(yard.count(|it| matches!(it, Event::Landed { .. })), 1);
}

#[test]
fn a_ledge_is_walked_up_or_jumped_up_or_too_high() {
    for (height, walked, jumped) in
        [(0.35, true, true), (0.45, false, true), (1.2, false, true), (1.45, false, false)]
    {
        for (command, climbs) in [(going(0.0, 1.0), walked), (jumping(going(0.0, 1.0)), jumped)] {
            let mut yard = yard([block([-5.0, 0.0, 2.0], [5.0, height, 20.0])], "");
            assert_eq!(yard.hold(command, 2.5).feet().z > 3.0, climbs, "{height} {command:?}");
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_without_leaving_the_ground() {
    let step =
        |n: u8| block([-2.0, 0.0, 1.0 + 0.35 * f32::from(n)], [2.0, 0.25 * f32::from(n), 20.0]);
    let mut yard = yard((1..=8).map(step).collect::<Vec<_>>(), "");
    yard.wait(0.1);
    for (way, height) in [(1.0, 2.0), (-1.0, 0.0)] {
        for _ in 0..400 {
            let eye = yard.arena.player.position;
            assert!(yard.hold(going(0.0, way), TICK).state().player.walker.ground.is_some());
            assert_near(yard.arena.player.position.y, eye.y, 0.03);
        }
        assert_near(yard.feet().y, height, 0.01);
    }
}

#[test]
fn slopes_up_to_45_degrees_are_ground_and_steeper_ones_are_walls() {
    for degrees in [20.0, 45.0] {
        let mut yard = yard(slope(degrees), "");
        let halfway = yard.hold(going(0.0, 1.0), 0.7).wait(0.3).feet();
        assert!(halfway.y > 0.3 && yard.wait(1.0).feet().distance(halfway) < 1e-3);
        assert_near(yard.hold(going(0.0, 1.0), 2.0).feet().y, 3.0, 0.01);
        assert_near(yard.hold(going(0.0, -1.0), 3.0).feet().y, 0.0, 0.01);
        assert_eq!(yard.count(|it| matches!(it, Event::Landed { .. })), 0);
    }
    for degrees in [47.0, 60.0, 80.0] {
        let mut yard = yard(slope(degrees), "");
        assert!(highest(&yard.track(going(0.0, 1.0), 2.0)) < 0.01, "{degrees}");
        let hops = highest(&yard.track(jumping(going(0.0, 1.0)), 5.0));
        assert!((0.9..1.8).contains(&hops), "{degrees}: {hops}");
    }
}

#[test]
fn sliding_along_a_wall_of_many_pieces_neither_snags_nor_shivers() {
    let piece = |n: i8| block([f32::from(n), 0.0, 1.0], [f32::from(n) + 1.0, 3.0, 2.0]);
    let mut yard = yard((-2..15).map(piece).collect::<Vec<_>>(), "");
    let track = yard.hold(going(1.0, 1.0), 0.5).track(going(1.0, 1.0), 2.0);
    for pair in track.windows(2) {
        assert_near((pair[1].x - pair[0].x) / TICK, 3.535, 0.02);
        assert_near(pair[1].z, 0.599, 1e-4);
    }
}

#[test]
fn the_player_comes_to_rest_in_a_corner_of_any_angle() {
    for yaw in [0.15, 0.4, 0.785, 1.2] {
        let wall = |side: f32| {
            let turn = Turn { yaw: -side * yaw, ..Turn::default() };
            let size = vec3(0.2, 3.0, 16.0);
            Body { turn, ..solid(Shape::Box { size }, vec3(0.0, 1.5, 8.0)) }
        };
        let mut yard = yard([wall(1.0), wall(-1.0)], "");
        let track = yard.hold(going(0.1, 1.0), 3.0).track(going(0.1, 1.0), 0.5);
        assert!(track.iter().all(|feet| feet.distance(track[0]) < 1e-3), "{yaw}");
        assert!(yard.hold(going(0.0, -1.0), 0.5).feet().z < track[0].z - 2.0);
    }
}

#[test]
fn only_a_crouching_player_passes_under_a_low_roof_and_cannot_stand_there() {
    let mut yard = yard([block([-5.0, 1.2, 2.0], [5.0, 3.0, 6.0])], "");
    assert!(yard.hold(going(0.0, 1.0), 1.0).feet().z < 1.7);
    assert!(yard.hold(Command { crouch: true, ..going(0.0, 1.0) }, 1.0).feet().z > 3.0);
    assert!(yard.wait(0.2).hold(jumping(Command::default()), 1.0).arena.player.position.y < 1.01);
    assert_near(yard.hold(going(0.0, 1.0), 2.0).arena.player.position.y, 1.6, 0.01);
}

#[test]
fn a_gully_between_steep_slopes_can_be_jumped_out_of() {
    let side = |z: f32, yaw| Body {
        turn: Turn { yaw, ..Turn::default() },
        ..solid(Shape::Ramp { size: vec3(8.0, 2.0, 1.0) }, vec3(0.0, 1.0, z))
    };
    let mut level = yard_level([side(0.5, 0.0), side(-0.5, std::f32::consts::PI)], "");
    level.start.position.y = 4.0;
    let mut yard = Yard::new(level);
    let bottom = yard.wait(2.0).feet().y;
    assert!(highest(&yard.track(jumping(Command::default()), 1.0)) > bottom + 0.9);
}

#[test]
fn a_mesh_is_walked_on_and_is_a_wall() {
    let mesh = "(vertices: [(-3, 0, 0), (3, 0, 0), (-3, 2, 4), (3, 2, 4), (-3, 9, 4), (3, 9, 4)],
        triangles: [(0, 1, 2), (1, 3, 2), (2, 3, 4), (3, 5, 4), (0, 0, 1)])";
    let prop = solid(Shape::Mesh { index: 0 }, vec3(0.0, 0.0, 2.0));
    let feet = yard([prop], &format!("meshes: [{mesh}]")).hold(going(0.0, 1.0), 3.0).feet();
    assert!(feet.distance(vec3(0.0, 1.85, 5.6)) < 0.02, "{feet}");
}

#[test]
fn a_flying_player_has_no_weight_and_is_stopped_by_solids() {
    let ball = solid(Shape::Sphere { radius: 1.0 }, vec3(0.0, 6.0, 0.0));
    let mut yard = yard([ball], "movement: Fly");
    assert_near(yard.wait(1.0).arena.player.position.y, 1.6, 1e-4);
    yard.hold(Command { movement: Vec3::Y, ..Command::default() }, 2.0);
    assert_near(yard.arena.player.position.y, 4.6, 0.01);
}
