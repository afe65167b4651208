//! What the better qualities add to the picture.

use std::time::Duration;

use super::{allocations, color, level, lightness, picture, total_light};
use carom::internals::app::{
    App, Input, Key, Picture, PictureSettings, QualityChoice, RenderScale,
};
use carom::internals::app::{Retro, Stereo};
use carom::internals::arena::{Arena, Bot, Event, TargetState};
use carom::internals::levels::Selection;
use carom::internals::levels::{Effect, LevelSequence, Looks, Quality};
use carom::internals::physics::particles::Source;
use carom::internals::physics::{Ball, Pose};
use carom::internals::replay::GameState;
use carom::internals::textures::TextureSet;
use carom::internals::view::Particles;
use carom::internals::view::arena::{ArenaMoment, ArenaView};
use carom::raster::{Image, Options, Scene};
use glam::{Vec2, Vec3, vec3};

/// A classic level that the bot plays while a view watches.
struct Show {
    arena: Arena,
    looks: Looks,
    view: ArenaView,
    bot: Bot,
    events: Vec<Event>,
}

impl Show {
    fn new(number: usize, quality: Quality) -> Self {
        let ((game, looks), mut view) = (level(number), ArenaView::default());
        view.quality = quality;
        Self { arena: game.arena, looks, view, bot: Bot::default(), events: Vec::with_capacity(99) }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.events.clear();
            self.arena.tick(self.bot.command(&self.arena), &mut self.events);
            self.view.witness(&self.arena, &self.events);
        }
    }

    fn play_to_a_hit(&mut self) {
        while self.arena.hits == 0 {
            self.play(1);
        }
    }

    fn scene(&mut self) -> &Scene {
        self.view.scene(ArenaMoment::latest(&self.arena, &self.looks))
    }

    fn draw(&mut self, picture: &mut Picture, image: &mut Image) {
        picture.post = self.view.post();
        picture.set_scene(self.scene());
        picture.draw(&mut image.frame(), |_| {});
    }

    fn finished(&mut self, settings: PictureSettings, [width, height]: [usize; 2]) -> Image {
        let mut image = Image::new(width, height);
        self.draw(&mut Picture::new(Options::default(), settings), &mut image);
        image
    }

    /// The colour seen from `eye` at `point`, before any post-processing.
    fn seen(&mut self, eye: Vec3, point: Vec3) -> Vec3 {
        let to = (point - eye).normalize();
        self.arena.player = Pose { position: eye, yaw: to.x.atan2(to.z), pitch: to.y.asin() };
        color(picture(&mut self.view, &self.arena, &self.looks, (101, 101)).pixel(50, 50))
    }
}

fn particle_count(scene: &Scene) -> usize {
    scene.billboards.iter().map(|batch| batch.items.len()).sum()
}

/// The area of all shards, which alone have six vertices.
fn shard_area(scene: &Scene) -> f32 {
    let shards = scene.instances.iter().filter(|it| it.mesh.vertices().len() == 6);
    let area = |it: &carom::raster::Instance| {
        let [a, b, c] =
            [0, 1, 2].map(|at| it.transform.transform_point3(it.mesh.vertices()[at].position));
        (b - a).cross(c - a).length() / 2.0
    };
    shards.map(area).sum()
}

#[test]
fn a_ball_shades_the_ground_opposite_the_sun_only_at_high() {
    let (ball, eye) = (vec3(0.0, -2.5, 4.0), vec3(0.0, -1.5, 5.0));
    let shade = |quality, aside: f32| {
        let mut show = Show::new(1, quality);
        (show.view.texture_set, show.view.rows) = (TextureSet::Day, 1080);
        let rays = show.scene().lights[0].direction;
        let point = ball + rays * (0.5 / -rays.y) + Vec3::Z * aside;
        let before = lightness(show.seen(eye, point));
        show.arena.balls.push(Ball { position: ball, velocity: Vec3::ZERO, resting: false });
        lightness(show.seen(eye, point)) / before
    };
    // The ambient light is 0.37 in green, and the sun adds 0.74 times the sine of its height, 0.64.
    assert!((shade(Quality::High, 0.0) - 0.43).abs() < 0.06, "{}", shade(Quality::High, 0.0));
    assert!(shade(Quality::High, 0.3) > 0.97 && shade(Quality::Low, 0.0) > 0.97);
}

