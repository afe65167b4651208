//! The lines that `sim --trace` prints.

use glam::Vec3;
use serde::Serialize;

use crate::arena::{Arena, Event, Game};
use crate::race::{PLAYER, Race};
use crate::replay::GameState;

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Game(GameLine<'a>),
    Race(RaceLine),
}

pub fn line(state: GameState<'_>) -> impl Serialize {
    match state {
        GameState::Arena { game, events, .. } => Line::Game(of_game(game, events)),
        GameState::Race { race, .. } => Line::Race(of_race(race)),
    }
}

#[derive(Serialize)]
struct GameLine<'a> {
    tick: u32,
    player: Vec3,
    balls: Vec<(f32, f32, f32, f32, f32, f32, u8)>,
    hits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<WorldLine<'a>>,
}

#[derive(Serialize)]
struct WorldLine<'a> {
    health: f32,
    weapon: Option<&'a str>,
    keys: &'a [String],
    bait: u32,
    switches_on: &'a [String],
    crates: Vec<Vec3>,
    creatures: Vec<Vec3>,
    drops: usize,
}

fn of_game<'a>(game: &'a Game, events: &[Event]) -> GameLine<'a> {
    let classic = game.arena.balls.iter().map(|it| (it.position, it.velocity, it.resting));
    let rounds = game.arena.world.iter().flat_map(|world| &world.rounds);
    let rounds = rounds.map(|it| (it.position, it.velocity, it.resting.is_some()));
    let balls = classic
        .chain(rounds)
        .map(|(at, speed, rests)| (at.x, at.y, at.z, speed.x, speed.y, speed.z, u8::from(rests)));
    let hits = events.iter().filter_map(|event| match event {
        Event::Hit { target, .. } => Some(target + 1),
        _ => None,
    });
    let (player, world) = (game.arena.player.position, world_line(&game.arena));
    GameLine { tick: game.ticks(), player, balls: balls.collect(), hits: hits.collect(), world }
}

fn world_line(arena: &Arena) -> Option<WorldLine<'_>> {
    let (plan, state, _) = arena.world_parts()?;
    Some(WorldLine {
        health: state.health,
        weapon: state.inventory.weapon.map(|weapon| plan.weapons[weapon].name.as_str()),
        keys: &state.inventory.keys,
        bait: state.inventory.bait,
        switches_on: &state.switches_on,
        crates: state.crates.iter().map(|block| block.position).collect(),
        creatures: state.creatures.iter().map(|creature| creature.walker.feet).collect(),
        drops: state.fluid.drops.len(),
    })
}

#[derive(Serialize)]
struct RaceLine {
    tick: u32,
    player: Vec3,
    racers: Vec<RacerLine>,
    /// How many ships, turrets, power-ups and rounds there are.
    objects: usize,
}

#[derive(Serialize)]
struct RacerLine {
    progress: f32,
    beam: usize,
    speed: f32,
    roll: f32,
    health: f32,
}

fn of_race(race: &Race) -> RaceLine {
    let racer = |racer: usize| {
        let body = &race.state.bodies[racer];
        let (beam, speed, roll, health) = (body.beam, body.speed, body.place.roll, body.health);
        RacerLine { progress: race.progress(racer), beam, speed, roll, health }
    };
    RaceLine {
        tick: race.state.ticks,
        player: race.position(PLAYER),
        racers: (0..race.state.racers.len()).map(racer).collect(),
        objects: race.objects(),
    }
}
