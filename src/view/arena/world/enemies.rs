//! Turrets and creatures. Their eyes tell what they mean to do.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::WorldFrame;
use super::gait::Stance;
use crate::arena::{Activity, Creature, TICK, Turret};
use crate::import::Figure;

const CALM: Vec3 = vec3(0.35, 0.85, 1.0);
const WARY: Vec3 = vec3(1.0, 0.85, 0.2);
const ANGRY: Vec3 = vec3(1.0, 0.12, 0.08);
const OUT: Vec3 = Vec3::splat(0.06);
const BURNT: Vec3 = vec3(0.3, 0.26, 0.24);
/// In seconds: how long a turret recoils, and how long a creature takes from one stance to the next.
const RECOIL: f32 = 0.2;
const CHANGE: f32 = 0.22;
/// The creature is longer than it is solid, and its snout must stay out of the player's face.
const SET_BACK: f32 = 0.28;

impl WorldFrame<'_> {
    pub(super) fn show_turrets(&mut self) {
        for (plan, state) in self.plan.turrets.iter().zip(&self.state.turrets) {
            let (barrel, is_wreck) = (state.barrel, state.health <= 0.0);
            let paint = if is_wreck { BURNT } else { Vec3::ONE }.extend(1.0);
            self.put(&self.models.turret_post, Vec3::ONE, Quat::IDENTITY, plan.at).tint = paint;
            self.blob_shadow(plan.at + Vec3::Y * 0.1, 1.9 * Turret::RADIUS);

            let rate =
                self.plan.weapon_named(&plan.weapon).map_or(1.0, |it| self.plan.weapons[it].rate);
            let since_shot =
                if state.reload == 0 { RECOIL } else { 1.0 / rate - state.reload as f32 * TICK };
            let pivot =
                barrel.position - barrel.forward() * 0.12 * (1.0 - since_shot / RECOIL).max(0.0);
            let turn = Quat::from_rotation_y(barrel.yaw)
                * Quat::from_rotation_x(-barrel.pitch)
                * Quat::from_rotation_z(if is_wreck { 0.45 } else { 0.0 });
            self.put(&self.models.turret_head, Vec3::ONE, turn, pivot).tint = paint;

            let readiness = state.readiness();
            let eye = match state.is_working() {
                false => OUT,
                true if readiness == 0.0 => CALM,
                true => WARY.lerp(ANGRY, readiness),
            };
            self.put(&self.models.turret_eye, Vec3::ONE, turn, pivot).tint = eye.extend(1.0);
            if state.is_working() {
                self.halo(pivot + 0.5 * barrel.forward(), eye, 0.6 + 0.7 * readiness);
            }
        }
    }

    pub(super) fn show_creatures(&mut self, beast: &mut Figure) {
        for creature in &self.state.creatures {
            let (seconds, feet) =
                (self.since(creature.since), creature.position_at(self.moment.blend));
            let before = Stance::of(creature.last_activity, f32::MAX, self.clock);
            let stance =
                before.toward(Stance::of(creature.activity, seconds, self.clock), seconds / CHANGE);
            let speed = creature.walker.velocity.with_y(0.0).length();
            let walked = creature.walked - speed * TICK * (1.0 - self.moment.blend);
            beast.arrange(|bones| stance.pose(bones, walked, speed));

            let place =
                Affine3A::from_rotation_translation(Quat::from_rotation_y(creature.yaw), feet)
                    * Affine3A::from_translation(Vec3::NEG_Z * SET_BACK);
            let eyes = match creature.activity {
                Activity::Alert | Activity::Chase | Activity::Bite => ANGRY.lerp(WARY, 0.2),
                Activity::Lured | Activity::Eat => vec3(0.6, 1.0, 0.5),
                Activity::Idle | Activity::Walk => WARY,
                Activity::Stunned => Vec3::ONE,
                Activity::Dead => OUT,
            };
            beast.append(place, self.scene)[1].tint = eyes.extend(1.0);
            self.blob_shadow(feet + Vec3::Y * 0.3, 1.9 * Creature::RADIUS);
            if creature.activity == Activity::Stunned {
                for star in 0..4 {
                    let round = Quat::from_rotation_y(7.0 * self.clock + 1.57 * star as f32);
                    let at = place.transform_point3(vec3(0.0, 1.35, 0.5) + round * Vec3::X * 0.3);
                    self.halo(at, 2.0 * WARY, 0.25);
                }
            }
        }
    }
}
