//! How the things of a world are drawn.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;
use std::fs;
use std::path::Path;

use super::{allocations, color, lightness};
use carom::internals::arena::{Activity, Arena, BARRIERS, Command, Game, TargetState, ticks_in};
use carom::internals::levels::{LoadedLevel, Looks, Pack, Quality};
use carom::internals::physics::{Dice, Droplet, Hull, Pose};
use carom::internals::textures::{Sky, Surface};
use carom::internals::view::Hud;
use carom::internals::view::arena::{ArenaMoment, ArenaView, Liquid};
use carom::raster::{Camera, Image, Instance, Light, Mesh, Renderer, Scene, Vertex};
use glam::{Vec3, vec3};

/// A level that a view watches.
pub struct Tour {
    game: Game,
    looks: Looks,
    pub view: ArenaView,
}

impl Tour {
    fn of(path: &Path, quality: Quality) -> Self {
        let (LoadedLevel { level, looks }, mut view) =
            (Pack::open(path).unwrap().load(0).unwrap(), ArenaView::default());
        (view.quality, view.rows) = (quality, 720);
        Self { game: Game::new(level, 1), looks, view }
    }

    pub fn yard(quality: Quality) -> Self {
        Self::of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/looks/yard.ron"), quality)
    }

    /// A plain room, 16 m across, with these further fields. The player is at z = -6.
    fn room(fields: &str, quality: Quality) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(
            r#"(version: 2, time_limit: 99, start: (position: (0, 1.6, -6)), {fields},
                room: (floor: "plain", walls: "plain", ceiling: "none"),
                exit: Sphere(at: (7, 1, -7), radius: 0.5))"#
        );
        fs::write(folder.path().join("room.ron"), text).unwrap();
        Self::of(&folder.path().join("room.ron"), quality)
    }

    fn arena(&mut self) -> &mut Arena {
        &mut self.game.arena
    }

    fn act(&mut self, seconds: f32, command: Command) {
        let mut events = Vec::new();
        for _ in 0..ticks_in(seconds) {
            events.clear();
            self.game.arena.tick(command, &mut events);
            self.view.witness(&self.game.arena, &events);
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.act(seconds, Command::default());
    }

    pub fn scene(&mut self) -> &Scene {
        self.between_ticks(1.0)
    }

    fn between_ticks(&mut self, blend: f32) -> &Scene {
        self.view.scene(ArenaMoment { blend, ..ArenaMoment::latest(&self.game.arena, &self.looks) })
    }

    /// A picture from `eye` that is `angle` wide, with `point` in its middle.
    fn photograph(&mut self, eye: Vec3, point: Vec3, angle: f32) -> Image {
        let camera = Camera::looking_at(eye, point).with_vertical_fov(angle);
        let (scene, mut image) = (self.scene().clone().with_camera(camera), Image::new(65, 65));
        Renderer::default().draw(&scene, &mut image.frame());
        image
    }

    fn seen(&mut self, eye: Vec3, point: Vec3) -> Vec3 {
        color(self.photograph(eye, point, 0.3).pixel(32, 32))
    }

    fn ground(&mut self, x: f32, z: f32) -> f32 {
        lightness(self.seen(vec3(x, 0.5, z - 0.1), vec3(x, 0.0, z)))
    }
}

fn difference(one: &Image, other: &Image) -> f32 {
    let pairs = one.pixels().iter().zip(other.pixels());
    pairs.map(|(&a, &b)| color(a).distance(color(b))).sum::<f32>() / one.pixels().len() as f32
}

/// Where its vertices are in the world.
fn corners(instance: &Instance) -> Vec<Vec3> {
    let place = |(index, vertex): (usize, &Vertex)| {
        let posed = instance.pose.as_ref().map_or(vertex.position, |pose| {
            let weights = instance.mesh.weights()[index];
            let pulls = weights.joints.iter().zip(weights.shares);
            pulls
                .map(|(&joint, share)| {
                    pose[joint as usize].transform_point3(vertex.position) * share
                })
                .sum()
        });
        instance.transform.transform_point3(posed)
    };
    instance.mesh.vertices().iter().enumerate().map(place).collect()
}

