//! glTF's pictures, samplers, colours and alpha modes, as they are drawn.

use super::maker::Gltf;
use super::{BACKGROUND, BLUE, FLAG, GREEN, RED, SIDE, WHITE, assert_colors, draw, flag, png};
use super::{quarters, show};
use carom::internals::import::picture;
use carom::internals::view::Showcase;
use glam::vec2;
use serde_json::{Value, json};

const PBR: &str = "/materials/0/pbrMetallicRoughness";

fn seen(gltf: &Gltf) -> [u32; 4] {
    quarters(&show(gltf.load().unwrap()))
}

#[test]
fn pictures_of_any_size_and_kind_are_upright_and_unmirrored() {
    let jpegs: [&[u8]; 3] = [
        include_bytes!("../../data/pictures/baseline.jpg"),
        include_bytes!("../../data/pictures/progressive.jpg"),
        include_bytes!("../../data/pictures/cmyk.jpg"),
    ];
    let pngs: [&[u8]; 3] = [
        &flag(37, 21),
        include_bytes!("../../data/pictures/palette.png"),
        include_bytes!("../../data/pictures/interlaced-16-bit.png"),
    ];
    for picture in jpegs.into_iter().chain(pngs) {
        assert_colors(seen(&Gltf::square(picture)), FLAG, 6);
    }
    let wide = png(9000, 8, |x, _| FLAG[x as usize / 4500]);
    assert_colors(seen(&Gltf::square(&wide)), [RED, GREEN, RED, GREEN], 1);
    let grey = Gltf::square(include_bytes!("../../data/pictures/grey.jpg"));
    assert_colors(seen(&grey), [0x4c_4c4c, 0x96_9696, 0x1d_1d1d, WHITE], 3);
    assert_colors(seen(&Gltf::square(&png(1, 1, |_, _| 0x12_3456))), [0x12_3456; 4], 1);
}

#[test]
fn a_shrunk_picture_holds_the_means_of_its_pixels() {
    let stripes = png(8, 2, |x, _| [0, 200, 10, 30, 0, 0, 255, 255][x as usize]);
    let image = picture::decode(&stripes, 4).unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| image.pixel(x, 1) & WHITE), [100, 20, 0, 255]);
}

#[test]
fn samplers_repeat_clamp_and_mirror_each_way() {
    let (repeat, clamp, mirror) = (10497, 33071, 33648);
    let transform = json!({"KHR_texture_transform": {"offset": [1, 1]}});
    let beyond = (Gltf::square(&flag(16, 16)).with("/textures/0/sampler", json!(0)))
        .with(&format!("{PBR}/baseColorTexture/extensions"), transform);
    for (s, t, expected) in [
        (repeat, repeat, FLAG),
        (clamp, repeat, [GREEN, GREEN, WHITE, WHITE]),
        (repeat, clamp, [BLUE, WHITE, BLUE, WHITE]),
        (mirror, repeat, [GREEN, RED, WHITE, BLUE]),
        (mirror, mirror, [WHITE, BLUE, GREEN, RED]),
    ] {
        let gltf = beyond.clone().with("/samplers", json!([{"wrapS": s, "wrapT": t}]));
        assert_colors(seen(&gltf), expected, 1);
    }
}

#[test]
fn the_nearest_filter_keeps_edges_sharp() {
    let gltf = Gltf::square(&flag(2, 2)).with("/textures/0/sampler", json!(0));
    let beside_the_edge = |filter: u32| {
        let gltf = gltf.clone().with("/samplers", json!([{"magFilter": filter}]));
        show(gltf.load().unwrap()).pixel(49, 28)
    };
    assert_colors([beside_the_edge(9728), beside_the_edge(9729)], [RED, 0x82_7d00], 5);
}

#[test]
fn factors_and_vertex_colours_are_linear_and_scale_the_texture() {
    // Linear 0.216 is sRGB 128.
    let factor = json!([1, 0.216, 1, 1]);
    let mut gltf = Gltf::square(&flag(16, 16)).with(&format!("{PBR}/baseColorFactor"), factor);
    gltf.attribute("COLOR_0", &[[0.216, 1.0, 0.0]; 4]);
    assert_colors(seen(&gltf), [0x80_0000, 0x00_8000, 0, 0x80_8000], 2);
}

