//! Ships with their flames and trails, turrets, power-ups and rounds.

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::art::RaceModel;
use super::{RaceFrame, Wake, livery};
use crate::race::{Frame, Role};
use crate::raster::{BeamPoint, Billboard};
use crate::textures::{Sprite, ramp, rgb};

/// The colour, width and length of a round, by its weapon's name. The first is for any other.
const TRACERS: [(&str, u32, f32, f32); 4] = [
    ("pulse", 0xfff0a0, 0.8, 9.0),
    ("rocket", 0xff8a30, 2.0, 11.0),
    ("lance", 0xe890ff, 1.1, 28.0),
    ("flak", 0xff3838, 2.4, 5.0),
];
const TAIL_LIGHT: Vec3 = rgb(0xff5030);
/// From more than this many times its width away, fire has no shape to see.
const JET_SIGHT: f32 = 80.0;
/// A round that is this wide burns.
const BURNING_WIDTH: f32 = 2.0;

impl RaceFrame<'_> {
    /// The camera is inside the ship of `pilot`.
    pub(super) fn bodies(&mut self, wakes: &[Wake], pilot: Option<usize>) {
        let (race, art) = (self.race, self.art);
        for index in (0..race.state.bodies.len()).filter(|&it| race.state.bodies[it].is_alive()) {
            let (pose, craft) = (race.pose(index, self.blend), art.craft(&race.design(index).name));
            let presence = self.presence(pose.position);
            if presence == 0.0 {
                continue;
            }
            let (mut color, mut turn) = (craft.color, Affine3A::IDENTITY);
            match race.role(index) {
                Role::Racer => {
                    color = livery(index);
                    if pilot != Some(index) {
                        self.exhaust(index, craft, &wakes[index]);
                    }
                    // A shield shows as a pale shimmer.
                    let shield = race.state.racers[index].shield as f32;
                    color = color.lerp(Vec3::splat(1.5), (shield * 0.02).sin().abs() * 0.7);
                }
                Role::Traffic => {
                    for &(place, size) in &craft.engines {
                        self.beacon(pose.point(place - Vec3::Z * 0.3), 3.0 * size, TAIL_LIGHT, 1.0);
                    }
                }
                Role::Turret => {
                    self.beacon(pose.point(Vec3::Z * -2.0), 3.0, color, 1.0);
                    self.tether(pose, color * presence);
                }
                Role::PowerUp(_) => {
                    turn = Affine3A::from_rotation_y(0.7 * (3.0 * race.seconds()).sin());
                    self.beacon(pose.point(Vec3::Z * 1.5), 7.0, color, 0.4);
                }
            }
            let transform = pose.transform() * turn * Affine3A::from_scale(Vec3::splat(presence));
            self.scene.instances.extend(craft.instances(transform, color));
        }
    }

    /// A glow that stays large enough to be seen from afar.
    fn beacon(&mut self, position: Vec3, size: f32, color: Vec3, alpha: f32) {
        let distance = position.distance(self.camera.position);
        let alpha = alpha * self.presence(position) * ramp(0.7 * size, 2.0 * size, distance);
        if alpha > 0.0 {
            let glow = Billboard::new(position, Vec2::splat(size + 0.014 * distance));
            self.sparks.push(glow.with_color(color.extend(alpha)));
        }
    }

    /// Fire that narrows from `width` at `from` to nothing at the end of `length`, and is white at
    /// its root.
    fn jet(&mut self, from: Vec3, length: Vec3, width: f32, color: Vec3) {
        if from.distance(self.camera.position) > JET_SIGHT * width {
            return;
        }
        let phase = 2.5 * self.clock;
        let layers =
            [(0.0, 1.0, color), (0.35, 0.8, color), (0.7, 0.5, color), (0.0, 0.5, Vec3::ONE)];
        for (index, (along, share, color)) in layers.into_iter().enumerate() {
            let phase = phase + 0.29 * index as f32;
            let puff = Billboard::new(from + length * along, Vec2::splat(width * share));
            let puff = puff.with_uv(Sprite::Plasma.frame_at(phase)).with_rotation(2.0 * phase);
            self.plasma.push(puff.with_color(color.extend(0.75 - 0.5 * along)));
        }
    }

    /// A thread from a turret down to the beam that it guards.
    fn tether(&mut self, pose: Frame, color: Vec3) {
        let width = 0.5 + 0.004 * pose.position.distance(self.camera.position);
        let point = |drop| BeamPoint::new(pose.point(Vec3::Y * drop), width);
        let trail = &self.art.trail;
        self.beam(trail).extend([-1.5, -8.0].map(|drop| point(drop).with_color(color.extend(0.9))));
    }

    fn exhaust(&mut self, racer: usize, craft: &RaceModel, wake: &Wake) {
        let (race, eye, trail) = (self.race, self.camera.position, &self.art.trail);
        let pose = race.pose(racer, self.blend);
        let color = livery(racer).lerp(vec3(0.7, 0.85, 1.0), 0.1 + 0.3 * wake.boost);
        let power = 0.35 + 0.65 * wake.thrust + 0.7 * wake.boost;
        let past = wake.places.map(|place| race.pose_at(racer, place));
        for &(place, size) in &craft.engines {
            let flame = pose.point(place - Vec3::Z * 0.25);
            self.beacon(flame, size * (0.9 + 0.6 * power), color, 0.45);
            self.jet(
                flame,
                -pose.forward * size * (0.6 + 1.6 * power),
                size * (1.2 + 0.6 * power),
                color,
            );
            if wake.pace < 0.05 {
                continue;
            }
            // One point just behind the nozzle keeps the flame bright where the trail is faded.
            let near = [place, place - Vec3::Z * 2.0].map(|place| pose.point(place));
            let far = past.iter().map(|frame| frame.point(place));
            let far = far.filter(|point| (near[1] - *point).dot(pose.forward) > 0.5);
            let points = near.into_iter().chain(far).enumerate().map(|(index, position)| {
                let left = 1.0 - index as f32 / (past.len() + 1) as f32;
                let distance = position.distance(eye);
                let alpha = (0.7 * power).min(0.85) * left * ramp(2.5, 7.0, distance);
                let width = size * (0.7 + 0.35 * power) * (0.4 + 0.6 * left) + 0.003 * distance;
                BeamPoint::new(position, width).with_color(color.extend(alpha))
            });
            self.beam(trail).extend(points);
        }
    }

    pub(super) fn rounds(&mut self) {
        for round in &self.race.state.rounds {
            let name = &self.race.plan.rules.weapons[round.weapon].name;
            let (_, color, width, length) =
                TRACERS.into_iter().find(|it| it.0 == name).unwrap_or(TRACERS[0]);
            // It grows out of the muzzle, which is itself moving.
            let streak = round.velocity.clamp_length_max(length.min(round.age * 200.0));
            let position = round.position_at(self.blend) - streak / 2.0;
            let distance = position.distance(self.camera.position);
            let (mut size, alpha) =
                (Vec2::splat(width + 0.008 * distance), ramp(2.0, 6.0, distance));
            if width >= BURNING_WIDTH {
                self.jet(position + streak / 2.0, -streak / 2.0, 1.3 * width * alpha, rgb(color));
                size = size.min(Vec2::splat(0.4 * width + 0.02 * distance));
            }
            for (size, color) in [(size, rgb(color)), (0.45 * size, Vec3::ONE)] {
                let tracer = Billboard::new(position, size).with_stretch(streak);
                self.sparks.push(tracer.with_color(color.extend(alpha)));
            }
        }
    }
}
