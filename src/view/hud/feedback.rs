//! What has just happened to the player and their shots, and what the target in sight needs.

use std::fmt::{self, Display, Formatter};

use glam::{Vec2, Vec3};

use super::hint::Deeds;
use super::hit_marker::HitMarker;
use super::sheet::{ALARM, AMBER, INK, Sheet};
use super::vignette::draw_vignette;
use crate::arena::{Arena, Drive, Event, Item, TICK, TargetState, Victim};
use crate::canvas::{Align, Color, Face, Style};
use crate::physics::Filter;
use crate::weapons::Group;

const HURT_SECONDS: f32 = 0.9;
const NEWS_SECONDS: f32 = 2.2;
/// The cosine of the angle from the crosshair within which a target is in sight.
const IN_SIGHT: f32 = 0.97;
const HURT_ORBIT: f32 = 96.0;

/// The latest harm, hit and news, each with its tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Feedback {
    /// Where the latest harm came from.
    hurt: Option<(u32, Vec3)>,
    hit: Option<(u32, HitMarker)>,
    news: Option<(u32, Event)>,
    pub(super) deeds: Deeds,
    /// The latest tick that was witnessed.
    tick: u32,
}

impl Feedback {
    /// Hears of the events of `arena`'s latest tick.
    pub fn witness(&mut self, arena: &Arena, events: &[Event]) {
        *self = Self { tick: arena.ticks, ..self.at(arena) };
        self.deeds.witness(arena, events);
        events.iter().for_each(|&event| self.note(event, arena));
    }

    /// All is forgotten if `arena` has started again, or was wound back.
    pub(super) fn at(self, arena: &Arena) -> Self {
        if arena.ticks < self.tick { Self::default() } else { self }
    }

    fn note(&mut self, event: Event, arena: &Arena) {
        if let Some(marker) = HitMarker::of(event) {
            let is_over = |(tick, shown): (u32, HitMarker)| {
                shown <= marker || (arena.ticks - tick) as f32 * TICK > shown.seconds()
            };
            if self.hit.is_none_or(is_over) {
                self.hit = Some((arena.ticks, marker));
            }
        }
        match event {
            Event::Hurt { victim: Victim::Player, from, .. } => {
                self.hurt = Some((arena.ticks, from))
            }
            Event::PickedUp { .. }
            | Event::Locked { .. }
            | Event::TooDirect { .. }
            | Event::ExitOpened
            | Event::TimeWon { .. }
            | Event::Empty => self.news = Some((arena.ticks, event)),
            // What was missing no longer is.
            Event::Hit { .. } => {
                _ = self.news.take_if(|it| matches!(it.1, Event::TooDirect { .. }))
            }
            Event::WeaponChosen { .. } | Event::Fired { turret: None, .. } => {
                self.news.take_if(|it| it.1 == Event::Empty && it.0 < arena.ticks);
            }
            _ => {}
        }
    }

    /// What goes round the crosshair and the window.
    pub(super) fn draw(self, sheet: &mut Sheet, arena: &Arena, less_motion: bool) {
        let age = |tick| seconds_since(tick, arena);
        if let Some((tick, marker)) = self.hit.filter(|hit| age(hit.0) < hit.1.seconds()) {
            marker.draw(sheet, age(tick), less_motion);
        }
        if let Some((tick, from)) = self.hurt.filter(|hurt| age(hurt.0) < HURT_SECONDS) {
            let strength = if less_motion { 1.0 } else { 1.0 - age(tick) / HURT_SECONDS };
            draw_source(sheet, arena, from, strength);
            if !less_motion {
                draw_vignette(sheet, strength);
            }
        }
    }

    /// One line, centred on `anchor`.
    pub(super) fn draw_news(self, sheet: &mut Sheet, arena: &Arena, anchor: Vec2) {
        let mut say = |color, words: &dyn Display| {
            let style = Style::new(Face::Bold, 18.0).aligned(Align::Centre).colored(color);
            sheet.label(anchor, style, words);
        };
        match self.news.filter(|news| seconds_since(news.0, arena) < NEWS_SECONDS) {
            _ if arena.outcome.is_some() => {}
            Some((_, event)) => say(Color::WHITE, &News(event, arena)),
            None if is_at_shut_exit(arena) => say(AMBER, &"Clear every target first"),
            None => bounces_in_sight(arena)
                .into_iter()
                .for_each(|count| say(AMBER, &format_args!("Needs {}", Bounces(count)))),
        }
    }
}

