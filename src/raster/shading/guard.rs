//! Bounds the error of lighting a cell of a flat triangle only at its corners.
//!
//! Interpolating a function across a cell is off by at most half its curvature times the squared
//! distance from centre to corner. Doing so on the screen, not in the world, adds its change over
//! that distance times the `skew`. Each bound below is these two, for one term of the lighting.

use super::Paint;
use super::light::{Spot, highlights, vertex_directions};
use super::surface::{Hit, Slopes, Surface, Varying};
use crate::raster::Lighting;
use crate::raster::cells::{CELL, Members, cell_centres, in_row, rows_in};
use crate::raster::simd::{Floats, Simd, Vectors, kernel};

/// A cell is lit per pixel if the bound on its error is above this share of full white.
const LIGHT_TOLERANCE: f32 = 2.0 / 255.0;

/// Above this skew a cell is not treated as flat at all. Below it, the mipmap at a cell's centre
/// is within 0.18 of a level of that at any of its pixels.
const MAX_SKEW: f32 = 1.0 / 24.0;

const HALF_CELL: f32 = CELL as f32 / 2.0;

/// How the cells of a flat triangle may be shaded.
pub struct Verdict {
    /// The cells that are seen too steeply to be treated as flat.
    pub steep: u64,
    /// The cells that the grid lights well enough.
    pub smooth: u64,
}

impl Verdict {
    #[inline(always)]
    pub fn new<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> Self {
        let mut gentle = 0;
        for row in rows_in(cells) {
            let [x, y] = cell_centres(row);
            let hit = surface.hit(paint.rays(x, y));
            gentle |= in_row(
                skew(paint, surface, &hit, HALF_CELL).less(Floats::splat(MAX_SKEW)).signs(),
                row,
            );
        }
        let smooth = match paint.material.lighting {
            Lighting::Unlit => u64::MAX,
            _ if paint.options.exact => 0,
            _ => smooth_cells(paint, surface, cells & gentle),
        };
        Self { steep: cells & !gentle, smooth: cells & gentle & smooth }
    }
}

/// Most cells pass in squares of four, which takes a quarter of the work. The rest are tried singly.
#[inline(always)]
fn smooth_cells<S: Simd>(paint: &Paint, surface: &Surface<S>, cells: u64) -> u64 {
    let mut smooth = 0;
    for half in (0..2).filter(|half| (cells >> (32 * half)) as u32 != 0) {
        let x = Floats::new([0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]);
        let y = Floats::new([0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]) + (2 * half) as f32;
        let [x, y] = [
            x * (4.0 * HALF_CELL) + (2.0 * HALF_CELL - 0.5),
            y * (4.0 * HALF_CELL) + (2.0 * HALF_CELL - 0.5),
        ];
        for square in Members(passes(paint, surface, [x, y], 2.0).into()) {
            smooth |= 0x0303 << (32 * half + square / 4 * 16 + square % 4 * 2);
        }
    }
    for row in rows_in(cells & !smooth) {
        smooth |= in_row(passes(paint, surface, cell_centres(row), 1.0), row);
    }
    smooth
}

/// A bit for each square of `side` by `side` cells whose cells are all within the tolerance.
#[inline(always)]
fn passes<S: Simd>(paint: &Paint, surface: &Surface<S>, [x, y]: [Floats<S>; 2], side: f32) -> u8 {
    kernel!(S, {
        let hit = surface.hit(paint.rays(x, y));
        let squares = Squares { paint, surface, hit, slopes: surface.slopes(paint, &hit), side };
        // A square's bound goes with its side squared, and holds for any part of it.
        squares.light_error().less(Floats::splat(LIGHT_TOLERANCE * side * side)).signs()
    })
}

/// By what share of itself the depth changes from a square's centre to its farthest corner.
#[inline(always)]
fn skew<S: Simd>(
    paint: &Paint,
    surface: &Surface<S>,
    centre: &Hit<S>,
    half_side: f32,
) -> Floats<S> {
    (surface.face.x.abs() + surface.face.y.abs())
        * centre.per_face.abs()
        * (half_side * paint.pixel)
}

