//! A ringed planet, for skies.

use glam::{UVec2, Vec2, Vec3, vec3};

use super::brush::{fbm, noise, ramp, sphere_fbm};

/// The planet is a ball of this radius, one unit away.
const PLANET: f32 = 0.27;
const RINGS: [f32; 2] = [1.3 * PLANET, 2.05 * PLANET];

pub struct Planet {
    centre: Vec3,
    axis: Vec3,
    to_sun: Vec3,
    colors: [Vec3; 2],
}

impl Planet {
    /// `colors` are those of its dark and its pale belts.
    pub fn new(to_planet: Vec3, to_sun: Vec3, colors: [Vec3; 2]) -> Self {
        let centre = to_planet.normalize();
        let axis = (vec3(0.4, 1.0, 0.0).reject_from(centre).normalize() - 0.3 * centre).normalize();
        Self { centre, axis, to_sun: to_sun.normalize(), colors }
    }

    /// What is seen along `to`, with `sky` behind it.
    pub fn over(&self, to: Vec3, sky: Vec3) -> Vec3 {
        let along = to.dot(self.centre);
        if along < 0.8 {
            return sky;
        }
        let miss = (1.0 - along * along).max(0.0).sqrt();
        let depth = along - (PLANET * PLANET - miss * miss).max(0.0).sqrt();
        let normal = (to * depth - self.centre).normalize();
        let daylight = ramp(-0.25, 0.7, normal.dot(self.to_sun));
        let air = self.colors[0].lerp(Vec3::ONE, 0.35) * (0.12 + daylight);
        let sky = sky + air * 0.6 * ramp(PLANET + 0.025, PLANET - 0.01, miss);
        let ground = self.ground(normal) * (0.05 + 0.7 * daylight);
        let globe = ground.lerp(air, 0.6 * ramp(0.85 * PLANET, 1.03 * PLANET, miss));
        let seen = sky.lerp(globe, ramp(PLANET + 0.002, PLANET - 0.002, miss));
        let ring_depth = self.centre.dot(self.axis) / to.dot(self.axis);
        let is_hidden = ring_depth < 0.0 || (miss < PLANET && ring_depth > depth);
        if is_hidden { seen } else { self.rings(to * ring_depth - self.centre, seen) }
    }

    fn ground(&self, normal: Vec3) -> Vec3 {
        let latitude = normal.dot(self.axis) + 0.05 * sphere_fbm(normal, 3, 430);
        let belts = fbm(Vec2::new(1.0 + 0.5 * latitude, 0.3), UVec2::splat(16), 3, 420);
        self.colors[0].lerp(self.colors[1], ramp(-0.5, 0.5, belts))
    }

    /// `offset` is from the planet's centre.
    fn rings(&self, offset: Vec3, behind: Vec3) -> Vec3 {
        let share = (offset.length() - RINGS[0]) / (RINGS[1] - RINGS[0]);
        if !(0.0..1.0).contains(&share) {
            return behind;
        }
        let grooves = 0.55 + 0.35 * noise(Vec2::new(share, 0.0), UVec2::splat(16), 440);
        let cover = grooves * ramp(0.0, 0.08, share) * ramp(1.0, 0.92, share);
        let is_sunward = offset.dot(self.to_sun) > 0.0;
        let clearance = if is_sunward { 1.0 } else { offset.reject_from(self.to_sun).length() };
        behind.lerp(self.colors[1] * (0.08 + 0.5 * ramp(0.93, 1.05, clearance / PLANET)), cover)
    }
}
