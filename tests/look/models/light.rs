//! The rigs that light a model.

use carom::internals::view::{Rig, Showcase};
use carom::raster::Image;
use glam::vec2;
use serde_json::json;

use super::maker::Gltf;
use super::{BACKGROUND, FLAG, SIDE, assert_colors, draw, flag, load, quarters};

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
