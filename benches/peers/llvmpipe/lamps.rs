//! The lights that shaders get as uniforms, which of them reach an object, and their shadow maps.

use anyhow::{Context as _, Result};
use carom::internals::cli::Size;
use carom::raster::{Camera, Light, LightKind, Lighting, Material, Scene};
use glam::{Mat4, Vec3, Vec4};
use glow::{Context, HasContext};

use super::objects;

pub struct Lamps {
    pub all: Vec<Lamp>,
    pub shadows: Vec<ShadowMap>,
}

pub struct Lamp {
    light: Light,
    pub shape: Shape,
    uniforms: [Vec4; 4],
}

/// What a shader has to do for a lamp.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub is_sun: bool,
    pub has_cone: bool,
    pub attenuates: bool,
    /// Its map's number and side.
    pub shadow: Option<(usize, u32)>,
}

pub struct ShadowMap {
    framebuffer: glow::Framebuffer,
    side: i32,
    pub to_clip: Mat4,
    /// From the world to the map's texels, and depths from 0 to 1.
    pub to_map: Mat4,
}

/// Whether a light is a plain point, which never moves in the scenes and so is compiled in.
pub fn is_constant(light: &Light) -> bool {
    *light == Light::point(light.position, light.color)
}

/// A light's colour as a material's shader needs it: see [`Lighting::MetallicRoughness`].
pub fn strength(light: &Light, scene: &Scene, material: &Material) -> Vec3 {
    if light.is_linear && material.lighting == Lighting::MetallicRoughness {
        return light.color;
    }
    let is_sun = light.kind == LightKind::Directional;
    let convert = |color: Vec3| {
        let converted = for_shader(color, material);
        if is_sun { converted } else { converted.min(color) }
    };
    convert(scene.ambient + light.color) - convert(scene.ambient)
}

/// A colour, in linear light if the material is lit in that.
pub fn for_shader(color: Vec3, material: &Material) -> Vec3 {
    color.map(|part| match part {
        _ if material.lighting != Lighting::MetallicRoughness => part,
        0.040_45.. => ((part + 0.055) / 1.055).powf(2.4),
        _ => part / 12.92,
    })
}

impl Lamps {
    pub fn new(gl: &Context, scene: &Scene) -> Result<Self> {
        let mut shadows = Vec::new();
        for light in &scene.lights {
            let Some(shadow) = light.shadow else { continue };
            if light.kind == LightKind::Directional {
                shadow.region.context("a sun's shadow has no region")?;
            }
            let side = shadow.size as i32;
            let framebuffer = objects::shadow_framebuffer(gl, shadows.len(), side)?;
            shadows.push(ShadowMap { framebuffer, side, to_clip: Mat4::ZERO, to_map: Mat4::ZERO });
        }
        Ok(Self { all: Vec::new(), shadows })
    }

    /// Takes in where this frame's lights are.
    pub fn aim(&mut self, scene: &Scene) {
        self.all.clear();
        let mut maps = self.shadows.iter_mut().enumerate();
        for light in scene.lights.iter().filter(|light| !is_constant(light)) {
            let mut lamp = Lamp::new(light);
            if let Some((index, map)) = light.shadow.and_then(|_| maps.next()) {
                lamp.uniforms[3].w = map.aim(light);
                lamp.shape.shadow = Some((index, map.side as u32));
            }
            self.all.push(lamp);
        }
    }
}

impl Lamp {
    fn new(light: &Light) -> Self {
        let (has_cone, [scale, shift]) = match light.kind {
            LightKind::Spot { inner, outer } => {
                (true, [1.0, -outer.cos()].map(|term| term / (inner.cos() - outer.cos())))
            }
            _ => (false, [0.0; 2]),
        };
        let (is_sun, attenuates) =
            (light.kind == LightKind::Directional, light.attenuation != [1.0, 0.0, 0.0]);
        let uniforms = [
            light.position.extend(light.range.powi(-2)),
            light.color.extend(shift),
            (-light.direction.normalize()).extend(scale),
            Vec3::from(light.attenuation).extend(0.0),
        ];
        Self {
            light: *light,
            shape: Shape { is_sun, has_cone, attenuates, shadow: None },
            uniforms,
        }
    }

    /// As `lamps.glsl` reads them.
    pub fn uniforms(&self, scene: &Scene, material: &Material) -> [Vec4; 4] {
        let [first, color, third, fourth] = self.uniforms;
        [first, strength(&self.light, scene, material).extend(color.w), third, fourth]
    }

    /// Whether its range touches a box, and its cone the ball round that.
    pub fn reaches(&self, centre: Vec3, half_size: Vec3) -> bool {
        let offset = centre - self.light.position;
        let is_in_range = (offset.abs() - half_size).max(Vec3::ZERO).length() < self.light.range;
        let LightKind::Spot { outer, .. } = self.light.kind else { return is_in_range };
        let along = offset.dot(self.light.direction.normalize());
        let across = (offset.length_squared() - along * along).max(0.0).sqrt();
        is_in_range && across * outer.cos() - along * outer.sin() < half_size.length()
    }
}

impl ShadowMap {
    /// Returns a texel's width in the world: for a spot light, at distance 1.
    fn aim(&mut self, light: &Light) -> f32 {
        let up = if light.direction.normalize().y.abs() < 0.9 { Vec3::Y } else { Vec3::Z };
        let camera = Camera::default().with_forward(light.direction).with_up(up);
        let (camera, width) = match (light.kind, light.shadow.and_then(|shadow| shadow.region)) {
            (LightKind::Spot { outer, .. }, _) => {
                let camera = camera.with_position(light.position).with_vertical_fov(2.0 * outer);
                (camera.with_near(light.range / 100.0).with_far(light.range), 2.0 * outer.tan())
            }
            (_, region) => {
                let (centre, radius) = region.unwrap_or_default();
                let camera = camera.with_position(centre).with_near(-radius).with_far(radius);
                (camera.with_orthographic_height(Some(2.0 * radius)), 2.0 * radius)
            }
        };
        let half = Vec3::new(self.side as f32, self.side as f32, 1.0) / 2.0;
        self.to_clip = super::to_clip(&camera, Size { width: 1, height: 1 });
        self.to_map = Mat4::from_translation(half) * Mat4::from_scale(half) * self.to_clip;
        width / self.side as f32
    }

    pub fn bind_and_clear(&self, gl: &Context) {
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.side, self.side);
            gl.depth_mask(true);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }
}
