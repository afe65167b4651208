//! What shows the player where triggers and the exit are. Its kind follows from what each does.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};

use super::WorldFrame;
use crate::arena::{Action, Cause, Trigger, TriggerState, Zone};
use crate::levels::key_color;
use crate::physics::Filter;
use crate::raster::Effect;
use crate::textures::{ramp, rgb};
use crate::weapons::Group;

const READY: Vec3 = vec3(1.0, 0.66, 0.12);
const DONE: Vec3 = vec3(0.25, 1.0, 0.45);
const SHUT: Vec3 = vec3(0.55, 0.16, 0.14);
const LAUNCH: Vec3 = vec3(0.25, 0.8, 1.0);
const TELEPORT: Vec3 = vec3(0.8, 0.4, 1.0);
/// A zone that the player walks into is a plate only if it is at most this wide.
const WIDEST_PLATE: f32 = 3.0;
/// The seconds for which a switch that works again and again shows that it has.
const FLASH: f32 = 0.6;
const SOLIDS: Filter = Filter { layers: Group::Solids.layer(), except: None };

/// Where a zone meets the ground, or else its own bottom.
#[derive(Clone, Copy)]
struct Footprint {
    at: Vec3,
    half: Vec2,
    is_square: bool,
    is_on_ground: bool,
}

impl WorldFrame<'_> {
    pub(super) fn show_signs(&mut self) {
        for (trigger, state) in self.plan.triggers.iter().zip(&self.state.triggers) {
            let does = |wanted: fn(&Action) -> bool| trigger.actions.iter().any(wanted);
            let is_spent = trigger.once && state.fired.is_some();
            let color = self.switch_color(trigger, state);
            match trigger.on {
                Cause::Shot(zone) => self.crystal(zone, state, color),
                Cause::CrateEnter(zone) => {
                    self.plate(Footprint { is_square: true, ..self.footprint(zone) }, color)
                }
                Cause::Enter(zone)
                    if zone.hull().half().xz().max_element() <= WIDEST_PLATE / 2.0 =>
                {
                    if does(|it| matches!(it, Action::Launch(_))) && !is_spent {
                        self.fountain(self.footprint(zone), LAUNCH, 1.3);
                    } else if does(|it| matches!(it, Action::Teleport(_))) && !is_spent {
                        self.fountain(self.footprint(zone), TELEPORT, 2.4);
                    } else if does(|it| !matches!(it, Action::Hint(_) | Action::Hurt(_))) {
                        self.plate(self.footprint(zone), color);
                    }
                }
                _ => {}
            }
        }
        if let Some(zone) = self.plan.exit {
            self.exit(zone);
        }
    }

    fn switch_color(&self, trigger: &Trigger, state: &TriggerState) -> Vec3 {
        let has_worked = state.fired.is_some_and(|tick| trigger.once || self.since(tick) < FLASH);
        match &trigger.key {
            _ if has_worked || state.holds => DONE,
            Some(key) => rgb(key_color(key)),
            None => READY,
        }
    }

    fn footprint(&self, zone: Zone) -> Footprint {
        let (centre, half) = (zone.centre(), zone.hull().half());
        let ground = self.ground(centre, half.y + 0.6, SOLIDS).map(|(ground, _)| ground);
        Footprint {
            at: ground.unwrap_or(centre - Vec3::Y * half.y),
            half: half.xz().clamp(Vec2::splat(0.55), Vec2::splat(WIDEST_PLATE / 2.0)),
            is_square: matches!(zone, Zone::Box { .. }),
            is_on_ground: ground.is_some(),
        }
    }

    /// A pressure plate, or a hoop where there is no ground for it to lie on.
    fn plate(&mut self, spot: Footprint, color: Vec3) {
        let (scale, [plate, lines]) =
            (vec3(spot.half.x, 1.0, spot.half.y), &self.models.plates[usize::from(spot.is_square)]);
        if spot.is_on_ground {
            self.put(plate, scale, Quat::IDENTITY, spot.at);
        }
        let lines = if spot.is_on_ground { lines } else { &self.models.hoop };
        self.put(lines, scale, Quat::IDENTITY, spot.at).tint = color.extend(1.0);
    }

    /// A round plate, from which light and hoops rise.
    fn fountain(&mut self, spot: Footprint, color: Vec3, height: f32) {
        let radius = spot.half.min_element();
        self.plate(Footprint { half: Vec2::splat(radius), is_square: false, ..spot }, color);
        for hoop in 0..3 {
            let share = (0.6 * self.clock + (hoop as f32 + 0.5) / 3.0).fract();
            let scale = Vec3::splat(0.83 * radius).with_y(1.0 - share);
            let at = spot.at + Vec3::Y * 0.7 * height * share;
            self.put(&self.models.hoop, scale, Quat::IDENTITY, at).tint = color.extend(1.0);
        }
        let scale = Vec3::splat(0.85 * radius).with_y(height);
        // From close by, or from within, its light would lie over the whole picture.
        let eye = self.scene.camera.position;
        let nearest = spot.at.with_y(eye.y.clamp(spot.at.y, spot.at.y + height));
        let alpha = 0.5 * ramp(radius, 2.0 * radius + 2.0, eye.distance(nearest));
        self.put(&self.models.column, scale, Quat::IDENTITY, spot.at).tint = color.extend(alpha);
    }

    /// A switch to shoot. It turns in two hoops, and bristles when it is shot.
    fn crystal(&mut self, zone: Zone, state: &TriggerState, color: Vec3) {
        let (at, radius) = (zone.centre(), zone.hull().half().max_element().clamp(0.25, 0.6));
        let spin = Quat::from_rotation_y(1.5 * self.clock);
        let flash = state.fired.map_or(0.0, |tick| 1.0 - self.since(tick) / FLASH);
        let crystal = self.put(&self.models.crystal, Vec3::splat(0.7 * radius), spin, at);
        crystal.tint = color.extend(1.0);
        if flash > 0.0 {
            crystal.effect = Effect::Spikes { height: 1.2 * flash };
        }
        for tilt in [-1.0, 1.0] {
            let turn = spin.inverse() * Quat::from_rotation_z(tilt);
            self.put(&self.models.hoop, Vec3::splat(radius), turn, at).tint =
                color.lerp(Vec3::ONE, 0.4).extend(1.0);
        }
        self.halo(at, 0.6 * color, 4.0 * radius);
    }

    /// A dull plate, until it opens: then a tall green light under an arrow.
    fn exit(&mut self, zone: Zone) {
        let spot = Footprint { is_square: false, ..self.footprint(zone) };
        let is_open = self.moment.arena.exit_is_open();
        let (color, bob) = if is_open {
            self.fountain(spot, DONE, 4.0);
            self.halo(spot.at + Vec3::Y * 2.2, 0.6 * DONE, 2.5);
            (DONE, 0.15 * (3.0 * self.clock).sin())
        } else {
            self.plate(Footprint { half: Vec2::splat(spot.half.min_element()), ..spot }, SHUT);
            (SHUT, 0.0)
        };
        let (spin, tip) = (Quat::from_rotation_y(self.clock), spot.at + Vec3::Y * (1.9 + bob));
        self.put(&self.models.pointer, Vec3::splat(0.7), spin, tip).tint = color.extend(1.0);
    }
}
