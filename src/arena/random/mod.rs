//! Arenas that are built from a number.
//!
//! An arena is a row of chambers with an exit at the far end. A chamber is a grid of set pieces with
//! lanes between them, and holds all that opens the gate to the next. So every arena can be won.
//!
//! Solids are named for what they are, so that they can be given looks: `wall`, `block`, `ramp`,
//! `step`, `stone`, `pillar`, `orb`, `cover`, `cushion`, `shutter`, `basin`, `lift`, `pad`, `switch`,
//! `booth`, `gate N`, and `door KEY`.

mod banks;
mod features;
mod site;

use glam::{Vec3, vec3};

use self::banks::{BANKS, trampoline};
use self::features::{CLIMBS, Feature, RANGES, SCENERY};
use self::site::{Frame, Site};
use super::{Action, Cause, Creature, Drive, Item, Level, Rule, Trigger, Zone};
use crate::physics::{Dice, Motion, Pose, Room, Side};
use crate::weapons::Weapon;

/// That of `random:SEED`. Endless starts at 0, and adds 1 for each arena.
pub const USUAL_DIFFICULTY: u32 = 4;

/// The side of a set piece's square, with its share of the lanes.
const PLOT: f32 = 7.0;
/// The clear floor at each end of a chamber.
const APRON: f32 = 2.5;
const WALL: f32 = 0.6;
const KEYS: [&str; 3] = ["red", "blue", "yellow"];

/// The seconds that Endless pays for each bounce of a round that scores.
pub const BOUNCE_TIME: f32 = 2.0;

/// What a kind of arena is made of.
struct Recipe<'a> {
    decks: &'a [&'a [Feature]],
    /// The deck from which each plot of a chamber is dealt. The first must give a perch.
    deal: [usize; 6],
    /// The seconds for each target, turret or half a chamber, at the easiest and at the hardest.
    pace: [f32; 2],
    time_prize: f32,
}

/// The floor between two walls.
#[derive(Clone, Copy)]
struct Chamber {
    index: usize,
    near: f32,
    far: f32,
    rows: usize,
}

/// The arena of `random:SEED`. The same numbers give the same level on every machine.
pub fn generate(seed: u64, difficulty: u32) -> Level {
    let decks = &[&CLIMBS[..], &RANGES, &SCENERY];
    build(
        seed,
        difficulty,
        Recipe { decks, deal: [0, 1, 2, 1, 0, 2], pace: [13.0, 5.0], time_prize: 20.0 },
    )
}

/// An arena of Endless. It is played with the cue against a short clock, which bank shots wind back.
pub fn endless(seed: u64, difficulty: u32) -> Level {
    let scenery = [&SCENERY[..], &[trampoline as Feature]].concat();
    let decks = &[&CLIMBS[..], &BANKS, &RANGES, &scenery];
    let recipe = Recipe { decks, deal: [0, 1, 2, 3, 1, 3], pace: [4.0, 0.8], time_prize: 8.0 };
    let mut level = build(seed, difficulty, recipe);
    if let Some(world) = &mut level.world {
        let cue = Weapon::cue();
        world.inventory.insert(0, Item::Weapon(cue.name.clone()));
        world.weapons.push(cue);
        // Most arenas are under a sky, off which nothing should bank.
        (world.dead_sides, world.bounce_time) = (vec![Side::Ceiling], BOUNCE_TIME);
    }
    level
}

fn build(seed: u64, difficulty: u32, recipe: Recipe) -> Level {
    let Recipe { decks, deal, pace: [easy, hard], time_prize } = recipe;
    let mut dice = Dice::new(seed, difficulty);
    let chambers = lay_out(&mut dice, 2 + (difficulty as usize / 4).min(2));
    let length = chambers[chambers.len() - 1].far;
    let half_width = dice.pick(&[2.0, 3.0]) * PLOT / 2.0 + 1.0;
    let (min, max) =
        (vec3(-half_width, 0.0, 0.0), vec3(half_width, dice.between(6.5, 8.0), length));
    let room = Room { min, max, restitution: 0.8, friction: 0.9 };
    let hardness = difficulty as f32 / (difficulty as f32 + 8.0);
    let (solids, targets, world, frame, perches, posts) = Default::default();
    let mut site =
        Site { dice, hardness, time_prize, room, solids, targets, world, frame, perches, posts };

    let mut decks = Vec::from_iter(decks.iter().map(|&all| (all, Vec::new())));
    for &chamber in &chambers {
        let first_target = site.targets.len();
        site.furnish(chamber, &mut decks, deal);
        site.hang_targets(chamber);
        if chamber.far < length {
            site.close_off(chamber, first_target);
        }
        site.populate(chamber);
    }
    let exit = vec3(site.dice.between(-4.0, 4.0), 1.25, length - 1.0);
    site.world.exit = Some(Zone::Box { at: exit, size: vec3(2.0, 2.5, 1.5) });

    let tasks = site.targets.len() + site.world.turrets.len() + 2 * chambers.len();
    Level {
        rule: Rule::Any,
        time_limit: (tasks as f32 * site.graded(easy, hard) / 5.0).ceil() * 5.0,
        start: Pose::at(vec3(0.0, 1.6, 1.0)),
        keep_position: false,
        room,
        solids: site.solids,
        targets: site.targets,
        world: Some(site.world),
    }
}

fn lay_out(dice: &mut Dice, count: usize) -> Vec<Chamber> {
    let mut far = -WALL;
    let next = |index| {
        let (near, rows) = (far + WALL, dice.pick(&[1, 2, 2]));
        far = near + rows as f32 * PLOT + 2.0 * APRON;
        Chamber { index, near, far, rows }
    };
    (0..count).map(next).collect()
}

