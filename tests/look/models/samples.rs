//! Khronos's sample models, from the folder that `CAROM_MODELS` names.

use std::path::PathBuf;
use std::sync::Arc;

use super::{BACKGROUND, assert_colors, assert_triangles, draw};
use crate::{color, extent};
use carom::internals::files::Files;
use carom::internals::import::picture;
use carom::internals::import::{Cache, Figure, Model};
use carom::internals::view::Showcase;
use carom::raster::Image;
use glam::{DVec3, Vec2, Vec3, vec2, vec3};

const SIDE: usize = 400;

fn folder() -> Files {
    let beside_us = || concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/models").into();
    let path: PathBuf = std::env::var_os("CAROM_MODELS").map_or_else(beside_us, Into::into);
    assert!(path.is_dir(), "there is no folder {}: set CAROM_MODELS", path.display());
    Files::folder(&path)
}

/// All of it must be shown.
fn sample(path: &str) -> Arc<Model> {
    let model = Cache::default().model(&folder(), path).unwrap();
    assert!(model.notices().is_empty(), "{path}: {:?}", model.notices());
    model
}

fn seen_from(angles: Vec2, path: &str) -> Image {
    let mut showcase = Showcase::new(sample(path));
    showcase.orbit.angles = angles;
    draw(&mut showcase, 0.0, SIDE)
}

fn front(path: &str) -> Image {
    seen_from(Vec2::ZERO, path)
}

/// Whether `color` is strong in the parts where `hue` is 1, and much weaker in the others.
fn has_hue(color: Vec3, hue: Vec3) -> bool {
    let (weakest, strongest) =
        ((color + (1.0 - hue)).min_element(), (color * (1.0 - hue)).max_element());
    weakest > 0.4 && strongest < 0.4 * weakest
}

/// The pixels of a hue between two corners, which are shares of the picture's sides.
fn pixels_of(image: &Image, hue: Vec3, [low, high]: [Vec2; 2]) -> Vec<Vec2> {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let found = all.filter(|&(x, y)| has_hue(color(image.pixel(x, y)), hue));
    let places = found.map(|(x, y)| vec2(x as f32, y as f32) / image.width() as f32);
    places.filter(|place| place.cmpge(low).all() && place.cmplt(high).all()).collect()
}

const EVERYWHERE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

/// A tick is tallest at its right end, and its point is left of its middle.
#[track_caller]
fn assert_tick(pixels: &[Vec2]) {
    let (top, point) = (pixels.first().expect("a tick"), pixels.last().unwrap());
    let left = pixels.iter().map(|it| it.x).fold(1.0, f32::min);
    assert!(left < point.x && point.x < top.x.midpoint(left), "{left} {point} {top}");
}

#[test]
#[ignore = "needs the sample models"]
fn texture_settings_show_ticks_and_no_cross() {
    let image = front("TextureSettingsTest/TextureSettingsTest.gltf");
    assert_eq!(pixels_of(&image, Vec3::X, EVERYWHERE), []);
    for row in 0..8 {
        let top = 0.18 + 0.0913 * row as f32;
        let cell = |left| [vec2(left, top), vec2(left + 0.12, top + 0.09)];
        let [test, pass] = [0.48, 0.67].map(|left| pixels_of(&image, Vec3::Y, cell(left)));
        assert!(test.len().abs_diff(pass.len()) < pass.len() / 5, "row {row}");
        // The two rows that clamp are plain green.
        if !matches!(row, 2 | 3) {
            assert_tick(&test);
        }
    }
}

#[test]
#[ignore = "needs the sample models"]
fn vertex_colours_leave_three_ticks() {
    let image = front("VertexColorTest/VertexColorTest.gltf");
    for (hue, left) in [(Vec3::X, 0.165), (Vec3::Y, 0.41), (Vec3::Z, 0.67)] {
        let cell = [vec2(left, 0.255), vec2(left + 0.18, 0.445)];
        assert_tick(&pixels_of(&image, hue, cell));
        assert_eq!(pixels_of(&image, 1.0 - hue, cell), []);
    }
}

