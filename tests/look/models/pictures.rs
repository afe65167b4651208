//! The formats of pictures, and how they are shrunk.

use std::sync::{Arc, Mutex};

use super::maker::Gltf;
use super::{
    BLUE, FLAG, GREEN, RED, WHITE, assert_colors, assert_refused, draw, flag, folder, png,
};
use super::{quarters, show};
use carom::internals::import::{Cache, LoadOptions, Model, Shot, Stage, picture};
use carom::internals::view::Showcase;
use carom::raster::{Filter, Image};
use serde_json::{Value, json};

/// A TGA of 2 × 2 pixels. `palette` has 24 bits an entry.
fn tga(kind: u8, bits: u8, descriptor: u8, palette: &[u8], pixels: &[u8]) -> Vec<u8> {
    let (has_palette, entries) = (u8::from(!palette.is_empty()), palette.len() as u8 / 3);
    let start = [0, has_palette, kind, 0, 0, entries, 0, 24 * has_palette];
    [&start[..], &[0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor], palette, pixels].concat()
}

fn load(gltf: &Gltf, options: &LoadOptions) -> Arc<Model> {
    Cache::default().model_with(&folder(&[("m.glb", &gltf.glb())]), "m.glb", options).unwrap()
}

/// The largest mipmap of the first part's colours.
fn colors(model: &Model) -> Image {
    model.parts()[0].material.texture.as_ref().unwrap().mipmaps().remove(0)
}

fn shrunk(gltf: &Gltf, longest: usize) -> Image {
    colors(&load(gltf, &LoadOptions::default().with_max_texture(Some(longest))))
}

fn noise(x: u32, y: u32) -> u32 {
    (x * 7919 + y * 104_729).wrapping_mul(x ^ y << 11 | 1).wrapping_mul(0x9E37_79B9) >> 8
}

#[test]
fn webp_tga_and_bmp_are_read_whatever_they_are_called() {
    let pictures: [&[u8]; 4] = [
        include_bytes!("../../data/pictures/lossy.webp"),
        include_bytes!("../../data/pictures/lossless.webp"),
        include_bytes!("../../data/pictures/run-length.tga"),
        include_bytes!("../../data/pictures/palette.bmp"),
    ];
    for picture in pictures {
        assert_colors(quarters(&show(Gltf::square(picture).load().unwrap())), FLAG, 6);
        let cut = Gltf::square(&picture[..picture.len() / 2]);
        assert_refused(cut.load(), "here/m.gltf", "is damaged");
    }
}

#[test]
fn every_kind_of_tga_is_upright_and_opaque() {
    let bgr = |colors: [u32; 4]| colors.map(|it| it.to_le_bytes()[..3].to_vec()).concat();
    let bgra = |alpha: u32| FLAG.map(|it| (it | alpha << 24).to_le_bytes()).concat();
    let (from_top, from_right) = (0x20, 0x10);
    for file in [
        tga(2, 24, 0, &[], &bgr([BLUE, WHITE, RED, GREEN])),
        tga(2, 24, from_right, &[], &bgr([WHITE, BLUE, GREEN, RED])),
        // It claims alpha that it has no room for.
        tga(2, 24, from_top | 8, &[], &bgr(FLAG)),
        tga(2, 32, from_top | 8, &[], &bgra(255)),
        tga(2, 32, from_top | 8, &[], &bgra(0)),
        tga(2, 32, from_top, &[], &bgra(0)),
        tga(2, 16, from_top | 1, &[], &[0x00, 0x7c, 0xe0, 0x03, 0x1f, 0x00, 0xff, 0x7f]),
        tga(1, 8, from_top, &bgr([WHITE, BLUE, GREEN, RED]), &[3, 2, 1, 0]),
        tga(9, 8, from_top, &bgr(FLAG), &[0x80, 0, 1, 1, 2, 0x80, 3]),
    ] {
        let image = picture::decode(&file, 2).unwrap();
        assert_eq!(image.pixels(), FLAG.map(|it| it | 0xff << 24), "{file:?}");
    }
    let grey = tga(3, 16, from_top, &[], &[9, 0, 9, 255, 7, 128, 7, 1]);
    let expected = [0x0009_0909, 0xff09_0909, 0x8007_0707, 0x0107_0707];
    assert_eq!(picture::decode(&grey, 2).unwrap().pixels(), expected);
}

