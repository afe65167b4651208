//! The rigs that light a model.

use carom::internals::view::{Rig, Showcase};
use carom::raster::Image;
use glam::vec2;
use serde_json::json;

use super::maker::Gltf;
use super::{BACKGROUND, FLAG, RED, SIDE, WHITE, assert_colors, draw, flag, load, png, quarters};

fn lit(mut showcase: Showcase, rig: Rig) -> Image {
    showcase.rig = rig;
    draw(&mut showcase, 0.0, SIDE)
}

/// A ball of radius 1 over a floor, with these statements in their material.
fn ball(material: &str) -> Showcase {
    let sphere = carom::raster::shapes::sphere(48);
    let mut text = String::from("mtllib m.mtl\nusemtl m\n");
    for vertex in sphere.vertices() {
        let [x, y, z] = vertex.position.normalize().to_array();
        text += &format!("v {x} {y} {}\n", -z);
    }
    for [a, b, c] in sphere.triangles() {
        text += &format!("f {} {} {}\n", a + 1, c + 1, b + 1);
    }
    text += "v -2 -1 -2\nv -2 -1 2\nv 2 -1 2\nv 2 -1 -2\nf -4 -3 -2 -1\n";
    let library = format!("newmtl m\n{material}\n");
    Showcase::new(load(&[("m.obj", text.as_bytes()), ("m.mtl", library.as_bytes())]).unwrap())
}

fn blues(image: &Image) -> impl Iterator<Item = u32> {
    image.pixels().iter().filter(|&&it| it != BACKGROUND).map(|it| it & 0xFF)
}

#[test]
fn unlit_colours_are_exact_under_every_rig() {
    for rig in [Rig::Studio, Rig::Sun, Rig::Plain, Rig::File] {
        let showcase = Showcase::new(Gltf::square(&flag(16, 16)).load().unwrap());
        assert_colors(quarters(&lit(showcase, rig)), FLAG, 0);
    }
}

#[test]
fn metal_mirrors_the_studio_and_hardly_a_pixel_is_cut_off() {
    let [plain, studio] =
        [Rig::Plain, Rig::Studio].map(|rig| lit(ball("Kd 1 1 1\nPm 1\nPr 0.2"), rig));
    let between = |image, low, high| blues(image).filter(|it| (low..=high).contains(it)).count();
    assert!(between(&studio, 225, 254) > 3 * between(&plain, 225, 254) + 30);
    assert!(between(&studio, 255, 255) < between(&plain, 255, 255));
}

#[test]
fn the_sun_has_a_sky_and_casts_a_shadow() {
    let mut showcase = ball("Kd 0.8 0.8 0.8");
    showcase.orbit.angles = vec2(0.0, 0.2);
    let picture = lit(showcase, Rig::Sun);
    let [_, red, _, blue] = picture.pixel(0, 0).to_be_bytes();
    assert!(blue > red + 10, "the sky is {red} red and {blue} blue");
    // The floor, on either side of the ball's foot.
    let [shaded, sunny] = [38, 66].map(|x| picture.pixel(x, 62) >> 16);
    assert!(shaded + 50 < sunny, "{shaded} and {sunny}");
}

#[test]
fn a_models_own_lights_are_exposed_alike_whatever_their_unit() {
    let [faint, strong] = [0.5, 50_000.0].map(|intensity| {
        let lights =
            json!({"lights": [{"type": "point", "color": [1, 0, 0], "intensity": intensity}]});
        let lamp =
            json!({"translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}});
        let mut gltf = Gltf::of(&[[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]])
            .with("/extensions", json!({"KHR_lights_punctual": lights}));
        let lamp = gltf.push("nodes", lamp);
        let showcase =
            Showcase::new(gltf.with("/scenes", json!([{"nodes": [0, lamp]}])).load().unwrap());
        assert!(showcase.has_own_lights());
        lit(showcase, Rig::File).pixel(50, 55)
    });
    assert_colors([faint], [strong], 1);
    assert!(faint >> 16 > 220 && faint & 0xFFFF < 0x3030, "{faint:06x}");
}

#[test]
fn a_lamps_own_fitting_does_not_darken_the_room() {
    let floor = [[-5.0, -5.0, 0.0], [5.0, -5.0, 0.0], [0.0, 5.0, 0.0]];
    let fitting = [[0.0, 0.0, 3.02], [0.01, 0.0, 3.02], [0.0, 0.01, 3.02]];
    let lamp =
        json!({"translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}});
    let mut gltf = Gltf::of(&[floor.to_vec(), fitting.repeat(300)].concat())
        .with("/extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}}));
    let lamp = gltf.push("nodes", lamp);
    let mut showcase =
        Showcase::new(gltf.with("/scenes", json!([{"nodes": [0, lamp]}])).load().unwrap());
    showcase.orbit.angles = vec2(0.0, 0.0);
    let level = lit(showcase, Rig::File).pixel(50, 55) & 0xFF;
    assert!((200..250).contains(&level), "{level}");
}

#[test]
fn a_wide_ground_leaves_the_shadow_map_to_what_stands_on_it() {
    let text = "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no b\nusemtl b\nv -900 0 900\nv 900 0 900\nv 0 0 -900\nf 4 5 6\n";
    let mut showcase = Showcase::new(load(&[("m.obj", text.as_bytes())]).unwrap());
    showcase.rig = Rig::Sun;
    let (_, radius) = showcase.scene(0.0).lights[0].shadow.unwrap().region.unwrap();
    assert!((0.7..1.0).contains(&radius), "{radius}");
}

/// A square that wears `m.png`.
fn papered(statements: &str, picture: &[u8]) -> Showcase {
    let text = "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
        usemtl m # the paper\nf 1/1 2/2 3/3 4/4\n";
    let library = format!("newmtl m\n{statements}\n");
    let files = [("m.obj", text.as_bytes()), ("m.mtl", library.as_bytes()), ("m.png", picture)];
    Showcase::new(load(&files).unwrap())
}

#[test]
fn a_specular_map_still_counts_in_the_studio() {
    let halves = png(16, 16, |x, _| if x < 8 { 0 } else { WHITE });
    let [dull, glossy, ..] = quarters(&lit(
        papered("Kd 0.1 0.1 0.1\nKs 1 1 1\nNs 20\nmap_Ks m.png", &halves),
        Rig::Studio,
    ));
    assert!((dull & 0xFF) + 8 < glossy & 0xFF, "{dull:06x} and {glossy:06x}");
}

#[test]
fn a_half_clear_mask_is_a_veil_and_such_alpha_alone_is_ignored() {
    let picture = png(16, 16, |_, _| 155 << 24 | RED);
    let green =
        |statements| lit(papered(statements, &picture), Rig::Plain).pixel(50, 50) >> 8 & 0xFF;
    // 155 parts of 255 of the background's 56 show through.
    assert_eq!([green("map_Kd m.png\nmap_d m.png"), green("map_Kd m.png")], [34, 0]);
}
