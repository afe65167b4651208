//! The translucent runner or ship that stands for a rival's run, and its shots.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, vec3};

use super::TimeAttack;
use super::race::art::RaceModel;
use super::scenery::mesh_builder::{MeshBuilder, ball, block, join, rod};
use crate::physics::TICK;
use crate::raster::{Blend, Casting, Instance, Lighting, Material, Scene};
use crate::replay::{GhostPose, Track};
use crate::textures::{ramp, rgb};

const OPACITY: f32 = 0.7;
/// Within the first of these distances from the eye a runner cannot be seen, and beyond the second
/// it is whole. So it never hides what the player aims at.
const RUNNER_FADE: [f32; 2] = [1.3, 5.0];
/// The same for a ship, from the player's own.
const SHIP_FADE: [f32; 2] = [2.5, 12.0];
/// The seconds in which it fades once its run is over.
const FAREWELL: f32 = 0.6;
/// A shot's trail is this many pieces, each as long as it flies in this many ticks.
const TRAIL: (usize, f32) = (4, 10.0);
/// From the hips to the eye.
const UPPER_BODY: f32 = 0.75;
const MAX_INSTANCES: usize = 8 + Track::MAX_SHOTS * (1 + TRAIL.0);

#[derive(Debug)]
pub(super) struct GhostArt {
    /// These two have the eye at their origin.
    head: Instance,
    torso: Instance,
    /// It hangs 1 m down from the origin.
    leg: Instance,
    ball: Instance,
    /// It reaches 1 m along z.
    streak: Instance,
    /// A ship has no shading painted on it.
    lit: Arc<Material>,
}

/// One frame's ghost.
struct Haunting<'a> {
    art: &'a GhostArt,
    track: &'a Track,
    tick: f32,
    color: Vec3,
    scene: &'a mut Scene,
}

impl Default for GhostArt {
    fn default() -> Self {
        let clear = Material::default().with_blend(Blend::Alpha).with_casting(Casting::Never);
        let unlit = Arc::new(clear.clone().with_lighting(Lighting::Unlit));
        let part = |builder: MeshBuilder| {
            Instance::new(builder.mesh().into(), unlit.clone(), Affine3A::IDENTITY)
        };
        let visor = ball(0.11, 8).scaled(1.25, 0.6, 0.9).at(0.0, 0.0, 0.1).painted(0x182030);
        let gun = block(0.09, 0.11, 0.55).at(0.2, -0.26, 0.42);
        let arm =
            |side: f32| rod(vec3(0.24 * side, -0.28, 0.0), vec3(0.17, -0.33, 0.3), [0.07, 0.05], 6);
        let chest = rod(Vec3::Y * -UPPER_BODY, Vec3::Y * -0.2, [0.16, 0.25], 10);
        Self {
            head: part(join([visor, shaded(join([ball(0.17, 10), gun]))])),
            torso: part(shaded(join([chest.scaled(1.0, 1.0, 0.7), arm(1.0), arm(-1.0)]))),
            leg: part(shaded(rod(Vec3::ZERO, Vec3::NEG_Y, [0.1, 0.06], 6))),
            ball: part(shaded(ball(1.0, 8))),
            streak: part(rod(Vec3::ZERO, Vec3::Z, [1.0, 0.8], 4)),
            lit: Arc::new(clear.with_lighting(Lighting::PerVertex).with_emissive(Vec3::splat(0.3))),
        }
    }
}

impl GhostArt {
    /// Adds the ghost of `attack` as it is at `tick`, if there is one.
    pub fn add_runner(&self, attack: TimeAttack, tick: f32, scene: &mut Scene) {
        if let Some(mut haunting) = self.haunt(attack, tick, scene) {
            haunting.runner();
            haunting.shots(0.11, RUNNER_FADE);
        }
    }

    /// The same in a race, where the player's own ship is at `own`.
    pub fn add_ship(
        &self,
        attack: TimeAttack,
        tick: f32,
        (model, own): (&RaceModel, Vec3),
        scene: &mut Scene,
    ) {
        if let Some(mut haunting) = self.haunt(attack, tick, scene) {
            haunting.ship(model, own);
            haunting.shots(0.35, SHIP_FADE);
        }
    }

