//! How the weapon moves in the hand. It follows the ticks, so a replay shows what the player saw.

use std::f32::consts::PI;

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec2, vec3};

use crate::arena::{Arena, Event, PlayerState, TICK};
use crate::physics::{Pose, wrap_angle};
use crate::textures::ramp;

/// In seconds: to put one weapon away, and to bring up the next. It can fire after 0.2.
const LOWERING: f32 = 0.08;
const RAISING: f32 = 0.17;
/// The seconds after a shot at which the recoil is greatest.
const RECOIL_PEAK: f32 = 0.04;
const THROWING: f32 = 0.4;
/// It follows the aim this many seconds late, by at most this angle.
const LAG_SECONDS: f32 = 0.07;
const MAX_LAG: f32 = 0.16;
/// In metres.
const STRIDE: f32 = 1.9;
/// What it turns about: the hand, from the muzzle.
const WRIST: Vec3 = vec3(0.0, -0.07, -0.36);

#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// The latest tick that was witnessed.
    tick: u32,
    weapon: Option<usize>,
    /// When the weapon was changed, and from what.
    change: Option<(f32, Option<usize>)>,
    fired: Option<f32>,
    thrown: Option<f32>,
    /// The yaw and pitch of the aim, and how far the weapon is behind them.
    aim: Vec2,
    lag: Vec2,
    /// In radians; half a turn to a step.
    gait: f32,
    /// Each of these follows the player softly: the share of full speed on the ground, and the
    /// speed to the right and upward.
    pace: f32,
    drift: Vec2,
    /// How far a landing has pressed it down, and how fast that changes.
    dip: [f32; 2],
}

impl Motion {
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        let Some(state) = &arena.world else { return };
        if arena.ticks != self.tick + 1 || arena.ticks == 1 {
            *self = Self::at_rest(arena);
        }
        let (now, weapon) = (arena.time(), state.inventory.weapon);
        if weapon != self.weapon {
            (self.change, self.weapon, self.fired) = (Some((now, self.weapon)), weapon, None);
        }
        for event in events {
            match *event {
                Event::Fired { turret: None, .. } => (self.fired, self.change) = (Some(now), None),
                Event::BaitThrown { .. } => self.thrown = Some(now),
                Event::Landed { impact, .. } => self.dip[1] += 0.07 * impact.min(12.0),
                _ => {}
            }
        }
        self.tick = arena.ticks;
        self.follow(arena.player, &state.player);
    }

    /// As it is for `arena`: at rest, if that is not the tick that was witnessed.
    pub fn at(self, arena: &Arena) -> Self {
        let weapon = arena.world.as_ref().and_then(|it| it.inventory.weapon);
        let is_current = arena.ticks == self.tick && arena.ticks > 0 && weapon == self.weapon;
        if is_current { self } else { Self::at_rest(arena) }
    }

    /// The weapon that is seen at `time`, and how far it is lowered, from 0 to 1.
    pub fn shown(self, time: f32) -> Option<(usize, f32)> {
        match self.change.map(|(then, from)| (time - then, from)) {
            Some((age, from)) if age < LOWERING => Some((from?, ramp(0.0, LOWERING, age))),
            Some((age, _)) => {
                Some((self.weapon?, (1.0 - (age - LOWERING) / RAISING).max(0.0).powi(2)))
            }
            None => Some((self.weapon?, 0.0)),
        }
    }

    pub fn since_shot(self, time: f32) -> f32 {
        self.fired.map_or(60.0, |then| (time - then).max(0.0))
    }

    /// From 0 up to 1 just after a shot, and more slowly back.
    pub fn recoil(self, time: f32) -> f32 {
        // A head start, so that the frame which shows the flash shows the kick too.
        let age = self.since_shot(time) / RECOIL_PEAK + 0.3;
        age * (1.0 - age).exp()
    }

    /// Moves a weapon from its rest. It kicks as hard as `kick` says.
    pub fn pose(self, time: f32, lowered: f32, kick: f32) -> Affine3A {
        let throw =
            self.thrown.map_or(0.0, |then| (PI * ((time - then) / THROWING).min(1.0)).sin());
        let (lowered, recoil) = (lowered.max(0.4 * throw), kick * self.recoil(time));
        let (step, breath) = (vec2(self.gait.sin(), (2.0 * self.gait).cos()), (1.6 * time).sin());
        let sway = step * vec2(0.007, 0.004) * self.pace - 0.0022 * self.drift - 0.1 * self.lag;
        let drop = 0.2 * lowered + self.dip[0] - 0.0012 * breath;
        let shift = vec3(sway.x + 0.04 * lowered, sway.y - drop, -0.03 * recoil);
        let turn = Quat::from_euler(
            EulerRot::YXZ,
            -0.3 * self.lag.x,
            0.3 * self.lag.y - 0.1 * recoil + 0.55 * lowered,
            0.5 * self.lag.x - 0.012 * self.drift.x - 0.03 * recoil - 0.4 * lowered,
        );
        Affine3A::from_rotation_translation(turn, WRIST + shift)
            * Affine3A::from_translation(-WRIST)
    }

    fn at_rest(arena: &Arena) -> Self {
        let weapon = arena.world.as_ref().and_then(|it| it.inventory.weapon);
        Self { weapon, aim: vec2(arena.player.yaw, arena.player.pitch), ..Self::default() }
    }

    fn follow(&mut self, view: Pose, player: &PlayerState) {
        let turned = vec2(wrap_angle(view.yaw - self.aim.x), view.pitch - self.aim.y);
        self.aim = vec2(view.yaw, view.pitch);
        self.lag = (self.lag * (1.0 - TICK / LAG_SECONDS) + 0.5 * turned).clamp_length_max(MAX_LAG);

        let velocity = player.walker.velocity;
        let speed = velocity.with_y(0.0).length() * f32::from(player.walker.ground.is_some());
        self.gait = wrap_angle(self.gait + PI * speed * TICK / STRIDE);
        self.pace += ((speed / PlayerState::SPEED).min(1.0) - self.pace) * TICK / 0.12;
        let drift = vec2(velocity.dot(view.right()), velocity.y).clamp_length_max(8.0);
        self.drift += (drift - self.drift) * TICK / 0.12;

        // A spring that is damped just enough not to swing.
        let [depth, speed] = &mut self.dip;
        *speed -= (200.0 * *depth + 26.0 * *speed) * TICK;
        *depth += *speed * TICK;
    }
}
