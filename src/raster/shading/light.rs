//! The lighting equation, for a block of spans at a time.

use glam::Vec3A;

use super::combine::{LightPairs, to_pairs};
use super::surface::{Hit, Surface, Surfaces, Varying};
use super::{BLOCK, Paint};
use crate::raster::Lighting;
use crate::raster::context::ViewLight;
use crate::raster::simd::{Floats, Ints, Simd, Vectors, kernel};

/// Eight points that are lit per pixel.
#[derive(Clone, Copy, Default)]
pub struct Spot<S: Simd> {
    pub normal: Vectors<S>,
    pub to_eye: Vectors<S>,
    facing_eye: Floats<S>,
}

/// The sum of the directions to a light and to the eye.
#[derive(Clone, Copy, Default)]
struct Halfway<S: Simd> {
    along_normal: Floats<S>,
    length_squared: Floats<S>,
}

/// Room for the steps of lighting one block. A surface's colour is `texel * diffuse + specular`.
#[derive(Default)]
pub struct Lighter<S: Simd> {
    spots: [Spot<S>; BLOCK],
    /// For one light: one over its distance.
    nearness: [Floats<S>; BLOCK],
    halfways: [Halfway<S>; BLOCK],
    /// The diffuse and the specular term, summed over lights of one colour.
    sums: [[Floats<S>; BLOCK]; 2],
    /// The same over all lights, in colour.
    terms: [[Vectors<S>; BLOCK]; 2],
    pairs: [LightPairs<S>; BLOCK],
}

impl<S: Simd> Lighter<S> {
    /// The light at each of at most [`BLOCK`] hits.
    pub fn light(
        &mut self,
        paint: &Paint,
        surfaces: Surfaces<S>,
        hits: &[Hit<S>],
    ) -> &[LightPairs<S>] {
        let hits = &hits[..hits.len().min(BLOCK)];
        let pairs = &mut self.pairs[..hits.len()];
        match paint.material.lighting {
            Lighting::Unlit => kernel!(S, {
                pairs.fill(to_pairs(
                    Vectors::splat(&paint.material.diffuse.into()),
                    Vectors::default(),
                ));
            }),
            Lighting::PerVertex => kernel!(S, {
                for (span, (pairs, hit)) in pairs.iter_mut().zip(hits).enumerate() {
                    *pairs =
                        to_pairs(surfaces.of(span).lighting.at(hit.weights), Vectors::default());
                }
            }),
            Lighting::VertexDirections => {
                kernel!(S, self.light_pixels::<true>(paint, surfaces, hits))
            }
            Lighting::PerPixel => kernel!(S, self.light_pixels::<false>(paint, surfaces, hits)),
        }
        &self.pairs[..hits.len()]
    }

    #[inline(always)]
    fn light_pixels<const FROM_VERTICES: bool>(
        &mut self,
        paint: &Paint,
        surfaces: Surfaces<S>,
        hits: &[Hit<S>],
    ) {
        for (span, (spot, hit)) in self.spots.iter_mut().zip(hits).enumerate() {
            *spot = Spot::new(paint, surfaces.of(span), hit);
        }
        let mut groups = paint.lights.chunk_by(|a, b| a.color == b.color);
        let mut group = groups.next().unwrap_or_default();
        let mut is_first = true;
        loop {
            self.sums = Default::default();
            for light in group {
                self.add::<FROM_VERTICES>(paint, light, surfaces, hits);
            }
            let color = group.first().map_or(Vec3A::ZERO, |light| light.color);
            let diffuse = Vectors::splat(&(color * Vec3A::from(paint.material.diffuse)));
            let specular = Vectors::splat(&(color * paint.material.specular));
            let next = groups.next();
            for span in 0..hits.len().min(BLOCK) {
                let mut terms = [diffuse * self.sums[0][span], specular * self.sums[1][span]];
                if !is_first {
                    terms = [terms[0] + self.terms[0][span], terms[1] + self.terms[1][span]];
                }
                match next {
                    Some(_) => [self.terms[0][span], self.terms[1][span]] = terms,
                    None => self.pairs[span] = to_pairs(terms[0], terms[1]),
                }
            }
            let Some(next) = next else { return };
            (group, is_first) = (next, false);
        }
    }