#[test]
fn alpha_is_ignored_cut_off_or_blended() {
    // The alphas are 1, 0.6, 0.4 and 0.
    let clearness = |x, y| [0, 102, 153, 255][(x / 8 + y / 8 * 2) as usize];
    let gltf = Gltf::square(&png(16, 16, |x, y| clearness(x, y) << 24 | WHITE));
    for (mode, cutoff, expected) in [
        ("OPAQUE", Value::Null, [WHITE; 4]),
        ("MASK", Value::Null, [WHITE, WHITE, BACKGROUND, BACKGROUND]),
        ("MASK", json!(0.7), [WHITE, BACKGROUND, BACKGROUND, BACKGROUND]),
        ("BLEND", Value::Null, [WHITE, 0xad_afb3, 0x85_888e, BACKGROUND]),
    ] {
        let gltf = gltf.clone().with("/materials/0/alphaMode", json!(mode));
        assert_colors(seen(&gltf.with("/materials/0/alphaCutoff", cutoff)), expected, 2);
    }
}

#[test]
fn only_a_double_sided_material_has_a_back() {
    for (is_double, expected) in [(false, [BACKGROUND; 4]), (true, [GREEN, RED, WHITE, BLUE])] {
        let gltf = Gltf::square(&flag(16, 16)).with("/materials/0/doubleSided", json!(is_double));
        let mut showcase = Showcase::new(gltf.load().unwrap());
        showcase.orbit.angles = vec2(std::f32::consts::PI, 0.0);
        assert_colors(quarters(&draw(&mut showcase, 0.0, SIDE)), expected, 1);
    }
}

#[test]
fn a_normal_map_leans_toward_the_light_and_an_emissive_map_glows() {
    let wearing = |picture: &[u8], material| {
        seen(&Gltf::square(picture).with("/materials", json!([material])))
    };
    // They lean left, right, up and down, and the key light is above and to the left.
    let normals = [0x33_80e6, 0xcc_80e6, 0x80_cce6, 0x80_33e6];
    let normals = png(16, 16, |x, y| normals[(x / 8 + y / 8 * 2) as usize]);
    let [left, right, up, down] = wearing(
        &normals,
        json!({"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0}}),
    );
    assert!(left >> 16 > (right >> 16) + 30 && up >> 16 > (down >> 16) + 60);
    let glowing = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
        "emissiveFactor": [1, 1, 1],
        "emissiveTexture": {"index": 0},
    });
    assert_colors(wearing(&flag(16, 16), glowing), FLAG, 1);
}

#[test]
fn metalness_and_roughness_come_from_the_factors_and_the_map() {
    // Rough plastic, smooth plastic, rough metal and smooth metal.
    let finishes = [0x00_ff00, 0x00_2000, 0x00_ffff, 0x00_20ff];
    let map = png(16, 16, |x, y| finishes[(x / 8 + y / 8 * 2) as usize]);
    let wearing =
        |pbr| seen(&Gltf::square(&map).with("/materials", json!([{"pbrMetallicRoughness": pbr}])));
    let mapped = wearing(json!({"metallicRoughnessTexture": {"index": 0}}));
    let by_factors = std::array::from_fn(|quarter| {
        let [_, _, roughness, metallic] =
            finishes[quarter].to_be_bytes().map(|it| f32::from(it) / 255.0);
        wearing(json!({"metallicFactor": metallic, "roughnessFactor": roughness}))[quarter]
    });
    assert_colors(mapped, by_factors, 1);
    // Metal scatters nothing, and smooth metal sends its highlight elsewhere.
    let [plastic, _, rough_metal, smooth_metal] = mapped.map(|pixel| pixel >> 16);
    assert!(plastic > rough_metal + 40 && rough_metal > smooth_metal + 20, "{mapped:x?}");
}

#[test]
fn a_materials_maps_share_a_texture_unless_copies_would_take_more_memory() {
    let shares = |materials: usize| {
        let mut gltf = Gltf::square(&flag(600, 600));
        let mut primitive = gltf.primitive().clone();
        let (mut all, mut primitives) = (Vec::new(), Vec::new());
        for index in 0..materials {
            let (map, normals) = (json!({"index": 0}), json!({"index": 0, "scale": index + 2}));
            let pbr = json!({"baseColorTexture": map, "metallicRoughnessTexture": map});
            all.push(json!({"pbrMetallicRoughness": pbr, "normalTexture": normals, "emissiveTexture": map, "emissiveFactor": [1, 1, 1]}));
            primitive["material"] = json!(index);
            primitives.push(primitive.clone());
        }
        gltf = gltf.with("/materials", json!(all)).with("/meshes/0/primitives", json!(primitives));
        let model = gltf.load().unwrap();
        let material = &model.parts()[0].material;
        std::sync::Arc::ptr_eq(
            material.texture.as_ref().unwrap(),
            material.normal_map.as_ref().unwrap(),
        )
    };
    assert!(shares(1) && !shares(8));
}
