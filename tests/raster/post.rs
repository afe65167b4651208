//! Post-processing against formulas worked out apart from it.

use carom::raster::{Backend, Bloom, Image, Post, PostProcessor};
use glam::Vec2;

use crate::allocations;

const WHITE: u32 = 0xFF_FFFF;

fn processed(mut image: Image, post: Post) -> Image {
    PostProcessor::default().apply(&post, &mut image.frame());
    image
}

fn green(image: &Image, x: usize, y: usize) -> f32 {
    (image.pixel(x, y) >> 8 & 0xFF) as f32
}

fn places(image: &Image) -> impl Iterator<Item = (usize, usize)> + use<> {
    let width = image.width();
    (0..image.pixels().len()).map(move |index| (index % width, index / width))
}

fn colors(image: &Image) -> Vec<u32> {
    image.pixels().iter().map(|pixel| pixel & WHITE).collect()
}

fn noise(width: usize, height: usize) -> Image {
    Image::from_fn(width, height, |x, y| {
        ((x as u64 * 7919 + (y as u64).pow(2) * 104_729) as u32).wrapping_mul(0x9E37_79B1)
    })
}

fn bloom() -> Post {
    Post::default().with_bloom(Some(Bloom::default()))
}

fn everything() -> Post {
    bloom().with_anti_aliasing(true).with_vignette(0.5).with_scanlines(0.3).with_gamma(1.3)
}

#[test]
fn vignette_brightness_scanlines_and_gamma_follow_their_formulas() {
    let post = Post::default().with_vignette(0.6).with_brightness(1.5).with_scanlines(0.4);
    let source = Image::from_fn(323, 205, |x, y| (60 + (x + y) as u32 % 190) << 8);
    let image = processed(source.clone(), post.with_scanline_period(4).with_gamma(0.8));
    for (x, y) in places(&image) {
        let place = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(161.5, 102.5) - 1.0;
        let gain = 1.5 * (1.0 - 0.6 * place.length_squared() / 2.0) * [0.8, 1.0, 0.8, 0.6][y % 4];
        let expected = 255.0 * (green(&source, x, y) * gain / 255.0).min(1.0).powf(1.25);
        assert!((green(&image, x, y) - expected).abs() < 1.6, "({x}, {y}) is not {expected}");
    }
}

#[test]
fn nothing_glows_below_the_threshold_and_a_wide_area_gains_its_share_of_the_strength() {
    let dim = Image::from_fn(99, 70, |x, y| (x * y) as u32 % 190 * 0x1_0101);
    assert_eq!(colors(&processed(dim.clone(), bloom())), colors(&dim));

    // 153 is a quarter of the way from the threshold, 119, to white; so it gains 255 * 0.8 / 4.
    let bloom = Bloom::default().with_threshold(119.0 / 255.0).with_strength(0.8).with_radius(0.3);
    let image = processed(
        Image::from_fn(200, 123, |_, _| 153 << 8),
        Post::default().with_bloom(Some(bloom)),
    );
    assert_eq!(colors(&image), vec![204 << 8; 200 * 123]);
}

#[test]
fn bloom_with_a_limit_leaves_a_bright_field_its_detail_and_a_small_light_its_glow() {
    let bloom = Bloom::default().with_strength(2.0);
    let [free, limited] =
        [None, Some(0.03)].map(|limit| Post::default().with_bloom(Some(bloom.with_limit(limit))));
    let snow = Image::from_fn(200, 120, |x, _| [225, 240][x % 2] << 8);
    let shades = |post| [100, 101].map(|x| green(&processed(snow.clone(), post), x, 60));
    // Each gains 0.03 of what it lacks of white.
    assert_eq!([shades(free), shades(limited)], [[255.0, 255.0], [226.0, 240.0]]);
    // So do the cells that the frame's edges cut.
    let ragged = processed(Image::from_fn(203, 125, |x, _| [225, 240][x % 2] << 8), limited);
    assert_eq!([(202, 60), (201, 124)].map(|(x, y)| green(&ragged, x, y)), [226.0, 240.0]);

    let lamp = Image::from_fn(200, 120, |x, y| WHITE * u32::from(x / 8 == 12 && y / 8 == 7));
    let [free, limited] =
        [free, limited].map(|post| green(&processed(lamp.clone(), post), 107, 60));
    assert!(free > 20.0 && (free - limited).abs() <= 1.0, "{free} and {limited}");
}

