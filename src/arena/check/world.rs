//! The limits on a world, and the mistakes that a level's maker can make in one.

use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::{DURATIONS, SIZES, check_angle, check_size, in_reach};
use crate::arena::Arena;
use crate::arena::level::*;
use crate::arena::world::{BARRIERS, MAX_BAIT, MAX_CRATES, MAX_DROPS, Numbering};
use crate::check::{Checked, Locate, Quantity, all, called, check_each, length_of, number_of};
use crate::check::{require, unknown, within};
use crate::physics::{Cushion, Filter, Hull, Mesh, SKIN, Shape, Spin, Walker};
use crate::weapons::{DAMAGES, MAX_AMMUNITION, check_weapons};

/// In all solids together. A mesh that several use counts for each.
const MAX_TRIANGLES: usize = 50_000;
const MAX_NAME_CHARS: usize = 40;
const HEALTHS: RangeInclusive<f32> = 0.1..=10_000.0;

/// The names of one kind of thing.
struct Names<'a>(&'static str, BTreeSet<&'a str>);

impl<'a> Names<'a> {
    fn new(kind: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        Self(kind, names.map(String::as_str).filter(|name| !name.is_empty()).collect())
    }

    fn find(&self, name: &str) -> Checked {
        match self.1.contains(name) {
            true => Ok(()),
            false => Err(unknown(self.0, name, self.1.iter().copied()).into()),
        }
    }
}

struct Checker<'a> {
    level: &'a Level,
    plan: &'a WorldDef,
    keys: Names<'a>,
    weapons: Names<'a>,
    movers: Names<'a>,
    /// The movers that do not spin, which alone can run backward.
    sliders: Names<'a>,
    machines: Names<'a>,
}

impl WorldDef {
    /// Checks each field and item by itself. The room of `level` must have passed its check.
    pub(super) fn check_parts(&self, level: &Level) -> Checked {
        let keys = self
            .items()
            .filter_map(|item| if let Item::Key(name) = item { Some(name) } else { None });
        let bodies = level.solids.iter().chain(&level.targets);
        let movers = bodies.filter(|it| !it.is_still());
        let sliders = movers.clone().filter(|it| it.spin.is_none()).map(|it| &it.name);
        let movers = movers.map(|it| &it.name);
        let others =
            self.turrets.iter().map(|it| &it.name).chain(self.spouts.iter().map(|it| &it.name));
        let checker = Checker {
            level,
            plan: self,
            keys: Names::new("key to pick up", keys),
            weapons: Names::new("weapon", self.weapons.iter().map(|weapon| &weapon.name)),
            movers: Names::new("moving solid or target", movers.clone()),
            sliders: Names::new("moving solid or target", sliders),
            machines: Names::new("moving solid, target, turret or spout", movers.chain(others)),
        };
        all([checker.rules(), checker.lists()])
    }

    /// Checks how the parts fit together. Every part of `level` must have passed its check.
    pub(super) fn check_whole(&self, level: &Level) -> Checked {
        let triangles = level.solids.iter().map(|body| match body.shape {
            Shape::Mesh { index } => self.meshes[index].triangles.len(),
            _ => 0,
        });
        let quantity = Quantity::of("the number of triangles in ", "solids");
        within(quantity, triangles.sum(), 0..=MAX_TRIANGLES)?;
        let pooled = self.pools.iter().map(|pool| pool.counts().element_product() as usize);
        let drops = pooled.chain(self.spouts.iter().map(|spout| spout.drops as usize)).sum();
        within(Quantity::of("the number of drops in spouts and ", "pools"), drops, 0..=MAX_DROPS)?;
        check_places(&Arena::new(level.clone()))
    }
}

