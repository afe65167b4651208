//! The flight of a round that has not been fired, by the game's own rules and with all that moves
//! moving on. Enemies, crates, the player and other rounds are taken to stay where they are.

use glam::Vec3;

use super::Deed;
use crate::arena::{Action, Arena, Cause, Heading, Mover, Numbering, Part, Rule, TICK};
use crate::arena::{TargetState, WorldDef, WorldState, each_passed, is_caught, muzzle};
use crate::physics::{Bounds, Cushion, MAX_SHIFT, Placement, Pose, SKIN, Space, Surroundings};
use crate::weapons::{Explosion, Impact, Round, Weapon, blast};

/// Where nothing is near, a round goes up to the first of these numbers of ticks at once.
const STRIDES: [u32; 2] = [48, 8];

#[derive(Clone, Copy, Debug)]
pub enum Encounter {
    /// It bounced, or ended against something.
    Struck(Impact),
    Did(Deed),
    /// It met a target after too few bounces.
    TooDirect,
}

/// Keeps its memory from one shot to the next, so that tracing allocates nothing.
#[derive(Debug, Default)]
pub struct Tracer {
    space: Option<Space>,
    movers: Vec<Mover>,
    targets: Vec<TargetState>,
    /// The triggers that this round has set off.
    triggered: Vec<usize>,
    /// The places where the tick on which a round comes matters. Those of the movers are first.
    busy: Vec<Bounds>,
    /// The open targets of the latest tick.
    passed: Vec<usize>,
}

/// A round on its way.
pub struct Trace<'a> {
    pub round: Round,
    pub weapon: &'a Weapon,
    is_over: bool,
    arena: &'a Arena,
    plan: &'a WorldDef,
    state: &'a WorldState,
    first: Numbering,
    space: &'a mut Space,
    movers: &'a mut [Mover],
    targets: &'a mut [TargetState],
    triggered: &'a mut Vec<usize>,
    busy: &'a [Bounds],
    passed: &'a mut Vec<usize>,
}

impl Tracer {
    /// The round that the weapon in hand would fire from `view` on the next tick, if there is one.
    pub fn fire<'a>(&'a mut self, arena: &'a Arena, view: Pose) -> Option<Trace<'a>> {
        let (plan, state, now) = arena.world_parts()?;
        let (index, first) = (state.inventory.weapon?, Numbering::of(&arena.level, plan));
        let Self { space, movers, targets, triggered, busy, passed } = self;
        let space = space.get_or_insert_with(|| now.clone());
        space.copy_from(now);
        movers.clone_from(&state.movers);
        targets.clone_from(&arena.targets);
        triggered.clear();
        triggered.reserve(plan.triggers.len());
        passed.clear();
        passed.reserve(targets.len());
        busy.clear();
        busy.extend(busy_places(arena, plan, now));

        let weapon = &plan.weapons[index];
        let (position, velocity) = (muzzle(view, weapon, now), view.forward() * weapon.speed);
        let (round, is_over) = (Round::new(0, index, first.player, position, velocity), false);
        Some(Trace {
            round,
            weapon,
            is_over,
            arena,
            plan,
            state,
            first,
            space,
            movers,
            targets,
            triggered,
            busy,
            passed,
        })
    }
}

/// All that movers and open targets can cover, and the zones of the triggers that are shot.
fn busy_places(arena: &Arena, plan: &WorldDef, space: &Space) -> impl Iterator<Item = Bounds> {
    let open = (arena.level.solids.len()..).zip(&arena.level.targets).filter(|it| it.1.through);
    let movers = arena.world.iter().flat_map(|state| &state.movers).map(|mover| mover.body);
    let reach =
        |body: usize| space.bodies[body].extent.swept(arena.level.body(body).motion.bounds());
    let zones = plan.triggers.iter().filter_map(|trigger| match trigger.on {
        Cause::Shot(zone) => Some(Bounds::around(zone.centre(), zone.hull().half())),
        _ => None,
    });
    movers.chain(open.map(|(body, _)| body)).map(reach).chain(zones)
}

