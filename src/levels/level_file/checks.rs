//! What the rules could play, but no author means.

use anyhow::{Context, Result, ensure};
use glam::Vec3;

use crate::arena::{Action, Arena, Body, Level, WorldDef, Zone};
use crate::files::unknown;
use crate::levels::looks::{check_controls, check_each};
use crate::levels::{LevelLight, LoadedLevel, Looks};
use crate::physics::{Bounds, Room, Shape};

pub(super) fn check(LoadedLevel { level, looks }: &LoadedLevel) -> Result<()> {
    check_switches(level, looks)?;
    // Files of version 1 have always been let off these.
    let Some(world) = &level.world else { return Ok(()) };
    check_controls(&looks.briefing).context("briefing")?;
    check_start(level).context("start")?;
    check_places(level, world)
}

/// The rules lift a player whose feet are sunk, which is a kindness only if it is by a little.
fn check_start(level: &Level) -> Result<()> {
    let lift = Arena::new(level.clone()).player.position.y - level.start.position.y;
    ensure!(
        lift < 0.5,
        "position has the feet {lift:.1} m inside a solid or the floor; it is the eye's"
    );
    Ok(())
}

/// Something must work the switch of each light that has one.
fn check_switches(level: &Level, looks: &Looks) -> Result<()> {
    let actions = level.world.iter().flat_map(|it| &it.triggers).flat_map(|it| &it.actions);
    let worked = actions.filter_map(|action| match action {
        Action::SwitchOn(name) | Action::SwitchOff(name) | Action::Toggle(name) => Some(name),
        _ => None,
    });
    let on = level.world.iter().flat_map(|world| &world.switches_on);
    let known: Vec<_> = worked.chain(on).map(String::as_str).collect();
    let check = |light: &LevelLight| match light.switch.as_deref() {
        Some(name) if !known.contains(&name) => Err(unknown("switch", name, known.clone())),
        _ => Ok(()),
    };
    check_each("light", &looks.lights, check).map(drop)
}

/// Nothing outside the room can be reached.
fn check_places(level: &Level, world: &WorldDef) -> Result<()> {
    let Room { min, max, .. } = level.room;
    let in_room = |bounds: Bounds| {
        let is_inside = bounds.overlaps(Bounds { min, max });
        ensure!(is_inside, "it is wholly outside the room, which spans {min} to {max}");
        Ok(())
    };
    let zone_in_room = |zone: Zone| in_room(Bounds::around(zone.centre(), zone.hull().half()));
    check_each("target", &level.targets, |target| in_room(reach(target)))?;
    check_each("trigger", &world.triggers, |it| it.on.zone().map_or(Ok(()), zone_in_room))?;
    world.exit.map_or(Ok(()), zone_in_room).context("exit")
}

/// All that `target` covers as it moves.
fn reach(target: &Body) -> Bounds {
    Bounds::of(corners(target)).swept(target.motion.bounds())
}

/// From its origin.
pub(super) fn corners(target: &Body) -> [Vec3; 4] {
    let Shape::Rectangle { width, height } = target.shape else { return [Vec3::ZERO; 4] };
    [Vec3::ZERO, width, height, width + height].map(|corner| target.turn.matrix() * corner)
}
