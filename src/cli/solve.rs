//! What `carom check` does with a level besides reading it: the bot's run, the proofs and the aims.

use std::fmt::{Display, Write};

use anyhow::{Result, bail, ensure};
use glam::Vec3;

use super::parse;
use crate::arena::aiming::{self, AIM_ERROR, Bank, Finding, ShotProof, TIMING_ERROR};
use crate::arena::{Arena, Body, Bot, Command, Heading, Level, Mover, Outcome, Step};
use crate::arena::{TargetState, ticks_in};
use crate::levels::{LoadedLevel, Medal, Par};
use crate::physics::{Pose, Spin};
use crate::weapons::Round;

/// Time that comes back can keep a level going for a day.
const LONGEST_RUN: f32 = 3600.0;
const SPRAYERS: u32 = 200;
const LISTED_LINES: usize = 4;

#[derive(Debug, clap::Args)]
pub struct Solving {
    /// Have the bot try to win each level; it is a failure if it does not
    #[arg(long)]
    bot: bool,

    /// As --bot, but it must earn gold, with shots that forgive a person's errors, and spraying
    /// must not
    #[arg(long)]
    prove: bool,

    /// List the aims that do something from where the level's route ends, and how wide each is
    #[arg(long, conflicts_with_all = ["bot", "prove"])]
    aims: bool,

    /// Follow the route only until this step is next; 1 is the start
    #[arg(long, value_name = "N", requires = "aims", value_parser = clap::value_parser!(u16).range(1..))]
    step: Option<u16>,

    /// Then put the feet here
    #[arg(long, value_name = "X,Y,Z", requires = "aims", value_parser = parse::point, allow_hyphen_values = true)]
    from: Option<Vec3>,

    /// Then wait until the level's clock shows this
    #[arg(long, value_name = "SECONDS", requires = "aims", value_parser = parse::seconds)]
    time: Option<f32>,
}

impl Solving {
    /// What there is to say in praise of a level.
    pub fn judge(&self, LoadedLevel { level, looks }: LoadedLevel) -> Result<String> {
        if self.aims {
            return Ok(list_aims(&self.stand(level)?));
        } else if !self.bot && !self.prove {
            return Ok("a level".into());
        }
        let (arena, commands) = win(level)?;
        let medal = looks.par.and_then(|par| par.medal(arena.ticks, arena.shots));
        let named =
            medal.map(|medal| format!(", for {medal:?}").to_lowercase()).unwrap_or_default();
        if !self.prove {
            return Ok(format!("and the bot wins it in {:.1} s{named}", arena.time()));
        }
        let win =
            format!("the bot wins it in {:.2} s with {}{named}", arena.time(), shots(arena.shots));
        let Some(par) = looks.par else { bail!("{win}, but it has no `par` to prove") };
        let Proof { report, faults } = prove(&arena.level, &commands, par);
        ensure!(medal >= Some(Medal::Gold), "{win}, and not for gold{faults}");
        ensure!(faults.is_empty(), "{win}, but the proof fails{faults}");
        Ok(format!("and {win}{report}"))
    }

    /// The level once the player is where and when the flags say.
    fn stand(&self, level: Level) -> Result<Arena> {
        let Some(steps) = level.world.as_ref().map(|world| world.route.len()) else {
            bail!("--aims needs a level of version 2")
        };
        let wanted = self.step.map_or(steps, |step| usize::from(step) - 1);
        ensure!(wanted <= steps, "--step is {}, but its route has {steps}", wanted + 1);
        let (mut arena, mut bot, mut events) = (Arena::new(level), Bot::default(), Vec::new());
        // What comes after must not begin, and an idle last step keeps the bot from its own errands.
        for route in arena.level.world.iter_mut().map(|world| &mut world.route) {
            route.truncate(wanted);
            route.push(Step::Wait(LONGEST_RUN));
        }
        while arena.outcome.is_none() && arena.time() < LONGEST_RUN {
            let command = bot.command(&arena);
            if bot.steps_done() >= wanted && !command.fire && !command.jump {
                break;
            }
            arena.tick(command, &mut events);
        }
        if let Some(feet) = self.from {
            arena.place_player(Pose { position: feet + Vec3::Y * 1.6, ..arena.player })?;
        }
        let is_settled = |arena: &Arena| match self.time {
            Some(time) => arena.ticks >= ticks_in(time),
            None => is_at_rest(arena) || arena.time() >= LONGEST_RUN,
        };
        let earliest = arena.time();
        ensure!(
            self.time.is_none_or(|it| ticks_in(it) >= arena.ticks),
            "--time is too early: the route takes {earliest:.2} s to get there"
        );
        while arena.outcome.is_none() && !is_settled(&arena) {
            arena.tick(Command::looking(arena.player), &mut events);
        }
        ensure!(
            arena.outcome.is_none(),
            "the level is over after {:.2} s; --step can stop the route sooner",
            arena.time()
        );
        Ok(arena)
    }
}

