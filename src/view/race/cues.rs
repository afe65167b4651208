//! What the player hears of a race.

use glam::Vec3;

use crate::race::{Command, Event, FAR, PLAYER, Race};
use crate::sound::{Cue, Engine, Listener, Sound};

/// A race is so many times larger than a room, to the ear.
const SCALE: f32 = 8.0;
/// The most that anyone else is heard, however near, where the player's own sounds have 1.
const OTHERS: f32 = 0.55;

/// The sound of `event` for the player, if it makes one.
pub fn race_cue(event: Event, race: &Race) -> Option<Cue> {
    let pitched = |sound, source, pitch| Cue { source, pitch, ..Cue::new(sound) };
    let (sound, body, pitch) = match event {
        Event::Countdown(0) => return Some(Cue::new(Sound::LevelStart)),
        Event::Countdown(_) => return Some(pitched(Sound::Hint, 0, 0.67)),
        Event::Finished { body: PLAYER } => {
            let is_placed = race.rank(PLAYER) <= 3;
            return Some(Cue::new(if is_placed { Sound::LevelWon } else { Sound::LevelLost }));
        }
        Event::Locked { body: PLAYER } => {
            return Some(Cue { volume: 0.3, ..pitched(Sound::Switch, 0, 2.4) });
        }
        Event::Burst { position, .. } => {
            return afar(pitched(Sound::Explosion, usize::MAX, 1.5), position, race);
        }
        Event::Fired { body, weapon, .. } => {
            let weapon = &race.plan.rules.weapons[weapon];
            let sound = if weapon.splash_radius > 0.0 { Sound::Thump } else { Sound::Zap };
            (sound, body, (0.4 + 0.1 * weapon.rate).min(1.2))
        }
        Event::Empty { body: PLAYER } => (Sound::Empty, PLAYER, 1.0),
        Event::Hurt { body: PLAYER, .. } => (Sound::Clang, PLAYER, 0.7),
        Event::Hurt { body, .. } => (Sound::Strike, body, 1.0),
        Event::Destroyed { body, .. } => (Sound::Explosion, body, 1.0),
        Event::Bumped { bodies, .. } => (Sound::Land, bodies[0].min(bodies[1]), 0.8),
        Event::Returned { body } => (Sound::Teleport, body, 1.0),
        Event::Hopped { body } => (Sound::Throw, body, 1.2),
        Event::Boosted { body } => (Sound::Launch, body, 0.8),
        Event::Collected { body, .. } => (Sound::PickUp, body, 1.0),
        Event::Empty { .. } | Event::Locked { .. } | Event::Finished { .. } => return None,
    };
    let cue = pitched(sound, body, pitch);
    if body == PLAYER { Some(cue) } else { afar(cue, race.position(body), race) }
}

fn afar(cue: Cue, position: Vec3, race: &Race) -> Option<Cue> {
    let ears = race.course.frame(race.state.bodies[PLAYER].place);
    let listener = Listener { position: ears.position / SCALE, right: ears.right() };
    let cue = Cue { volume: OTHERS, ..cue }.heard_from(position / SCALE, listener);
    (position.distance(ears.position) < FAR).then_some(cue)
}

/// The player's engine. On the grid it can be revved.
pub fn engine(race: &Race) -> Engine {
    let (body, racer) = (&race.state.bodies[PLAYER], &race.state.racers[PLAYER]);
    let boost = f32::from(racer.is_boosting);
    let thrust = Command::share(racer.command.throttle).max(boost);
    Engine {
        hertz: 42.0 + 0.55 * body.speed.abs() + 14.0 * thrust,
        roar: 0.15 + 0.25 * thrust + 0.6 * boost,
        volume: f32::from(body.is_alive()) * (0.55 + 0.3 * thrust + 0.15 * boost),
    }
}
