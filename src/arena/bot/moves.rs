//! The ways of getting from one place to the next. One controller makes a move both in a rehearsal
//! and in earnest, so what worked in the one works in the other.

use glam::Vec3;

use crate::arena::BARRIERS;
use crate::physics::{Space, Thing, Walker};

/// In metres a second squared: a little less than a walker can steer in the air.
const AIR_BRAKING: f32 = 9.0;
/// A move that has not ended after this many seconds has failed.
const LONGEST: f32 = 5.0;
/// The seconds in which a walker gets up to speed.
const RUN_UP: f32 = 0.13;
/// The longest jump that needs no run-up, in metres.
const STANDING_JUMP: f32 = 2.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Crouch,
    /// Walks off an edge.
    Drop,
    /// Runs, and jumps at an edge or at what is in the way.
    Leap,
    /// Jumps from where it stands, over something that is not solid. For a long jump it first steps
    /// back, to get up speed.
    Vault,
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub gait: Gait,
    /// Where it steers the feet. With `onto`, this is from that body's origin.
    pub aim: Vec3,
    pub onto: Option<usize>,
    /// A trigger that throws or teleports, and where to go until it has.
    pub via: Option<(usize, Vec3)>,
}

impl Move {
    pub fn to(aim: Vec3, gait: Gait) -> Self {
        Self { gait, aim, onto: None, via: None }
    }

    /// Whether it can be made without stopping first.
    pub fn is_stride(&self) -> bool {
        matches!(self.gait, Gait::Walk | Gait::Crouch) && self.onto.is_none() && self.via.is_none()
    }

    pub fn aim_in(&self, space: &Space) -> Vec3 {
        self.aim + self.onto.map_or(Vec3::ZERO, |body| space.bodies[body].origin)
    }
}

/// What the legs do in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Along the world's axes, as a share of full speed.
    pub way: Vec3,
    pub jump: bool,
    pub crouch: bool,
}

impl Effort {
    /// Goes along `offset`, and slows so as to stop at its end.
    pub fn covering(offset: Vec3) -> Self {
        Self { way: (offset / 0.35).clamp_length_max(1.0), ..Self::default() }
    }
}

/// A move under way.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub of: Move,
    pub seconds: f32,
    has_flown: bool,
    is_thrown: bool,
    /// How far it was from its aim at the start.
    span: Option<f32>,
}

impl Attempt {
    pub fn new(of: Move) -> Self {
        Self { of, seconds: 0.0, has_flown: false, is_thrown: false, span: None }
    }

    pub fn throw(&mut self) {
        (self.is_thrown, self.has_flown) = (true, false);
    }

    /// What to do for the next `step` seconds, or `None` when it has ended, well or badly.
    pub fn effort(&mut self, walker: &Walker, space: &Space, step: f32) -> Option<Effort> {
        let via = self.of.via.filter(|_| !self.is_thrown);
        let aim = via.map_or(self.of.aim_in(space), |(_, via)| via);
        let offset = (aim - walker.feet).with_y(0.0);
        let (direction, distance) = (offset.normalize_or_zero(), offset.length());
        self.seconds += step;
        if self.seconds > LONGEST {
            return None;
        }
        let Some(ground) = walker.ground else {
            self.has_flown = true;
            let drift = self.of.onto.map_or(Vec3::ZERO, |body| space.bodies[body].shift / step);
            return Some(Effort { way: steer(offset, drift, walker), ..Effort::default() });
        };
        let is_stuck = self.seconds > 3.0 * RUN_UP && walker.velocity.length() < 0.2;
        let is_aboard = self.of.onto.map(Thing::Body) == Some(ground);
        let has_landed = self.has_flown && (via.is_none() || distance > 1.5);
        if has_landed || is_stuck || is_aboard || distance < 0.1 {
            return None;
        }
        let span = *self.span.get_or_insert(distance);
        let is_backing =
            self.of.gait == Gait::Vault && span > STANDING_JUMP && self.seconds < RUN_UP;
        let is_slowed = self.seconds > RUN_UP && walker.velocity.dot(direction) < 4.5;
        let jump = !self.has_flown
            && match self.of.gait {
                Gait::Leap => is_slowed || !has_floor(walker.feet, space),
                Gait::Vault => !is_backing && distance <= span,
                _ => false,
            };
        let way = if is_backing { -direction } else { direction };
        Some(Effort { way, jump, crouch: self.of.gait == Gait::Crouch })
    }
}

/// The way to steer in the air, so as to stop over a point at `offset` that moves at `drift`.
pub fn steer(offset: Vec3, drift: Vec3, walker: &Walker) -> Vec3 {
    let wanted = offset.normalize_or_zero() * (2.0 * AIR_BRAKING * offset.length()).sqrt() + drift;
    (wanted - walker.velocity).with_y(0.0).normalize_or_zero()
}

/// Whether there is ground right under these feet, and not just at their edge.
pub fn has_floor(feet: Vec3, space: &Space) -> bool {
    space.cast(feet + Vec3::Y * 0.2, Vec3::NEG_Y * 0.75, 0.05, BARRIERS).is_some()
}
