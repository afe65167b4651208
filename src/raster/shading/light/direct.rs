//! The diffuse term and the highlight of one lamp at a time.

use crate::raster::lamps::Lamp;
use crate::raster::shading::corners::vertex_directions;
use crate::raster::shading::points::Points;
use crate::raster::shading::surface::{Hit, Surface};
use crate::raster::shading::varying::Varying;
use crate::raster::shading::{BLOCK, Paint};
use crate::raster::simd::{Floats, Ints, Simd, Vectors};
use crate::raster::{Highlight, Lighting};

/// Eight points that are lit per pixel.
#[derive(Clone, Copy, Default)]
pub struct Spot<S: Simd> {
    pub normal: Vectors<S>,
    pub to_eye: Vectors<S>,
    pub facing_eye: Floats<S>,
}

/// The sum of the directions to a lamp and to the eye.
#[derive(Clone, Copy, Default)]
struct Halfway<S: Simd> {
    along_normal: Floats<S>,
    length_squared: Floats<S>,
}

/// Each square root has a loop of its own here: with two in one, the processor could not look far
/// enough ahead, and ran one instruction a cycle.
#[derive(Default)]
pub struct Direct<S: Simd> {
    pub spots: [Spot<S>; BLOCK],
    /// For one lamp that is no sun: one over its distance.
    pub nearness: [Floats<S>; BLOCK],
    halfways: [Halfway<S>; BLOCK],
    /// The diffuse and the specular term, summed over some lamps.
    pub sums: [[Floats<S>; BLOCK]; 2],
    /// Whether any of the second is not zero.
    pub has_highlights: bool,
}

impl<S: Simd> Direct<S> {
    #[inline(always)]
    pub(super) fn clear_sums(&mut self) {
        (self.sums, self.has_highlights) = Default::default();
    }

    #[inline(always)]
    pub(super) fn find_spots(&mut self, points: &Points<S>) {
        for (span, surface, hit) in points.iter() {
            self.spots[span].normal = lit_normal(points.paint, surface, hit);
        }
        for (span, hit) in points.spans().zip(points.hits) {
            self.spots[span] = Spot::facing(self.spots[span].normal, hit);
        }
    }

    #[inline(always)]
    pub(super) fn find_nearness(&mut self, points: &Points<S>, lamp: &Lamp) {
        if lamp.sun.is_some() {
            return;
        }
        let position = Vectors::splat(&lamp.position);
        for (span, hit) in points.spans().zip(points.hits) {
            self.nearness[span] = (position - hit.position).dot(position - hit.position).rsqrt();
        }
    }

    /// Adds a lamp to the sums, from its nearness or else from its directions at the vertices.
    #[inline(always)]
    pub(super) fn add<const FROM_VERTICES: bool>(&mut self, points: &Points<S>, lamp: &Lamp) {
        let (sums, halfways) = (&mut self.sums[0], &mut self.halfways);
        if let Some(toward) = &lamp.sun {
            for span in points.spans() {
                halfways[span] = self.spots[span].add(Vectors::splat(toward), &mut sums[span]);
            }
        } else if FROM_VERTICES {
            let mut directions = Varying::default();
            for (span, surface, hit) in points.iter() {
                if points.starts_surface(span) {
                    directions = vertex_directions(&surface.position, lamp);
                }
                halfways[span] = self.spots[span].add(directions.at(hit.weights), &mut sums[span]);
            }
        } else {
            let position = Vectors::splat(&lamp.position);
            for (span, hit) in points.spans().zip(points.hits) {
                let direction = (position - hit.position) * self.nearness[span];
                halfways[span] = self.spots[span].add(direction, &mut sums[span]);
            }
        }
        if points.paint.material.specular != 0.0 {
            self.add_highlights(points.paint, points.len());
        }
    }

    #[inline(always)]
    fn add_highlights(&mut self, paint: &Paint, spans: usize) {
        if paint.material.highlight == Highlight::Phong {
            for (halfway, spot) in self.halfways[..spans].iter_mut().zip(&self.spots) {
                *halfway = spot.to_phong(*halfway);
            }
        }
        // Four chains of squares at once hide each other's latency. Spare spans repeat the last.
        for first in (0..spans).step_by(4) {
            let (mut is_seen, mut four) = (Ints::default(), [Halfway::default(); 4]);
            for (span, halfway) in (first..).zip(&mut four) {
                *halfway = self.halfways[span.min(spans - 1)];
                let faintest = halfway.length_squared * (paint.faintest * paint.faintest);
                is_seen =
                    is_seen | faintest.less(halfway.along_normal * halfway.along_normal.abs());
            }
            if is_seen.signs() == 0 {
                continue;
            }
            let mut cosines = [Floats::default(); 4];
            for (cosine, halfway) in cosines.iter_mut().zip(four) {
                *cosine = halfway.along_normal * halfway.length_squared.rsqrt();
            }
            let sums = &mut self.sums[1].as_chunks_mut::<4>().0[first / 4];
            for (sum, highlight) in sums.iter_mut().zip(highlights(paint, paint.faintest, cosines))
            {
                *sum = *sum + highlight;
            }
            self.has_highlights = true;
        }
    }
}

impl<S: Simd> Spot<S> {
    #[inline(always)]
    pub fn new(paint: &Paint, surface: &Surface<S>, hit: &Hit<S>) -> Self {
        Self::facing(lit_normal(paint, surface, hit), hit)
    }

    #[inline(always)]
    pub fn facing(normal: Vectors<S>, hit: &Hit<S>) -> Self {
        let [x, y] = hit.ray;
        let backward = -x.mul_add(x, y.mul_add(y, Floats::splat(1.0))).rsqrt();
        let to_eye = Vectors::new(x * backward, y * backward, backward);
        Self { normal, to_eye, facing_eye: normal.dot(to_eye) }
    }

    /// Adds one lamp to a diffuse sum, and returns what its highlight needs.
    #[inline(always)]
    fn add(&self, direction: Vectors<S>, sum: &mut Floats<S>) -> Halfway<S> {
        let (facing, halfway) = (self.normal.dot(direction), direction + self.to_eye);
        *sum = *sum + facing.at_least(0.0);
        Halfway { along_normal: facing + self.facing_eye, length_squared: halfway.dot(halfway) }
    }

    /// One of length 1 whose cosine is Phong's: 2 (n·L)(n·E) - L·E.
    #[inline(always)]
    fn to_phong(self, Halfway { along_normal, length_squared }: Halfway<S>) -> Halfway<S> {
        let (facing, between) = (along_normal - self.facing_eye, length_squared * 0.5 - 1.0);
        let along_normal = facing * self.facing_eye * 2.0 - between;
        Halfway { along_normal, length_squared: Floats::splat(1.0) }
    }
}

#[inline(always)]
fn lit_normal<S: Simd>(paint: &Paint, surface: &Surface<S>, hit: &Hit<S>) -> Vectors<S> {
    if paint.lighting == Lighting::VertexDirections {
        surface.lighting.at(hit.weights)
    } else {
        surface.unit_normal(paint, hit)
    }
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
