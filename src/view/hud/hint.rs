//! How long a hint stays: until it is read, or until the player has done what it is about.

use glam::Vec3;

use crate::arena::{Action, Arena, Event, Hint, Movement, PlayerState, TICK, Victim};

/// How long a hint stays, and how much longer for each letter.
const SECONDS: [f32; 2] = [3.5, 0.05];
/// One that went sooner would only flicker.
const LEAST_SECONDS: f32 = 1.0;
/// The metres that show that the player knows how to move.
const WALK: f32 = 3.0;

/// What the player has done since the latest hint came up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deeds {
    /// That hint's tick, and where the player was.
    since: Option<(u32, Vec3)>,
    /// Cleared a target, beaten an enemy or worked a trigger.
    advanced: bool,
    moved: bool,
    rose: bool,
    sank: bool,
    threw_bait: bool,
    changed_weapon: bool,
}

impl Deeds {
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        let Some((plan, state, _)) = arena.world_parts() else { return };
        let (Some(hint), walker) = (state.hint, state.player.walker) else { return };
        let Some((_, place)) = self.since.filter(|since| since.0 == hint.tick) else {
            // What happened on its own tick is what brought it up.
            return *self = Self { since: Some((hint.tick, walker.feet)), ..Self::default() };
        };
        self.moved |= walker.feet.distance(place) > WALK;
        if plan.movement == Movement::Fly {
            self.rose |= walker.feet.y > place.y + 1.0;
            self.sank |= walker.feet.y < place.y - 1.0;
        } else {
            self.sank |= walker.height <= PlayerState::CROUCHED_HEIGHT + 0.05;
        }
        let is_work = |action: &Action| !matches!(action, Action::Hint(_) | Action::Hurt(_));
        for &event in events {
            match event {
                Event::Hit { .. } => self.advanced = true,
                Event::Killed { victim, .. } => self.advanced |= victim != Victim::Player,
                Event::Triggered { trigger } => {
                    self.advanced |= plan.triggers[trigger].actions.iter().any(is_work)
                }
                Event::Jumped { .. } => self.rose = true,
                Event::BaitThrown { .. } => self.threw_bait = true,
                Event::WeaponChosen { .. } => self.changed_weapon = true,
                _ => {}
            }
        }
    }

    /// Whether `hint`, which says `words`, still applies. One that teaches controls stays until one
    /// of them is used, and any other until the player gets further.
    pub(super) fn leave_open(self, hint: Hint, words: &str, arena: &Arena) -> bool {
        let age = arena.ticks.saturating_sub(hint.tick) as f32 * TICK;
        let is_used = |control: &str| match control {
            "move" => Some(self.moved),
            "jump" | "rise" => Some(self.rose),
            "crouch" | "sink" => Some(self.sank),
            "bait" => Some(self.threw_bait),
            "fire" => Some(self.advanced),
            _ => control.starts_with("weapon").then_some(self.changed_weapon),
        };
        let controls = words.split('{').skip(1).filter_map(|part| is_used(part.split_once('}')?.0));
        let is_done = controls.reduce(|one, other| one || other).unwrap_or(self.advanced)
            && self.since.is_some_and(|since| since.0 == hint.tick);
        let seconds =
            if is_done { LEAST_SECONDS } else { SECONDS[0] + SECONDS[1] * words.len() as f32 };
        age < seconds && arena.outcome.is_none()
    }
}
