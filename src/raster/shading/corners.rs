//! The part of lighting that is done at a triangle's corners.

use glam::Vec3A;

use super::Paint;
use super::varying::Varying;
use crate::raster::Lighting;
use crate::raster::lamps::Lamp;
use crate::raster::simd::{Simd, Vectors};

/// The diffuse light for [`Lighting::PerVertex`], or else unit normals.
#[inline(always)]
pub fn at_corners<S: Simd>(
    paint: &Paint,
    position: &Varying<S>,
    normal: &Varying<S>,
) -> Varying<S> {
    let mut corners = normal.corners();
    for (corner, position) in corners.iter_mut().zip(position.corners()) {
        *corner = corner.transform(&paint.normals_to_view).unit();
        if paint.lighting == Lighting::PerVertex {
            *corner = diffuse_light(paint, position, *corner).times(Vectors::splat(&paint.diffuse));
        }
    }
    Varying::between(corners)
}

/// A corner may lie far from the tile, so this goes through all of the scene's lamps.
#[inline(always)]
fn diffuse_light<S: Simd>(paint: &Paint, position: Vectors<S>, normal: Vectors<S>) -> Vectors<S> {
    let mut sum = Vectors::splat(&Vec3A::from(paint.context.scene.ambient));
    for lamp in &paint.context.lamps.even {
        let cosine = normal.dot((Vectors::splat(&lamp.position) - position).unit());
        sum = Vectors::splat(&lamp.color).mul_add(cosine.at_least(0.0), sum);
    }
    for shaped in &paint.context.lamps.shaped {
        let offset = Vectors::splat(&shaped.lamp.position) - position;
        let per_distance = offset.dot(offset).rsqrt();
        let light = normal.dot(offset) * per_distance * shaped.share(offset, per_distance);
        sum = Vectors::splat(&shaped.lamp.color).mul_add(light.at_least(0.0), sum);
    }
    sum
}

/// The unit vectors from a triangle's corners to a lamp.
#[inline(always)]
pub fn vertex_directions<S: Simd>(position: &Varying<S>, lamp: &Lamp) -> Varying<S> {
    let first = Vectors::splat(&lamp.position) - position.first;
    let [to_second, to_third] = position.changes;
    Varying::between([first.unit(), (first - to_second).unit(), (first - to_third).unit()])
}
