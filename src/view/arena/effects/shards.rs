//! Targets that fly apart. Each piece's place is a function of the time alone.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::physics::Room;
use crate::raster::{Instance, Scene};
use crate::textures::ramp;
use crate::view::arena::ArenaMoment;
use crate::view::scenery::Scenery;

/// The share of their life for which they shrink.
const SHRINKING: f32 = 0.8 / 1.3;
/// A newer break takes the place of the oldest.
const MAX_BREAKS: usize = 6;
const GRAVITY: Vec3 = vec3(0.0, -6.0, 0.0);
/// In metres a second: of a piece where the ball struck, and of one far from there.
const SPEEDS: [f32; 2] = [3.2, 0.9];
/// Between these distances from the eye a piece shrinks to nothing, or it would fill the picture.
const NEAR_EYE: [f32; 2] = [0.3, 1.2];

#[derive(Debug, Default)]
pub struct Shards {
    breaks: [Option<Break>; MAX_BREAKS],
    next: usize,
}

#[derive(Clone, Copy, Debug)]
struct Break {
    target: usize,
    origin: Vec3,
    struck_at: Vec3,
    time: f32,
}

impl Shards {
    /// Breaks the level's target at this index, which stood at `origin`.
    pub fn shatter(&mut self, target: usize, origin: Vec3, struck_at: Vec3, time: f32) {
        self.breaks[self.next] = Some(Break { target, origin, struck_at, time });
        self.next = (self.next + 1) % MAX_BREAKS;
    }

    /// Adds the pieces that are younger than `life` seconds to the instances of `scene`. If it
    /// `is_still`, they crack apart and shrink where they are.
    pub fn show(
        &self,
        moment: ArenaMoment,
        scenery: &Scenery,
        life: f32,
        is_still: bool,
        scene: &mut Scene,
    ) {
        let (time, room) = (moment.time(), &moment.arena.level.room);
        scene.instances.reserve(MAX_BREAKS * scenery.shards.len());
        for broken in self.breaks.iter().flatten().filter(|it| time - it.time < life) {
            let Some(looks) = scenery.targets.get(broken.target) else { continue };
            let (face, age) = (&looks.armed.face, (time - broken.time).max(0.0));
            let size = ((1.0 - age / life) / SHRINKING).min(1.0 - 0.25 * age / life);
            let (size, age) = if is_still { (0.8 * (1.0 - age / life), 0.0) } else { (size, age) };
            for (index, (mesh, centre)) in scenery.shards.iter().enumerate() {
                let start = broken.origin + face.transform.transform_point3(*centre);
                let flight = broken.flight(start, scatter(index + 7 * broken.target), age, room);
                let distance = scene.camera.position.distance(flight.translation.into());
                let size = size * ramp(NEAR_EYE[0], NEAR_EYE[1], distance);
                let axes = Affine3A::from_mat3((face.transform.matrix3 * size).into());
                let shard = Instance::new(mesh.clone(), face.material.clone(), flight * axes);
                scene.instances.push(shard);
            }
        }
    }
}

impl Break {
    /// The place and turn at `age` of the piece from `start`.
    fn flight(&self, start: Vec3, scatter: Vec3, age: f32, room: &Room) -> Affine3A {
        let (away, distance) = (start - self.struck_at).normalize_and_length();
        let speed = SPEEDS[1] + (SPEEDS[0] - SPEEDS[1]) / (1.0 + 2.0 * distance);
        let velocity = speed * (away + 0.7 * scatter) + Vec3::Y;
        let position = room.confine(start + velocity * age + GRAVITY * age * age / 2.0, 0.05);
        let turn = Quat::from_scaled_axis(scatter.cross(away + Vec3::Y) * 7.0 * age);
        Affine3A::from_rotation_translation(turn, position)
    }
}

/// Points that fill the cube from -1 to 1 evenly: Roberts's sequence.
fn scatter(index: usize) -> Vec3 {
    2.0 * (0.5 + (index + 1) as f32 * vec3(0.819_172_5, 0.671_043_6, 0.549_700_5)).fract() - 1.0
}
