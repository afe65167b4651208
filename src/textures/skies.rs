//! The skies, and the steel room as metal mirrors it.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, vec3};

use super::brush::{IS_FUZZING, cell, fbm, ramp, random, rgb};
use super::daylight::Sky;
use super::planet::Planet;
use crate::raster::CubeMap;

const SKY_SIDE: usize = if IS_FUZZING { 4 } else { 512 };
/// The side of a sky with nothing sharp in it.
const SOFT_SIDE: usize = SKY_SIDE / 2;

const TO_MOON: Vec3 = Sky::Night.daylight().to_light;
const NIGHT_HAZE: Vec3 = Sky::Night.daylight().haze;

/// Stars, a nebula and the moon over mountains.
pub fn night() -> CubeMap {
    CubeMap::from_fn(SKY_SIDE, |to| {
        if to.y <= 0.0 {
            return below(to, NIGHT_HAZE, rgb(0x0a0d1e));
        }
        // Stereographic, so that stars stay round.
        let place = 0.5 + 0.5 * to.xz() / (1.0 + to.y);
        let (nebula, density) = nebula(to, place);
        let air = rgb(0x04050f).lerp(rgb(0x2c3468), ramp(0.45, -0.1, to.y));
        let sky = air + (nebula + stars(place, density)) * ramp(0.0, 0.3, to.y);
        mountains(to, moon(to, sky), [rgb(0x1a2046), rgb(0x0a0d1e)], NIGHT_HAZE)
    })
}

/// The nebula's light, and how thick it is from 0 to 1.
fn nebula(to: Vec3, place: Vec2) -> (Vec3, f32) {
    let off_band = to.dot(vec3(0.55, -0.66, -0.51));
    let band = ramp(0.62, 0.0, off_band.abs());
    if band == 0.0 {
        return (Vec3::ZERO, 0.0);
    }
    let swirl = fbm(place, UVec2::splat(8), 2, 310);
    let clouds = fbm(place + 0.04 * swirl + 0.1, UVec2::splat(8), 5, 300);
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
    let seas = ramp(-0.1, 0.3, fbm(0.5 + 0.4 * face, UVec2::splat(4), 4, 340));
    let rock = rgb(0xf6f8ff).lerp(rgb(0xa4aec8), seas) * (1.0 - 0.15 * distance.powi(4));
    sky.lerp(rock, ramp(1.0, 0.95, distance))
}

/// The colours of a sky with a sun in it.
pub struct Weather {
    sky: Sky,
    zenith: Vec3,
    /// Low down: away from the sun, and toward it.
    horizon: [Vec3; 2],
    glare: Vec3,
    /// Lit, and in their own shade.
    clouds: [Vec3; 2],
    /// What is added to the clouds' thickness.
    cover: f32,
    ridges: [Vec3; 2],
    /// The texels along each side of the cube map.
    side: usize,
}

/// The sun and clouds over hills.
pub const DAY: Weather = Weather {
    sky: Sky::Day,
    zenith: rgb(0x1f5cba),
    horizon: [rgb(0xb4d0e2); 2],
    glare: rgb(0xffe9b8),
    clouds: [rgb(0xe6e6e4), rgb(0x8ea0bc)],
    cover: 0.0,
    ridges: [rgb(0x7c9cba), rgb(0x4c7670)],
    side: SKY_SIDE,
};

pub const DUSK: Weather = Weather {
    sky: Sky::Dusk,
    zenith: rgb(0x262a66),
    horizon: [rgb(0xc0688c), rgb(0xff9438)],
    glare: rgb(0xffa850),
    clouds: [rgb(0xff9c68), rgb(0x583c6c)],
    cover: -0.03,
    ridges: [rgb(0x744468), rgb(0x3c2848)],
    side: SKY_SIDE,
};

pub const DAWN: Weather = Weather {
    sky: Sky::Dawn,
    zenith: rgb(0x4c7cbc),
    horizon: [rgb(0xe0b8c8), rgb(0xffd49c)],
    glare: rgb(0xffd8a0),
    clouds: [rgb(0xffdcc8), rgb(0x9c90b8)],
    cover: -0.1,
    ridges: [rgb(0x9c98bc), rgb(0x6c7498)],
    side: SKY_SIDE,
};

