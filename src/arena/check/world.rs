//! The limits on a world, and the mistakes that a level's maker can make in one. Each error is
//! given the item that it is about, as "turret 2", and names the field.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use super::{DURATIONS, SIZES, check_angle, check_size, in_reach};
use crate::arena::Arena;
use crate::arena::level::*;
use crate::arena::world::{BARRIERS, MAX_BAIT, MAX_CRATES, MAX_DROPS, Numbering};
use crate::physics::{Filter, Hull, Mesh, Motion, SKIN, Shape, Walker, check_each, within};
use crate::weapons::{DAMAGES, MAX_AMMUNITION, check_weapons};

/// In all solids together. A mesh that several use counts for each.
const MAX_TRIANGLES: usize = 50_000;
const MAX_NAME_CHARS: usize = 40;
const HEALTHS: RangeInclusive<f32> = 0.1..=10_000.0;

/// A name that stands for nothing, and those that would.
#[derive(Debug)]
pub struct UnknownName {
    pub kind: &'static str,
    pub name: String,
    pub known: Vec<String>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the level has no {} called {:?}", self.kind, self.name)
    }
}

impl std::error::Error for UnknownName {}

/// The names of one kind of thing.
struct Names<'a>(&'static str, BTreeSet<&'a str>);

impl<'a> Names<'a> {
    fn new(kind: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        Self(kind, names.map(String::as_str).filter(|name| !name.is_empty()).collect())
    }

    fn find(&self, name: &str) -> Result<()> {
        let known = || self.1.iter().map(|&name| name.into()).collect();
        ensure!(
            self.1.contains(name),
            UnknownName { kind: self.0, name: name.into(), known: known() }
        );
        Ok(())
    }
}

struct Checker<'a> {
    level: &'a Level,
    plan: &'a WorldDef,
    keys: Names<'a>,
    weapons: Names<'a>,
    movers: Names<'a>,
    machines: Names<'a>,
}

impl WorldDef {
    /// The classic parts of `level` must have passed their check.
    pub(super) fn check(&self, level: &Level) -> Result<()> {
        let keys = self
            .items()
            .filter_map(|item| if let Item::Key(name) = item { Some(name) } else { None });
        let bodies = level.solids.iter().chain(&level.targets);
        let movers =
            bodies.filter(|it| !matches!(it.motion, Motion::Still { .. })).map(|it| &it.name);
        let others =
            self.turrets.iter().map(|it| &it.name).chain(self.spouts.iter().map(|it| &it.name));
        let checker = Checker {
            level,
            plan: self,
            keys: Names::new("key to pick up", keys),
            weapons: Names::new("weapon", self.weapons.iter().map(|weapon| &weapon.name)),
            movers: Names::new("moving solid or target", movers.clone()),
            machines: Names::new("moving solid, target, turret or spout", movers.chain(others)),
        };
        checker.rules()?;
        checker.lists()?;
        checker.totals()?;
        check_places(&Arena::new(level.clone()))
    }
}

