use carom::internals::arena::{Arena, TargetState};
use carom::internals::physics::{Ball, Pose, Shape};
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::raster::Image;
use glam::{Mat3, Vec2, Vec3};

use super::{WINDOW_SHAPES, color, extent, level, lightness, picture, play};

/// A target as it appears in a picture.
struct Sighting {
    image: Image,
    eye: Pose,
    centre: Vec3,
    width: Vec3,
    height: Vec3,
}

impl Sighting {
    fn new(image: Image, arena: &Arena, index: usize) -> Self {
        let body = &arena.level.targets[index];
        let Shape::Rectangle { width, height } = body.shape else { unreachable!() };
        let centre = body.motion.at(arena.time()) + body.shape.centre();
        Self { image, eye: arena.player, centre, width, height }
    }

    /// The projection of the rules, worked out apart from the rasterizer's.
    fn project(&self, point: Vec3) -> Vec2 {
        let offset = point - self.eye.position;
        let size = Vec2::new(self.image.width() as f32, self.image.height() as f32);
        let sideways = Vec2::new(offset.dot(self.eye.right()), -offset.dot(self.eye.up()));
        (size + sideways / offset.dot(self.eye.forward()) * size.y) / 2.0
    }

    /// The colour at `right` and `up`, each from -1 to 1, as the viewer has them.
    fn color(&self, right: f32, up: f32) -> Vec3 {
        let runs = self.project(self.centre + self.width).x - self.project(self.centre).x;
        let point = self.centre + (self.width * right * runs.signum() + self.height * up) / 2.0;
        let pixel = self.project(point);
        color(self.image.pixel(pixel.x as usize, pixel.y as usize))
    }

    /// The mean place, from left to right, of the white number at the height `up`.
    fn number_at(&self, up: f32) -> f32 {
        let places = (-35..=35).map(|step| step as f32 / 100.0);
        let white: Vec<_> = places.filter(|&x| self.color(x, up).min_element() > 0.45).collect();
        white.iter().sum::<f32>() / white.len() as f32
    }

    /// A 1 has a flag at its top left.
    fn shows_an_unmirrored_one(&self) -> bool {
        self.number_at(0.19) < self.number_at(0.0) - 0.03
    }
}

#[test]
fn from_the_start_target_1_is_right_of_centre_and_not_mirrored() {
    let (game, looks) = level(1);
    let image = picture(&mut ArenaView::default(), &game.arena, &looks, (1920, 1080));
    let seen = Sighting::new(image, &game.arena, 0);
    assert!(seen.project(seen.centre).x > 1100.0);
    let ring = seen.color(0.0, 0.85);
    assert!(ring.x > ring.y + 0.3, "there is no red ring but {ring}");
    assert!(seen.shows_an_unmirrored_one());
}

#[test]
fn every_side_of_everything_is_lit_as_the_side_that_it_is() {
    let (game, looks) = level(5);
    for instance in &ArenaView::default().scene(ArenaMoment::latest(&game.arena, &looks)).instances
    {
        for triangle in instance.mesh.triangles() {
            let corners = triangle.map(|index| instance.mesh.vertices()[index as usize]);
            let [a, b, c] = corners.map(|at| instance.transform.transform_point3(at.position));
            let normal = instance.transform.transform_vector3(corners[0].normal);
            assert!((b - a).cross(c - a).angle_between(normal) < 0.2);
        }
    }
}

#[test]
fn from_behind_a_target_is_not_mirrored() {
    let (mut game, looks) = level(1);
    game.arena.player = Pose { position: Vec3::new(-2.8, 0.0, -3.6), yaw: 0.4, pitch: 0.0 };
    let image = picture(&mut ArenaView::default(), &game.arena, &looks, (640, 480));
    assert!(Sighting::new(image, &game.arena, 0).shows_an_unmirrored_one());
}