#[test]
fn each_shape_is_drawn_where_it_is_solid_with_its_faces_outward() {
    for shape in [
        "Box(size: (2, 1, 3))",
        "Ramp(size: (2, 1, 3))",
        "Cylinder(radius: 0.7, height: 2)",
        "Pillar(radius: 0.7, height: 2)",
        "Sphere(radius: 1)",
        "Rectangle(width: (2, 0, 0), height: (0, 1, 0))",
    ] {
        let solid = format!(
            r#"solids: [(shape: {shape}, at: (1, 3, 2), turn: (yaw: 0.5, pitch: 0.3, roll: 0.2),
                material: "glow", tint: (1, 0, 0))]"#
        );
        let mut tour = Tour::room(&solid, Quality::Low);
        let scene = tour.scene().clone();
        let drawn = scene.instances.iter().find(|it| it.tint.y == 0.0).unwrap();
        let (space, points) = (tour.game.arena.world_parts().unwrap().2, corners(drawn));
        let gap = |point| {
            let (hull, filter) = (Hull::sphere(0.0), BARRIERS);
            space.nearest(hull, point, 1.0, filter).unwrap().distance
        };
        assert!(
            points.len() >= 8 && points.iter().all(|&point| gap(point).abs() < 1e-3),
            "{shape}"
        );
        for [a, b, c] in
            drawn.mesh.triangles().iter().map(|ends| ends.map(|end| points[end as usize]))
        {
            let before = (a + b + c) / 3.0 + 0.1 * (b - a).cross(c - a).normalize();
            assert!((gap(before) - 0.1).abs() < 0.02, "{shape}");
        }
    }
}

#[test]
fn a_shadow_is_painted_on_low_where_high_casts_it_and_corners_are_darker() {
    let fields = r#"ambient: (0.25, 0.25, 0.25),
        lights: [(kind: Sun, direction: (1, -1, 0), color: (0.7, 0.7, 0.7), shadow: true)],
        solids: [(shape: Box(size: (1, 3, 4)), at: (0, 1.5, 0), material: "plain")]"#;
    for quality in [Quality::Original, Quality::Low, Quality::High] {
        let mut tour = Tour::room(fields, quality);
        // The shadow reaches from 0.5 to 3.5, and has 0.25 of 0.25 + 0.7 sin 45°.
        let [corner, shaded, last, lit] = [0.6, 2.0, 3.2, 3.8].map(|x| tour.ground(x, 0.0));
        assert!(
            (shaded / lit - 0.336).abs() < 0.03 && (last / lit - 0.336).abs() < 0.03,
            "{quality:?}"
        );
        assert!(corner < 0.8 * shaded, "{quality:?}");
    }
}