impl Checker<'_> {
    fn rules(&self) -> Result<()> {
        let Self { level, plan, .. } = self;
        within("gravity", plan.gravity, 0.0..=50.0)?;
        within("health", plan.health, HEALTHS)?;
        plan.exit.map_or(Ok(()), check_zone).context("exit")?;
        let can_end = level.rule != Rule::Endless || plan.exit.is_none();
        ensure!(can_end, "exit can never open, since the rule is Endless");
        Ok(())
    }

    fn lists(&self) -> Result<()> {
        let Self { level, plan, .. } = self;
        check_each("mesh", &plan.meshes, 256, check_mesh)?;
        check_each("solid", &level.solids, usize::MAX, |body| self.body(body))?;
        check_each("target", &level.targets, usize::MAX, |body| self.body(body))?;
        check_weapons(&plan.weapons)?;
        check_each("item", &plan.inventory, 64, |item| self.item(item)).context("inventory")?;
        check_each("crate", &plan.crates, MAX_CRATES, check_crate)?;
        check_each("pickup", &plan.pickups, 256, |pickup| {
            self.is_inside("at", pickup.at)?;
            pickup
                .respawn
                .map_or(Ok(()), |seconds| within("respawn", seconds, 0.5..=MAX_SECONDS))?;
            self.item(&pickup.item).context("item")
        })?;
        check_each("trigger", &plan.triggers, 256, |trigger| self.trigger(trigger))?;
        check_each("switch", &plan.switches_on, 256, |name| check_name(name))
            .context("switches_on")?;
        check_each("turret", &plan.turrets, 64, |turret| self.turret(turret))?;
        check_each("creature", &plan.creatures, 16, |creature| self.creature(creature))?;
        check_each("pool", &plan.pools, 32, |pool| {
            self.is_inside("at", pool.at)?;
            check_size(pool.size, 0.2..=50.0)
        })?;
        check_each("spout", &plan.spouts, 32, |spout| {
            self.is_inside("at", spout.at)?;
            within("the length of velocity", spout.velocity.length(), 0.0..=6.0)?;
            within("drops", spout.drops as usize, 1..=MAX_DROPS)?;
            within("rate", spout.rate, 0.1..=50.0)?;
            check_name(&spout.name)
        })?;
        check_each("step", &plan.route, 256, |step| self.step(step)).context("route")
    }

    fn totals(&self) -> Result<()> {
        let Self { level, plan, .. } = self;
        let triangles = level.solids.iter().map(|body| match body.shape {
            Shape::Mesh { index } => plan.meshes[index].triangles.len(),
            _ => 0,
        });
        within("the number of triangles in solids", triangles.sum(), 0..=MAX_TRIANGLES)?;
        let pooled = plan.pools.iter().map(|pool| pool.counts().element_product() as usize);
        let drops = pooled.chain(plan.spouts.iter().map(|spout| spout.drops as usize)).sum();
        within("the number of drops in pools and spouts", drops, 0..=MAX_DROPS)
    }

    fn is_inside(&self, field: &str, point: Vec3) -> Result<()> {
        let room = self.level.room;
        let (min, max, inside) = (room.min, room.max, room.confine(point, 0.0) == point);
        ensure!(inside, "{field} {point} is outside the room, which spans {min} to {max}");
        Ok(())
    }

    fn key(&self, key: &Option<String>) -> Result<()> {
        key.as_ref().map_or(Ok(()), |key| self.keys.find(key))
    }

    fn body(&self, body: &Body) -> Result<()> {
        if let Shape::Mesh { index } = body.shape {
            ensure!(index < self.plan.meshes.len(), "shape is a mesh that the level does not have");
        }
        within("bounces", body.bounces, 0..=9)?;
        check_name(&body.name)?;
        let is_still = matches!(body.motion, Motion::Still { .. });
        ensure!(
            body.drive == Drive::Running || !is_still,
            "drive needs a motion that is not Still"
        );
        if let Drive::Door { key } = &body.drive { self.key(key) } else { Ok(()) }
    }

    fn item(&self, item: &Item) -> Result<()> {
        match item {
            Item::Key(name) => check_name(name),
            Item::Time(seconds) => within("the time", *seconds, DURATIONS),
            Item::Health(health) => within("the health", *health, HEALTHS),
            Item::Bait(count) => within("the amount of bait", *count, 1..=MAX_BAIT),
            Item::Weapon(name) => self.weapons.find(name),
            Item::Ammo(name, rounds) => {
                within("the ammunition", *rounds, 1..=MAX_AMMUNITION).and(self.weapons.find(name))
            }
        }
    }

    fn target(&self, number: usize) -> Result<()> {
        within("a target's number", number, 1..=self.level.targets.len())
    }

    fn trigger(&self, trigger: &Trigger) -> Result<()> {
        match &trigger.on {
            Cause::Cleared(numbers) => within("the number of targets", numbers.len(), 1..=99)
                .and_then(|()| numbers.iter().try_for_each(|&number| self.target(number))),
            cause => cause.zone().map_or(Ok(()), check_zone),
        }
        .context("on")?;
        self.key(&trigger.key)?;
        check_each("action", &trigger.actions, 32, |action| match action {
            Action::Start(name) | Action::Stop(name) => self.machines.find(name),
            Action::Close(name) => self.movers.find(name),
            Action::SwitchOn(name) | Action::SwitchOff(name) | Action::Toggle(name) => {
                check_name(name)
            }
            Action::Hint(_) => Ok(()),
            Action::Hurt(damage) => within("the damage", *damage, DAMAGES),
            Action::Launch(velocity) => {
                within("the speed", velocity.length(), 0.0..=Walker::MAX_SPEED)
            }
            Action::Teleport(to) => self.is_inside("the place", *to),
        })
    }

    fn turret(&self, turret: &Turret) -> Result<()> {
        self.is_inside("at", turret.at)?;
        check_angle("yaw", turret.yaw)?;
        self.weapons.find(&turret.weapon)?;
        within("range", turret.range, 1.0..=200.0)?;
        within("turn_speed", turret.turn_speed, 0.1..=20.0)?;
        within("health", turret.health, HEALTHS)?;
        check_name(&turret.name)
    }

    fn creature(&self, creature: &Creature) -> Result<()> {
        self.is_inside("at", creature.at)?;
        check_angle("yaw", creature.yaw)?;
        check_each("point", &creature.patrol, 64, |&it| self.is_inside("the point", it))
            .context("patrol")?;
        within("speed", creature.speed, 0.1..=12.0)?;
        within("sight", creature.sight, 0.0..=200.0)?;
        within("damage", creature.damage, DAMAGES)?;
        creature.health.map_or(Ok(()), |health| within("health", health, HEALTHS))
    }

    fn step(&self, step: &Step) -> Result<()> {
        match step {
            Step::Go(to) | Step::Walk(to) | Step::Jump(to) => self.is_inside("the place", *to),
            Step::Shoot(point) | Step::Bait(point) => in_reach("the point", *point),
            Step::Wait(seconds) => within("the time", *seconds, DURATIONS),
            Step::Await(name, point) => in_reach("the point", *point).and(self.movers.find(name)),
            Step::Clear(number) => self.target(*number),
            Step::Wield(name) => self.weapons.find(name),
        }
    }
}

