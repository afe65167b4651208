//! Solids shield at any thickness, and time in hand is never taken away.

use carom::internals::arena::*;
use glam::{Vec3, vec3};

use super::yard::{Yard, block, going, target, yard, yard_level};
use crate::commands::carom_in;
use crate::making::sample;

const LAUNCHER: &str = r#"weapons: [(name: "boom", explosion: Impact, splash_radius: 6, splash_damage: 1)],
    inventory: [Weapon("boom")],"#;
const THICKNESSES: [f32; 4] = [0.01, 0.05, 0.1, 0.3];

/// It starts 4 m ahead.
fn wall(thickness: f32) -> Body {
    block([-9.0, 0.0, 4.0], [9.0, 9.0, 4.0 + thickness])
}

#[test]
fn the_levels_that_showed_the_fault_end_as_they_should() {
    let end = |arguments| carom_in(&sample("through-walls"), arguments).json_lines().remove(0);
    assert_eq!(end("sim --level blast.ron --fire 1-10 --ticks 500")["hits"], 0);
    assert_eq!(end("sim --level pickup.ron --forward 1-600")["ticks"], ticks_in(5.0));
}

#[test]
fn a_blast_reaches_what_lies_on_the_near_face_of_a_wall_and_not_on_the_far_one() {
    for (thickness, is_near) in THICKNESSES.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let z = if is_near { 4.0 } else { 4.0 + thickness };
        let zone_z = if is_near { z - 0.1 } else { z + 0.1 };
        let trigger = format!(
            "triggers: [(on: Shot(Box(at: (-2, 1, {zone_z}), size: (1, 1, 0.2))), actions: [SwitchOn(\"s\")])]"
        );
        let mut level = yard_level([wall(thickness)], &format!("{LAUNCHER} {trigger}"));
        level.targets.push(target(vec3(2.0, 1.0, z)));
        // Far from the wall, and close to it, where the blast only grazes its face.
        for aim in [Vec3::Z, Vec3::Z * 3.8] {
            let mut yard = Yard::new(level.clone());
            yard.wait(1.0).shoot(aim).wait(1.0);
            assert_eq!(yard.count(|it| matches!(it, Event::Exploded { .. })), 1);
            let reached = (yard.arena.hits == 1, yard.state().is_on("s"));
            assert_eq!(reached, (is_near, is_near), "{thickness} m thick, aimed at {aim}");
        }
    }
}

#[test]
fn a_pick_up_is_taken_over_a_kerb_or_out_of_a_plinth_and_not_through_a_wall() {
    let is_taken = |solid: Body, at: Vec3| {
        let mut yard =
            yard([solid], &format!("pickups: [(at: {:?}, item: Key(\"k\"))]", (at.x, at.y, at.z)));
        yard.hold(going(0.0, 1.0), 2.0);
        yard.count(|it| matches!(it, Event::PickedUp { .. })) == 1
    };
    for thickness in THICKNESSES {
        assert!(!is_taken(wall(thickness), vec3(0.0, 1.0, 4.0 + thickness)), "{thickness}");
        let fence = Body { through: true, ..wall(thickness) };
        assert!(!is_taken(fence, vec3(0.0, 1.0, 4.0 + thickness)), "{thickness}");
        assert!(is_taken(wall(thickness), vec3(0.0, 1.0, 4.0)), "{thickness}");
    }
    assert!(is_taken(block([-9.0, 0.0, 4.0], [9.0, 0.8, 4.05]), vec3(0.0, 0.7, 4.3)));
    assert!(is_taken(block([-9.0, 0.0, 4.0], [9.0, 1.0, 5.0]), vec3(0.0, 0.9, 4.2)));
}

#[test]
fn time_that_is_picked_up_counts_beyond_the_first_hour() {
    let lasts = |rules| {
        let mut yard = yard([], "pickups: [(at: (0, 1, 0), item: Time(30), respawn: 5)]");
        yard.arena.rules = rules;
        yard.arena.ticks = ticks_in(3590.0);
        yard.arena.world.as_mut().unwrap().extra_time = 2995.0;
        let mut game = Game::new(yard.arena.level.clone(), 1);
        game.arena = yard.wait(20.0).arena.clone();
        game.check().unwrap();
        game.outcome().is_none()
    };
    assert_eq!([RulesVersion::V1, RulesVersion::LATEST].map(lasts), [false, true]);
}