#[test]
fn the_shade_shows_no_seam_where_two_solids_are_flush() {
    let wall =
        |x| format!(r#"(shape: Box(size: (4, 3, 1)), at: ({x}, 1.5, 0.5), material: "plain")"#);
    let mut tour = Tour::room(&format!("solids: [{}, {}]", wall(-2), wall(2)), Quality::Low);
    // Near the floor, where the shade is deep, and from so near that a pixel is half a millimetre.
    let image = tour.photograph(vec3(0.0, 0.1, -0.3), vec3(0.0, 0.1, 0.0), 0.1);
    let [side, joint] = [2, 30].map(|x| lightness(color(image.pixel(x, 32))));
    assert!(side > 0.05 && (joint / side - 1.0).abs() < 0.05, "{joint} beside {side}");
}

#[test]
fn the_last_target_is_marked_and_so_is_the_nearest_at_the_shut_exit() {
    let mut tour = Tour::room(
        "targets: [(at: (-4, 1, 4)), (at: (4, 1, 4)), (at: (0, 1, 6))]",
        Quality::Original,
    );
    // Which side of the picture the mark is on, if there is one.
    let side = |tour: &mut Tour| {
        let mut image = Image::new(320, 240);
        tour.scene();
        Hud { marker: tour.view.marker, ..Hud::default() }
            .draw(&mut Default::default(), &mut image.frame());
        let first = image.pixels().iter().position(|&pixel| color(pixel).x > 0.8)?;
        Some(if first % 320 < 160 { "left" } else { "right" })
    };
    assert_eq!(side(&mut tour), None);
    tour.arena().targets[1..].fill(TargetState::Cleared);
    assert_eq!(side(&mut tour), Some("left"));
    tour.arena().targets.fill(TargetState::Armed);
    tour.arena().player.position = vec3(7.0, 1.6, -6.0);
    tour.arena().player.yaw = -0.45;
    assert_eq!(side(&mut tour), Some("right"));
}

#[test]
fn a_light_follows_its_switch_and_fog_follows_its_formula() {
    let mut tour = Tour::room(
        r#"ambient: (0, 0, 0), fog: Linear(color: (0, 0, 1), start: 2, end: 22),
        lights: [(position: (0, 3, 0), color: (1, 0, 0), switch: "lamp")],
        triggers: [(on: Enter(Sphere(at: (0, 1, -4), radius: 0.5)), actions: [SwitchOn("lamp")])]"#,
        Quality::Low,
    );
    assert!(tour.ground(0.0, 0.0) < 0.01);
    let wall = tour.seen(vec3(3.0, 3.0, -4.0), vec3(3.0, 3.0, 8.0));
    assert!(wall.abs_diff_eq(Vec3::Z * 0.5, 0.02), "{wall}");
    tour.act(0.5, Command { movement: Vec3::Z, ..Command::default() });
    assert!((0.01..0.2).contains(&tour.ground(0.0, 0.0)), "it fades in");
    tour.wait(0.5);
    assert!(tour.ground(0.0, 0.0) > 0.2);
}

#[test]
fn a_door_shows_the_colour_of_its_key_and_a_target_its_bounces() {
    let picture = |key: &str, bounces: u32| {
        let fields = format!(
            r#"solids: [(shape: Box(size: (2, 3, 0.3)), at: (0, 1.5, 0), slide: (2, 0, 0),
                drive: Door(key: "{key}"), material: "plain")],
            pickups: [(at: (5, 1, 0), item: Key("{key}"))], targets: [(at: (-4, 1, 0), bounces: {bounces})]"#
        );
        let mut tour = Tour::room(&fields, Quality::Low);
        let keyhole = [-2.0, 2.0].map(|z| tour.seen(vec3(0.0, 1.64, z), vec3(0.0, 1.64, 0.0)));
        (keyhole, tour.photograph(vec3(-3.5, 1.5, -0.5), vec3(-3.5, 1.5, 0.0), FRAC_PI_2))
    };
    let [(red, direct), (blue, once), (_, twice)] =
        [picture("red", 0), picture("blue", 1), picture("blue", 2)];
    assert!(red.iter().all(|side| side.abs_diff_eq(color(0xff5a4a), 0.02)), "{red:?}");
    assert!(blue.iter().all(|side| side.abs_diff_eq(color(0x58a8ff), 0.02)), "{blue:?}");
    assert!(difference(&direct, &once) > 0.3 && difference(&once, &twice) > 0.01);
}

#[test]
fn pick_ups_differ_from_each_other_and_go_when_taken() {
    let mut tour = Tour::yard(Quality::Low);
    let places: Vec<_> =
        tour.game.arena.level.world.iter().flat_map(|it| &it.pickups).map(|it| it.at).collect();
    let photograph =
        |tour: &mut Tour, at: Vec3| tour.photograph(at + vec3(0.0, 0.5, -1.0), at, 0.7);
    let pictures: Vec<_> = places.iter().map(|&at| photograph(&mut tour, at)).collect();
    for (index, picture) in pictures.iter().enumerate() {
        assert!(pictures[..index].iter().all(|other| difference(picture, other) > 0.1), "{index}");
    }
    let is_at_key = |it: &&Instance| Vec3::from(it.transform.translation).distance(places[0]) < 0.1;
    assert_eq!(tour.scene().instances.iter().filter(is_at_key).count(), 1);
    tour.arena().place_player(Pose { position: places[0].with_y(1.6), ..Pose::default() }).unwrap();
    tour.wait(0.4);
    assert_eq!(tour.scene().instances.iter().filter(is_at_key).count(), 0);
}

