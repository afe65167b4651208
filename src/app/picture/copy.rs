//! Copies a scene into the buffers of an earlier one, which `Clone` would throw away.

use crate::raster::{Beam, Billboards, Scene};

pub(super) fn scene(from: &Scene, to: &mut Scene) {
    let Scene {
        camera,
        lights,
        ambient,
        environment,
        environment_rotation,
        tone_mapping,
        instances,
        beams,
        billboards,
        sprites,
        background,
        sky,
        fog,
        fog_color,
    } = from;
    (to.camera, to.ambient, to.background) = (*camera, *ambient, *background);
    (to.fog, to.fog_color) = (*fog, *fog_color);
    (to.environment_rotation, to.tone_mapping) = (*environment_rotation, *tone_mapping);
    to.environment.clone_from(environment);
    to.sky.clone_from(sky);
    list(lights, &mut to.lights);
    list(instances, &mut to.instances);
    list(sprites, &mut to.sprites);
    each(beams, &mut to.beams, |Beam { material, points, fade }, to| {
        (to.material, to.fade) = (material.clone(), *fade);
        list(points, &mut to.points);
    });
    each(billboards, &mut to.billboards, |Billboards { material, items }, to| {
        to.material = material.clone();
        list(items, &mut to.items);
    });
}

/// The copy gets as much room as the original has, and so grows no more often.
fn list<T: Clone>(from: &Vec<T>, to: &mut Vec<T>) {
    to.clear();
    to.reserve(from.capacity());
    to.extend_from_slice(from);
}

fn each<T: Clone>(from: &[T], to: &mut Vec<T>, copy: impl Fn(&T, &mut T)) {
    to.truncate(from.len());
    to.extend_from_slice(&from[to.len()..]);
    from.iter().zip(to).for_each(|(from, to)| copy(from, to));
}
