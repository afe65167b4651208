//! What a level may hold, but its author is unlikely to mean. These only earn warnings.

use std::f32::consts::TAU;

use glam::Vec3;

use super::checks::{actions, corners, switch_of};
use crate::arena::{Action, Body, Cause, Drive, Item, Level, PICKUP_REACH, Rule, Turret, WorldDef};
use crate::check::{Diagnostic, Step};
use crate::levels::{LoadedLevel, Looks};
use crate::physics::{Motion, Piece, Shape};

/// What lies less deep than this in a solid is taken to be on its surface.
const SURFACE_DEPTH: f32 = 0.02;

pub(super) fn of(LoadedLevel { level, looks }: &LoadedLevel) -> Vec<Diagnostic> {
    let mut warnings = Warnings::default();
    warnings.of_par(level, looks);
    warnings.of_angles(level, looks);
    let solids = StaticSolids::of(level);
    warnings.each(("targets", "target"), &level.targets, |target| {
        let Motion::Still { at } = target.motion else { return None };
        let corners = corners(target).map(|corner| at + corner);
        let solid = solids.holding(&corners, SURFACE_DEPTH)?;
        Some(format!("it is inside solid {solid}, where nothing can hit it"))
    });
    if let Some(world) = &level.world {
        warnings.of_places(world, &solids);
        warnings.of_machines(level, world);
        warnings.of_items(level, world);
        warnings.of_triggers(level, world, looks);
    }
    warnings.0
}

#[derive(Default)]
struct Warnings(Vec<Diagnostic>);

impl Warnings {
    fn each<'a, T, W: Into<Diagnostic>>(
        &mut self,
        (list, noun): (&'static str, &'static str),
        items: &'a [T],
        warning: impl Fn(&'a T) -> Option<W>,
    ) {
        for (index, item) in items.iter().enumerate() {
            let step = Step::Item { list, noun, index };
            self.0.extend(warning(item).map(|it| it.into().inside(step)));
        }
    }

    fn at(&mut self, field: &'static str, message: String) {
        self.0.push(Diagnostic::new(message).at(field));
    }

    fn of_par(&mut self, level: &Level, looks: &Looks) {
        let items = level.world.iter().flat_map(WorldDef::items);
        let extra: f32 = items.map(|it| if let Item::Time(time) = it { *time } else { 0.0 }).sum();
        let most = level.time_limit + extra;
        if let Some(gold) = looks.par.map(|par| par.gold).filter(|&gold| gold > most) {
            let message = format!("par is {gold} s and the level lasts {most}, so any win is gold");
            self.at("par", message);
        }
    }

