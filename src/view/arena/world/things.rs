//! Pick-ups, rounds, lamps and the shade under crates.

use glam::{Quat, Vec2, Vec3};

use super::WorldFrame;
use crate::levels::Shine;
use crate::raster::{Billboard, Effect};
use crate::textures::ramp;
use crate::view::arena::effects::CHARGE;
use crate::view::arena::hand::{aside, place_of};
use crate::view::scenery::RoundKind;
use crate::weapons::Round;

/// The seconds in which a pick-up that is taken flies apart.
const BURST: f32 = 0.25;
/// Only the newest rounds get a halo and a blob shadow.
const MAX_DETAILED: usize = 48;
/// A round of the player's grows to its size by this distance from the eye, or it would hide the aim.
const FULL_SIZE_DISTANCE: f32 = 1.4;
/// A needle is as long as the way that it goes in this many seconds.
const NEEDLE_SECONDS: f32 = 0.04;
/// A pick-up shrinks to nothing between these distances from the eye, or it would fill the picture.
const NEAR_EYE: [f32; 2] = [0.25, 1.1];

impl WorldFrame<'_> {
    /// Each bobs, and sways about facing the player, so that it is never seen edge on.
    pub(super) fn show_pickups(&mut self) {
        let pickups = self.plan.pickups.iter().zip(&self.state.pickups).zip(&self.models.pickups);
        for (index, ((plan, state), (model, color))) in pickups.enumerate() {
            let gone = state.taken.map_or(0.0, |tick| self.since(tick) / BURST);
            if gone >= 1.0 {
                continue;
            }
            let phase = 2.0 * self.clock + 1.7 * index as f32;
            let at = plan.at + Vec3::Y * 0.06 * phase.sin();
            let to_eye = self.scene.camera.position - at;
            let turn = Quat::from_rotation_y(to_eye.x.atan2(to_eye.z) + 0.6 * (0.8 * phase).sin());
            let size = 1.1 * (1.0 - gone) * ramp(NEAR_EYE[0], NEAR_EYE[1], to_eye.length());
            let token = self.put(model, Vec3::splat(size), turn, at);
            if state.taken.is_some() {
                token.effect = Effect::Explode { distance: 1.5 * gone };
            } else {
                self.halo(at - 0.3 * to_eye.normalize_or_zero(), 0.8 * *color, 1.6);
                self.blob_shadow(at, 0.42);
            }
        }
    }

    pub(super) fn show_rounds(&mut self) {
        let (blend, eye) = (self.moment.blend, self.scene.camera.position);
        for (newness, round) in self.state.rounds.iter().rev().enumerate() {
            let (weapon, (kind, model)) =
                (&self.plan.weapons[round.weapon], &self.models.rounds[round.weapon]);
            let at = place_of(round, self.moment.arena, blend);
            let nearness =
                if *kind == RoundKind::Bolt { 1.0 } else { at.distance(eye) / FULL_SIZE_DISTANCE };
            let left = (weapon.lifetime - round.age) / 0.15;
            let fade = if *kind == RoundKind::Shell { 1.0 } else { left };
            let radius = weapon.radius * nearness.min(fade).clamp(0.05, 1.0);
            let tumble = if round.resting.is_some() { 0.0 } else { 9.0 * round.age };
            let is_detailed = newness < MAX_DETAILED;
            // Within its plasma, next to nothing is solid.
            let has_plasma = is_detailed && matches!(kind, RoundKind::Glancer | RoundKind::Bolt);
            let size = Vec3::splat(if has_plasma { 0.05 * radius } else { radius });
            let axis = if *kind == RoundKind::Cue { Vec3::Y } else { Vec3::X };
            self.put(model, size, Quat::from_axis_angle(axis, tumble), at);
            if !is_detailed {
                continue;
            }
            match kind {
                RoundKind::Needle => {
                    self.streak(round, at, radius, kind.glow());
                    continue;
                }
                _ if round.charged => self.plasma(at, round, radius, CHARGE),
                RoundKind::Ball => {}
                RoundKind::Cue => self.halo(at, 0.5 * kind.glow(), 6.0 * radius),
                // It blinks ever faster as its fuse burns down.
                RoundKind::Shell => {
                    let blink = (30.0 * (round.age / weapon.lifetime).powi(2)).cos().max(0.2);
                    let strength = if self.clock > 0.0 { blink } else { 0.6 };
                    self.halo(at, 1.5 * kind.glow() * strength, 8.0 * radius);
                }
                RoundKind::Glancer | RoundKind::Bolt => self.plasma(at, round, radius, kind.glow()),
            }
            self.blob_shadow(at, 2.0 * radius);
        }
        for bait in &self.state.baits {
            let at = bait.position_at(blend);
            let tumble = if bait.resting.is_some() { 0.8 } else { 7.0 * bait.age };
            let turn = Quat::from_rotation_y(bait.id as f32) * Quat::from_rotation_z(tumble);
            self.put(&self.models.bait, Vec3::ONE, turn, at);
            self.blob_shadow(at, 0.3);
        }
    }

    /// A needle's streak, which reaches back toward the weapon.
    fn streak(&mut self, round: &Round, head: Vec3, radius: f32, color: Vec3) {
        let (seconds, arena) = (0.85 * round.age.min(NEEDLE_SECONDS), self.moment.arena);
        let tail = round.position_at(self.moment.blend) - round.velocity * seconds
            + aside(round, arena, round.age - seconds);
        let streak = Billboard::new(head.midpoint(tail), Vec2::splat(4.0 * radius));
        self.glows
            .halos
            .push(streak.with_stretch(head - tail).with_color((2.5 * color).extend(1.0)));
    }

    /// A light that a switch works is seen as a bulb, so that it is missed while it is off.
    pub(super) fn show_lamps(&mut self) {
        let lights = self.moment.looks.lights.iter();
        for light in lights.filter(|it| it.switch.is_some() && it.kind != Shine::Sun) {
            let hue = light.color / light.color.max_element().max(0.01);
            let is_on = light.shines(|switch| self.state.is_on(switch));
            let color = if is_on { hue.lerp(Vec3::ONE, 0.6) } else { 0.1 + 0.08 * hue };
            self.put(&self.models.bulb, Vec3::splat(0.16), Quat::IDENTITY, light.position).tint =
                color.extend(1.0);
            if is_on {
                self.halo(light.position, hue, 2.0);
            }
        }
    }

    pub(super) fn show_crate_shadows(&mut self) {
        for (plan, block) in self.plan.crates.iter().zip(&self.state.crates) {
            if block.ground.is_some() {
                let foot =
                    block.position_at(self.moment.blend) + Vec3::Y * (0.01 - plan.size.y / 2.0);
                self.put(&self.models.blobs[1], 0.72 * plan.size, Quat::IDENTITY, foot).tint.w =
                    0.65;
            }
        }
    }
}