#[test]
fn a_png_may_be_grey_or_deep_and_its_gamma_is_ignored() {
    use png::{BitDepth, ColorType};
    for (kind, depth, bytes, expected) in [
        (ColorType::Grayscale, BitDepth::One, &[0x80][..], 0xffff_ffff),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0x40, 0x41], 0xff40_4040),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0x40, 0x80], 0x8040_4040),
        (ColorType::Rgb, BitDepth::Sixteen, &[1, 1, 0x80, 0x80, 3, 3], 0xff01_8003),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        encoder.set_source_gamma(png::ScaledFloat::new(1.0));
        encoder.write_header().unwrap().write_image_data(bytes).unwrap();
        assert_eq!(picture::decode(&file, 1).unwrap().pixels(), [expected]);
    }
}

#[test]
fn a_jpeg_is_not_turned_by_its_exif() {
    let jpeg = include_bytes!("../../data/pictures/baseline.jpg");
    let turn =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = Gltf::square(&[&jpeg[..2], turn, &jpeg[2..]].concat());
    assert_colors(quarters(&show(turned.load().unwrap())), FLAG, 6);
}

#[test]
fn other_formats_are_refused_by_name() {
    for (start, cause) in [
        (&b"DDS |\0\0\0"[..], "DDS is not read"),
        (b"II*\0", "TIFF is not read"),
        (b"GIF89a", "GIF is not read"),
        (b"8BPS", "PSD is not read"),
        (b"\xabKTX 20\xbb\r\n\x1a\n", "gltf-transform ktxdecompress"),
    ] {
        assert_refused(Gltf::square(start).load(), "here/m.gltf", cause);
    }
}

#[test]
fn an_extension_gives_a_texture_its_webp_and_ktx2_gives_way_to_its_fallback() {
    let extended = |picture: &[u8], name: &str, image: usize| {
        (Gltf::square(picture).with("/textures/0/extensions", json!({name: {"source": image}})))
            .with("/extensionsUsed", json!([name]))
            .with("/extensionsRequired", json!([name]))
    };
    let webp = extended(include_bytes!("../../data/pictures/lossless.webp"), "EXT_texture_webp", 0);
    let mut ktx2 = extended(&flag(16, 16), "KHR_texture_basisu", 1);
    ktx2.push("images", json!({"uri": "missing.ktx2"}));
    for gltf in [webp.with("/textures/0/source", Value::Null), ktx2.clone()] {
        assert_colors(quarters(&show(gltf.load().unwrap())), FLAG, 1);
    }
    let alone = ktx2.with("/textures/0/source", Value::Null);
    assert_refused(alone.load(), "here/m.gltf", "gltf-transform ktxdecompress");
}

#[test]
fn the_largest_texture_keeps_its_aspect_and_earns_no_warning() {
    let model =
        load(&Gltf::square(&flag(90, 30)), &LoadOptions::default().with_max_texture(Some(24)));
    assert_eq!([colors(&model).width(), colors(&model).height()], [24, 8]);
    assert!(model.notices().is_empty());
    assert_colors(quarters(&show(model)), FLAG, 0);
    assert_eq!(shrunk(&Gltf::square(&flag(90, 30)), 4096).width(), 90);
}

#[test]
fn colours_shrink_in_linear_light_and_by_as_much_as_they_show() {
    // Half of white's light is shown as 188. Each new pixel covers one and a half old ones.
    let stripes = Gltf::square(&png(3, 1, |x, _| [WHITE, 0, WHITE][x as usize]));
    assert_eq!(shrunk(&stripes, 2).pixels(), [0xffd5_d5d5; 2]);
    let half_clear = Gltf::square(&png(2, 1, |x, _| [WHITE, 0xff00_0000][x as usize]));
    assert_eq!(shrunk(&half_clear, 1).pixel(0, 0) & WHITE, 0xbc_bcbc);
    let blended = half_clear.with("/materials/0/alphaMode", json!("BLEND"));
    assert_colors([shrunk(&blended, 1).pixel(0, 0)], [0x80ff_ffff], 1);
}

