//! The maps of glTF's materials: their coordinates, and those that are converted.

use std::sync::Arc;

use super::maker::Gltf;
use super::{BACKGROUND, BLUE, GREEN, RED, WHITE, assert_colors, flag, png, quarters, show};
use carom::raster::{Blend, Map, Material, Texture};
use serde_json::{Value, json};

/// A square in `material`, with a texture for each of `pictures`. Its second coordinates are its
/// first, mirrored from left to right.
fn wearing(pictures: &[&[u8]], material: Value) -> Gltf {
    let mut gltf = Gltf::square(pictures[0]).with("/materials", json!([material]));
    gltf.attribute("TEXCOORD_1", &[[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
    for picture in &pictures[1..] {
        let view = gltf.view(picture);
        let image = gltf.push("images", json!({"bufferView": view}));
        gltf.push("textures", json!({"source": image}));
    }
    gltf
}

fn material(gltf: &Gltf) -> Arc<Material> {
    gltf.load().unwrap().parts()[0].material.clone()
}

fn seen(gltf: &Gltf) -> [u32; 4] {
    quarters(&show(gltf.load().unwrap()))
}

fn quartered(side: u32, pixels: [u32; 4]) -> Vec<u8> {
    png(side, side, |x, y| pixels[(2 * x / side + 2 * y / side * 2) as usize])
}

fn texels(texture: &Option<Arc<Texture>>, map: Map) -> [u32; 4] {
    texture.as_ref().unwrap().mipmaps_of(map)[0].pixels().try_into().unwrap()
}

#[test]
fn each_map_has_its_own_coordinates_and_transform() {
    let moved = json!({"KHR_texture_transform": {"offset": [0, 0.5]}});
    let overridden = json!({"KHR_texture_transform": {"texCoord": 1}});
    for (emissive, expected) in [
        (json!({"index": 1, "texCoord": 1}), [GREEN, RED, WHITE, BLUE]),
        (json!({"index": 1, "extensions": overridden}), [GREEN, RED, WHITE, BLUE]),
        (json!({"index": 1, "extensions": moved}), [BLUE, WHITE, RED, GREEN]),
    ] {
        let glowing = json!({
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
            "emissiveFactor": [1, 1, 1],
            "emissiveTexture": emissive,
        });
        let brightest = seen(&wearing(&[&png(16, 16, |_, _| 0), &flag(16, 16)], glowing));
        assert_eq!(brightest.map(|it| it & 0x80_8080), expected.map(|it| it & 0x80_8080));
    }
}

#[test]
fn normal_and_occlusion_maps_have_transforms_too() {
    let scaled =
        |by| json!({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [by, by]}}});
    let written = json!({
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0},
            "metallicRoughnessTexture": scaled(8),
        },
        "normalTexture": scaled(8),
        "occlusionTexture": scaled(3),
    });
    let model = wearing(&[&flag(2, 2)], written).load().unwrap();
    let part = &model.parts()[0];
    assert_eq!(part.material.uv_sets, [0, 1, 1, 0, 0, 2]);
    let reaches =
        part.mesh.more_uvs().iter().map(|set| set.iter().fold(0.0, |most, uv| uv.x.max(most)));
    assert_eq!(Vec::from_iter(reaches), [8.0, 3.0]);
}

#[test]
fn occlusion_is_weakened_by_its_strength_and_shares_the_texture() {
    let pictures: [&[u8]; 2] = [&flag(2, 2), &quartered(2, [0, 0x80_0000, RED, 0x33_0000])];
    for (strength, expected) in [(1.0, [0, 128, 255, 51]), (0.25, [191, 223, 255, 204])] {
        let written = json!({
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
            "occlusionTexture": {"index": 1, "strength": strength},
        });
        let made = material(&wearing(&pictures, written));
        assert_eq!(texels(&made.occlusion_map, Map::Occlusion).map(|it| it >> 16 & 0xff), expected);
        assert!(Arc::ptr_eq(made.texture.as_ref().unwrap(), made.occlusion_map.as_ref().unwrap()));
    }
}

#[test]
fn specular_glossiness_looks_as_its_metallic_roughness_twin_does() {
    let glossy = |pictures: &[&[u8]], it: Value| {
        seen(&wearing(pictures, json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": it}})))
    };
    let plain = |color: [f32; 4], metallic: f32, roughness: f32| {
        let pbr = json!({"baseColorFactor": color, "metallicFactor": metallic, "roughnessFactor": roughness});
        seen(&wearing(&[&flag(2, 2)], json!({"pbrMetallicRoughness": pbr})))
    };
    // The shown levels 56, 128 and 188 are these amounts of light: 0.04, 0.216 and 0.503.
    let gold = plain([1.0, 0.503, 0.216, 1.0], 1.0, 0.6);
    let plastic = plain([0.216, 0.503, 0.0, 1.0], 0.0, 0.8);
    let by_factors = |diffuse: [f32; 4], specular: [f32; 3], glossiness: f32| {
        let it = json!({"diffuseFactor": diffuse, "specularFactor": specular, "glossinessFactor": glossiness});
        glossy(&[&flag(2, 2)], it)
    };
    assert_colors(by_factors([0.0, 0.0, 0.0, 1.0], [1.0, 0.503, 0.216], 0.4), gold, 1);
    assert_colors(by_factors([0.216, 0.503, 0.0, 1.0], [0.04; 3], 0.2), plastic, 1);
    let diffuse = quartered(16, [0, 0x80_bc00, 0x80_bc00, 0]);
    let specular = quartered(32, [0x99ff_bc80, 0xcc38_3838, 0xcc38_3838, 0x99ff_bc80]);
    let maps = json!({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}});
    assert_colors(
        glossy(&[&diffuse, &specular], maps),
        [gold[0], plastic[1], plastic[2], gold[3]],
        2,
    );
    let tinted = json!({
        "diffuseTexture": {"index": 0},
        "specularFactor": [0.04, 0.04, 0.04],
        "glossinessFactor": 0.2,
    });
    assert_colors([glossy(&[&diffuse], tinted)[1]], [plastic[1]], 2);
}

#[test]
fn glass_is_blended_by_its_transmission_and_not_by_unused_alpha() {
    let pictures: [&[u8]; 2] =
        [&png(2, 2, |_, _| 0xf000_0000 | BLUE), &quartered(2, [0, RED, 0, RED])];
    let glass = |transmission: Value| {
        let pbr = json!({"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 0.5]});
        let extensions = json!({"KHR_materials_transmission": transmission});
        material(&wearing(
            &pictures,
            json!({"pbrMetallicRoughness": pbr, "extensions": extensions}),
        ))
    };
    let alphas = |it: &Material| texels(&it.texture, Map::Color).map(|texel| texel >> 24);
    let even = glass(json!({"transmissionFactor": 0.75}));
    assert_eq!((even.blend, even.transmission, even.opacity), (Blend::Alpha, 0.75, 1.0));
    assert_eq!(alphas(&even), [255; 4]);
    let mapped = glass(json!({"transmissionFactor": 1, "transmissionTexture": {"index": 1}}));
    assert_eq!((mapped.blend, mapped.transmission), (Blend::Alpha, 0.0));
    assert_eq!(alphas(&mapped), [255, 38, 255, 38]);
}

#[test]
fn a_cutoff_over_one_hides_all() {
    let masked = Gltf::square(&flag(2, 2)).with("/materials/0/alphaMode", json!("MASK"));
    assert_colors(seen(&masked.with("/materials/0/alphaCutoff", json!(1.1))), [BACKGROUND; 4], 0);
}
