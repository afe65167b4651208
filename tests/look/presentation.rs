//! Render scale, the retro look, stereo and screenshots.

use std::fs;

use super::{allocations, color};
use carom::internals::app::eye_offset;
use carom::internals::app::{Picture, PictureSettings, RenderScale, Retro, Screenshots, Stereo};
use carom::internals::bench::{Benchmark, SceneName};
use carom::internals::import::picture::Rgb;
use carom::raster::{Camera, Frame, Image, Options, Renderer, Scene};
use glam::{Vec2, Vec3};

fn settings(percent: u8, retro: Retro, stereo: Stereo) -> PictureSettings {
    let render_scale = RenderScale::Percent(percent);
    PictureSettings { render_scale, retro, stereo, ..PictureSettings::default() }
}

fn every_mode() -> impl Iterator<Item = PictureSettings> {
    let looks = [(100, Retro::Off), (37, Retro::Off), (100, Retro::Size320x200)];
    let with = move |stereo| looks.map(|(percent, retro)| settings(percent, retro, stereo));
    [Stereo::Off, Stereo::RedCyan, Stereo::SideBySide].into_iter().flat_map(with)
}

fn room() -> Scene {
    Benchmark::new(SceneName::Classic, [640, 360], 0).at(0.5).clone()
}

fn picture_of(scene: &Scene, settings: PictureSettings) -> Picture {
    let mut picture = Picture::new(Options::default(), settings);
    picture.set_scene(scene);
    picture
}

/// Over pixels that must all be replaced.
fn drawn(picture: &mut Picture, [width, height]: [usize; 2], hud: fn(&mut Frame)) -> Image {
    let mut image = Image::from_fn(width, height, |_, _| UNDRAWN);
    picture.draw(&mut image.frame(), hud);
    without_top_bytes(&image)
}

const UNDRAWN: u32 = 0xfe01fd;

fn plain(scene: &Scene, [width, height]: [usize; 2]) -> Image {
    let mut image = Image::new(width, height);
    Renderer::default().draw(scene, &mut image.frame());
    without_top_bytes(&image)
}

fn without_top_bytes(image: &Image) -> Image {
    Image::from_fn(image.width(), image.height(), |x, y| image.pixel(x, y) & 0xff_ffff)
}

/// One white pixel, which any scaling would smear.
fn dot(frame: &mut Frame) {
    let place = 3 * frame.width() + 4;
    frame.pixels_mut().iter_mut().skip(place).take(1).for_each(|pixel| *pixel = 0xff_ffff);
}

#[test]
fn the_default_settings_draw_the_plain_picture() {
    let (scene, size) = (room(), [320, 200]);
    let image = drawn(&mut picture_of(&scene, PictureSettings::default()), size, |_| {});
    assert!(image == plain(&scene, size));
}

#[test]
fn a_scaled_scene_is_the_small_one_interpolated_under_a_sharp_hud() {
    let scene = room();
    for (percent, size, small) in [(50, [640, 360], [320, 180]), (37, [2500, 100], [925, 37])] {
        let mut picture = picture_of(&scene, settings(percent, Retro::Off, Stereo::Off));
        let (image, small) = (drawn(&mut picture, size, dot), plain(&scene, small));
        let last = Vec2::new(small.width() as f32, small.height() as f32) - 1.0;
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) * f32::from(percent) / 100.0 - 0.5;
            let place = place.clamp(Vec2::ZERO, last);
            let at = |x: f32, y: f32| color(small.pixel(x as usize, y as usize));
            let row = |y| at(place.x, y).lerp(at(place.x.ceil(), y), place.x.fract());
            let scene = row(place.y).lerp(row(place.y.ceil()), place.y.fract());
            let expected = if (x, y) == (4, 3) { Vec3::ONE } else { scene };
            assert!(color(image.pixel(x, y)).abs_diff_eq(expected, 3.0 / 255.0), "{x}, {y}");
        }
    }
}

#[test]
fn the_eyes_are_as_far_apart_as_in_the_sample() {
    assert!((eye_offset(16.0 / 9.0) - 0.0434).abs() < 1e-4);
    assert!((eye_offset(4.0 / 3.0) - 0.0572).abs() < 1e-4);
}

