//! What is seen and heard of a race.

use crate::{WINDOW_SHAPES, allocations, total_light};
use carom::internals::canvas::Typesetter;
use carom::internals::race::{Bot, Difficulty, Event, FAR, PLAYER, Plan, Race, Rules};
use carom::internals::sound::{Engine, Mixer, SAMPLE_RATE};
use carom::internals::view::race::art::Art;
use carom::internals::view::race::{RaceView, Stretch, Viewpoint, race_cue};
use carom::internals::view::{Dashboard, Hud, MarkKind};
use carom::raster::{Blend, Image, Renderer, Scene};

/// A race of `length` metres between bots, after `ticks`.
fn raced(length: f32, ticks: u32, mut view: Option<&mut RaceView>) -> Race {
    let mut race = Race::new(Plan::new(Rules { length, ..Rules::standard() }, 4, 0).into());
    for _ in 0..ticks {
        let mut events = Vec::new();
        race.tick(&Bot::from(Difficulty::Hard).commands(&race), &mut events);
        view.iter_mut().for_each(|view| view.witness(&race, &events));
    }
    race
}

#[test]
fn a_course_a_hundred_times_as_long_gives_no_more_to_draw() {
    let mut view = RaceView::default();
    let [short, long] = [3000.0, 300_000.0].map(|length| {
        let scene = view.scene(&raced(length, 2000, None), 1.0);
        let beams = scene.beams.iter().map(|beam| beam.points.clone()).collect::<Vec<_>>();
        assert!(scene.beams.iter().all(|beam| beam.material.blend == Blend::Add));
        (beams, scene.instances.len())
    });
    assert!(short == long);
    let alphas: Vec<_> = short.0[2].iter().map(|point| point.color.w).collect();
    assert!(alphas[0] > 0.9 && alphas[alphas.len() - 1] < 0.05, "{alphas:?}");
}

#[test]
fn a_stretch_finds_the_joints_in_sight_by_steps_and_after_a_jump() {
    let (race, mut stretch) = (raced(10_000.0, 0, None), Stretch::default());
    let joints = race.course.middle().joints();
    for here in (0..400).chain([1500, 20, joints.len() - 1, 0]) {
        let eye = joints[here].position;
        let seen = stretch.follow(joints, eye, [FAR; 2]);
        let is_near = |joint: &usize| joints[*joint].position.distance(eye) < FAR;
        assert!((0..joints.len()).filter(is_near).eq(seen), "{here}");
    }
}

#[test]
fn each_camera_looks_where_it_says_and_a_steady_frame_allocates_nothing() {
    let (mut view, mut printer) = (RaceView::default(), Typesetter::default());
    let race = raced(10_000.0, 2500, Some(&mut view));
    let leader = race.ranking().next().unwrap();
    assert_ne!(leader, PLAYER);
    let (mut renderer, mut image) = (Renderer::default(), Image::new(320, 180));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (viewpoint, racer, behind, facing) in [
        (Viewpoint::Chase, PLAYER, 6.0..12.0, 1.0),
        (Viewpoint::Cockpit, PLAYER, -1.0..1.0, 1.0),
        (Viewpoint::Back, PLAYER, -11.0..-6.0, -1.0),
        (Viewpoint::Leader, leader, 10.0..16.0, 1.0),
    ] {
        view.viewpoint = viewpoint;
        let (pose, Scene { camera, .. }) = (race.pose(racer, 1.0), view.scene(&race, 1.0));
        assert!(
            behind.contains(&(pose.position - camera.position).dot(pose.forward)),
            "{viewpoint:?}"
        );
        assert!(camera.forward.dot(pose.forward) * facing > 0.95, "{viewpoint:?}");
        let mut frame = || {
            renderer.draw(view.scene(&race, 1.0), &mut image.frame());
            let race = Some(Dashboard { race: &race, blend: 1.0, view: &view, best: Some(70.0) });
            Hud { race, ..Hud::default() }.draw(&mut printer, &mut image.frame());
        };
        let counts = [(); 2].map(|()| pool.install(|| allocations::count(&mut frame)));
        assert!(counts[1] == 0 && total_light(&image) > 3000.0, "{viewpoint:?}: {counts:?}");
    }
    assert_names_keep_apart(&mut view);
    for (width, height) in WINDOW_SHAPES.into_iter().chain([(1, 1)]) {
        let mut image = Image::new(width, height);
        let race = Some(Dashboard { race: &race, blend: 1.0, view: &view, best: None });
        Hud { race, ..Hud::default() }.draw(&mut printer, &mut image.frame());
        assert!(total_light(&image) > 0.0);
    }
}

