//! Open space: stars, a nebula, a sun and a ringed planet.

use glam::{Vec3, Vec3Swizzles, vec3};

use super::Theme;
use crate::raster::CubeMap;
use crate::textures::brush::{IS_FUZZING, ramp, random, rgb, sphere_fbm};
use crate::textures::planet::Planet;

const SIDE: usize = if IS_FUZZING { 4 } else { 512 };

pub(super) fn paint(theme: &Theme) -> CubeMap {
    let to_sun = theme.to_sun.normalize();
    let planet = Planet::new(theme.to_planet, to_sun, theme.planet);
    CubeMap::from_fn(SIDE, |to| {
        let from_sun = to.distance_squared(to_sun);
        let sun = theme.sunlight * (1.3 / (1.0 + 260.0 * from_sun) + 0.2 / (1.0 + 7.0 * from_sun));
        planet.over(to, nebula(theme, to) + stars(to) + sun)
    })
}

fn nebula(theme: &Theme, to: Vec3) -> Vec3 {
    let (swirl, off_band) = (sphere_fbm(to, 1, 410), to.dot(theme.pole));
    let hue = theme.nebula[0].lerp(theme.nebula[1], ramp(-0.6, 0.6, swirl + 0.5 * to.x));
    let (band, haze) = (ramp(0.8, 0.0, off_band.abs()), rgb(0x030409) + hue * 0.07);
    if band == 0.0 {
        return haze;
    }
    let clouds = sphere_fbm(to + 0.07 * swirl, 5, 400);
    let density = band * ramp(-0.9, 0.9, clouds);
    let dust = ramp(0.16, 0.0, (off_band + 0.25 * clouds).abs());
    haze + (hue * density * 0.75 + rgb(0xffd8c0) * density.powi(4) * 0.22) * (1.0 - 0.75 * dust)
}

/// One in each cell of a grid, where the sphere passes near enough to it.
fn stars(to: Vec3) -> Vec3 {
    let layer = |(across, reach, strength, seed): (f32, f32, f32, u32)| {
        let place = (to + 1.0) * across;
        let cell = place.as_uvec3();
        let throw = |nth: u32| random(cell.xy(), 8 * cell.z + seed + nth);
        let centre = cell.as_vec3() + reach + (1.0 - 2.0 * reach) * vec3(throw(0), throw(1), 0.5);
        let light = ramp(reach, 0.0, place.distance(centre));
        if light == 0.0 {
            return Vec3::ZERO;
        }
        rgb(0xa8c4ff).lerp(rgb(0xffe6c8), throw(2)) * light * strength * throw(3).powi(3)
    };
    [(70.0, 0.26, 0.8, 0), (24.0, 0.13, 2.4, 4)].map(layer).into_iter().sum()
}