    /// Adds one light to the sums. Each square root has a loop of its own: with both in one, the
    /// processor could not look far enough ahead, and ran one instruction a cycle.
    #[inline(always)]
    fn add<const FROM_VERTICES: bool>(
        &mut self,
        paint: &Paint,
        light: &ViewLight,
        surfaces: Surfaces<S>,
        hits: &[Hit<S>],
    ) {
        let position = Vectors::splat(&light.position);
        if !FROM_VERTICES {
            for (nearness, hit) in self.nearness.iter_mut().zip(hits) {
                *nearness = (position - hit.position).dot(position - hit.position).rsqrt();
            }
        }
        let sums = self.sums[0].iter_mut().zip(&mut self.halfways);
        let spans = hits.iter().zip(&self.spots).zip(sums);
        match surfaces.shared() {
            _ if !FROM_VERTICES => {
                for (((hit, spot), (sum, halfway)), &nearness) in spans.zip(&self.nearness) {
                    *halfway = spot.add((position - hit.position) * nearness, sum);
                }
            }
            Some(surface) => {
                let directions = vertex_directions(surface, light);
                for ((hit, spot), (sum, halfway)) in spans {
                    *halfway = spot.add(directions.at(hit.weights), sum);
                }
            }
            None => {
                for (span, ((hit, spot), (sum, halfway))) in spans.enumerate() {
                    *halfway =
                        spot.add(vertex_directions(surfaces.of(span), light).at(hit.weights), sum);
                }
            }
        }
        self.add_highlights(paint, hits.len());
    }

    #[inline(always)]
    fn add_highlights(&mut self, paint: &Paint, spans: usize) {
        let mut is_seen = Ints::default();
        for &Halfway { along_normal, length_squared } in &self.halfways[..spans] {
            let faintest = length_squared * (paint.faintest * paint.faintest);
            is_seen = is_seen | faintest.less(along_normal * along_normal.abs());
        }
        if is_seen.signs() == 0 {
            return;
        }
        let mut cosines = [Floats::default(); BLOCK];
        for (cosine, halfway) in cosines.iter_mut().zip(&self.halfways) {
            *cosine = halfway.along_normal * halfway.length_squared.rsqrt();
        }
        for (sum, highlight) in
            self.sums[1].iter_mut().zip(highlights(paint, paint.faintest, cosines))
        {
            *sum = *sum + highlight;
        }
    }
}

impl<S: Simd> Spot<S> {
    /// Adds one light to a diffuse sum, and returns what its highlight needs.
    #[inline(always)]
    fn add(&self, direction: Vectors<S>, sum: &mut Floats<S>) -> Halfway<S> {
        let (facing, halfway) = (self.normal.dot(direction), direction + self.to_eye);
        *sum = *sum + facing.at_least(0.0);
        Halfway { along_normal: facing + self.facing_eye, length_squared: halfway.dot(halfway) }
    }

    #[inline(always)]
    pub fn new(paint: &Paint, surface: &Surface<S>, hit: &Hit<S>) -> Self {
        let mut normal = surface.lighting.at(hit.weights);
        if paint.material.lighting == Lighting::PerPixel {
            normal = normal.transform(&paint.normals_to_view).unit();
        }
        let [x, y] = hit.ray;
        let backward = -x.mul_add(x, y.mul_add(y, Floats::splat(1.0))).rsqrt();
        let to_eye = Vectors::new(x * backward, y * backward, backward);
        Self { normal, to_eye, facing_eye: normal.dot(to_eye) }
    }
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
            *corner = Vectors::default();
            for light in paint.lights {
                let cosine = normal.dot((Vectors::splat(&light.position) - position).unit());
                let color = light.color * Vec3A::from(paint.material.diffuse);
                *corner = Vectors::splat(&color).mul_add(cosine.at_least(0.0), *corner);
            }
        }
    }
    Varying::between(corners)
}

/// The unit vectors from a triangle's corners to a light.
#[inline(always)]
pub fn vertex_directions<S: Simd>(surface: &Surface<S>, light: &ViewLight) -> Varying<S> {
    let first = Vectors::splat(&light.position) - surface.position.first;
    let [to_second, to_third] = surface.position.changes;
    Varying::between([first.unit(), (first - to_second).unit(), (first - to_third).unit()])
}

/// Each cosine, or `floor` if that is more, to the material's power, by repeated squaring.
#[inline(always)]
pub fn highlights<S: Simd, const N: usize>(
    paint: &Paint,
    floor: f32,
    mut cosines: [Floats<S>; N],
) -> [Floats<S>; N] {
    // The floor keeps the squares from becoming denormal, which many processors are slow at.
    for cosine in &mut cosines {
        *cosine = cosine.clamp(floor, 1.0);
    }
    let power = paint.material.power.max(1);
    let mut raised = cosines;
    for bit in (0..power.ilog2()).rev() {
        for raised in &mut raised {
            *raised = *raised * *raised;
        }
        if power >> bit & 1 == 1 {
            for (raised, cosine) in raised.iter_mut().zip(&cosines) {
                *raised = *raised * *cosine;
            }
        }
    }
    raised
}
