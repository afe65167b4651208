//! How the creature moves its bones. Its legs follow the way it has come, so its feet do not slide.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec3};

use crate::arena::Activity;
use crate::import::model::Placement;
use crate::view::scenery::Bone;

/// The metres that it goes in two steps, and the speed at which they are longest.
const STRIDE: f32 = 1.5;
const FULL_SPEED: f32 = 3.0;

/// All of a pose but the stepping. Angles are in radians, and positive ones tip forward and down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    /// From 0, standing, to 1.
    crouch: f32,
    /// In metres.
    lunge: f32,
    lean: f32,
    nod: f32,
    glance: f32,
    gape: f32,
    tail_lift: f32,
    wag: f32,
    /// From 0 to 1, when it lies on its side.
    fall: f32,
}

impl Stance {
    /// `seconds` into an activity. What goes on and on keeps time with `clock`.
    pub fn of(activity: Activity, seconds: f32, clock: f32) -> Self {
        let wave = |rate: f32| (rate * clock).sin();
        let share = activity.seconds().map_or(0.0, |length| (seconds / length).min(1.0));
        let bump = |from: f32, to: f32| (PI * ((share - from) / (to - from)).clamp(0.0, 1.0)).sin();
        let rest = Self { gape: 0.1 + 0.04 * wave(2.5), wag: 0.2 * wave(1.7), ..Self::default() };
        match activity {
            Activity::Idle => {
                Self { crouch: 0.08 + 0.06 * wave(2.5), glance: 0.5 * wave(0.9), ..rest }
            }
            Activity::Walk => Self { lean: 0.08, glance: 0.25 * wave(1.3), ..rest },
            Activity::Alert => {
                let roar = bump(0.0, 1.0);
                let glance = 0.12 * roar * wave(30.0);
                Self {
                    lean: -0.3 * roar,
                    nod: -0.3 * roar,
                    gape: 0.95 * roar,
                    glance,
                    tail_lift: 0.5,
                    ..rest
                }
            }
            Activity::Chase => Self {
                lean: 0.25,
                nod: -0.35,
                gape: 0.5 + 0.15 * wave(11.0),
                tail_lift: 0.1,
                ..rest
            },
            Activity::Bite => {
                let (wind, strike) = (bump(0.0, 0.5), bump(0.3, 0.8));
                let (lunge, lean) = (0.3 * strike - 0.12 * wind, 0.25 * strike - 0.2 * wind);
                Self {
                    lunge,
                    lean,
                    nod: -0.4 * wind - 0.3 * strike,
                    gape: 1.1 * wind,
                    crouch: 0.3 * strike,
                    ..rest
                }
            }
            Activity::Lured => {
                Self { lean: 0.25, nod: 0.05, gape: 0.3, wag: 0.5 * wave(12.0), ..rest }
            }
            Activity::Eat => {
                let (chew, wag) = (0.25 + 0.25 * wave(11.0), 0.45 * wave(9.0));
                Self { crouch: 0.5, lean: 0.55, nod: 0.3 - 0.3 * chew, gape: chew, wag, ..rest }
            }
            Activity::Stunned => Self {
                crouch: 0.6,
                lean: -0.2,
                nod: 0.35,
                glance: 0.45 * wave(9.0),
                gape: 0.4,
                ..rest
            },
            Activity::Dead => {
                Self { fall: 1.0, crouch: 0.4, nod: -0.2, gape: 0.45, ..Self::default() }
            }
        }
    }

    /// Eases into `next` as `share` goes from 0 to 1.
    pub fn toward(self, next: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |of: fn(&Self) -> f32| {
            of(&self) + (of(&next) - of(&self)) * share * share * (3.0 - 2.0 * share)
        };
        Self {
            crouch: mix(|it| it.crouch),
            lunge: mix(|it| it.lunge),
            lean: mix(|it| it.lean),
            nod: mix(|it| it.nod),
            glance: mix(|it| it.glance),
            gape: mix(|it| it.gape),
            tail_lift: mix(|it| it.tail_lift),
            wag: mix(|it| it.wag),
            fall: mix(|it| it.fall),
        }
    }

    /// Moves `bones` from their rest.
    pub fn pose(self, bones: &mut [Placement], walked: f32, speed: f32) {
        let (phase, effort) = (TAU * walked / STRIDE, (speed / FULL_SPEED).min(1.0).sqrt());
        let sway = 0.14 * effort * phase.sin();
        let mut turn = |bone: usize, yaw, pitch, roll| {
            bones[bone].rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll).as_dquat()
        };
        turn(Bone::Hips as usize, sway, self.lean, 0.4 * sway + 1.45 * self.fall);
        turn(Bone::Chest as usize, 0.4 * self.glance - sway, 0.3 * self.nod, 0.0);
        turn(Bone::Head as usize, 0.6 * self.glance, 0.7 * self.nod - 0.35 * self.gape, 0.0);
        turn(Bone::Jaw as usize, 0.0, self.gape, 0.0);
        for tail in [Bone::Tail, Bone::TailEnd] {
            turn(tail as usize, self.wag - 1.5 * sway, self.tail_lift - 0.3 * self.lean, 0.0);
        }
        for (leg, phase) in [(0, phase), (Bone::OTHER_LEG, phase + PI)] {
            // The knee bends while the leg swings forward, and the sole stays level.
            let lift = effort * phase.cos().max(0.0);
            let thigh = -0.7 * effort * phase.sin() - 0.45 * lift - 0.55 * self.crouch;
            let shin = 0.85 * lift + 0.9 * self.crouch;
            turn(Bone::Thigh as usize + leg, -sway, thigh - self.lean, 0.0);
            turn(Bone::Shin as usize + leg, 0.0, shin, 0.0);
            turn(Bone::Foot as usize + leg, 0.0, 0.3 * lift - thigh - shin, 0.0);
        }
        let sink = 0.22 * self.crouch + 0.08 * effort * phase.sin().powi(2) + 0.22 * self.fall;
        bones[Bone::Hips as usize].translation += Vec3::new(0.0, -sink, self.lunge).as_dvec3();
    }
}
