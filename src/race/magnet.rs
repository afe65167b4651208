//! Draws a course: a point flies at a constant speed, and steers toward a magnet that darts about
//! ahead of it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::course::{Course, Knot, SEGMENT};
use crate::physics::Dice;

/// The magnet keeps this far down the z axis from the point, so the whole course heads that way.
const LEAD: f32 = 240.0;
/// How far it strays across and up.
const REACH: Vec2 = Vec2::new(300.0, 170.0);
/// The metres that the magnet darts while the point flies one.
const DART_SPEED: f32 = 6.0;
/// The metres in which the point would turn to the magnet, and those in which its steering answers.
const PULL: f32 = 130.0;
const SLACK: f32 = 45.0;
const TIGHTEST_RADIUS: f32 = 140.0;
/// The course starts straight, for the grid.
const STRAIGHT: f32 = 240.0;
/// The most radians in a metre by which the beams wind round each other.
const FASTEST_TWIST: f32 = 0.011;

struct Magnet {
    dice: Dice,
    /// From straight ahead of the point, and where it is darting to.
    offset: Vec2,
    goal: Vec2,
    /// The twist that the beams are winding to.
    twist: f32,
    /// The metres until it darts again.
    rest: f32,
}

impl Magnet {
    fn advance(&mut self) {
        self.rest -= SEGMENT;
        if self.rest < 0.0 {
            self.dart();
        }
        self.offset = self.offset.move_towards(self.goal, DART_SPEED * SEGMENT);
    }

    fn dart(&mut self) {
        let dice = &mut self.dice;
        // Well round from where it was, so that every dart makes a turn.
        let angle = libm::atan2f(self.goal.y / REACH.y, self.goal.x / REACH.x);
        let (sin, cos) = libm::sincosf(angle + TAU * dice.between(0.22, 0.78));
        self.goal = Vec2::new(cos, sin) * REACH * dice.between(0.6, 1.0);
        self.rest = dice.between(260.0, 480.0);
        let level = TAU * libm::roundf(self.twist / TAU);
        self.twist = level + dice.between(-0.45, 0.45);
        if dice.chance(0.12) {
            self.twist += TAU.copysign(dice.between(-1.0, 1.0));
            self.rest += 200.0;
        }
    }
}

impl Course {
    /// The knots, [`SEGMENT`] apart, of a course that is `metres` from start to finish.
    pub fn trail(seed: u64, metres: f32) -> Vec<Knot> {
        let mut dice = Dice::new(seed, 0);
        let rest = STRAIGHT + dice.between(0.0, 30.0);
        let goal = Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
        let mut magnet = Magnet { dice, offset: Vec2::ZERO, goal, twist: 0.0, rest };
        let (mut knot, mut heading) = (Knot(Vec3::ZERO, 0.0), Vec3::Z);
        let (mut bend, mut winding) = (Vec3::ZERO, 0.0);
        let fly = || {
            let here = knot;
            magnet.advance();
            let pull =
                magnet.offset.extend(LEAD).normalize().reject_from_normalized(heading) / PULL;
            bend = bend.lerp(pull.clamp_length_max(1.0 / TIGHTEST_RADIUS), SEGMENT / SLACK);
            heading = (heading + bend * SEGMENT).normalize();
            let wanted =
                ((magnet.twist - here.1) / (2.0 * PULL)).clamp(-FASTEST_TWIST, FASTEST_TWIST);
            winding += (wanted - winding) * SEGMENT / (1.5 * SLACK);
            knot = Knot(here.0 + heading * SEGMENT, here.1 + winding * SEGMENT);
            here
        };
        let count = Self::FEWEST_KNOTS + (metres / SEGMENT) as usize;
        std::iter::repeat_with(fly).take(count).collect()
    }
}
