//! Bounds the error of lighting a cell of a flat triangle only at its corners.
//!
//! Interpolating a function across a cell is off by at most half its curvature times the squared
//! distance from centre to corner. Doing so on the screen, not in the world, adds its change over
//! that distance times the `skew`. Each bound below is these two, for one term of the lighting.

use super::Paint;
use super::light::{Spot, highlights, vertex_directions};
use super::surface::{Hit, Slopes, Surface, Varying};
use crate::raster::Lighting;
use crate::raster::cells::CELL;
use crate::raster::simd::{Floats, Simd, Vectors};

/// A cell is lit per pixel if the bound on its error is above this share of full white.
pub const LIGHT_TOLERANCE: f32 = 2.0 / 255.0;

/// Above this skew a cell is not treated as flat at all. Below it, the mipmap at a cell's centre
/// is within 0.18 of a level of that at any of its pixels.
pub const MAX_SKEW: f32 = 1.0 / 24.0;

const HALF_CELL: f32 = CELL as f32 / 2.0;

/// The centres of eight cells.
pub struct Centres<'a, S: Simd> {
    pub paint: &'a Paint<'a>,
    pub surface: &'a Surface<S>,
    pub hit: Hit<S>,
    pub slopes: Slopes<S>,
}

impl<S: Simd> Centres<'_, S> {
    /// By what share of itself the depth changes from a cell's centre to its farthest corner.
    #[inline(always)]
    pub fn skew(&self) -> Floats<S> {
        let face = self.surface.face;
        (face.x.abs() + face.y.abs()) * self.hit.per_face.abs() * (HALF_CELL * self.paint.pixel)
    }

    /// The bound, as a share of full white.
    #[inline(always)]
    pub fn light_error(&self) -> Floats<S> {
        let material = self.paint.material;
        let [diffuse, specular] = match material.lighting {
            Lighting::Unlit => return Floats::splat(0.0),
            Lighting::PerVertex => {
                let change = self.reach(&self.surface.lighting);
                // Steep light could leave its range at a grid point outside the triangle.
                [change * change.mul_add(Floats::splat(0.02), self.skew()), Floats::splat(0.0)]
            }
            Lighting::VertexDirections | Lighting::PerPixel => self.per_pixel_errors(),
        };
        diffuse * material.diffuse.abs().max_element() + specular * material.specular.abs()
    }

    /// About how far a varying gets from a cell's centre to a corner.
    #[inline(always)]
    fn reach(&self, varying: &Varying<S>) -> Floats<S> {
        let (across, down) = (varying.change(self.slopes[0]), varying.change(self.slopes[1]));
        let squared = across.dot(across) + down.dot(down) + across.dot(down).abs() * 2.0;
        squared.rough_sqrt() * HALF_CELL
    }

    /// The sums over all lights of the diffuse and the specular bound.
    #[inline(always)]
    fn per_pixel_errors(&self) -> [Floats<S>; 2] {
        let spot = Spot::new(self.paint, self.surface, &self.hit);
        let (radius, skew) = (self.reach(&self.surface.position), self.skew());
        let [mut diffuse, mut specular] = [Floats::splat(0.0); 2];
        for light in self.paint.lights {
            let direction = spot.toward(light);
            let facing = spot.normal.dot(direction);
            // `turn` is the most that the direction to the light changes within the cell.
            let (turn, error) = if self.paint.material.lighting == Lighting::PerPixel {
                let distance = (Vectors::splat(&light.position) - self.hit.position).rough_length();
                let turn = radius / (distance - radius).at_least(1e-12);
                (turn, facing.abs() * turn * (turn + skew))
            } else {
                // The term is straight, but bends where it reaches zero.
                let turn = self.reach(&vertex_directions(self.surface, light));
                (turn, turn * skew + (turn - facing.abs()).at_least(0.0) * 0.5)
            };
            let strength = Floats::splat(light.color.abs().max_element());
            diffuse = error.mul_add(strength, diffuse);
            if self.paint.material.specular != 0.0 {
                specular = self.highlight_error(&spot, direction, turn).mul_add(strength, specular);
            }
        }
        [diffuse, specular]
    }

    /// A highlight h = cos^p θ has a slope below √(p h) and a curvature below 2 p √h.
    #[inline(always)]
    fn highlight_error(&self, spot: &Spot<S>, direction: Vectors<S>, turn: Floats<S>) -> Floats<S> {
        let power = self.paint.material.power as f32;
        let halfway = direction + spot.to_eye;
        let per_length = halfway.dot(halfway).rsqrt();
        let cosine = spot.normal.dot(halfway) * per_length;
        let sine = (Floats::splat(1.0) - cosine * cosine).at_least(0.0).rough_sqrt();
        let eye_turn = HALF_CELL * std::f32::consts::SQRT_2 * self.paint.pixel;
        let share = (turn + eye_turn) * per_length;
        let swing = share / (Floats::splat(1.0) - share).at_least(1e-3);
        let [brightest] = highlights(self.paint, [swing.mul_add(sine + swing, cosine)]);
        // The lowest powers still have a slope where the cosine is cut off at zero.
        let kink = if power < 3.0 { swing * 0.5 } else { Floats::splat(0.0) };
        let bend = swing.mul_add(Floats::splat(power), (swing + self.skew()) * power.sqrt());
        (brightest.rough_sqrt() * swing).mul_add(bend, kink)
    }
}