pub const OVERCAST: Weather = Weather {
    sky: Sky::Overcast,
    zenith: rgb(0xb8c0c8),
    horizon: [rgb(0xa4aeb8), rgb(0xc0c4c4)],
    glare: rgb(0x303028),
    clouds: [rgb(0xb0b8c0), rgb(0x5c6674)],
    cover: 0.4,
    ridges: [rgb(0x828e9c), rgb(0x5c6a72)],
    side: SOFT_SIDE,
};

impl Weather {
    pub fn paint(&self) -> CubeMap {
        let (to_sun, haze) = (self.sky.daylight().to_light, self.sky.daylight().haze);
        CubeMap::from_fn(self.side, |to| {
            if to.y <= 0.0 {
                return below(to, haze, self.ridges[1]);
            }
            let from_sun = to.distance(to_sun);
            let glare = self.glare * 0.75 / (1.0 + 40.0 * from_sun * from_sun);
            let disc = self.glare * ramp(0.075, 0.05, from_sun) * 1.5;
            let horizon = self.horizon[0].lerp(self.horizon[1], ramp(1.7, 0.2, from_sun));
            let air = self.zenith.lerp(horizon, (1.0 - to.y).powi(3));
            mountains(to, self.clouds(to, to_sun, air) + glare + disc, self.ridges, haze)
        })
    }

    /// A flat layer, lit on the sides that face the sun.
    fn clouds(&self, to: Vec3, to_sun: Vec3, behind: Vec3) -> Vec3 {
        let (place, cells) = (4.0 + 0.16 * to.xz() / (to.y + 0.16), UVec2::splat(8));
        let clearing = 0.4 * ramp(0.35, 0.0, to.distance(to_sun));
        let thickness = fbm(place, cells, 6, 354) - clearing;
        let cover = ramp(0.04, 0.26, thickness + self.cover) * ramp(0.02, 0.2, to.y);
        if cover == 0.0 {
            return behind;
        }
        let sunward = fbm(place + 0.02 * to_sun.xz(), cells, 3, 354);
        let depth = 0.6 * sunward + 0.6 * thickness + 1.2 * (sunward - thickness) + self.cover;
        behind.lerp(self.clouds[0].lerp(self.clouds[1], ramp(-0.05, 0.75, depth)), cover)
    }
}

/// Stars all round, a small sun and a ringed planet.
pub fn space() -> CubeMap {
    let to_sun = Sky::Space.daylight().to_light;
    let planet = Planet::new(vec3(1.0, 1.0, 2.0), to_sun, [rgb(0xb87848), rgb(0xf0dcb4)]);
    CubeMap::from_fn(SKY_SIDE, |to| {
        // The lower half mirrors the upper, so that nothing is cut where they meet.
        let upper = to.with_y(to.y.abs()).zyx();
        let place = 0.5 + 0.5 * upper.xz() / (1.0 + upper.y);
        let (nebula, density) = nebula(to.zyx(), place - 0.4 * to.y.min(0.0));
        let from_sun = to.distance(to_sun);
        let sun = rgb(0xfff0d8) * 1.6 / (1.0 + 900.0 * from_sun * from_sun);
        planet.over(to, rgb(0x020309) + nebula.zyx() * 0.7 + stars(place, density) + sun)
    })
}

/// The colour below the horizon. The floor hides it, but metal mirrors it.
fn below(to: Vec3, haze: Vec3, ground: Vec3) -> Vec3 {
    haze.lerp(ground, ramp(-0.06, -0.3, to.y))
}

/// A far ridge and a near one before `sky`, with their feet in `haze`.
fn mountains(to: Vec3, sky: Vec3, colors: [Vec3; 2], haze: Vec3) -> Vec3 {
    if to.y > 0.25 {
        return sky;
    }
    let round = 0.5 + 0.45 * to.xz().normalize();
    let ridges = colors.into_iter().zip([(0.12, 360), (0.06, 370)]);
    let land = ridges.fold(sky, |behind, (color, (height, seed))| {
        let crest = height * (1.0 + 1.1 * fbm(round, UVec2::splat(8), 4, seed));
        behind.lerp(color, ramp(0.003, -0.003, to.y - crest))
    });
    land.lerp(haze, ramp(0.085, -0.01, to.y).max(ramp(0.02, 0.0, to.y)))
}

/// The ring of light over pale panels and amber strips.
pub fn range() -> CubeMap {
    CubeMap::from_fn(SKY_SIDE.min(64), |to| {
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