/// Eight squares of cells, by their centres.
struct Squares<'a, S: Simd> {
    paint: &'a Paint<'a>,
    surface: &'a Surface<S>,
    hit: Hit<S>,
    slopes: Slopes<S>,
    /// In cells.
    side: f32,
}

impl<S: Simd> Squares<'_, S> {
    #[inline(always)]
    fn skew(&self) -> Floats<S> {
        skew(self.paint, self.surface, &self.hit, HALF_CELL * self.side)
    }

    /// The bound, as a share of full white.
    #[inline(always)]
    fn light_error(&self) -> Floats<S> {
        let material = self.paint.material;
        match material.lighting {
            Lighting::Unlit => Floats::splat(0.0),
            Lighting::PerVertex => {
                let change = self.reach(&self.surface.lighting);
                // Steep light could leave its range at a grid point outside the triangle.
                change * change.mul_add(Floats::splat(0.02), self.skew())
            }
            Lighting::VertexDirections | Lighting::PerPixel => {
                let [diffuse, specular] = self.per_pixel_errors();
                diffuse * material.diffuse.abs().max_element() + specular * material.specular.abs()
            }
        }
    }

    /// About how far a varying gets from a cell's centre to a corner.
    #[inline(always)]
    fn reach(&self, varying: &Varying<S>) -> Floats<S> {
        let (across, down) = (varying.change(self.slopes[0]), varying.change(self.slopes[1]));
        let squared = across.dot(across) + down.dot(down) + across.dot(down).abs() * 2.0;
        squared.rough_sqrt() * (HALF_CELL * self.side)
    }

    /// The sums over all lights of the diffuse and the specular bound.
    #[inline(always)]
    fn per_pixel_errors(&self) -> [Floats<S>; 2] {
        let spot = Spot::new(self.paint, self.surface, &self.hit);
        let (radius, skew) = (self.reach(&self.surface.position), self.skew());
        let [mut diffuse, mut specular] = [Floats::splat(0.0); 2];
        for light in self.paint.lights {
            // `turn` is the most that the direction to the light changes within the cell.
            let (direction, turn, error) = if self.paint.material.lighting == Lighting::PerPixel {
                let offset = Vectors::splat(&light.position) - self.hit.position;
                let per_distance = offset.dot(offset).rsqrt();
                let (direction, turn) =
                    (offset * per_distance, angle_within(radius * per_distance));
                (direction, turn, spot.normal.dot(direction).abs() * turn * (turn + skew))
            } else {
                let at_corners = vertex_directions(self.surface, light);
                let (direction, turn) = (at_corners.at(self.hit.weights), self.reach(&at_corners));
                // The term is straight, but bends where it reaches zero.
                let bend =
                    (turn - spot.normal.dot(direction).abs()).at_least(0.0) * (0.5 * self.side);
                (direction, turn, turn * skew + bend)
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
        let eye_turn = HALF_CELL * self.side * std::f32::consts::SQRT_2 * self.paint.pixel;
        let swing = angle_within((turn + eye_turn) * per_length);
        let floor = self.paint.faintest * self.paint.faintest;
        let [brightest] = highlights(self.paint, floor, [swing.mul_add(sine + swing, cosine)]);
        // The lowest powers bend sharply where the cosine is cut off at zero.
        let sharpness = if power < 3.0 { 0.5 * self.side } else { 0.0 };
        let kink = (swing - cosine.abs()).at_least(0.0) * sharpness;
        let bend = swing.mul_add(Floats::splat(power), (swing + self.skew()) * power.sqrt());
        (brightest.rough_sqrt() * swing).mul_add(bend, kink)
    }
}

/// The most that a unit vector turns when its tip moves by `distance`.
#[inline(always)]
fn angle_within<S: Simd>(distance: Floats<S>) -> Floats<S> {
    distance / (Floats::splat(1.0) - distance).at_least(1e-3)
}