    fn haunt<'a>(
        &'a self,
        attack: TimeAttack<'a>,
        tick: f32,
        scene: &'a mut Scene,
    ) -> Option<Haunting<'a>> {
        let (track, color) = (attack.ghost?, rgb(attack.rival?.0.color()));
        scene.instances.reserve(MAX_INSTANCES);
        Some(Haunting { art: self, track, tick, color, scene })
    }
}

impl Haunting<'_> {
    fn runner(&mut self) {
        let (art, GhostPose { position: eye, turn, stature }) =
            (self.art, self.track.pose_at(self.tick));
        let viewer = self.scene.camera.position;
        let nearest = eye.with_y(viewer.y.clamp(eye.y - stature.max(0.0), eye.y));
        let opacity = self.opacity(RUNNER_FADE, nearest.distance(viewer));
        let forward = turn * Vec3::Z;
        let heading = Quat::from_rotation_y(forward.x.atan2(forward.z));
        if stature > UPPER_BODY {
            let moved = (eye - self.track.pose_at(self.tick - 20.0).position).with_y(0.0);
            let pace = (moved.length() / (20.0 * TICK * 5.0)).min(1.0);
            let swing = 0.6 * pace * (11.0 * self.tick * TICK).sin();
            let axis = Vec3::Y.cross(moved).normalize_or(Vec3::X);
            for side in [-1.0, 1.0] {
                let hip = eye + heading * vec3(0.09 * side, -UPPER_BODY, 0.0);
                let turn = Quat::from_axis_angle(axis, side * swing);
                self.put(&art.leg, vec3(1.0, stature - UPPER_BODY, 1.0), turn, hip, opacity);
            }
        }
        self.put(&art.torso, Vec3::ONE, heading, eye, opacity);
        self.put(&art.head, Vec3::ONE, turn, eye, opacity);
    }

    fn ship(&mut self, model: &RaceModel, own: Vec3) {
        let GhostPose { position, turn, .. } = self.track.pose_at(self.tick);
        let distance = position.distance(own).min(position.distance(self.scene.camera.position));
        let opacity = self.opacity(SHIP_FADE, distance);
        for part in model.instances(Affine3A::IDENTITY, self.color) {
            self.put(&part.with_material(self.art.lit.clone()), Vec3::ONE, turn, position, opacity);
        }
    }

    fn shots(&mut self, radius: f32, fade: [f32; 2]) {
        let Self { art, track, tick, .. } = *self;
        let viewer = self.scene.camera.position;
        for id in track.shots_at(tick) {
            let Some(mut head) = track.shot_at(id, tick) else { continue };
            let opacity = 1.3 * self.opacity(fade, head.distance(viewer));
            self.put(&art.ball, Vec3::splat(radius), Quat::IDENTITY, head, opacity);
            for piece in 0..TRAIL.0 {
                let earlier = tick - (piece + 1) as f32 * TRAIL.1;
                let Some(tail) = track.shot_at(id, earlier) else { break };
                let Some(way) = (tail - head).try_normalize() else { break };
                let left = 1.0 - piece as f32 / TRAIL.0 as f32;
                let size = Vec3::splat(0.5 * radius * left).with_z(head.distance(tail));
                let nearest = head + way * (viewer - head).dot(way).clamp(0.0, size.z);
                let opacity = left * self.opacity(fade, nearest.distance(viewer));
                self.put(&art.streak, size, Quat::from_rotation_arc(Vec3::Z, way), head, opacity);
                head = tail;
            }
        }
    }

    fn opacity(&self, [near, far]: [f32; 2], distance: f32) -> f32 {
        let overtime = (self.tick - self.track.last_tick() as f32) * TICK;
        OPACITY * ramp(near, far, distance) * ramp(FAREWELL, 0.0, overtime)
    }

    fn put(&mut self, part: &Instance, scale: Vec3, turn: Quat, at: Vec3, opacity: f32) {
        if opacity > 0.0 {
            let transform = Affine3A::from_scale_rotation_translation(scale, turn, at);
            let tint = self.color.extend(opacity);
            self.scene.instances.push(part.clone().with_transform(transform).with_tint(tint));
        }
    }
}

/// Light from above, painted on, so that it has a shape against snow and in the dark alike.
fn shaded(builder: MeshBuilder) -> MeshBuilder {
    let to_light = vec3(0.5, 0.8, 0.33);
    builder
        .with(|it| it.color = Vec3::splat(0.7 + 0.3 * it.vertex.normal.dot(to_light)).extend(1.0))
}
