//! Mipmaps, and which way a texture lies.

use std::sync::Arc;

use carom::raster::{Filter, Image, Scene, Texture};
use glam::{Affine3A, Vec3};

use crate::support::{draw, every_backend, instance, square, unlit};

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
fn other_sizes_are_stretched_to_powers_of_two() {
    let ramp = Texture::new(&Image::from_fn(3, 5, |x, _| x as u32 * 120)).mipmaps().swap_remove(0);
    assert_eq!((ramp.width(), ramp.height()), (4, 8));
    assert_eq!(ramp.pixels()[..4], [0, 75, 165, 240]);
    assert_eq!(Texture::new(&Image::new(0, 3)).mipmaps()[0].pixels(), [u32::MAX]);
    assert_eq!(Texture::new(&Image::new(9000, 1)).mipmaps()[0].width(), 8192);
}

#[test]
fn a_texture_that_fills_the_frame_texel_for_pixel_comes_out_unchanged() {
    let image = Image::from_fn(128, 128, |x, y| {
        (x as u32 * 2) << 16 | (y as u32 * 2) << 8 | ((x ^ y) as u32 % 2 * 255)
    });
    let material = unlit(Vec3::ONE).with_texture(Some(Arc::new(Texture::new(&image))));
    let instances = vec![instance(square(1.0), material, Affine3A::from_translation(Vec3::Z))];
    let scene = Scene::default().with_instances(instances);
    for options in every_backend() {
        for filter in [Filter::Nearest, Filter::Bilinear, Filter::Trilinear] {
            assert!(
                draw(&scene, [128, 128], options.with_filter(filter)) == image.pixels(),
                "{filter:?}, {options:?}"
            );
        }
    }
}
