//! A bare yard to build situations in. Its floor is at 0, and the player stands in the middle
//! facing +z.

use carom::internals::arena::*;
use carom::internals::physics::*;
use glam::{Vec3, vec3};

pub const ROOM: Room = Room {
    min: vec3(-20.0, 0.0, -20.0),
    max: vec3(20.0, 10.0, 20.0),
    restitution: 0.8,
    friction: 0.9,
};

pub fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
    let implicit_some = ron::extensions::Extensions::IMPLICIT_SOME;
    ron::Options::default().with_default_extension(implicit_some).from_str(text).unwrap()
}

/// `world` is the fields of a [`WorldDef`], in RON. One target, out of the way, keeps the level going.
pub fn yard_level(solids: impl Into<Vec<Body>>, world: &str) -> Level {
    Level {
        rule: Rule::Any,
        time_limit: 600.0,
        start: Pose { position: vec3(0.0, 1.6, 0.0), yaw: 0.0, pitch: 0.0 },
        keep_position: false,
        room: ROOM,
        solids: solids.into(),
        targets: vec![target(vec3(-19.0, 9.0, -19.9))],
        world: Some(read(&format!("({world})"))),
    }
}

pub fn yard(solids: impl Into<Vec<Body>>, world: &str) -> Yard {
    Yard::new(yard_level(solids, world))
}

pub fn solid(shape: Shape, at: Vec3) -> Body {
    Body::new(shape, Motion::Still { at }, Bounce::usual(shape, &ROOM))
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Body {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    solid(Shape::Box { size: max - min }, (min + max) / 2.0)
}

/// A square metre that faces along z.
pub fn target(centre: Vec3) -> Body {
    solid(Shape::Rectangle { width: Vec3::X, height: Vec3::Y }, centre - vec3(0.5, 0.5, 0.0))
}

/// `body` going `way` once.
pub fn sliding(body: Body, way: Vec3, duration: f32) -> Body {
    let from = body.motion.at(0.0);
    Body { motion: Motion::Line { from, to: from + way, duration, start: 0.0 }, ..body }
}

pub fn going(right: f32, forward: f32) -> Command {
    Command { movement: vec3(right, 0.0, forward), ..Command::default() }
}

#[derive(Clone)]
pub struct Yard {
    pub arena: Arena,
    /// All that has happened.
    pub events: Vec<Event>,
}

impl Yard {
    #[track_caller]
    pub fn new(level: Level) -> Self {
        level.check().unwrap();
        Self { arena: Arena::new(level), events: Vec::new() }
    }

    pub fn hold(&mut self, command: Command, seconds: f32) -> &mut Self {
        (0..ticks_in(seconds)).for_each(|_| self.arena.tick(command, &mut self.events));
        self
    }

    /// The player's feet after each tick.
    pub fn track(&mut self, command: Command, seconds: f32) -> Vec<Vec3> {
        (0..ticks_in(seconds)).map(|_| self.hold(command, TICK).feet()).collect()
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        self.hold(Command::looking(self.arena.player), seconds)
    }

    pub fn looking_at(&self, point: Vec3) -> Command {
        Command::looking(self.arena.player.facing_along(point - self.arena.player.position))
    }

    pub fn shoot(&mut self, point: Vec3) -> &mut Self {
        self.hold(Command { fire: true, ..self.looking_at(point) }, TICK)
    }

    pub fn state(&self) -> &WorldState {
        self.arena.world.as_ref().unwrap()
    }

    pub fn feet(&self) -> Vec3 {
        self.state().player.walker.feet
    }

    pub fn count(&self, is_it: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_it(event)).count()
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
