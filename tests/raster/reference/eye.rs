//! Rays from a camera or a light, and where they meet a triangle.

use carom::raster::Camera;
use glam::{DVec2, DVec3};

use super::geometry::Triangle;
use super::mix;

/// An orthographic view is from so many of its heights away. In `f64`, that is as good as parallel.
const SETBACK: f64 = 1e6;

pub struct Eye {
    pub position: DVec3,
    pub right: DVec3,
    pub up: DVec3,
    pub forward: DVec3,
    /// In pixels.
    pub focal: f64,
    pub size: DVec2,
    /// How far `position` is behind an orthographic camera. The two planes count from `position`.
    pub setback: f64,
    pub near: f64,
    pub far: f64,
}

/// A triangle as one eye sees it.
pub struct Seen<'a> {
    pub triangle: &'a Triangle,
    pub eye: &'a Eye,
    /// The normals of the planes through the eye and each edge, pointing inward.
    sides: [DVec3; 3],
    /// What turns a ray's dot product with each into pixels.
    to_pixels: DVec3,
}

impl Eye {
    pub fn new(camera: &Camera, size: DVec2) -> Self {
        let forward = camera.forward.as_dvec3().normalize();
        let right = camera.up.as_dvec3().cross(forward).normalize();
        let (setback, focal) = match camera.orthographic_height {
            Some(height) => (SETBACK * f64::from(height), SETBACK * size.y),
            None => (0.0, size.y / 2.0 / (f64::from(camera.vertical_fov) / 2.0).tan()),
        };
        let [near, far] = [camera.near, camera.far].map(|plane| f64::from(plane) + setback);
        let (position, up) = (camera.position.as_dvec3() - forward * setback, forward.cross(right));
        Self { position, right, up, forward, focal, size, setback, near, far }
    }

    /// Its length along `forward` is 1.
    pub fn ray(&self, pixel: DVec2) -> DVec3 {
        let offset = (pixel - self.size / 2.0) / self.focal;
        self.forward + self.right * offset.x - self.up * offset.y
    }

    pub fn depth(&self, point: DVec3) -> f64 {
        (point - self.position).dot(self.forward)
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        let offset = point - self.position;
        DVec2::new(offset.dot(self.right), -offset.dot(self.up)) * self.focal / self.depth(point)
            + self.size / 2.0
    }

    /// The centres of the pixels from one corner of a box up to the other.
    pub fn centres(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        let (low, high) = (low.as_uvec2(), high.min(self.size).as_uvec2());
        let row = move |y: u32| (low.x..high.x).map(move |x| DVec2::new(x.into(), y.into()) + 0.5);
        (low.y..high.y).flat_map(row)
    }
}

impl<'a> Seen<'a> {
    pub fn new(triangle: &'a Triangle, eye: &'a Eye) -> Self {
        let [a, b, c] = triangle.positions.map(|position| position - eye.position);
        let inward = if triangle.faces(eye.position) { 1.0 } else { -1.0 };
        let sides = [c.cross(b - c), a.cross(c - a), b.cross(a - b)].map(|side| side * inward);
        let to_pixels = sides.map(|side| eye.focal / side.dot(eye.right).hypot(side.dot(eye.up)));
        Self { triangle, eye, sides, to_pixels: to_pixels.into() }
    }

    /// A box round it and `spare` pixels more; round the whole frame if it reaches the near plane.
    pub fn bounds(&self, spare: f64) -> [DVec2; 2] {
        let Self { triangle, eye, .. } = self;
        let [a, b, c] = triangle.positions.map(|position| eye.project(position));
        match triangle.positions.iter().filter(|&&at| eye.depth(at) > eye.near).count() {
            0 => [DVec2::ZERO; 2],
            3 => [a.min(b).min(c) - spare, a.max(b).max(c) + spare + 1.0],
            _ => [DVec2::ZERO, eye.size],
        }
    }

    pub fn pixels_near(&self) -> impl Iterator<Item = DVec2> + use<> {
        let [low, high] = self.bounds(0.0);
        self.eye.centres(low, high)
    }

    /// How many pixels inside the nearest edge a point of the frame is.
    pub fn margin(&self, pixel: DVec2) -> f64 {
        (self.volumes(pixel) * self.to_pixels).min_element()
    }

    pub fn weights(&self, pixel: DVec2) -> DVec3 {
        self.volumes(pixel) / self.volumes(pixel).element_sum()
    }

    pub fn position(&self, pixel: DVec2) -> DVec3 {
        mix(self.triangle.positions, self.weights(pixel))
    }

    pub fn depth(&self, pixel: DVec2) -> f64 {
        self.eye.depth(self.position(pixel))
    }

    fn volumes(&self, pixel: DVec2) -> DVec3 {
        let ray = self.eye.ray(pixel);
        self.sides.map(|side| side.dot(ray)).into()
    }
}
