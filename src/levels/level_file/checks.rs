//! What the rules could play, but no author means.

use glam::Vec3;

use crate::arena::{Action, Arena, Body, Level, Trigger, WorldDef, Zone};
use crate::check::{Checked, Locate, all, check_each, require, unknown};
use crate::levels::looks::check_controls;
use crate::levels::{LevelLight, LoadedLevel, Looks};
use crate::physics::{Bounds, Room, Shape};

/// The level must have passed its own check. Files of version 1 are let off these.
pub(super) fn check_layout(level: &Level) -> Checked {
    let Some(world) = &level.world else { return Ok(()) };
    all([check_start(level).under("start"), check_places(level, world)])
}

pub(super) fn check_words(LoadedLevel { level, looks }: &LoadedLevel) -> Checked {
    let briefing = level.world.as_ref().map_or(Ok(()), |_| check_controls(&looks.briefing));
    all([check_switches(level, looks), briefing.under("briefing")])
}

/// The rules lift a player whose feet are sunk, which is a kindness only if it is by a little.
fn check_start(level: &Level) -> Checked {
    let lift = Arena::new(level.clone()).player.position.y - level.start.position.y;
    require!(
        lift < 0.5,
        at "position", "position has the feet {lift:.1} m inside a solid or the floor; it is the eye's"
    );
    Ok(())
}

/// Something must work the switch of each light that has one.
fn check_switches(level: &Level, looks: &Looks) -> Checked {
    let worked = level.world.iter().flat_map(actions).filter_map(switch_of);
    let on = level.world.iter().flat_map(|world| &world.switches_on);
    let known: Vec<_> = worked.chain(on).map(String::as_str).collect();
    let check = |light: &LevelLight| match light.switch.as_deref() {
        Some(name) if !known.contains(&name) => Err(unknown("switch", name, known.clone()).into()),
        _ => Ok(()),
    };
    check_each("lights", "light", &looks.lights, usize::MAX, check)
}

pub(super) fn actions(world: &WorldDef) -> impl Iterator<Item = &Action> {
    world.triggers.iter().flat_map(|trigger| &trigger.actions)
}

/// The name of the switch that `action` works.
pub(super) fn switch_of(action: &Action) -> Option<&String> {
    match action {
        Action::SwitchOn(name) | Action::SwitchOff(name) | Action::Toggle(name) => Some(name),
        _ => None,
    }
}

/// Refuses what is outside the room, where it cannot be reached.
fn check_places(level: &Level, world: &WorldDef) -> Checked {
    let Room { min, max, .. } = level.room;
    let in_room = |bounds: Bounds| {
        let is_inside = bounds.overlaps(Bounds { min, max });
        require!(is_inside, "it is wholly outside the room, which spans {min} to {max}");
        Ok(())
    };
    let zone_in_room = |zone: Zone| in_room(Bounds::around(zone.centre(), zone.hull().half()));
    let trigger_in_room = |it: &Trigger| it.on.zone().map_or(Ok(()), zone_in_room);
    all([
        check_each("targets", "target", &level.targets, usize::MAX, |it| in_room(reach(it))),
        check_each("triggers", "trigger", &world.triggers, usize::MAX, trigger_in_room),
        world.exit.map_or(Ok(()), zone_in_room).under("exit"),
    ])
}

/// All that `target` covers as it moves.
fn reach(target: &Body) -> Bounds {
    Bounds::of(corners(target)).swept(target.motion.bounds())
}

/// The corners of `target`, measured from its origin.
pub(super) fn corners(target: &Body) -> [Vec3; 4] {
    let Shape::Rectangle { width, height } = target.shape else { return [Vec3::ZERO; 4] };
    [Vec3::ZERO, width, height, width + height].map(|corner| target.turn.matrix() * corner)
}
