//! Material files, and the cache that shares them.

use std::path::Path;
use std::sync::Arc;

use super::maker::Gltf;
use super::{BACKGROUND, BLUE, FLAG, GREEN, RED, SIDE, WHITE, assert_colors, assert_refused, draw};
use super::{flag, folder, quarters};
use anyhow::Result;
use carom::internals::files::Files;
use carom::internals::import::Cache;
use carom::internals::levels::Quality;
use carom::internals::view::Showcase;
use carom::raster::{Blend, Casting, Cull, Depth, Filter, Highlight, Image, Instance, Lighting};
use carom::raster::{Material, Renderer, Wrap};
use glam::{Affine3A, Vec3, vec2, vec3, vec4};

fn material(text: &[u8], quality: Quality) -> Result<Arc<Material>> {
    let files = folder(&[("looks/a.ron", text), ("looks/maps/flag.png", &flag(16, 16))]);
    Cache::default().material(&files, "looks/a.ron", quality)
}

fn square_in(material: Arc<Material>) -> Showcase {
    let mut showcase = Showcase::new(Gltf::square(&flag(2, 2)).load().unwrap());
    showcase.material = Some(material);
    showcase
}

/// The quarters of an unlit square with these fields.
fn seen(fields: &str, quality: Quality) -> [u32; 4] {
    let text = format!("(version: 1, lighting: Unlit, {fields})");
    quarters(&draw(&mut square_in(material(text.as_bytes(), quality).unwrap()), 0.0, SIDE))
}

#[test]
fn the_version_1_sample_keeps_its_meaning() {
    let files = Files::folder(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data")));
    let path = "materials/v1/every-field.ron";
    let [original, low, high] = [Quality::Original, Quality::Low, Quality::High]
        .map(|quality| Cache::default().material(&files, path, quality).unwrap());
    let sampler = high.texture.as_ref().unwrap().sampler();
    assert_eq!((sampler.wrap, sampler.filter), ([Wrap::Mirror, Wrap::Clamp], Filter::Bilinear));
    assert_eq!((high.uv_scale, high.uv_offset), (vec2(2.0, 1.0), vec2(0.5, 0.0)));
    assert_eq!((high.diffuse, high.emissive), (vec3(1.0, 0.9, 0.8), vec3(0.1, 0.0, 0.0)));
    assert_eq!((high.specular, high.power, high.highlight), (0.5, 40, Highlight::Phong));
    assert_eq!((high.opacity, high.cutoff, high.fogged), (0.75, Some(0.25), false));
    assert_eq!(
        (high.cull, high.depth, high.casting),
        (Cull::None, Depth::Normal, Casting::BothSides)
    );
    let reflection = high.reflection.as_ref().unwrap();
    assert_eq!((reflection.color, reflection.blur), (Vec3::splat(0.3), 0.5));
    assert!(
        high.normal_map.is_some() && high.specular_map.is_some() && high.emissive_map.is_some()
    );
    let blends = Vec::from_iter(high.passes.iter().map(|pass| pass.blend));
    assert_eq!(blends, [Blend::Alpha, Blend::Add, Blend::Multiply]);
    assert!(low.normal_map.is_some() && low.passes.is_empty());
    assert!(original.lighting == Lighting::PerVertex && original.texture.is_none());
}

#[test]
fn the_first_technique_that_the_quality_allows_is_used() {
    let three = "diffuse: (0, 0, 1), techniques: [
        (needs: High, diffuse: (1, 0, 0)), (needs: Low, diffuse: (0, 1, 0)), ()]";
    let one = "diffuse: (0, 0, 1), techniques: [(needs: Low, diffuse: (0, 1, 0))]";
    for (fields, expected) in [(three, [BLUE, GREEN, RED]), (one, [BLUE, GREEN, GREEN])] {
        let qualities = [Quality::Original, Quality::Low, Quality::High];
        assert_eq!(qualities.map(|quality| seen(fields, quality)[0]), expected);
    }
}

#[test]
fn states_and_passes_reach_the_picture() {
    let over_flag =
        |pass| format!("texture: \"maps/flag.png\", passes: [(lighting: Unlit, {pass})]");
    for (fields, expected) in [
        ("texture: \"maps/flag.png\", uv_offset: (0.5, 0)", [GREEN, RED, WHITE, BLUE]),
        ("cull: Front", [BACKGROUND; 4]),
        ("opacity: 0.4, cutoff: 0.5", [BACKGROUND; 4]),
        ("opacity: 0.6, blend: Alpha", [0xad_afb3; 4]),
        ("diffuse: (0.2, 0, 0), blend: Add", [0x66_3842; 4]),
        (&over_flag("diffuse: (0, 0, 0), opacity: 0.8"), FLAG.map(|it| it & 0x33_3333)),
        (&over_flag("diffuse: (0, 0, 1), blend: Add"), FLAG.map(|it| it | BLUE)),
        (&over_flag("diffuse: (1, 0, 0), blend: Multiply"), FLAG.map(|it| it & RED)),
    ] {
        assert_colors(seen(fields, Quality::High), expected, 2);
    }
}

