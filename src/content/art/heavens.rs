//! The skies of the night and day rooms, and the steel room as metal mirrors it.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, vec3};

use super::brush::{billows, cell, ramp, random, rgb};
use crate::raster::CubeMap;

const SKY_SIDE: usize = 512;

/// Each lies ahead of the classic start, so that shadows fall toward the player.
pub const TO_MOON: Vec3 = vec3(0.48, 0.6, -0.64);
pub const TO_SUN: Vec3 = vec3(-0.6, 0.64, -0.48);
/// The colour of the horizon and all below it, which far ground fades into.
pub const NIGHT_HAZE: Vec3 = rgb(0x141a36);
pub const DAY_HAZE: Vec3 = rgb(0xb4cbd6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sky {
    Night,
    Day,
}

impl Sky {
    pub fn paint(self) -> CubeMap {
        match self {
            Self::Night => night(),
            Self::Day => day(),
        }
    }
}

/// Stars, a nebula and the moon over mountains.
pub fn night() -> CubeMap {
    CubeMap::from_fn(SKY_SIDE, |to| {
        if to.y <= 0.0 {
            return NIGHT_HAZE;
        }
        // Stereographic, so that stars stay round.
        let place = 0.5 + 0.5 * to.xz() / (1.0 + to.y);
        let (nebula, density) = nebula(to, place);
        let air = rgb(0x04050f).lerp(rgb(0x2c3468), ramp(0.45, -0.1, to.y));
        let sky = air + (nebula + stars(place, density)) * ramp(0.0, 0.3, to.y);
        mountains(to, moon(to, sky), [rgb(0x1a2046), rgb(0x0a0d1e)], NIGHT_HAZE)
    })
}

/// Its light, and how thick it is from 0 to 1.
fn nebula(to: Vec3, place: Vec2) -> (Vec3, f32) {
    let off_band = to.dot(vec3(0.55, -0.66, -0.51));
    let band = ramp(0.62, 0.0, off_band.abs());
    if band == 0.0 {
        return (Vec3::ZERO, 0.0);
    }
    let swirl = billows(place, UVec2::splat(8), 2, 310);
    let clouds = billows(place + 0.04 * swirl + 0.1, UVec2::splat(8), 5, 300);
    let density = band * ramp(-0.6, 0.6, clouds);
    let dust = ramp(0.13, 0.0, (off_band + 0.3 * clouds + 0.1 * swirl).abs());
    let hue = rgb(0x1c5aa8).lerp(rgb(0x9c2c94), ramp(-0.35, 0.35, swirl));
    let light = hue * density * 0.8 + rgb(0xffc8b0) * density.powi(4) * 0.4;
    (light * (1.0 - 0.7 * dust), density)
}

fn stars(place: Vec2, density: f32) -> Vec3 {
    let layer = |(across, reach, strength, seed): (f32, f32, f32, u32)| {
        let (index, within) = cell(place * across, 1.0);
        let centre = 0.25 + 0.5 * Vec2::new(random(index, seed), random(index, seed + 1));
        let light = ramp(reach, 0.0, within.distance(centre));
        if light == 0.0 {
            return Vec3::ZERO;
        }
        let tint = rgb(0xa8c4ff).lerp(rgb(0xffe6c8), random(index, seed + 2));
        tint * light * strength * random(index, seed + 3).powi(4)
    };
    [(190.0, 0.25, 0.6 + density, 320), (48.0, 0.08, 3.0, 330)].map(layer).into_iter().sum()
}

fn moon(to: Vec3, sky: Vec3) -> Vec3 {
    const RADIUS: f32 = 0.11;
    let distance = to.distance(TO_MOON) / RADIUS;
    let sky = sky + rgb(0x7890d0) * 0.5 / (1.0 + 0.6 * distance * distance);
    if distance > 1.0 {
        return sky;
    }
    let (across, down) = TO_MOON.any_orthonormal_pair();
    let face = Vec2::new(to.dot(across), to.dot(down)) / RADIUS;
    let seas = ramp(-0.1, 0.3, billows(0.5 + 0.4 * face, UVec2::splat(4), 4, 340));
    let rock = rgb(0xf6f8ff).lerp(rgb(0xa4aec8), seas) * (1.0 - 0.15 * distance.powi(4));
    sky.lerp(rock, ramp(1.0, 0.95, distance))
}

/// The sun and clouds over hills.
pub fn day() -> CubeMap {
    CubeMap::from_fn(SKY_SIDE, |to| {
        if to.y <= 0.0 {
            return DAY_HAZE;
        }
        let from_sun = to.distance(TO_SUN);
        let glare = rgb(0xffe9b8) * 0.75 / (1.0 + 40.0 * from_sun * from_sun);
        let blue = rgb(0x1f5cba).lerp(rgb(0xb4d0e2), (1.0 - to.y).powi(3));
        let sky = clouds(to, blue) + glare + ramp(0.075, 0.05, from_sun);
        mountains(to, sky, [rgb(0x7c9cba), rgb(0x4c7670)], DAY_HAZE)
    })
}

/// A flat layer, lit on the sides that face the sun.
fn clouds(to: Vec3, behind: Vec3) -> Vec3 {
    let (place, cells) = (4.0 + 0.16 * to.xz() / (to.y + 0.16), UVec2::splat(8));
    let thickness = billows(place, cells, 5, 354) - 0.4 * ramp(0.35, 0.0, to.distance(TO_SUN));
    let cover = ramp(0.04, 0.26, thickness) * ramp(0.02, 0.2, to.y);
    if cover == 0.0 {
        return behind;
    }
    let sunward = billows(place + 0.02 * TO_SUN.xz(), cells, 3, 354);
    let shade = ramp(-0.05, 0.75, 0.6 * sunward + 0.6 * thickness + 1.2 * (sunward - thickness));
    behind.lerp(rgb(0xe6e6e4).lerp(rgb(0x8ea0bc), shade), cover)
}

/// A far ridge and a near one before `sky`, with their feet in `haze`.
fn mountains(to: Vec3, sky: Vec3, colors: [Vec3; 2], haze: Vec3) -> Vec3 {
    if to.y > 0.25 {
        return sky;
    }
    let round = 0.5 + 0.45 * to.xz().normalize();
    let ridges = colors.into_iter().zip([(0.12, 360), (0.06, 370)]);
    let land = ridges.fold(sky, |behind, (color, (height, seed))| {
        let crest = height * (1.0 + 1.1 * billows(round, UVec2::splat(8), 4, seed));
        behind.lerp(color, ramp(0.003, -0.003, to.y - crest))
    });
    land.lerp(haze, ramp(0.05, 0.0, to.y))
}

/// The ring of light over pale panels and amber strips.
pub fn range() -> CubeMap {
    CubeMap::from_fn(64, |to| {
        let band = |middle: f32, half: f32| ramp(1.4 * half, half, (to.y - middle).abs());
        let walls = rgb(0x1c2636).lerp(rgb(0x7888a0), band(0.1, 0.2) * (0.55 + 0.45 * to.x));
        let room = rgb(0x34302c).lerp(walls, ramp(-0.6, -0.5, to.y));
        let lamp = |at: Vec3| ramp(0.3, 0.12, (to - at).with_y(0.35 * (to.y - at.y)).length());
        room + rgb(0xffa826) * (band(-0.25, 0.025) + band(0.55, 0.025))
            + rgb(0xe0eeff) * band(0.92, 0.025)
            + rgb(0xffe8c8) * lamp(vec3(0.8, 0.1, 0.6))
            + rgb(0x70b0ff) * lamp(vec3(-0.9, 0.1, -0.4))
            + rgb(0x70b0ff) * lamp(vec3(-0.75, 0.1, 0.65)) * 0.5
    })
}