#[test]
fn stereo_shows_two_parallel_cameras_and_one_hud() {
    let mut scene = room();
    scene.camera = Camera::default().with_position(Vec3::new(0.0, 0.0, -4.0));
    let [left, right] = [-1.0, 1.0].map(|side| {
        let mut scene = scene.clone();
        scene.camera.position.x = side * eye_offset(320.0 / 240.0);
        let mut image = plain(&scene, [320, 240]);
        dot(&mut image.frame());
        image
    });
    assert!(left != right);
    let stereo =
        |mode, size| drawn(&mut picture_of(&scene, settings(100, Retro::Off, mode)), size, dot);

    let pair = Image::from_fn(640, 240, |x, y| [&left, &right][x / 320].pixel(x % 320, y));
    assert!(stereo(Stereo::SideBySide, [640, 240]) == pair);

    let merged = stereo(Stereo::RedCyan, [320, 240]);
    for ((&merged, &left), &right) in merged.pixels().iter().zip(left.pixels()).zip(right.pixels())
    {
        let expected = color(right).with_x(super::lightness(color(left)));
        assert!(color(merged).abs_diff_eq(expected, 2.0 / 255.0));
    }
}

#[test]
fn the_pointer_finds_what_the_hud_drew_in_every_mode() {
    for settings in every_mode() {
        let (mut picture, window) =
            (picture_of(&Scene::default(), settings), Vec2::new(1401.0, 700.0));
        let image = drawn(&mut picture, [1401, 700], dot);
        let dots = (0..image.pixels().len()).filter(|&index| image.pixels()[index] == 0xff_ffff);
        let places = dots.map(|index| Vec2::new((index % 1401) as f32, (index / 1401) as f32));
        let found = Vec::from_iter(places.map(|place| picture.to_hud(window, place).floor()));
        let panes = if settings.stereo == Stereo::SideBySide { 2 } else { 1 };
        let count = panes * picture.hud_frame(window).zoom.unwrap_or(1).pow(2);
        assert_eq!(found, vec![Vec2::new(4.0, 3.0); count], "{settings:?}");
    }
}

#[test]
fn resizing_on_every_frame_leaves_no_trace_in_any_mode() {
    let scene = room();
    let sizes = [[0, 0], [1, 1], [0, 9], [9, 0], [3840, 2160], [2, 777], [777, 1], [333, 211]];
    for settings in every_mode() {
        let mut picture = picture_of(&scene, settings);
        let images = sizes.map(|size| drawn(&mut picture, size, dot));
        assert!(images.iter().all(|image| !image.pixels().contains(&UNDRAWN)), "{settings:?}");
        assert!(
            images[7] == drawn(&mut picture_of(&scene, settings), sizes[7], dot),
            "{settings:?}"
        );
    }
}

#[test]
fn a_steady_frame_allocates_nothing_in_any_mode() {
    let (scene, mut image) = (room(), Image::new(700, 420));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for settings in every_mode() {
        let mut picture = picture_of(&scene, settings);
        let mut frame = || {
            picture.set_scene(&scene);
            picture.draw(&mut image.frame(), dot);
        };
        pool.install(&mut frame);
        assert_eq!(pool.install(|| allocations::count(&mut frame)), 0, "{settings:?}");
    }
}

#[test]
fn screenshots_take_free_names_and_say_where_they_went_or_why_not() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("René 游戏");
    let shade = |shade| Image::from_fn(5, 3, move |x, y| (shade + x + 9 * y) as u32);
    let take = |folder, shades: &[usize]| {
        let (mut screenshots, mut notices) = (Screenshots::new(folder), Vec::new());
        shades.iter().for_each(|&number| screenshots.take(&shade(number).frame()));
        screenshots.finish(&mut notices);
        notices
    };
    let notices = [take(folder.clone(), &[10, 20, 30]), take(folder.clone(), &[40])].concat();
    for (number, notice) in (1..=4).zip(&notices) {
        let path = folder.join(format!("carom-000{number}.png"));
        assert_eq!(*notice, format!("saved {}", path.display()));
        let expected = Rgb::new(shade(10 * number).pixels(), 5).to_png().unwrap();
        assert_eq!(fs::read(path).unwrap(), expected);
    }
    let [refusal] = &take(folder.join("carom-0001.png"), &[1])[..] else { panic!("one notice") };
    assert!(refusal.starts_with("cannot write") && refusal.contains("René 游戏"), "{refusal}");
}