#[test]
fn a_mirror_shows_what_is_behind_the_eye() {
    let faces = ["walls", "walls", "walls", "walls", "walls", "maps/flag.png"];
    let faces = format!("{faces:?}").replace(['[', ']'], "");
    let text = format!("(version: 1, diffuse: (0, 0, 0), reflection: (map: Faces({faces})))");
    let mut showcase = square_in(material(text.as_bytes(), Quality::High).unwrap());
    assert_colors(quarters(&draw(&mut showcase, 0.0, SIDE)), [GREEN, RED, WHITE, BLUE], 12);
}

#[test]
fn files_are_read_as_editors_save_them() {
    let text =
        "// Grün\r\nMaterial(\r\n\tversion: 1,\r\n\ttexture: \"Maps\\Flag.PNG\", /* ! */\r\n)";
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = text.chars().map(|letter| letter as u8).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), wide, latin] {
        assert!(material(&bytes, Quality::High).unwrap().texture.is_some());
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (fields, cause) in [
        ("difuse: (1, 1, 1)", "diffuse"),
        ("blend: Sideways", "Multiply"),
        ("opacity: 2", "opacity"),
        ("power: NaN", "power"),
        ("texture: \"gone.png\"", "there is no file \"gone.png\""),
        ("texture: \"a.ron\"", "not a PNG, JPEG, WebP, TGA or BMP"),
        ("texture: \"metl\"", "metal"),
        ("texture: \"../../a.png\"", "leads outside"),
        ("height_map: \"metal\", normal_map: \"metal\"", "cannot be used together"),
        ("passes: [(passes: [])]", "passes cannot be nested"),
        ("passes: [(), (), (), (), (), (), (), (), ()]", "the number of passes"),
        ("techniques: [(needs: Low), (needs: High)]", "it would never be used"),
    ] {
        let text = format!("(version: 1,\n{fields})");
        assert_refused(material(text.as_bytes(), Quality::High), "here/looks/a.ron: line 2", cause);
    }
    for (text, cause) in [("(version: 2, shine: 1)", "version 2"), ("()", "version"), ("", "empty")]
    {
        assert_refused(material(text.as_bytes(), Quality::High), "here/looks/a.ron", cause);
    }
}

#[test]
fn content_is_loaded_once_and_released_with_its_last_user() {
    let (text, picture) = (b"(version: 1, texture: \"flag.png\")", flag(2, 2));
    let glb = Gltf::square(&picture).glb();
    let files =
        folder(&[("a.ron", text), ("b.ron", text), ("flag.png", &picture), ("m.glb", &glb)]);
    let cache = Cache::default();
    let [a, again, b] =
        ["a.ron", "./A.ron", "b.ron"].map(|it| cache.material(&files, it, Quality::Low).unwrap());
    let texture = Arc::downgrade(a.texture.as_ref().unwrap());
    assert!(Arc::ptr_eq(&a, &again));
    assert_eq!((cache.count(), texture.strong_count()), (3, 2));
    drop((a, b));
    assert_eq!((cache.count(), texture.strong_count()), (2, 1));
    drop(again);
    assert_eq!((cache.count(), texture.strong_count()), (0, 0));

    let models = [(); 2].map(|()| cache.model(&files, "m.glb").unwrap());
    assert!(Arc::ptr_eq(&models[0], &models[1]));
    drop(models);
    assert_eq!(cache.count(), 0);
}

#[test]
fn one_instance_varies_a_parameter_and_the_others_keep_theirs() {
    let mut showcase = square_in(material(b"(version: 1, lighting: Unlit)", Quality::Low).unwrap());
    showcase.fit([SIDE; 2], 0.0);
    let mut scene = showcase.scene(0.0).clone();
    let whole = scene.instances[0].clone();
    let quarter = |(x, y)| -> Instance {
        let shrink = Affine3A::from_scale(Vec3::splat(0.5));
        whole.clone().with_transform(Affine3A::from_translation(vec3(x, y, 0.0)) * shrink)
    };
    scene.instances = [(0.0, 0.5), (0.5, 0.5), (0.0, 0.0), (0.5, 0.0)].map(quarter).into();
    scene.instances[0].tint = vec4(1.0, 0.0, 0.0, 1.0);
    Arc::make_mut(&mut scene.instances[1].material).diffuse = Vec3::Y;
    let mut image = Image::new(SIDE, SIDE);
    Renderer::default().draw(&scene, &mut image.frame());
    assert_eq!(quarters(&image).map(|it| it & WHITE), [RED, GREEN, WHITE, WHITE]);
}
