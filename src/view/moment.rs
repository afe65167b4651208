//! An arena between two ticks, as a scene.

use glam::{Vec3, Vec3A};

use super::hud::Marker;
use crate::arena::{Arena, Body, MAX_BALLS, Rule, TargetState};
use crate::content::{Looks, Scenery};
use crate::physics::{Pose, Shape};
use crate::raster::{Camera, Instance, Scene};

/// What is to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    pub arena: &'a Arena,
    pub looks: &'a Looks,
    /// From 0, the tick before, to 1, the latest tick.
    pub blend: f32,
    /// The view turns on every frame, so these may be newer than the player's.
    pub yaw: f32,
    pub pitch: f32,
}

impl<'a> Moment<'a> {
    /// The latest tick, as the player sees it.
    pub fn latest(arena: &'a Arena, looks: &'a Looks) -> Self {
        Self { arena, looks, blend: 1.0, yaw: arena.player.yaw, pitch: arena.player.pitch }
    }

    /// Sets the camera of `scene`, and adds the instances.
    pub(super) fn fill(self, scene: &mut Scene, scenery: &Scenery) {
        let Arena { level, targets: states, .. } = self.arena;
        scene.camera = self.camera();

        let instances = &mut scene.instances;
        instances.reserve(scenery.room.len() + level.solids.len() + 2 * states.len() + MAX_BALLS);
        instances.extend_from_slice(&scenery.room);
        for (body, solid) in level.solids.iter().zip(&scenery.solids) {
            instances.push(moved(solid, self.origin(body)));
        }
        for ((body, looks), state) in level.targets.iter().zip(&scenery.targets).zip(states) {
            let look = match state {
                TargetState::Armed => &looks.armed,
                TargetState::Waiting => &looks.waiting,
                TargetState::Hit { .. } => &looks.hit,
                TargetState::Cleared => continue,
            };
            let (parts, origin) = ([&look.face].into_iter().chain(&look.rim), self.origin(body));
            instances.extend(parts.map(|part| moved(part, origin)));
        }
        instances.extend(self.arena.balls_at(self.blend).map(|ball| moved(&scenery.ball, ball)));
    }

    /// The mark on the target that is due, if the order matters.
    pub(super) fn marker(self, camera: Camera, is_still: bool) -> Option<Marker> {
        let Arena { level, targets: states, .. } = self.arena;
        if level.rule != Rule::Ordered {
            return None;
        }
        let due = &level.targets[states.iter().position(|&state| state == TargetState::Armed)?];
        let Shape::Rectangle { width, height } = due.shape else { return None };
        let origin = self.origin(due);
        let corners = [Vec3::ZERO, width, width + height, height].map(|corner| origin + corner);
        let time = if is_still { 0.0 } else { self.arena.time_at(self.blend) };
        Some(Marker { camera, corners, time })
    }

    fn camera(self) -> Camera {
        let position = self.arena.eye_at(self.blend);
        let pose = Pose { position, ..Pose::default() }.facing(self.yaw, self.pitch);
        Camera { position, forward: pose.forward(), up: pose.up(), ..Camera::default() }
    }

    fn origin(self, body: &Body) -> Vec3 {
        body.motion.at(self.arena.time_at(self.blend))
    }
}

fn moved(instance: &Instance, origin: Vec3) -> Instance {
    let mut instance = instance.clone();
    instance.transform.translation = Vec3A::from(origin);
    instance
}