fn seconds_since(tick: u32, arena: &Arena) -> f32 {
    arena.ticks.checked_sub(tick).map_or(f32::MAX, |it| it as f32 * TICK)
}

fn is_at_shut_exit(arena: &Arena) -> bool {
    let Some((plan, state, _)) = arena.world_parts() else { return false };
    let walker = state.player.walker;
    !arena.exit_is_open() && plan.exit.is_some_and(|it| it.touches(walker.hull(), walker.centre()))
}

/// The bounces that the armed, unhidden target nearest to the crosshair needs, if any.
fn bounces_in_sight(arena: &Arena) -> Option<u32> {
    let ((_, _, space), eye) = (arena.world_parts()?, arena.player.position);
    let solids = Filter { layers: Group::Solids.layer(), except: None };
    let armed = (0..arena.targets.len()).filter(|&it| arena.targets[it] == TargetState::Armed);
    let seen = armed.filter_map(|index| {
        let target = &arena.level.targets[index];
        let centre = arena.target_origin(index, 1.0) + target.turn.matrix() * target.shape.centre();
        let alignment = (centre - eye).normalize_or_zero().dot(arena.player.forward());
        // A target may lie flat on a wall.
        let is_seen =
            alignment > IN_SIGHT && space.is_clear(eye, centre.move_towards(eye, 0.1), solids);
        is_seen.then_some((alignment, target.bounces))
    });
    let (_, bounces) = seen.max_by(|one, other| one.0.total_cmp(&other.0))?;
    (bounces > 0).then_some(bounces)
}

/// An arc toward where the harm came from, with ahead at the top; or a ring, if from nowhere.
fn draw_source(sheet: &mut Sheet, arena: &Arena, from: Vec3, strength: f32) {
    let (middle, right) = (sheet.size() / 2.0, arena.player.right());
    let offset = from - arena.player.position;
    let heading = Vec2::new(offset.dot(right), offset.dot(Vec3::Y.cross(right)));
    if heading.length() < 0.1 {
        return sheet.ring(middle, HURT_ORBIT, 4.0, ALARM.faded(strength));
    }
    let arc: [_; 7] = std::array::from_fn(|index| {
        let turn = Vec2::from_angle(0.13 * (index as f32 - 3.0));
        middle + turn.rotate(heading.normalize()) * HURT_ORBIT
    });
    sheet.line(&arc, 12.0, INK.faded(0.6 * strength));
    sheet.line(&arc, 8.0, ALARM.faded(strength));
}

struct Bounces(u32);

impl Display for Bounces {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{} bounce{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

struct News<'a>(Event, &'a Arena);

impl Display for News<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let level = &self.1.level;
        let item = |pickup: usize| Some(&level.world.as_ref()?.pickups.get(pickup)?.item);
        match self.0 {
            Event::PickedUp { pickup, .. } => match item(pickup) {
                Some(Item::Key(name)) => write!(out, "You have the {name} key"),
                Some(Item::Weapon(name)) => write!(out, "You have the {name}"),
                Some(Item::Time(seconds)) => write!(out, "+{seconds} seconds"),
                Some(Item::Ammo(weapon, rounds)) => write!(out, "+{rounds} for the {weapon}"),
                Some(Item::Health(health)) => write!(out, "+{health} health"),
                Some(Item::Bait(count)) => write!(out, "+{count} bait"),
                None => Ok(()),
            },
            Event::Locked { solid, .. } => match level.solids.get(solid).map(|it| &it.drive) {
                Some(Drive::Door { key: Some(key) }) => write!(out, "It needs the {key} key"),
                _ => Ok(()),
            },
            Event::TooDirect { target, bounces, .. } => {
                let needed = Bounces(level.targets.get(target).map_or(0, |it| it.bounces));
                write!(out, "Needs {needed}, and that had {bounces}")
            }
            Event::TimeWon { seconds, bounces } => {
                write!(out, "+{} seconds for {}", (10.0 * seconds).round() / 10.0, Bounces(bounces))
            }
            Event::ExitOpened => out.write_str("The exit is open"),
            _ => out.write_str("None left"),
        }
    }
}
