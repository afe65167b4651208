//! All that is needed to shade one draw in one tile.

use glam::{Affine3A, Mat3A, Vec2, Vec3A};

use super::sources::Sources;
use crate::raster::bounds::Bounds;
use crate::raster::cells::{CELL, columns_in, rows_in};
use crate::raster::context::Context;
use crate::raster::lamps::ShapedLamp;
use crate::raster::simd::{Floats, Simd};
use crate::raster::{Cull, Filter, Fog, Lighting, Map, Material, Mesh, Texture};

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub context: &'a Context<'a>,
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    pub lighting: Lighting,
    pub sources: Sources<'a>,
    /// The material's, times the instance's tint. Both are linear if the lighting is.
    pub diffuse: Vec3A,
    pub emissive: Vec3A,
    pub opacity: f32,
    pub fog: Fog,
    /// The shaped lamps that reach what is being shaded.
    pub lamps: &'a [ShapedLamp],
    pub to_view: Affine3A,
    /// Turns normals into view space, and changes their length.
    pub normals_to_view: Mat3A,
    /// If backs may be drawn: -1 for a mirrored mesh, and 1 for any other.
    pub handedness: Option<f32>,
    /// Whether the mesh's own tangents are the axes of a normal map.
    pub has_tangents: bool,
    /// Whether its surfaces need `Surface::dress`.
    pub is_dressed: bool,
    /// The ray through the centre of the tile's top left pixel.
    pub first_ray: Vec2,
    /// How much a ray changes from one pixel to the next.
    pub pixel: f32,
    /// The cosine below which a highlight is too faint to see.
    pub faintest: f32,
}

#[derive(Clone, Copy)]
pub struct Rays<S: Simd> {
    first: [Floats<S>; 2],
    pixel: Floats<S>,
}

impl<S: Simd> Rays<S> {
    #[inline(always)]
    pub fn at(self, x: Floats<S>, y: Floats<S>) -> [Floats<S>; 2] {
        [x.mul_add(self.pixel, self.first[0]), y.mul_add(self.pixel, self.first[1])]
    }
}

impl<'a> Paint<'a> {
    /// With no shaped lamps yet.
    pub fn new(context: &'a Context<'a>, index: usize, origin: (i32, i32)) -> Self {
        let draw = &context.draws.list[index];
        let material = draw.material;
        let handedness = || if draw.is_mirrored() { -1.0 } else { 1.0 };
        let sources = Sources::all(draw, context.options.filter);
        let has_tangents = !draw.mesh.tangents.is_empty() && sources.of(Map::Normal).is_some();
        Self {
            context,
            mesh: draw.mesh,
            material,
            lighting: material.true_lighting(),
            sources,
            diffuse: Vec3A::from_vec4(draw.color),
            emissive: draw.emissive,
            opacity: draw.color.w,
            fog: if material.fogged { context.scene.fog } else { Fog::None },
            lamps: &[],
            to_view: context.to_view(draw),
            normals_to_view: context.lens.rotation * normal_matrix(draw.transform.matrix3),
            handedness: (draw.cull != Cull::Back).then(handedness),
            has_tangents,
            is_dressed: has_odd_uvs(material, &sources)
                || has_tangents
                || draw.cull != Cull::Back
                || !draw.mesh.colors.is_empty(),
            first_ray: context.ray(origin),
            pixel: context.lens.focal.recip(),
            faintest: faintest_cosine(material, context.lamps.strength),
        }
    }

    /// The same, for finding alpha alone.
    pub fn for_alpha(context: &'a Context<'a>, index: usize, origin: (i32, i32)) -> Self {
        let paint = Self::new(context, index, origin);
        let sources = Sources::colors(&context.draws.list[index], context.options.filter);
        let is_dressed = paint.has_colors() || has_odd_uvs(paint.material, &sources);
        let lighting = Lighting::Unlit;
        Self { sources, lighting, handedness: None, has_tangents: false, is_dressed, ..paint }
    }

