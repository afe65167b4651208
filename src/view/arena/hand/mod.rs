//! The weapon in the player's hand.
//!
//! It is part of the scene, but shrunk toward the eye until it lies within the player's own body.
//! It looks no different for that, and no wall can come between.

mod design;
mod guns;
mod motion;
mod parts;
mod shading;

use std::sync::Arc;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3, vec3};

use super::ArenaMoment;
use crate::arena::{Arena, Event};
use crate::raster::{Camera, Casting, Instance, LightKind, Material, Scene, shapes};
use crate::textures::{Sprite, ramp};
use crate::view::weapon_keys::arsenal;
use crate::weapons::Round;
use design::{Design, Pattern};
use motion::Motion;
use shading::{matcap, shaded};

const SHRINK: f32 = 0.1;
/// Half the height of the view that it is modelled for, a metre from the eye. It takes the same
/// part of the picture at any field of view.
const HALF_VIEW: f32 = 0.55;
/// Where its muzzle rests, to the right of the eye, above it and ahead of it.
const MUZZLE: Vec3 = vec3(0.195, -0.165, 0.9);
/// In a window that is narrower than this, for its height, it is drawn smaller.
const NARROW: f32 = 1.3;
const FLASH_SECONDS: f32 = 0.075;
/// After this many metres, a round of the player's is drawn where it is.
const CONVERGENCE: f32 = 6.0;
/// The same for one that banks true, which must be seen to strike where the guide says.
const TRUE_CONVERGENCE: f32 = 2.5;

#[derive(Debug, Default)]
pub(super) struct Hand {
    motion: Motion,
    /// Made when first needed, so that the classic game pays nothing for it.
    art: Option<Art>,
}

#[derive(Debug)]
struct Art {
    /// For paint, metal and lamps.
    matcaps: [Arc<Material>; 3],
    flash: [Instance; 3],
    models: Vec<Model>,
}

#[derive(Debug)]
struct Model {
    design: Design,
    fixed: [Instance; 2],
    slide: Instance,
    stroke: f32,
    lamps: Instance,
}

impl Hand {
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        self.motion.witness(arena, events);
    }

    /// Adds the weapon to `scene`, whose camera and lights must be set. `aspect` is the picture's
    /// width over its height.
    pub fn show(&mut self, moment: ArenaMoment, aspect: f32, less_motion: bool, scene: &mut Scene) {
        let (arena, time) = (moment.arena, moment.time());
        let Some((plan, state, _)) = arena.world_parts() else { return };
        let motion = if less_motion { Motion::default() } else { self.motion }.at(arena);
        let Some((index, lowered)) = motion.shown(time).filter(|_| !arena.is_player_dead()) else {
            return;
        };
        let art = self.art.get_or_insert_with(Art::new);
        // All at once, so that a change of weapon costs no frame.
        arsenal(plan).for_each(|weapon| _ = art.find(Design::of(&plan.weapons[weapon])));
        let (weapon, since_shot) = (&plan.weapons[index], motion.since_shot(time));
        let found = art.find(Design::of(weapon));
        let Model { design, fixed, slide, stroke, lamps } = &art.models[found];

        let (kick, flash_width) = design.kick_and_flash();
        let pose = rest() * motion.pose(if less_motion { 0.0 } else { time }, lowered, kick);
        let to_world = to_world(scene.camera, aspect);
        let flash = 1.0 - since_shot / FLASH_SECONDS;
        let light = light_at_eye(scene) + 0.22 * design.glow * flash.max(0.0);
        let is_loaded = state.inventory.can_fire(index, plan);
        let charge = ramp(0.3, 1.0, since_shot * weapon.rate.min(4.0)) * f32::from(is_loaded);

        scene.instances.reserve(fixed.len() + 2 + art.flash.len());
        let mut put = |part: &Instance, place: Affine3A, tint: Vec3, alpha: f32| {
            let part = part.clone().with_transform(to_world * place);
            scene.instances.push(part.with_tint(tint.extend(alpha)));
        };
        fixed.iter().for_each(|part| put(part, pose, light, 1.0));
        let slid = Affine3A::from_translation(Vec3::Z * stroke * motion.recoil(time));
        put(slide, pose * slid, light, 1.0);
        put(lamps, pose, Vec3::splat(if is_loaded { 0.55 + 0.45 * charge } else { 0.25 }), 1.0);
        if flash > 0.0 {
            let at = (pose * slid).transform_point3(Vec3::Z * 0.08);
            // The golden angle, so that no two flashes look alike.
            let turn = Quat::from_rotation_z(2.4 * (arena.shots % 1000) as f32);
            let hot = design.glow.lerp(Vec3::ONE, 0.7);
            let layers = [(1.3, 0.6 * design.glow), (0.85, design.glow), (1.0, hot)];
            for (part, (scale, color)) in art.flash.iter().zip(layers) {
                let scale = Vec3::splat(flash_width * scale * (1.15 - 0.35 * flash));
                let place = Affine3A::from_scale_rotation_translation(scale, turn, at);
                put(part, place, color, flash.sqrt());
            }
        }
    }
}

