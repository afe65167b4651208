//! Each feature gives the colours and sizes that can be worked out by hand.
//!
//! The eye is at the origin and looks along z. Places are on the plane z = 2, where a unit is 32
//! pixels and (0, 0) is the centre of the middle one.

mod geometry;
mod light;
mod states;

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3};

use crate::support::{color_of, draw, every_backend, instance, soup, square, unlit};

const SIDE: usize = 129;
const MIDDLE: [f32; 2] = [0.0, 0.0];
const AHEAD: Vec3 = vec3(0.0, 0.0, 2.0);
const RED: Vec3 = Vec3::X;
const GREEN: Vec3 = Vec3::Y;
const BLUE: Vec3 = Vec3::Z;
const WHITE: Vec3 = Vec3::ONE;

fn empty() -> Scene {
    Scene::default()
        .with_camera(Camera::default().with_vertical_fov(2.0 * (64.5_f32 / 64.0).atan()))
}

/// A square at depth `z` that reaches `reach` from the middle.
fn sheet(material: Material, z: f32, reach: f32) -> Instance {
    let place = Affine3A::from_translation(Vec3::Z * z) * Affine3A::from_scale(Vec3::splat(reach));
    instance(square(1.0), material, place)
}

fn only(instance: Instance) -> Scene {
    empty().with_instances(vec![instance])
}

fn wall(material: Material) -> Scene {
    only(sheet(material, 2.0, 2.0))
}

/// A white light that comes from this direction.
fn sun(from: Vec3) -> Vec<Light> {
    vec![Light::directional(-from, WHITE)]
}

/// One row of texels, which are read with no filter.
fn stripes(colors: &[Vec4], wrap: Wrap) -> Option<Arc<Texture>> {
    let image =
        Image::from_fn(colors.len(), 1, |x, _| pack_color(colors[x].truncate(), colors[x].w));
    let sampler = Sampler::default().with_wrap([wrap; 2]).with_filter(Filter::Nearest);
    Some(Arc::new(Texture::with_sampler(&image, sampler)))
}

fn plain(color: Vec3) -> Option<Arc<Texture>> {
    stripes(&[color.extend(1.0)], Wrap::Repeat)
}

fn red_and_blue(wrap: Wrap) -> Material {
    unlit(WHITE).with_texture(stripes(&[RED.extend(1.0), BLUE.extend(1.0)], wrap))
}

/// Each direction's colour is half of it, plus a half.
fn compass() -> Arc<CubeMap> {
    Arc::new(CubeMap::from_fn(64, |direction| direction * 0.5 + 0.5))
}

#[track_caller]
fn assert_colors(scene: &Scene, expected: &[([f32; 2], Vec3)]) {
    for options in every_backend() {
        for (exact, levels) in [(true, 1.5), (false, 3.5)] {
            let pixels = draw(scene, [SIDE; 2], options.with_exact(exact));
            for &([x, y], color) in expected {
                let (column, row) = ((64.0 + 32.0 * x) as usize, (64.0 - 32.0 * y) as usize);
                let seen = color_of(pixels[row * SIDE + column]);
                let is_close = seen.abs_diff_eq(color, levels / 255.0);
                assert!(is_close, "{seen} at ({x}, {y}), not {color}; {options:?}, exact {exact}");
            }
        }
    }
}

#[track_caller]
fn assert_greys(scene: &Scene, expected: &[([f32; 2], f32)]) {
    let colors: Vec<_> = expected.iter().map(|&(at, grey)| (at, Vec3::splat(grey))).collect();
    assert_colors(scene, &colors);
}

/// Checks the left, bottom, right and top of all that is not black, to a pixel.
#[track_caller]
fn assert_extent(scene: &Scene, expected: [f32; 4]) {
    for options in every_backend() {
        let pixels = draw(scene, [SIDE; 2], options);
        let places = (0..SIDE * SIDE)
            .filter(|&index| pixels[index] != 0)
            .map(|index| vec2((index % SIDE) as f32 - 64.0, 64.0 - (index / SIDE) as f32) / 32.0);
        let (low, high) =
            (places.clone().fold(Vec2::MAX, Vec2::min), places.fold(Vec2::MIN, Vec2::max));
        let seen = Vec4::from((low, high));
        assert!(seen.abs_diff_eq(expected.into(), 1.01 / 32.0), "{seen}, {options:?}");
    }
}

fn billboard(material: Material, billboard: Billboard) -> Scene {
    empty().with_billboards(vec![Billboards::new(Arc::new(material), vec![billboard])])
}
