//! The lighting equation, at eight points.

use glam::Vec3A;

use super::Paint;
use super::surface::{Hit, Surface, Varying};
use crate::raster::Lighting;
use crate::raster::context::ViewLight;
use crate::raster::simd::{Floats, Simd, Vectors};

/// The light that leaves a surface: `texel * diffuse + specular`.
#[derive(Clone, Copy)]
pub struct Lit<S: Simd> {
    pub diffuse: Vectors<S>,
    pub specular: Vectors<S>,
}

/// A point that is lit per pixel.
pub struct Spot<'a, S: Simd> {
    surface: &'a Surface<S>,
    hit: &'a Hit<S>,
    from_vertices: bool,
    pub normal: Vectors<S>,
    pub to_eye: Vectors<S>,
}

/// The work done at the corners: the diffuse light for [`Lighting::PerVertex`], or else unit normals.
#[inline(always)]
pub fn at_corners<S: Simd>(
    paint: &Paint,
    position: &Varying<S>,
    normal: &Varying<S>,
) -> Varying<S> {
    let mut corners = normal.corners();
    for (corner, position) in corners.iter_mut().zip(position.corners()) {
        let normal = corner.transform(&paint.normals_to_view).unit();
        *corner = normal;
        if paint.material.lighting == Lighting::PerVertex {
            *corner = Vectors::zero();
            for light in paint.lights {
                let cosine = normal.dot((Vectors::splat(&light.position) - position).rough_unit());
                *corner = Vectors::splat(&light.color).mul_add(cosine.at_least(0.0), *corner);
            }
        }
    }
    Varying::between(corners)
}

#[inline(always)]
pub fn at_hit<S: Simd>(paint: &Paint, surface: &Surface<S>, hit: &Hit<S>) -> Lit<S> {
    let mut lit = Lit { diffuse: Vectors::zero(), specular: Vectors::zero() };
    match paint.material.lighting {
        Lighting::Unlit => lit.diffuse = Vectors::splat(&Vec3A::ONE),
        Lighting::PerVertex => lit.diffuse = surface.lighting.at(hit.weights),
        Lighting::VertexDirections | Lighting::PerPixel => {
            let spot = Spot::new(paint, surface, hit);
            // Four at a time keep the processor busy through the long chain of squarings.
            let (fours, rest) = paint.lights.as_chunks::<4>();
            for lights in fours {
                spot.add(paint, lights, &mut lit);
            }
            for light in rest {
                spot.add(paint, std::array::from_ref(light), &mut lit);
            }
        }
    }
    let (Vectors { x, y, z }, tint) = (lit.diffuse, paint.material.diffuse);
    Lit {
        diffuse: Vectors::new(x * tint.x, y * tint.y, z * tint.z),
        specular: lit.specular * Floats::splat(paint.material.specular),
    }
}

impl<'a, S: Simd> Spot<'a, S> {
    #[inline(always)]
    pub fn new(paint: &Paint, surface: &'a Surface<S>, hit: &'a Hit<S>) -> Self {
        let from_vertices = paint.material.lighting == Lighting::VertexDirections;
        let mut normal = surface.lighting.at(hit.weights);
        if !from_vertices {
            normal = normal.transform(&paint.normals_to_view).unit();
        }
        let to_eye = Vectors::zero() - hit.ray.rough_unit();
        Self { surface, hit, from_vertices, normal, to_eye }
    }

    #[inline(always)]
    pub fn toward(&self, light: &ViewLight) -> Vectors<S> {
        if self.from_vertices {
            vertex_directions(self.surface, light).at(self.hit.weights)
        } else {
            (Vectors::splat(&light.position) - self.hit.position).rough_unit()
        }
    }

    #[inline(always)]
    fn add<const N: usize>(&self, paint: &Paint, lights: &[ViewLight; N], lit: &mut Lit<S>) {
        let mut cosines = [Floats::splat(0.0); N];
        for (light, cosine) in lights.iter().zip(&mut cosines) {
            let direction = self.toward(light);
            let facing = self.normal.dot(direction);
            lit.diffuse = Vectors::splat(&light.color).mul_add(facing.at_least(0.0), lit.diffuse);
            let halfway = direction + self.to_eye;
            // The power multiplies this length's error, so it alone needs all its bits.
            *cosine = (facing + self.normal.dot(self.to_eye)) * halfway.dot(halfway).rsqrt();
        }
        if paint.material.specular != 0.0 {
            for (light, highlight) in lights.iter().zip(highlights(paint, cosines)) {
                lit.specular = Vectors::splat(&light.color).mul_add(highlight, lit.specular);
            }
        }
    }
}

/// The unit vectors from a triangle's corners to a light.
#[inline(always)]
pub fn vertex_directions<S: Simd>(surface: &Surface<S>, light: &ViewLight) -> Varying<S> {
    let first = Vectors::splat(&light.position) - surface.position.first;
    let [to_second, to_third] = surface.position.changes;
    Varying::between([
        first.rough_unit(),
        (first - to_second).rough_unit(),
        (first - to_third).rough_unit(),
    ])
}

/// Each cosine to the material's power, by repeated squaring.
#[inline(always)]
pub fn highlights<S: Simd, const N: usize>(
    paint: &Paint,
    mut cosines: [Floats<S>; N],
) -> [Floats<S>; N] {
    // The floor also keeps the squares from becoming denormal, which many processors are slow at.
    for cosine in &mut cosines {
        *cosine = cosine.clamp(paint.faintest, 1.0);
    }
    let power = paint.material.power.max(1);
    let mut raised = cosines;
    for bit in (0..power.ilog2()).rev() {
        for raised in &mut raised {
            *raised = *raised * *raised;
        }
        if power >> bit & 1 == 1 {
            for (raised, cosine) in raised.iter_mut().zip(cosines) {
                *raised = *raised * cosine;
            }
        }
    }
    raised
}
