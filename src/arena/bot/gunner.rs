//! What to shoot, with what and when, wherever the legs are going.

use glam::Vec3;

use super::ballistics::{Mark, Shot, Solver};
use super::forecast::Forecast;
use super::{Sight, TURN_SPEED};
use crate::arena::{Action, Activity, BAIT, Cause, Command, TICK, TargetState, muzzle, ticks_in};
use crate::physics::Pose;
use crate::weapons::{Explosion, Weapon, lead};

/// How often it looks for a shot while it has none.
const SEARCH_TICKS: u32 = 24;
/// How often it looks for a trick shot, which takes far longer.
const SEEK_TICKS: u32 = 150;
/// It takes no shot in passing at anything further than this.
const REACH: f32 = 20.0;
/// It does not fight what would take longer than this many seconds to kill.
const LONGEST_FIGHT: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub struct Gunner {
    /// The shot that it is turning to take.
    aim: Option<Shot>,
    /// The weapon that the route has told it to use.
    pub favourite: Option<usize>,
    /// The marks that rounds are on their way to, each with the tick by which it should be hit.
    awaited: Vec<(Mark, u32)>,
}

impl Gunner {
    pub fn is_awaiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    fn is_fighting(&self) -> bool {
        self.aim.is_some_and(|shot| shot.mark.is_enemy())
    }

    /// Takes up a shot, unless it is busy with an enemy or has one on its way there.
    pub fn suggest(&mut self, shot: Shot) {
        if !self.is_fighting() && !self.awaits(shot.mark) {
            self.aim = Some(shot);
        }
    }

    pub fn awaits(&self, mark: Mark) -> bool {
        self.awaited.iter().any(|it| it.0 == mark)
    }

    /// The weapons that could be fired at `mark`, the best first. Ammunition is saved for when
    /// nothing else will do, unless it is of no use for trick shots.
    fn weapons(&self, sight: Sight, mark: Mark) -> Vec<usize> {
        let (all, inventory) = (&sight.plan.weapons, &sight.state.inventory);
        let is_ready =
            |&it: &usize| inventory.can_fire(it, sight.plan) && sight.suits(&all[it], mark);
        let mut weapons: Vec<_> = (0..all.len()).filter(is_ready).collect();

        weapons.sort_by_key(|&index| {
            let Weapon { bounces, explosion, rounds, .. } = all[index];
            let fights = mark.is_enemy() && bounces == Some(0) && explosion == Explosion::Never;
            (Some(index) != self.favourite, !fights, rounds.is_some())
        });
        weapons
    }

    /// The view, the weapon and the trigger finger for this tick, or `None` with nothing to shoot.
    /// It shoots at triggers only if `is_free`.
    pub fn command(&mut self, sight: Sight, is_free: bool) -> Option<Command> {
        let Sight { arena, state, .. } = sight;
        self.awaited.retain(|&(_, tick)| tick > arena.ticks);
        if !self.is_fighting() && arena.ticks.is_multiple_of(SEARCH_TICKS) {
            let chosen = || self.first_clear(sight, self.passing_marks(sight, is_free));
            self.aim =
                self.first_clear(sight, threats(sight).collect()).or(self.aim).or_else(chosen);
        }
        let shot = self.aim?;
        let step = TURN_SPEED * TICK;
        let turning = |view: Pose| Command {
            weapon: Some(shot.weapon as u8),
            ..Command::looking(arena.player.turned_toward(view, step))
        };
        let is_drawn = state.inventory.weapon == Some(shot.weapon) && arena.reload <= 1;
        if !is_drawn || arena.player.turn_to(shot.view).length() > step {
            return Some(turning(shot.view));
        }
        // Things have moved since it took aim.
        self.aim = self.renew(sight, shot);
        let shot = self.aim?;
        if arena.player.turn_to(shot.view).length() > 4.0 * step {
            return Some(turning(shot.view));
        }
        if !shot.mark.is_enemy() {
            self.awaited.push((shot.mark, arena.ticks + ticks_in(shot.seconds + 0.1)));
            self.aim = None;
        }
        Some(Command { fire: true, ..Command::looking(shot.view) })
    }

    /// Now and then, looks for any shot at `mark` from where the player stands.
    pub fn seek(&mut self, sight: Sight, mark: Mark) {
        if self.aim.is_none() && !self.awaits(mark) && sight.arena.ticks.is_multiple_of(SEEK_TICKS)
        {
            let eye = sight.arena.player.position;
            self.aim = self.find_shot(sight, &mut Forecast::new(sight), mark, eye, true);
        }
    }

    fn renew(&self, sight: Sight, shot: Shot) -> Option<Shot> {
        let is_wanted = threats(sight).chain(marks(sight)).any(|mark| mark == shot.mark);
        if !is_wanted || !sight.state.inventory.can_fire(shot.weapon, sight.plan) {
            return None;
        }
        let (forecast, position) = (&mut Forecast::new(sight), sight.arena.player.position);
        let mut solver = Solver::new(sight, forecast, shot.mark, shot.weapon);
        if shot.is_trick {
            solver.correct(Pose { position, ..shot.view })
        } else {
            solver.direct(position)
        }
    }

