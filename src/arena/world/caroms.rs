//! What a bank shot does besides bouncing: it passes through open targets, turns cushions, throws
//! the player and wins time.

use glam::Vec3;

use super::tick::Tick;
use super::{Heading, OPEN_TARGETS, PlayerState};
use crate::arena::level::MAX_SECONDS;
use crate::arena::{Event, TargetState};
use crate::physics::{Bounds, Filter, Piece, Space, Walker};
use crate::weapons::{Group, Round, Weapon};

/// A charged round is caught when it is this near the player, so that near enough will do.
const CATCH_REACH: f32 = 0.35;
/// More bounces than this win no more time, or a stray round would be worth the most.
pub const PAID_BOUNCES: u32 = 3;

/// Visits the body of each open target that a round has touched in its latest step, with where,
/// and with whether it has only just come into it.
pub(in crate::arena) fn each_passed(
    round: &Round,
    weapon: &Weapon,
    space: &Space,
    mut visit: impl FnMut(usize, Vec3, bool),
) {
    let (from, way) = (round.before, round.position - round.before);
    let reach = Bounds::of([from, round.position]).grown(weapon.radius);
    let layers = if weapon.may_hit(Group::Targets) { OPEN_TARGETS } else { return };
    space.each_near(reach, Filter { layers, except: None }, |body, piece, origin| {
        if let Some((share, gap)) = piece.cast(from - origin, way, weapon.radius) {
            visit(body, from + way * share, gap.distance >= 0.0);
        }
    });
}

/// Whether the player, as `walker`, catches this round of theirs.
pub(in crate::arena) fn is_caught(
    round: &Round,
    weapon: &Weapon,
    walker: &Walker,
    space: &Space,
) -> bool {
    let gap = || Piece::from(walker.hull()).point_gap(round.position - walker.centre());
    round.charged
        && weapon.kick > 0.0
        && gap().distance < weapon.radius + CATCH_REACH
        && !space.is_shielded(round.position, walker.centre(), weapon.filter(round.shooter))
}

impl Tick<'_> {
    /// Scores the open targets that a round of the player's has passed, after so many `bounces`.
    pub(super) fn pass_targets(&mut self, round: &Round, weapon: &Weapon, bounces: u32) {
        let mut passed = Vec::new();
        each_passed(round, weapon, self.space, |body, position, is_new| {
            passed.push((body - self.first.targets, position, is_new));
        });
        for (target, position, is_new) in passed {
            if bounces >= self.level.targets[target].bounces {
                self.score(target, position, round.velocity.length(), bounces);
            } else if is_new && self.targets[target] == TargetState::Armed {
                self.events.push(Event::TooDirect { target, position, bounces });
            }
        }
    }

    /// Throws the player if they catch this round of theirs, and says whether they did.
    pub(super) fn catch(&mut self, round: &Round, weapon: &Weapon) -> bool {
        let walker = &mut self.state.player.walker;
        let is_caught = is_caught(round, weapon, walker, self.space);
        if is_caught {
            let kick = round.velocity.normalize_or_zero() * weapon.kick;
            // It always lifts, or the grip of the ground would take a level kick away at once.
            let velocity = (walker.velocity + kick).with_y(kick.y.max(PlayerState::JUMP_SPEED));
            walker.launch(velocity.clamp_length_max(Walker::MAX_SPEED));
            self.events.push(Event::Kicked { ball: round.id as usize, position: round.position });
        }
        is_caught
    }

    /// Sets a solid turning, if a round does that to it.
    pub(super) fn knock(&mut self, solid: usize) {
        if self.level.solids[solid].turns_when_hit()
            && let Some(index) = self.state.movers.iter().position(|it| it.body == solid)
        {
            self.head(index, Heading::Forward);
        }
    }

    /// Pays for the `bounces` of a round that has scored.
    pub(super) fn win_time(&mut self, bounces: u32) {
        let room = MAX_SECONDS - self.level.time_limit - self.state.extra_time;
        let seconds = (self.plan.bounce_time * bounces.min(PAID_BOUNCES) as f32).min(room);
        if seconds > 0.0 {
            self.state.extra_time += seconds;
            self.events.push(Event::TimeWon { seconds, bounces });
        }
    }
}
