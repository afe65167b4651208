//! Specular-glossiness as metallic-roughness, by the method that glTF's extension gives for it.

use std::hash::{Hash, Hasher};

use glam::{Vec3, Vec4, vec3};

/// How much of the light that meets it square on anything but metal reflects.
const DIELECTRIC: f32 = 0.04;

/// A surface, or the factors of its maps, in linear light.
#[derive(Clone, Copy, Debug)]
pub struct Glossy {
    pub diffuse: Vec3,
    pub specular: Vec3,
    pub glossiness: f32,
}

impl Glossy {
    /// The surface where its maps have these values. Glossiness is in the alpha of `specular`.
    pub fn scaled(self, diffuse: Vec4, specular: Vec4) -> Self {
        Self {
            diffuse: self.diffuse * diffuse.truncate(),
            specular: self.specular * specular.truncate(),
            glossiness: self.glossiness * specular.w,
        }
    }

    /// Whether it is no metal, whatever its maps hold.
    pub fn is_dielectric(self) -> bool {
        self.specular.max_element() <= DIELECTRIC
    }

    pub fn roughness(self) -> f32 {
        1.0 - self.glossiness
    }

    /// The metalness at which one base colour gives both the diffuse and the specular brightness.
    pub fn metallic(self) -> f32 {
        let (diffuse, specular) = (brightness(self.scattered()), brightness(self.specular));
        if specular <= DIELECTRIC {
            return 0.0;
        }
        let (b, c) = (diffuse + specular - 2.0 * DIELECTRIC, DIELECTRIC - specular);
        (((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC)).clamp(0.0, 1.0)
    }

    pub fn base_color(self) -> Vec3 {
        let metallic = self.metallic();
        let by_diffuse = self.scattered() / (1.0 - metallic).max(1e-4);
        let by_specular = (self.specular - DIELECTRIC * (1.0 - metallic)) / metallic.max(1e-4);
        by_diffuse.lerp(by_specular, metallic * metallic).max(Vec3::ZERO).min(Vec3::ONE)
    }

    /// The base colour of a dielectric that scatters as much.
    fn scattered(self) -> Vec3 {
        self.diffuse * (1.0 - self.specular.max_element()) / (1.0 - DIELECTRIC)
    }

    fn bits(&self) -> [[u32; 3]; 3] {
        let parts = [self.diffuse, self.specular, Vec3::splat(self.glossiness)];
        parts.map(|part| part.to_array().map(f32::to_bits))
    }
}

impl PartialEq for Glossy {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Glossy {}

impl Hash for Glossy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

fn brightness(color: Vec3) -> f32 {
    (color * color).dot(vec3(0.299, 0.587, 0.114)).sqrt()
}
