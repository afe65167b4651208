//! Lays out the [`Guide`] along the flight of a round that has not been fired.

use glam::Vec3;

use super::ArenaMoment;
use crate::arena::aiming::{Deed, Encounter, Trace, Tracer};
use crate::arena::{Arena, Body, TargetState};
use crate::physics::{Filter, Placement, Pose, Shape, Thing};
use crate::raster::Camera;
use crate::view::hud::{Bead, Contact, Guide};
use crate::weapons::{Group, Impact, Round};

/// The first dot is this many seconds out, and each of the others this many times further.
const FIRST_DOT: f32 = 0.1;
const DOT_GROWTH: f32 = 1.25;
const LONGEST_FLIGHT: f32 = 4.0;
/// The rebound is shown for this share of the way to the cushion, within these metres, so that it
/// can be read from afar and still leaves the rest of the shot to the player.
const REBOUND_SHARE: f32 = 0.35;
const REBOUND_LENGTHS: [f32; 2] = [3.0, 6.0];
const OPAQUE: Filter =
    Filter { layers: Group::Solids.layer() | Group::Targets.layer(), except: None };

/// The guide for the player at `moment`, if they have a use for one.
pub(super) fn lay_out(moment: ArenaMoment, camera: Camera, tracer: &mut Tracer) -> Option<Guide> {
    let (arena, eye) = (moment.arena, camera.position);
    let (_, _, space) = arena.world_parts().filter(|_| moment.eye.is_none() && helps(arena))?;
    let mut trace = tracer.fire(arena, Pose::at(eye).facing(moment.yaw, moment.pitch))?;
    let bead =
        |position| Some(Bead { position, is_hidden: space.is_shielded(eye, position, OPAQUE) });
    let (dots, beads) = Default::default();
    let mut guide = Guide { camera, dots, contact: None, beads, scores: false };

    let times = std::iter::successors(Some(FIRST_DOT), |time| Some(time * DOT_GROWTH));
    let dots = guide.dots.iter_mut().zip(times);
    let Leg { impact: Some(impact), is_going, .. } = follow(&mut trace, LONGEST_FLIGHT, dots, bead)
    else {
        return Some(guide);
    };
    let Impact { point, normal, cushion, thing, .. } = impact;
    let face = match thing {
        Thing::Body(body) => arena.level.solids.get(body).and_then(|solid| {
            let (now, then) = (space.bodies[body], trace.placement(body));
            let has_moved = (now.origin, now.rotation) != (then.origin, then.rotation);
            has_moved.then(|| struck_face(solid, then, normal))?
        }),
        Thing::Room => None,
    };
    guide.contact = Some(Contact { point, normal, cushion, face });
    if is_going {
        let Round { age, velocity, .. } = trace.round;
        let length =
            (REBOUND_SHARE * point.distance(eye)).clamp(REBOUND_LENGTHS[0], REBOUND_LENGTHS[1]);
        let seconds = (length / velocity.length()).min(1.0);
        let step = seconds / guide.beads.len() as f32;
        let times = (1..).map(|count| age + step * count as f32);
        let beads = guide.beads.iter_mut().zip(times);
        guide.scores = follow(&mut trace, age + seconds + step / 2.0, beads, bead).scores;
    }
    Some(guide)
}

/// Whether the weapon in hand can bank, and a bank is called for.
fn helps(arena: &Arena) -> bool {
    let Some((plan, state, _)) = arena.world_parts() else { return false };
    let Some(index) = state.inventory.weapon else { return false };
    let mut targets = arena.level.targets.iter().zip(&arena.targets);
    let needs_banks = targets.any(|(it, &state)| it.bounces > 0 && state != TargetState::Cleared);
    let weapon = &plan.weapons[index];
    arena.outcome.is_none()
        && state.inventory.can_fire(index, plan)
        && weapon.most_bounces() != Some(0)
        && (weapon.true_banks || needs_banks || plan.bounce_time > 0.0)
}

/// How a stretch of a round's flight ended.
struct Leg {
    impact: Option<Impact>,
    is_going: bool,
    scores: bool,
}

/// Follows a round until it strikes something or is `seconds` old, and fills each of `slots` with
/// where it is at that slot's age.
fn follow<'a>(
    trace: &mut Trace,
    seconds: f32,
    slots: impl Iterator<Item = (&'a mut Option<Bead>, f32)>,
    bead: impl Fn(Vec3) -> Option<Bead>,
) -> Leg {
    let (mut slots, mut leg) =
        (slots.peekable(), Leg { impact: None, is_going: true, scores: false });
    while leg.is_going && leg.impact.is_none() && trace.round.age < seconds {
        let began = trace.round.age;
        leg.is_going = trace.advance(|encounter| match encounter {
            Encounter::Struck(impact) => leg.impact = Some(impact),
            Encounter::Did(Deed::Target(_)) => leg.scores = true,
            _ => {}
        });
        while let Some((slot, age)) = slots.next_if(|(_, age)| *age <= trace.round.age) {
            *slot = bead(trace.round.position_at((age - began) / (trace.round.age - began)));
        }
    }
    leg
}

/// The corners of the side of a box or a rectangle that faces along `normal`.
fn struck_face(solid: &Body, placement: Placement, normal: Vec3) -> Option<[Vec3; 4]> {
    let turn = placement.rotation.unwrap_or_default() * solid.turn.matrix();
    let (corner, across, up) = match solid.shape {
        Shape::Rectangle { width, height } => (Vec3::ZERO, width, height),
        Shape::Box { size } => {
            let facing = turn.transpose() * normal;
            let axis = facing.abs().max_position();
            let [out, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * size);
            ((out * facing[axis].signum() - across - up) / 2.0, across, up)
        }
        _ => return None,
    };
    Some([Vec3::ZERO, across, across + up, up].map(|it| placement.origin + turn * (corner + it)))
}
