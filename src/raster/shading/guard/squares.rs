//! Bounds on each term of the lighting, over eight squares of cells.

use std::f32::consts::SQRT_2;

use super::bound::Bound;
use super::{HALF_CELL, skew};
use crate::raster::lamps::{Cone, Lamp, ShapedLamp, attenuate, smoothstep};
use crate::raster::shading::Paint;
use crate::raster::shading::corners::vertex_directions;
use crate::raster::shading::light::{Spot, highlights};
use crate::raster::shading::surface::{Hit, Slopes, Surface};
use crate::raster::shading::varying::Varying;
use crate::raster::simd::{Floats, Simd, Vectors, kernel};
use crate::raster::{Fog, Highlight, Lighting};

pub struct Squares<'a, S: Simd> {
    paint: &'a Paint<'a>,
    surface: &'a Surface<S>,
    /// At their centres.
    hit: Hit<S>,
    slopes: Slopes<S>,
    /// In cells.
    side: f32,
}

/// The way from the squares to one lamp.
#[derive(Clone, Copy)]
struct Way<S: Simd> {
    direction: Vectors<S>,
    /// The most that `direction` changes within a square.
    turn: Floats<S>,
}

impl<'a, S: Simd> Squares<'a, S> {
    #[inline(always)]
    pub fn new(
        paint: &'a Paint,
        surface: &'a Surface<S>,
        [x, y]: [Floats<S>; 2],
        side: f32,
    ) -> Self {
        let hit = surface.hit(paint.rays(x, y));
        Self { paint, surface, hit, slopes: surface.slopes(paint, &hit), side }
    }

    /// The bound on the error of interpolating, as a share of full white.
    #[inline(always)]
    pub fn error(&self) -> Floats<S> {
        let paint = self.paint;
        let [mut diffuse, specular] = match paint.lighting {
            Lighting::Unlit => [Bound::constant(paint.diffuse.max_element()), Bound::default()],
            Lighting::PerVertex => [self.straight(&self.surface.lighting), Bound::default()],
            _ => self.per_pixel(),
        };
        if paint.has_colors() {
            let zero = Floats::default();
            let mut alpha = self.surface.uvs(0).at;
            for part in [&mut alpha.first].into_iter().chain(&mut alpha.changes) {
                (part.x, part.y) = (zero, zero);
            }
            diffuse = diffuse * self.straight(&self.surface.colors) + self.straight(&alpha);
        }
        let mut all = diffuse + specular;
        if paint.fog.is_some() {
            let colors = paint.material.emissive + paint.context.scene.fog_color;
            all = (all + Bound::constant(colors.max_element())) * self.fog();
        }
        all.change.mul_add(skew(paint, self.surface, &self.hit, HALF_CELL * self.side), all.bend)
    }

    /// How far a varying gets from a square's centre to its right side, and to its bottom.
    #[inline(always)]
    fn steps(&self, varying: &Varying<S>) -> [Vectors<S>; 2] {
        let half_side = Floats::splat(HALF_CELL * self.side);
        [varying.change(self.slopes[0]) * half_side, varying.change(self.slopes[1]) * half_side]
    }

    /// About how far a varying gets from a square's centre to a corner.
    #[inline(always)]
    fn reach(&self, varying: &Varying<S>) -> Floats<S> {
        let (across, down) = (varying.change(self.slopes[0]), varying.change(self.slopes[1]));
        let squared = across.dot(across) + down.dot(down) + across.dot(down).abs() * 2.0;
        squared.rough_sqrt() * (HALF_CELL * self.side)
    }

    /// A colour that is interpolated between the triangle's corners.
    #[inline(always)]
    fn straight(&self, varying: &Varying<S>) -> Bound<S> {
        let (Vectors { x, y, z }, change) = (varying.at(self.hit.weights), self.reach(varying));
        // A steep one could leave its range at a grid point outside the triangle.
        Bound {
            most: x.abs().max(y.abs()).max(z.abs()) + change,
            change,
            bend: change * change * 0.02,
        }
    }