impl Checker<'_> {
    fn rules(&self) -> Checked {
        let Self { level, plan, .. } = self;
        let can_end = level.rule != Rule::Endless || plan.exit.is_none();
        let exit = || {
            plan.exit.map_or(Ok(()), check_zone).under("exit")?;
            require!(can_end, at "exit", "exit can never open, since the rule is Endless");
            Ok(())
        };
        let gravity = within("gravity", plan.gravity, 0.0..=50.0);
        let sides = within(number_of("dead"), plan.dead_sides.len(), 0..=3).under("room");
        let bounce_time = within("bounce_time", plan.bounce_time, 0.0..=60.0);
        all([gravity, within("health", plan.health, HEALTHS), sides, bounce_time, exit()])
    }

    fn lists(&self) -> Checked {
        let Self { level, plan, .. } = self;
        all([
            check_each("meshes", "mesh", &plan.meshes, 256, check_mesh),
            check_each("solids", "solid", &level.solids, usize::MAX, |body| self.body(body)),
            check_each("targets", "target", &level.targets, usize::MAX, |body| self.body(body)),
            check_weapons(&plan.weapons),
            check_each("inventory", "item", &plan.inventory, 64, |item| self.item(item))
                .under("inventory"),
            check_each("crates", "crate", &plan.crates, MAX_CRATES, check_crate),
            check_each("pickups", "pickup", &plan.pickups, 256, |pickup| {
                self.level.check_inside("at", pickup.at)?;
                pickup.respawn.map_or(Ok(()), |it| within("respawn", it, 0.5..=MAX_SECONDS))?;
                self.item(&pickup.item).under("item")
            }),
            check_each("triggers", "trigger", &plan.triggers, 256, |trigger| self.trigger(trigger)),
            check_each("switches_on", "switch", &plan.switches_on, 256, |name| check_name(name))
                .under("switches_on"),
            check_each("turrets", "turret", &plan.turrets, 64, |turret| self.turret(turret)),
            check_each("creatures", "creature", &plan.creatures, 16, |it| self.creature(it)),
            check_each("pools", "pool", &plan.pools, 32, |pool| {
                self.level.check_inside("at", pool.at)?;
                check_size(pool.size, 0.2..=50.0)
            }),
            check_each("spouts", "spout", &plan.spouts, 32, |spout| {
                self.level.check_inside("at", spout.at)?;
                within(length_of("velocity"), spout.velocity.length(), 0.0..=6.0)?;
                within("drops", spout.drops as usize, 1..=MAX_DROPS)?;
                within("rate", spout.rate, 0.1..=50.0)?;
                check_name(&spout.name)
            }),
            check_each("route", "step", &plan.route, 256, |step| self.step(step)).under("route"),
        ])
    }

    fn key(&self, key: &Option<String>) -> Checked {
        key.as_ref().map_or(Ok(()), |key| self.keys.find(key))
    }

    fn body(&self, body: &Body) -> Checked {
        if let Shape::Mesh { index } = body.shape {
            require!(index < self.plan.meshes.len(), at "shape", "shape is a mesh that the level does not have");
        }
        within("bounces", body.bounces, 0..=9)?;
        check_name(&body.name)?;
        require!(
            body.drive == Drive::Running || !body.is_still(),
            at "drive", "drive needs a motion that is not Still"
        );
        require!(
            body.drive != Drive::OneLap || body.lap().is_some(),
            at "drive", "OneLap needs a spin, or a motion that has laps"
        );
        require!(
            !matches!(body.spin, Some(Spin::Stops { .. })) || body.motion.laps().is_none(),
            at "spin", "Stops cannot go with a motion that has laps"
        );
        require!(
            !body.through || body.cushion == Cushion::Plain,
            at "cushion", "what rounds pass through cannot be a cushion"
        );
        if let Drive::Door { key } = &body.drive { self.key(key) } else { Ok(()) }
    }

    fn item(&self, item: &Item) -> Checked {
        match item {
            Item::Key(name) => check_name(name),
            Item::Time(seconds) => within(called("the time"), *seconds, DURATIONS),
            Item::Health(health) => within(called("the health"), *health, HEALTHS),
            Item::Bait(count) => within(called("the amount of bait"), *count, 1..=MAX_BAIT),
            Item::Weapon(name) => self.weapons.find(name),
            Item::Ammo(name, rounds) => {
                within(called("the ammunition"), *rounds, 1..=MAX_AMMUNITION)
                    .and(self.weapons.find(name))
            }
        }
    }

    fn target(&self, number: usize) -> Checked {
        within(called("a target's number"), number, 1..=self.level.targets.len())
    }

    fn trigger(&self, trigger: &Trigger) -> Checked {
        match &trigger.on {
            Cause::Cleared(numbers) => within(number_of("targets"), numbers.len(), 1..=99)
                .and_then(|()| numbers.iter().try_for_each(|&number| self.target(number))),
            cause => cause.zone().map_or(Ok(()), check_zone),
        }
        .under("on")?;
        self.key(&trigger.key)?;
        check_each("actions", "action", &trigger.actions, 32, |action| match action {
            Action::Start(name) | Action::Stop(name) => self.machines.find(name),
            Action::Close(name) => {
                self.movers.find(name)?;
                require!(self.sliders.1.contains(name.as_str()), "what spins cannot be closed");
                Ok(())
            }
            Action::SwitchOn(name) | Action::SwitchOff(name) | Action::Toggle(name) => {
                check_name(name)
            }
            Action::Hint(_) => Ok(()),
            Action::Hurt(damage) => within(called("the damage"), *damage, DAMAGES),
            Action::Launch(velocity) => {
                within(called("the speed"), velocity.length(), 0.0..=Walker::MAX_SPEED)
            }
            Action::Teleport(to) => self.level.check_inside("the place", *to),
        })
    }

    fn turret(&self, turret: &Turret) -> Checked {
        self.level.check_inside("at", turret.at)?;
        check_angle("yaw", turret.yaw)?;
        self.weapons.find(&turret.weapon)?;
        within("range", turret.range, 1.0..=200.0)?;
        within("turn_speed", turret.turn_speed, 0.1..=20.0)?;
        within("health", turret.health, HEALTHS)?;
        check_name(&turret.name)
    }

    fn creature(&self, creature: &Creature) -> Checked {
        self.level.check_inside("at", creature.at)?;
        check_angle("yaw", creature.yaw)?;
        let check_point = |&point: &Vec3| self.level.check_inside("the point", point);
        check_each("patrol", "point", &creature.patrol, 64, check_point).under("patrol")?;
        within("speed", creature.speed, 0.1..=12.0)?;
        within("sight", creature.sight, 0.0..=200.0)?;
        within("damage", creature.damage, DAMAGES)?;
        creature.health.map_or(Ok(()), |health| within("health", health, HEALTHS))
    }

    fn step(&self, step: &Step) -> Checked {
        match step {
            Step::Go(to) | Step::Walk(to) | Step::Jump(to) => {
                self.level.check_inside("the place", *to)
            }
            Step::Shoot(point) | Step::Bait(point) => in_reach("the point", *point),
            Step::Wait(seconds) => within(called("the time"), *seconds, DURATIONS),
            Step::Await(name, point) => in_reach("the point", *point).and(self.movers.find(name)),
            Step::Until(time) => within(called("the time"), *time, 0.0..=MAX_SECONDS),
            Step::Hop => Ok(()),
            &Step::Fire { yaw, pitch, time, run } => {
                check_angle("yaw", yaw)?;
                within("pitch", pitch, -FRAC_PI_2..=FRAC_PI_2)?;
                within("time", time, 0.0..=MAX_SECONDS)?;
                run.map_or(Ok(()), |to| self.level.check_inside("run", to))
            }
            Step::Clear(number) => self.target(*number),
            Step::Wield(name) => self.weapons.find(name),
        }
    }
}