#[test]
fn a_mover_and_a_round_are_drawn_between_their_ticks() {
    let mut tour = Tour::room(
        r#"inventory: [Weapon("glancer")], solids: [(shape: Box(size: (1, 1, 1)), tint: (1, 0, 0),
            motion: Line(from: (-5, 4, 0), to: (5, 4, 0), duration: 2))]"#,
        Quality::Low,
    );
    tour.act(0.3, Command { fire: true, ..Command::default() });
    let round = tour.game.arena.world.as_ref().unwrap().rounds[0].position;
    let scene = tour.between_ticks(0.25);
    let is_at = |at: Vec3| {
        scene.instances.iter().any(|it| at.distance(it.transform.translation.into()) < 1e-3)
    };
    // Each is three quarters of a tick behind: one at 5 m/s and the other at 30.
    assert!(is_at(vec3(-5.0 + 5.0 * (0.3 - 0.00225), 4.0, 0.0)));
    assert!(is_at(round - Vec3::Z * 30.0 * 0.00225));
}

#[test]
fn the_creature_steps_with_each_foot_in_turn_stays_on_the_ground_and_falls_when_dead() {
    let mut tour =
        Tour::room("creatures: [(at: (0, 0, 0), patrol: [(0, 0, 7)], sight: 1)]", Quality::Low);
    let skin = |tour: &mut Tour| {
        corners(tour.scene().instances.iter().find(|it| it.pose.is_some()).unwrap())
    };
    while tour.game.arena.world.as_ref().unwrap().creatures[0].walked < 0.5 {
        tour.wait(0.1);
    }
    let mut leads = Vec::new();
    for _ in 0..12 {
        tour.wait(0.1);
        let points = skin(&mut tour);
        let lowest = points.iter().map(|point| point.y).fold(f32::MAX, f32::min);
        assert!(lowest.abs() < 0.1, "{lowest}");
        let toe = |side: f32| {
            let foot = points.iter().filter(|point| point.y < 0.3 && point.x * side > 0.1);
            foot.map(|point| point.z).fold(f32::MIN, f32::max)
        };
        leads.push(toe(1.0) - toe(-1.0));
    }
    assert!(leads.iter().any(|&it| it > 0.3) && leads.iter().any(|&it| it < -0.3), "{leads:?}");
    let height = |tour: &mut Tour| skin(tour).iter().map(|point| point.y).fold(0.0, f32::max);
    assert!(height(&mut tour) > 1.15);
    tour.arena().world.as_mut().unwrap().creatures[0].activity = Activity::Dead;
    assert!(height(&mut tour) < 0.95);
}

#[test]
fn drops_at_rest_make_one_closed_level_surface_of_about_their_volume() {
    let place =
        |index: u32| vec3((index % 10) as f32, (index / 100) as f32, (index / 10 % 10) as f32);
    let mut liquid = Liquid::default();
    liquid.reshape((0..300).map(|index| (place(index) * Droplet::SPACING - 1.0, Vec3::ZERO)), None);
    let mesh = liquid.surface().unwrap();
    let (mut edges, mut volume) = (HashMap::new(), 0.0);
    for corners in
        mesh.triangles().iter().map(|ends| ends.map(|end| mesh.vertices()[end as usize].position))
    {
        volume += corners[0].dot(corners[1].cross(corners[2])) / 6.0;
        let [a, b, c] = corners.map(|corner| (corner * 300.0).round().as_ivec3().to_array());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    assert!(edges.values().all(|&balance| balance == 0), "it has a hole");
    let share = volume / (300.0 * Droplet::SPACING.powi(3));
    assert!((1.0..1.6).contains(&share), "{share}");
    let top = mesh
        .vertices()
        .iter()
        .map(|it| it.position)
        .filter(|at| at.y > -0.6 && at.x.abs().max(at.z.abs()) < 0.6);
    let (low, high) =
        top.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at.y), high.max(at.y)));
    assert!((0.0..0.05).contains(&(high - low)), "{low} to {high}");
}

