//! The options of MTL's maps, and its mirrors and glass.

use std::sync::Arc;

use super::{BLUE, GREEN, RED, SIDE, WHITE, assert_colors, flag, load, png, quarters};
use carom::internals::import::{Figure, Model};
use carom::raster::{Blend, Camera, Image, Light, Lighting, Map, Material, Renderer, Scene};
use glam::{Affine3A, Vec3, vec2, vec3};

const SQUARE: &str = "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4";

/// A square in the material `m` of this library.
fn square(mtl: &str) -> Arc<Model> {
    let (flags, ramp) = (flag(64, 64), png(64, 64, |x, _| 4 * x * 0x01_0101));
    let texts = [("m.obj", SQUARE.as_bytes()), ("m.mtl", mtl.as_bytes())];
    let model = load(&[texts, [("2 flags.png", &flags), ("ramp.png", &ramp)]].concat()).unwrap();
    assert!(model.notices().is_empty(), "{mtl}: {:?}", model.notices());
    model
}

fn material(statements: &str) -> Material {
    Material::clone(&square(&format!("newmtl m\n{statements}")).parts()[0].material)
}

/// The quarters of the square, which fills the picture.
fn seen_in(mut scene: Scene, statements: &str) -> [u32; 4] {
    scene.camera = Camera::looking_at(Vec3::NEG_Z, Vec3::ZERO);
    Figure::new(square(&format!("newmtl m\n{statements}"))).append(Affine3A::IDENTITY, &mut scene);
    let mut image = Image::new(SIDE, SIDE);
    Renderer::default().draw(&scene, &mut image.frame());
    quarters(&image).map(|color| color & WHITE)
}

fn seen(statements: &str) -> [u32; 4] {
    seen_in(Scene::default().with_ambient(Vec3::ONE), statements)
}

#[test]
fn options_place_and_change_a_picture() {
    let grey = |level: u32| level * 0x01_0101;
    let ignored = "-blendu on -blendv off -cc off -boost 2 -t 0 0 0 -texres 64 -type sphere";
    for (statement, expected) in [
        ("-o 0.5 0 0 2 flags.png -bm 1".into(), [GREEN, RED, WHITE, BLUE]),
        ("2 flags.png -o 0 0.5 # upside down".into(), [BLUE, WHITE, RED, GREEN]),
        ("-s -1 1 1 2 flags.png".into(), [GREEN, RED, WHITE, BLUE]),
        ("-s 0.25 0.25 1 -o 0.625 0.125 0 2 flags.png".into(), [WHITE; 4]),
        ("-o 1 0 0 -clamp on 2 flags.png".into(), [GREEN, GREEN, WHITE, WHITE]),
        ("-o 1 0 0 -clamp off 2 flags.png".into(), [RED, GREEN, BLUE, WHITE]),
        ("-mm 0.2 0.4 2 flags.png".into(), [0x99_3333, 0x33_9933, 0x33_3399, grey(0x99)]),
        ("-imfchan b 2 flags.png".into(), [0, 0, WHITE, WHITE]),
        (format!("{ignored} \"2 flags.png\""), [RED, GREEN, BLUE, WHITE]),
    ] {
        assert_colors(seen(&format!("map_Kd {statement}")), expected, 1);
    }
    assert_eq!(seen("Kd 1 1 1\nmap_d -imfchan r 2 flags.png"), [WHITE, 0, 0, WHITE]);
}

#[test]
fn each_map_has_its_own_coordinates() {
    let model =
        square("newmtl m\nmap_Kd -s 2 2 ramp.png\nmap_Ke -o 0.5 ramp.png\nbump -s 2 2 ramp.png");
    let part = &model.parts()[0];
    let sets =
        [Map::Color, Map::Normal, Map::Emissive].map(|it| part.material.uv_sets[it as usize]);
    assert_eq!(sets, [0, 0, 1]);
    let corner = (part.mesh.vertices()[2].uv, part.mesh.more_uvs()[0][2]);
    assert_eq!(corner, (vec2(2.0, -1.0), vec2(1.5, 0.0)));
}

#[test]
fn the_bump_multiplier_steepens_a_slope() {
    let lit = |scale: f32| {
        let sun = Light::directional(vec3(1.0, 0.0, 1.0), Vec3::ONE);
        let statements = format!("Kd 1 1 1\nbump -bm {scale} ramp.png");
        (seen_in(Scene::default().with_lights(vec![sun]), &statements)[0] & 0xff) as f32 / 255.0
    };
    for scale in [0.0, 1.0, 10.0, -10.0] {
        // The ramp rises by 4 levels a texel, and white stands 3 texels high.
        let normal = vec2(scale * 12.0 / 255.0, 1.0).normalize();
        assert!((lit(scale) - normal.dot(vec2(1.0, 1.0).normalize())).abs() < 0.015, "{scale}");
    }
}

