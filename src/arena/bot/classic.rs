//! The bot under the classic rules: it drifts about and takes direct shots.

use glam::Vec3;

use super::TURN_SPEED;
use crate::arena::classic::{MUZZLE_SPEED, launch};
use crate::arena::{Arena, Command, TICK, TargetState};
use crate::physics::{Ball, Pose, Shape};

/// How often it looks for a shot while it has none.
const SEARCH_TICKS: u32 = 20;
/// How long it drifts one way while it has no shot.
const DRIFT_TICKS: u32 = 500;
const MAX_FLIGHT_TICKS: u32 = 1000;
/// The places on a target to try, in shares of its width and height from the middle.
const SPOTS: [(f32, f32); 5] = [(0.0, 0.0), (0.3, 0.3), (-0.3, 0.3), (0.3, -0.3), (-0.3, -0.3)];

#[derive(Clone, Debug, Default)]
pub struct ClassicBot {
    mark: Option<Mark>,
    /// For each target, the tick on which a ball that is on its way should reach it.
    arrivals: Vec<u32>,
}

/// A place on a target.
#[derive(Clone, Copy, Debug)]
struct Mark {
    target: usize,
    from_origin: Vec3,
}

impl ClassicBot {
    /// What to do on the next tick of `arena`.
    pub fn command(&mut self, arena: &Arena) -> Command {
        if arena.ticks == 0 || self.arrivals.len() != arena.targets.len() {
            *self = Self { mark: None, arrivals: vec![0; arena.targets.len()] };
        }
        self.mark = self.mark.filter(|mark| self.wants(arena, mark.target));
        if self.mark.is_none() && arena.ticks.is_multiple_of(SEARCH_TICKS) {
            self.mark = self.choose_mark(arena);
        }
        match self.mark {
            Some(mark) => self.shoot_at(arena, mark),
            None => Command { movement: self.drift(arena), ..Command::looking(arena.player) },
        }
    }

    fn wants(&self, arena: &Arena, target: usize) -> bool {
        arena.targets[target] == TargetState::Armed && self.arrivals[target] <= arena.ticks
    }

    /// The clear shot that takes the least turning.
    fn choose_mark(&self, arena: &Arena) -> Option<Mark> {
        let clear_shot = |target: usize| {
            marks(arena, target).find_map(|mark| {
                let aim = lead(arena, mark);
                flight_ticks(arena, aim, target)?;
                Some((mark, arena.player.turn_to(aim).length()))
            })
        };
        let wanted = (0..arena.targets.len()).filter(|&target| self.wants(arena, target));
        wanted.filter_map(clear_shot).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(mark, _)| mark)
    }

    fn shoot_at(&mut self, arena: &Arena, mark: Mark) -> Command {
        let aim = lead(arena, mark);
        let step = TURN_SPEED * TICK;
        if arena.player.turn_to(aim).length() > step {
            return Command::looking(arena.player.turned_toward(aim, step));
        }
        let mut command = Command::looking(aim);
        if arena.reload <= 1 {
            self.mark = None;
            if let Some(ticks) = flight_ticks(arena, aim, mark.target) {
                self.arrivals[mark.target] = arena.ticks + ticks + 1;
                command.fire = true;
            }
        }
        command
    }

    /// Stands still while no target is wanted, and otherwise roams in search of a clear shot.
    fn drift(&self, arena: &Arena) -> Vec3 {
        let Some(target) = (0..arena.targets.len()).find(|&target| self.wants(arena, target))
        else {
            return Vec3::ZERO;
        };
        let goal = arena.level.targets[target].motion.at(arena.time());
        let toward = goal - arena.player.position;
        if toward.length() > 10.0 {
            let pose = arena.player;
            return Vec3::new(toward.dot(pose.right()), toward.y, toward.dot(pose.heading()));
        }
        let ways = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_X, Vec3::NEG_Y, Vec3::X];
        ways[(arena.ticks / DRIFT_TICKS) as usize % ways.len()]
    }
}

fn marks(arena: &Arena, target: usize) -> impl Iterator<Item = Mark> {
    let shape = arena.level.targets[target].shape;
    SPOTS.into_iter().map(move |(across, up)| {
        let aside = match shape {
            Shape::Rectangle { width, height } => across * width + up * height,
            _ => Vec3::ZERO,
        };
        Mark { target, from_origin: shape.centre() + aside }
    })
}

/// The view from which a ball meets `mark`, allowing for gravity, drag and the target's motion.
fn lead(arena: &Arena, mark: Mark) -> Pose {
    let motion = &arena.level.targets[mark.target].motion;
    let mut aim = arena.player;
    let mut seconds = 0.3;
    // Each round finds the velocity that arrives in `seconds`, then corrects for its speed.
    for _ in 0..8 {
        let way = motion.at(arena.time() + seconds) + mark.from_origin - launch(aim).position;
        let seconds_without_drag = (1.0 - libm::expf(-Ball::DRAG * seconds)) / Ball::DRAG;
        let rise = way.y / seconds + Ball::GRAVITY * seconds / 2.0;
        let velocity = (way / seconds_without_drag).with_y(rise);
        aim = aim.facing_along(velocity);
        seconds = (seconds * velocity.length() / MUZZLE_SPEED).clamp(TICK, 3.0);
    }
    aim
}

/// How long a ball fired from `aim` takes to reach `target`, unless it meets anything else first.
fn flight_ticks(arena: &Arena, aim: Pose, target: usize) -> Option<u32> {
    let mut ball = launch(aim);
    for ticks in 1..MAX_FLIGHT_TICKS {
        let mut bodies = arena.bodies_at((arena.ticks + ticks) as f32 * TICK);
        if let Some(met) = bodies.find(|body| body.contact(ball.position, Ball::RADIUS).is_some()) {
            return (met.target == Some(target)).then_some(ticks);
        }
        if ball.fly(TICK, &arena.level.room).is_some() {
            return None;
        }
    }
    None
}