fn check_name(name: &str) -> Checked {
    within(length_of("name"), name.chars().count(), 0..=MAX_NAME_CHARS)
}

fn check_zone(zone: Zone) -> Checked {
    in_reach("at", zone.centre())?;
    match zone {
        Zone::Box { size, .. } => check_size(size, SIZES),
        Zone::Sphere { radius, .. } => within("radius", radius, SIZES),
    }
}

fn check_mesh(mesh: &Mesh) -> Checked {
    within(number_of("triangles"), mesh.triangles.len(), 1..=MAX_TRIANGLES)?;
    within(number_of("vertices"), mesh.vertices.len(), 3..=3 * MAX_TRIANGLES)?;
    mesh.vertices.iter().try_for_each(|&vertex| in_reach("a vertex", vertex))?;
    let last = mesh.vertices.len() - 1;
    let mut corners = mesh.triangles.iter().flatten();
    corners.try_for_each(|&it| within(called("a corner"), it as usize, 0..=last))
}

fn check_crate(it: &Crate) -> Checked {
    in_reach("at", it.at)?;
    check_size(it.size, 0.3..=10.0)?;
    within("mass", it.mass, 0.5..=10_000.0)?;
    within("damping", it.damping, 0.0..=100.0)
}

/// Refuses a start, a crate or anything else that is inside a wall.
fn check_places(arena: &Arena) -> Checked {
    let Some((plan, state, space)) = arena.world_parts() else { return Ok(()) };
    arena.clone().place_player(arena.level.start).at("position").under("start")?;
    let first = Numbering::of(&arena.level, plan);
    let has_room = |hull: Hull, centre: Vec3, except: Option<usize>| {
        let deepest = space.nearest(hull, centre, 0.0, Filter { except, ..BARRIERS });
        require!(
            deepest.is_none_or(|it| it.distance > -10.0 * SKIN),
            at "at", "at is inside a wall, or too near one"
        );
        Ok(())
    };
    for (index, (it, block)) in plan.crates.iter().zip(&state.crates).enumerate() {
        has_room(it.hull(), block.position, Some(first.crates + index))
            .in_item("crates", "crate", index)?;
    }
    check_each("creatures", "creature", &state.creatures, usize::MAX, |it| {
        has_room(it.walker.hull(), it.walker.centre(), None)
    })?;
    check_each("spouts", "spout", &plan.spouts, usize::MAX, |it| {
        has_room(Hull::sphere(0.1), it.at, None)
    })
}