#[test]
fn the_side_of_a_fluid_that_faces_the_eye_looks_as_the_whole_does() {
    let eye = vec3(1.0, 1.5, -2.5);
    let [(whole, all), (side, fewer)] = [None, Some(eye)].map(|facing| {
        let (mut liquid, mut dice) = (Liquid::default(), Dice::new(1, 0));
        let drops = (0..80).map(|_| Vec3::from([(); 3].map(|()| dice.between(-0.7, 0.7))));
        liquid.reshape(drops.map(|at| (at, Vec3::ZERO)), facing);
        let surface = liquid.surface().unwrap();
        let mesh = Mesh::new(surface.vertices().into(), surface.triangles().into());
        let scene = Scene::default()
            .with_camera(Camera::looking_at(eye, Vec3::ZERO))
            .with_lights(vec![Light::directional(-eye, Vec3::ONE)])
            .with_instances(vec![Instance::new(
                mesh.into(),
                Default::default(),
                Default::default(),
            )]);
        let mut image = Image::new(65, 65);
        Renderer::default().draw(&scene, &mut image.frame());
        (image, surface.triangles().len())
    });
    assert!(crate::total_light(&whole) > 50.0 && difference(&whole, &side) < 0.001);
    assert!(fewer < all * 2 / 3, "{fewer} of {all}");
}

#[test]
fn a_world_whose_fluid_is_still_is_shown_without_allocating_or_changing_its_hash() {
    let mut tour = Tour::yard(Quality::High);
    tour.arena().world.as_mut().unwrap().spouts[0].open = false;
    tour.act(0.2, Command { fire: true, ..Command::default() });
    let hash = tour.game.state_hash();
    (0..2).for_each(|_| _ = tour.scene());
    assert_eq!(allocations::count(|| _ = tour.scene()), 0);
    assert_eq!(tour.game.state_hash(), hash);
}

#[test]
fn fluid_that_moves_is_shown_without_allocating() {
    let mut tour = Tour::yard(Quality::High);
    tour.arena().world.as_mut().unwrap().spouts[0].open = true;
    tour.act(1.0, Command::default());
    let mut other = tour.game.clone();
    tour.act(0.03, Command::default());
    assert!(!tour.arena().world.as_ref().unwrap().fluid.is_asleep());
    let mut show_other = || {
        std::mem::swap(&mut tour.game, &mut other);
        tour.scene();
    };
    (0..4).for_each(|_| show_other());
    assert_eq!(allocations::count(|| (0..2).for_each(|_| show_other())), 0);
}

#[test]
#[ignore = "paints every sky"]
fn every_sky_is_brightest_where_its_light_comes_from() {
    for sky in Sky::ALL {
        let mut tour = Tour::room(&format!("sky: {:?}", sky.name()), Quality::Low);
        let (eye, rays) = (Vec3::Y * 5.9, tour.scene().lights[0].direction);
        let [toward, away] =
            [-rays, rays.with_y(-rays.y)].map(|way| lightness(tour.seen(eye, eye + way)));
        assert!(toward > 0.65 && toward > away + 0.05, "{sky:?}: {toward} and {away}");
    }
}

#[test]
fn the_manual_names_every_material_and_sky() {
    let manual = include_str!("../../docs/materials.md");
    for name in Surface::all().map(Surface::name).chain(Sky::ALL.map(Sky::name)) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