#[test]
#[ignore = "needs the sample models"]
fn alpha_modes_show_ticks_and_no_cross() {
    let mut showcase = Showcase::new(sample("AlphaBlendModeTest/AlphaBlendModeTest.glb"));
    showcase.orbit.angles = Vec2::ZERO;
    // Its marks are small.
    let image = draw(&mut showcase, 0.0, 3 * SIDE);
    assert_eq!(pixels_of(&image, Vec3::X, EVERYWHERE), []);
    // Two ticks, and then three arrows that stand lower and lower.
    let heights = [0.2, 0.35, 0.5, 0.64, 0.78].map(|left| {
        let mark = pixels_of(&image, Vec3::Y, [vec2(left, 0.0), vec2(left + 0.12, 1.0)]);
        mark.first().expect("a green mark").y
    });
    assert!(heights[2..].is_sorted() && heights[4] < heights[0].min(heights[1]), "{heights:?}");
}

#[test]
#[ignore = "needs the sample models"]
fn unlit_colours_are_flat() {
    let image = front("UnlitTest/UnlitTest.gltf");
    let mut colors = image.pixels().to_vec();
    colors.sort_unstable();
    colors.dedup();
    // The factor 0.2176 is 128.49 in sRGB.
    assert_colors(colors.try_into().unwrap(), [0x00_80ff, BACKGROUND, 0xff_8000], 1);
}

#[test]
#[ignore = "needs the sample models"]
fn each_arrow_touches_its_target() {
    let quarter = std::f32::consts::FRAC_PI_2;
    for (angles, hue) in [
        (vec2(quarter, 0.0), Vec3::X),
        (vec2(0.0, 1.5), Vec3::Y),
        (Vec2::ZERO, Vec3::Z),
        (vec2(-quarter, 0.0), 1.0 - Vec3::X),
        (vec2(0.0, -1.5), 1.0 - Vec3::Y),
        (vec2(2.0 * quarter, 0.0), 1.0 - Vec3::Z),
    ] {
        // Together they lie along one line.
        let pixels =
            pixels_of(&seen_from(angles, "OrientationTest/OrientationTest.glb"), hue, EVERYWHERE);
        let centre = pixels.iter().sum::<Vec2>() / pixels.len() as f32;
        let ends = pixels.iter().map(|&it| it - centre);
        let along =
            ends.clone().max_by(|a, b| a.length().total_cmp(&b.length())).expect("an arrow");
        let width = ends.map(|it| it.perp_dot(along.normalize()).abs()).fold(0.0, f32::max);
        assert!(width < 0.45 * along.length(), "{hue}: {width} across, {along} along");
    }
}

#[test]
#[ignore = "needs the sample models"]
fn boxes_show_their_pictures_as_their_files_map_them() {
    let is_green = |color: Vec3| color.y > 1.5 * color.z + 0.05;
    let bytes = folder().read("Box With Spaces/glTF Logo With Spaces.png", 9).unwrap();
    let logo = picture::decode(&bytes, 256).unwrap();
    let image = front("Box With Spaces/Box With Spaces.gltf");
    // The face is 352 pixels wide.
    let differs = |at: &usize| {
        let (x, y) = (at % 352, at / 352);
        let texel = logo.pixel(x * logo.width() / 352, y * logo.height() / 352);
        is_green(color(texel)) != is_green(color(image.pixel(x + 24, y + 24)))
    };
    let wrong = (0..352 * 352).filter(differs).count();
    assert!(wrong < 352 * 352 / 50, "{wrong}");

    // This file's u runs from right to left, so the logo's sun is on the left.
    let image = front("BoxTextured/BoxTextured.glb");
    let is_sky = |(x, y)| color(image.pixel(x, y)).z > color(image.pixel(x, y)).x + 0.2;
    assert_eq!([(146, 123), (254, 123)].map(is_sky), [false, true]);
    assert!(is_green(color(image.pixel(200, 320))));
}