/// While the racers are still in a bunch. `view` has its art, which is slow to paint.
fn assert_names_keep_apart(view: &mut RaceView) {
    let (mut race, mut counts) = (raced(10_000.0, 0, None), Vec::new());
    view.viewpoint = Viewpoint::Chase;
    for _ in 0..20 {
        for _ in 0..150 {
            race.tick(&Bot::from(Difficulty::Hard).commands(&race), &mut Vec::new());
        }
        view.scene(&race, 1.0);
        let dashboard = Some(Dashboard { race: &race, blend: 1.0, view, best: None });
        let hud = Hud { race: dashboard, ..Hud::default() };
        let mut names = hud.proof(glam::vec2(640.0, 480.0), &mut Typesetter::default());
        names.retain(|it| (1..6).any(|racer| it.kind == MarkKind::Label(race.name(racer).into())));
        for (index, name) in names.iter().enumerate() {
            for other in &names[..index] {
                let gap = name.area.min.max(other.area.min) - name.area.max.min(other.area.max);
                assert!(gap.max_element() > 3.0, "{name:?} touches {other:?}");
            }
        }
        counts.push(names.len());
    }
    assert!(counts.iter().any(|&count| count > 2), "{counts:?}");
}

#[test]
fn every_design_has_a_model_of_its_own_and_every_racer_mirrors_the_sky() {
    let (art, rules) =
        (Art::new(carom::internals::view::race::art::Theme::of(0)), Rules::standard());
    for design in rules.ships.iter().chain(rules.templates.iter().map(|it| &it.design)) {
        let is_stand_in = std::ptr::eq(art.craft(&design.name), art.craft("no such thing"));
        assert_eq!(is_stand_in, design.name == "courier");
    }
    for craft in rules.ships.iter().map(|ship| art.craft(&ship.name)) {
        let mut parts = craft.instances(Default::default(), craft.color);
        assert!(!craft.engines.is_empty() && parts.any(|it| it.material.reflection.is_some()));
    }
}

#[test]
fn the_players_own_sounds_are_loudest_and_others_fade_with_distance() {
    let race = raced(10_000.0, 4000, None);
    let mut racers: Vec<_> = race.ranking().collect();
    racers.sort_by_key(|&racer| race.position(racer).distance(race.position(PLAYER)) as u32);
    let volumes =
        racers.iter().map(|&body| race_cue(Event::Hopped { body }, &race).unwrap().volume);
    let volumes: Vec<_> = volumes.collect();
    assert!(volumes[0] == 1.0 && volumes[1] < 0.6 && volumes[5] < 0.8 * volumes[1], "{volumes:?}");
}

#[test]
fn the_engine_sounds_its_note_until_it_is_stopped() {
    let (mut mixer, remote) = Mixer::new();
    let mut listen = |engine| {
        remote.set_engine(engine);
        let second = 2 * SAMPLE_RATE as usize;
        (&mut mixer).skip(second).take(second / 4).step_by(2).collect::<Vec<f32>>()
    };
    let strength = |samples: &[f32], hertz: f32| {
        let turn = |index: usize| std::f32::consts::TAU * hertz * index as f32 / SAMPLE_RATE as f32;
        let parts =
            samples.iter().enumerate().map(|(at, it)| glam::Vec2::from_angle(turn(at)) * *it);
        parts.sum::<glam::Vec2>().length()
    };
    for (hertz, other) in [(60.0, 140.0), (140.0, 60.0)] {
        let samples = listen(Engine { hertz, roar: 0.3, volume: 1.0 });
        assert!(strength(&samples, hertz) > 5.0 * strength(&samples, other));
    }
    assert!(listen(Engine::default()).iter().all(|sample| sample.abs() < 1e-3));
}
