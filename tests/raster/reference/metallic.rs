//! glTF's material, as appendix B of its specification gives it.

use std::f64::consts::PI;

use glam::DVec3;

pub struct Metallic {
    pub base: DVec3,
    pub metal: f64,
    pub roughness: f64,
    /// Scales what all but metal mirrors square on.
    pub gloss: f64,
}

impl Metallic {
    /// The share of a light that goes to the eye. A light of 1 makes a matt white surface white.
    pub fn reflect(&self, normal: DVec3, to_light: DVec3, to_eye: DVec3) -> DVec3 {
        let halfway = (to_light + to_eye).normalize();
        let alpha_squared = self.roughness.max(1.0 / 16.0).powi(4);
        let height = normal.dot(halfway).max(0.0);
        let distribution =
            alpha_squared / (PI * (height * height * (alpha_squared - 1.0) + 1.0).powi(2));
        let visibility = |direction: DVec3| {
            let cosine = normal.dot(direction).abs();
            (cosine + (alpha_squared + (1.0 - alpha_squared) * cosine * cosine).sqrt()).recip()
        };
        let specular = DVec3::splat(distribution * visibility(to_light) * visibility(to_eye));
        let grazing = (1.0 - to_eye.dot(halfway).abs()).powi(5);
        let dielectric =
            (self.base / PI * 0.96 + specular * 0.04 * self.gloss).lerp(specular, grazing);
        let metal = specular * self.base.lerp(DVec3::ONE, grazing);
        dielectric.lerp(metal, self.metal) * PI * normal.dot(to_light).max(0.0)
    }

    /// What goes to the eye of even light from all sides, and of what is seen in a mirror.
    pub fn surround(&self, ambient: DVec3, mirrored: DVec3) -> DVec3 {
        (self.base * ambient * 0.96 + mirrored * 0.04 * self.gloss)
            .lerp(self.base * mirrored, self.metal)
    }
}

pub fn to_linear(shown: DVec3) -> DVec3 {
    shown.map(|it| if it < 0.040_45 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
}

pub fn to_shown(light: DVec3) -> DVec3 {
    light.map(|it| if it < 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 })
}

/// The same as [`to_linear`], but light beyond white counts as it is.
pub fn light_to_linear(shown: DVec3) -> DVec3 {
    DVec3::select(shown.cmplt(DVec3::ONE), to_linear(shown), shown)
}