    /// The marks that it would shoot in passing, from the one that takes the least turning.
    fn passing_marks(&self, sight: Sight, is_free: bool) -> Vec<Mark> {
        let view = sight.arena.player;
        let offset = |mark: Mark| sight.middle_of(mark) - view.position;
        let turn = |mark: &Mark| view.turn_to(view.facing_along(offset(*mark))).length();
        let is_due = |mark: &Mark| {
            let is_new = |index: usize| is_free && sight.state.triggers[index].fired.is_none();
            !self.awaits(*mark)
                && offset(*mark).length() < REACH
                && sight.bounces_for(*mark) == 0
                && if let Mark::Trigger(index) = *mark { is_new(index) } else { true }
        };
        let mut marks: Vec<_> = marks(sight).filter(is_due).collect();
        marks.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        marks
    }

    fn first_clear(&self, sight: Sight, marks: Vec<Mark>) -> Option<Shot> {
        let (eye, mut forecast) = (sight.arena.player.position, None);
        let mut in_view =
            marks.into_iter().filter(|&mark| sight.is_in_view(mark, eye, sight.space));
        in_view.find_map(|mark| {
            let forecast = forecast.get_or_insert_with(|| Forecast::new(sight));
            self.find_shot(sight, forecast, mark, eye, false)
        })
    }

    /// A direct shot if there is one, and else a bank shot or a lob if it `may_bank`.
    pub fn find_shot(
        &self,
        sight: Sight,
        forecast: &mut Forecast,
        mark: Mark,
        eye: Vec3,
        may_bank: bool,
    ) -> Option<Shot> {
        let weapons = self.weapons(sight, mark);
        let direct =
            weapons.iter().find_map(|&it| Solver::new(sight, forecast, mark, it).direct(eye));
        if direct.is_some() || !may_bank {
            return direct;
        }
        weapons.iter().find_map(|&it| Solver::new(sight, forecast, mark, it).trick(eye))
    }
}

/// The targets that would score, and the triggers that a shot would make start something.
pub fn marks(sight: Sight) -> impl Iterator<Item = Mark> {
    let targets = sight.arena.targets.iter().enumerate().filter(|it| *it.1 == TargetState::Armed);
    let is_shot = move |&index: &usize| {
        matches!(sight.plan.triggers[index].on, Cause::Shot(_)) && is_of_use(sight, index)
    };
    let triggers = (0..sight.plan.triggers.len()).filter(is_shot);
    targets.map(|(index, _)| Mark::Target(index)).chain(triggers.map(Mark::Trigger))
}

/// Whether a trigger can go off, and would start or stop something.
pub fn is_of_use(sight: Sight, index: usize) -> bool {
    let (plan, state) = (&sight.plan.triggers[index], sight.state.triggers[index]);
    let drives =
        |action| matches!(action, &Action::Start(_) | &Action::Stop(_) | &Action::Close(_));
    !(plan.once && state.fired.is_some())
        && sight.state.inventory.opens(&plan.key)
        && plan.actions.iter().any(drives)
}

/// The creatures that are after the player, and then the turrets that have seen them.
fn threats(sight: Sight) -> impl Iterator<Item = Mark> {
    let Sight { plan, state, .. } = sight;
    let usable = (0..plan.weapons.len()).filter(|&it| state.inventory.can_fire(it, plan));
    let harm = |weapon: &Weapon| weapon.rate * (weapon.damage + weapon.splash_damage);
    let most = LONGEST_FIGHT * usable.map(|it| harm(&plan.weapons[it])).fold(0.0, f32::max);
    let creatures = state.creatures.iter().enumerate().filter(move |(_, it)| match it.activity {
        Activity::Stunned => it.health.is_some_and(|health| health < most),
        activity => activity.is_after_player(),
    });
    let turrets = state.turrets.iter().enumerate();
    let turrets = turrets.filter(move |(_, it)| it.sighted.is_some() && it.health < most);
    creatures.map(|it| Mark::Creature(it.0)).chain(turrets.map(|it| Mark::Turret(it.0)))
}

/// Turns to lob bait or fire a round at `point`. The flag says that it is now aimed.
pub fn turn_to_hit(sight: Sight, weapon: &Weapon, point: Vec3) -> (Command, bool) {
    let view = sight.arena.player;
    let from = muzzle(view, weapon, sight.space);
    let aim = lead(from, weapon.speed, weapon.fall(sight.plan.gravity), |_| point);
    let lob = (point - from).with_y(0.0).normalize_or_zero() + Vec3::Y;
    let aim = view.facing_along(aim.map_or(lob, |aim| aim.direction));
    let is_aimed = view.turn_to(aim).length() < 0.02 && sight.arena.reload <= 1;
    (Command::looking(view.turned_toward(aim, TURN_SPEED * TICK)), is_aimed)
}

/// Throws bait beside a creature that is after the player and cannot be killed, on the side away
/// from `heading`.
pub fn distract(sight: Sight, heading: Vec3) -> Option<Command> {
    let (state, feet) = (sight.state, sight.walker().feet);
    let creature =
        state.creatures.iter().find(|it| it.health.is_none() && it.activity.is_after_player())?;
    if state.inventory.bait == 0 || !state.baits.is_empty() {
        return None;
    }
    let offset = (creature.walker.feet - feet).with_y(0.0);
    let side = Vec3::Y.cross(offset).normalize_or_zero();
    let point = feet + offset.clamp_length_max(5.0) - side * 4.0f32.copysign(side.dot(heading));
    let (command, is_aimed) = turn_to_hit(sight, &BAIT, point);
    Some(Command { throw_bait: is_aimed, ..command })
}
