//! The beams, and what rushes past them: lamps, gates, rocks and dust.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, Vec4, vec3};

use super::{RaceFrame, Stretch};
use crate::physics::Dice;
use crate::race::{Course, FAR, Frame};
use crate::raster::{BeamPoint, Billboard};
use crate::textures::ramp;

/// How much is drawn of what lies behind the camera, in metres.
const BEHIND: f32 = 70.0;
const BEAM_WIDTH: f32 = 1.25;
/// A far beam is this share of its distance wide, or it would break up into dots.
const LEAST_WIDTH: f32 = 0.0075;
/// The joints in one repeat of a beam's texture, and from one lamp, gate or rock to the next.
const PULSE: usize = 4;
const LAMPS: usize = 3;
const GATES: usize = 30;
const ROCKS: usize = 3;
/// How many joints of dust there are on each side of a ship.
const DUST: usize = 20;

impl RaceFrame<'_> {
    /// `station` is that of the racer whom the camera follows.
    pub(super) fn track(&mut self, stretches: &mut [Stretch], station: f64) {
        let course = &self.race.course;
        let facing = self.camera.forward.dot(course.middle().frame(station).forward);
        let reach = [facing < 0.8, facing > -0.8].map(|is_seen| if is_seen { FAR } else { BEHIND });
        for (index, (beam, stretch)) in course.beams.iter().zip(stretches).enumerate() {
            let seen = stretch.follow(beam.joints(), self.camera.position, reach);
            self.strip(index, seen.clone());
            match index.abs_diff(Course::BEAMS / 2) {
                0 => seen.for_each(|joint| self.surroundings(joint, &beam.joints()[joint])),
                2 => self.lamps(index, seen),
                _ => {}
            }
        }
    }

    fn strip(&mut self, beam: usize, seen: Range<usize>) {
        let (joints, eye) = (self.race.course.beams[beam].joints(), self.camera.position);
        let first_pulse = seen.start / PULSE * PULSE;
        let point = |joint: usize| {
            let distance = joints[joint].position.distance(eye);
            let width = BEAM_WIDTH.max(distance * LEAST_WIDTH);
            let alpha = ramp(FAR, 0.3 * FAR, distance) * (0.55 + 0.45 * BEAM_WIDTH / width);
            // Further off, fewer joints show the curve as well.
            joint.is_multiple_of(1 << (distance / 160.0).min(2.0) as u32).then(|| {
                BeamPoint::new(joints[joint].position, width)
                    .with_color(Vec4::ONE.with_w(alpha))
                    .with_along((joint - first_pulse) as f32 / PULSE as f32)
            })
        };
        let material = &self.art.beams[beam.abs_diff(Course::BEAMS / 2)];
        self.beam(material).extend(seen.filter_map(point));
    }

    /// A row of lights outside an outer beam.
    fn lamps(&mut self, beam: usize, seen: Range<usize>) {
        let joints = self.race.course.beams[beam].joints();
        let side = if beam == 0 { -5.0 } else { 5.0 };
        for joint in seen.filter(|joint| joint.is_multiple_of(LAMPS)) {
            let position = joints[joint].point(Vec3::X * side);
            let distance = position.distance(self.camera.position);
            let color = self.art.theme.beams[0].lerp(Vec3::ONE, 0.5);
            let lamp = Billboard::new(position, Vec2::splat(0.8 + 0.005 * distance));
            let lamp = lamp.with_color(color.extend(ramp(0.7 * FAR, 0.0, distance)));
            self.sparks.push(lamp.with_stretch(joints[joint].forward * 2.5));
        }
    }

    /// What stands at one joint of the middle beam.
    fn surroundings(&mut self, joint: usize, frame: &Frame) {
        let (start, finish) = (Course::START as usize, self.race.course.finish() as usize);
        let presence = self.presence(frame.position);
        let placed = || frame.transform() * Affine3A::from_scale(Vec3::splat(presence));
        if joint == start || joint == finish {
            let arch = self.art.craft("finish");
            self.scene.instances.extend(arch.instances(placed(), arch.color));
        } else if joint.is_multiple_of(GATES) && (start..finish - GATES / 2).contains(&joint) {
            let color = self.art.theme.beams[joint / GATES % 3];
            self.scene.instances.extend(self.art.craft("gate").instances(placed(), color));
        }
        if joint.is_multiple_of(ROCKS) {
            self.rock(joint, frame);
        }
    }

    /// Rocks come in fields, with clear space between. None reaches the gates.
    fn rock(&mut self, joint: usize, frame: &Frame) {
        let mut dice = Dice::on(self.race.plan.seed.rotate_left(17), joint as u64);
        if !dice.chance(0.5 + 0.5 * (joint as f32 * 0.021).sin()) {
            return;
        }
        let size = 2.5 + 22.0 * dice.between(0.0, 1.0).powi(3);
        let out =
            Vec2::from_angle(dice.between(0.0, TAU)) * (dice.between(36.0, 95.0) + 1.5 * size);
        let position = frame.point(out.extend(0.0));
        let [x, y, z] = [(); 3].map(|()| dice.between(0.0, TAU));
        let turn = Quat::from_euler(EulerRot::XYZ, x + self.race.seconds() * 2.0 / size, y, z);
        let scale = Vec3::splat(size * self.presence(frame.position));
        let rock = self.art.rocks[dice.below(self.art.rocks.len())].clone();
        let transform = Affine3A::from_scale_rotation_translation(scale, turn, position);
        self.scene.instances.push(rock.with_transform(transform));
    }

    /// Motes that stand still in space, and are drawn as long as `racer`'s speed makes them.
    pub(super) fn dust(&mut self, racer: usize, boost: f32) {
        let (body, joints) = (&self.race.state.bodies[racer], self.race.course.middle().joints());
        let (here, speed) = (body.place.station as usize, body.speed * f32::from(body.is_alive()));
        let strength = ramp(30.0, 170.0, speed) * (0.5 + 0.5 * boost);
        let first = here.saturating_sub(DUST);
        for (joint, frame) in (first as u64..).zip(&joints[first..]).take(2 * DUST) {
            let mut dice = Dice::on(0, joint);
            for _ in 0..7 {
                let [x, y, z] = [(); 3].map(|()| dice.between(-1.0, 1.0));
                let position = frame.point(vec3(34.0 * x, 3.0 + 20.0 * y, 3.0 * z));
                let depth = (position - self.camera.position).dot(self.camera.forward);
                let alpha = strength * ramp(115.0, 50.0, depth) * ramp(4.0, 12.0, depth);
                if alpha > 0.0 {
                    let mote = Billboard::new(position, Vec2::splat(0.1 + 0.004 * depth));
                    let streak = frame.forward * speed * (0.03 + 0.035 * boost);
                    let color = vec3(0.75, 0.85, 1.0).extend(alpha);
                    self.sparks.push(mote.with_color(color).with_stretch(streak));
                }
            }
        }
    }
}