#[test]
fn a_glow_is_round_and_smooth_and_follows_its_source_without_flicker() {
    let bloom = Bloom::default().with_strength(8.0).with_radius(0.125);
    for left in 120..129 {
        let is_source = |x, y| (left..left + 6).contains(&x) && (125..131).contains(&y);
        let source = Image::from_fn(256, 256, |x, y| if is_source(x, y) { WHITE } else { 0 });
        let image = processed(source, Post::default().with_bloom(Some(bloom)));
        // Under the source, the pixel beside it stands in for the glow.
        let glow = |x, y| green(&image, if is_source(x, y) { left - 1 } else { x }, y);
        let total: f32 = places(&image).map(|(x, y)| glow(x, y)).sum();
        let middle = places(&image).map(|(x, y)| glow(x, y) * x as f32).sum::<f32>() / total;
        // What is fainter than half a step rounds away.
        assert!((0.85..1.01).contains(&(total / (36.0 * 255.0 * 8.0))), "{total}");
        assert!((middle - (left as f32 + 2.5)).abs() < 0.6, "{middle} for {left}");
        let ring = [(20, 0), (12, 16), (0, 20)].map(|(x, y)| glow(left + 3 + x, 128 + y));
        assert!(ring.iter().all(|it| (it - ring[0]).abs() <= 3.0 && *it > 5.0), "{ring:?}");
        // A third of the light in a bell 7 pixels wide falls by at most 7 steps a pixel.
        assert!((left + 7..255).all(|x| (-1.0..=8.0).contains(&(glow(x, 128) - glow(x + 1, 128)))));
    }
}

#[test]
fn anti_aliasing_brings_slanted_edges_near_their_true_coverage() {
    let post = Post::default().with_anti_aliasing(true);
    for degrees in [7.0_f32, 20.0, 43.0, 75.0, 98.0, 160.0, 190.0, 283.0] {
        let normal = Vec2::from_angle(degrees.to_radians());
        let is_lit = |x: f32, y: f32| (Vec2::new(x, y) - Vec2::new(50.3, 49.6)).dot(normal) > 0.0;
        let coverage = |x: usize, y: usize| {
            let at = |whole: usize, step: usize| whole as f32 + (step as f32 + 0.5) / 8.0;
            (0..64).filter(|step| is_lit(at(x, step % 8), at(y, step / 8))).count() as f32 / 64.0
        };
        let error = |image: &Image| -> f32 {
            places(image).map(|(x, y)| (green(image, x, y) / 255.0 - coverage(x, y)).powi(2)).sum()
        };
        let jagged = Image::from_fn(101, 99, |x, y| {
            u32::from(is_lit(x as f32 + 0.5, y as f32 + 0.5)) * WHITE
        });
        let (before, after) = (error(&jagged), error(&processed(jagged, post)));
        // On a diagonal, the best mix that cannot tell where the edge lies leaves 4/9.
        assert!(after < 0.5 * before, "{degrees}°: {before} became {after}");
    }
}

#[test]
fn anti_aliasing_leaves_straight_edges_and_faint_ones_alone() {
    let pictures: [fn(usize, usize) -> u32; 3] = [
        |x, _| u32::from(x > 20) * WHITE,
        |_, y| u32::from(y % 9 == 0) * WHITE,
        |x, y| if x > 3 * y { 0x80_8080 } else { 0x90_9090 },
    ];
    for image in pictures.map(|paint| Image::from_fn(61, 43, paint)) {
        assert_eq!(processed(image.clone(), Post::default().with_anti_aliasing(true)), image);
    }
}

#[test]
fn any_size_gives_the_same_bits_on_any_threads_after_any_other_frame() {
    let pools =
        [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    let mut used = PostProcessor::default();
    for [width, height] in
        [[333, 517], [0, 0], [0, 5], [5, 0], [1, 1], [1, 70], [70, 1], [8, 8], [9, 17]]
    {
        let alone = pools[0].install(|| processed(noise(width, height), everything()));
        let mut shared = noise(width, height);
        pools[1].install(|| used.apply(&everything(), &mut shared.frame()));
        assert!(alone == shared, "{width}x{height}");
    }
}

#[test]
fn back_ends_agree() {
    let usual = processed(noise(150, 90), everything());
    for backend in Backend::available() {
        let mut image = noise(150, 90);
        PostProcessor::new(backend).apply(&everything(), &mut image.frame());
        let differs = |&(x, y): &_| (green(&image, x, y) - green(&usual, x, y)).abs() > 1.0;
        assert!(places(&image).filter(differs).count() < 5, "{}", backend.name());
    }
}

#[test]
fn absurd_settings_count_as_their_limits_or_defaults() {
    let all = |value: f32| {
        let bloom = Bloom::default().with_threshold(value).with_strength(value).with_radius(value);
        let post = Post::default().with_bloom(Some(bloom)).with_vignette(value).with_gamma(value);
        processed(
            noise(40, 30),
            post.with_brightness(value).with_scanlines(value).with_scanline_period(0),
        )
    };
    assert_eq!(all(f32::NAN), processed(noise(40, 30), bloom()));
    assert_eq!(all(f32::INFINITY), all(100.0));
    assert_eq!(colors(&all(-1.0)), [0; 1200]);
}

#[test]
fn only_the_first_frame_allocates_and_none_does_when_all_is_off() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut processor = PostProcessor::default();
    let mut count = |post, mut image: Image| {
        pool.install(|| allocations::count(|| processor.apply(&post, &mut image.frame())))
    };
    assert_eq!(count(Post::default(), noise(200, 100)), 0);
    assert!(count(everything(), Image::new(200, 100)) > 0);
    assert_eq!(count(everything(), noise(200, 100)), 0);
}
