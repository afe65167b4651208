//! Whether a person could make a run's shots. Each is fired again in the real game, with errors of
//! aim and of timing, while all else in the run goes on as it did.

use glam::{Vec2, Vec3};

use super::{Deed, astray, compass};
use crate::arena::{Arena, Cause, Command, Event, Level, Outcome, TICK, muzzle, ticks_in};
use crate::physics::Pose;
use crate::weapons::Round;

/// The errors that a shot must forgive, in degrees and in seconds.
pub const AIM_ERROR: f32 = 0.5;
pub const TIMING_ERROR: f32 = 0.05;
const DIRECTIONS: u32 = 12;
/// A shot that has strayed may take this many ticks longer over what it does.
const GRACE: u32 = ticks_in(1.0);
/// A kick that has strayed may set the player down this much lower.
const LOWER_LANDING: f32 = 0.4;
/// The id of the round that is fired in place of the run's own.
const STRAY: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct ShotProof {
    /// When it was fired, in seconds.
    pub time: f32,
    pub deeds: Vec<Deed>,
    /// The first error with which it fails: degrees right and up, and seconds late.
    pub failure: Option<(Vec2, f32)>,
}

/// One of the run's shots, and what came of it.
struct Shot {
    /// The ticks that had been played before it.
    tick: u32,
    id: u32,
    weapon: usize,
    view: Pose,
    deeds: Vec<Deed>,
    /// The tick of its last deed, or of the landing.
    end: u32,
    /// If it kicks the player, the height at which they next stand.
    landing: Option<f32>,
}

/// Tries each of the shots that `commands` fire in `level`.
pub fn prove_shots(level: &Level, commands: &[Command]) -> Vec<ShotProof> {
    let start = Arena::new(level.clone());
    let shots = shots_of(start.clone(), commands);
    // A finger that was held down must not fire in the place of a shot that is taken out.
    let fires = |tick: u32| shots.binary_search_by_key(&tick, |shot| shot.tick).is_ok();
    let commands =
        Vec::from_iter((0..).zip(commands).map(|(tick, &it)| Command { fire: fires(tick), ..it }));
    let (mut arena, early) = (start, ticks_in(TIMING_ERROR));
    let prove = |shot: &Shot| {
        for &command in &commands[arena.ticks as usize..shot.tick.saturating_sub(early) as usize] {
            arena.tick(command, &mut Vec::new());
        }
        let aims = compass(DIRECTIONS).map(|way| way * AIM_ERROR).chain([Vec2::ZERO]);
        let ticks = [shot.tick, arena.ticks, shot.tick + early];
        let mut errors =
            ticks.into_iter().flat_map(|tick| aims.clone().map(move |aim| (aim, tick)));
        let failure = errors.find(|&(aim, tick)| {
            let view = astray(shot.view, aim.map(f32::to_radians));
            !forgives(arena.clone(), &commands, shot, view, tick)
        });
        let failure = failure.map(|(aim, tick)| (aim, (tick as f32 - shot.tick as f32) * TICK));
        ShotProof { time: shot.tick as f32 * TICK, deeds: shot.deeds.clone(), failure }
    };
    shots.iter().map(prove).collect()
}

fn shots_of(mut arena: Arena, commands: &[Command]) -> Vec<Shot> {
    let (mut shots, mut airborne) = (Vec::<Shot>::new(), None);
    for &command in commands {
        let (tick, fired) = (arena.ticks, arena.shots);
        let id = arena.world.as_ref().map_or(0, |state| state.launched);
        let deeds = play(&mut arena, command);
        if let Some(weapon) = arena.world.as_ref().and_then(|it| it.inventory.weapon)
            && arena.shots > fired
        {
            let (view, deeds) = (arena.player, Vec::new());
            shots.push(Shot { tick, id, weapon, view, deeds, end: tick, landing: None });
        }
        for (id, deed) in deeds {
            let Some(index) = shots.iter().rposition(|shot| shot.id == id) else { continue };
            shots[index].deeds.push(deed);
            shots[index].end = tick;
            airborne = if deed == Deed::Kick { Some(index) } else { airborne };
        }
        if let Some(height) = footing(&arena)
            && let Some(index) = airborne.take()
        {
            (shots[index].landing, shots[index].end) = (Some(height), tick);
        }
    }
    shots
}

