//! Light from every direction, prepared for glTF's material.

use std::f32::consts::TAU;

use glam::{Mat3A, Vec3, Vec3A};

use super::cube_map::{direction, locate, neighbours};
use super::simd::{Floats, Simd, Vectors};
use super::{CubeMap, pack_color, parallel};

/// The texels along a side of what a surface mirrors, at even steps of roughness from 0 to 1.
const SIDES: [usize; 6] = [128, 64, 32, 16, 16, 8];
/// The rays that blur one texel. Each step of roughness blurs the one before, so few are enough.
const BLUR_RAYS: usize = 48;
/// The rays that find the scattered light.
const SCATTER_RAYS: usize = 8192;
/// No light that is kept is stronger than this many times white.
const BRIGHTEST: f32 = 40.0;

/// The light round a scene. It lights matt surfaces from all sides, and each pixel mirrors it as
/// sharply as its roughness allows. Only [`Lighting::MetallicRoughness`](super::Lighting) uses it.
#[derive(Debug)]
pub struct Environment {
    /// Each mipmap is for one roughness, and holds [compressed](compress) light.
    pub(super) mirrored: CubeMap,
    /// The light on a matt surface, as the factors of its normal's [`terms`].
    scattered: [Vec3A; 10],
}

/// Six faces of linear light, laid out as those of a [`CubeMap`].
struct Faces {
    side: usize,
    texels: Vec<Vec3A>,
}

impl Environment {
    /// `light` gives the linear light that comes from each unit direction, where 1 is white. Up to 40
    /// is kept. It is sampled about once a degree, so a sun belongs among the scene's lights instead.
    pub fn from_fn(light: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        let kept = |part: f32| if part > 0.0 { part.min(BRIGHTEST) } else { 0.0 };
        let light = |it: Vec3A| Vec3A::from(light(it.into()).map(kept));
        let mut levels = vec![Faces::new(SIDES[0], light)];
        for (level, &side) in SIDES.iter().enumerate().skip(1) {
            let alpha = |level: usize| (level as f32 / (SIDES.len() - 1) as f32).powi(2);
            let more = (alpha(level).powi(2) - alpha(level - 1).powi(2)).sqrt();
            levels.push(levels[level - 1].blurred(side, more));
        }
        let compressed = |it: &Faces| (it.side, it.texels.iter().copied().map(compress).collect());
        let mirrored = CubeMap::from_levels(levels.iter().map(compressed));
        Self { mirrored, scattered: scattering(light) }
    }

    /// The light that a matt white surface sends on, for unit normals.
    #[inline(always)]
    pub(super) fn scattered<S: Simd>(&self, Vectors { x, y, z }: Vectors<S>) -> Vectors<S> {
        let mut sum = Vectors::splat(&self.scattered[0]);
        let terms = [x, y, z, x * x, y * y, z * z, x * y, y * z, z * x];
        for (factor, term) in self.scattered[1..].iter().zip(terms) {
            sum = Vectors::splat(factor).mul_add(term, sum);
        }
        Vectors::new(sum.x.at_least(0.0), sum.y.at_least(0.0), sum.z.at_least(0.0))
    }
}

impl Faces {
    fn new(side: usize, light: impl Fn(Vec3A) -> Vec3A + Sync) -> Self {
        let texel = |index| light(direction(side, index).into());
        Self { side, texels: parallel::tabulate(6 * side * side, 32, texel) }
    }

    /// What a GGX surface of this `alpha` mirrors of them, seen square on.
    fn blurred(&self, side: usize, alpha: f32) -> Self {
        let ray = |(share, turn): (f32, f32)| {
            let cosine = ((1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share)).sqrt();
            on_sphere(2.0 * cosine * cosine - 1.0, turn)
        };
        let rays = Vec::from_iter(spiral(BLUR_RAYS).map(ray).filter(|ray| ray.z > 0.0));
        let total: f32 = rays.iter().map(|ray| ray.z).sum();
        Self::new(side, |normal| {
            let (across, down) = normal.any_orthonormal_pair();
            let axes = Mat3A::from_cols(across, down, normal);
            rays.iter().map(|&ray| self.light(axes * ray) * ray.z).sum::<Vec3A>() / total
        })
    }

    fn light(&self, direction: Vec3A) -> Vec3A {
        let (face, place) = locate(direction.into());
        let [(left, right, across), (top, bottom, down)] =
            [place.x, place.y].map(|along| neighbours(along, self.side));
        let row = |y: usize| {
            let row = &self.texels[(face * self.side + y) * self.side..];
            row[left].lerp(row[right], across)
        };
        row(top).lerp(row(bottom), down)
    }
}

/// Spherical harmonics up to the second order, which hold all but 1% of a cosine's lobe. They make
/// the lobe 3/32 + t/2 + 15t²/32, where t is the cosine.
fn scattering(light: impl Fn(Vec3A) -> Vec3A) -> [Vec3A; 10] {
    const WEIGHTS: [f32; 10] = [0.375, 2.0, 2.0, 2.0, 1.875, 1.875, 1.875, 3.75, 3.75, 3.75];
    let mut sums = [Vec3A::ZERO; 10];
    for (share, turn) in spiral(SCATTER_RAYS) {
        let ray = on_sphere(2.0 * share - 1.0, turn);
        let light = light(ray) / SCATTER_RAYS as f32;
        for ((sum, term), weight) in sums.iter_mut().zip(terms(ray)).zip(WEIGHTS) {
            *sum += light * (term * weight);
        }
    }
    sums
}

fn terms(direction: Vec3A) -> [f32; 10] {
    let [x, y, z] = direction.to_array();
    [1.0, x, y, z, x * x, y * y, z * z, x * y, y * z, z * x]
}

/// Even steps from 0 to 1, each with an angle that is the golden one further round.
fn spiral(count: usize) -> impl Iterator<Item = (f32, f32)> {
    let turn = |index: usize| (index as f64 * 0.618_033_988_75).fract() as f32 * TAU;
    (0..count).map(move |index| ((index as f32 + 0.5) / count as f32, turn(index)))
}

fn on_sphere(z: f32, turn: f32) -> Vec3A {
    let radius = (1.0 - z * z).max(0.0).sqrt();
    Vec3A::new(radius * turn.cos(), radius * turn.sin(), z)
}

/// Fits any light into a pixel, with steps that grow as it does.
fn compress(light: Vec3A) -> u32 {
    pack_color((light / (1.0 + light.max_element())).map(f32::sqrt).into(), 1.0)
}

/// The reverse of [`compress`].
#[inline(always)]
pub(super) fn expand<S: Simd>(compressed: Vectors<S>) -> Vectors<S> {
    let squared = compressed.times(compressed);
    let room = Floats::splat(1.0) - squared.x.max(squared.y).max(squared.z);
    squared * room.at_least(0.5 / BRIGHTEST).recip()
}
