//! A level while it is being built, and the tools that build it.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use crate::arena::{Body, Item, Pickup, Turret, WorldDef};
use crate::physics::{Bounce, Dice, Motion, Room, Shape, Turn};

pub struct Site {
    pub dice: Dice,
    /// From 0 to nearly 1. It goes on rising with the difficulty, ever more slowly.
    pub hardness: f32,
    /// The seconds that a pick-up of time gives.
    pub time_prize: f32,
    pub room: Room,
    pub solids: Vec<Body>,
    pub targets: Vec<Body>,
    pub world: WorldDef,
    /// The tools take places in this frame.
    pub frame: Frame,
    /// The places in the present chamber that take some skill to reach, and so deserve a prize.
    pub perches: Vec<Vec3>,
    /// The places in it where a turret could stand.
    pub posts: Vec<Vec3>,
}

/// An origin, and a number of quarter turns about it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub origin: Vec3,
    pub quarters: usize,
}

impl Frame {
    pub fn vector(self, local: Vec3) -> Vec3 {
        (0..self.quarters).fold(local, |it, _| vec3(it.z, it.y, -it.x))
    }

    pub fn point(self, local: impl Into<Vec3>) -> Vec3 {
        self.origin + self.vector(local.into())
    }
}

impl Site {
    /// What is `easy` at the first difficulty, and tends to `hard`.
    pub fn graded(&self, easy: f32, hard: f32) -> f32 {
        easy + (hard - easy) * self.hardness
    }

    pub fn solid(&mut self, name: &str, shape: Shape, at: Vec3) -> &mut Body {
        let motion = Motion::Still { at: self.frame.point(at) };
        let body = Body::new(shape, motion, Bounce::usual(shape, &self.room));
        self.solids.push(Body { name: name.into(), ..body });
        self.solids.last_mut().expect("one was just added")
    }

    pub fn block<P: Into<Vec3>>(&mut self, name: &str, min: P, max: P) -> &mut Body {
        let (min, max): (Vec3, Vec3) = (min.into(), max.into());
        let size = self.frame.vector(max - min).abs();
        self.solid(name, Shape::Box { size }, (min + max) / 2.0)
    }

    /// It rises along the frame's z.
    pub fn ramp(&mut self, min: [f32; 3], max: [f32; 3]) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let turn = Turn { yaw: self.frame.quarters as f32 * FRAC_PI_2, ..Turn::default() };
        self.solid("ramp", Shape::Ramp { size: max - min }, (min + max) / 2.0).turn = turn;
    }

    pub fn cylinder(
        &mut self,
        name: &str,
        [x, z]: [f32; 2],
        radius: f32,
        height: f32,
    ) -> &mut Body {
        self.solid(name, Shape::Cylinder { radius, height }, vec3(x, height / 2.0, z))
    }

    /// To and fro, from any point of the way.
    pub fn shuttle(&mut self, from: Vec3, to: Vec3, speed: f32) -> Motion {
        let duration = 2.0 * from.distance(to) / speed;
        let points = [from, to, from].map(|point| self.frame.point(point)).into();
        Motion::Path { points, duration, start: -self.dice.between(0.0, duration) }
    }

    /// A square that faces the frame's -z. `motion` is given the offset of its corner from its
    /// middle.
    pub fn target(&mut self, motion: impl FnOnce(&mut Self, Vec3) -> Motion) -> &mut Body {
        let side = self.graded(1.6, 0.8);
        let (width, height) = (self.frame.vector(Vec3::NEG_X * side), Vec3::Y * side);
        let motion = motion(self, vec3(side, -side, 0.0) / 2.0);
        self.targets.push(Body::new(Shape::Rectangle { width, height }, motion, Bounce::default()));
        self.targets.last_mut().expect("one was just added")
    }

    pub fn still_target(&mut self, middle: Vec3) -> &mut Body {
        self.target(|site, corner| Motion::Still { at: site.frame.point(middle + corner) })
    }

    pub fn shuttling_target(&mut self, from: Vec3, to: Vec3) {
        let speed = self.graded(0.8, 3.0);
        self.target(|site, corner| site.shuttle(from + corner, to + corner, speed));
    }

    pub fn perch(&mut self, at: [f32; 3]) {
        self.perches.push(self.frame.point(at));
    }

    /// It floats over `ground`, which is not in the frame.
    pub fn pickup(&mut self, ground: Vec3, item: Item) {
        self.world.pickups.push(Pickup { at: ground + Vec3::Y * 0.7, item, respawn: None });
    }

    /// It stands at `at`, which is not in the frame, and faces the way in.
    pub fn turret(&mut self, at: Vec3) {
        self.world.turrets.push(Turret {
            at,
            yaw: 2.0 * FRAC_PI_2,
            weapon: "sentry".into(),
            range: self.graded(11.0, 18.0),
            turn_speed: self.graded(1.2, 3.0),
            health: self.graded(30.0, 80.0),
            name: String::new(),
        });
    }
}