impl Site {
    /// Deals set pieces from each deck in turn, so that none comes twice before all have come once.
    fn furnish(
        &mut self,
        chamber: Chamber,
        decks: &mut [(&[Feature], Vec<Feature>)],
        deal: [usize; 6],
    ) {
        let columns = (2.0 * self.room.max.x / PLOT) as usize;
        let mut plots: Vec<_> = (0..columns * chamber.rows).collect();
        for deck in deal {
            let Some(plot) = self.dice.draw(&mut plots) else { break };
            let x = ((plot % columns) as f32 + 0.5 - columns as f32 / 2.0) * PLOT;
            let z = chamber.near + APRON + ((plot / columns) as f32 + 0.5) * PLOT;
            // None turns its back on the way in.
            self.frame = Frame { origin: vec3(x, 0.0, z), quarters: self.dice.pick(&[0, 0, 1, 3]) };
            let (all, left) = &mut decks[deck];
            if left.is_empty() {
                left.extend(*all);
            }
            self.dice.draw(left).into_iter().for_each(|feature| feature(self));
        }
    }

    fn hang_targets(&mut self, chamber: Chamber) {
        let (middle, reach) = ((chamber.near + chamber.far) / 2.0, chamber.far - chamber.near);
        let mut sides = vec![1, 3];
        for _ in 0..1 + self.dice.below(2) {
            let quarters = self.dice.draw(&mut sides).unwrap_or(1);
            self.frame = Frame { origin: Vec3::Z * middle, quarters };
            let along = self.dice.between(1.0, reach / 2.0 - 1.5);
            let at = vec3(along, self.dice.between(2.8, 5.0), self.room.max.x - 0.05);
            if self.dice.chance(self.graded(0.3, 1.0)) {
                self.shuttling_target(at, at.with_x(-along));
            } else {
                self.still_target(at.with_x(along * self.frame.vector(Vec3::Z).x));
            }
        }
        self.frame = Frame::default();
    }

    /// Builds the far wall, and a gate that a key, a switch or the chamber's targets open.
    fn close_off(&mut self, chamber: Chamber, first_target: usize) {
        let (Room { min, max, .. }, front, back) = (self.room, chamber.far, chamber.far + WALL);
        let middle = self.dice.between(min.x + 4.0, max.x - 4.0);
        let (left, right) = (middle - 1.5, middle + 1.5);
        self.block("wall", [min.x, 0.0, front], [left, max.y, back]);
        self.block("wall", [right, 0.0, front], [max.x, max.y, back]);
        self.block("wall", [left, 3.0, front], [right, max.y, back]);

        let mut name = format!("gate {}", chamber.index + 1);
        let mut drive = Drive::Waiting;
        let perch = self.dice.draw(&mut self.perches).expect("the first set piece has one");
        let cause = match self.dice.below(4) {
            0 => {
                self.perches.push(perch);
                Some(Cause::Cleared((first_target + 1..=self.targets.len()).collect()))
            }
            1 => {
                self.block("switch", perch - vec3(0.4, 0.0, 0.4), perch + vec3(0.4, 0.06, 0.4));
                Some(Cause::Enter(Zone::Sphere { at: perch + Vec3::Y * 0.3, radius: 0.4 }))
            }
            _ => {
                let key = KEYS[chamber.index];
                self.pickup(perch, Item::Key(key.into()));
                (name, drive) = (format!("door {key}"), Drive::Door { key: Some(key.into()) });
                None
            }
        };
        let actions = vec![Action::Start(name.clone())];
        self.world.triggers.extend(cause.map(|on| Trigger { on, actions, once: true, key: None }));
        let gate = self.block(&name, [left, 0.0, front + 0.15], [right, 3.0, back - 0.15]);
        let from = gate.motion.at(0.0);
        gate.motion = Motion::Line { from, to: from + Vec3::Y * 2.9, duration: 0.6, start: 0.0 };
        gate.drive = drive;
    }

    /// Adds enemies and prizes. The first chamber has no enemies, so the player can look about.
    fn populate(&mut self, chamber: Chamber) {
        let corner = vec3(self.room.max.x - 1.0, 0.0, chamber.far - 1.0);
        let mut posts = std::mem::take(&mut self.posts);
        posts.extend([corner, corner.with_x(-corner.x)]);
        if chamber.index > 0 {
            let entrance = vec3(self.dice.between(-5.0, 5.0), 0.0, chamber.near + 1.2);
            self.pickup(entrance, Item::Health(40.0));
            for _ in 0..(self.graded(0.5, 3.0) + self.dice.between(0.0, 1.0)) as usize {
                self.dice.draw(&mut posts).into_iter().for_each(|post| self.turret(post));
            }
            if self.dice.chance(self.graded(0.15, 1.0)) {
                self.pickup(entrance.with_x(-entrance.x) + Vec3::Z * 0.6, Item::Bait(1));
                self.creature(corner - Vec3::X * 2.0);
            }
        }
        for perch in std::mem::take(&mut self.perches) {
            let prize = match self.dice.pick(&["needler", "mortar", "glancer", "time"]) {
                "time" => Item::Time(self.time_prize),
                weapon => Item::Weapon(weapon.into()),
            };
            self.pickup(perch, prize);
        }
    }

    /// It patrols from `at` to the other side of the room.
    fn creature(&mut self, at: Vec3) {
        self.world.creatures.push(Creature {
            at,
            yaw: -1.5,
            patrol: vec![at.with_x(-at.x)],
            speed: self.graded(3.0, 4.6),
            sight: self.graded(8.0, 13.0),
            damage: 15.0,
            health: Some(self.graded(40.0, 120.0)),
        });
    }
}
