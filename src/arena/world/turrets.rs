//! Turrets. They are fair: they give warning, they take time to turn, and they aim where the player
//! is going, so that a change of course beats them.

use glam::Vec3;

use super::tick::Tick;
use super::{BARRIERS, TurretState};
use crate::arena::{Event, Movement, TICK, Turret, ticks_in};
use crate::physics::{Filter, Pose};
use crate::weapons::lead;

/// From first sight to the first shot.
pub const WARNING_TICKS: u32 = ticks_in(0.9);
/// Turrets and creatures look about once in this many ticks.
pub(super) const LOOK_TICKS: u32 = 16;
/// It fires when it points within this many radians of its aim.
const ACCURACY: f32 = 0.02;
/// How far an idle turret sweeps to each side, in radians.
const SWEEP: f32 = 0.6;

impl TurretState {
    pub(super) fn new(plan: &Turret) -> Self {
        let pivot = Pose::at(plan.at + Vec3::Y * Turret::PIVOT);
        let (barrel, health) = (pivot.facing(plan.yaw, 0.0), plan.health);
        Self { barrel, health, powered: true, sighted: None, alarm: 0, reload: 0 }
    }

    pub fn is_working(&self) -> bool {
        self.powered && self.health > 0.0
    }

    /// From 0 when idle to 1 when it will fire.
    pub fn readiness(&self) -> f32 {
        self.alarm as f32 / WARNING_TICKS as f32
    }
}

impl Tick<'_> {
    pub(super) fn run_turrets(&mut self) {
        for (index, plan) in self.plan.turrets.iter().enumerate() {
            let mut turret = self.state.turrets[index];
            turret.reload = turret.reload.saturating_sub(1);
            if (self.now + index as u32).is_multiple_of(LOOK_TICKS) || !turret.is_working() {
                turret.sighted = self.sighting(index, &turret);
            }
            if turret.sighted.is_none() {
                turret.alarm = turret.alarm.saturating_sub(1);
            } else if turret.alarm < WARNING_TICKS {
                if turret.alarm == 0 {
                    let position = turret.barrel.position;
                    self.events.push(Event::TurretAlerted { turret: index, position });
                }
                turret.alarm += 1;
            }
            let weapon = self.plan.weapon_named(&plan.weapon).unwrap_or_default();
            let aim = self.aim(plan, &turret, weapon);
            turret.barrel = turret.barrel.turned_toward(aim, plan.turn_speed * TICK);
            let is_ready = turret.sighted.is_some() && turret.alarm == WARNING_TICKS;
            if is_ready && turret.reload == 0 && turret.barrel.turn_to(aim).length() < ACCURACY {
                turret.reload = ticks_in(1.0 / self.plan.weapons[weapon].rate);
                let position = turret.barrel.position + turret.barrel.forward() * Turret::RADIUS;
                self.launch(weapon, Some(index), Pose { position, ..turret.barrel });
            }
            self.state.turrets[index] = turret;
        }
    }

    /// It aims at the player's middle, or at their head if that is all that shows.
    fn sighting(&self, index: usize, turret: &TurretState) -> Option<f32> {
        let (player, pivot) = (self.state.player.walker, turret.barrel.position);
        if !turret.is_working() || pivot.distance(player.centre()) > self.plan.turrets[index].range
        {
            return None;
        }
        let cover = Filter { except: Some(self.first.turrets + index), ..BARRIERS };
        let shows =
            |height: &f32| self.space.is_clear(pivot, player.feet + Vec3::Y * height, cover);
        [0.6 * player.height, player.height - 0.2].into_iter().find(shows)
    }

    fn aim(&self, plan: &Turret, turret: &TurretState, weapon: usize) -> Pose {
        let barrel = turret.barrel;
        let Some(height) = turret.sighted else {
            let sweep = SWEEP * libm::sinf(self.now as f32 * TICK * 0.7);
            return match turret.alarm {
                _ if !turret.is_working() => barrel.facing(barrel.yaw, -0.6),
                0 => barrel.facing(plan.yaw + sweep, 0.0),
                _ => barrel,
            };
        };
        let (player, weapon) = (self.state.player.walker, &self.plan.weapons[weapon]);
        // A jump is over before the round arrives, so only a flyer's climb is led.
        let climb = if self.plan.movement == Movement::Fly { player.velocity.y } else { 0.0 };
        let velocity = player.velocity.with_y(climb) + player.carry(self.space) / TICK;
        let mark = player.feet + Vec3::Y * height;
        let muzzle = barrel.position.move_towards(mark, Turret::RADIUS);
        let fall = weapon.fall(self.plan.gravity);
        let led = lead(muzzle, weapon.speed, fall, |seconds| mark + velocity * seconds);
        barrel.facing_along(led.map_or(mark - barrel.position, |aim| aim.direction))
    }
}
