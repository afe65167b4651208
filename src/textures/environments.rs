//! The surroundings in which a model is shown, as linear light from each direction.

use glam::{Vec2, Vec3, vec2, vec3};

/// A lamp behind a rectangle of cloth.
struct Softbox {
    toward: Vec3,
    /// Half its width and height, at a distance of 1.
    reach: Vec2,
    light: Vec3,
}

/// Toward the studio's main lamp, which is above the left shoulder of someone who looks along z.
pub const STUDIO_KEY: Vec3 = vec3(-0.55, 0.62, -0.56);
/// Toward the sun. It is high enough to reach into a courtyard.
pub const SUN: Vec3 = vec3(0.42, 0.88, -0.14);

const SOFTBOXES: [Softbox; 4] = [
    Softbox { toward: STUDIO_KEY, reach: vec2(0.36, 0.28), light: vec3(4.2, 4.1, 3.9) },
    Softbox { toward: vec3(0.85, 0.2, -0.5), reach: vec2(0.16, 0.5), light: vec3(2.3, 2.4, 2.6) },
    Softbox { toward: vec3(0.35, 0.7, 0.65), reach: vec2(0.55, 0.14), light: Vec3::splat(3.5) },
    Softbox { toward: vec3(-0.85, 0.1, 0.5), reach: vec2(0.1, 0.45), light: Vec3::splat(2.5) },
];

/// A grey room with four lamps. Its walls are brightest at the horizon and behind the viewer, which
/// is where flat metal looks.
pub fn studio(direction: Vec3) -> Vec3 {
    let wall = (0.3 + 0.22 * (1.0 - direction.y.abs()).powi(3)) * (1.0 - 0.3 * direction.z);
    let floor = 0.17 + 0.1 * (1.0 - direction.y.abs()).powi(2);
    let room = floor + (wall - floor) * smoothstep(-0.22, -0.1, direction.y);
    SOFTBOXES
        .iter()
        .fold(Vec3::splat(room), |light, lamp| light.lerp(lamp.light, lamp.share(direction)))
}

/// A clear day over bare ground, with the sun's glow but not its disc.
pub fn daylight(direction: Vec3) -> Vec3 {
    let haze = (1.0 - direction.y.abs()).powi(4);
    let glow = direction.dot(SUN.normalize()).max(0.0).powi(12);
    let sky = vec3(0.3, 0.44, 0.74).lerp(vec3(0.72, 0.78, 0.85), haze) + vec3(0.9, 0.8, 0.6) * glow;
    let ground = vec3(0.34, 0.3, 0.25).lerp(vec3(0.56, 0.58, 0.6), haze.powi(3));
    ground.lerp(sky, smoothstep(-0.03, 0.01, direction.y))
}

impl Softbox {
    /// How much of it is seen in a direction. Its rim is soft, and its corners are round.
    fn share(&self, direction: Vec3) -> f32 {
        let ahead = self.toward.normalize();
        let right = Vec3::Y.cross(ahead).normalize();
        let depth = direction.dot(ahead).max(1e-3);
        let place = vec2(direction.dot(right), direction.dot(ahead.cross(right))) / depth;
        let outside = (place.abs() - self.reach + 0.08).max(Vec2::ZERO).length();
        1.0 - smoothstep(0.03, 0.13, outside)
    }
}

fn smoothstep(start: f32, end: f32, at: f32) -> f32 {
    let share = ((at - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
