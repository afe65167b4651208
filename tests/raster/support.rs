//! Random scenes, and ways to draw and compare them.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, DVec3, EulerRot, Quat, Vec2, Vec3, vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::reference::Picture;

pub const LIGHTINGS: [Lighting; 4] =
    [Lighting::Unlit, Lighting::PerVertex, Lighting::VertexDirections, Lighting::PerPixel];

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / 16_777_216.0
    }

    /// As likely to be in one decade as in any other.
    pub fn magnitude(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()].clone()
    }

    pub fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(low, high)))
    }

    pub fn rotation(&mut self) -> Quat {
        let angles = self.vector(0.0, TAU);
        Quat::from_euler(EulerRot::XYZ, angles.x, angles.y, angles.z)
    }

    /// Soft blobs over fine grain, with an alpha that varies.
    pub fn texture(&mut self) -> Arc<Texture> {
        let (width, height) = self.pick(&[(64, 64), (128, 32), (16, 256), (256, 256)]);
        let blobs: Vec<_> = (0..64).map(|_| self.vector(0.0, 0.8)).collect();
        let image = Image::from_fn(width, height, |x, y| {
            let blob = blobs[y * 8 / height * 8 + x * 8 / width];
            pack_color(blob + self.vector(0.0, 0.2), blob.x + 0.1)
        });
        Arc::new(Texture::new(&image))
    }

    pub fn material(&mut self) -> Material {
        Material::default()
            .with_texture(self.pick(&[true, true, true, false]).then(|| self.texture()))
            .with_lighting(self.pick(&LIGHTINGS))
            .with_diffuse(self.vector(0.3, 1.0))
            .with_specular(self.pick(&[0.0, 0.15, 0.5, 1.0]))
            .with_power(self.pick(&[1, 2, 5, 15, 50, 150, 600]))
            .with_blend(self.pick(&[Blend::Opaque, Blend::Opaque, Blend::Opaque, Blend::Alpha]))
    }

    /// One that looks toward the origin, from at least `nearest` away.
    pub fn camera(&mut self, nearest: f32) -> Camera {
        let position = self.rotation() * Vec3::Z * self.between(nearest, 5.0);
        Camera::default()
            .with_position(position)
            .with_forward(self.vector(-0.5, 0.5) - position)
            .with_up(self.rotation() * Vec3::Y)
            .with_vertical_fov(self.between(0.6, 2.0))
            .with_near(self.pick(&[0.01, 0.7]))
            .with_far(self.pick(&[7.0, 100.0]))
    }

    /// Shapes of all sizes and materials that cut through each other and the near and far planes.
    pub fn scene(&mut self) -> Scene {
        let meshes =
            [square(3.0), square(1.0), shapes::sphere(26), shapes::sphere(8), shapes::cylinder(26)]
                .map(Arc::new);
        let materials = [(); 8].map(|()| Arc::new(self.material()));
        let instance = |_| {
            let scale = self.vector(0.5, 1.5) * self.magnitude(0.05, 3.0);
            let transform = Affine3A::from_scale_rotation_translation(
                scale,
                self.rotation(),
                self.vector(-3.0, 3.0),
            );
            Instance::new(self.pick(&meshes), self.pick(&materials), transform)
        };
        let instances = (0..40).map(instance).collect();
        let light_count = self.pick(&[1, 3, 4, 6]);
        let light =
            |_| Light::point(self.vector(-6.0, 6.0), self.vector(0.5, 2.0) / light_count as f32);
        let lights = (0..light_count).map(light).collect();
        Scene::default()
            .with_camera(self.camera(1.0))
            .with_lights(lights)
            .with_instances(instances)
            .with_background(vec3(0.2, 0.4, 0.6))
    }
}

/// From -1 to 1 in x and y, facing -z, with this many repeats of its texture each way.
pub fn square(repeats: f32) -> Mesh {
    let corners =
        [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| vec3(x, y, 0.0));
    shapes::quad(corners, Vec2::ZERO, Vec2::splat(repeats))
}

/// Separate triangles, three corners each, with normals toward -z.
pub fn soup(corners: impl IntoIterator<Item = Vec3>) -> Mesh {
    let vertex = |position: Vec3| Vertex { position, normal: Vec3::NEG_Z, uv: position.truncate() };
    let vertices: Vec<_> = corners.into_iter().map(vertex).collect();
    let triangles =
        (0..vertices.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    Mesh::new(vertices, triangles.collect())
}

pub fn instance(mesh: Mesh, material: Material, transform: Affine3A) -> Instance {
    Instance::new(Arc::new(mesh), Arc::new(material), transform)
}

pub fn unlit(diffuse: Vec3) -> Material {
    Material::default().with_lighting(Lighting::Unlit).with_diffuse(diffuse)
}

/// The default options on each back end that runs here.
pub fn every_backend() -> impl Iterator<Item = Options> {
    Backend::available().into_iter().map(|backend| Options::default().with_backend(backend))
}

/// The pixels, without their top bytes.
pub fn draw(scene: &Scene, size: [usize; 2], options: Options) -> Vec<u32> {
    draw_with(&mut Renderer::new(options), scene, size)
}

pub fn draw_with(renderer: &mut Renderer, scene: &Scene, [width, height]: [usize; 2]) -> Vec<u32> {
    let mut image = Image::from_fn(width, height, |_, _| 0xFF_00FF);
    renderer.draw(scene, &mut image.frame());
    image.pixels().iter().map(|pixel| pixel & 0xFF_FFFF).collect()
}

/// Red, green and blue from 0 to 1.
pub fn color_of(pixel: u32) -> Vec3 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(f32::from);
    vec3(red, green, blue) / 255.0
}

/// The peak signal-to-noise ratio between two pictures, in decibels.
pub fn psnr(one: &[u32], other: &[u32]) -> f64 {
    assert_eq!(one.len(), other.len());
    let squared = |(&a, &b)| f64::from(color_of(a).distance_squared(color_of(b)));
    10.0 * (3.0 * one.len() as f64 / one.iter().zip(other).map(squared).sum::<f64>()).log10()
}

/// How far a picture is from the reference's, in levels of 255, over the pixels not in doubt.
#[derive(Debug)]
pub struct Difference {
    pub psnr: f64,
    pub largest: f64,
    /// The pixels that are off by more than 8.
    pub outliers: usize,
    /// The share of the pixels that were compared.
    pub compared: f64,
}

pub fn difference(pixels: &[u32], reference: &Picture) -> Difference {
    let errors: Vec<_> = (pixels.iter().zip(&reference.pixels))
        .filter_map(|(pixel, expected)| {
            let [_, red, green, blue] = pixel.to_be_bytes().map(f64::from);
            Some((DVec3::new(red, green, blue) - (*expected)?).abs())
        })
        .collect();
    let squares: f64 = errors.iter().map(|error| error.length_squared()).sum();
    Difference {
        psnr: 10.0 * (255.0 * 255.0 * 3.0 * errors.len() as f64 / squares).log10(),
        largest: errors.iter().map(|error| error.max_element()).fold(0.0, f64::max),
        outliers: errors.iter().filter(|error| error.max_element() > 8.0).count(),
        compared: errors.len() as f64 / pixels.len() as f64,
    }
}

/// Defines a test over a few seeds, and an ignored one over many more.
macro_rules! seeded {
    ($check:ident, $few:literal of $many:literal) => {
        mod $check {
            #[test]
            fn sample() {
                (0..$few).for_each(super::$check);
            }

            #[test]
            #[ignore = "slow: many more seeds"]
            fn rest() {
                ($few..$many).for_each(super::$check);
            }
        }
    };
}
pub(crate) use seeded;
