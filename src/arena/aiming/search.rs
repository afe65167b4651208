//! Finding every aim that does something, from where the player is, by trying them all.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{Deed, Encounter, Tracer, astray, compass};
use crate::arena::{Arena, Numbering, Part};
use crate::physics::Pose;

const DEGREE: f32 = PI / 180.0;
/// Between the aims that are tried: near enough to find any line with half a degree to spare.
const SPACING: f32 = 0.7 * DEGREE;
/// How many lines are measured for each set of deeds, from the one that most aims take.
const MEASURED: usize = 6;
/// No margin is measured beyond this.
const WIDEST: f32 = 10.0 * DEGREE;

/// What a round bounces off. Each number is an index into one of the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bank {
    /// The side of the room at the high or the low end of an axis.
    Room {
        axis: usize,
        is_high: bool,
    },
    Solid(usize),
    Target(usize),
    Other,
}

/// One way of doing something.
#[derive(Clone, Debug)]
pub struct Line {
    /// The middle of the aims that do it.
    pub view: Pose,
    /// The error in any direction, in radians, with which it still does it.
    pub margin: f32,
    /// What it bounces off before it has done all.
    pub banks: Vec<Bank>,
    /// The seconds that it takes.
    pub seconds: f32,
}

/// All that a single round can do, and the ways to do it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub deeds: Vec<Deed>,
    /// Of all directions, the share that does just these.
    pub share: f32,
    /// How many different lines were found, and the widest few, from the widest.
    pub count: usize,
    pub lines: Vec<Line>,
}

/// What came of one round.
#[derive(Default)]
struct Shot {
    deeds: Vec<Deed>,
    banks: Vec<Bank>,
    /// How many of the banks came before the last deed, and when that was.
    useful_banks: usize,
    seconds: f32,
}

impl Shot {
    fn note(&mut self, encounter: Encounter, seconds: f32, first: Numbering) {
        match encounter {
            Encounter::Struck(it) => self.banks.push(bank(first.part(it.thing), it.normal)),
            Encounter::Did(deed) => {
                // The target that it has just cleared is no cushion of this line.
                let is_goal = matches!((deed, self.banks.last()), (Deed::Target(a), Some(&Bank::Target(b))) if a == b);
                (self.useful_banks, self.seconds) =
                    (self.banks.len() - usize::from(is_goal), seconds);
                self.deeds.push(deed);
            }
            Encounter::TooDirect => {}
        }
    }
}

struct Searcher<'a> {
    arena: &'a Arena,
    first: Numbering,
    tracer: Tracer,
}

/// What the weapon in hand can do if it is fired on the next tick. Those that do most come first.
pub fn search(arena: &Arena) -> Vec<Finding> {
    let Some(plan) = &arena.level.world else { return Vec::new() };
    let first = Numbering::of(&arena.level, plan);
    let mut searcher = Searcher { arena, first, tracer: Tracer::default() };
    let mut found: BTreeMap<_, BTreeMap<_, Vec<Pose>>> = BTreeMap::new();
    let mut tried = 0;
    for view in all_views(arena.player) {
        let Shot { deeds, banks, .. } = searcher.shoot(view);
        if !deeds.is_empty() {
            found.entry(deeds).or_default().entry(banks).or_default().push(view);
        }
        tried += 1;
    }
    let measure = |(deeds, by_banks): (Vec<Deed>, BTreeMap<_, Vec<Pose>>)| {
        let mut groups = Vec::from_iter(by_banks.into_values());
        groups.sort_by_key(|views| usize::MAX - views.len());
        let share = groups.iter().map(Vec::len).sum::<usize>() as f32 / tried as f32;
        let widest = groups.iter().take(MEASURED);
        let mut lines = Vec::from_iter(widest.map(|views| searcher.measure(views, &deeds)));
        lines.sort_by(|a, b| a.banks.cmp(&b.banks).then(b.margin.total_cmp(&a.margin)));
        lines.dedup_by(|a, b| a.banks == b.banks);
        lines.sort_by(|a, b| b.margin.total_cmp(&a.margin));
        Finding { deeds, share, count: groups.len(), lines }
    };
    let mut findings = Vec::from_iter(found.into_iter().map(measure));
    findings.sort_by_key(|it| usize::MAX - it.deeds.len());
    findings
}

/// Views that are spread evenly over all directions.
fn all_views(eye: Pose) -> impl Iterator<Item = Pose> {
    let rows = (Pose::MAX_PITCH / SPACING) as i32;
    (-rows..=rows).flat_map(move |row| {
        let pitch = row as f32 * SPACING;
        let count = (TAU * libm::cosf(pitch) / SPACING) as u32 + 1;
        (0..count).map(move |step| eye.facing(TAU * step as f32 / count as f32, pitch))
    })
}

impl Searcher<'_> {
    fn shoot(&mut self, view: Pose) -> Shot {
        let (mut shot, mut is_going) = (Shot::default(), true);
        let Some(mut trace) = self.tracer.fire(self.arena, view) else { return shot };
        while is_going {
            let seconds = trace.round.age;
            is_going = trace.advance(|encounter| shot.note(encounter, seconds, self.first));
        }
        let seconds = trace.round.age;
        trace.explode(|encounter| shot.note(encounter, seconds, self.first));
        shot.banks.truncate(shot.useful_banks);
        shot.deeds.sort();
        shot.deeds.dedup();
        shot
    }

    /// The line that `views` take, with its aim moved to where it has most room for error.
    fn measure(&mut self, views: &[Pose], deeds: &[Deed]) -> Line {
        let mean: Vec3 = views.iter().map(|view| view.forward()).sum();
        let nearness = |view: &&Pose| view.forward().dot(mean);
        let mut view =
            *views.iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(&views[0]);
        let mut best = (-1f32, view);
        for _ in 0..4 {
            let reaches = Vec::from_iter(compass(12).map(|way| way * self.reach(view, way, deeds)));
            let margin = reaches.iter().map(|it| it.length()).fold(WIDEST, f32::min);
            if margin > best.0 {
                best = (margin, view);
            }
            view = astray(view, reaches.iter().sum::<Vec2>() / 12.0);
            if !self.does(view, deeds) {
                break;
            }
        }
        let (margin, view) = best;
        let Shot { banks, seconds, .. } = self.shoot(view);
        Line { view, margin, banks, seconds }
    }

    fn does(&mut self, view: Pose, deeds: &[Deed]) -> bool {
        let done = self.shoot(view).deeds;
        deeds.iter().all(|deed| done.contains(deed))
    }

    /// How far the aim can stray along `way` and still do all of `deeds`.
    fn reach(&mut self, view: Pose, way: Vec2, deeds: &[Deed]) -> f32 {
        let mut reach = 0f32;
        loop {
            let further = reach + (0.1 * reach).max(0.05 * DEGREE);
            if further > WIDEST || !self.does(astray(view, way * further), deeds) {
                return reach;
            }
            reach = further;
        }
    }
}

fn bank(part: Part, normal: Vec3) -> Bank {
    match part {
        Part::Room => {
            let axis = normal.abs().max_position();
            Bank::Room { axis, is_high: normal[axis] < 0.0 }
        }
        Part::Solid(index) => Bank::Solid(index),
        Part::Target(index) => Bank::Target(index),
        _ => Bank::Other,
    }
}