    fn of_angles(&mut self, level: &Level, looks: &Looks) {
        let in_degrees = |field: &'static str, angles: &[f32]| {
            let angle = angles.iter().find(|angle| angle.abs() > 2.0 * TAU)?;
            let radians = angle.to_radians();
            let message = format!("{field} is in radians; {angle} degrees would be {radians:.3}");
            Some(Diagnostic::new(message).at(field))
        };
        let turn = |it: &Body| in_degrees("turn", &[it.turn.yaw, it.turn.pitch, it.turn.roll]);
        let yaw = |angle| in_degrees("yaw", &[angle]);
        let start = yaw(level.start.yaw).or_else(|| in_degrees("pitch", &[level.start.pitch]));
        self.0.extend(start.map(|warning| warning.inside(Step::Section("start"))));
        self.each(("solids", "solid"), &level.solids, turn);
        self.each(("targets", "target"), &level.targets, turn);
        self.each(("decor", "decor"), &looks.decor, |decor| turn(&decor.body));
        if let Some(world) = &level.world {
            self.each(("turrets", "turret"), &world.turrets, |it| yaw(it.yaw));
            self.each(("creatures", "creature"), &world.creatures, |it| yaw(it.yaw));
        }
    }

    fn of_places(&mut self, world: &WorldDef, solids: &StaticSolids) {
        self.each(("pickups", "pickup"), &world.pickups, |pickup| {
            let solid = solids.holding(&[pickup.at], SURFACE_DEPTH)?;
            let is_lost = solids.holding(&[pickup.at], PICKUP_REACH).is_some();
            let fate = if is_lost { "out of reach" } else { "hard to see" };
            Some(format!("it is inside solid {solid}, and {fate}"))
        });
        self.each(("turrets", "turret"), &world.turrets, |turret| {
            let solid = solids.holding(&[turret.at + Vec3::Y * Turret::PIVOT], SURFACE_DEPTH)?;
            Some(format!("it is inside solid {solid}, and can see nothing"))
        });
        self.each(("triggers", "trigger"), &world.triggers, |trigger| {
            let solid = trigger.actions.iter().find_map(|action| match *action {
                Action::Teleport(feet) => solids.holding(&[feet], SURFACE_DEPTH),
                _ => None,
            })?;
            Some(format!("its Teleport leads into solid {solid}, and so does nothing"))
        });
        if let Some(exit) = world.exit
            && let Some(solid) = solids.holding(&[exit.centre()], exit.hull().half().max_element())
        {
            self.at("exit", format!("exit is inside solid {solid}, and out of reach"));
        }
    }

    fn of_machines(&mut self, level: &Level, world: &WorldDef) {
        let by_trigger: Vec<_> = actions(world)
            .filter_map(|it| if let Action::Start(name) = it { Some(name) } else { None })
            .collect();
        // A door takes its namesakes with it.
        let doors = bodies(level).filter(|it| matches!(it.drive, Drive::Door { .. }));
        let by_door: Vec<_> = doors.map(|it| &it.name).filter(|it| !it.is_empty()).collect();
        let idle = |field: &str, name: &String| match name.is_empty() {
            _ if by_trigger.contains(&name) => None,
            true => Some(format!("{field} needs a name, by which a trigger can start it")),
            false => Some(format!("it waits, but no trigger has Start(\"{name}\")")),
        };
        let waits = |body: &Body| {
            let field = match body.drive {
                Drive::Waiting => "drive: Waiting",
                Drive::OneLap if body.turns_when_hit() => return None,
                Drive::OneLap if body.spin.is_some() => "its spin",
                Drive::OneLap => "drive: OneLap",
                _ => return None,
            };
            (!by_door.contains(&&body.name)).then(|| idle(field, &body.name))?
        };
        self.each(("solids", "solid"), &level.solids, waits);
        self.each(("targets", "target"), &level.targets, waits);
        self.each(("spouts", "spout"), &world.spouts, |it| {
            it.waiting.then(|| idle("waiting", &it.name))?
        });
    }

    fn of_items(&mut self, level: &Level, world: &WorldDef) {
        let has =
            |weapon: &str| world.items().any(|it| matches!(it, Item::Weapon(n) if n == weapon));
        let doors = bodies(level)
            .filter_map(|it| if let Drive::Door { key } = &it.drive { key.as_ref() } else { None });
        let locks: Vec<_> = doors.chain(world.triggers.iter().flat_map(|it| &it.key)).collect();
        self.each(("pickups", "pickup"), &world.pickups, |pickup| match &pickup.item {
            Item::Key(name) if !locks.contains(&name) => {
                Some(format!("no door or trigger asks for the key \"{name}\""))
            }
            Item::Ammo(name, _) if !has(name) => {
                Some(format!("the player never gets the weapon \"{name}\""))
            }
            _ => None,
        });
        if !world.weapons.iter().any(|weapon| has(&weapon.name)) && !level.targets.is_empty() {
            let message = "inventory has no weapon to hit the targets, nor has a pick-up";
            self.at("inventory", message.into());
        }
    }

    fn of_triggers(&mut self, level: &Level, world: &WorldDef, looks: &Looks) {
        let followed: Vec<_> = looks.lights.iter().flat_map(|light| &light.switch).collect();
        self.each(("triggers", "trigger"), &world.triggers, |trigger| match trigger.on {
            Cause::CrateEnter(_) | Cause::CrateLeave(_) if world.crates.is_empty() => {
                Some("it never goes off, since the level has no crate".into())
            }
            Cause::Cleared(_) if level.rule == Rule::Endless => {
                Some("it never goes off, since no target is cleared in Endless".into())
            }
            _ => {
                let mut switches = trigger.actions.iter().filter_map(switch_of);
                let name = switches.find(|name| !followed.contains(name))?;
                Some(format!("no light follows \"{name}\""))
            }
        });
    }
}

fn bodies(level: &Level) -> impl Iterator<Item = &Body> {
    level.solids.iter().chain(&level.targets)
}

/// The solids that never move and have an inside: the number, origin and shape of each.
struct StaticSolids(Vec<(usize, Vec3, Piece)>);

impl StaticSolids {
    fn of(level: &Level) -> Self {
        let mut pieces = Vec::new();
        for (number, solid) in (1..).zip(&level.solids) {
            let is_hollow = matches!(solid.shape, Shape::Mesh { .. } | Shape::Rectangle { .. });
            let is_open = is_hollow || solid.through || solid.spin.is_some();
            if let (Motion::Still { at }, false) = (&solid.motion, is_open) {
                let own = Piece::of(solid.shape, solid.turn, &[]);
                pieces.extend(own.into_iter().map(|piece| (number, *at, piece)));
            }
        }
        Self(pieces)
    }

    /// The number of a solid in which all the `points` lie more than `depth` deep.
    fn holding(&self, points: &[Vec3], depth: f32) -> Option<usize> {
        let holds = |(_, origin, piece): &&(usize, Vec3, Piece)| {
            points.iter().all(|&point| piece.point_gap(point - *origin).distance < -depth)
        };
        self.0.iter().find(holds).map(|(number, ..)| *number)
    }
}