/// Whether the player stands still, their rounds have flown, and no cushion is between two stops.
fn is_at_rest(arena: &Arena) -> bool {
    let Some((_, state, space)) = arena.world_parts() else { return true };
    let is_flying = |it: &Round| it.shooter == space.bodies.len() - 1 && it.resting.is_none();
    let is_turning = |it: &Mover| {
        let stops = |solid: &Body| matches!(solid.spin, Some(Spin::Stops { .. }));
        it.heading != Heading::Stopped && arena.level.solids.get(it.body).is_some_and(stops)
    };
    state.player.walker.velocity == Vec3::ZERO
        && !state.rounds.iter().any(is_flying)
        && !state.movers.iter().any(is_turning)
}

/// The level as the bot has won it, and how it did.
fn win(level: Level) -> Result<(Arena, Vec<Command>)> {
    let (mut arena, mut bot) = (Arena::new(level), Bot::default());
    let (mut commands, mut events) = (Vec::new(), Vec::new());
    while arena.outcome.is_none() && arena.time() < LONGEST_RUN {
        let command = bot.command(&arena);
        arena.tick(command, &mut events);
        commands.push(command);
        events.clear();
    }
    if arena.outcome == Some(Outcome::Won) {
        return Ok((arena, commands));
    }
    let end = if arena.is_player_dead() { "was knocked out" } else { "ran out of time" };
    let cleared = arena.targets.iter().filter(|&&state| state == TargetState::Cleared).count();
    bail!(
        "the bot {end} after {:.1} s at {:.1}, with {cleared} of {} targets cleared; it \
         was {}. A person may do better, and a `route` can show it the way",
        arena.time(),
        arena.player.position,
        arena.targets.len(),
        bot.activity()
    )
}

#[derive(Default)]
struct Proof {
    /// A line for each shot, and one for the sprayers.
    report: String,
    /// Those of the lines that fail.
    faults: String,
}

impl Proof {
    fn add(&mut self, line: &str, passes: bool) {
        let line = format!("\n  {line}");
        self.report += &line;
        if !passes {
            self.faults += &line;
        }
    }
}

fn prove(level: &Level, commands: &[Command], par: Par) -> Proof {
    let (proofs, mut proof) = (aiming::prove_shots(level, commands), Proof::default());
    for (number, ShotProof { time, deeds, failure }) in (1..).zip(&proofs) {
        let verdict = match failure {
            _ if deeds.is_empty() => "clears nothing".into(),
            None => format!(
                "{}, with errors of {AIM_ERROR} degrees and {TIMING_ERROR} s too",
                listed(deeds)
            ),
            Some((aim, late)) => format!(
                "{}, but FAILS {:.2} degrees right, {:.2} up and {late:.2} s late",
                listed(deeds),
                aim.x,
                aim.y
            ),
        };
        proof.add(&format!("shot {number}, at {time:.2} s, {verdict}"), failure.is_none());
    }
    let is_gold = |ticks, shots| par.medal(ticks, shots) >= Some(Medal::Gold);
    let golds = aiming::spray_wins(level, SPRAYERS, is_gold);
    proof.add(&format!("{golds} of {SPRAYERS} blind sprayers earn gold"), golds == 0);
    proof
}

fn list_aims(arena: &Arena) -> String {
    let (findings, time) = (aiming::search(arena), arena.time());
    let feet = arena.world.as_ref().map_or(Vec3::ZERO, |state| state.player.walker.feet);
    let outcome = if findings.is_empty() { "no aim does anything" } else { "a round" };
    let mut report = format!("and from {feet:.2} at {time:.3} s {outcome}");
    for Finding { deeds, share, count, lines } in findings {
        let plural = if count == 1 { "" } else { "s" };
        let _ = write!(
            report,
            "\n  {}: {:.3}% of all aims, by {count} line{plural}",
            listed(&deeds),
            100.0 * share
        );
        for line in lines.iter().take(LISTED_LINES) {
            let (Pose { yaw, pitch, .. }, margin) = (line.view, line.margin.to_degrees());
            let banks = Vec::from_iter(line.banks.iter().map(bank_name));
            let way = if banks.is_empty() {
                "straight".into()
            } else {
                format!("off {}", banks.join(", "))
            };
            let _ = write!(
                report,
                "\n    Fire(yaw: {yaw:.4}, pitch: {pitch:.4}, time: {time:.3}), // {margin:.2} degrees to spare, {:.2} s, {way}",
                line.seconds
            );
        }
    }
    report
}

fn bank_name(bank: &Bank) -> String {
    match *bank {
        Bank::Room { axis: 1, is_high } => if is_high { "ceiling" } else { "floor" }.into(),
        Bank::Room { axis, is_high } => {
            format!("wall {}{}", if is_high { '+' } else { '-' }, if axis == 0 { 'x' } else { 'z' })
        }
        Bank::Solid(index) => format!("solid {}", index + 1),
        Bank::Target(index) => format!("target {}", index + 1),
        Bank::Other => "a crate or an enemy".into(),
    }
}

fn listed(items: &[impl Display]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(" and ")
}

fn shots(count: u32) -> String {
    format!("{count} shot{}", if count == 1 { "" } else { "s" })
}