fn check_name(name: &str) -> Result<()> {
    within("the length of name", name.chars().count(), 0..=MAX_NAME_CHARS)
}

fn check_zone(zone: Zone) -> Result<()> {
    in_reach("at", zone.centre())?;
    match zone {
        Zone::Box { size, .. } => check_size(size, SIZES),
        Zone::Sphere { radius, .. } => within("radius", radius, SIZES),
    }
}

fn check_mesh(mesh: &Mesh) -> Result<()> {
    within("the number of triangles", mesh.triangles.len(), 1..=MAX_TRIANGLES)?;
    within("the number of vertices", mesh.vertices.len(), 3..=3 * MAX_TRIANGLES)?;
    mesh.vertices.iter().try_for_each(|&vertex| in_reach("a vertex", vertex))?;
    let last = mesh.vertices.len() - 1;
    mesh.triangles.iter().flatten().try_for_each(|&it| within("a corner", it as usize, 0..=last))
}

fn check_crate(it: &Crate) -> Result<()> {
    in_reach("at", it.at)?;
    check_size(it.size, 0.3..=10.0)?;
    within("mass", it.mass, 0.5..=10_000.0)?;
    within("damping", it.damping, 0.0..=100.0)
}

/// Refuses a start, a crate or anything else that is inside a wall.
fn check_places(arena: &Arena) -> Result<()> {
    let Some((plan, state, space)) = arena.world_parts() else { return Ok(()) };
    arena.clone().place_player(arena.level.start).context("start")?;
    let first = Numbering::of(&arena.level, plan);
    let has_room = |hull: Hull, centre: Vec3, except: Option<usize>| {
        let deepest = space.nearest(hull, centre, 0.0, Filter { except, ..BARRIERS });
        ensure!(
            deepest.is_none_or(|it| it.distance > -10.0 * SKIN),
            "at is inside a wall, or too near one"
        );
        Ok(())
    };
    for (index, (it, block)) in plan.crates.iter().zip(&state.crates).enumerate() {
        has_room(it.hull(), block.position, Some(first.crates + index))
            .with_context(|| format!("crate {}", index + 1))?;
    }
    check_each("creature", &state.creatures, usize::MAX, |it| {
        has_room(it.walker.hull(), it.walker.centre(), None)
    })?;
    check_each("spout", &plan.spouts, usize::MAX, |it| has_room(Hull::sphere(0.1), it.at, None))
}
