//! The retro look: its pixels, its palette and its font.

use std::collections::HashSet;

use carom::internals::app::{App, Input, Key, PictureSettings, QualityChoice, Retro};
use carom::internals::app::{Picture, vantage_points};
use carom::internals::bench::psnr;
use carom::internals::canvas::{Canvas, Face, Style, Typesetter};
use carom::internals::levels::{Quality, Selection};
use carom::internals::replay::GameState;
use carom::internals::view::{Moment, View};
use carom::raster::{Filter, Image, Options, Renderer};
use glam::Vec2;

use super::allocations;

fn at_briefing(level: &str) -> App {
    let mut app = App::new(Selection::named(level.as_ref()).unwrap());
    app.override_settings(|settings| {
        (settings.picture.retro, settings.picture.quality) =
            (Retro::Size320x200, QualityChoice::Low);
    });
    app.handle(Input::Resized { width: 640, height: 400 });
    app
}

fn frame(app: &mut App, width: usize, height: usize) -> Image {
    let mut image = Image::new(width, height);
    app.shell.draw.stale = true;
    while app.needs_drawing() {
        app.draw(&mut image.frame());
    }
    image
}

fn colors(image: &Image) -> HashSet<u32> {
    image.pixels().iter().map(|pixel| pixel & 0xff_ffff).collect()
}

#[test]
fn scene_and_menu_fill_any_window_with_the_same_square_pixels() {
    let mut app = at_briefing("first-steps");
    for (width, height, zoom) in [(1280, 720, 3), (1921, 1081, 5), (700, 1000, 2), (2000, 450, 2)] {
        let image = frame(&mut app, width, height);
        let squares = Image::from_fn(width, height, |x, y| image.pixel(x - x % zoom, y - y % zoom));
        assert!(image == squares && colors(&image).len() <= 256, "{width}x{height}");
        let is_detailed = |x| image.pixel(x, height / 2) != image.pixel(x + zoom, height / 2);
        assert!((0..width - zoom).step_by(2 * zoom).any(is_detailed));
        for (x, y) in [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)] {
            assert_ne!(image.pixel(x, y) & 0xff_ffff, 0, "{width}x{height}");
        }
    }
}

#[test]
fn one_palette_serves_a_whole_run_and_a_steady_frame_allocates_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| {
        let mut app = at_briefing("race:4");
        let mut seen = colors(&frame(&mut app, 320, 200));
        [Key::Enter, Key::W].into_iter().for_each(|key| app.handle(Input::Pressed(key)));
        for _ in 0..12 {
            (0..5).for_each(|_| app.update(std::time::Duration::from_millis(150)));
            seen.extend(colors(&frame(&mut app, 320, 200)));
        }
        assert!((100..=256).contains(&seen.len()), "{}", seen.len());
        let mut image = frame(&mut app, 640, 400);
        assert_eq!(allocations::count(&mut || _ = app.draw(&mut image.frame())), 0);
    });
}

#[test]
fn a_level_looks_truer_in_its_own_palette_than_in_that_of_another() {
    let scenes = ["siege", "the-beasts-maze"].map(|name| {
        let Ok(Selection::Levels(levels, _)) = Selection::named(name.as_ref()) else { panic!() };
        let (game, mut view) = (levels.new_game(), View::default());
        let state = GameState::of_game(&game, levels.looks(&game));
        view.quality = Quality::Low;
        (view.scene(Moment::latest(state)).clone(), vantage_points(state))
    });
    let settings = PictureSettings { retro: Retro::Size320x200, ..PictureSettings::default() };
    for (own, other) in [(&scenes[0], &scenes[1]), (&scenes[1], &scenes[0])] {
        let mut plain = Image::new(320, 200);
        Renderer::new(Options::default().with_filter(Filter::Nearest))
            .draw(&own.0, &mut plain.frame());
        let [fitted, borrowed] = [own, other].map(|(scene, places)| {
            let (mut picture, mut image) =
                (Picture::new(Options::default(), settings), plain.clone());
            picture.set_scene(scene);
            picture.fit_palette(places);
            picture.set_scene(&own.0);
            picture.draw(&mut image.frame(), |_| {});
            psnr(image.pixels(), plain.pixels())
        });
        assert!(fitted > 31.0 && fitted > borrowed + 5.0, "{fitted} dB, and {borrowed} dB");
    }
}

#[test]
fn the_pixel_font_is_crisp_and_shows_the_letters_that_it_lacks() {
    let written = |size: f32, text: &str| {
        let (mut image, style) =
            (Image::new(120, 24), Style::new(Face::Regular, size).in_pixel_font());
        let anchor = Vec2::new(2.3, 12.4);
        Typesetter::default().draw(&mut Canvas::new(&mut image.frame()), anchor, style, text);
        image
    };
    for size in [6.0, 9.0] {
        assert_eq!(colors(&written(size, "René, 007")).len(), 2);
        let words = ["", "Rene", "René", "Пётр", "Ωμέγα", "????"].map(|it| written(size, it));
        assert_eq!(HashSet::<_>::from_iter(words.iter().map(Image::pixels)).len(), words.len());
    }
}
