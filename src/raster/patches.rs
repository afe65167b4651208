//! Bounds on the eight batches of a cluster, which cull them all at once.

use glam::{Affine3A, Vec3, Vec3A};

use super::batch::Batch;
use super::bounds::Bounds;
use super::lens::Lens;
use super::simd::{Floats, Simd, Vectors};

/// A box and its corners are transformed apart, so it grows by this share of its coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// For each batch, a box round its corners and a cone round its triangles' normals.
#[derive(Debug, Default)]
#[repr(align(32))]
pub struct Patches {
    centres: [[f32; 8]; 3],
    half_sizes: [[f32; 8]; 3],
    axes: [[f32; 8]; 3],
    /// The sine of the cone's half angle; infinite if that is near a right angle or more.
    spreads: [f32; 8],
    /// The most that the centre lies in front of or behind the plane of any triangle.
    depths: [f32; 8],
    /// A bit for each batch that exists.
    present: u8,
}

/// Where the eye is in a mesh's own space. NaN, which culls nothing, if the mesh is flattened.
#[inline(always)]
pub fn eye_in_mesh(to_view: &Affine3A, lens: &Lens, bounds: &Bounds) -> Vec3A {
    let matrix = to_view.matrix3;
    let volume = matrix.x_axis.length_squared()
        * matrix.y_axis.length_squared()
        * matrix.z_axis.length_squared();
    let determinant = matrix.determinant();
    let is_ordinary = determinant * determinant > 1e-4 * volume;
    if !is_ordinary {
        Vec3A::NAN
    } else if lens.is_parallel {
        // From so far off, rays differ by much less than the cones have to spare.
        bounds.centre - matrix.inverse().z_axis.normalize() * (bounds.half_size.length() * 1e4)
    } else {
        matrix.inverse() * -to_view.translation
    }
}

impl Patches {
    pub fn new<B: Iterator<Item = [Vec3; 3]> + Clone>(batches: impl Iterator<Item = B>) -> Self {
        let mut patches = Self::default();
        for (lane, triangles) in batches.enumerate() {
            let Bounds { centre, half_size } = Bounds::around(triangles.clone().flatten());

            let half_size = half_size + centre.abs().max_element() * ROUNDING;
            let planes = triangles.filter_map(|[a, b, c]| {
                let normal = Vec3A::from((b - a).cross(c - a));
                // A triangle with no area is never drawn. NaN from any other makes the cone infinite.
                (a != b && b != c && c != a).then(|| (normal.normalize(), Vec3A::from(a)))
            });
            let axis = planes.clone().map(|(normal, _)| normal).sum::<Vec3A>().normalize();
            let cosine = planes.clone().map(|(normal, _)| normal.dot(axis)).fold(1.0, f32::min);
            let is_narrow = axis.is_finite() && cosine > 0.1;
            patches.spreads[lane] =
                if is_narrow { (1.0 - cosine * cosine).sqrt() + 0.01 } else { f32::INFINITY };
            patches.depths[lane] = planes
                .map(|(normal, corner)| normal.dot(centre - corner).abs())
                .fold(0.0, f32::max);
            for (field, value) in [
                (&mut patches.centres, centre),
                (&mut patches.half_sizes, half_size),
                (&mut patches.axes, axis),
            ] {
                (0..3).for_each(|axis| field[axis][lane] = value[axis]);
            }
            patches.present |= 1 << lane;
        }
        patches
    }

    /// The boxes of one to eight batches, with cones that cull nothing, and the box round them all.
    #[inline(always)]
    pub fn boxes<S: Simd>(batches: &[Batch]) -> (Self, Bounds) {
        let present = ((1_u32 << batches.len()) - 1) as u8;
        let mut patches = Self { spreads: [f32::INFINITY; 8], present, ..Self::default() };
        let mut corners = [Vec3::ZERO; 2];
        for axis in 0..3 {
            let [mut lows, mut highs] = [[[0.0; 8]; 8]; 2];
            for lane in 0..8 {
                let [a, b, c] = &batches[lane.min(batches.len() - 1)].0;
                let (a, b, c) =
                    (Floats::<S>::new(a[axis]), Floats::new(b[axis]), Floats::new(c[axis]));
                (lows[lane], highs[lane]) =
                    (a.min(b).min(c).to_array(), a.max(b).max(c).to_array());
            }
            let (low, high) = (Floats::<S>::least_of_each(&lows), Floats::greatest_of_each(&highs));
            let centre = (low + high) * 0.5;
            patches.centres[axis] = centre.to_array();
            patches.half_sizes[axis] = (high - centre + centre.abs() * ROUNDING).to_array();
            corners[0][axis] = low.to_array().into_iter().fold(f32::MAX, f32::min);
            corners[1][axis] = high.to_array().into_iter().fold(f32::MIN, f32::max);
        }
        (patches, Bounds::around(corners.into_iter()))
    }

    /// A bit for each batch of which some triangle may face the eye.
    #[inline(always)]
    pub fn may_face<S: Simd>(&self, eye: Vec3A) -> u8 {
        let from_eye = vectors::<S>(&self.centres) - Vectors::splat(&eye);
        let along = from_eye.dot(vectors(&self.axes));
        let across = (from_eye.dot(from_eye) - along * along).at_least(0.0).rough_sqrt();
        // The least that `from_eye` can have along any normal in the cone.
        let sine = Floats::new(self.spreads);
        let cosine = (Floats::splat(1.0) - sine * sine).rough_sqrt();
        let least = along * cosine - across * sine;
        self.present & !Floats::new(self.depths).less(least).signs()
    }

    /// The least and the greatest corner of each batch's box in view space.
    #[inline(always)]
    pub fn in_view<S: Simd>(&self, to_view: &Affine3A) -> [Vectors<S>; 2] {
        let centre = vectors::<S>(&self.centres).transform(&to_view.matrix3)
            + Vectors::splat(&to_view.translation);
        let half_size = vectors::<S>(&self.half_sizes).transform(&to_view.matrix3.abs());
        [centre - half_size, centre + half_size]
    }
}

#[inline(always)]
fn vectors<S: Simd>([x, y, z]: &[[f32; 8]; 3]) -> Vectors<S> {
    Vectors::new(Floats::new(*x), Floats::new(*y), Floats::new(*z))
}
