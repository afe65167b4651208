//! Normals for the corners that have none.

use super::doubles::{Layer, Showing};
use super::parse::{NONE, Obj, Smoothing};
use super::topology::{Member, Topology};

/// Faces that meet at a smaller cosine than this, 50 degrees, have a sharp edge between them.
const CREASE: f32 = 0.643;
/// The cosine of half that angle.
const HALF_CREASE: f32 = 0.906;
/// Even a smoothing group has an edge at 120 degrees, or the two sides of a sheet would cancel.
const FOLD: f32 = -0.5;
/// Comparing each face at a point with all the others would take too long at the hub of a huge fan.
const MAX_NEIGHBOURS: usize = 64;

/// Gives every corner a normal.
pub fn complete(obj: &mut Obj, topology: &Topology, showings: &[Showing]) {
    let mut smooth = Vec::new();
    for round in topology.rounds() {
        smooth.clear();
        smooth.extend(round.iter().filter(|it| {
            obj.corners[it.corner as usize].normal == NONE
                && obj.faces[it.face as usize].smoothing != Smoothing::OFF
                && showings[it.face as usize].layer != Layer::Hidden
        }));
        smooth_round(obj, topology, &smooth);
    }
    for (face, index) in obj.faces.iter().zip(0..) {
        let corners = &mut obj.corners[face.corners()];
        if corners.iter().any(|corner| corner.normal == NONE) {
            let flat = obj.normals.len() as u32;
            corners.iter_mut().filter(|it| it.normal == NONE).for_each(|it| it.normal = flat);
            obj.normals.push(topology.plane(index).normal);
        }
    }
}

/// Gives each of the corners at one place the mean normal of the faces that its own is smooth with.
fn smooth_round(obj: &mut Obj, topology: &Topology, round: &[Member]) {
    let Some(&first) = round.first() else { return };
    let normal = |member: &Member| topology.plane(member.face).normal;
    let mean = topology.mean_normal(round);
    let is_near = |it: &Member| {
        least_cosine(obj, first, *it).is_some() && normal(it).dot(mean) >= HALF_CREASE
    };
    if round.iter().all(is_near) {
        let index = obj.normals.len() as u32;
        round.iter().for_each(|it| obj.corners[it.corner as usize].normal = index);
        obj.normals.push(mean);
    } else if round.len() <= MAX_NEIGHBOURS {
        for own in round {
            let mean = topology.mean_normal(round.iter().filter(|other| {
                let cosine = normal(own).dot(normal(other));
                least_cosine(obj, *own, **other).is_some_and(|least| cosine >= least)
            }));
            if obj.normals.last() != Some(&mean) {
                obj.normals.push(mean);
            }
            obj.corners[own.corner as usize].normal = obj.normals.len() as u32 - 1;
        }
    }
}

/// The sharpest angle at which two corners of one place are smooth, if they ever are. Scans state no
/// smoothing groups, and are meant to be smooth.
fn least_cosine(obj: &Obj, one: Member, other: Member) -> Option<f32> {
    let [face, other_face] = [one, other].map(|it| obj.faces[it.face as usize]);
    let [vertex, other_vertex] = [one, other].map(|it| obj.corners[it.corner as usize].position);
    if face.smoothing != other_face.smoothing {
        None
    } else if vertex == other_vertex {
        Some(if face.smoothing == Smoothing::UNSTATED { CREASE } else { FOLD })
    } else {
        (face.group == other_face.group).then_some(CREASE)
    }
}