#[test]
fn a_targets_states_differ_in_lightness_for_every_kind_of_eye() {
    // Machado, Oliveira and Fernandes's matrices for full protanopia, deuteranopia and tritanopia.
    let eyes = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];
    let (mut game, looks) = level(6);
    let mut view = ArenaView::default();
    let states = [TargetState::Armed, TargetState::Waiting, TargetState::Hit { tick: 0 }];
    let seen = states.map(|state| {
        game.arena.targets[0] = state;
        Sighting::new(picture(&mut view, &game.arena, &looks, (640, 480)), &game.arena, 0)
    });
    let steps = || (-9..=9).map(|step| step as f32 / 10.0);
    for eye in eyes.map(|rows| Mat3::from_cols_array(&rows).transpose()) {
        let grey = |color: Vec3| lightness((eye * color.powf(2.2)).max(Vec3::ZERO).powf(1.0 / 2.2));
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let contrast = |x, y| (grey(seen[a].color(x, y)) - grey(seen[b].color(x, y))).abs();
            let total: f32 = steps().flat_map(|y| steps().map(move |x| contrast(x, y))).sum();
            assert!(total / 361.0 > 0.2, "{:?} and {:?}: {}", states[a], states[b], total / 361.0);
        }
    }
}

#[test]
fn in_every_window_a_ball_is_round_and_the_vertical_field_of_view_holds() {
    let (mut game, looks) = level(1);
    let position = game.arena.player.position + 0.5 * game.arena.player.forward();
    let mut view = ArenaView::default();
    for size in WINDOW_SHAPES {
        let without = picture(&mut view, &game.arena, &looks, size);
        game.arena.balls.push(Ball { position, velocity: Vec3::ZERO, resting: false });
        let with = picture(&mut view, &game.arena, &looks, size);
        game.arena.balls.clear();
        let change = |x, y| color(with.pixel(x, y)).distance(color(without.pixel(x, y)));
        let ball = Image::from_fn(size.0, size.1, |x, y| if change(x, y) > 0.1 { !0 } else { 0 });
        let [left, top, right, bottom] = extent(&ball, |color| color.x > 0.5);
        // With 90° from top to bottom, the frame's height spans twice the tangent of 45°.
        let diameter = size.1 as f32 * (Ball::RADIUS / 0.5).asin().tan();
        for span in [right - left + 1, bottom - top + 1] {
            assert!((span as f32 / diameter - 1.0).abs() < 0.025, "{span} pixels in {size:?}");
        }
    }
}

#[test]
fn the_fullest_scene_has_the_originals_triangles_and_cleared_targets_are_gone() {
    let (mut game, looks) = level(5);
    game.arena.player.yaw = 0.0;
    play(&mut game.arena, 700, true);
    game.arena.targets.fill(TargetState::Armed);
    let mut view = ArenaView::default();
    let mut triangles = |arena: &Arena| -> usize {
        let instances = &view.scene(ArenaMoment::latest(arena, &looks)).instances;
        instances.iter().map(|instance| instance.mesh.triangles().len()).sum()
    };
    assert_eq!(triangles(&game.arena), 6808);
    game.arena.targets[3] = TargetState::Cleared;
    assert_eq!(triangles(&game.arena), 6804);
}

#[test]
fn a_frame_between_two_ticks_lies_between_them_and_looks_the_newest_way() {
    let (mut game, looks) = level(3);
    let mut view = ArenaView::default();
    let mut places = |arena: &Arena, blend| -> Vec<Vec3> {
        let scene = view.scene(ArenaMoment {
            blend,
            yaw: 0.0,
            pitch: 0.0,
            ..ArenaMoment::latest(arena, &looks)
        });
        assert!(scene.camera.forward.abs_diff_eq(Vec3::Z, 1e-6));
        scene.instances.iter().map(|instance| instance.transform.translation.into()).collect()
    };
    play(&mut game.arena, 20, true);
    let before = places(&game.arena, 1.0);
    play(&mut game.arena, 1, false);
    let (between, after) = (places(&game.arena, 0.25), places(&game.arena, 1.0));
    assert!(before.last().unwrap().distance(*after.last().unwrap()) > 0.04, "the ball flies");
    for ((before, between), after) in before.into_iter().zip(between).zip(after) {
        assert!(between.abs_diff_eq(before.lerp(after, 0.25), 1e-5));
    }
}
