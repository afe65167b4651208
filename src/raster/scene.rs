//! What the rasterizer draws: plain data, in a left-handed world with y up.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3};

use super::{Mesh, Texture};

/// Everything in one picture. Colours and strengths are not negative.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub camera: Camera,
    pub lights: Vec<Light>,
    /// Opaque instances may come in any order. Blended ones are drawn after them, in this order.
    pub instances: Vec<Instance>,
    /// The colour where nothing is drawn, 0 to 1.
    pub background: Vec3,
}

/// A perspective camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    pub forward: Vec3,
    /// Roughly the top of the picture; not parallel to `forward`.
    pub up: Vec3,
    /// In radians. The frame's shape sets the horizontal field of view.
    pub vertical_fov: f32,
    pub near: f32,
    pub far: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            forward: Vec3::Z,
            up: Vec3::Y,
            vertical_fov: std::f32::consts::FRAC_PI_2,
            near: 0.01,
            far: 100.0,
        }
    }
}

impl Camera {
    /// World to camera space: x right, y up, z ahead.
    pub fn view(&self) -> Mat4 {
        let forward = self.forward.normalize_or_zero();
        glam::camera::lh::view::look_to_mat4(self.position, forward, self.up)
    }

    /// World to Direct3D clip space, for a frame `aspect` times as wide as it is high.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        use glam::camera::lh::proj::directx::perspective;
        perspective(self.vertical_fov, aspect, self.near, self.far) * self.view()
    }
}

/// A point light with no falloff.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    /// Scales both the diffuse and the specular term.
    pub color: Vec3,
}

/// A mesh placed in the world.
#[derive(Clone, Debug)]
pub struct Instance {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub transform: Affine3A,
}

/// How a surface looks: `texture * diffuse * Σ n·L + specular * Σ (n·H)^power`.
#[derive(Clone, Debug)]
pub struct Material {
    /// White if absent.
    pub texture: Option<Arc<Texture>>,
    pub lighting: Lighting,
    pub diffuse: Vec3,
    pub specular: f32,
    /// The Blinn-Phong exponent, at least 1.
    pub power: u32,
    pub blend: Blend,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            texture: None,
            lighting: Lighting::PerPixel,
            diffuse: Vec3::ONE,
            specular: 0.0,
            power: 1,
            blend: Blend::Opaque,
        }
    }
}

/// Where the lighting equation is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// Nowhere: the colour is `texture * diffuse`.
    Unlit,
    /// At the vertices, diffuse only, and interpolated.
    PerVertex,
    /// At each pixel, from normals and light directions that were made unit length at the vertices
    /// and not again, as Microsoft's sample does.
    VertexDirections,
    /// At each pixel, from unit vectors.
    PerPixel,
}

/// How a surface combines with what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    Opaque,
    /// Mixed by the texture's alpha. It is hidden by opaque surfaces and hides nothing itself.
    Alpha,
}
