//! Mipmaps, filters, and maps that share a texture.

use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, vec3};

use crate::agreement::SMALL;
use crate::reference;
use crate::support::{
    Random, difference, draw, every_backend, instance, psnr, seeded, square, unlit,
};

#[test]
fn each_mipmap_is_the_mean_of_the_one_before() {
    let texels = [
        0,
        0x4010_00FF,
        0xFF00_0000,
        0xFF00_0000,
        0x8020_00FF,
        0xC030_01FF,
        0xFF00_0000,
        0xFF00_0800,
    ];
    let mipmaps = Texture::new(&Image::from_fn(4, 2, |x, y| texels[y * 4 + x])).mipmaps();
    let pixels: Vec<_> = mipmaps.iter().map(Image::pixels).collect();
    assert_eq!(pixels, [&texels[..], &[0x6018_00BF, 0xFF00_0200], &[0xB00C_0160]]);
}

#[test]
fn a_picture_of_any_size_keeps_its_texels() {
    let image = Image::from_fn(3, 5, |x, _| x as u32 * 120);
    let mipmaps = Texture::new(&image).mipmaps();
    assert!(mipmaps[0] == image);
    assert_eq!([mipmaps[1].pixels(), mipmaps[2].pixels()], [&[120, 120][..], &[120]]);
    assert_eq!(Texture::new(&Image::new(0, 3)).mipmaps()[0].pixels(), [u32::MAX]);
    assert_eq!(Texture::new(&Image::new(9000, 1)).mipmaps()[0].width(), 8192);
}

#[test]
fn just_over_a_power_of_two_takes_just_more_memory() {
    let held = [true, false, false, false, false, false];
    let mirrored = Sampler::default().with_wrap([Wrap::Mirror; 2]);
    let bytes = |side| Texture::bytes_for([side; 2], held, mirrored);
    assert!(bytes(1025) < bytes(1024) / 50 * 51 && bytes(1024) < 7 << 20);
}

/// A wall that fills a square frame, with these texture coordinates at two of its corners.
fn wall(material: Material, [first, last]: [Vec2; 2]) -> Scene {
    let corners =
        [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| vec3(x, y, 1.0));
    let mesh = shapes::quad(corners, first, last);
    Scene::default().with_instances(vec![instance(mesh, material, Affine3A::IDENTITY)])
}

#[test]
fn coordinates_far_from_zero_give_the_same_picture() {
    for side in [256, 100] {
        let image = Image::from_fn(side, side, |x, y| ((x * y % 251) * 0x1_0101) as u32);
        let material = unlit(Vec3::ONE).with_texture(Some(Arc::new(Texture::new(&image))));
        let scene = |at: f32| wall(material.clone(), [at, at + 0.5].map(Vec2::splat));
        for (options, far) in every_backend().flat_map(|it| [1e3, -5e4, 1e6].map(|far| (it, far))) {
            let [near, far] = [0.0, far].map(|at| draw(&scene(at), [200, 200], options));
            assert!(near == far, "{side}, {options:?}");
        }
    }
}

/// White where `is_solid`, and clear black elsewhere.
fn cutout(cutoff: Option<f32>, is_solid: impl Fn(usize, usize) -> bool) -> Material {
    let image = Image::from_fn(128, 128, |x, y| if is_solid(x, y) { u32::MAX } else { 0 });
    let maps =
        Maps::default().with_color(Some(&image)).with_is_see_through(true).with_cutoff(cutoff);
    let texture = Texture::from_maps(&maps, Sampler::default()).map(Arc::new);
    let blend = if cutoff.is_some() { Blend::Opaque } else { Blend::Alpha };
    unlit(Vec3::ONE).with_texture(texture).with_cutoff(cutoff).with_blend(blend)
}