#[test]
fn a_shrunk_cut_out_keeps_its_coverage() {
    let leaves = png(256, 256, |x, y| if noise(x, y) % 100 < 30 { GREEN } else { 0xff00_0000 });
    let image = shrunk(&Gltf::square(&leaves).with("/materials/0/alphaMode", json!("MASK")), 32);
    let shown = image.pixels().iter().filter(|&&pixel| pixel >> 24 >= 128).count();
    assert!((250..=420).contains(&shown), "{shown} of 1024");
}

#[test]
fn a_model_for_one_frame_has_only_the_mipmaps_that_it_shows() {
    let square = Gltf::square(&png(2048, 1024, |x, y| noise(x / 16, y / 16)));
    let repeated = json!({"KHR_texture_transform": {"scale": [4, 4]}});
    let repeated = (square.clone())
        .with("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions", repeated);
    let blocky = (square.clone().with("/samplers", json!([{"magFilter": 9728}])))
        .with("/textures/0/sampler", json!(0));
    // The square is 88 pixels wide, so a pixel has as much area as 16 × 16 texels.
    for (gltf, zoom, turn, filter, width) in [
        (&square, 1.0, 0.0, Filter::Trilinear, 128),
        (&square, 1.0, 0.0, Filter::Anisotropic, 256),
        (&square, 3.0, 0.0, Filter::Trilinear, 512),
        (&square, 5.0, 1.2, Filter::Trilinear, 1024),
        (&square, 50.0, 0.0, Filter::Trilinear, 2048),
        (&square, 1.0, 3.0, Filter::Trilinear, 16),
        (&repeated, 1.0, 0.0, Filter::Trilinear, 32),
        (&blocky, 1.0, 0.0, Filter::Trilinear, 2048),
    ] {
        let staged = move |model| {
            let mut showcase = Showcase::new(model);
            (showcase.orbit.zoom, showcase.orbit.angles.x) = (zoom, turn);
            showcase.fit([100; 2], 0.0);
            showcase
        };
        let shot = move |model| Some(Shot::new(staged(model).scene(0.0).clone(), [100; 2], filter));
        let fitted = load(gltf, &LoadOptions::default().with_shot(shot));
        assert_eq!(colors(&fitted).width(), width, "zoom {zoom}, turn {turn}");
        let [fitted, whole] =
            [fitted, gltf.load().unwrap()].map(|it| draw(&mut staged(it), 0.0, 100));
        for (&one, &other) in fitted.pixels().iter().zip(whole.pixels()) {
            assert_colors([one], [other], 6);
        }
    }
}

#[test]
fn a_decal_of_an_obj_keeps_the_detail_that_its_frame_shows() {
    let obj = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
        usemtl wall\nf 1 2 3 4\nusemtl poster\nf 1/1 2/2 3/3 4/4";
    let mtl = "newmtl wall\nKd 1 0 0\nnewmtl poster\nd 0.5\nmap_Kd a.png";
    let files =
        [("m.obj", obj.as_bytes()), ("m.mtl", mtl.as_bytes()), ("a.png", &flag(2048, 1024))];
    let options = LoadOptions::default().with_shot(|model| {
        let mut showcase = Showcase::new(model);
        showcase.fit([100; 2], 0.0);
        Some(Shot::new(showcase.scene(0.0).clone(), [100; 2], Filter::Trilinear))
    });
    let model = Cache::default().model_with(&folder(&files), "m.obj", &options).unwrap();
    let decal = model.parts().iter().find_map(|part| part.material.passes.first()).unwrap();
    assert_eq!(decal.texture.as_ref().unwrap().mipmaps()[0].width(), 128);
}

#[test]
fn progress_is_reported_for_each_stage() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let shared = reports.clone();
    let options = LoadOptions::default()
        .with_progress(move |it| shared.lock().unwrap().push((it.stage, it.done, it.total)));
    load(&Gltf::square(&flag(2, 2)), &options);
    let steps = [Stage::Pictures, Stage::Meshes].map(|stage| [(stage, 0, 1), (stage, 1, 1)]);
    assert_eq!(
        *reports.lock().unwrap(),
        [&[(Stage::Reading, 0, 0)], steps.as_flattened()].concat()
    );
}