#[test]
fn the_moon_and_the_sun_stand_where_their_light_comes_from_wherever_the_player_is() {
    for set in [TextureSet::Night, TextureSet::Day] {
        let mut show = Show::new(1, Quality::Low);
        show.view.texture_set = set;
        let rays = show.scene().lights[0].direction;
        for eye in [vec3(0.0, 2.0, 5.0), vec3(2.0, 1.0, 3.0)] {
            let (disc, behind) =
                (show.seen(eye, eye - rays), show.seen(eye, eye + rays.with_y(-rays.y)));
            assert!(
                lightness(disc) > 0.65 && lightness(disc) > lightness(behind) + 0.08,
                "{set:?}"
            );
        }
    }
}

#[test]
fn a_hit_target_becomes_shards_of_its_own_area_which_soon_go() {
    let mut show = Show::new(1, Quality::Low);
    show.play_to_a_hit();
    let broken = show.arena.targets.iter().position(|&it| it == TargetState::Cleared).unwrap();
    // Width times height, from the level's file.
    let areas =
        [1.25_f32.sqrt() * 2.0, 1.0, 8.0_f32.sqrt(), 4.0, 2.0, 5.0_f32.sqrt(), 0.25, 0.25, 0.25];
    assert!((shard_area(show.scene()) - areas[broken]).abs() < 1e-3);
    assert!(particle_count(show.scene()) > 40);
    for _ in 0..14 {
        show.arena.ticks += 33;
        show.scene();
    }
    assert_eq!(shard_area(show.scene()), 0.0);
}

#[test]
fn a_trail_starts_at_its_ball_and_lies_on_its_parabola() {
    let mut show = Show::new(1, Quality::Low);
    while show.arena.balls.is_empty() {
        show.play(1);
    }
    show.play(50);
    let ball = show.arena.balls[0];
    let points = &show.scene().beams[0].points;
    assert!(points.len() > 6 && points[0].position.abs_diff_eq(ball.position, 1e-5));
    for point in points {
        let back = point.position - ball.position;
        let ago = Vec2::new(back.x, back.z).length() / ball.velocity.with_y(0.0).length();
        let height = -ball.velocity.y * ago - Ball::GRAVITY * ago * ago / 2.0;
        assert!((back.y - height).abs() < 0.02, "{point:?}");
    }
}

#[test]
fn the_original_picture_and_less_motion_have_no_effects() {
    for (quality, less_motion) in [(Quality::Original, false), (Quality::High, true)] {
        let mut show = Show::new(1, quality);
        show.view.preferences.less_motion = less_motion;
        let lights = show.scene().lights.len();
        show.play_to_a_hit();
        let scene = show.scene();
        assert_eq!((particle_count(scene), scene.beams.len(), scene.lights.len()), (0, 0, lights));
        assert_eq!(shard_area(scene), 0.0);
    }
}