#[test]
fn leaves_and_fences_cover_as_much_from_any_distance() {
    let mut random = Random::new(1);
    let leaves = Vec::from_iter((0..1024).map(|_| random.between(0.0, 1.0) < 0.3));
    let leaves = cutout(Some(0.5), |x, y| leaves[y / 4 * 32 + x / 4]);
    let fence = cutout(Some(0.5), |x, y| x % 16 < 3 || y % 16 < 2);
    for (name, material) in [("leaves", leaves), ("fence", fence)] {
        for repeats in [1.0, 3.3, 7.0, 19.0, 47.0, 301.0] {
            let scene = wall(material.clone(), [Vec2::ZERO, Vec2::splat(repeats)]);
            let pixels = draw(&scene, [200, 200], Options::default());
            let percent = pixels.iter().filter(|&&pixel| pixel != 0).count() / 400;
            assert!((17..42).contains(&percent), "{name}, {repeats} times: {percent}%");
        }
    }
}

#[test]
fn white_cutouts_have_no_dark_fringe() {
    for (cutoff, repeats) in
        [None, Some(0.5)].into_iter().flat_map(|it| [0.1, 2.7, 11.0].map(|n| (it, n)))
    {
        let material = cutout(cutoff, |x, y| (x / 5 + y / 7) % 3 == 0);
        let scene = wall(material, [Vec2::ZERO, Vec2::splat(repeats)]).with_background(Vec3::ONE);
        let darkest = draw(&scene, [100, 100], Options::default()).into_iter().min();
        assert_eq!(darkest, Some(0xFF_FFFF), "{cutoff:?}, {repeats} times");
    }
}

#[test]
fn a_texture_that_fills_the_frame_texel_for_pixel_comes_out_unchanged() {
    // Small and large pictures, and those with further maps, are each stored in their own way.
    for (width, is_packed) in [(128, false), (4096, false), (128, true), (100, false), (201, true)]
    {
        let image = Image::from_fn(width, 128, |x, y| {
            (x as u32 * 2 % 256) << 16 | (y as u32 * 2) << 8 | ((x ^ y) as u32 % 2 * 255)
        });
        let maps =
            Maps::default().with_color(Some(&image)).with_normal(is_packed.then_some(&image));
        let texture = Texture::from_maps(&maps, Sampler::default()).map(Arc::new);
        let place = Affine3A::from_translation(Vec3::Z)
            * Affine3A::from_scale(vec3(width as f32 / 128.0, 1.0, 1.0));
        let wall = instance(square(1.0), unlit(Vec3::ONE).with_texture(texture), place);
        let scene = Scene::default().with_instances(vec![wall]);
        for options in every_backend() {
            for filter in
                [Filter::Nearest, Filter::Bilinear, Filter::Trilinear, Filter::Anisotropic]
            {
                let pixels = draw(&scene, [width, 128], options.with_filter(filter));
                assert!(pixels == image.pixels(), "{width}, {is_packed}, {filter:?}, {options:?}");
            }
        }
    }
}

#[test]
fn a_shared_texture_gives_back_each_of_its_maps() {
    let [color, finish, specular, emissive] = [3, 5, 7, 11]
        .map(|seed: u32| Image::from_fn(32, 16, |x, y| (x * 97 + y * y) as u32 * 0x1_0305 * seed));
    // Half way from outward to right, and twice too short.
    let normal = Image::from_fn(32, 16, |_, _| 0xFFAD_80AD);
    let maps = (Maps::default().with_color(Some(&color)).with_normal(Some(&normal)))
        .with_metallic_roughness(Some(&finish))
        .with_specular(Some(&specular))
        .with_emissive(Some(&emissive));
    let shared = Texture::from_maps(&maps, Sampler::default()).unwrap();
    for (map, image) in
        [(Map::Color, &color), (Map::Specular, &specular), (Map::Emissive, &emissive)]
    {
        assert!(shared.mipmaps_of(map) == Texture::new(image).mipmaps(), "{map:?}");
    }
    let green_and_blue =
        |image: &Image| Vec::from_iter(image.pixels().iter().map(|it| it & 0xFFFF));
    assert_eq!(
        green_and_blue(&shared.mipmaps_of(Map::MetallicRoughness)[0]),
        green_and_blue(&finish)
    );
    let [_, x, y, z] = shared.mipmaps_of(Map::Normal)[0].pixel(3, 4).to_be_bytes();
    assert!(x.abs_diff(218) <= 1 && y.abs_diff(128) <= 1 && z.abs_diff(218) <= 1, "{x} {y} {z}");
}