/// The height at which the player stands, if they do.
fn footing(arena: &Arena) -> Option<f32> {
    let walker = arena.world.as_ref()?.player.walker;
    walker.ground.map(|_| walker.feet.y)
}

/// Whether `shot` does all that it did when it is fired with `view` after `tick` ticks.
fn forgives(mut arena: Arena, commands: &[Command], shot: &Shot, view: Pose, tick: u32) -> bool {
    let mut left = shot.deeds.clone();
    while arena.outcome.is_none() && arena.ticks <= shot.end + GRACE {
        if left.is_empty() {
            match (shot.landing, footing(&arena)) {
                (None, _) => return true,
                (Some(wanted), Some(height)) => return height > wanted - LOWER_LANDING,
                (Some(_), None) => {}
            }
        }
        if arena.ticks == tick {
            launch(&mut arena, shot.weapon, view);
        }
        let command = commands.get(arena.ticks as usize).copied();
        let mut command = command.unwrap_or(Command::looking(arena.player));
        command.fire &= arena.ticks != shot.tick;
        for (_, deed) in play(&mut arena, command).into_iter().filter(|(id, _)| *id == STRAY) {
            left.retain(|&other| other != deed);
        }
    }
    arena.outcome == Some(Outcome::Won)
}

/// Fires a round without turning the player, whose legs go by their view.
fn launch(arena: &mut Arena, weapon: usize, view: Pose) {
    let Some((plan, _, space)) = arena.world_parts() else { return };
    let (view, gun) = (Pose { position: arena.player.position, ..view }, &plan.weapons[weapon]);
    let (position, velocity) = (muzzle(view, gun, space), view.forward() * gun.speed);
    let round = Round::new(STRAY, weapon, space.bodies.len() - 1, position, velocity);
    arena.world.iter_mut().for_each(|state| state.rounds.push(round));
}

/// Plays a tick, and returns each deed in it with the id of the round that was nearest to it.
fn play(arena: &mut Arena, command: Command) -> Vec<(u32, Deed)> {
    let before = arena.world.as_ref().map_or(Vec::new(), |state| state.rounds.clone());
    let mut events = Vec::new();
    arena.tick(command, &mut events);
    let Some((plan, state, space)) = arena.world_parts() else { return Vec::new() };
    let nearest = |point: Vec3| {
        let own =
            before.iter().chain(&state.rounds).filter(|it| it.shooter == space.bodies.len() - 1);
        Some(own.min_by_key(|it| it.position.distance(point).to_bits())?.id)
    };
    let bounce_on = |solid: usize| {
        events.iter().find_map(|event| match *event {
            Event::Bounce { ball, position, .. } => {
                space.bounds(solid).grown(0.5).contains(position).then_some(ball as u32)
            }
            _ => None,
        })
    };
    let deed = |event: &Event| match *event {
        Event::Hit { target, position, .. } => Some((nearest(position)?, Deed::Target(target))),
        Event::Kicked { ball, .. } => Some((ball as u32, Deed::Kick)),
        Event::Triggered { trigger } => match plan.triggers[trigger].on {
            Cause::Shot(zone) => Some((nearest(zone.centre())?, Deed::Trigger(trigger))),
            _ => None,
        },
        Event::Moving { solid, started: true, .. }
            if arena.level.solids[solid].turns_when_hit() =>
        {
            Some((bounce_on(solid)?, Deed::Turn(solid)))
        }
        _ => None,
    };
    events.iter().filter_map(deed).collect()
}