    /// A box round the mesh, in view space.
    pub fn mesh_bounds(&self) -> Bounds {
        self.mesh.bounds.transformed(&self.to_view)
    }

    /// A box round where `cells` show the plane of triangle `number`, unless its horizon is near.
    pub fn plane_bounds(&self, number: usize, cells: u64) -> Option<Bounds> {
        let [first, second, third] = self.mesh.record(number).0.map(|it| Vec3A::from_slice(&it));
        let face = (self.to_view.matrix3 * second).cross(self.to_view.matrix3 * third);
        let height = face.dot(self.to_view.transform_point3a(first));
        // A pixel to spare covers the grid, and rounding.
        let [x, y] = [columns_in(cells), rows_in(cells)].map(|range| {
            [range.start as f32 * CELL as f32 - 1.5, range.end as f32 * CELL as f32 + 0.5]
        });
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(right, down)| {
            let ray =
                Vec3A::from((self.first_ray + Vec2::new(x[right], y[down]) * self.pixel, 1.0));
            match self.context.lens.is_parallel {
                true => ray.with_z((height - face.dot(ray.with_z(0.0))) / face.z),
                false => ray * (height / face.dot(ray)),
            }
        });
        let is_ahead = corners
            .iter()
            .all(|corner| self.context.lens.divisor(corner.z) > 0.0 && corner.is_finite());
        is_ahead.then(|| Bounds::around(corners.into_iter().map(Into::into)))
    }

    /// The rays through positions in the tile, where whole numbers are pixel centres.
    #[inline(always)]
    pub fn rays<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> [Floats<S>; 2] {
        self.rays_of_tile().at(x, y)
    }

    #[inline(always)]
    pub fn rays_of_tile<S: Simd>(&self) -> Rays<S> {
        let first = [Floats::splat(self.first_ray.x), Floats::splat(self.first_ray.y)];
        Rays { first, pixel: Floats::splat(self.pixel) }
    }

    /// A texture's size, times how much a ray changes from one pixel to the next.
    #[inline(always)]
    pub fn texel_scale<S: Simd>(&self, texture: &Texture) -> [Floats<S>; 2] {
        [Floats::splat(texture.size.x * self.pixel), Floats::splat(texture.size.y * self.pixel)]
    }

    /// Whether shading depends on where a point is, and not only on the way to it.
    #[inline(always)]
    pub fn needs_positions(&self) -> bool {
        let Context { lamps, options, .. } = self.context;
        !(lamps.are_plain_suns && self.fog == Fog::None && options.view.shows_materials())
    }

    #[inline(always)]
    pub fn filter(&self, texture: &Texture) -> Filter {
        self.context.options.filter.min(texture.sampler.filter)
    }

    #[inline(always)]
    pub fn has_colors(&self) -> bool {
        !self.mesh.colors.is_empty()
    }
}

fn has_odd_uvs(material: &Material, sources: &Sources) -> bool {
    let is_moved = material.uv_scale != Vec2::ONE || material.uv_offset != Vec2::ZERO;
    is_moved || sources.are_far || sources.has_more_slots()
}

/// The cosine at which all the highlights together come to under a third of a level of 255.
fn faintest_cosine(material: &Material, light: f32) -> f32 {
    if material.specular == 0.0 || material.lighting == Lighting::MetallicRoughness {
        return 1.0;
    }
    let strength = (material.specular * light).clamp(1.0, 1e6);
    (1000.0 * strength).powf(-1.0 / material.power.max(1) as f32)
}

/// The inverse transpose up to its scale, which unlike that also exists for a flattened instance.
fn normal_matrix(matrix: Mat3A) -> Mat3A {
    let largest = matrix.abs();
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } =
        matrix / largest.x_axis.max(largest.y_axis).max(largest.z_axis).max_element();
    let sign = if x.dot(y.cross(z)) < 0.0 { -1.0 } else { 1.0 };
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign
}