    /// The diffuse and the specular term, over all lamps.
    #[inline(always)]
    fn per_pixel(&self) -> [Bound<S>; 2] {
        let Self { paint, surface, hit, .. } = self;
        let (spot, radius) = (&Spot::new(paint, surface, hit), self.reach(&surface.position));
        let mut sums =
            [Bound::constant(paint.context.scene.ambient.max_element()), Bound::default()];
        for lamp in &paint.context.lamps.even {
            let terms = if paint.lighting == Lighting::PerPixel {
                self.lit_by(spot, self.way_to(lamp, radius).0)
            } else {
                self.lit_from_vertices(spot, lamp)
            };
            let strength = lamp.color.abs().max_element();
            sums = [sums[0] + terms[0] * strength, sums[1] + terms[1] * strength];
        }
        if !paint.lamps.is_empty() {
            kernel!(S, self.add_shaped(spot, radius, &mut sums));
        }
        [sums[0] * paint.diffuse.abs().max_element(), sums[1] * paint.material.specular.abs()]
    }

    #[inline(always)]
    fn add_shaped(&self, spot: &Spot<S>, radius: Floats<S>, sums: &mut [Bound<S>; 2]) {
        for shaped in self.paint.lamps {
            let (way, distance) = self.way_to(&shaped.lamp, radius);
            if (radius + shaped.range).less(distance).signs() == 0xFF {
                continue;
            }
            let share = self.share(shaped, way, distance, radius);
            let share = share * shaped.lamp.color.abs().max_element();
            let terms = self.lit_by(spot, way);
            *sums = [sums[0] + terms[0] * share, sums[1] + terms[1] * share];
        }
    }

    /// With the lamp's distance.
    #[inline(always)]
    fn way_to(&self, lamp: &Lamp, radius: Floats<S>) -> (Way<S>, Floats<S>) {
        let offset = Vectors::splat(&lamp.position) - self.hit.position;
        let per_distance = offset.dot(offset).rsqrt();
        let way =
            Way { direction: offset * per_distance, turn: angle_within(radius * per_distance) };
        (way, offset.dot(offset) * per_distance)
    }

    /// On a plane, n·L is the lamp's height over its distance, and keeps its sign.
    #[inline(always)]
    fn lit_by(&self, spot: &Spot<S>, way: Way<S>) -> [Bound<S>; 2] {
        let cosine = spot.normal.dot(way.direction).at_least(0.0);
        let change = cosine * way.turn;
        [
            Bound { most: cosine + change, change, bend: change * way.turn },
            self.highlight(spot, way),
        ]
    }

    /// Here n·L is straight, but bends where it reaches zero.
    #[inline(always)]
    fn lit_from_vertices(&self, spot: &Spot<S>, lamp: &Lamp) -> [Bound<S>; 2] {
        let at_corners = vertex_directions(&self.surface.position, lamp);
        let way = Way { direction: at_corners.at(self.hit.weights), turn: self.reach(&at_corners) };
        let cosine = spot.normal.dot(way.direction).abs();
        let diffuse =
            Bound { most: cosine + way.turn, change: way.turn, bend: self.kink(way.turn, cosine) };
        [diffuse, self.highlight(spot, way)]
    }

    /// The bend of something straight that levels off `margin` from its value at the centre. Unlike
    /// other bends it only halves with the square's side.
    #[inline(always)]
    fn kink(&self, change: Floats<S>, margin: Floats<S>) -> Floats<S> {
        (change - margin).at_least(0.0) * (0.5 * self.side)
    }

    /// A highlight h = cos^p θ has a slope below √(p h) and a curvature below 2 p √h.
    #[inline(always)]
    fn highlight(&self, spot: &Spot<S>, Way { direction, turn }: Way<S>) -> Bound<S> {
        let material = self.paint.material;
        if material.specular == 0.0 {
            return Bound::default();
        }
        let turn = turn + HALF_CELL * self.side * SQRT_2 * self.paint.context.lens.pixel_angle();
        let (cosine, swing) = if material.highlight == Highlight::Phong {
            (direction.dot(spot.normal * (spot.facing_eye * 2.0) - spot.to_eye), turn)
        } else {
            let halfway = direction + spot.to_eye;
            let per_length = halfway.dot(halfway).rsqrt();
            (spot.normal.dot(halfway) * per_length, angle_within(turn * per_length))
        };
        let floor = self.paint.faintest * self.paint.faintest;
        let [most] = highlights(self.paint, floor, [swing.mul_add(sine(cosine) + swing, cosine)]);
        let (power, slope) = (material.power as f32, most.rough_sqrt() * swing);
        let mut bend = slope * swing * (power + power.sqrt());
        if power < 3.0 {
            bend = bend + self.kink(swing, cosine.abs());
        }
        Bound { most, change: slope * power.sqrt(), bend }
    }