impl Art {
    fn new() -> Self {
        let flash = [Sprite::Glow, Sprite::Plasma, Sprite::Star].map(|sprite| {
            let corners = [[-0.5, 0.5], [0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]];
            let [from, to] = sprite.frame_at(0.0);
            let quad = shapes::quad(corners.map(|it| Vec2::from(it).extend(0.0)), from, to);
            let material = sprite.glowing().with_casting(Casting::Never);
            Instance::new(quad.into(), material.into(), Affine3A::IDENTITY)
        });
        let matcaps = [shading::enamel, shading::metal, shading::lamp].map(matcap);
        Self { matcaps, flash, models: Vec::new() }
    }

    /// The index of a model, which is made if it is new.
    fn find(&mut self, design: Design) -> usize {
        self.models.iter().position(|it| it.design == design).unwrap_or_else(|| {
            let (gun, [enamel, metal, lamp]) = (design.gun(), &self.matcaps);
            let shaded = |part, matcap| shaded(part, matcap, rest());
            self.models.push(Model {
                design,
                fixed: [shaded(gun.paint, enamel), shaded(gun.metal, metal)],
                slide: shaded(
                    gun.slide,
                    if design.pattern == Pattern::Cue { enamel } else { metal },
                ),
                stroke: gun.stroke,
                lamps: shaded(gun.lamps, lamp),
            });
            self.models.len() - 1
        })
    }
}

/// From a model to the camera's space. It is turned in a little, to show its side.
fn rest() -> Affine3A {
    let turn = Quat::from_rotation_y(-0.11) * Quat::from_rotation_x(-0.045);
    Affine3A::from_rotation_translation(turn, MUZZLE)
}

/// From the camera's space, as the weapon is modelled for it, to the world.
fn to_world(camera: Camera, aspect: f32) -> Affine3A {
    let half_view = (camera.vertical_fov / 2.0).tan();
    // It shrinks toward the middle of the picture's lower edge.
    let size = (aspect / NARROW).min(1.0);
    let (right, up) = (camera.up.cross(camera.forward), camera.up);
    let (across, ahead) =
        (size * half_view / HALF_VIEW, camera.forward - up * (1.0 - size) * half_view);
    let axes = Mat3::from_cols(right * across, up * across, ahead) * SHRINK;
    Affine3A::from_mat3_translation(axes, camera.position)
}

/// What the level's light does to the weapon's own. No room is so dark that it hides it.
fn light_at_eye(scene: &Scene) -> Vec3 {
    let eye = scene.camera.position;
    let lights = scene.lights.iter().map(|light| {
        let (way, distance) = (eye - light.position).normalize_and_length();
        let [constant, linear, square] = light.attenuation;
        let reach = (1.0 - (distance / light.range).powi(2)).max(0.0).powi(2)
            / (constant + (linear + square * distance) * distance);
        let share = match light.kind {
            LightKind::Directional => 1.0,
            LightKind::Spot { inner, outer } => {
                reach * ramp(outer + 0.2, inner, way.angle_between(light.direction))
            }
            _ => reach,
        };
        light.color * share.max(0.0)
    });
    0.5 + 0.52 * (scene.ambient + 0.7 * lights.sum::<Vec3>()).min(Vec3::ONE)
}

/// Where `round` is drawn. The player's start under the crosshair, so for their first metres they
/// are drawn aside, to seem to leave the weapon and not to hide the aim.
pub(super) fn place_of(round: &Round, arena: &Arena, blend: f32) -> Vec3 {
    round.position_at(blend) + aside(round, arena, round.age)
}

/// How far from its true place `round` is drawn at `age`.
pub(super) fn aside(round: &Round, arena: &Arena, age: f32) -> Vec3 {
    let Some((plan, _, space)) = arena.world_parts() else { return Vec3::ZERO };
    let weapon = &plan.weapons[round.weapon];
    let (view, travelled) = (arena.player, age * weapon.speed);
    let convergence = if weapon.true_banks { TRUE_CONVERGENCE } else { CONVERGENCE };
    let is_fresh = round.shooter == space.bodies.len() - 1 && round.bounces == 0;
    let left = (1.0 - travelled / convergence).max(0.0) * f32::from(is_fresh);
    (0.34 * view.right() - 0.13 * view.up()) * (0.4 + travelled).min(1.3) * left * left
}