/// The figures are from a separate program, written from glTF's specification. They are the means
/// of `x + 2y + 3z` and of its square, over the corners of all triangles. Not all of CesiumMan's
/// weights add up to 1, and both programs scale them so that they do.
#[test]
#[ignore = "needs the sample models"]
fn clips_and_skins_take_their_poses() {
    for (path, clips, seconds, triangles, expected) in [
        ("Fox/Fox.glb", 0..1, 0.7, 576, [60.921, 19950.0]),
        ("Fox/Fox.glb", 1..2, 0.3, 576, [65.151, 21966.0]),
        ("Fox/Fox.glb", 2..3, 0.3, 576, [88.639, 30774.0]),
        ("CesiumMan/CesiumMan.glb", 0..1, 0.7, 4672, [2.0557, 5.0905]),
        ("SimpleSkin/simple_skin.gltf", 0..1, 0.7, 8, [1.6538, 4.0482]),
        ("InterpolationTest/InterpolationTest.gltf", 0..9, 0.7, 110, [7.4877, 121.5]),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", 0..1, 0.7, 3624, [2.0936, 18.378]),
        ("OrientationTest/OrientationTest.glb", 0..0, 0.0, 524, [2.1522, 162.82]),
    ] {
        let mut figure = Figure::new(sample(path));
        figure.pose(clips.map(|clip| (clip, seconds)));
        let sum = |corner: Vec3| corner.as_dvec3().dot(DVec3::new(1.0, 2.0, -3.0));
        let sums = Vec::from_iter(figure.triangles().flatten().map(sum));
        assert_eq!(sums.len(), 3 * triangles, "{path}");
        for (power, expected) in (1..).zip(expected) {
            let mean = sums.iter().map(|it| it.powi(power)).sum::<f64>() / sums.len() as f64;
            assert!((mean / expected - 1.0f64).abs() < 3e-4, "{path}: {mean} is not {expected}");
        }
    }
}

#[test]
#[ignore = "needs the sample models"]
fn moving_models_are_drawn_in_their_colours_and_stay_in_the_frame() {
    for (path, is_coloured) in [
        ("Fox/Fox.glb", true),
        ("CesiumMan/CesiumMan.glb", true),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", true),
        ("SimpleSkin/simple_skin.gltf", false),
        ("InterpolationTest/InterpolationTest.gltf", false),
    ] {
        let mut showcase = Showcase::new(sample(path));
        let images = [0.1, 0.4, 0.9].map(|seconds| draw(&mut showcase, seconds, SIDE));
        assert!(images[0] != images[1] && images[1] != images[2], "{path}");
        for image in images {
            let [left, top, right, bottom] = extent(&image, |it| it != color(BACKGROUND));
            assert!(left.min(top) > 0 && right.max(bottom) < SIDE - 1, "{path}");
            assert!((right - left).max(bottom - top) > SIDE / 2, "{path}");
            let is_vivid = |&it: &u32| color(it).max_element() - color(it).min_element() > 0.25;
            assert_eq!(image.pixels().iter().any(is_vivid), is_coloured, "{path}");
        }
    }
}

#[test]
#[ignore = "needs the sample models"]
fn plain_shapes_have_their_outlines() {
    let covered = |image: Image| image.pixels().iter().filter(|&&it| it != BACKGROUND).count();
    for mode in [4, 5, 6, 11, 12, 13, 14, 15] {
        let image = front(&format!("Mesh_PrimitiveMode/Mesh_PrimitiveMode_{mode:02}.gltf"));
        assert_eq!(covered(image), 352 * 352, "{mode}");
    }
    let path = "TriangleWithoutIndices/TriangleWithoutIndices.gltf";
    assert_triangles(&Figure::new(sample(path)), &[super::maker::TRIANGLE]);
    assert!(covered(front(path)).abs_diff(352 * 352 / 2) < 352);

    // A strip of 6 by 1, with three corners raised by 1, 2 and 3, which doubles its area.
    let path = "SimpleSparseAccessor/SimpleSparseAccessor.gltf";
    let corners = Vec::from_iter(Figure::new(sample(path)).triangles().flatten());
    assert!([(1., 2.), (3., 3.), (5., 4.)].iter().all(|&(x, y)| corners.contains(&vec3(x, y, 0.))));
    assert!(covered(front(path)).abs_diff(352 * 352 / 3) < 352);
}

#[test]
#[ignore = "needs the sample models"]
fn both_cameras_see_the_leaning_square() {
    // Its top edge is at y = 0.8 and z = -0.6. In perspective, a unit at a distance d is
    // 200 / (d tan 0.35) pixels.
    let mut showcase = Showcase::new(sample("Cameras/Cameras.gltf"));
    for (index, expected) in [[109, 154, 290, 290], [100, 140, 299, 299]].into_iter().enumerate() {
        showcase.viewpoint = Some(index);
        let image = draw(&mut showcase, 0.0, SIDE);
        assert_eq!(extent(&image, |it| it != color(BACKGROUND)), expected);
    }
}
