//! What the player hears of what happened.

use glam::Vec3;

use crate::arena::{Activity, Arena, Event, Outcome, Victim};
use crate::sound::{Cue, Listener, Sound};
use crate::weapons::{Explosion, Weapon};

/// The scale that the targets ring in, in semitones, so that hitting them in order plays a run.
const TARGET_NOTES: [f32; 9] = [-10.0, -8.0, -5.0, -3.0, 0.0, 2.0, 4.0, 7.0, 9.0];

/// The sound of `event` for the player of `arena`, if it makes one. A level's start is no event:
/// its sound is `Cue::new(Sound::LevelStart)`.
pub fn cue(event: Event, arena: &Arena) -> Option<Cue> {
    let listener = Listener { position: arena.player.position, right: arena.player.right() };
    let near = Cue::new;
    let at = |sound, source, position: Vec3| {
        Cue { source, ..Cue::new(sound) }.heard_from(position, listener)
    };
    let knock = |sound, source, position, impact| {
        Some(Cue::impact(sound, source, impact)?.heard_from(position, listener))
    };
    let varied = |cue: Cue| tuned(cue, detune(arena.shots as usize + arena.ticks as usize));
    Some(match event {
        Event::Shot { ball, .. } => tuned(Cue { source: ball, ..near(Sound::Shot) }, detune(ball)),
        Event::Bounce { ball, position, impact } => {
            tuned(knock(Sound::Bounce, ball, position, impact)?, detune(ball))
        }
        Event::Hit { target, position, impact } => {
            let note = TARGET_NOTES[target % TARGET_NOTES.len()];
            tuned(knock(Sound::Hit, target, position, impact)?, note)
        }
        Event::LevelEnded(Outcome::Won) => near(Sound::LevelWon),
        Event::LevelEnded(Outcome::Lost) => near(Sound::LevelLost),
        Event::Fired { weapon, turret, position, .. } => {
            let (sound, semitones) = weapon_sound(arena.level.world.as_ref()?.weapons.get(weapon)?);
            varied(tuned(turret.map_or(near(sound), |it| at(sound, 1 + it, position)), semitones))
        }
        Event::Empty => near(Sound::Empty),
        Event::WeaponChosen { .. } => near(Sound::Draw),
        Event::Struck { weapon, position, .. } => varied(at(Sound::Strike, weapon, position)),
        Event::Exploded { position, .. } => {
            varied(at(Sound::Explosion, arena.ticks as usize, position))
        }
        Event::TooDirect { target, position, .. } => at(Sound::TooDirect, target, position),
        Event::Hurt { victim, position, .. } => match victim {
            Victim::Player => near(Sound::Hurt),
            Victim::Turret(turret) => varied(at(Sound::Clang, turret, position)),
            Victim::Creature(creature) => varied(at(Sound::Yelp, creature, position)),
        },
        Event::Killed { victim, position } => match victim {
            Victim::Player => tuned(near(Sound::Hurt), -5.0),
            Victim::Turret(turret) => tuned(at(Sound::Explosion, turret, position), 3.0),
            Victim::Creature(creature) => tuned(at(Sound::Yelp, creature, position), -7.0),
        },
        Event::Footstep { wet: false, .. } => varied(Cue { volume: 0.6, ..near(Sound::Footstep) }),
        Event::Footstep { wet: true, .. } => varied(Cue { volume: 0.4, ..near(Sound::Splash) }),
        Event::Jumped { .. } => near(Sound::Jump),
        Event::Landed { impact, .. } => Cue::impact(Sound::Land, 0, impact)?,
        Event::Launched { .. } => near(Sound::Launch),
        Event::Teleported { .. } => near(Sound::Teleport),
        Event::PickedUp { .. } => near(Sound::PickUp),
        Event::Switched { on } => tuned(near(Sound::Switch), if on { 2.0 } else { -2.0 }),
        Event::Hint { .. } => Cue { volume: 0.5, ..near(Sound::Hint) },
        Event::Moving { solid, position, started: true } => at(Sound::Door, solid, position),
        Event::Moving { solid, position, started: false } => at(Sound::Land, 1 + solid, position),
        Event::Locked { solid, position } => at(Sound::Locked, solid, position),
        Event::ExitOpened => near(Sound::ExitOpen),
        Event::CrateBumped { position, impact } => {
            varied(knock(Sound::Crate, 0, position, impact)?)
        }
        Event::TurretAlerted { turret, position } => at(Sound::Alert, turret, position),
        Event::Creature { creature, position, activity: Activity::Alert } => {
            at(Sound::Growl, creature, position)
        }
        Event::BaitThrown { .. } => near(Sound::Throw),
        Event::Splash { position, impact } => varied(knock(Sound::Splash, 1, position, impact)?),
        Event::Charged { ball, position, .. } => at(Sound::Lively, ball, position),
        Event::Swallowed { ball, position, .. } => varied(at(Sound::Dead, ball, position)),
        Event::Kicked { .. } => near(Sound::Launch),
        Event::TimeWon { bounces, .. } => tuned(near(Sound::PickUp), 2.0 * bounces.min(4) as f32),
        Event::Triggered { .. } | Event::Creature { .. } => return None,
    })
}

/// A weapon's sound follows from its attributes, so that a level's own weapons have one. The
/// larger its rounds, the lower it is.
fn weapon_sound(weapon: &Weapon) -> (Sound, f32) {
    let sound = match weapon.explosion {
        Explosion::Never if weapon.weight == 0.0 => Sound::Zap,
        Explosion::Never => Sound::Shot,
        _ => Sound::Thump,
    };
    (sound, (5.0 * (0.1 / weapon.radius).log2()).clamp(-12.0, 12.0))
}

fn tuned(cue: Cue, semitones: f32) -> Cue {
    Cue { pitch: cue.pitch * (semitones / 12.0).exp2(), ..cue }
}

/// Each ball sounds up to a semitone off, or a volley would sound like one recording repeated.
fn detune(ball: usize) -> f32 {
    (ball % 5 * 3 % 5) as f32 / 2.0 - 1.0
}