impl Trace<'_> {
    /// Flies on by one tick or, in the clear, by several. Says whether the round is still going.
    pub fn advance(&mut self, mut report: impl FnMut(Encounter)) -> bool {
        if !self.is_over {
            match STRIDES.into_iter().find_map(|most| self.clear_ticks(most)) {
                Some(ticks) => self.coast(ticks),
                None => self.tick(&mut report),
            }
        }
        !self.is_over
    }

    /// Where the round is in `seconds`, if it meets nothing.
    fn free_way(&self, seconds: f32) -> Vec3 {
        (self.round.velocity + self.weapon.fall(self.plan.gravity) * (seconds / 2.0)) * seconds
    }

    /// For how many ticks, up to `most`, it is sure to meet nothing, if for more than one.
    fn clear_ticks(&self, most: u32) -> Option<u32> {
        let Self { round, weapon, .. } = self;
        let seconds = most as f32 * TICK;
        let sag = weapon.fall(self.plan.gravity).length() * seconds * seconds / 8.0;
        let (way, radius) = (self.free_way(seconds), weapon.radius + sag + 2.0 * SKIN);
        let reach = Bounds::of([round.position, round.position + way]).grown(radius);
        let is_catchable =
            round.charged && self.space.bounds(self.first.player).grown(1.0).overlaps(reach);
        if round.age + seconds >= weapon.lifetime
            || is_catchable
            || self.busy.iter().any(|it| it.overlaps(reach))
        {
            return None;
        }
        let met = self.space.cast(round.position, way, radius, weapon.filter(round.shooter));
        let ticks = met.map_or(most, |(share, _)| (share * most as f32) as u32);
        (ticks > 1).then_some(ticks)
    }

    fn coast(&mut self, ticks: u32) {
        let seconds = ticks as f32 * TICK;
        self.round.before = self.round.position;
        self.round.position += self.free_way(seconds);
        self.round.velocity += self.weapon.fall(self.plan.gravity) * seconds;
        self.round.age += seconds;
        self.run_clocks(ticks);
    }

    fn run_clocks(&mut self, ticks: u32) {
        for mover in &mut *self.movers {
            let body = self.arena.level.body(mover.body);
            for _ in 0..ticks {
                mover.before = mover.ticks;
                let Some(next) = mover.next(mover.heading, body) else { break };
                mover.ticks = next;
                if mover.has_lapped(body) {
                    mover.heading = Heading::Stopped;
                }
            }
        }
    }

    /// Puts the movers that the round could touch in this tick where their clocks say.
    fn place_movers(&mut self) {
        let Self { round, weapon, .. } = self;
        let reach =
            round.velocity.length() * TICK + weapon.radius + weapon.splash_radius + MAX_SHIFT;
        let near = Bounds::around(round.position, Vec3::splat(reach));
        for (mover, _) in self.movers.iter().zip(self.busy).filter(|it| it.1.overlaps(near)) {
            let (body, placement) =
                (self.arena.level.body(mover.body), &mut self.space.bodies[mover.body]);
            placement.origin = body.motion.at(mover.before as f32 * TICK);
            *placement =
                Mover { ticks: mover.before, ..*mover }.place(body, mover.ticks, *placement);
        }
    }

    fn tick(&mut self, report: &mut impl FnMut(Encounter)) {
        self.run_clocks(1);
        self.place_movers();
        let (weapon, bounces) = (self.weapon, self.round.bounces);
        let (filter, gravity) = (weapon.filter(self.round.shooter), self.plan.gravity);
        let around = Surroundings { space: self.space, filter, gravity, seconds: TICK };
        let impact = self.round.fly(weapon, around);
        self.shoot_triggers(report);
        each_passed(&self.round, weapon, self.space, |body, _, _| self.passed.push(body));
        while let Some(body) = self.passed.pop() {
            self.meet_target(body - self.first.targets, bounces, report);
        }
        let part = impact.map(|it| self.first.part(it.thing));
        if let Some(impact) = impact.filter(|it| it.is_hard() || it.cushion == Cushion::Dead) {
            report(Encounter::Struck(impact));
        }
        match part {
            Some(Part::Target(target)) => self.meet_target(target, bounces, report),
            Some(Part::Solid(solid)) if impact.is_some_and(|it| it.is_hard()) => {
                self.knock(solid, report)
            }
            _ => {}
        }
        let is_spent = self.round.is_spent(weapon) || part.is_some_and(|part| part.stops(weapon));
        let is_kick =
            !is_spent && is_caught(&self.round, weapon, &self.state.player.walker, self.space);
        if is_kick {
            report(Encounter::Did(Deed::Kick));
        }
        self.is_over = is_spent || is_kick || self.round.resting.is_some();
    }

    /// Where a body that the round has just struck is by now.
    pub fn placement(&self, body: usize) -> Placement {
        self.space.bodies[body]
    }

    /// Follows the blast of a round that has ended, if it has one. This allocates.
    pub fn explode(mut self, mut report: impl FnMut(Encounter)) {
        if self.weapon.explosion == Explosion::Never {
            return;
        }
        let (centre, rules) = (self.round.position, self.arena.rules);
        let is_exposed = |spot, body| rules.is_exposed(self.space, centre, spot, Some(body));
        for caught in blast(self.weapon, centre, self.space, is_exposed) {
            if (self.first.targets..self.first.turrets).contains(&caught.body) {
                self.meet_target(caught.body - self.first.targets, 0, &mut report);
            }
        }
    }

    fn meet_target(&mut self, target: usize, bounces: u32, report: &mut impl FnMut(Encounter)) {
        let level = &self.arena.level;
        if self.targets[target] != TargetState::Armed {
            return;
        }
        if bounces < level.targets[target].bounces {
            return report(Encounter::TooDirect);
        }
        report(Encounter::Did(Deed::Target(target)));
        self.targets[target] = TargetState::Cleared;
        if level.rule != Rule::Endless {
            self.space.bodies[self.first.targets + target].layers = 0;
        }
        if let Some(next @ TargetState::Waiting) = self.targets.get_mut(target + 1) {
            *next = TargetState::Armed;
        }
    }

    fn knock(&mut self, solid: usize, report: &mut impl FnMut(Encounter)) {
        let turns = self.arena.level.solids[solid].turns_when_hit();
        let is_ready = |it: &&mut Mover| it.body == solid && it.heading == Heading::Stopped;
        if let Some(mover) = self.movers.iter_mut().find(is_ready).filter(|_| turns) {
            mover.heading = Heading::Forward;
            report(Encounter::Did(Deed::Turn(solid)));
        }
    }

    fn shoot_triggers(&mut self, report: &mut impl FnMut(Encounter)) {
        let Round { before, position, .. } = self.round;
        for (index, trigger) in self.plan.triggers.iter().enumerate() {
            if let Cause::Shot(zone) = trigger.on
                && zone.is_entered(before, position, self.weapon.radius)
                && !(trigger.once && self.state.triggers[index].fired.is_some())
                && self.state.inventory.opens(&trigger.key)
                && !self.triggered.contains(&index)
            {
                self.triggered.push(index);
                trigger.actions.iter().for_each(|action| self.act(action));
                report(Encounter::Did(Deed::Trigger(index)));
            }
        }
    }

    fn act(&mut self, action: &Action) {
        let (name, heading) = match action {
            Action::Start(name) => (name, Heading::Forward),
            Action::Stop(name) => (name, Heading::Stopped),
            Action::Close(name) => (name, Heading::Back),
            _ => return,
        };
        let named =
            self.movers.iter_mut().filter(|it| self.arena.level.body(it.body).name == *name);
        named.for_each(|mover| mover.heading = heading);
    }
}