    /// What [`ShapedLamp::share`] gives.
    #[inline(always)]
    fn share(
        &self,
        shaped: &ShapedLamp,
        way: Way<S>,
        distance: Floats<S>,
        radius: Floats<S>,
    ) -> Bound<S> {
        let (nearest, farthest) = ((distance - radius).at_least(0.0), distance + radius);
        let mut share = Bound::constant(1.0);
        if shaped.range < f32::INFINITY {
            let per_range = shaped.range.recip();
            let (inner, outer) = (nearest * per_range, (farthest * per_range).clamp(0.0, 1.0));
            let (root, step) = ((-inner * inner + 1.0).at_least(0.0), radius * per_range);
            let half_curvature = (outer * outer * 6.0 - 2.0).max(root * 2.0);
            let (change, bend) = (outer * root * step * 4.0, half_curvature * step * step);
            share = Bound { most: root * root, change, bend }
                .varying_only(Floats::default().less(root));
        }
        if let Some(terms @ [_, linear, square]) = shaped.attenuation {
            let most = attenuate(terms, nearest);
            let fall = (farthest * (2.0 * square) + linear) * most * radius;
            let curve = (radius * square + way.turn * (linear / 2.0)) * most * radius;
            share =
                share * Bound { most, change: most * fall, bend: most * fall.mul_add(fall, curve) };
        }
        if let Some(cone) = &shaped.cone {
            share = share * self.cone(cone, way, nearest);
        }
        share
    }

    /// A cone's rim curves only across itself, so this bound follows that direction.
    #[inline(always)]
    fn cone(&self, cone: &Cone, way: Way<S>, nearest: Floats<S>) -> Bound<S> {
        let axis = Vectors::splat(&cone.backward);
        let cosine = way.direction.dot(axis);
        let gradient = way.direction.mul_add(-cosine, axis) * (Floats::splat(cone.scale) / nearest);
        let [across, down] = self.steps(&self.surface.position);
        let (across, down) = (gradient.dot(across).abs(), gradient.dot(down).abs());
        let curve = way.turn * way.turn * cone.scale;
        let (depth, step) = (cone.depth(cosine), across + down + curve);
        let from_middle = (depth - 0.5).abs();
        let half_curvature = (from_middle + step).clamp(0.0, 0.5) * 6.0;
        let squared = (across + curve) * (across + curve) + (down + curve) * (down + curve);
        let bend = half_curvature.mul_add(squared, curve * 1.5);
        let is_level = (step + 0.5).less(from_middle);
        Bound { most: smoothstep(depth + step), change: step * 1.5, bend }
            .varying_only(is_level ^ -1)
    }

    /// What [`Fog::clearness`] gives.
    #[inline(always)]
    fn fog(&self) -> Bound<S> {
        let (fog, radius) = (self.paint.fog, self.reach(&self.surface.position));
        let distance = self.hit.distance(self.paint);
        let (most, step) = (fog.clearness(distance - radius), radius * fog.steepness());
        let curve = match self.paint.context.lens.is_parallel {
            true => Floats::default(),
            false => angle_within(radius / distance) * 0.5,
        };
        if let Fog::Linear { start, end } = fog {
            let margin = (distance - start).abs().min((distance - end).abs()) * fog.steepness();
            let bound = Bound { most, change: step, bend: step * curve + self.kink(step, margin) };
            let is_thinning = (-radius + start).less(distance) & distance.less(radius + end);
            return bound.varying_only(is_thinning);
        }
        let change = most.rough_sqrt() * step * 1.25;
        Bound { most, change, bend: change * (step + curve) }
    }
}

/// The most that a unit vector turns when its tip moves by `distance`.
#[inline(always)]
fn angle_within<S: Simd>(distance: Floats<S>) -> Floats<S> {
    distance / (Floats::splat(1.0) - distance).at_least(1e-3)
}

#[inline(always)]
fn sine<S: Simd>(cosine: Floats<S>) -> Floats<S> {
    (Floats::splat(1.0) - cosine * cosine).at_least(0.0).rough_sqrt()
}