#[test]
fn only_maps_of_one_size_share_a_texture() {
    let [small, large, empty] = [4, 8, 0].map(|side| Image::new(side, side));
    let shares = |color, normal| {
        let maps = Maps::default().with_color(color).with_normal(normal);
        Texture::from_maps(&maps, Sampler::default()).is_some()
    };
    assert!(shares(Some(&small), Some(&small)) && shares(None, Some(&large)));
    assert!(
        !shares(Some(&small), Some(&large)) && !shares(None, None) && !shares(Some(&empty), None)
    );
}

#[test]
fn black_and_white_average_to_half_the_light() {
    let image = Image::from_fn(2, 1, |x, _| [0, u32::MAX][x]);
    let mean = |is_linear| {
        let maps = Maps::default().with_color(Some(&image)).with_linear_light(is_linear);
        Texture::from_maps(&maps, Sampler::default()).unwrap().mipmaps()[1].pixel(0, 0)
    };
    assert_eq!([mean(false), mean(true)], [0x8080_8080, 0x80BC_BCBC]);
}

seeded!(large_textures_match_the_reference_in_every_smooth_filter, 2 of 12);
fn large_textures_match_the_reference_in_every_smooth_filter(seed: u64) {
    let mut random = Random::new(seed);
    let mut scene = random.scene();
    let texels: Vec<_> = (0..4099).map(|_| pack_color(random.vector(0.3, 0.7), 1.0)).collect();
    let image = Image::from_fn(1024, 512, |x, y| texels[(x / 4 + y / 4 * 263) % texels.len()]);
    let wrap = [(); 2].map(|()| random.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
    let texture = Arc::new(Texture::with_sampler(&image, Sampler::default().with_wrap(wrap)));
    for instance in &mut scene.instances {
        Arc::make_mut(&mut instance.material).texture = Some(texture.clone());
    }
    for filter in [Filter::Trilinear, Filter::Anisotropic] {
        let reference = reference::render(&scene, SMALL[0], SMALL[1], filter);
        for options in every_backend().map(|options| options.with_filter(filter)) {
            let difference = difference(&draw(&scene, SMALL, options), &reference);
            let is_close = difference.psnr > 48.0 && difference.outliers < 20;
            assert!(
                is_close && difference.compared > 0.9,
                "seed {seed}, {options:?}: {difference:?}"
            );
        }
    }
}

#[test]
fn a_floor_at_a_grazing_angle_is_truer_with_the_anisotropic_filter() {
    let boards = Image::from_fn(64, 64, |x, _| if x % 16 < 8 { 0xFF30_3030 } else { 0xFFD0_D0D0 });
    let corners = [(-9.0, 6.0), (9.0, 6.0), (-9.0, 1.0), (9.0, 1.0)].map(|(x, z)| vec3(x, -1.0, z));
    let floor = shapes::quad(corners, Vec2::ZERO, Vec2::new(18.0, 15.0));
    let material = unlit(Vec3::ONE).with_texture(Some(Arc::new(Texture::new(&boards))));
    let scene =
        Scene::default().with_instances(vec![instance(floor, material, Affine3A::IDENTITY)]);
    // Sixty-four samples of each pixel, in the rows that show only floor.
    let (fine, floor) = (draw(&scene, [1024, 1024], Options::default()), 128 * 78..128 * 128);
    let mean = |pixel: usize| {
        let first = pixel / 128 * 8 * 1024 + pixel % 128 * 8;
        (0..64).map(|at| fine[first + at / 8 * 1024 + at % 8] & 0xFF).sum::<u32>() / 64 * 0x1_0101
    };
    let truth: Vec<_> = floor.clone().map(mean).collect();
    for options in every_backend() {
        let [blurred, sharp] = [Filter::Trilinear, Filter::Anisotropic].map(|it| {
            psnr(&draw(&scene, [128, 128], options.with_filter(it))[floor.clone()], &truth)
        });
        assert!(sharp > blurred + 3.0, "{sharp} dB against {blurred}, {options:?}");
    }
}