#[test]
fn an_effect_plays_by_name_with_its_count_its_flash_and_its_end() {
    let text = br#"(version: 1, flash: (color: (2, 0, 0), range: 2, seconds: 1), layers: [
        (sprite: Puff, capacity: 50, streak: 0.5, operators: [Animate(frames: 8, cycles: 1)],
            emitter: (count: 20, life: (1, 1), speed: (2, 2), spread: 0))])"#;
    let mut particles = Particles::new(vec![("puff".into(), Effect::parse(text).unwrap())]);
    particles.play("puff", Source::at(Vec3::Z * 5.0).toward(Vec3::X));
    particles.advance(0.5, None);
    let mut scene = Scene::default();
    particles.show(&mut scene);
    // It has gone 1 m, and its streak reaches 1 m back from there.
    let first = scene.billboards[0].items[0];
    assert!(
        first.position.abs_diff_eq(vec3(0.5, 0.0, 5.0), 1e-4)
            && first.stretch.abs_diff_eq(Vec3::X, 1e-4)
    );
    assert_eq!((particle_count(&scene), first.uv[0].x, first.uv[1].x), (20, 0.5, 0.625));
    assert_eq!(scene.lights[0].color, Vec3::X * 0.5);
    particles.advance(0.5, None);
    scene.lights.clear();
    particles.show(&mut scene);
    assert_eq!((particle_count(&scene), scene.lights.len()), (0, 0));

    let mistaken = String::from_utf8_lossy(text).replace("Puff", "Ring");
    let message = format!("{:#}", Effect::parse(mistaken.as_bytes()).unwrap_err());
    assert!(message.contains("line 2") && message.contains("the sprite has 1"), "{message}");
}

#[test]
fn effects_allocate_nothing_once_the_first_frame_is_drawn() {
    let mut show = Show::new(6, Quality::High);
    let mut picture = Picture::default();
    let mut frames = |count| {
        for _ in 0..count {
            show.play(5);
            picture.set_scene(show.scene());
        }
    };
    frames(2);
    assert_eq!(allocations::count(|| frames(600)), 0);
}

#[test]
fn high_shows_the_same_scene_in_every_mode_and_settings_reach_it() {
    let mut show = Show::new(6, Quality::High);
    show.play_to_a_hit();
    let usual = PictureSettings::default();
    let mut light = |settings| total_light(&show.finished(settings, [320, 200]));
    let plain = light(usual);
    let halved = PictureSettings { render_scale: RenderScale::Percent(50), ..usual };
    for (settings, share) in [
        (halved, 1.0),
        (PictureSettings { stereo: Stereo::RedCyan, ..usual }, 1.0),
        (PictureSettings { brightness: 0.5, ..halved }, 0.5),
        (PictureSettings { scanlines: 0.5, ..usual }, 0.75),
        (PictureSettings { scanlines: 0.5, ..halved }, 0.75),
    ] {
        assert!((light(settings) / plain - share).abs() < 0.06, "{settings:?}");
    }
    assert!(light(PictureSettings { gamma: 1.5, ..usual }) > 1.2 * plain);

    // The retro look leaves out the bloom and the vignette.
    let retro = light(PictureSettings { retro: Retro::Size320x200, ..usual });
    let (mut bare, mut image) = (Picture::new(Options::default(), usual), Image::new(320, 200));
    bare.post = show.view.post().with_bloom(None).with_vignette(0.0);
    bare.set_scene(show.scene());
    bare.draw(&mut image.frame(), |_| {});
    assert!((retro / total_light(&image) - 1.0).abs() < 0.06);
}

#[test]
fn quality_changes_no_state_and_a_pause_freezes_the_effects() {
    let hashes =
        [QualityChoice::Original, QualityChoice::Low, QualityChoice::High].map(|quality| {
            let (mut app, mut image) =
                (App::new(Selection::Levels(LevelSequence::classic(), None)), Image::new(320, 200));
            app.override_settings(|settings| settings.picture.quality = quality);
            app.handle(Input::Resized { width: 320, height: 200 });
            [Key::Enter, Key::FIRE].into_iter().for_each(|key| app.handle(Input::Pressed(key)));
            let mut frames = |app: &mut App, count| {
                for _ in 0..count {
                    while app.needs_drawing() {
                        app.draw(&mut image.frame());
                    }
                    app.update(Duration::from_millis(60));
                }
                app.draw(&mut image.frame());
                image.clone()
            };
            frames(&mut app, 20);
            app.handle(Input::Pressed(Key::Escape));
            let GameState::Arena { game, .. } = app.state() else { panic!("a race is on") };
            assert!(!app.is_playing() && game.score().shots > 4);
            assert!(frames(&mut app, 1) == frames(&mut app, 5));
            app.state().state_hash()
        });
    assert_eq!(hashes, [hashes[0]; 3]);
}