#[test]
fn a_mirror_is_metal_of_its_specular_colour() {
    for illum in [3, 5, 8] {
        let it = material(&format!("Kd 0.01\nKs 0.9 0.7 0.3\nNs 1000\nillum {illum}"));
        assert_eq!((it.lighting, it.diffuse), (Lighting::MetallicRoughness, vec3(0.9, 0.7, 0.3)));
        assert_eq!((it.metallic, it.roughness, it.blend), (1.0, 0.0, Blend::Opaque));
    }
    let blenders = "# Blender 4.0 MTL File\nnewmtl m\nNs 250\nKa 0.75\nKd 1 0 0\nKs 0.5\nillum 3";
    let it = square(blenders).parts()[0].material.clone();
    assert_eq!((it.metallic, it.roughness, it.diffuse), (0.75, 0.5, Vec3::X));
}

#[test]
fn glass_lets_light_through() {
    for (statements, transmission, color) in [
        ("Kd 0.01\nKs 0.3\nTf 0.1\nNi 2.5\nillum 7", 0.9, Vec3::ONE),
        ("Kd 0\nTf 0.6 0.9 0.9\nillum 6", 0.8, vec3(2.0 / 3.0, 1.0, 1.0)),
        ("Kd 0\nTf 1\nNi 1.5\nillum 4", 1.0, Vec3::ONE),
        ("Kd 0 0 1\nTf 0.25\nNi 1\nillum 4", 0.75, Vec3::Z),
        ("Kd 0 0 1\nd 0.4\nillum 9", 0.6, Vec3::Z),
    ] {
        let it = material(statements);
        assert_eq!((it.lighting, it.blend), (Lighting::MetallicRoughness, Blend::Alpha));
        let is_right =
            (it.transmission - transmission).abs() < 1e-5 && it.diffuse.distance(color) < 1e-5;
        assert!(is_right && it.opacity == 1.0, "{statements}: {it:?}");
    }
}

#[test]
fn what_exporters_write_on_everything_makes_neither_glass_nor_a_mirror() {
    for statements in [
        "illum 4\nKd 0.5\nTf 1 1 1\nNi 1",
        "illum 4\nKd 0\nTf 1 1 1\nNi 1",
        "illum 4\nKd 0\nTf 1 1 1\nNi 1.5\nmap_Kd ramp.png",
        "illum 7\nKd 0.8\nKs 1\nNs 50",
        "illum 2\nKd 0\nTf 0.5\nNi 1.5",
        "illum 3\nKd 0.8 0 0\nKs 0.2",
    ] {
        let it = material(statements);
        assert_eq!((it.lighting, it.blend), (Lighting::PerPixel, Blend::Opaque), "{statements}");
    }
    let veil = material("illum 9\nKd 0.8\nd 1\nNi 1.45\nmap_d ramp.png");
    assert_eq!(
        (veil.lighting, veil.blend, veil.transmission),
        (Lighting::PerPixel, Blend::Alpha, 0.0)
    );
}

#[test]
fn roughness_follows_the_highlight_unless_it_is_stated() {
    assert_eq!(material("Ks 0.5\nNs 30").roughness, 0.5);
    assert_eq!(material("Ks 0\nNs 30").roughness, 1.0);
    let it = material("Ks 0.5\nNs 30\nPr 0.25\nPm 0.75");
    assert_eq!((it.lighting, it.roughness, it.metallic), (Lighting::MetallicRoughness, 0.25, 0.75));
}

#[test]
fn maps_of_roughness_and_metal_light_a_surface_as_their_numbers_do() {
    let lit = |statements: &str| {
        let sun = Light::directional(vec3(0.2, 0.0, 1.0), Vec3::splat(0.6));
        seen_in(Scene::default().with_lights(vec![sun]), &format!("Kd 0.8 0.5 0.2\n{statements}"))
    };
    let (rough, metal) = ("map_Pr -mm 0.6 0 ramp.png", "map_Pm -mm 0.8 0 2 flags.png");
    let expected = lit("Pr 0.6\nPm 0.8");
    for statements in [[rough, metal], [rough, "Pm 0.8"], ["Pr 0.6", metal]] {
        assert_colors(lit(&statements.join("\n")), expected, 2);
    }
    assert_ne!(expected, lit("Pr 0.8\nPm 0.6"));
}

#[test]
fn a_mask_that_lies_elsewhere_than_its_colours_earns_a_notice() {
    let mtl = b"newmtl m\nmap_Kd a.png\nmap_d -s 2 2 a.png";
    let model = load(&[("m.obj", SQUARE.as_bytes()), ("m.mtl", mtl), ("a.png", &flag(2, 2))]);
    assert_eq!(model.unwrap().notices(), ["a map_d takes the -s and -o of its material's map_Kd"]);
}
