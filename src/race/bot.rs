//! The opponents. A bot sees what a player could, and answers with a player's [`Command`].
//!
//! It keeps nothing between ticks, so a resumed race goes on as it would have.

use serde::{Deserialize, Serialize};

use super::{Body, Command, Course, FULL, Gift, MAX_RACERS, Race, Role, TrackPosition};
use crate::physics::{Dice, TICK, ticks_in, wrap_angle};

/// A racer nearer than this, in metres, is worth a shot.
const NEARBY: f32 = 170.0;
/// How long one lapse of attention, or one error of lean, lasts.
const MOOD_TICKS: u32 = ticks_in(0.9);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }
}

/// How well a bot flies. Its ship is the same as anyone's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bot {
    /// The ticks from one decision to the next.
    pub reaction: u32,
    /// The most by which it misjudges a lean, in radians. With `None` it never leans.
    pub lean_error: Option<f32>,
    /// The seconds ahead at which it reads the curve. Less than 0 is late.
    pub foresight: f32,
    pub throttle: i8,
    /// The shares of the time in which it watches the traffic, is willing to fire, and to boost.
    pub alertness: f32,
    pub aggression: f32,
    pub daring: f32,
}

impl From<Difficulty> for Bot {
    #[rustfmt::skip] // It reads best as a table.
    fn from(difficulty: Difficulty) -> Self {
        let (reaction, error, foresight, throttle, alertness, aggression, daring) = match difficulty {
            Difficulty::Easy =>   (80, 1.7, -0.2,  84, 0.55, 0.15, 0.1),
            Difficulty::Normal => (50, 1.1,  0.0,  92, 0.75, 0.28, 0.4),
            Difficulty::Hard =>   (20, 0.3,  0.1, FULL, 1.0,  0.45, 1.0),
        };
        Self { reaction, lean_error: Some(error), foresight, throttle, alertness, aggression, daring }
    }
}

impl Bot {
    /// The commands of all racers, flown by this bot.
    pub fn commands(&self, race: &Race) -> [Command; MAX_RACERS] {
        let command = |racer| race.state.racers.get(racer).map(|_| self.command(race, racer));
        std::array::from_fn(|racer| command(racer).unwrap_or_default())
    }

    pub fn command(&self, race: &Race, racer: usize) -> Command {
        let (ticks, own) = (race.state.ticks + 37 * racer as u32, &race.state.racers[racer]);
        if !ticks.is_multiple_of(self.reaction) {
            return Command { hop: 0, ..own.command };
        }
        let mood = u64::from((ticks + 50 * racer as u32) / MOOD_TICKS) << 32 | racer as u64;
        let mut dice = Dice::on(!race.plan.seed, mood);
        let [is_alert, is_keen, is_daring] =
            [self.alertness, self.aggression, self.daring].map(|odds| dice.chance(odds));
        let roll = self.roll(race, racer, dice.between(-1.0, 1.0));
        if !race.is_in_play(racer) {
            return Command { roll, ..Command::default() };
        }

        let hop = if is_alert { best_hop(race, racer) } else { 0 };
        let beam = race.state.bodies[racer].beam.saturating_add_signed(hop.into());
        let clear_for = seconds_clear(race, racer, beam);
        let target = choose_target(race, racer);
        let is_worth_it = |body| is_keen || (is_alert && race.is_blocking(racer, body));
        let is_locked = target.is_some_and(|body| own.lock == Some(body) && is_worth_it(body));
        let is_late = race.progress(racer) > 0.95;
        let wants_boost = own.is_boosting || (is_daring && (own.charge > 0.5 || is_late));
        Command {
            throttle: if is_alert && clear_for < 0.45 { -FULL } else { self.throttle },
            roll,
            hop,
            fire: is_locked && own.ammunition[own.weapon] > 0,
            boost: wants_boost && clear_for > 1.2,
            weapon: None,
            target: target.map(|body| body as u8),
        }
    }

    /// The roll that brings the ship to its lean by the next decision.
    fn roll(&self, race: &Race, racer: usize, mistake: f32) -> i8 {
        let body = &race.state.bodies[racer];
        let beam = &race.course.beams[body.beam];
        let station = beam.advance(body.place.station, body.speed * self.foresight);
        let frame = race.course.frame(TrackPosition { station, ..body.place });
        let is_turning = frame.bend.length() > 2e-4 && race.has_started();
        let error = self.lean_error.filter(|_| is_turning);
        let lean = error.map_or(0.0, |error| frame.lean() + error * mistake);
        let reach = race.design(racer).roll_rate * (self.reaction + 30) as f32 * TICK;
        Command::level(wrap_angle(lean - body.place.roll) / reach)
    }
}

/// First what blocks the way, then nearby racers, then other traffic, turrets and power-ups. Among
/// equals, the nearest.
fn choose_target(race: &Race, racer: usize) -> Option<usize> {
    let urgency = |body: usize| {
        let range = race.position(body).distance(race.position(racer));
        let class = match race.role(body) {
            _ if race.is_blocking(racer, body) => 0,
            Role::Racer if range < NEARBY => 1,
            _ => 2,
        };
        (class, range as u32)
    };
    race.in_sights(racer).map(|it| it.0).min_by_key(|&body| urgency(body))
}

/// The seconds until `racer` would run into something on `beam`.
fn seconds_clear(race: &Race, racer: usize, beam: usize) -> f32 {
    let on_beam = race.in_play().filter(|(_, body)| body.beam == beam);
    on_beam.filter_map(|(other, _)| race.seconds_to_reach(racer, other)).fold(9.0, f32::min)
}

fn best_hop(race: &Race, racer: usize) -> i8 {
    let body = &race.state.bodies[racer];
    let worth = |hop: i8| {
        let beam = body.beam.checked_add_signed(hop.into()).filter(|&it| it < Course::BEAMS)?;
        Some((hop, appeal(race, racer, beam) - 0.25 * f32::from(hop.abs())))
    };
    let best = [0, -1, 1].into_iter().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|_| !body.is_hopping()).map_or(0, |it| it.0)
}

/// How good a place `beam` is for `racer` in the next two seconds.
fn appeal(race: &Race, racer: usize, beam: usize) -> f32 {
    let own = &race.state.bodies[racer];
    let worth = |(other, body): (usize, &Body)| {
        let gap = Course::gap(own.place.station, body.place.station);
        match race.role(other) {
            Role::Racer | Role::Traffic if gap.abs() < 10.0 && beam != own.beam => -3.0,
            Role::Racer | Role::Traffic => {
                -2.0 * race.seconds_to_reach(racer, other).map_or(0.0, |it| (1.6 - it).max(0.0))
            }
            _ if !(0.0..320.0).contains(&gap) => 0.0,
            Role::Turret => -0.8,
            Role::PowerUp(Gift::Health(_)) => 1.5 * (1.0 - own.health / race.design(racer).health),
            Role::PowerUp(_) => 0.7,
        }
    };
    race.in_play().filter(|it| it.0 != racer && it.1.beam == beam).map(worth).sum()
}
